"""Numbers as charts and tables write them."""

from fractions import Fraction
from itertools import count
from math import ceil, floor

Tick = tuple[float, str]


def round_ticks(low: float, high: float, most: int = 6, *, unit: str = "", whole: bool = False) -> list[Tick]:
    """Up to about `most` round steps that cover a range."""
    high = high if high > low else low + 1
    steps = (size * 10.0**power for power in count(0 if whole else -3) for size in (1, 2, 5))
    step = next(step for step in steps if step * most >= high - low)
    values = (round(index * step, 3) for index in range(floor(low / step), ceil(high / step - 1e-9) + 1))
    return [(value, f"{value:,.7g}{unit}".replace("-", "−")) for value in values]


def percent(chance: Fraction | float, places: int = 0) -> str:
    """A chance that is not certain is never rounded to 0% or 100%."""
    least = 10.0 ** -(places + 2)
    if 0 < chance < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if 1 - least < chance < 1 else f"{float(chance):.{places}%}"
