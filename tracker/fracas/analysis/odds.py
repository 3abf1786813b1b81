"""Exact odds: the resolver is played once for every answer that the table could give, each with its weight."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from math import lcm, prod
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from fracas.core.command import Deed, Plan, Refusal, prepare
from fracas.core.fight import S
from fracas.core.fighter import Body
from fracas.core.outcomes import SUCCESS, USED, Outcome
from fracas.core.use import SAVED, Amounts, Using
from fracas.dice.distribution import TooLargeError, ways
from fracas.dice.formula import Dice, Faces
from fracas.dice.roller import Args, Roll, Roller, T
from fracas.games import game_of
from fracas.ids import Id, owner

MAX_PLAYS = 40_000
MAX_ANSWERS = 2_000

Weights = tuple[list[tuple[Any, int]], int]
"""Each answer with its weight, and what the weights add up to."""


class _Work:
    """What the parts of one calculation share: stages already worked out, and the plays that are left."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Weights] = {}
        self.plays = MAX_PLAYS

    def spend(self, answers: int, siblings: int) -> None:
        """A question is mostly asked again after each sibling of the last answer, so excess shows before the work."""
        self.plays -= answers
        if self.plays < 0 or answers > MAX_ANSWERS or answers * siblings > MAX_PLAYS:
            raise TooLargeError


class _Fork:
    """A question on the present path, and the answer being tried. The path so far has `weight` chances in `whole`."""

    __slots__ = ("above", "answer", "untried", "weight", "whole", "width")

    def __init__(self, answers: list[tuple[Any, int]], above: int, whole: int) -> None:
        self.untried, self.width = iter(answers), len(answers)
        self.above, self.whole = above, whole
        self.advance()

    def advance(self) -> bool:
        for answer, weight in self.untried:
            self.answer, self.weight = answer, self.above * weight
            return True
        return False


class _Branches(Roller):
    """Walks the tree of answers depth first. Each play follows `path`, and forks where that ends."""

    def __init__(self, work: _Work) -> None:
        self.work = work
        self.path = [_Fork([(None, 1)], 1, 1)]
        self.depth = 0

    def _answer(self, weigh: Callable[[Any, Any], Weights], one: Any, other: Any) -> Any:
        self.depth = depth = self.depth + 1
        if depth == len(self.path):
            (answers, whole), last = weigh(one, other), self.path[-1]
            self.work.spend(len(answers), last.width)
            self.path.append(_Fork(answers, last.weight, last.whole * whole))
        return self.path[depth].answer

    def total(self, roll: Roll) -> int:
        total: int = self._answer(_totals, self.work, roll.dice)
        return total

    def read(self, roll: Roll, reader: Callable[[Faces], T]) -> T:
        reading: T = self._answer(_readings, roll, reader)
        return reading

    def stage(self, rule: Callable[[Roller, *Args], T], *args: *Args) -> T:
        result: T = self._answer(self._results, rule, args)
        return result

    def _results(self, rule: Callable[..., Hashable], args: tuple[Any, ...]) -> Weights:
        if (rule, args) not in self.work.known:
            self.work.known[rule, args] = _Branches(self.work).weigh(rule, *args)
        return self.work.known[rule, args]

    def weigh(self, rule: Callable[..., Hashable], *args: Any) -> Weights:
        """Every result of a rule, with equal ones merged."""
        path = self.path
        found: defaultdict[tuple[Hashable, int], int] = defaultdict(int)
        while path:
            self.depth = 0
            result = rule(self, *args)
            found[result, path[-1].whole] += path[-1].weight
            while path and not path[-1].advance():
                path.pop()
        common = lcm(*{whole for _, whole in found})
        merged: defaultdict[Hashable, int] = defaultdict(int)
        for (result, whole), weight in found.items():
            merged[result] += weight * (common // whole)
        return list(merged.items()), common


def _totals(work: _Work, dice: Dice) -> Weights:
    if dice not in work.known:
        totals = ways(dice)
        work.known[dice] = list(totals.items()), sum(totals.values())
    return work.known[dice]


def _readings(roll: Roll, reader: Callable[[Faces], Hashable]) -> Weights:
    sizes = roll.dice.sides
    return list(Counter(map(reader, product(*[range(1, sides + 1) for sides in sizes]))).items()), prod(sizes)


def chances(rule: Callable[[Roller], T]) -> dict[T, Fraction]:
    """The exact chance of each result of anything that rolls at a table. Raises TooLargeError."""
    results, whole = _Branches(_Work()).weigh(rule)
    return {result: Fraction(weight, whole) for result, weight in results}


class Odds(Struct, frozen=True, dict=True):
    """The chances of one deed against one target. What cannot happen is left out."""

    target: Id
    outcomes: dict[str, Fraction]
    damage: dict[int, Fraction]  # what the target, or its party, would lose: temporary HP, HP and Wounds together
    effects: dict[str, Fraction]
    drop: Fraction
    lands: Fraction  # of a power, the chance that there is no save against it
    healing: dict[int, Fraction] = field(default_factory=dict)  # what it would gain, if the deed heals or shields

    @cached_property
    def expected_damage(self) -> Fraction:
        return sum((damage * chance for damage, chance in self.damage.items()), Fraction())

    @property
    def expected_healing(self) -> Fraction:
        return sum((gain * chance for gain, chance in self.healing.items()), Fraction())


def odds(fight: S, deed: Deed[S]) -> list[Odds] | Refusal:
    """The odds against each of a deed's targets. Raises TooLargeError where they would take too long."""
    whole = prepare(fight, deed)
    if isinstance(whole, Refusal):
        return whole
    if isinstance(whole, Using):
        return _power_odds(whole)
    parts = [
        (part.target, whole if part is deed else prepare(fight, part)) for part in deed.spelt_out(fight).each_target()
    ]
    return [_against(fight, target, plan) for target, plan in parts if not isinstance(plan, Refusal)]


def _against(fight: S, target: Id, plan: Plan[S]) -> Odds:
    before = fight.fighter(owner(target))
    standing, had = not before.out, before.life + before.temp_hp

    def observe(roller: Roller) -> tuple[str, int, str, bool]:
        result = plan.play(roller)
        after = result.fight.fighter(before.id)
        outcome = result.degrees[0] if result.degrees else result.outcome
        return outcome, had - after.life - after.temp_hp, result.effect, standing and after.out

    results, whole = _Branches(_Work()).weigh(observe)
    outcomes, damage, effects, drops = (_column(results, whole, column) for column in range(4))
    effects.pop("", None)
    known = game_of(fight).outcomes
    lands = sum((chance for word, chance in outcomes.items() if word in known and known[word].lands), Fraction())
    return Odds(target, outcomes, dict(sorted(damage.items())), effects, drops.get(True, Fraction()), lands)


def _power_odds(using: Using) -> list[Odds]:
    """The dice are the same for every target, so they and each degree's share of them are worked out once."""
    work = _Work()
    amounts, whole = _Branches(work).weigh(using.amounts)

    @cache
    def shares(degree: Outcome | None) -> Weights:
        found: defaultdict[Amounts, int] = defaultdict(int)
        for rolled, weight in amounts:
            found[rolled._replace(damage=using.share(degree, rolled.damage) if using.power.damage else 0)] += weight
        return sorted(found.items()), whole

    return [_power_against(using, body, shares, work) for body in (*using.targets, *using.fallen)]


def _power_against(using: Using, body: Body, shares: Callable[[Outcome | None], Weights], work: _Work) -> Odds:
    before, silent, fallen = using.fight.fighter(owner(body.id)), _Branches(work), body in using.fallen
    degrees, sides = ([(None, 1)], 1) if fallen else _Branches(_Work()).weigh(using.save, body)
    had, alone = before.life + before.temp_hp, replace(using.fight, fighters=(before,))
    mends = using.power.heal or using.power.temp

    @cache
    def befalls(share: Amounts, saved: bool) -> tuple[int, str, bool, int]:
        if fallen:
            fight, gained = using.revive(alone, body, share, silent), ""
        else:
            fight, touch = using.touch(alone, body, SUCCESS if saved else None, share, silent)
            gained = touch.condition
        after = fight.fighter(before.id)
        lost = had - after.life - after.temp_hp
        return max(0, lost), gained, after.out and not before.out, max(0, -lost)

    merged: defaultdict[Hashable, int] = defaultdict(int)
    for degree, faces in degrees:
        saved, result = degree in SAVED and using.power.condition is not None, None
        for share, weight in shares(degree)[0]:
            if result is None or mends or result[0] < had:  # once all is lost, more damage comes to the same
                result = befalls(share, saved)
            merged[degree or USED, *result] += faces * weight
    results, whole = list(merged.items()), sides * shares(None)[1]
    outcomes, damage, effects, drops, healing = (_column(results, whole, column) for column in range(5))
    effects.pop("", None)
    lands = sum((chance for degree, chance in outcomes.items() if degree not in SAVED), Fraction())
    healing = dict(sorted(healing.items())) if mends else {}
    return Odds(body.id, outcomes, dict(sorted(damage.items())), effects, drops.get(True, Fraction()), lands, healing)


def _column(results: list[tuple[Any, int]], whole: int, column: int) -> dict[Any, Fraction]:
    weights: defaultdict[Any, int] = defaultdict(int)
    for result, weight in results:
        weights[result[column]] += weight
    return {value: Fraction(weight, whole) for value, weight in weights.items()}
