"""The round, the turn and the buttons that are always in reach."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from fracas.grammar import possessive
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import STRETCH, row
from fracas_ui.widgets.menus import Menu, MenuBar, MenuEntry, Submenu, key_of, title_of
from fracas_ui.widgets.plain import Elided, button, caption, short, tip


class TopBar(QWidget):
    """`strip` is the game's own widget, and `dice_choices` gives the entries of the Dice menu."""

    def __init__(
        self, context: EncounterContext, menus: MenuBar, strip: QWidget, dice_choices: Callable[[], list[MenuEntry]]
    ) -> None:
        super().__init__()
        self._context, self._window = context, menus.window()
        self.title = Elided("heading", 12)
        self.end_turn = _button(menus.action("end-turn"))
        self.undo, self.redo = _button(menus.action("undo"), "undo"), _button(menus.action("redo"), "redo")
        self.dice = button("", icon="dice")
        dice = Menu(Submenu("Dice", dice_choices), self)
        dice.aboutToShow.connect(dice.fill)
        self.dice.setMenu(dice)
        self.setLayout(row(self.title, strip, STRETCH, self.undo, self.redo, self.dice, self.end_turn, spacing=8))
        self.setContentsMargins(0, 3, 0, 0)
        context.fight_or_selection_changed.connect(self._show)
        context.pending_changed.connect(self._show)
        self._show()

    def _letters(self) -> int:
        """How much of its name Undo has room for."""
        return min(max(4, self._window.width() // self.fontMetrics().height() - 50), 44)

    def _show(self) -> None:
        fight, undone = self._context.fight, self._context.controller.undo_name
        holder, winner = fight.find(fight.turn), fight.winner()
        if fight.setting_up or not holder:
            state = ["Setting up", *([f"{holder.name} goes first"] if holder else [])]
        else:
            state = [
                f"Round {fight.round}",
                f"{possessive(holder.name)} turn",
                *([f"Victory to {winner}"] if winner else []),
            ]
        self.title.setText(" · ".join(["Looking back"] * bool(self._context.controller.peeked) + state))
        _label(self.end_turn, "End turn")
        _label(self.undo, short(f"Undo: {undone}", self._letters()) if undone else "Undo")
        _label(self.redo, "Redo")
        real = sum(fighter.real_dice for fighter in fight.fighters)
        self.dice.setText(f"Dice: {'app' if not real else 'real' if real == len(fight.fighters) else 'mixed'}  ")


def _button(action: QAction, icon: str = "") -> QToolButton:
    made = QToolButton()
    made.setProperty("role", "bar")
    if icon:
        action.setIcon(theme.icon(icon))
    made.setToolButtonStyle(
        Qt.ToolButtonStyle.ToolButtonTextBesideIcon if icon else Qt.ToolButtonStyle.ToolButtonTextOnly
    )
    made.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Preferred)
    made.setDefaultAction(action)
    return made


def _label(target: QToolButton, text: str) -> None:
    """Give a button's action a short text, and a tooltip that cannot be taken for HTML."""
    action = target.defaultAction()
    action.setIconText(caption(text))
    action.setToolTip(tip(f"{title_of(action)} ({key_of(action)})"))
    target.setAccessibleName(title_of(action))
