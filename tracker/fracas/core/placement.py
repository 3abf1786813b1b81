"""Who stands where on a map: no two who are in the fight share a square, and nobody is in a wall."""

from collections.abc import Container, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from fracas.core.fighter import Combatant
from fracas.core.grid import FEET, Map, Square, distance, ring, square_text
from fracas.core.powers import MapMarker
from fracas.errors import BadInputError
from fracas.ids import Id

C = TypeVar("C", bound=Combatant)

_FACING = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1))
"""Where each side is drawn up, seen from the middle of the map."""
_FROM_THE_MIDDLE = 4
_LONGEST_RANK = 8


def holders(combatants: Iterable[C]) -> dict[Square, C]:
    """The squares that are taken, each with the one in the fight who stands there."""
    return {each.at: each for each in combatants if each.at and not each.out}


def nearest_free(grid: Map, square: Square, taken: Container[Square] = ()) -> Square | None:
    """The nearest floor that is not taken. Of equals, it prefers one that no wall cuts off. A full map has none."""
    centre = min(max(square[0], 0), grid.width - 1), min(max(square[1], 0), grid.height - 1)
    free: list[Square] = []
    nearest = None
    for radius in range(max(grid.width, grid.height)):
        if nearest is not None and radius * FEET > nearest:
            break
        free += [each for each in ring(centre, radius) if each not in taken and grid.is_floor(each)]
        nearest = min((distance(centre, each) for each in free), default=None)

    def rank(each: Square) -> tuple[int, bool, int]:
        steps = abs(each[0] - centre[0]) + abs(each[1] - centre[1])
        return distance(centre, each), not grid.line_of_fire(centre, each), steps

    return min(free, key=rank, default=None)


def check(grid: Map | None, combatants: Sequence[Combatant]) -> None:
    """Raise BadInputError if two who are in the fight share a square, or anyone or anything is off the floor."""
    standing = holders(combatants)
    for each in combatants:
        check_squares(grid, each)
        if each.at and not each.out and (other := standing[each.at]) is not each:
            raise BadInputError(f"{each.name} and {other.name} are both on {square_text(each.at)}", "at")


def check_squares(grid: Map | None, combatant: Combatant) -> None:
    check_square(grid, combatant.at, "at")
    for each in combatant.lying:
        check_square(grid, each.at, "lying")


def check_square(grid: Map | None, square: Square | None, key: str) -> None:
    if square and (fault := grid.fault(square) if grid else "this encounter has no map"):
        raise BadInputError(fault, key)


def settled(grid: Map, combatants: tuple[C, ...], before: Sequence[C]) -> tuple[C, ...]:
    """Whoever has come onto a taken square goes to the nearest free one. Those who were there first stay."""
    standing = [each for each in combatants if each.at and not each.out]
    taken = {each.at for each in standing if each.at}
    if len(taken) == len(standing):
        return combatants
    stayed = {(each.id, each.at) for each in before if not each.out}
    kept: set[Square | None] = set()
    moved: dict[Id, C] = {}
    for each in sorted(standing, key=lambda each: (each.id, each.at) not in stayed):
        if each.at and each.at in kept:
            moved[each.id] = each = each.put_on(nearest_free(grid, each.at, taken))
            taken.update(filter(None, [each.at]))
        kept.add(each.at)
    return tuple([moved.get(each.id, each) for each in combatants])


def refitted(grid: Map | None, combatants: tuple[C, ...]) -> tuple[C, ...]:
    """Everyone on a changed map. What is now outside it or in a wall goes to the nearest floor."""
    if grid is None:
        return tuple([each.off_the_map() for each in combatants])
    taken, fitted = set(holders(combatants)), []
    for each in combatants:
        if not all(grid.is_floor(thing.at) for thing in each.lying):
            moved = [replace(thing, at=at) for thing in each.lying if (at := nearest_free(grid, thing.at))]
            each = replace(each, lying=tuple(moved))
        if each.at and not grid.is_floor(each.at):
            each = each.put_on(nearest_free(grid, each.at, taken))
            taken.update(filter(None, [each.at]))
        fitted.append(each)
    return tuple(fitted)


def markers_on(grid: Map | None, markers: tuple[MapMarker, ...]) -> tuple[MapMarker, ...]:
    """The markers of a changed map, each on the nearest floor. Those that were on a map go when it does."""
    return tuple(
        [
            replace(each, at=nearest_free(grid, each.at)) if grid and each.at else each
            for each in markers
            if grid or not each.at
        ]
    )


def drawn_up(grid: Map, combatants: tuple[C, ...], wanted: Container[Id]) -> tuple[C, ...]:
    """These ones put on the map: beside their side if it is there, or else in ranks that face the other sides.

    The hidden are placed last, so that they leave no gap in a rank.
    """
    by_sight = sorted(combatants, key=lambda each: each.out_of_sight)
    sides = list(dict.fromkeys(each.team for each in by_sight))
    present = [each for each in by_sight if each.at and each.id not in wanted]
    taken, friends = {each.at for each in present if each.at}, {each.team: each.at for each in reversed(present)}
    counts, placed = dict.fromkeys(sides, 0), {}
    for each in by_sight:
        if each.id in wanted:
            post = friends.get(each.team) or _post(grid, sides.index(each.team), counts[each.team])
            counts[each.team] += 1
            placed[each.id] = each = each.put_on(nearest_free(grid, post, taken))
            taken.update(filter(None, [each.at]))
    return tuple([placed.get(each.id, each) for each in combatants])


def in_the_wings(grid: Map, fighters: Sequence[C], reserves: tuple[C, ...], wanted: Container[Id]) -> tuple[C, ...]:
    """The reserves, with these ones put at the edge of the map behind where their side is drawn up."""
    sides = list(dict.fromkeys(each.team for each in (*sorted(fighters, key=lambda each: each.hidden), *reserves)))
    taken = {each.at for each in (*fighters, *reserves) if each.at and each.id not in wanted}
    placed = []
    for each in reserves:
        if each.id in wanted:
            dx, dy = _FACING[sides.index(each.team) % len(_FACING)]
            edge = (grid.width - 1) * (dx + 1) // 2, (grid.height - 1) * (dy + 1) // 2
            each = each.put_on(nearest_free(grid, edge, taken))
            taken.update(filter(None, [each.at]))
        placed.append(each)
    return tuple(placed)


def _post(grid: Map, side: int, number: int) -> Square:
    """A side's ranks fill from the middle outwards, and from the front backwards."""
    dx, dy = _FACING[side % len(_FACING)]
    rank, place = divmod(number, _LONGEST_RANK)
    depth, sideways = _FROM_THE_MIDDLE + rank, (place + 1) // 2 * (1 if place % 2 else -1)
    x, y = (grid.width - (dx <= 0)) // 2, (grid.height - (dy <= 0)) // 2
    return (x + dx * depth, y + dy * depth + sideways) if dx else (x + sideways, y + dy * depth)
