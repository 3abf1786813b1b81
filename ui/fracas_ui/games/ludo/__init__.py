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
from fracas.ids import Id
from fracas.narration.board_view import BoardView
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.base import GameViews, Scene
from fracas_ui.games.ludo import dialogs
from fracas_ui.games.ludo.board import Board
from fracas_ui.games.ludo.extras import LudoExtras
from fracas_ui.games.ludo.facts import party_defence, party_facts, weapon_state
from fracas_ui.games.ludo.gauges import Phases, Sky
from fracas_ui.games.ludo.inks import BADGES
from fracas_ui.games.ludo.live_board import LiveBoard, pick_or_move
from fracas_ui.games.ludo.picker import SlotPicker
from fracas_ui.models.fighters import Fact, FighterModel
from fracas_ui.platform.settings import REMINDERS
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.menus import Action, MenuEntry, Submenu
from fracas_ui.widgets.notice import Notice


def _fight(context: EncounterContext) -> LudoFight:
    return cast(LudoFight, context.fight)


class LudoViews(GameViews):
    stage_title, roster_title = "Board", "Parties"
    digits_do = "Number keys: pick a piece or, when aiming, a weapon"
    initiative = False
    primer = (
        "Click a piece of the party whose turn it is, click a lit target, and press Enter.",
        "Double-click a piece to turn it about, or drag it anywhere. Right-click it for conditions and more.",
        "Ctrl+K finds any action.",
    )

    def stage(self, context: EncounterContext, fighters: FighterModel) -> QWidget:
        return LiveBoard(context)

    def under_order(self, context: EncounterContext) -> QWidget:
        return Sky(context)

    def top_bar_strip(self, context: EncounterContext) -> QWidget:
        return Phases(context)

    def scene(self, view: Callable[[], BoardView]) -> Scene:
        board = Board(view)
        return Scene(board, board.refresh, lambda piece: board.visualRect(board.pieces.index_of(piece)))

    def extras(self, game: AnyGame) -> LudoExtras:
        return LudoExtras(game)

    def weapon_picker(self, game: AnyGame, fight: LudoFight, carried: tuple[str, ...], sheet: Sheet) -> SlotPicker:
        return SlotPicker(game, fight, carried, sheet)

    def badge(self, place: int, colour: str) -> Badge:
        return next(badge for badge in BADGES.values() if badge.colour == colour)

    def facts(self, game: AnyGame, fight: LudoFight, fighter: Party) -> Iterator[Fact]:
        return party_facts(game, fight, fighter)

    def defence(self, game: AnyGame, fight: LudoFight, fighter: Party) -> Fact:
        return party_defence(fighter)

    def weapon_state(self, fight: LudoFight, fighter: Party, name: str) -> str:
        return weapon_state(fight, fighter, name)

    def digit(self, context: EncounterContext, number: int) -> bool:
        if number > PIECES or context.selection.ready:
            return False
        pick_or_move(context, _fight(context).fighter(context.fight.turn).piece_id(number))
        return True

    def fight_actions(self, context: EncounterContext, window: QWidget) -> list[MenuEntry]:
        return [
            Action("Roll to move", partial(context.do, RollMove()), ("M",)),
            Action(
                "Night phase…", lambda: dialogs.night(context, _fight(context), window), ("Shift+N",), id="night-phase"
            ),
        ]

    def fighter_actions(self, context: EncounterContext, window: QWidget) -> list[MenuEntry]:
        def party() -> Party:
            return cast(Party, context.selection.fighter)

        def supplies() -> list[Action]:
            names = suppliable(_fight(context), party())
            return [Action(name, partial(context.do, Supply(party=party().id, weapon=name))) for name in names]

        def piece() -> Id:
            return context.selection.focus

        return [
            Action("Turn the piece about", lambda: context.do(Face(by=piece())), ("F",), piece),
            Action("Place the piece…", lambda: dialogs.place(context, _fight(context), piece(), window), ("P",), piece),
            Submenu("Supply", supplies, supplies),
            Action(
                "Set ammunition…",
                lambda: dialogs.ammunition(context, _fight(context), party().id, window),
                when=lambda: dialogs.shooters(_fight(context), party().id),
            ),
        ]

    def news(self, context: EncounterContext, before: LudoFight) -> Iterator[Notice]:
        fight = _fight(context)
        if before.annustar < fight.annustar == ANNUSTAR_LIMIT:
            yield Notice(f"The Annustar has reached {ANNUSTAR_LIMIT}. What follows is yours to play.", problem=True)
        if before.round < fight.round and REMINDERS.get():
            night = ("Night phase…", partial(context.action_requested.emit, "night-phase"))
            yield Notice(f"Round {before.round} is over.", (night,))


VIEWS = LudoViews()
