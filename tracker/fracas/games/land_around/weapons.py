"""The two weapon tables (Weapons). A weapon that stands in both is one weapon with two modes."""

import re
from functools import lru_cache
from typing import Annotated, Literal, cast, get_args

from fracas.core.fighter import Weapon
from fracas.core.grid import FEET, Reach, Span
from fracas.core.schema import about
from fracas.dice.formula import Dice
from fracas.dice.notation import parse
from fracas.errors import BadInputError, match

Mode = Literal["hand-to-hand", "projectile"]
Kind = Literal["slashing", "crushing", "piercing", "grappling"]
_HOW = "Each kind with its value, such as Slashing 1 / Piercing 2."
_DAMAGES = ("hand-to-hand damage", "hand-to-hand", "melee damage", "dmg", "dice", "damage dice")
_DETRIMENTS = ("detriments", "hand-to-hand detriment", "melee detriment")
_PROJECTILES = ("projectile", "ranged damage", "thrown damage")


@lru_cache(maxsize=256)
def read_detriments(text: str) -> tuple[tuple[Kind, int], ...]:
    values: dict[Kind, int] = {}
    for part in re.split("[/,;]", text) if text else ():
        found = re.fullmatch(r"\s*([^\d\s]+)\s*([0-9]{1,2})\s*", part)
        if not found or not 1 <= int(found[2]) <= 20:
            raise BadInputError(
                f"could not read “{part.strip()}”: write a kind and a value from 1 to 20, as in Slashing 3"
            )
        values[cast(Kind, match(found[1], get_args(Kind), "Detriment"))] = int(found[2])
    return tuple(values.items())


class LandWeapon(Weapon, frozen=True, kw_only=True):
    damage: Annotated[str, about("Damage", "Hand-to-hand.", role="dice", also=_DAMAGES)] = ""
    detriment: Annotated[str, about("Detriment", f"Hand-to-hand. {_HOW}", also=_DETRIMENTS)] = ""
    projectile_damage: Annotated[str, about("Projectile damage", role="dice", also=_PROJECTILES)] = ""
    projectile_detriment: Annotated[str, about("Projectile Detriment", _HOW, also=("ranged detriment",))] = ""
    reach: Reach = FEET
    making: Annotated[Literal["crafted", "improvised"], about("Making")] = "crafted"

    def _row(self, mode: Mode) -> tuple[str, str]:
        return (
            (self.damage, self.detriment)
            if mode == "hand-to-hand"
            else (self.projectile_damage, self.projectile_detriment)
        )

    @property
    def modes(self) -> tuple[Mode, ...]:
        modes: tuple[Mode, ...] = ("hand-to-hand", "projectile")
        return tuple([mode for mode in modes if any(self._row(mode))])

    def span(self, mode: Mode) -> Span:
        """Ruling: projectiles have no limit."""
        return Span(reach=self.reach) if mode == "hand-to-hand" else Span()

    def dice(self, mode: Mode) -> Dice | None:
        damage = self._row(mode)[0]
        return parse(damage) if damage else None

    def detriments(self, mode: Mode) -> tuple[tuple[Kind, int], ...]:
        return read_detriments(self._row(mode)[1])

    def check(self) -> None:
        if not self.modes:
            raise BadInputError("give damage or a Detriment, for at least one mode", "damage")
        for mode in self.modes:
            self.dice(mode)
            try:
                self.detriments(mode)
            except BadInputError as error:
                raise BadInputError(
                    error.problem, "detriment" if mode == "hand-to-hand" else "projectile_detriment"
                ) from None

    def damages(self) -> dict[str, str]:
        return {mode: self._row(mode)[0] for mode in self.modes if self._row(mode)[0]}

    def terms(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(kind for mode in self.modes for kind, _ in self.detriments(mode)))

    def columns(self) -> dict[str, str]:
        return {
            "Hand-to-hand": self.damage or ("none" if self.detriment else ""),
            "Detriment": self.detriment,
            "Projectile": self.projectile_damage or ("none" if self.projectile_detriment else ""),
            "Projectile Detriment": self.projectile_detriment,
            "Making": self.making.capitalize(),
        }
