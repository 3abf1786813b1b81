"""Ludo's dialogs: ammunition, and placing a piece from the keyboard."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fracas.core.command import Refusal
from fracas.core.roster import Edit
from fracas.core.schema import Sheet, about, fields, shown
from fracas.games.ludo.board import HOME_RUN, TRACK, Facing, Space, place_name
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Place
from fracas.grammar import possessive
from fracas.ids import Id
from fracas.narration.wording import words
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.games.ludo.facts import shooters
from fracas_ui.widgets.editors import one_of
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.plain import pop_up


class _Fields(Struct):
    space: Annotated[str, about("Space", role="name")] = ""
    facing: Annotated[Facing, about("Facing")] = "forward"
    ammo: Annotated[int, about(ge=0)] = 0


def ammunition(context: EncounterContext, fight: LudoFight, party_id: Id, parent: QWidget) -> None:
    def send(sheet: Sheet, force: bool) -> Refusal | None:
        ammo = tuple(sheet.get(str(slot), count) for slot, count in enumerate(party.ammo))
        return context.controller.submit(Edit(target=party.id, changes={"ammo": ammo})) if ammo != party.ammo else None

    party = fight.fighter(party_id)
    weapons = {slot: fight.weapon(party.carried[slot]) for slot in shooters(fight, party_id)}
    slots = [
        replace(fields(_Fields)["ammo"], key=str(slot), title=f"{each.name} (of {each.capacity})", high=each.capacity)
        for slot, each in weapons.items()
    ]
    form = Form(slots, {str(slot): party.ammo[slot] for slot in weapons}, columns=1)
    pop_up(FormDialog(f"{possessive(party.name)} ammunition", "Set", form, send, parent))


def place(context: EncounterContext, fight: LudoFight, piece_id: Id, parent: QWidget) -> None:
    def send(sheet: Sheet, force: bool) -> Refusal | None:
        return context.controller.submit(Place(target=piece_id, space=sheet["space"], facing=sheet["facing"]))

    if token := fight.token(piece_id):
        spaces: list[Space] = ["yard", *range(TRACK), *HOME_RUN]
        editors = {
            "space": one_of(
                [(str(each) if isinstance(each, int) else words(place_name(each)), each) for each in spaces]
            )
        }
        form = Form(
            shown(_Fields), {"space": token.piece.space, "facing": token.piece.facing}, columns=3, editors=editors
        )
        pop_up(FormDialog(f"Place {token.name}", "Place", form, send, parent, "Placing captures nothing."))
