"""The walks that one gesture stands for: a drag across the map, or walking up to attack."""

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.command import AnyCommand, AnyDeed, Referee
from fracas.core.fight import AnyFight
from fracas.core.grid import Square
from fracas.core.options import is_allowed
from fracas.core.skirmish import Skirmish
from fracas.core.walking import Walk, Walker, walker_of
from fracas.core.ways import Way, feet_along
from fracas.ids import Id


class Route(Struct, frozen=True):
    """The walks that one gesture stands for. One that is not `allowed` is one walk, which will be refused."""

    walks: tuple[Walk, ...]
    way: Way  # as far as it would get
    feet: int
    cost: str  # such as “2 actions”
    allowed: bool = True
    trap: str = ""  # the marker that would stop it

    def __str__(self) -> str:
        return " · ".join(
            filter(None, (f"{self.feet} ft" if self.way else "", self.cost, self.trap and f"stops on {self.trap}"))
        )


def route(walker: Walker, to: Square) -> Route:
    fight, by = walker.fight, walker.by
    way: Way = (walker.start,)
    walks, feet = list[Walk](), 0
    for stop in walker.stops(to):
        on_foot = Walker(fight.put(by.put_on(way[-1])), by.id)
        leg = on_foot.as_far_as_it_goes(on_foot.way(stop) or ())
        walks, way, feet = [*walks, Walk(by=by.id, to=stop)], way + leg[1:], feet + feet_along(leg)
        cost = f"{len(walks)} {fight.walk_cost}{'s' if walks[1:] else ''}"
        if traps := on_foot.traps.get(way[-1]):
            return Route(tuple(walks), way, feet, cost, trap=traps[0].name)
    if walks:
        return Route(tuple(walks), way, feet, cost)
    whole = None if to in walker.taken else walker.way(to)
    fault = "taken" if to in walker.taken else "no way" if whole is None else "too far"
    cost = fault if walker.walks_left or not whole else "cannot walk now"
    return Route((Walk(by=by.id, to=to),), whole or (), feet_along(whole) if whole else 0, cost, allowed=False)


class Approach(Struct, frozen=True):
    """A route that brings a deed within reach, and the fight as it would stand at its end."""

    route: Route
    fight: AnyFight

    def caption(self, verb: str) -> str:
        route = self.route
        return f"Walk as far as {route.trap}" if route.trap else f"Walk {route.feet} ft and {verb}"

    def commands(self, deed: AnyDeed) -> tuple[AnyCommand, ...]:
        """A marker that stops the walk ends the gesture."""
        return self.route.walks if self.route.trap else (*self.route.walks, deed)


def approach(fight: AnyFight, deed: AnyDeed) -> Approach | None:
    """The fewest and shortest walks after which the rules allow a deed that only the map is against.

    A cone goes further, if it can, to where it catches no friend.
    """
    walker = walker_of(fight, deed.by) if isinstance(fight, Skirmish) else None
    target = walker.fight.find(deed.target) if walker else None
    if not (walker and target and target.at):
        return None
    aim, paid, nearest = target.at, walker.by, None
    area = deed.area(fight)
    may_stray = area and area.shape == "cone" and target.team != paid.team
    for walks in range(1, walker.walks_left + 1):
        paid = walker.fight.pay_for_walk(paid, Referee(force=True))
        if not is_allowed(fight.put(replace(paid, at=None)), deed):
            break
        verdicts: dict[tuple[int, int], bool] = {}  # with a clear line, only the offsets matter
        for square in walker.by_nearness(walks):
            offsets = abs(square[0] - aim[0]), abs(square[1] - aim[1])
            if verdicts.get(offsets, True) and walker.grid.line_of_fire(square, aim):
                there = fight.put(paid.put_on(square))
                verdicts[offsets] = is_allowed(there, deed)
                if not verdicts[offsets]:
                    continue
                if not (may_stray and friends_caught(there, deed)):
                    return Approach(route(walker, square), there)
                nearest = nearest or Approach(route(walker, square), there)
    return nearest


def friends_caught(fight: AnyFight, deed: AnyDeed) -> list[Id]:
    """Those of its own side whom a deed's area takes in."""
    by = fight.find(deed.by)
    if not (by and deed.area(fight)):
        return []
    caught = (fight.find(each.target) for each in deed.spelt_out(fight).each_target())
    return [each.id for each in caught if each and each.team == by.team]
