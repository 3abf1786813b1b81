"""Ludo's dialogs: the night phase, ammunition, and placing a piece from the keyboard."""

from dataclasses import replace
from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fracas.core.command import AnyCommand, Refusal
from fracas.core.gm_commands import Configure
from fracas.core.roster import Edit
from fracas.core.schema import Field, Sheet, about, fields, shown
from fracas.games.ludo.board import HOME_RUN, TRACK, Facing, Space, place_name
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Place
from fracas.games.ludo.supplies import Supply, suppliable
from fracas.grammar import possessive
from fracas.ids import Id
from fracas.narration.wording import words
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.widgets.editors import one_of
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.plain import pop_up

SKY = ("annustar", "wind", "weather")
NIGHT_HINT = "If you call a supply, each party picks one weapon, which gains its regeneration (19.11)."


class _Fields(Struct):
    space: Annotated[str, about("Space", role="name")] = ""
    facing: Annotated[Facing, about("Facing")] = "forward"
    ammo: Annotated[int, about(ge=0)] = 0
    supply: Annotated[tuple[str, ...], about()] = ()


def _field(model: str, key: str, title: str, high: int = 0) -> Field:
    return replace(fields(_Fields)[model], key=key, title=title, high=high)


def night(context: EncounterContext, fight: LudoFight, parent: QWidget) -> None:
    def send(sheet: Sheet, force: bool) -> Refusal | None:
        commands: list[AnyCommand] = [Supply(party=party, weapon=sheet[party]) for party in wanting if sheet[party]]
        if changes := {key: sheet[key] for key in SKY if sheet[key] != getattr(fight, key)}:
            commands.append(Configure(changes=changes))
        return context.controller.submit(*commands, label="Night phase")

    wanting = {party.id: names for party in fight.order if (names := suppliable(fight, party))}
    editors = {
        str(party): one_of(
            [("No supply", ""), *((f"{name} +{fight.weapon(name).regeneration}", name) for name in names)]
        )
        for party, names in wanting.items()
    }
    supplies = [_field("supply", party, f"Supply for {fight.fighter(party).name}") for party in wanting]
    start = {key: getattr(fight, key) for key in SKY}
    form = Form([*supplies, *(fields(LudoFight)[key] for key in SKY)], start, columns=3, editors=editors)
    hint = NIGHT_HINT if wanting else "No party has room for ammunition, so there is nothing to supply."
    pop_up(FormDialog("Night phase", "Apply", form, send, parent, hint))


def shooters(fight: LudoFight, party_id: Id) -> list[int]:
    """The slots whose weapons hold ammunition."""
    party = fight.find(party_id)
    return [slot for slot, name in enumerate(party.carried if party else ()) if fight.weapon(name).capacity]


def ammunition(context: EncounterContext, fight: LudoFight, party_id: Id, parent: QWidget) -> None:
    def send(sheet: Sheet, force: bool) -> Refusal | None:
        ammo = tuple(sheet.get(str(slot), count) for slot, count in enumerate(party.ammo))
        return context.controller.submit(Edit(target=party.id, changes={"ammo": ammo})) if ammo != party.ammo else None

    party = fight.fighter(party_id)
    weapons = {slot: fight.weapon(party.carried[slot]) for slot in shooters(fight, party_id)}
    slots = [
        _field("ammo", str(slot), f"{each.name} (of {each.capacity})", each.capacity) for slot, each in weapons.items()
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
