"""The Weapons tab: every weapon of this encounter, with what its traits mean."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.weapon_table import WeaponTable
from fracas_ui.models.weapons import WeaponModel
from fracas_ui.widgets.layouts import column
from fracas_ui.widgets.plain import button

HINT = "Select a weapon to see what its traits do. Double-click it to change its figures for this encounter."


class Armoury(QWidget):
    edit_requested = Signal(str)  # a weapon's name, or none for a new weapon
    compare_requested = Signal()

    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._context, self._armoury = context, context.fight.armoury
        self.model = WeaponModel(context.game, lambda: context.fight.armoury, self)
        self.edit = button("Edit…", self._edit)
        self.weapons = WeaponTable(
            self.model,
            HINT,
            button("New…", partial(self.edit_requested.emit, "")),
            self.edit,
            button("Compare…", self.compare_requested.emit),
        )
        self.setLayout(column(self.weapons))
        self.weapons.selected.connect(self._follow)
        self.weapons.chosen.connect(self._edit)
        self.weapons.table.entered_row.connect(self.edit.click)
        context.fight_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if self._armoury is not self._context.fight.armoury:
            self._armoury = self._context.fight.armoury
            self.model.refresh()
        self.edit.setEnabled(bool(self.weapons.current))

    def _edit(self) -> None:
        self.edit_requested.emit(self.weapons.current)
