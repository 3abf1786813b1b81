"""How many ways a formula's dice can give each total."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod

from fracas.dice.formula import Dice, Pool
from fracas.errors import FracasError

MAX_WORK = 200_000


class TooLargeError(FracasError):
    def __init__(self) -> None:
        super().__init__("These dice are too large for exact odds.")


def ways(dice: Dice) -> dict[int, int]:
    totals = {dice.constant: 1}
    for pool in dice.pools:
        sums = _kept_sums(pool) if pool.keep else _plain_sums(pool)
        if len(totals) * len(sums) > MAX_WORK:
            raise TooLargeError
        joined: Counter[int] = Counter()
        for total, weight in totals.items():
            for more, count in sums.items():
                joined[total + more] += weight * count
        totals = joined
    return totals


def mean(dice: Dice) -> Fraction:
    if not any(pool.keep for pool in dice.pools):
        return Fraction(dice.lowest + dice.highest, 2)
    totals = ways(dice)
    return Fraction(sum(total * count for total, count in totals.items()), sum(totals.values()))


def _plain_sums(pool: Pool) -> Counter[int]:
    if pool.count * pool.count * pool.sides > MAX_WORK:
        raise TooLargeError
    row, edge = [1], [0] * pool.sides
    for _ in range(pool.count):  # one more die sums each run of `sides` neighbours
        running = list(accumulate(edge + row + edge[1:]))
        row = [high - low for low, high in zip(running, running[pool.sides :], strict=False)]
    sums: Counter[int] = Counter()
    for total, count in enumerate(row, pool.count):
        sums[total * pool.factor] += count
    return sums


def _kept_sums(pool: Pool) -> Counter[int]:
    if comb(pool.count + pool.sides - 1, pool.count) * pool.count > MAX_WORK:
        raise TooLargeError
    sums: Counter[int] = Counter()
    for faces in combinations_with_replacement(range(1, pool.sides + 1), pool.count):
        sums[pool.total(faces)] += factorial(pool.count) // prod(map(factorial, Counter(faces).values()))
    return sums
