"""Filling a party's two slots: what is locked and why, what the choice gives, and a random draw."""

from typing import cast

from PySide6.QtWidgets import QWidget

from fracas.core.fighter import Weapon
from fracas.dice.sources import Generator
from fracas.games.ludo import loadout
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.weapons import LudoWeapon
from fracas_ui.dialogs.weapon_picker import WeaponPicker
from fracas_ui.widgets.plain import button, tip


class SlotPicker(WeaponPicker[LudoFight]):
    def controls(self) -> list[QWidget]:
        self.random = button("Random", self._draw, icon="dice")
        self.random.setToolTip(tip("An even draw over the weapons that the slot can take. (19.8, our ruling)"))
        return [self.random]

    def _limits(self) -> tuple[int, bool, str]:
        return self.sheet["level"], self.sheet["any_level"], self.carried[0].name if len(self.carried) == 1 else ""

    def lock(self, weapon: Weapon) -> str:
        return loadout.lock(cast(LudoWeapon, weapon), *self._limits())

    def full(self) -> str:
        room = loadout.free_slots(len(self.carried), self.sheet["item"].strip())
        return "" if room > 0 else "both slots are full: put something down first"

    def describe(self) -> str:
        return loadout.benefit(cast(list[LudoWeapon], self.carried), self.sheet["item"].strip())

    def _draw(self) -> None:
        self.take(loadout.draw(self.fight.armoury, *self._limits(), Generator()))
