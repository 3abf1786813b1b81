"""The Weapons tab: every weapon of this encounter, with what its traits mean."""

from PySide6.QtWidgets import QWidget

from fracas_ui.desk import Desk
from fracas_ui.models.weapons import WeaponModel, weapon_help
from fracas_ui.panels.weapons import WeaponTable
from fracas_ui.tools import Tools
from fracas_ui.widgets.layouts import column
from fracas_ui.widgets.plain import button, label, short

HINT = "Select a weapon to see what its traits do. Double-click it to change its figures for this encounter."


class Armoury(QWidget):
    def __init__(self, desk: Desk, tools: Tools) -> None:
        super().__init__()
        self._desk, self._tools, self._armoury = desk, tools, desk.fight.armoury
        self.model = WeaponModel(desk.game, lambda: desk.fight.armoury, self)
        self.edit = button("Edit…", self._edit)
        self.weapons = WeaponTable(
            self.model, button("New…", tools.weapon), self.edit, button("Compare…", tools.compare)
        )
        self.details = label("", "muted", wrap=True)
        self.setLayout(column(self.weapons, self.details, grow=self.weapons))
        self.weapons.selected.connect(self._describe)
        self.weapons.chosen.connect(self._edit)
        desk.changed.connect(self._follow)
        self._describe()

    def _follow(self) -> None:
        if self._armoury is not self._desk.fight.armoury:
            self._armoury = self._desk.fight.armoury
            self.model.refresh()
            self._describe()

    def _describe(self) -> None:
        weapon = next((each for each in self._armoury if each.name == self.weapons.current), None)
        self.edit.setEnabled(weapon is not None)
        self.details.setText(short(weapon_help(self._desk.game, weapon), 700) if weapon else HINT)

    def _edit(self) -> None:
        self._tools.weapon(self.weapons.current)
