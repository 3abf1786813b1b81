"""Where the smart tactic aims an area on a map, and where it stands when it is not attacking."""

from collections.abc import Iterator, Sequence

from fracas.analysis.tactics.builds import Style
from fracas.analysis.tactics.stakes import Stake, Stakes
from fracas.core.grid import FEET, Area, Map, Span, Square, distance, in_arc, ring, within_reach
from fracas.core.walking import Walker

OUT_OF_PLAY = 0.5
"""How much it minds having to walk back, since the enemy may well come to it."""

Placed = Sequence[tuple[Square, float]]
"""Where each one stands, with what it is worth to catch that one; below 0 for one who is to be spared."""


def best_aim(grid: Map, origin: Square, area: Area, span: Span, placed: Placed) -> tuple[float, Square | None]:
    """The square to aim an area at that catches the most worth, and that worth."""
    worths = _cones(grid, origin, area, placed) if area.shape == "cone" else _bursts(grid, origin, area, span, placed)
    for square in sorted(worths, key=worths.__getitem__, reverse=True):
        if worths[square] <= 0:
            break
        if grid.is_floor(square) and span.covers(grid, origin, square):
            return worths[square], square
    return 0, None


def _cones(grid: Map, origin: Square, area: Area, placed: Placed) -> dict[Square, float]:
    near = [
        (at, worth)
        for at, worth in placed
        if worth and at != origin and distance(origin, at) <= area.feet and grid.line_of_fire(origin, at)
    ]
    aims = [at for at, worth in near if worth > 0]
    if aims and len(near) > 1:
        aims += ring(origin, 2)
    return {aim: sum([worth for at, worth in near if in_arc(origin, aim, at)]) for aim in aims}


def _bursts(grid: Map, origin: Square, area: Area, span: Span, placed: Placed) -> dict[Square, float]:
    """A burst catches somebody from just those squares that a burst on that one would cover."""
    near = [(at, worth) for at, worth in placed if span.feet is None or distance(origin, at) <= span.feet + area.feet]
    worths = {at: 0.0 for at, worth in near if worth > 0}  # of equal squares, one with somebody on it
    for at, worth in near if worths else ():
        for square in grid.burst(at, area.feet) if worth else ():
            worths[square] = worths.get(square, 0) + worth
    return worths


class Footing:
    """What it is worth to end the turn on one square or another, given the enemies who must walk up to do harm."""

    def __init__(self, style: Style, stakes: Stakes) -> None:
        self._shares, self._me = style.after_walks, stakes.me
        self._enemies = [each.fighter.at for each in stakes.enemies if each.fighter.at]
        others = [each for each in stakes.friends if each is not stakes.me]
        force = stakes.friends[0].behind
        self._prize = 0.5 + 0.5 * stakes.me.behind / force
        self._chasers = [
            (each, max([self._lure(each, other, force) for other in others], default=0))
            for each in stakes.enemies
            if each.fighter.at and each.build.steady.melee_reach
        ]

    def _lure(self, chaser: Stake, friend: Stake, force: float) -> float:
        at = friend.fighter.at
        return (self._share(chaser, chaser.fighter.at, at) if at else 1) * (0.5 + 0.5 * friend.behind / force)

    def _share(self, attacker: Stake, start: Square | None, target: Square, further: int = 0) -> float:
        """The share of a turn's harm that is left after walking up to a target, as the crow flies."""
        reach, speed = attacker.build.steady.melee_reach, attacker.fighter.speed
        if not (reach and start) or (not further and within_reach(start, target, reach)):
            return 1
        walks = -((reach - further - distance(start, target)) // speed) if speed else len(self._shares)
        return self._shares[max(1, walks)] if max(1, walks) < len(self._shares) else 0

    def danger(self, square: Square, further: int = 0) -> float:
        """The harm that its side can expect from them, if it stands here or so many feet `further` off."""
        return sum(
            [
                each.per_turn * max(elsewhere, self._prize * self._share(each, each.fighter.at, square, further))
                for each, elsewhere in self._chasers
            ]
        )

    def _cost(self, square: Square) -> float:
        me = self._me
        in_play = max([self._share(me, square, each) for each in self._enemies], default=1)
        return self.danger(square) + OUT_OF_PLAY * (1 - in_play) * me.per_turn

    def most_to_gain(self) -> float:
        """More than any one walk could gain."""
        by = self._me.fighter
        return self.danger(by.at) - self.danger(by.at, by.speed) if by.at else 0

    def retreat(self, walker: Walker) -> tuple[float, Square | None]:
        """The square that gains the most, and the gain."""
        squares = [each for each in walker.by_nearness() if distance(walker.start, each) >= walker.by.speed - FEET]
        best = min(squares, key=self._cost, default=None)
        return (self._cost(walker.start) - self._cost(best), best) if best else (0, None)

    def advances(self, walker: Walker, to: Square) -> Iterator[Square]:
        """Where to stop on the way to a square, the best first. It stays out of a charge if it can still get nearer."""
        left, now = distance(walker.start, to), self.danger(walker.start)
        if self.danger(to) > now:
            nearer = sorted((distance(each, to), each) for each in walker.by_nearness())
            yield from (each for away, each in nearer if away < left and self.danger(each) <= now)
        yield to
