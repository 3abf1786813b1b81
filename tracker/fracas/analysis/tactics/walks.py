"""Which walks the smart tactic thinks of on a map, and what each is worth."""

from collections.abc import Callable, Iterator
from functools import cached_property
from operator import itemgetter

from msgspec.structs import replace

from fracas.analysis.tactics.builds import Strike
from fracas.analysis.tactics.deeds import Deeds, Plan
from fracas.analysis.tactics.footwork import Footing, best_aim
from fracas.analysis.tactics.stakes import Stake
from fracas.core import map_tactic
from fracas.core.grid import FEET, Span, Square, distance
from fracas.core.power_tactic import span_of
from fracas.core.powers import Power
from fracas.core.tactic import Wish
from fracas.core.walking import Walk, Walker

BOTHER = 0.02
"""The share of its turn's harm that a walk must gain, for it to bother."""
MOST_SIGHTED = 4
"""For an area, it tries walking up to only so many enemies."""


class Walks:
    def __init__(self, deeds: Deeds) -> None:
        self._deeds, self.fight, self.style = deeds, deeds.fight, deeds.style
        self.me, self.by, self.at, self.enemies = deeds.me, deeds.by, deeds.at, deeds.enemies
        self.actions, self.made = deeds.actions, deeds.made

    @cached_property
    def _walker(self) -> Walker:
        return Walker(self.fight, self.by.id)

    @cached_property
    def _footing(self) -> Footing:
        return Footing(self.style, self._deeds.stakes)

    def plans(self, standing: float) -> Iterator[Plan]:
        """Those that do better than the best that it can do from where it stands."""
        bother, cost = BOTHER * self.me.per_turn, self.style.walk_actions
        for walks in range(1, self.by.walks_left + 1):
            if (left := self.actions - walks * cost) <= 0:
                break
            for worth, wish in self._approaches(walks, left, standing + bother):
                standing = worth
                yield worth, wish
        last = self.made and self.actions == cost
        if last and self._footing.most_to_gain() > standing + bother:
            gain, square = self._footing.retreat(self._walker)
            if square and gain > standing + bother:
                yield gain, Wish(Walk(by=self.by.id, to=square), "It steps out of harm's way")

    def _approaches(self, walks: int, actions: int, floor: float) -> Iterator[Plan]:
        """The best walk up to somebody, if what it can do there is worth more than `floor`."""
        assert self.at
        found: list[tuple[float, Span, Stake]] = []
        stride = walks * self.by.speed + FEET
        for strike in self.me.build.attacks:
            if strike.area:
                yield from self._areas(walks, floor, strike.span, self._blast_from(strike, actions))
                continue
            steps = range(self.made, self.made + (1 if strike.throws else actions))
            parting = self._deeds.parting(strike)
            for target in self.enemies:
                if target.fighter.at and (closer := self._closer(strike, target, stride)):
                    worth = sum([self._deeds.worth(strike, target, made, closer[1]) for made in steps]) - parting
                    found += [(worth, closer[0], target)] if worth > floor else []
        for power in self._deeds.powers:
            if power.cost == "action" and self._deeds.cost(power) <= actions:
                if power.area != "none":
                    yield from self._areas(walks, floor, span_of(power), self._power_from(power))
                elif power.range is not None:
                    found += [
                        (worth, span_of(power), each) for each, worth in self._deeds.touches(power) if worth > floor
                    ]
        for worth, span, target in sorted(found, key=itemgetter(0), reverse=True):
            if square := self._vantage(walks, span, target):
                yield worth, self._walk(square, f"From there it can get at {target.fighter.name}")
                return

    def _closer(self, strike: Strike, target: Stake, stride: int) -> tuple[Span, int] | None:
        """The span that it could walk to within, and its range increments; None if a walk gains nothing."""
        assert self.at
        assert target.fighter.at
        span, gap = strike.span, max(FEET, distance(self.at, target.fighter.at) - stride + FEET)
        if gap > (span.reach * 3 // 2 if span.reach else span.feet or gap):
            return None
        increments = (gap - 1) // strike.increment if strike.increment else 0
        now = self._deeds.increments(strike, target)
        if now is not None and now <= increments:
            return None
        return Span(feet=strike.increment * (increments + 1)) if strike.increment else span, increments

    def _vantage(self, walks: int, span: Span, target: Stake) -> Square | None:
        """The nearest square within so many walks from which a span gets to a target."""
        if target is self.me or not target.fighter.at:
            return None
        goal = map_tactic.vantage(self._walker.grid, span, [target.fighter.at])
        return next(filter(goal, self._walker.by_nearness(walks)), None)

    def _blast_from(self, strike: Strike, actions: int) -> Callable[[Square], float]:
        def worth(origin: Square) -> float:
            assert strike.area
            steps = range(self.made, self.made + (1 if strike.throws else actions))
            aims = (best_aim(self._walker.grid, origin, strike.area, strike.span, placed[made]) for made in steps)
            return sum([worth for worth, _ in aims]) - self._deeds.parting(strike)

        placed = {made: self._deeds.placed(strike, made) for made in range(self.made, self.made + actions)}
        return worth

    def _power_from(self, power: Power) -> Callable[[Square], float]:
        return lambda origin: found[0] if (found := self._deeds.use(power, origin)) else 0

    def _areas(self, walks: int, floor: float, span: Span, worth_from: Callable[[Square], float]) -> Iterator[Plan]:
        """The best of a few squares to aim an area from: just within range of an enemy, or next to it."""
        if span.feet is None and span.reach is None:
            return
        spans = (span, Span(reach=FEET)) if span.feet and span.feet <= 6 * FEET else (span,)
        squares = [self._vantage(walks, each, enemy) for enemy in self.enemies[:MOST_SIGHTED] for each in spans]
        worths = {square: worth_from(square) for square in dict.fromkeys(squares) if square}
        if worths and worths[best := max(worths, key=worths.__getitem__)] > floor:
            yield worths[best], self._walk(best, "From there it can catch more")

    def _walk(self, to: Square, reason: str) -> Wish:
        return Wish(Walk(by=self.by.id, to=next(iter(self._walker.stops(to)), to)), reason)

    def closing_in(self) -> Iterator[Wish]:
        """With nothing in reach this turn: towards the enemy, or else towards a weapon that it has dropped."""
        build, squares = self.me.build, [each.fighter.at for each in self.enemies]
        spans = [each.span for each in build.attacks if not each.throws] or [each.span for each in build.attacks]
        spans += [span_of(each) for each in self._deeds.powers if each.harmful]
        if not build.attacks:
            yield from (Wish(walk, "It fetches its weapon") for walk in map_tactic.fetching(self.fight, self.by))
        if not spans:
            return
        span = max(spans, key=lambda each: each.reach or each.feet or 10**6)
        near = map_tactic.within(self.fight, self.by, span, [each.fighter for each in self.enemies])
        if near and (span.reach or not any(each.area for each in build.attacks)):
            return
        for walk in map_tactic.closing(self.fight, self.by, Span(reach=FEET) if near else span, squares):
            last = self.by.walks_left == 1
            for square in self._footing.advances(self._walker, walk.to) if last else (walk.to,):
                yield Wish(replace(walk, to=square), "It closes in" if square == walk.to else "It waits for the charge")
