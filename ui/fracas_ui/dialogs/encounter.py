"""A new encounter: of any game, or following on from the current one."""

from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fracas.core.schema import Sheet, about, clean_text, shown
from fracas.errors import BadInputError
from fracas.games import GAMES
from fracas.session import new_fight
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs import ticks
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.widgets.editors import one_of
from fracas_ui.widgets.form import Form

NEXT_HINT = "The rulings and homebrew weapons come too. A rest restores HP and ammunition, and ends every condition."


class _New(Struct):
    title: Annotated[str, about("Title", role="name")] = ""
    game: Annotated[str, about("Game", role="name")] = ""


class _Next(Struct):
    title: Annotated[str, about("Title", role="name")] = ""
    carried: Annotated[tuple[str, ...], about("Carry over")] = ()
    rested: Annotated[bool, about("Rest them first")] = False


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
        controller.add_encounter(_title(sheet), new_fight.sequel(fight, sheet["carried"], rested=sheet["rested"]))

    fight = controller.fight
    everyone = ticks.fighters(fight)
    winner = fight.winner()
    carried = [each.id for each in fight.order if (each.team == winner if winner else not each.out)]
    form = Form(shown(_Next), _start(controller) | {"carried": carried}, columns=2, editors={"carried": everyone})
    return FormDialog("Next encounter", "Create", form, send, parent, NEXT_HINT)
