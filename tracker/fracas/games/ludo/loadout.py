"""Filling the weapon slots (19.6 to 19.10)."""

from collections.abc import Sequence

from fracas.dice.formula import die
from fracas.dice.roller import Label, Roll, Roller
from fracas.errors import BadInputError
from fracas.games.ludo.weapons import LudoWeapon
from fracas.ids import NOBODY

SLOTS = 2


def lock(weapon: LudoWeapon, level: int, any_level: bool, beside: str = "") -> str:
    """Why a weapon cannot go in a slot, beside the one in the other; empty if it can."""
    if weapon.level > level and not any_level:
        return f"the {weapon.name} is locked until level {weapon.level}"
    if weapon.name == beside and weapon.hands > 1:
        return f"the {weapon.name} takes two hands, so it cannot be dual-wielded"
    return ""


def free_slots(weapons: int, item: str) -> int:
    """A special combat item fills a slot, as a weapon does (19.7)."""
    return SLOTS - weapons - bool(item)


def check(weapons: Sequence[LudoWeapon], item: str, level: int, any_level: bool) -> None:
    if free_slots(len(weapons), item) < 0:
        raise BadInputError(f"a party has two slots{', and its combat item fills one' if item else ''}", "weapons")
    for slot, weapon in enumerate(weapons):
        if reason := lock(weapon, level, any_level, weapons[0].name if slot else ""):
            raise BadInputError(reason, "weapons")


def benefit(weapons: Sequence[LudoWeapon], item: str) -> str:
    """What this way of filling the slots gives."""
    perk = " Choose one free sidearm knife perk (19.13)." if any("free-perk" in each.traits for each in weapons) else ""
    if not weapons:
        return "With no weapon, the party can only punch."
    if item:
        return f"The combat item fills the other slot, so there is no proficiency (19.7).{perk}"
    if len(weapons) == 1:
        return f"One weapon and an empty slot: proficient, +2 to hit and +1 damage (19.6, 19.7).{perk}"
    if weapons[0] != weapons[1]:
        return f"Two weapons to choose from; neither is proficient by itself (19.7).{perk}"
    if "slow" in weapons[0].traits:
        return f"Dual-wielding, but a Slow weapon gives no bonus attack (19.10).{perk}"
    return f"Dual-wielding: a bonus attack with the other weapon (19.10).{perk}"


def draw(armoury: Sequence[LudoWeapon], level: int, any_level: bool, beside: str, roller: Roller) -> LudoWeapon:
    """Ruling: the book's table is missing (19.8), so the draw is even over what the slot can take."""
    allowed = [weapon for weapon in armoury if not lock(weapon, level, any_level, beside)]
    if not allowed:
        raise BadInputError(f"no weapon that would fit the slot is unlocked at level {level}", "weapons")
    return allowed[roller.total(Roll("draw", Label("draw"), NOBODY, die(len(allowed)))) - 1]
