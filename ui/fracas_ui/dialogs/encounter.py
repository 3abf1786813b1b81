"""A new encounter: of any game, or following on from the current one."""

from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fracas.core.fight import AnyFight
from fracas.core.schema import Sheet, about, clean_text, shown
from fracas.errors import BadInputError
from fracas.gameplay.party import arrival, resting
from fracas.games import GAMES
from fracas.ids import Id
from fracas.session import new_fight
from fracas.session.party import party_of
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.widgets.editors import one_of
from fracas_ui.widgets.form import Form

NEXT_HINT = "The rulings, weapons and powers come too. Being prone and timed conditions do not."
RESTS = (("None", "none"), ("A short rest", "short"), ("A long rest", "long"))


class _New(Struct):
    title: Annotated[str, about("Title", role="name")] = ""
    game: Annotated[str, about("Game", role="name")] = ""


class _Next(Struct):
    title: Annotated[str, about("Title", role="name")] = ""
    who: Annotated[str, about("Who comes")] = ""
    rest: Annotated[str, about("Rest on the way")] = ""


def _start(controller: Controller) -> Sheet:
    return {"title": f"Encounter {len(controller.session.encounters) + 1}"}


def _title(sheet: Sheet) -> str:
    if title := clean_text(sheet["title"]):
        return title
    raise BadInputError("give it a title", "title")


def new(controller: Controller, parent: QWidget) -> FormDialog:
    def send(sheet: Sheet, force: bool) -> None:
        controller.add_encounter(_title(sheet), new_fight.started(GAMES[sheet["game"]]))

    games = one_of([(game.title, game.id) for game in GAMES.values()])
    start = _start(controller) | {"game": controller.game.id if controller.is_open else ""}
    form = Form(shown(_New), start, columns=2, editors={"game": games})
    return FormDialog("New encounter", "Create", form, send, parent)


def following(controller: Controller, parent: QWidget) -> FormDialog:
    def send(sheet: Sheet, force: bool) -> None:
        carried = companies[sheet["who"]][1]
        controller.add_encounter(_title(sheet), new_fight.sequel(fight, carried or ()))
        if carried is None:
            controller.submit(*arrival(controller.fight, party, sheet["rest"]))
        else:
            controller.submit(*resting(carried, sheet["rest"]))

    fight, party = controller.fight, party_of(controller.session, controller.game)
    companies = [*([("The party", None)] if party else []), *_companies(fight)]
    editors = {"who": one_of([(text, place) for place, (text, _) in enumerate(companies)]), "rest": one_of(RESTS)}
    form = Form(shown(_Next), _start(controller), columns=2, editors=editors)
    return FormDialog("Next encounter", "Create", form, send, parent, NEXT_HINT)


def _companies(fight: AnyFight) -> list[tuple[str, list[Id] | None]]:
    """Who might go on together, the likeliest first."""
    sides = dict.fromkeys(filter(None, (fight.winner(), *(each.team for each in fight.order))))
    found: list[tuple[str, list[Id] | None]] = [
        (side, [each.id for each in fight.order if each.team == side]) for side in sides
    ]
    found.insert(bool(fight.winner()), ("Those still standing", [each.id for each in fight.order if not each.out]))
    return [*found, ("Everyone", [each.id for each in fight.order]), ("Nobody", [])]
