"""The round, the turn and the buttons that are always in reach."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from fracas_ui.actions import fighter_actions
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import STRETCH, row
from fracas_ui.widgets.menus import Item, Menu, MenuBar, Submenu
from fracas_ui.widgets.plain import Elided, button, caption, short, tip


class TopBar(QWidget):
    def __init__(self, context: EncounterContext, menus: MenuBar) -> None:
        super().__init__()
        self._context, self._menus = context, menus
        self.title = Elided("heading", 12)
        self.end_turn, self.undo, self.redo = (self._button(name) for name in ("end-turn", "undo", "redo"))
        self.undo.setIcon(theme.icon("undo"))
        self.redo.setIcon(theme.icon("redo"))
        self.dice = button("", icon="dice")
        dice = Menu(Submenu("Dice", partial(fighter_actions.dice_choices, context)), self)
        dice.aboutToShow.connect(dice.fill)
        self.dice.setMenu(dice)
        strip = context.views.strip(context)
        self.setLayout(row(self.title, strip, STRETCH, self.undo, self.redo, self.dice, self.end_turn, spacing=8))
        self.setContentsMargins(0, 3, 0, 0)
        context.moved.connect(self._show)
        self._show()

    def _button(self, action_id: str) -> QPushButton:
        return button("", self._menus.item(action_id).trigger)

    def _follow(self, target: QPushButton, item: Item, text: str) -> None:
        target.setEnabled(item.isEnabled())
        target.setText(caption(text))
        target.setAccessibleName(item.title)
        target.setToolTip(tip(f"{item.title} ({item.keys[0]})"))

    def _letters(self) -> int:
        """How much of its name Undo has room for."""
        return min(max(4, self._context.window.width() // self.fontMetrics().height() - 50), 44)

    def _show(self) -> None:
        fight, item = self._context.fight, self._menus.item
        holder, winner = fight.find(fight.turn), fight.winner()
        if fight.setting_up or not holder:
            state = ["Setting up", *([f"{holder.name} goes first"] if holder else [])]
        else:
            state = [f"Round {fight.round}", f"{holder.name}'s turn", *([f"Victory to {winner}"] if winner else [])]
        self.title.setText(" · ".join(["Looking back"] * bool(self._context.controller.peeked) + state))
        self._follow(self.end_turn, item("end-turn"), "End turn")
        self._follow(self.undo, item("undo"), short(item("undo").title, self._letters()))
        self._follow(self.redo, item("redo"), "Redo")
        real = sum(fighter.real_dice for fighter in fight.fighters)
        self.dice.setText(f"Dice: {'app' if not real else 'real' if real == len(fight.fighters) else 'mixed'}  ")
