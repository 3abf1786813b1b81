"""Ludicrous Ludo in the window."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from fracas.core.game import AnyGame
from fracas.core.schema import Sheet
from fracas.games.ludo.fight import ANNUSTAR_LIMIT, LudoFight
from fracas.games.ludo.movement import Face, RollMove
from fracas.games.ludo.party import PIECES, Party
from fracas.games.ludo.supplies import Supply, suppliable
from fracas_ui.actions import Action, Entry, Submenu
from fracas_ui.desk import Desk
from fracas_ui.models.fighters import Fact
from fracas_ui.notice import Notice, Prompt
from fracas_ui.panels.fighters import FighterList
from fracas_ui.settings import REMINDERS
from fracas_ui.views.base import GameViews, Scene
from fracas_ui.views.ludo import dialogs, turn
from fracas_ui.views.ludo.board import Board
from fracas_ui.views.ludo.extras import LudoExtras
from fracas_ui.views.ludo.facts import party_facts
from fracas_ui.views.ludo.gauges import Phases, Sky
from fracas_ui.views.ludo.inks import BADGES
from fracas_ui.views.ludo.live_board import LiveBoard
from fracas_ui.views.ludo.picker import SlotPicker
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.layouts import column, holding


def _fight(desk: Desk) -> LudoFight:
    return cast(LudoFight, desk.fight)


class LudoViews(GameViews):
    stage_title, roster_title = "Board", "Parties"
    initiative = False
    primer = (
        "Click a piece of the party whose turn it is, click a lit target, and press Enter.",
        "Double-click a piece to turn it about, or drag it anywhere. Right-click it for conditions and more.",
        "Ctrl+K finds any action.",
    )

    def stage(self, desk: Desk) -> QWidget:
        return LiveBoard(desk)

    def roster(self, desk: Desk) -> QWidget:
        parties = FighterList(desk, "Parties")
        return holding(column(parties, Sky(desk), grow=parties))

    def strip(self, desk: Desk) -> QWidget:
        return Phases(desk)

    def scene(self, fight: Callable[[], LudoFight]) -> Scene:
        board = Board(fight)
        return Scene(board, board.refresh)

    def extras(self, game: AnyGame) -> LudoExtras:
        return LudoExtras(game)

    def weapon_picker(self, game: AnyGame, fight: LudoFight, carried: tuple[str, ...], sheet: Sheet) -> SlotPicker:
        return SlotPicker(game, fight, carried, sheet)

    def badges(self, fight: LudoFight) -> dict[str, Badge]:
        return {party.id: BADGES[party.colour] for party in fight.fighters}

    def facts(self, game: AnyGame, fight: LudoFight, fighter: Party) -> Iterator[Fact]:
        return party_facts(game, fight, fighter)

    def prompt(self, desk: Desk) -> Prompt:
        return turn.prompt(desk, _fight(desk))

    def fight_actions(self, desk: Desk) -> list[Entry]:
        def choose(number: int) -> None:
            turn.choose(desk, _fight(desk).fighter(desk.fight.turn).piece_id(number))

        return [
            *(Action(f"Pick or move piece {n}", partial(choose, n), (str(n),)) for n in range(1, PIECES + 1)),
            Action("Roll to move", partial(desk.do, RollMove()), ("M",)),
            Action("Night phase…", lambda: dialogs.night(desk, _fight(desk)), ("Shift+N",)),
        ]

    def fighter_actions(self, desk: Desk) -> list[Entry]:
        def party() -> Party:
            return cast(Party, desk.selected)

        def supplies() -> list[Action]:
            names = suppliable(_fight(desk), party())
            return [Action(name, partial(desk.do, Supply(party=party().id, weapon=name))) for name in names]

        def piece() -> str:
            return desk.aim.focus

        return [
            Action("Turn the piece about", lambda: desk.do(Face(by=piece())), ("F",), piece),
            Action("Place the piece…", lambda: dialogs.place(desk, _fight(desk), piece()), ("P",), piece),
            Submenu("Supply", supplies, supplies),
            Action(
                "Set ammunition…",
                lambda: dialogs.ammunition(desk, _fight(desk), party().id),
                when=lambda: dialogs.shooters(_fight(desk), party().id),
            ),
        ]

    def news(self, desk: Desk, before: LudoFight) -> Iterator[Notice]:
        fight = _fight(desk)
        if before.annustar < fight.annustar == ANNUSTAR_LIMIT:
            yield Notice(f"The Annustar has reached {ANNUSTAR_LIMIT}. What follows is yours to play.", problem=True)
        if before.round < fight.round and REMINDERS.get():
            night = ("Night phase…", lambda: dialogs.night(desk, _fight(desk)))
            yield Notice(f"Round {before.round} is over.", (night,))


VIEWS = LudoViews()
