"""Draws a chart as SVG, in the small part of it that browsers and Qt draw alike. The paper is always white."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from string import ascii_uppercase
from unicodedata import east_asian_width

from msgspec import Struct

from fracas.analysis.charts import Axis, Bars, ChartData, Lines
from fracas.formats.export.inks import GRID, INK, MUTED
from fracas.narration.shorten import brief, cut_to_fit

WIDTH = 720
FONT = 'font-family="sans-serif"'
DASHES = ("none", "9 4", "2 4", "10 4 2 4", "4 2", "16 4", "2 3 2 8", "12 3 2 3 2 3")
_LETTER = 7.2  # a generous width for one letter of the 12-pixel type
_LONGEST_NAME = 26
_TALLEST = 200  # times its width: a map one square wide
_ROW, _LEGEND_ROW, _LEGEND_TOP, _FOOT = 26, 20, 48, 48


class Backdrop(Struct, frozen=True):
    """A picture's file, seen through a window in the top left corner of a drawing.

    It is kept out of the SVG because Qt's reader of SVG neither clips a picture nor keeps its proportions.
    """

    data: bytes
    window: tuple[float, float]  # its width and height
    corner: tuple[float, float]  # the picture's top left
    width: float  # the picture's

    @property
    def element(self) -> str:
        kind = {b"\x89": "png", b"\xff": "jpeg"}.get(self.data[:1], "webp")
        return (
            f'<svg width="{self.window[0]:.1f}" height="{self.window[1]:.1f}">'
            f'<image x="{self.corner[0]:.1f}" y="{self.corner[1]:.1f}" width="{self.width:.1f}" '
            f'height="{self.width * _TALLEST:.0f}" preserveAspectRatio="xMinYMin meet" '
            f'href="data:image/{kind};base64,{b64encode(self.data).decode()}"/></svg>'
        )


class Picture(Struct, frozen=True):
    svg: str
    height: int
    backdrop: Backdrop | None = None

    @property
    def for_browsers(self) -> str:
        return self.svg.replace("</title>", f"</title>{self.backdrop.element}", 1) if self.backdrop else self.svg


def picture(title: str, parts: Sequence[str], height: int, backdrop: Backdrop | None = None) -> Picture:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" '
        f'aria-label="{escape(title)}" {FONT} font-size="12" fill="{INK}"><title>{escape(title)}</title>'
    )
    return Picture("\n".join([head, *parts, "</svg>"]), height, backdrop)


def draw(chart: ChartData, inks: Mapping[str, str]) -> Picture:
    """`inks` has the colour of each fighter's side, by the fighter's name."""
    parts, height = _lines(chart, inks) if isinstance(chart, Lines) else _bars(chart, inks)
    return picture(chart.title, [text(0, 20, chart.title, "start", INK, 15, bold=True), *parts], height)


def _lines(chart: Lines, inks: Mapping[str, str]) -> tuple[list[str], int]:
    colours = [inks[curve.name] for curve in chart.curves]
    pens = [
        f'fill="none" stroke="{colour}" stroke-width="2.2" stroke-dasharray="{DASHES[n % len(DASHES)]}"'
        for n, colour in enumerate(colours)
    ]
    keys = [f'<path d="M0 -4h24" {pen}/>' for pen in pens]
    parts, top = _legend([curve.name for curve in chart.curves], keys, 30)
    left, bottom = 34 + max(text_width(label) for _, label in chart.y.ticks), top + 210
    right = WIDTH - 20
    for value, label in chart.y.ticks:
        y = _place(chart.y, value, bottom, top)
        parts += [_rule(left, y, right, y), text(left - 8, y + 4, label, "end", MUTED)]
    parts += _frame(chart.x, chart.y.label, left, top, right, bottom)
    for curve, pen in zip(chart.curves, pens, strict=True):
        corners = (
            f"{_place(chart.x, x, left, right):.1f},{_place(chart.y, y, bottom, top):.1f}" for x, y in curve.points
        )
        parts.append(f'<polyline points="{" ".join(corners)}" {pen}/>')
    return parts, bottom + _FOOT


def _bars(chart: Bars, inks: Mapping[str, str]) -> tuple[list[str], int]:
    # Colour says whose a bar is, so parts that are laid end to end are lettered.
    letters = ascii_uppercase if len(chart.series) > 1 and chart.x.low == 0 else [""] * len(chart.series)
    keys = [f'<rect y="-12" width="15" height="16" fill="{MUTED}"/>{_letter(7.5, 0, letter)}' for letter in letters]
    parts, top = ([], _LEGEND_TOP) if chart.x.low else _legend(chart.series, keys, 20)
    names = [brief(bar.name, _LONGEST_NAME) for bar in chart.bars]
    left, right = 34 + max(map(text_width, names)), WIDTH - 16 - max(text_width(bar.note) for bar in chart.bars)
    bottom = top + _ROW * max(len(names), 3)
    row = (bottom - top) / len(names)
    parts += _frame(chart.x, chart.y_label, left, top, right, bottom)
    zero = _place(chart.x, 0, left, right)
    for index, (name, bar) in enumerate(zip(names, chart.bars, strict=True)):
        middle, start = top + row * (index + 0.5), zero
        for part, letter, value in zip(chart.series, letters, bar.values, strict=False):
            if value:
                end = start + _place(chart.x, value, left, right) - zero
                hint = escape(f"{bar.name}, {part}: {value:,.0f}")
                parts.append(
                    f'<rect x="{min(start, end):.1f}" y="{middle - 9:.1f}" width="{abs(end - start):.1f}" height="18" '
                    f'fill="{inks[bar.name]}" stroke="#fff"><title>{hint}</title></rect>'
                )
                if end - start > 11:
                    parts.append(_letter((start + end) / 2, middle + 4, letter))
                start = end
        parts += [text(left - 8, middle + 4, name, "end"), text(right + 10, middle + 4, bar.note, "start")]
    return [*parts, _rule(zero, top, zero, bottom, MUTED)], bottom + _FOOT


def _legend(names: Sequence[str], keys: Sequence[str], indent: int) -> tuple[list[str], int]:
    """The keys in rows, and where the plot can start below them."""
    parts, x, y = [], 0, _LEGEND_TOP
    for name, key in zip((brief(each, _LONGEST_NAME) for each in names), keys, strict=False):
        if x and x + indent + text_width(name) > WIDTH:
            x, y = 0, y + _LEGEND_ROW
        parts.append(f'<g transform="translate({x} {y})">{key}{text(indent, 0, name, "start")}</g>')
        x += indent + text_width(name) + 16
    return parts, y + _LEGEND_ROW


def _frame(x: Axis, y_label: str, left: int, top: int, right: int, bottom: int) -> Iterator[str]:
    for value, label in x.ticks:
        at = _place(x, value, left, right)
        yield _rule(at, top, at, bottom + 4) + text(at, bottom + 18, label, "middle", MUTED)
    yield _rule(left, bottom, right, bottom, MUTED)
    yield text((left + right) / 2, bottom + 38, x.label, "middle", MUTED)
    yield f'<g transform="translate(12 {(top + bottom) / 2}) rotate(-90)">{text(0, 0, y_label, "middle", MUTED)}</g>'


def _place(axis: Axis, value: float, start: float, end: float) -> float:
    return start + (end - start) * (value - axis.low) / (axis.high - axis.low)


def _rule(x1: float, y1: float, x2: float, y2: float, colour: str = GRID) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" fill="none" stroke="{colour}"/>'


def text(x: float, y: float, words: str, anchor: str, colour: str = INK, size: int = 12, *, bold: bool = False) -> str:
    style = (f' font-size="{size}"' if size != 12 else "") + (' font-weight="bold"' if bold else "")
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}"{style}>{escape(words)}</text>'


def fitted(words: str, width: float) -> str:
    """As much of a name as fits in 12-pixel type."""
    return cut_to_fit(words, lambda text: text_width(text) <= width)


def _letter(x: float, y: float, letter: str) -> str:
    return text(x, y, letter, "middle", "#fff") if letter else ""


def text_width(words: str) -> int:
    return round(_LETTER * sum(map(_breadth, words)))


def _breadth(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "MWmw@…":
        return 1.7
    return 1.35 if letter.isupper() or letter in "=+<>&#%" else 1
