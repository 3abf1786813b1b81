"""The combatants of The Land Around, and what turns and rounds do to them."""

from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from fracas.core.command import Referee, Sum
from fracas.core.conditions import own_modifiers
from fracas.core.events import ConditionEnded
from fracas.core.fight import Rulings
from fracas.core.fighter import Combatant, Fighter, Weapon
from fracas.core.schema import about, score
from fracas.core.skirmish import Skirmish
from fracas.dice.roller import Modifiers, Roller, bonus, listed
from fracas.games.land_around.events import Bled
from fracas.games.land_around.weapons import LandWeapon

CUT_PENALTY = -5
_ARMOR = ("armour", "armor points", "armour points")


class Wanderer(Combatant, frozen=True, kw_only=True):
    fleeting: ClassVar[tuple[str, ...]] = (*Combatant.fleeting, "stunned")  # a stun lasts for one turn
    reset_by_rest: ClassVar[tuple[str, ...]] = (*Combatant.reset_by_rest, "spent", "walked")
    abilities: ClassVar[tuple[str, ...]] = ("dex", "end")

    base_ac: Annotated[int, about("Base AC", ge=0, le=999, also=("base armor class", "base armour class"))] = 10
    armor: Annotated[int, about("Armor", "Armor points.", ge=0, le=99, also=_ARMOR)] = 0
    shield: Annotated[int, about("Shield", "Shield points.", ge=0, le=99, also=("shield points",))] = 0
    dex: Annotated[int, score("DEX", "Adds to its to-Hit and initiative.", "dexterity")] = 0
    end: Annotated[int, score("END", None, "endurance")] = 0
    mounted: Annotated[bool, about("Mounted")] = False
    spent: bool = False  # it has used this turn's attack
    walked: bool = False  # and this turn's walk

    @property
    def defences(self) -> Modifiers:
        """To-Hit is AC + DEX (Attack). Ruling: attacked as from behind, the prone lose shield and a positive DEX."""
        prone = self.has("prone")
        return listed(
            ("armor", self.armor),
            ("shield", self.shield),
            ("DEX", self.dex),
            ("prone", -self.shield - max(self.dex, 0) if prone else 0),
        ) + own_modifiers(self.conditions, "defense")

    @property
    def to_hit(self) -> int:
        return self.base_ac + bonus(self.defences)

    @property
    def to_hit_sum(self) -> Sum:
        return Sum("to-Hit", str(self.base_ac), self.defences)

    @property
    def walks_left(self) -> int:
        return 0 if self.walked else 1

    def save_modifiers(self, save: str) -> Modifiers:
        """The cut roll their saves at −5, as they do their attacks (Detriment)."""
        return super().save_modifiers(save) + listed(("cut", CUT_PENALTY if self.has("cut") else 0))

    def renewed(self) -> Self:
        return replace(self, spent=False, walked=False)

    def disarmed(self) -> Self:
        """Ruling: its hand is empty until it retrieves the weapon or uses another, even one of the same name."""
        wanderer = self.dropping(self.in_hand)
        return replace(wanderer, wielding="") if wanderer.holds(self.in_hand) else wanderer

    def retrieving(self, weapon: str) -> Self:
        wanderer = super().retrieving(weapon)
        return wanderer if wanderer.in_hand else replace(wanderer, wielding=weapon)


class LandRulings(Rulings, frozen=True, kw_only=True):
    add_ability: Annotated[bool, about("Add END or DEX to attacks")] = False


class LandFight(Skirmish[Wanderer, LandWeapon], frozen=True, kw_only=True):
    fighter_type: ClassVar[type[Fighter]] = Wanderer
    weapon_type: ClassVar[type[Weapon]] = LandWeapon
    condition_names: ClassVar[tuple[str, ...]] = ("cut", "bleeding", "stunned", "unbalanced", "prone", "defeated")
    walk_cost: ClassVar[str] = "walk"

    rulings: LandRulings = LandRulings()

    def pay(self, combatant: Wanderer, referee: Referee) -> Wanderer:
        """Ruling: one attack a turn, which standing up or retrieving a weapon also takes."""
        if not self.may_act(combatant, referee):
            return combatant
        if combatant.spent:
            referee.refuse(f"{combatant.name} has used this turn's attack.")
        return replace(combatant, spent=True)

    def pay_for_walk(self, combatant: Wanderer, referee: Referee) -> Wanderer:
        """Ruling: one walk a turn, before or after the attack."""
        if not self.may_act(combatant, referee):
            return combatant
        if combatant.walked:
            referee.refuse(f"{combatant.name} has used this turn's walk.")
        return replace(combatant, walked=True)

    def skips(self, fighter: Wanderer) -> bool:
        return fighter.out or fighter.has("stunned")

    def turn_started(self, fighter: Wanderer, roller: Roller) -> Self:
        return self.put(fighter.renewed()) if fighter.spent or fighter.walked else self

    def turn_skipped(self, fighter: Wanderer, roller: Roller) -> Self:
        if not fighter.has("stunned"):
            return self
        roller.record(ConditionEnded(fighter.id, "stunned"))
        return self.put(fighter.rid_of("stunned"))

    def round_ended(self, roller: Roller) -> Self:
        fight = self
        for wanderer in self.order:
            if wanderer.has("bleeding") and not wanderer.out:
                roller.record(Bled(wanderer.id, 1))
                fight = fight.change_hp(wanderer.id, -1, roller)
        return fight

    def initiative_bonus(self, fighter: Wanderer) -> tuple[str, int]:
        return "DEX", fighter.dex
