"""The numbers along a chart's axes."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor

from fracas.analysis.charts import Tick


def round_ticks(low: float, high: float, most: int = 6, *, unit: str = "", whole: bool = False) -> list[Tick]:
    """Up to about `most` round steps that cover a range."""
    high = high if high > low else low + 1
    steps = (size * 10.0**power for power in count(0 if whole else -3) for size in (1, 2, 5))
    step = next(step for step in steps if step * most >= high - low)
    values = (round(index * step, 3) for index in range(floor(low / step), ceil(high / step - 1e-9) + 1))
    return [(value, f"{value:,.7g}{unit}".replace("-", "−")) for value in values]


def spaced(ticks: Sequence[Tick], gap: float) -> list[Tick]:
    """The ticks that stand at least `gap` apart, counting outwards from zero."""
    kept: list[Tick] = []
    for tick in sorted(ticks, key=lambda tick: abs(tick[0])):
        if all(abs(tick[0] - other) >= gap for other, _ in kept):
            kept.append(tick)
    return sorted(kept)
