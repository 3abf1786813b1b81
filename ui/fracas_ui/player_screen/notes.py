"""The lower panels: the latest turns, or the moves to choose from, or the standings; and the scene's gauges."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from fracas.grammar import ordinal
from fracas.narration.fight_view import FightView
from fracas.narration.projection import Projection
from fracas.narration.recap import StoryLine
from fracas_ui.player_screen.banner import heading
from fracas_ui.player_screen.canvas import SMALL, TEXT, Canvas, after, below, inset, left, top
from fracas_ui.widgets.badge import Badge

GAUGES_HEIGHT = 44
_LEADING, _BETWEEN = 1.35, 7


def paint(canvas: Canvas, box: QRectF, shown: Projection) -> None:
    if shown.aside.choices and not (shown.aim and shown.aim.cause):  # a trap is sprung by a move already chosen
        _, name, side = heading(shown)
        _paint_choices(canvas, box, canvas.badge(side, name), shown.aside.choices)
    elif shown.fight.over and shown.fight.ranking:
        _paint_standings(canvas, box, shown.fight)
    else:
        paint_story(canvas, inset(box, 6, 0), shown.story)


def paint_gauges(canvas: Canvas, box: QRectF, gauges: Sequence[tuple[str, str]]) -> None:
    canvas.fill(box, canvas.colours.base)
    widths = [canvas.width(f"{name} ", SMALL) + canvas.width(reading, TEXT, bold=True) for name, reading in gauges]
    gap = (box.width() - sum(widths)) / (len(gauges) + 1)
    for name, reading in gauges:
        box = after(box, gap)
        box = after(box, canvas.write(box, f"{name} ", SMALL, canvas.colours.muted))
        box = after(box, canvas.write(box, reading, TEXT, bold=True))


def _rows(box: QRectF, count: int) -> list[QRectF]:
    pitch = min(52.0, box.height() / count)
    return [inset(top(below(box, index * pitch), pitch), 6, 0) for index in range(count)]


def _paint_choices(canvas: Canvas, box: QRectF, badge: Badge, choices: Sequence[tuple[str, str]]) -> None:
    for line, (number, text) in zip(_rows(box, len(choices)), choices, strict=True):
        replace(badge, mark=number).paint_token(canvas.painter, inset(left(line, 36), 0, line.height() / 2 - 18))
        canvas.write(after(line, 46), text, SMALL + 2)


def _paint_standings(canvas: Canvas, box: QRectF, fight: FightView) -> None:
    sides = fight.ranking
    for place, (line, side) in enumerate(zip(_rows(box, len(sides)), sides, strict=True), 1):
        canvas.write(left(line, 100), ordinal(place).capitalize(), TEXT, canvas.colours.muted)
        canvas.mark(side, inset(after(line, 104), 0, line.height() / 2 - 14))
        used = canvas.write(after(line, 140), side, TEXT, bold=True)
        if (players := [each.name for each in fight.fighters if each.side == side]) != [side]:
            canvas.write(after(line, 152 + used), " and ".join(players), SMALL, canvas.colours.muted)


def paint_story(canvas: Canvas, box: QRectF, story: Sequence[StoryLine], largest: int = SMALL) -> None:
    """The last first, for as many as fit whole. The type is larger only if they all do."""
    for size in range(largest, SMALL - 1, -2):
        pitch, indent = size * _LEADING, size * 1.5
        broken = [canvas.lines(str(line), size, box.width() - indent, int(box.height() / pitch)) for line in story]
        whole = all(canvas.width(rows[-1], size) <= box.width() - indent for rows in broken)
        if whole and sum(len(rows) * pitch + _BETWEEN for rows in broken) <= box.height():
            break
    for line, rows in zip(reversed(story), reversed(broken), strict=True):
        if len(rows) * pitch > box.height():
            return
        if line.side:
            canvas.mark(line.side, inset(top(box, pitch), 0, 3), name=line.by)
        ink = canvas.colours.muted if line.tone in ("quiet", "miss") else canvas.colours.text
        for row in rows:
            canvas.write(after(top(box, pitch), indent), canvas.cut(row, size, box.width() - indent), size, ink)
            box = below(box, pitch)
        box = below(box, _BETWEEN)
