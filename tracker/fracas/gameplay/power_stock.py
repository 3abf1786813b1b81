"""The powers that can be given to a fighter or a marker: the fight's own, the library's and our samples."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.core.powers import Power
from fracas.core.roster import Edit
from fracas.core.schema import Sheet, sheet_of
from fracas.core.sheets import read_power
from fracas.core.use import DefinePower
from fracas.errors import BadInputError, fold
from fracas_resources import ROOT, read_toml


@cache
def _sample_sheets() -> list[Sheet]:
    return [sheet | {"sample": True} for sheet in read_toml(ROOT / "games" / "powers.toml")["power"]]


def readable(fight: AnyFight, sheets: Iterable[Sheet]) -> list[Power]:
    """Those of these powers that this game can play."""
    powers = []
    for sheet in sheets:
        with suppress(BadInputError):
            powers.append(read_power(fight, sheet))
    return powers


def stock(fight: AnyFight, kept: Iterable[Sheet] = ()) -> dict[str, list[Power]]:
    """By where they come from. A name is listed once, in the first place that has it."""
    places = {
        "In this fight": fight.powers,
        "From the library": readable(fight, kept),
        "Samples": readable(fight, _sample_sheets()),
    }
    found: dict[str, list[Power]] = {}
    seen: set[str] = set()
    for place, powers in places.items():
        if new := [power for power in powers if fold(power.name) not in seen]:
            found[place] = sorted(new, key=lambda power: fold(power.name))
        seen |= {fold(power.name) for power in powers}
    return found


def giving(fighter: Fighter, power: Power) -> Edit:
    """The edit that gives a fighter a power, in place of any of its own with that name."""
    own: list[str | Sheet] = [sheet_of(power) if fold(name) == fold(power.name) else name for name in fighter.powers]
    return Edit(target=fighter.id, changes={"powers": own if sheet_of(power) in own else [*own, sheet_of(power)]})


def redefining(fight: AnyFight, name: str, power: Power) -> list[AnyCommand]:
    """The commands that change a power for everyone who has it. Under a new name, its spent uses stay spent."""
    commands: list[AnyCommand] = [DefinePower(figures=power)]
    if fold(power.name) == fold(name):
        return commands
    if any(fold(each.name) == fold(power.name) for each in fight.powers):
        raise BadInputError("the fight already has a power of this name", "name")

    def renamed(names: Iterable[str]) -> list[str]:
        return [power.name if old == name else old for old in names]

    owners = [each for each in fight.everyone if name in each.powers]
    return commands + [
        Edit(target=each.id, changes={"powers": renamed(each.powers), "used": renamed(each.used)}) for each in owners
    ]
