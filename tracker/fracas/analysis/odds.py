"""Exact odds: the resolver is played once for every answer that the table could give, each with its weight."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import Any, cast

from fracas.core.command import Deed, Plan, Refusal, prepare
from fracas.core.fight import S
from fracas.core.fighter import owner
from fracas.dice.distribution import TooLargeError, ways
from fracas.dice.formula import Faces
from fracas.dice.table import Args, Roll, T, Table

MAX_PLAYS = 40_000
LANDED = ("critical-hit", "hit", "graze", "detriment", "critical-success", "success")

Weights = tuple[list[tuple[Any, int]], int]
"""Each answer with its weight, and what the weights add up to."""


class _Work:
    """What the parts of one calculation share: stages already worked out, and the plays that are left."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Weights] = {}
        self.plays = MAX_PLAYS

    def spend(self, plays: int) -> None:
        self.plays -= plays
        if self.plays < 0:
            raise TooLargeError


class _Branches(Table):
    """Walks the tree of answers depth first. Each play follows `taken`, and forks where that ends."""

    def __init__(self, work: _Work) -> None:
        self.work = work
        self.forks: list[Weights] = []
        self.taken: list[int] = []
        self.depth = 0

    def _answer(self, weigh: Callable[..., Weights], *args: Any) -> Any:
        depth = self.depth
        self.depth = depth + 1
        if depth == len(self.forks):
            self.forks.append(weigh(*args))
            self.taken.append(0)
            self.work.spend(len(self.forks[depth][0]))
        return self.forks[depth][0][self.taken[depth]][0]

    def total(self, roll: Roll) -> int:
        return cast(int, self._answer(self._totals, roll))

    def read(self, roll: Roll, reader: Callable[[Faces], T]) -> T:
        return cast(T, self._answer(_readings, roll, reader))

    def stage(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        return cast(T, self._answer(self._results, rule, args))

    def _totals(self, roll: Roll) -> Weights:
        if roll.dice not in self.work.known:
            totals = ways(roll.dice)
            self.work.known[roll.dice] = list(totals.items()), sum(totals.values())
        return self.work.known[roll.dice]

    def _results(self, rule: Callable[..., Hashable], args: tuple[Any, ...]) -> Weights:
        if (rule, args) not in self.work.known:
            self.work.known[rule, args] = _Branches(self.work).weigh(lambda table: rule(table, *args))
        return self.work.known[rule, args]

    def weigh(self, rule: Callable[[Table], Hashable]) -> Weights:
        """Every result of a rule, with equal ones merged."""
        forks, taken = self.forks, self.taken
        found: defaultdict[tuple[Hashable, int], int] = defaultdict(int)
        while True:
            self.depth = 0
            result, weight, whole = rule(self), 1, 1
            for (answers, total), index in zip(forks, taken, strict=True):
                weight *= answers[index][1]
                whole *= total
            found[result, whole] += weight
            while forks and taken[-1] + 1 == len(forks[-1][0]):
                del forks[-1], taken[-1]
            if not forks:
                break
            taken[-1] += 1
        common = lcm(*{whole for _, whole in found})
        merged: defaultdict[Hashable, int] = defaultdict(int)
        for (result, whole), weight in found.items():
            merged[result] += weight * (common // whole)
        return list(merged.items()), common


def _readings(roll: Roll, reader: Callable[[Faces], Hashable]) -> Weights:
    sizes = roll.dice.sides
    return list(Counter(map(reader, product(*[range(1, sides + 1) for sides in sizes]))).items()), prod(sizes)


@dataclass(frozen=True)
class Odds:
    """The chances of one deed against one target. What cannot happen is left out."""

    target: str
    outcomes: dict[str, Fraction]
    damage: dict[int, Fraction]  # the HP that the target, or its party, would lose
    effects: dict[str, Fraction]
    drop: Fraction

    @property
    def expected_damage(self) -> Fraction:
        return sum((damage * chance for damage, chance in self.damage.items()), Fraction())

    @property
    def lands(self) -> Fraction:
        return sum((chance for outcome, chance in self.outcomes.items() if outcome in LANDED), Fraction())


def odds(fight: S, deed: Deed[S]) -> list[Odds] | Refusal:
    """The odds against each of a deed's targets. Raises TooLargeError where they would take too long."""
    whole = prepare(fight, deed)
    if isinstance(whole, Refusal):
        return whole
    parts = [(part.target, whole if part is deed else prepare(fight, part)) for part in deed.each_target()]
    return [_against(fight, target, plan) for target, plan in parts if not isinstance(plan, Refusal)]


def _against(fight: S, target: str, plan: Plan[S]) -> Odds:
    before = fight.fighter(owner(target))

    def observe(table: Table) -> tuple[str, int, str, bool]:
        result = plan.play(table)
        after = result.fight.fighter(before.id)
        outcome = result.degrees[0] if result.degrees else result.outcome
        return outcome, before.hp - after.hp, result.effect, after.out and not before.out

    results, whole = _Branches(_Work()).weigh(observe)
    outcomes, damage, effects, drops = (_chances(results, whole, column) for column in range(4))
    effects.pop("", None)
    return Odds(target, outcomes, dict(sorted(damage.items())), effects, drops.get(True, Fraction()))


def _chances(results: list[tuple[Any, int]], whole: int, column: int) -> dict[Any, Fraction]:
    weights: defaultdict[Any, int] = defaultdict(int)
    for result, weight in results:
        weights[result[column]] += weight
    return {value: Fraction(weight, whole) for value, weight in weights.items()}
