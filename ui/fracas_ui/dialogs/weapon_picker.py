"""Choosing what a fighter carries, from a table that shows each weapon's figures."""

from functools import partial
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fracas.core.fight import S
from fracas.core.fighter import Weapon
from fracas.core.game import AnyGame
from fracas.core.schema import Sheet
from fracas.narration.wording import sentence
from fracas_ui.dialogs.weapon_table import WeaponTable
from fracas_ui.models.weapons import WeaponModel
from fracas_ui.widgets.layouts import Flow, clear, column, holding
from fracas_ui.widgets.plain import button, label, say, short, tip


class WeaponPicker(QWidget, Generic[S]):
    """`fight` has every weapon on offer in its armoury, and `sheet` is the rest of the fighter, as typed so far."""

    changed = Signal()

    def __init__(self, game: AnyGame, fight: S, carried: tuple[str, ...], sheet: Sheet) -> None:
        super().__init__()
        self.fight, self.sheet = fight, sheet
        self.carried: list[Weapon] = [fight.weapon(name) for name in carried]
        self._flow, self._offered = Flow(), list(fight.armoury)
        self.note, self.error = label("", "muted", wrap=True), label("", "error", wrap=True)
        self.carry = button("Carry", self._carry_current)
        controls = self.controls()
        self.model = WeaponModel(game, lambda: self._offered, self, self.lock)
        self.weapons = WeaponTable(self.model, "Select a weapon to see what its traits do.", *controls, self.carry)
        self.weapons.chosen.connect(self._carry_current)
        self.weapons.selected.connect(self.error.hide)
        chips = holding(self._flow)
        chips.setMinimumHeight(self.carry.sizeHint().height() + 2)  # so that the table stays put under the pointer
        self.setLayout(column(label("Weapons", "muted"), chips, self.note, self.weapons, self.error, grow=self.weapons))
        self.refresh()

    # Hooks for a game.

    def controls(self) -> list[QWidget]:
        """What stands between the search and the Carry button."""
        return []

    def offered(self) -> list[Weapon]:
        return list(self.fight.armoury)

    def lock(self, weapon: Weapon) -> str:
        """Why it cannot be taken now; empty if it can."""
        return ""

    def full(self) -> str:
        """Why no more can be carried; empty if more can."""
        return ""

    def describe(self) -> str:
        return "It starts with the first in hand." if self.carried else "It has no weapon yet: double-click one below."

    def follow(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.refresh()

    def refresh(self) -> None:
        self._offered = self.offered()
        self.model.refresh()
        clear(self._flow)
        for index, weapon in enumerate(self.carried):
            chip = button(short(weapon.name), partial(self.drop, index), "chip", "close")
            chip.setAccessibleName(f"Put down the {weapon.name}")
            chip.setToolTip(tip(chip.accessibleName()))
            self._flow.addWidget(chip)
        self.note.setText(self.describe())
        self.complain("")

    def complain(self, reason: str) -> None:
        say(self.error, sentence(reason) if reason else "")

    def _current(self) -> Weapon | None:
        return next((each for each in self._offered if each.name == self.weapons.current), None)

    def _carry_current(self) -> None:
        if weapon := self._current():
            self.take(weapon)
        else:
            self.complain("select a weapon in the table first")

    def take(self, weapon: Weapon) -> None:
        if reason := self.full() or self.lock(weapon):
            self.complain(reason)
        else:
            self.carried.append(weapon)
            self.refresh()
            self.changed.emit()

    def drop(self, index: int) -> None:
        del self.carried[index]
        self.refresh()
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the search takes the first match, and in the table the current row."""
        searching = self.weapons.search.hasFocus() and bool(self.weapons.search.text())
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (searching or self.weapons.table.hasFocus()):
            if searching:
                self.weapons.select_best()
            self._carry_current()
            self.weapons.search.clear()
            self.weapons.search.setFocus()
        else:
            event.ignore()
