"""How a simulated combatant finds its way into a fight on a map. The games' simple tactics share it."""

from collections.abc import Callable, Iterator, Sequence

from fracas.core.fight import C, W
from fracas.core.fighter import Combatant
from fracas.core.grid import FEET, Map, Span, Square, within_reach
from fracas.core.power_tactic import ready_powers, span_of
from fracas.core.skirmish import AnySkirmish, Skirmish
from fracas.core.walking import Walk, Walker


def enemies(fight: Skirmish[C, W], by: Combatant) -> list[C]:
    """Those still in the fight, the weakest first; of equals, the one who joined first."""
    team = by.team
    return sorted([each for each in fight.fighters if each.team != team and not each.out], key=lambda each: each.hp)


def within(fight: AnySkirmish, by: Combatant, span: Span, among: Sequence[C]) -> list[C]:
    """Those whom it can attack from where it stands. Anyone can attack one who is not on the map."""
    grid = fight.map
    return [each for each in among if not (grid and by.at and each.at) or span.covers(grid, by.at, each.at)]


def vantage(grid: Map, span: Span, squares: Sequence[Square]) -> Callable[[Square], bool]:
    """The test of whether an attack from a square gets to any of these."""

    def covers(square: Square) -> bool:
        return any(span.covers(grid, square, each) for each in squares)

    if (feet := span.reach or span.feet) is None or not squares:
        return covers
    if (side := feet // FEET) > 2 or span.reach is None:  # a square outside the box round them all gets to none
        columns, rows = (range(min(each) - side, max(each) + side + 1) for each in zip(*squares, strict=True))
        return lambda square: square[0] in columns and square[1] in rows and covers(square)
    offsets = range(-side, side + 1)  # a short reach rules out most squares at a glance
    near = {(x + dx, y + dy) for x, y in squares for dx in offsets for dy in offsets}
    return lambda square: square in near and covers(square)


def closing(fight: AnySkirmish, by: Combatant, span: Span, squares: Sequence[Square | None]) -> Iterator[Walk]:
    """The walk that best brings any of these squares within a span, if it can walk and has a way."""
    walker = Walker(fight, by.id)
    known = list(filter(None, squares))
    if walker.walks_left and known and (to := walker.towards(vantage(walker.grid, span, known))):
        yield Walk(by=by.id, to=to)


def fetching(fight: AnySkirmish, by: Combatant) -> Iterator[Walk]:
    """The walk towards the nearest weapon that it has dropped."""
    squares = [each.at for each in by.lying]
    if by.at and not any(within_reach(by.at, each) for each in squares):
        yield from closing(fight, by, Span(reach=FEET), squares)


def closing_to_cast(fight: AnySkirmish, by: Combatant) -> Iterator[Walk]:
    """The walk that brings an enemy within range of a harmful power, if none is."""
    power = next((each for each in ready_powers(fight, by) if each.damage), None)
    if power and not within(fight, by, span := span_of(power), among := enemies(fight, by)):
        yield from closing(fight, by, span, [each.at for each in among])
