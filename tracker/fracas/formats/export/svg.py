"""Draws a chart as SVG, in the small part of it that browsers and Qt draw alike. The paper is always white."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from string import ascii_uppercase
from unicodedata import east_asian_width

from fracas.analysis.charts import Axis, Bars, ChartData, Lines, short
from fracas.narration.colours import legible

WIDTH = 720
PAPER, INK, MUTED, GRID = "#ffffff", "#1f2430", "#566072", "#e2e5ea"
SERIES = ("#2563b8", "#bd520b", "#1d8460", "#9148b5", "#8f6f00", "#c2366f", "#0d7d8e", "#5d6675")
DASHES = ("none", "9 4", "2 4", "10 4 2 4")
_LETTER = 7.2  # a generous width for one letter of the 12-pixel type
_ROW, _LEGEND_ROW, _LEGEND_TOP, _FOOT = 26, 20, 48, 48


@dataclass(frozen=True)
class Picture:
    svg: str
    height: int


def draw(chart: ChartData) -> Picture:
    parts, height = _lines(chart) if isinstance(chart, Lines) else _bars(chart)
    title = escape(chart.title)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}" '
        f'font-family="sans-serif" font-size="12" fill="{INK}"><title>{title}</title>'
        f'<text x="0" y="20" font-size="15" font-weight="bold">{title}</text>'
    )
    return Picture("\n".join([head, *parts, "</svg>"]), height)


def _lines(chart: Lines) -> tuple[list[str], int]:
    colours = [legible(curve.colour or SERIES[n % len(SERIES)], PAPER) for n, curve in enumerate(chart.curves)]
    pens = [
        f'fill="none" stroke="{colour}" stroke-width="2.2" stroke-dasharray="{DASHES[n % len(DASHES)]}"'
        for n, colour in enumerate(colours)
    ]
    keys = [f'<path d="M0 -4h24" {pen}/>' for pen in pens]
    parts, top = _legend([curve.name for curve in chart.curves], keys, 30)
    left, bottom = 34 + max(_length(text) for _, text in chart.y.ticks), top + 210
    right = WIDTH - 20
    for value, text in chart.y.ticks:
        y = _place(chart.y, value, bottom, top)
        parts += [_rule(left, y, right, y), _text(left - 8, y + 4, text, "end", MUTED)]
    parts += _frame(chart.x, chart.y.label, left, top, right, bottom)
    for curve, pen in zip(chart.curves, pens, strict=True):
        corners = (
            f"{_place(chart.x, x, left, right):.1f},{_place(chart.y, y, bottom, top):.1f}" for x, y in curve.corners
        )
        parts.append(f'<polyline points="{" ".join(corners)}" {pen}/>')
    return parts, bottom + _FOOT


def _bars(chart: Bars) -> tuple[list[str], int]:
    # Parts laid end to end are lettered, for those who cannot tell their colours apart.
    letters = ascii_uppercase if len(chart.series) > 1 and chart.x.low == 0 else [""] * len(SERIES)
    coloured = any(bar.colour for bar in chart.bars)  # then colour says whose a bar is, and not which part
    colours = [MUTED] * len(SERIES) if coloured else SERIES
    keys = [
        f'<rect y="-12" width="15" height="16" fill="{colour}"/>{_letter(7.5, 0, letter)}'
        for colour, letter in zip(colours, letters, strict=False)
    ]
    parts, top = ([], _LEGEND_TOP) if coloured and chart.x.low else _legend(chart.series, keys, 20)
    names = [short(bar.name) for bar in chart.bars]
    left, right = 34 + max(map(_length, names)), WIDTH - 16 - max(_length(bar.note) for bar in chart.bars)
    bottom = top + _ROW * max(len(names), 3)
    row = (bottom - top) / len(names)
    parts += _frame(chart.x, chart.y_label, left, top, right, bottom)
    zero = _place(chart.x, 0, left, right)
    for index, (name, bar) in enumerate(zip(names, chart.bars, strict=True)):
        middle, start = top + row * (index + 0.5), zero
        for series, colour, letter, value in zip(chart.series, colours, letters, bar.values, strict=False):
            if value:
                end = start + _place(chart.x, value, left, right) - zero
                hint = escape(f"{bar.name}, {series}: {value:,.0f}")
                parts.append(
                    f'<rect x="{min(start, end):.1f}" y="{middle - 9:.1f}" width="{abs(end - start):.1f}" height="18" '
                    f'fill="{legible(bar.colour or colour, PAPER)}" stroke="#fff"><title>{hint}</title></rect>'
                )
                if end - start > 11:
                    parts.append(_letter((start + end) / 2, middle + 4, letter))
                start = end
        parts += [_text(left - 8, middle + 4, name, "end"), _text(right + 10, middle + 4, bar.note, "start")]
    return [*parts, _rule(zero, top, zero, bottom, MUTED)], bottom + _FOOT


def _legend(names: Sequence[str], keys: Sequence[str], indent: int) -> tuple[list[str], int]:
    """The keys in rows, and where the plot can start below them."""
    parts, x, y = [], 0, _LEGEND_TOP
    for name, key in zip(map(short, names), keys, strict=False):
        if x and x + indent + _length(name) > WIDTH:
            x, y = 0, y + _LEGEND_ROW
        parts.append(f'<g transform="translate({x} {y})">{key}{_text(indent, 0, name, "start")}</g>')
        x += indent + _length(name) + 16
    return parts, y + _LEGEND_ROW


def _frame(x: Axis, y_label: str, left: int, top: int, right: int, bottom: int) -> Iterator[str]:
    for value, text in x.ticks:
        at = _place(x, value, left, right)
        yield _rule(at, top, at, bottom + 4) + _text(at, bottom + 18, text, "middle", MUTED)
    yield _rule(left, bottom, right, bottom, MUTED)
    yield _text((left + right) / 2, bottom + 38, x.label, "middle", MUTED)
    yield f'<g transform="translate(12 {(top + bottom) / 2}) rotate(-90)">{_text(0, 0, y_label, "middle", MUTED)}</g>'


def _place(axis: Axis, value: float, start: float, end: float) -> float:
    return start + (end - start) * (value - axis.low) / (axis.high - axis.low)


def _rule(x1: float, y1: float, x2: float, y2: float, colour: str = GRID) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" fill="none" stroke="{colour}"/>'


def _text(x: float, y: float, text: str, anchor: str, colour: str = INK) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'


def _letter(x: float, y: float, letter: str) -> str:
    return _text(x, y, letter, "middle", "#fff") if letter else ""


def _length(text: str) -> int:
    return round(_LETTER * sum(map(_breadth, text)))


def _breadth(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "MWmw@…":
        return 1.7
    return 1.35 if letter.isupper() or letter in "=+<>&#%" else 1
