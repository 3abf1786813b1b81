"""The lower panels: the latest turns, or the moves to choose from, or the standings; and the scene's gauges."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from fracas.grammar import ordinal
from fracas.narration.projection import Projection
from fracas.narration.recap import StoryLine
from fracas_ui.player_screen.banner import is_over
from fracas_ui.player_screen.canvas import SMALL, TEXT, Canvas, after, below, inset, left, top

GAUGES_HEIGHT = 44
_PITCH = 27


def paint(canvas: Canvas, box: QRectF, shown: Projection) -> None:
    if shown.aside.choices:
        _paint_list(canvas, box, [("", "", each) for each in shown.aside.choices])
    elif is_over(shown) and len(shown.fight.standings) > 1:
        places = enumerate(shown.fight.standings, 1)
        _paint_list(canvas, box, [(ordinal(place).capitalize(), side, side) for place, side in places])
    else:
        _paint_story(canvas, inset(box, 6, 0), shown.story)


def paint_gauges(canvas: Canvas, box: QRectF, gauges: Sequence[tuple[str, str]]) -> None:
    canvas.fill(box, canvas.colours.base)
    widths = [canvas.width(f"{name} ", SMALL) + canvas.width(reading, TEXT, bold=True) for name, reading in gauges]
    gap = (box.width() - sum(widths)) / (len(gauges) + 1)
    for name, reading in gauges:
        box = after(box, gap)
        box = after(box, canvas.write(box, f"{name} ", SMALL, canvas.colours.muted))
        box = after(box, canvas.write(box, reading, TEXT, bold=True))


def _paint_list(canvas: Canvas, box: QRectF, rows: Sequence[tuple[str, str, str]]) -> None:
    """Each row is a lead, the side whose mark it has, and its text."""
    pitch = min(52.0, box.height() / len(rows))
    for index, (lead, side, text) in enumerate(rows):
        line = inset(top(below(box, index * pitch), pitch), 6, 0)
        if lead:
            canvas.write(left(line, 100), lead, TEXT, canvas.colours.muted)
            canvas.mark(side, inset(after(line, 104), 0, pitch / 2 - 14))
            line = after(line, 140)
        canvas.write(line, text, TEXT, bold=bool(lead))


def _paint_story(canvas: Canvas, box: QRectF, story: Sequence[StoryLine]) -> None:
    """The latest first, for as many as fit whole."""
    for line in reversed(story):
        rows = canvas.lines(str(line), SMALL, box.width() - 30, 4)
        if len(rows) * _PITCH > box.height():
            return
        if line.side:
            canvas.mark(line.side, inset(top(box, _PITCH), 0, 3))
        ink = canvas.colours.muted if line.tone in ("quiet", "miss") else canvas.colours.text
        for row in rows:
            canvas.write(after(top(box, _PITCH), 30), canvas.cut(row, SMALL, box.width() - 30), SMALL, ink)
            box = below(box, _PITCH)
        box = below(box, 7)
