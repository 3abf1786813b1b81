"""A weapon's figures (19.11, 19.12)."""

from typing import Annotated, Literal

from msgspec import Meta

from fracas.core.fighter import Weapon
from fracas.core.schema import about, score
from fracas.dice.formula import Dice
from fracas.dice.notation import parse
from fracas.dice.roller import signed
from fracas.errors import BadInputError

Mode = Literal["melee", "ranged", "thrown"]
Trait = Literal["ammo-less", "bullets", "slow", "unreliable", "returning", "free-perk"]


def _count(title: str, help: str | None = None, *also: str, most: int = 99) -> Meta:
    return about(title, help, ge=0, le=most, also=also)


class LudoWeapon(Weapon, frozen=True, kw_only=True):
    level: Annotated[int, about("Level", "The level that unlocks it.", ge=1, le=99, also=("lvl", "unlock level"))] = 1
    hands: Annotated[int, about("Hands", "Only one-handed weapons are dual-wielded.", ge=1, le=2)] = 1
    melee_damage: Annotated[str, about("Melee damage", role="dice", also=("melee",))] = ""
    melee_range: Annotated[int, about("Melee range", ge=1, le=12, also=("reach",))] = 1
    far_damage: Annotated[
        str, about("Damage at reach", "Its melee dice beyond 1 space, if they differ.", role="dice")
    ] = ""
    thrown_damage: Annotated[str, about("Thrown damage", "Give this to make it Throwable.", role="dice")] = ""
    thrown_range: Annotated[int, _count("Thrown range", most=12)] = 0
    ranged_damage: Annotated[str, about("Ranged damage", role="dice")] = ""
    ranged_range: Annotated[int, _count("Range", None, "ranged range", most=12)] = 0
    stun: Annotated[int, score("Stun factor")] = 0
    ammo_type: Annotated[str, about("Ammo type", "Weapons with the same type share ammunition.")] = ""
    max_ammo: Annotated[int, _count("Max ammo", None, "maximum ammo", "capacity", most=999)] = 0
    regeneration: Annotated[int, _count("Ammo per supply", None, "ammo regeneration", "regen", most=999)] = 0
    unreliable: Annotated[int, _count("Unreliable", "The d20 must reach this, or it misfires.", most=20)] = 0
    unstable: Annotated[int, _count("Unstable", "What each use adds to the Annustar.", most=20)] = 0
    traits: Annotated[tuple[Trait, ...], about("Traits", also=("special attributes", "properties"))] = ()

    @property
    def modes(self) -> tuple[Mode, ...]:
        dice: dict[Mode, str] = {"melee": self.melee_damage, "ranged": self.ranged_damage, "thrown": self.thrown_damage}
        return tuple([mode for mode, damage in dice.items() if damage])

    @property
    def kind(self) -> str:
        return "melee" if not self.ranged_damage else "hybrid" if self.melee_damage else "ranged"

    @property
    def uses_ammo(self) -> bool:
        return bool(self.ranged_damage) and "ammo-less" not in self.traits

    @property
    def capacity(self) -> int:
        return self.max_ammo if self.uses_ammo else 0

    def shares_ammo(self, other: "LudoWeapon") -> bool:
        return self.uses_ammo and other.uses_ammo and self.ammo_type.casefold() == other.ammo_type.casefold()

    def default_mode(self, distance: int) -> Mode:
        """A hybrid is ranged beyond its melee range (19.9)."""
        return "ranged" if self.ranged_damage and (not self.melee_damage or distance > self.melee_range) else "melee"

    def reach(self, mode: Mode) -> int:
        return self.melee_range if mode == "melee" else self.ranged_range if mode == "ranged" else self.thrown_range

    def damage(self, mode: Mode, distance: int) -> Dice:
        """The Lance rolls other dice at two spaces (19.13)."""
        if mode == "melee":
            return parse(self.far_damage if self.far_damage and distance > 1 else self.melee_damage)
        return parse(self.ranged_damage if mode == "ranged" else self.thrown_damage)

    def check(self) -> None:
        if not (self.melee_damage or self.ranged_damage):
            raise BadInputError("give melee damage, ranged damage or both", "melee_damage")
        for dice in self.damages().values():
            parse(dice)
        for mode in self.modes:
            if not self.reach(mode):
                raise BadInputError(f"a weapon with {mode} damage needs this range", f"{mode}_range")
        if self.thrown_damage and not self.melee_damage:
            raise BadInputError("only a melee weapon is thrown", "thrown_damage")
        if self.uses_ammo and not (self.ammo_type and self.max_ammo):
            raise BadInputError(
                "a ranged weapon needs this, unless it is ammo-less", "max_ammo" if self.ammo_type else "ammo_type"
            )

    def damages(self) -> dict[str, str]:
        dice = {
            "melee": self.melee_damage,
            "at reach": self.far_damage,
            "ranged": self.ranged_damage,
            "thrown": self.thrown_damage,
        }
        return {use: damage for use, damage in dice.items() if damage}

    def terms(self) -> tuple[str, ...]:
        derived = {"throwable": self.thrown_damage, "unreliable": self.unreliable, "unstable": self.unstable}
        return tuple(dict.fromkeys((*self.traits, *(term for term, value in derived.items() if value))))

    def columns(self) -> dict[str, str]:
        goals = {"unreliable": self.unreliable, "unstable": self.unstable}
        special = [term.capitalize() + (f" ({goals[term]})" if goals.get(term) else "") for term in self.terms()]
        return {
            "Level": str(self.level),
            "Type": self.kind.capitalize(),
            "Hands": str(self.hands),
            "Damage": ", ".join(
                dice if index == 0 else f"{dice} {use}" for index, (use, dice) in enumerate(self.damages().items())
            ),
            "Range": ", ".join(str(self.reach(mode)) for mode in self.modes),
            "Stun": signed(self.stun),
            "Ammo": f"{self.max_ammo} {self.ammo_type}, +{self.regeneration}" if self.uses_ammo else "",
            "Special": ", ".join(special),
        }
