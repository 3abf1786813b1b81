"""What a map says of an attack: how far it goes, whether it gets there, and who is in its area."""

from collections.abc import Iterable

from fracas.core.command import Referee
from fracas.core.fight import C, W
from fracas.core.fighter import Combatant
from fracas.core.grid import FEET, Map, Square, distance, in_arc, within_reach
from fracas.core.powers import Power
from fracas.core.skirmish import AnySkirmish, Skirmish


def measure(
    fight: AnySkirmish, by: Combatant, target: Combatant, referee: Referee, reach: int | None = None, given: int = 0
) -> int | None:
    """The feet between two combatants, or None unless both are on a map. A melee attack gives its `reach`.

    A distance that is `given` overrules the map.
    """
    if not (fight.map and by.at and target.at):
        return None
    feet = given or distance(by.at, target.at)
    if reach is not None:
        corner = max(1, reach // FEET)
        if feet > distance((0, 0), (corner, corner)) if given else not within_reach(by.at, target.at, reach):
            referee.refuse(f"{target.name} is {feet} feet away, out of reach.")
    if not given and not fight.map.line_of_fire(by.at, target.at):
        referee.refuse(f"A wall stands between {by.name} and {target.name}.")
    return feet


def heading(mode: str, feet: int | None) -> str:
    """An attack's mode, with the distance that the map gave it."""
    return mode if feet is None else f"{mode}, {feet} ft"


def map_with(fight: AnySkirmish, square: Square, referee: Referee) -> Map:
    """The map, if it has this square to aim at."""
    grid = fight.map or referee.impossible("This encounter has no map, so there is no square to aim at.")
    return grid if grid.holds(square) else referee.impossible(f"{grid.fault(square)}.")


def caught_by(
    fight: AnySkirmish, by: Combatant | None, power: Power, aim: Square, referee: Referee, given: int = 0
) -> list[Combatant] | None:
    """Who is in the area of a power that is aimed at a square; None if it has no area there. It must be in range."""
    grid, origin = map_with(fight, aim, referee), by.at if by else None
    if origin and power.range is not None:
        if (feet := given or distance(origin, aim)) > power.range:
            referee.refuse(f"{power.name} reaches {power.range} feet, not {feet}.")
        if not (given or grid.line_of_fire(origin, aim)):
            referee.refuse(f"A wall is in the way of {power.name}.")
    if power.area == "burst":
        return in_burst(fight, aim, power.size)
    return in_cone(fight, origin, aim, power.size) if power.area == "cone" and origin else None


def in_cone(fight: Skirmish[C, W], origin: Square, towards: Square, feet: int) -> list[C]:
    return _caught(
        fight, origin, feet, [each for each in fight.fighters if each.at and in_arc(origin, towards, each.at)]
    )


def in_burst(fight: Skirmish[C, W], centre: Square, feet: int) -> list[C]:
    return _caught(fight, centre, feet, fight.fighters)


def _caught(fight: AnySkirmish, origin: Square, feet: int, among: Iterable[C]) -> list[C]:
    """All who are not out, friends too: the nearest first, and then as they joined."""
    grid = fight.map
    near = [
        (away, each)
        for each in among
        if grid and each.at and not each.out
        if (away := distance(origin, each.at)) <= feet and grid.line_of_fire(origin, each.at)
    ]
    return [each for _, each in sorted(near, key=lambda pair: pair[0])]
