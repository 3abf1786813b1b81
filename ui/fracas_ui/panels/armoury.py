"""The Weapons tab: every weapon of this encounter, with what its traits mean."""

from PySide6.QtWidgets import QWidget

from fracas_ui.desk import Desk
from fracas_ui.models.weapons import WeaponModel
from fracas_ui.panels.weapons import WeaponTable
from fracas_ui.tools import Tools
from fracas_ui.widgets.layouts import column
from fracas_ui.widgets.plain import button

HINT = "Select a weapon to see what its traits do. Double-click it to change its figures for this encounter."


class Armoury(QWidget):
    def __init__(self, desk: Desk, tools: Tools) -> None:
        super().__init__()
        self._desk, self._tools, self._armoury = desk, tools, desk.fight.armoury
        self.model = WeaponModel(desk.game, lambda: desk.fight.armoury, self)
        self.edit = button("Edit…", self._edit)
        self.weapons = WeaponTable(
            self.model, HINT, button("New…", tools.weapon), self.edit, button("Compare…", tools.compare)
        )
        self.setLayout(column(self.weapons))
        self.weapons.selected.connect(self._follow)
        self.weapons.chosen.connect(self._edit)
        self.weapons.table.entered_row.connect(self.edit.click)
        desk.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if self._armoury is not self._desk.fight.armoury:
            self._armoury = self._desk.fight.armoury
            self.model.refresh()
        self.edit.setEnabled(bool(self.weapons.current))

    def _edit(self) -> None:
        self._tools.weapon(self.weapons.current)
