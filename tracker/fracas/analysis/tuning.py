"""Finds the foes that a side beats as often as the GM wants: first their numbers, and then their HP.

The candidates lie on ladders, from weak to strong. Each is played only until it is plain that it will not do, and the
next is read off the line between those on either side of the goal. Every decision waits for a whole batch of numbered
fights, so the result does not depend on who plays them.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from math import exp, log, sqrt
from random import Random
from typing import TypeVar

from msgspec import Struct

from fracas.analysis import foes
from fracas.analysis.forecast import Forecast, objection, share_text, sides_of
from fracas.analysis.simulation import Tally
from fracas.analysis.workers import MAX_FIGHTS, Workers
from fracas.core.command import AnyCommand, Refusal, resolve
from fracas.core.fight import AnyFight
from fracas.dice import sources
from fracas.errors import BadInputError, FracasError, match

TOLERANCE = 0.05
"""The promise. What is measured must be nearer than this, to leave room for the luck of the sample."""
NEAR, NEAR_ENOUGH = 0.025, 0.04  # what ends the search at once, and what will do if there is nothing nearer
ERROR = 0.013  # the standard error to which a candidate is measured, at most
_SURE = 2.5  # standard errors
_FIRST_BATCH, _LEAST_FIGHTS = 24, 300
_COMMANDS_AT_ONCE = 20
_NUMBERS_SLOPE, _HP_SLOPE = 9, 4  # guesses at how fast the log-odds of winning fall with the logarithm of each
_SLOPE_DOUBT = 0.7  # how far out such a guess may be, as a share of it

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that pauses often, and ends with a result."""


class Candidate(Forecast, frozen=True):
    commands: tuple[AnyCommand, ...]  # they make its fight from the one that is being tuned
    first: int  # the number of its first simulated fight, so that no two candidates share their luck
    foes_hp: tuple[int, ...]  # the maximum HP of each


class _Ladder(Struct, frozen=True):
    strengths: Sequence[float]  # of each rung, rising
    start: int
    build: Callable[[int], Steps[Candidate]]
    slope: float  # a first guess at how fast the log-odds of winning fall with the logarithm of the strength
    doubt: float  # a rung is left once it misses the goal by so many standard errors


class Tuning:
    """Run `steps` to its end. Then `best` is the nearest fight found, which may not have `reached` the goal."""

    def __init__(self, fight: AnyFight, side: str, percent: float, seed: int) -> None:
        if not 0 <= percent <= 100:
            raise BadInputError("must be a percentage, from 0 to 100", "win")
        if reason := objection(fight):
            raise FracasError(reason)
        self.fight, self.side, self.goal, self._seed = fight, match(side, sides_of(fight), "side"), percent / 100, seed
        self._aim = min(max(self.goal, 0.015), 0.985)  # no sample shows a certainty
        self._enough = max(_LEAST_FIGHTS, round(self._aim * (1 - self._aim) / ERROR**2))
        self.best = Candidate(fight, Tally.of(fight), (), 0, self._foes_hp(fight))
        self._tried = {"[]": self.best}
        self.cut_short = False

    @property
    def fights(self) -> int:
        return sum(each.tally.fights for each in self._tried.values())

    @property
    def progress(self) -> float:
        """A share that only grows. How long the search will take is not known, so it never comes to 1."""
        return 1 - exp(-1.5 * self.fights / self._enough)

    @property
    def nearest_so_far(self) -> Candidate | None:
        """Of the fights that have had a first batch. It may be the one that is being tuned."""
        played = (each for each in self._tried.values() if each.tally.fights >= _FIRST_BATCH)
        return min(played, key=lambda each: self._miss(each) + self._error(each), default=None)

    def settle(self) -> None:
        """End the search with the nearest fight so far."""
        self.best, self.cut_short = self.nearest_so_far or self.best, True

    def _error(self, candidate: Candidate) -> float:
        return sqrt(self._aim * (1 - self._aim) / candidate.tally.fights)

    @property
    def reached(self) -> bool:
        return abs(self.best.chance(self.side) - self.goal) <= NEAR_ENOUGH

    @property
    def changes(self) -> list[str]:
        return foes.changes(self.fight, self.best.fight, self.side)

    @property
    def outcome(self) -> str:
        chance = share_text(self.best.chance(self.side))
        if self.cut_short:
            chance = self.best.chance_text(self.side)
            which = "That" if self.best.commands else "As it is, the fight"
            return f"{which} gives {self.side} about {chance} to win, going by {self.best.tally.fights:,} fights."
        if not self.reached:
            return (
                f"No fight in reach (half to twice the numbers, a quarter to four times the HP) gives {self.side}"
                f" {self.goal * 100:g}%. The nearest gives {chance}."
            )
        if not self.best.commands:
            return f"Nothing needs changing: the fight gives {self.side} {chance} to win."
        return f"That gives {self.side} {chance} to win."

    def steps(self, workers: Workers) -> Iterator[None]:
        self._workers = workers
        self.best = yield from self._search()

    def _search(self) -> Steps[Candidate]:
        nearest = yield from self._climb(self._numbers())
        if self._is_found(nearest[0]):
            return nearest[0]
        ends = []
        for base in nearest:
            for alike in (True, False):
                found = yield from self._climb(self._hp(base, alike))
                if self._is_found(found[0]):
                    return found[0]
                ends += found
                if len(found) == 1:  # it ran off the ladder, so finer steps would not help
                    break
        while True:  # nothing is as near as we would like, so make sure of the nearest
            best = min(ends, key=self._miss)
            if best.tally.fights >= (2 * self._enough if self._miss(best) < 2 * TOLERANCE else _LEAST_FIGHTS):
                return best
            yield from self._play(best, 2 * self._enough)

    def _miss(self, candidate: Candidate) -> float:
        return abs(candidate.chance(self.side) - self.goal)

    def _foes_hp(self, fight: AnyFight) -> tuple[int, ...]:
        return tuple(each.max_hp for each in foes.foes_of(fight, self.side))

    def _estimate(self, candidate: Candidate) -> tuple[float, float]:
        """Its chance, and the standard error of that. Candidates that differ only a little in HP lend their fights."""
        spread, wins, fights = self._aim * (1 - self._aim), 0.0, 0.0
        for each in self._tried.values():
            if len(each.foes_hp) == len(candidate.foes_hp) and each.tally.fights:
                shift = _HP_SLOPE * spread * log(sum(each.foes_hp) / sum(candidate.foes_hp))
                worth = 1 / (1 / each.tally.fights + (_SLOPE_DOUBT * shift) ** 2 / spread)
                wins, fights = wins + worth * (each.chance(self.side) + shift), fights + worth
        return wins / fights, sqrt(spread / fights)

    def _is_found(self, candidate: Candidate) -> bool:
        """The nearer it seems to be, the fewer fights it takes to be sure that it keeps the promise."""
        if candidate.tally.fights < _LEAST_FIGHTS or self._miss(candidate) > NEAR:
            return False
        chance, error = self._estimate(candidate)
        return candidate.tally.fights >= self._enough or abs(chance - self.goal) + _SURE * error <= TOLERANCE

    # The ladders.

    def _numbers(self) -> _Ladder:
        kinds = [kind for kind in foes.kinds_of(self.fight, self.side) if kind.numbered and kind.countable]
        rungs = foes.number_steps(kinds, self.fight.most - len(self.fight.everyone))
        start = tuple(len(kind.members) for kind in kinds)
        others = len(foes.foes_of(self.fight, self.side)) - sum(start)

        def build(rung: int) -> Steps[Candidate]:
            commands = [each for kind, count in zip(kinds, rungs[rung], strict=True) for each in kind.made(count)]
            return self._candidate(self._tried["[]"], commands)

        return _Ladder(
            [others + sum(counts) for counts in rungs], rungs.index(start), build, _NUMBERS_SLOPE, doubt=_SURE
        )

    def _hp(self, base: Candidate, alike: bool) -> _Ladder:
        members = foes.foes_of(base.fight, self.side)
        rungs = foes.hp_steps(members, alike=alike)
        start = rungs.index(tuple(each.max_hp for each in members))

        def build(rung: int) -> Steps[Candidate]:
            return self._candidate(base, foes.with_max_hp(members, rungs[rung]))

        return _Ladder(list(map(sum, rungs)), start, build, _HP_SLOPE, doubt=1.5)

    def _candidate(self, base: Candidate, commands: list[AnyCommand]) -> Steps[Candidate]:
        key = repr([*base.commands, *commands])
        if key not in self._tried:
            fight, roller = base.fight, sources.Generator(Random(self._seed))
            for number, command in enumerate(commands, 1):
                result = resolve(fight, command, roller)
                if isinstance(result, Refusal):
                    raise FracasError(result.reason)
                fight = result.fight
                if not number % _COMMANDS_AT_ONCE:
                    yield
            first = len(self._tried) * MAX_FIGHTS
            self._tried[key] = Candidate(
                fight, Tally.of(fight), (*base.commands, *commands), first, self._foes_hp(fight)
            )
        return self._tried[key]

    # The search.

    def _climb(self, ladder: _Ladder) -> Steps[list[Candidate]]:
        """The rung that meets the goal, or the end that falls short, or the two on either side, the nearer first."""
        seen: dict[int, Candidate] = {}
        rung = ladder.start
        while True:
            seen[rung] = candidate = yield from ladder.build(rung)
            yield from self._judge(candidate, ladder.doubt)
            if self._is_found(candidate):
                return [candidate]
            low, high = self._bounds(ladder, seen)
            while high - low == 1:  # either may have been left in bad luck, so look again before giving up
                ends = sorted((seen[end] for end in (low, high) if end in seen), key=self._distance)
                for end in ends:
                    yield from self._judge(end, _SURE)
                    if self._is_found(end):
                        return [end]
                if (low, high) == (bounds := self._bounds(ladder, seen)):
                    return sorted(ends, key=self._distance)
                low, high = bounds
            rung = self._next_rung(ladder, seen, low, high)

    def _bounds(self, ladder: _Ladder, seen: dict[int, Candidate]) -> tuple[int, int]:
        """The rungs that the goal lies between, which may be off the ladder. None between them has been seen."""
        high = min((rung for rung in seen if self._excess(seen[rung]) <= 0), default=len(ladder.strengths))
        return max((rung for rung in seen if rung < high), default=-1), high

    def _judge(self, candidate: Candidate, doubt: float) -> Steps[None]:
        """Play until it is measured well enough, or plainly misses the goal."""
        while (played := candidate.tally.fights) < self._enough and not self._is_found(candidate):
            if played and self._miss(candidate) > max(NEAR, doubt * self._error(candidate)):
                return
            yield from self._play(candidate, self._enough)

    def _play(self, candidate: Candidate, most: int) -> Steps[None]:
        played = candidate.tally.fights
        numbers = range(candidate.first + played, candidate.first + min(most, played + max(_FIRST_BATCH, played // 4)))
        for part in self._workers.play(candidate.fight, self._seed, numbers):
            candidate.tally.add(part)
            yield

    def _excess(self, candidate: Candidate) -> float:
        """How much too often the side wins, in log-odds. One more fight, at the goal, keeps a clean sweep finite."""
        wins, fights = candidate.tally.wins[self.side], candidate.tally.fights
        return _log_odds((wins + self._aim) / (fights + 1)) - _log_odds(self._aim)

    def _distance(self, candidate: Candidate) -> float:
        return abs(self._excess(candidate))

    def _next_rung(self, ladder: _Ladder, seen: dict[int, Candidate], low: int, high: int) -> int:
        places = [log(strength) for strength in ladder.strengths]
        if low in seen and high in seen:
            above, below = self._excess(seen[low]), self._excess(seen[high])
            place = places[low] + (places[high] - places[low]) * above / (above - below)
        else:  # each try that falls short makes the next leap longer
            last = low if low in seen else high
            place = places[last] + self._excess(seen[last]) / ladder.slope * 1.5 ** (len(seen) - 1)
        return min(range(low + 1, high), key=lambda rung: abs(places[rung] - place))


def _log_odds(share: float) -> float:
    return log(share / (1 - share))
