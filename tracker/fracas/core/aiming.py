"""What a map says of an attack: how far it goes, whether it gets there, and who is in its area."""

from collections.abc import Iterable

from fracas.core.command import Referee
from fracas.core.fight import C, W
from fracas.core.fighter import Combatant
from fracas.core.grid import FEET, Map, Square, distance, in_arc, within_reach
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


def measure_to(fight: AnySkirmish, by: Combatant | None, square: Square, referee: Referee) -> tuple[Map, int]:
    """The map, and the feet to a square that is aimed at. With nobody to aim, they are 0."""
    grid = fight.map or referee.impossible("This encounter has no map, so there is no square to aim at.")
    if not grid.holds(square):
        referee.impossible(f"{grid.fault(square)}.")
    return grid, distance(by.at, square) if by and by.at else 0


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
