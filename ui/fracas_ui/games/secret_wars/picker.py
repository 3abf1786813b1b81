"""Weapons of any size: the table shows the dice and the bulk that a size gives."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fracas.core.fighter import Weapon
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.weapons import HUMAN_SIZE, MAX_SIZE, SecretWeapon
from fracas_ui.dialogs.weapon_picker import WeaponPicker
from fracas_ui.games.secret_wars.bulk import bulk_words
from fracas_ui.widgets.editors import Number
from fracas_ui.widgets.plain import label, tip


class SizedPicker(WeaponPicker[SecretFight]):
    def controls(self) -> list[QWidget]:
        self.made_for = Number("The size that the weapon is made for", 1, MAX_SIZE, HUMAN_SIZE)
        self.made_for.setToolTip(tip("Each size from 5 shifts the dice a step, and the bulk by 1. (Weapon Sizes)"))
        self.made_for.valueChanged.connect(self.refresh)
        return [label("Made for size", "muted"), self.made_for]

    def offered(self) -> list[Weapon]:
        size, armoury = self.made_for.value(), self.fight.armoury
        if size == HUMAN_SIZE:
            return list(armoury)
        resized = (each if each.bodily else each.resized(size) for each in armoury)
        return list({each.name: each for each in resized}.values())

    def describe(self) -> str:
        carried = [each for each in self.carried if isinstance(each, SecretWeapon)]
        names = tuple(each.name for each in carried)
        agent = Agent(name=self.sheet["name"] or "it", hp=1, size=self.sheet["size"], weapons=names)
        fight, agent = replace(self.fight, armoury=tuple(carried)), replace(agent, strength=self.sheet["str"])
        bulk = bulk_words(fight, agent) + ("" if fight.load(agent) == "free" else f", so it is {fight.load(agent)}")
        warnings = dict.fromkeys(handling.unwieldy(agent, each) for each in carried)
        agent = replace(agent, feats=tuple(self.sheet["feats"]), untrained=self.sheet["untrained"])
        unskilled = dict.fromkeys(each.name for each in carried if not (each.bodily or agent.is_proficient(each)))
        advice = f"Not proficient with {', '.join(unskilled)}: see Feats, at the foot of the form." if unskilled else ""
        return " ".join(filter(None, [super().describe(), f"Bulk of them all: {bulk}.", *warnings, advice]))

    def take(self, weapon: Weapon) -> None:
        """A real weapon goes into the hand, ahead of a bare fist."""
        bare = all(isinstance(each, SecretWeapon) and each.bodily for each in self.carried)
        super().take(weapon)
        if bare and len(self.carried) > 1:
            self.carried.insert(0, self.carried.pop())
            self.refresh()
