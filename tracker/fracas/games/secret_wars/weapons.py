"""A weapon's figures, and what size does to them (Weapon Bulk, Weapon Sizes)."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from fracas.core.fighter import Weapon
from fracas.core.grid import FEET, MAX_SIDE, Area, Reach, Span
from fracas.core.schema import MAX_NAME, about
from fracas.dice.distribution import TooLargeError, mean
from fracas.dice.formula import Dice
from fracas.dice.notation import parse
from fracas.errors import BadInputError

Mode = Literal["melee", "ranged", "thrown"]
Trait = Literal[
    "agile", "blast", "concealed", "disarming", "finesse", "grapple", "knockdown", "parrying", "thrown", "trip"
]
Group = Literal[
    "simple-melee", "simple-ranged", "handguns", "longarms", "heavy-firearms", "grenades",
    "axes", "clubs", "flails", "hammers", "heavy-blades", "light-blades", "polearms", "spears", "tech",
    "bows", "slings", "thrown", "unarmed", "natural",
]  # fmt: skip

_GROUPS = ("weapon group", "category", "type", "weapon type", "proficiency")
_CRITS = ("crit", "crit dice", "critical dice", "crit damage", "critical damage", "critical hit")
_RANGES = ("increment", "range increment", "range ft", "range feet", "range in feet")

HUMAN_SIZE, MAX_SIZE = 5, 100
SIZES = {"tiny": 1, "small": 3, "medium": 5, "large": 9, "huge": 13, "gargantuan": 25, "colossal": 50}
SIZES_HELP = f"{', '.join(f'{name.capitalize()} {size}' for name, size in SIZES.items())}. A human is {HUMAN_SIZE}."
HEAVIEST = 4
FURTHEST_INCREMENT = 6
# Ruling: the page's table of damage steps is missing. This ladder agrees with the five steps that it quotes.
LADDER = (
    "1", "1d2", "1d3", "1d4", "1d6", "1d8", "1d10", "2d6", "2d8", "3d6",
    "3d8", "4d6", "4d8", "6d6", "6d8", "8d6", "8d8", "12d6", "12d8", "16d6",
)  # fmt: skip


@lru_cache(maxsize=1024)
def stepped(text: str, steps: int) -> Dice:
    """Unshifted dice stay as they are. Others start from the step with the nearest mean, the lower on a tie."""
    if not steps:
        return parse(text)
    average = mean(parse(text))
    start = min(range(len(LADDER)), key=lambda step: abs(mean(parse(LADDER[step])) - average))
    return parse(LADDER[max(0, min(start + steps, len(LADDER) - 1))])


def bulk_text(bulk: int) -> str:
    return "below L" if bulk < 0 else str(bulk or "L")


class SecretWeapon(Weapon, frozen=True, kw_only=True):
    kind: Annotated[Literal["melee", "ranged"], about("Kind", also=("type", "weapon type", "category"))] = "melee"
    group: Annotated[Group, about("Group", "Feats give proficiency by group.", also=_GROUPS)] = "simple-melee"
    damage: Annotated[str, about("Damage", role="dice", also=("dmg", "dice", "damage dice"))] = ""
    critical: Annotated[str, about("Critical", "Dice added on a critical hit.", role="dice", also=_CRITS)] = ""
    bulk: Annotated[Literal["L"] | Annotated[int, Meta(ge=0, le=20)], about("Bulk", choices=("L", 1, 2, 3, 4))] = 1
    size: Annotated[int, about("Size", "The size that it is made for; a human is 5.", ge=1, le=MAX_SIZE)] = HUMAN_SIZE
    range: Annotated[int, about("Range", "Its range increment, in feet.", ge=0, le=99_999, also=_RANGES)] = 0
    reach: Reach = FEET
    traits: Annotated[tuple[Trait, ...], about("Traits", also=("properties",))] = ()
    sample: bool = False  # its figures are ours, and not the book's

    @property
    def bodily(self) -> bool:
        """Unarmed and natural weapons use Unarmed ranks, and cannot be dropped."""
        return self.group in ("unarmed", "natural")

    @property
    def modes(self) -> tuple[Mode, ...]:
        if "thrown" not in self.traits:
            return (self.kind,)
        return ("melee", "thrown") if self.kind == "melee" else ("thrown",)

    def span(self, mode: Mode) -> Span:
        """Blast and Thrown stop at the first increment. Ruling: other ranged attacks stop at the sixth."""
        blast = "blast" in self.traits
        if mode == "melee" and not (blast and self.range):
            return Span(reach=self.reach)
        return Span(feet=self.range * (1 if mode == "thrown" or blast else FURTHEST_INCREMENT) or None)

    def cone(self, mode: Mode) -> Area:
        """A Blast with no range increment goes as far as its reach in melee, and otherwise across any map."""
        span = self.span(mode)
        return Area("cone", span.feet or span.reach or 2 * MAX_SIDE * FEET)

    @property
    def sized_bulk(self) -> int:
        """Its bulk with L as 0: one more for each size above 5. Ruling: one less for each below, down to L."""
        return 0 if self.bodily else max(0, (0 if self.bulk == "L" else self.bulk) + self.size - HUMAN_SIZE)

    def effective_bulk(self, wielder_size: int) -> int:
        """One less for every two full sizes that its wielder is above 5. Ruling: a body's own weapons are always L."""
        return 0 if self.bodily else self.sized_bulk - max(0, wielder_size - HUMAN_SIZE) // 2

    def resized(self, size: int) -> "SecretWeapon":
        """The same weapon made for another size, under a name that says so."""
        if size == self.size:
            return self
        name = re.sub(r" \(size [0-9]+\)$", "", self.name)[: MAX_NAME - 11]
        return replace(self, size=size, name=name if size == HUMAN_SIZE else f"{name} (size {size})")

    def damage_dice(self, steps: int = 0) -> Dice:
        return stepped(self.damage, self.size - HUMAN_SIZE + steps) if self.damage else Dice()

    def critical_dice(self, steps: int = 0) -> Dice | None:
        """Ruling: an unarmed attack's critical dice, unless given, are its damage dice without their flat bonus."""
        if self.critical:
            return stepped(self.critical, self.size - HUMAN_SIZE + steps)
        if self.group != "unarmed" or not self.damage:
            return None
        dice = self.damage_dice(steps)
        return replace(dice, constant=0) if dice.pools else dice

    def check(self) -> None:
        for key, text in (("damage", self.damage), ("critical", self.critical)):
            try:
                mean(parse(text or "0"))
            except TooLargeError:
                raise BadInputError("these dice are too many to find their damage step", key) from None

    def damages(self) -> dict[str, str]:
        damage, critical = self.damage_dice(), self.critical_dice()
        return {"hit": str(damage)} | ({"critical hit": f"{damage}+{critical}"} if critical else {})

    def terms(self) -> tuple[str, ...]:
        return self.traits

    def columns(self) -> dict[str, str]:
        return {
            "Group": self.group.replace("-", " ").capitalize(),
            "Damage": str(self.damage_dice()),
            "Critical": f"+{dice}" if (dice := self.critical_dice()) else "",
            "Bulk": bulk_text(self.sized_bulk),
            "Range": f"{self.range} ft" if self.range else "",
            "Traits": ", ".join(trait.capitalize() for trait in self.traits),
            "Figures": "Sample" if self.sample else "",
        }
