"""The round, the turn and the buttons that are always in reach."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from fracas.core.fight import AnyFight
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.panels.turn_banner import TurnBanner
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import STRETCH, column, holding, row
from fracas_ui.widgets.menus import Menu, MenuBar, MenuEntry, Submenu, key_of, title_of
from fracas_ui.widgets.plain import button, caption, short, tip


class TopBar(QWidget):
    """`strip` is the game's own widget, and `dice_choices` gives the Dice menu. More buttons go in `extras`."""

    def __init__(
        self,
        context: EncounterContext,
        menus: MenuBar,
        title: TurnBanner,
        strip: QWidget,
        dice_choices: Callable[[], list[MenuEntry]],
    ) -> None:
        super().__init__()
        self._context, self._window = context, menus.window()
        self.title, self.extras = title, row()
        self.end_turn = _button(menus.action("end-turn"))
        self.undo, self.redo = _button(menus.action("undo"), "undo"), _button(menus.action("redo"), "redo")
        self.dice = button("", icon="dice")
        self.dice.setMenu(Menu(Submenu("Dice", dice_choices), self))
        buttons = self.undo, self.redo, self.dice, self.extras, self.end_turn
        self.setLayout(
            row(
                title, holding(column(STRETCH, strip, STRETCH, spacing=0)), *buttons, grow=title, spacing=2 * theme.UNIT
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        context.fight_or_selection_changed.connect(self._show)
        context.pending_changed.connect(self._show)
        self._show()

    def _letters(self) -> int:
        """How much of its name Undo has room for."""
        return min(max(4, self._window.width() // self.fontMetrics().height() - 62), 44)

    def _show(self) -> None:
        fight, undone = self._context.fight, self._context.controller.undo_name
        _label(self.end_turn, "End turn")
        _label(self.undo, short(f"Undo: {undone}", self._letters()) if undone else "Undo")
        _label(self.redo, "Redo")
        self.redo.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.dice.setText(f"Dice: {_throwers(fight)}  ")


def _throwers(fight: AnyFight) -> str:
    real = [each.real_dice for each in fight.fighters]
    if not any(real):
        return "app"
    return "real" if all(real) else "players" if real == [each.player for each in fight.fighters] else "mixed"


def _button(action: QAction, icon: str = "") -> QToolButton:
    made = QToolButton()
    made.setProperty("role", "bar")
    if icon:
        action.setIcon(theme.icon(icon))
    made.setToolButtonStyle(
        Qt.ToolButtonStyle.ToolButtonTextBesideIcon if icon else Qt.ToolButtonStyle.ToolButtonTextOnly
    )
    made.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
    made.setDefaultAction(action)
    return made


def _label(target: QToolButton, text: str) -> None:
    """Give a button's action a short text, and a tooltip that cannot be taken for HTML."""
    action = target.defaultAction()
    action.setIconText(caption(text))
    action.setToolTip(tip(f"{title_of(action)} ({key_of(action)})"))
    target.setAccessibleName(title_of(action))
