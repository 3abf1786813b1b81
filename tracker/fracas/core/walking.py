"""Walking on a map: the command, where one can go, and how to get somewhere that is more than one walk away."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from fracas.core.command import Command, Referee, Result
from fracas.core.fighter import Combatant
from fracas.core.grid import Square
from fracas.core.map_events import Walked
from fracas.core.markers import spares, spring
from fracas.core.placement import holders
from fracas.core.powers import MapMarker
from fracas.core.schema import FighterId
from fracas.core.skirmish import AnySkirmish
from fracas.core.ways import Spread, Way, feet_along
from fracas.dice.roller import Roller
from fracas.ids import Id

GRIPS = ("grabbed", "restrained")
"""The conditions of one whom another holds."""
HOLDS = ("prone", *GRIPS)
"""The conditions that stop a walk."""


class Walk(Command[AnySkirmish], tag="walk", frozen=True, kw_only=True):
    by: FighterId
    to: Square

    def apply(self, fight: AnySkirmish, referee: Referee, roller: Roller) -> Result[AnySkirmish]:
        by = referee.fighter(fight, self.by)
        if not (fight.map and by.at):
            referee.impossible(f"{by.name} is not on a map.")
        if fault := fight.map.fault(self.to):
            referee.impossible(f"{fault}.")
        walker = Walker(fight, by.id)
        if holder := by if self.to == by.at else walker.taken.get(self.to):
            referee.impossible(f"{holder.name} is already on that square.")
        paid = fight.pay_for_walk(by, referee)
        if hold := held_by(by):
            referee.refuse(f"{by.name} is {hold}, and cannot walk.")
        way = walker.way(self.to)
        if way is None:
            referee.refuse(f"Walls or enemies leave {by.name} no way there.")
            way = by.at, self.to
        elif feet_along(way) > by.speed:
            referee.refuse(f"That is {feet_along(way)} feet, and {by.name} walks {by.speed}.")
        way = walker.as_far_as_it_goes(way)
        fight = spring(fight.put(paid.put_on(way[-1])), by.id, walker.traps.get(way[-1], ()), roller)
        return Result(fight, Walked(by.id, feet_along(way)), actor=by.id)


def held_by(combatant: Combatant) -> str:
    """The condition that keeps it from walking, if any."""
    return next((hold for hold in HOLDS if combatant.has(hold)), "") if combatant.conditions else ""


_spread, _whole_spread = lru_cache(maxsize=32)(Spread), lru_cache(maxsize=1)(Spread)


class Walker:
    """The ways that are open to one combatant on a map. A way crosses friends and the fallen, but no enemy."""

    def __init__(self, fight: AnySkirmish, by: Id) -> None:
        self.fight, self.by = fight, fight.fighter(by)
        assert fight.map
        assert self.by.at
        self.grid, self.start, team = fight.map, self.by.at, self.by.team
        self.taken = {square: each for square, each in holders(fight.fighters).items() if each.id != by}
        self._enemies = frozenset([square for square, each in self.taken.items() if each.team != team])
        self._walks = [_spread(self.grid, (self.start,), self._enemies, self.by.speed)]

    @cached_property
    def walks_left(self) -> int:
        """How many walks the rules allow it now."""
        able = self.fight.turn == self.by.id and not self.by.out and not held_by(self.by)
        return self.by.walks_left if able else 0

    @cached_property
    def traps(self) -> dict[Square, list[MapMarker]]:
        """The markers that it would spring, by square. One that is under somebody is not sprung."""
        traps: dict[Square, list[MapMarker]] = {}
        covered = {each.at for each in self.fight.fighters} if self.fight.markers else ()
        for marker in self.fight.markers:
            if marker.at and marker.at not in covered and not spares(marker, self.by):
                traps.setdefault(marker.at, []).append(marker)
        return traps

    @cached_property
    def _shunned(self) -> set[Square]:
        return {square for square, markers in self.traps.items() if not all(each.hidden for each in markers)}

    def way(self, to: Square) -> Way | None:
        """The way of one walk, however long; None if there is none."""
        spread = self._walks[0]
        if to not in spread.lengths:
            spread = _whole_spread(self.grid, (self.start,), self._enemies)
        return spread.way(to, self._shunned) if to in spread.lengths else None

    def as_far_as_it_goes(self, way: Way) -> Way:
        """A walk stops on the first marker that it springs."""
        return next((way[: index + 1] for index, square in enumerate(way) if square in self.traps), way)

    def reachable(self, walks: int | None = None) -> dict[Square, int]:
        """Each free square that it can get to, with the walks that this takes. By default it has `walks_left`."""
        found: dict[Square, int] = {}
        for number in range(self.walks_left if walks is None else walks):
            for square in self._after(number).lengths:
                if square not in self.taken:
                    found.setdefault(square, number + 1)
        found.pop(self.start, None)
        return found

    def _after(self, earlier: int) -> Spread:
        """Where a walk can go that comes after so many others."""
        while len(self._walks) <= earlier:
            stops = [each for each in self._walks[-1].lengths if each not in self.taken and each not in self._shunned]
            self._walks.append(_spread(self.grid, tuple(stops), self._enemies, self.by.speed))
        return self._walks[earlier]

    def stops(self, to: Square) -> list[Square]:
        """Where each of the fewest walks to a square ends; none if it has too few left."""
        last = next((number for number in range(self.walks_left) if to in self._after(number).lengths), None)
        if last is None or to in self.taken or to == self.start:
            return []
        stops = [to]
        for number in range(last, 0, -1):
            stops.append(self._after(number).way(stops[-1], self._shunned)[0])
        return stops[::-1]

    def by_nearness(self, walks: int = 1) -> list[Square]:
        """The free squares within so many walks, but for those of markers in sight: the shortest last walk first."""
        lengths, shunned = self._after(walks - 1).lengths, self._shunned
        free = [each for each in lengths if each not in self.taken and each not in shunned and each != self.start]
        return sorted(free, key=lengths.__getitem__)

    def nearest(self, goal: Callable[[Square], bool]) -> Square | None:
        """The free square within one walk that meets a goal by the shortest way."""
        return next(filter(goal, self.by_nearness()), None)

    def towards(self, goal: Callable[[Square], bool]) -> Square | None:
        """Where one walk ends on the way to the nearest free square that meets a goal, however far that is."""
        taken, start = self.taken, self.start
        spread = Spread(
            self.grid, (start,), self._enemies, goal=lambda each: each != start and each not in taken and goal(each)
        )
        way = spread.way(spread.found, self._shunned)[:0:-1] if spread.found else ()
        stops = [each for each in way if each in self._walks[0].lengths and each not in taken]
        return min(stops, key=self._shunned.__contains__, default=None)


def walker_of(fight: AnySkirmish, by: Id) -> Walker | None:
    """None for one who is not on a map."""
    combatant = fight.find(by) if fight.map else None
    return Walker(fight, by) if combatant and combatant.at else None


def walks(fight: AnySkirmish) -> Iterator[Walk]:
    """Every single walk that whoever has the turn may take."""
    if (walker := walker_of(fight, fight.turn)) and walker.walks_left:
        yield from (Walk(by=fight.turn, to=square) for square in walker.reachable(1))
