"""The three charts of a fight, as words and numbers. The window and the exports each draw them in their own way."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, pairwise
from math import ceil, floor

from msgspec import Struct

from fracas.analysis.statistics import Point, Statistics, Tally, thinned
from fracas.narration.health import HEALTH_WORDS

MOST_LINES, MOST_BARS, MOST_WEAPONS, MOST_POINTS, MOST_ROUNDS = 8, 16, 8, 400, 12
Tick = tuple[float, str]


class Axis(Struct, frozen=True):
    label: str
    ticks: list[Tick]
    low: float
    high: float


class Curve(Struct, frozen=True):
    name: str
    points: Sequence[tuple[float, float]]
    colour: str = ""  # its own, as #rrggbb; without one it has the theme's next


class Lines(Struct, frozen=True):
    title: str
    x: Axis
    y: Axis
    curves: list[Curve]
    numbered: tuple[Point, ...] = ()  # points to mark 1, 2, 3 and so on


class Bar(Struct, frozen=True):
    name: str
    values: list[float]  # one for each of the chart's series, laid end to end; negative ones go left
    note: str = ""  # written to its right
    colour: str = ""  # as a curve's. All its parts then have it, and differ by hatching alone


class Bars(Struct, frozen=True):
    title: str
    x: Axis
    y_label: str
    series: list[str]
    bars: list[Bar]


ChartData = Lines | Bars


def charts(statistics: Statistics) -> list[ChartData]:
    """Those of the three that have anything to show."""
    return [chart for draw in (health, damage, luck) if (chart := draw(statistics))]


def health(statistics: Statistics) -> Lines | None:
    tallies = [each for each in statistics.tallies if each.health]
    if not (tallies and statistics.moments):
        return None
    busiest = sorted(tallies, key=lambda each: -sum(abs(new[1] - old[1]) for old, new in pairwise(each.health)))
    shown = set(map(id, busiest[:MOST_LINES]))
    curves = [_curve(each) for each in tallies if id(each) in shown]
    if statistics.in_numbers:
        y = _scale("HP", 0, max(value for curve in curves for _, value in curve.points))
    else:
        y = Axis("Health", list(enumerate(HEALTH_WORDS)), 0, len(HEALTH_WORDS) - 1)
    starts = list(dict(statistics.rounds).items())  # of rounds that pass at one moment, the last
    x = Axis("Round", round_ticks(starts, statistics.moments), 0, statistics.moments)
    return Lines(f"{y.label} over time{_some(len(curves), len(tallies), 'most changed')}", x, y, curves)


def _curve(tally: Tally) -> Curve:
    """Health holds until it changes, so the line goes in steps."""
    points = thinned(tally.health, MOST_POINTS)
    corners = [points[0]]
    for (_, was), (moment, now) in pairwise(points):
        corners += [(moment, was), (moment, now)]
    end = (tally.last_seen, points[-1][1])
    return Curve(tally.fighter.name, [*corners, end], tally.fighter.colour)


def round_ticks(starts: list[Point], moments: int) -> list[Tick]:
    ticks: list[Tick] = []
    gap = moments / (MOST_ROUNDS if len(starts) > MOST_ROUNDS else 3 * MOST_ROUNDS)
    for moment, number in starts:
        if not ticks or moment - ticks[-1][0] >= gap:
            ticks.append((moment, f"{number:,}"))
    return ticks


def damage(statistics: Statistics) -> Bars | None:
    attackers = sorted((each for each in statistics.tallies if each.dealt), key=lambda each: -each.dealt)
    if not attackers:
        return None
    shown = attackers[:MOST_BARS]
    weapons = [name for name, _ in sum((each.by_weapon for each in shown), Counter[str]()).most_common()]
    named = weapons if len(weapons) <= MOST_WEAPONS else weapons[: MOST_WEAPONS - 1]
    rest = weapons[len(named) :]
    bars = []
    for each in shown:
        values: list[float] = [each.by_weapon[name] for name in named]
        others = [sum(each.by_weapon[name] for name in rest)] if rest else []
        bars.append(Bar(each.fighter.name, [*values, *others], f"{each.dealt:,}", each.fighter.colour))
    title = f"Damage by combatant and weapon{_some(len(shown), len(attackers), 'highest')}"
    series = [*named, *(["Other weapons"] if rest else [])]
    return Bars(title, _scale("Damage dealt", 0, shown[0].dealt), "Combatant", series, bars)


def luck(statistics: Statistics) -> Bars | None:
    rollers = sorted((each for each in statistics.tallies if each.expected > 0), key=lambda each: -each.rolls)
    if not rollers:
        return None
    shown = sorted(rollers[:MOST_BARS], key=lambda each: -_percent(each))
    bars = [
        Bar(
            each.fighter.name,
            [max(0, _percent(each)), min(0, _percent(each))],
            f"{each.rolled:,} against {each.expected:,.1f}",
            each.fighter.colour,
        )
        for each in shown
    ]
    reach = max(5, *(abs(_percent(each)) for each in shown))
    title = f"Luck: rolled against expected{_some(len(shown), len(rollers), 'who rolled most')}"
    x = _scale("Sum of its dice, above or below their average (%)", -reach, reach)
    return Bars(title, x, "Combatant", ["Rolled high", "Rolled low"], bars)


def _percent(tally: Tally) -> float:
    return 100 * (tally.rolled / tally.expected - 1)


def _some(shown: int, total: int, which: str) -> str:
    return f" (the {shown} {which}, of {total})" if shown < total else ""


def _scale(label: str, low: float, high: float) -> Axis:
    """An axis with up to seven round steps."""
    step = next(size * 10**power for power in count() for size in (1, 2, 5) if size * 10**power * 6 >= high - low)
    first, last = floor(low / step) * step, max(ceil(high / step), 1) * step
    return Axis(label, [(value, f"{value:,}".replace("-", "−")) for value in range(first, last + 1, step)], first, last)
