"""Ludicrous Ludo in the window."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QDialog, QWidget

from fracas.core.game import AnyGame
from fracas.core.gm_commands import SetCondition
from fracas.core.schema import Sheet
from fracas.gameplay.ludo import ATTACK_KEY, LOOT_KEY, REACT_KEY
from fracas.games.ludo.fight import ANNUSTAR_LIMIT, LudoFight
from fracas.games.ludo.movement import Face, RollMove
from fracas.games.ludo.party import Party
from fracas.games.ludo.supplies import DrawWeapons, HandBack, Supply, suppliable
from fracas.ids import Id
from fracas.narration.board_view import BoardView
from fracas_ui.action_card.extras import Extras
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.session_controller import Controller
from fracas_ui.games.base import GameViews, Scene
from fracas_ui.games.ludo import turn_keys
from fracas_ui.games.ludo.board import Board
from fracas_ui.games.ludo.facts import party_defence, party_facts, shooters, side_standings, weapon_state
from fracas_ui.games.ludo.inks import BADGES
from fracas_ui.games.ludo.live_board import LiveBoard
from fracas_ui.games.ludo.move_bar import MoveBar
from fracas_ui.games.ludo.night_card import SUPPLY_KEY, NightCard
from fracas_ui.games.ludo.phases import Phases
from fracas_ui.games.ludo.turn_keys import fight_of
from fracas_ui.models.fighters import Fact, FighterModel
from fracas_ui.platform.settings import FORCED_MOVES
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.layouts import column, holding
from fracas_ui.widgets.menus import Action, MenuEntry, Submenu
from fracas_ui.widgets.notice import Notice

if TYPE_CHECKING:
    from fracas_ui.games.ludo.picker import SlotPicker


class LudoViews(GameViews):
    stage_title, roster_title = "Board", "Parties"
    digits_do = "Number keys: a real die's face, the piece to move, or a weapon"
    initiative = False
    own_keys = (ATTACK_KEY, LOOT_KEY, REACT_KEY)
    primer = (
        "Enter rolls to move. When a target is marked, click it or press A, and then Enter.",
        "Double-click a piece to turn it about, or drag it anywhere. Right-click it for conditions and more.",
    )

    def stage(self, context: EncounterContext, fighters: FighterModel) -> QWidget:
        return LiveBoard(context)

    def under_order(self, context: EncounterContext) -> QWidget:
        holder = holding(column(NightCard(context)))
        holder.setContentsMargins(0, 2 * UNIT, 0, 0)
        return holder

    def option_row(self, context: EncounterContext, weapons: QWidget) -> QWidget:
        return MoveBar(context, weapons)

    def new_game(self, controller: Controller, parent: QWidget) -> QDialog:
        from fracas_ui.games.ludo.new_game import NewGameDialog

        return NewGameDialog(controller, parent)

    def standings(self, fight: LudoFight) -> list[tuple[str, str]]:
        return side_standings(fight)

    def top_bar_strip(self, context: EncounterContext) -> QWidget:
        return Phases(context)

    def scene(self, view: Callable[[], BoardView]) -> Scene:
        board = Board(view)
        return Scene(board, board.refresh, lambda piece: board.visualRect(board.pieces.index_of(piece)))

    def extras(self, game: AnyGame) -> Extras:
        from fracas_ui.games.ludo.extras import LudoExtras

        return LudoExtras(game)

    def weapon_picker(self, game: AnyGame, fight: LudoFight, carried: tuple[str, ...], sheet: Sheet) -> "SlotPicker":
        from fracas_ui.games.ludo.picker import SlotPicker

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
        return turn_keys.digit(context, number)

    def fight_actions(self, context: EncounterContext, window: QWidget) -> list[MenuEntry]:
        def offer(text: str, key: str) -> Action:
            return Action(text, partial(turn_keys.take_offer, context, key), (key,))

        def supply() -> None:
            next(each for each in window.findChildren(NightCard) if each.context is context).supply()

        return [
            Action("Roll to move", partial(context.do, RollMove()), ("M",)),
            offer("Aim an attack", ATTACK_KEY),
            offer("Loot", LOOT_KEY),
            offer("Aim a reaction", REACT_KEY),
            Action("Supply everyone", supply, (SUPPLY_KEY,)),
            Action("Draw weapons for all", partial(context.do, DrawWeapons())),
            Action("Play forced moves", FORCED_MOVES.toggle, checked=FORCED_MOVES.get),
        ]

    def fighter_actions(self, context: EncounterContext, window: QWidget) -> list[MenuEntry]:
        def party() -> Party:
            return cast(Party, context.selection.fighter)

        def supplies() -> list[Action]:
            names = suppliable(fight_of(context), party())
            return [Action(name, partial(context.do, Supply(party=party().id, weapon=name))) for name in names]

        def thrown() -> list[Action]:
            names = dict.fromkeys(party().carried[each.slot] for each in party().thrown)
            return [Action(name, partial(context.do, HandBack(party=party().id, weapon=name))) for name in names]

        def piece() -> Id:
            return context.selection.focus

        def place() -> None:
            from fracas_ui.games.ludo import dialogs

            dialogs.place(context, fight_of(context), piece(), window)

        def ammunition() -> None:
            from fracas_ui.games.ludo import dialogs

            dialogs.ammunition(context, fight_of(context), party().id, window)

        return [
            Action("Turn the piece about", lambda: context.do(Face(by=piece())), ("F",), piece),
            Action("Place the piece…", place, ("P",), piece),
            Submenu("Supply", supplies, supplies),
            Submenu("Hand back", thrown, thrown),
            Action(
                "Set ammunition…",
                ammunition,
                when=lambda: shooters(fight_of(context), party().id),
            ),
        ]

    def news(self, context: EncounterContext, before: LudoFight) -> Iterator[Notice]:
        fight = fight_of(context)
        if before.annustar < fight.annustar == ANNUSTAR_LIMIT:
            yield Notice(f"The Annustar has reached {ANNUSTAR_LIMIT}. What follows is yours to play.", problem=True)
        for token in fight.tokens():
            was = before.token(token.id)
            if token.piece.has("prone") and was and was.piece.has("prone") and was.piece.space != token.piece.space:
                stand = partial(context.do, SetCondition(target=token.id, remove="prone"))
                yield Notice(f"{token.name} is still prone, until you end that.", (("Stand it up", stand),))


VIEWS = LudoViews()
