"""Marks a capture, a homecoming or a finish for a moment. The state has already changed, and input never waits."""

from collections.abc import Iterator, Mapping
from math import cos, sin, tau

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from fracas.games.ludo.board import COLOURS, Colour
from fracas.grammar import ordinal
from fracas.ids import Id
from fracas.narration.board_view import BoardView
from fracas_ui.games.ludo import geometry
from fracas_ui.games.ludo.inks import BADGES, WHITE, fill, ink_on, pen, width_of, write
from fracas_ui.games.ludo.pieces import PieceRow

GOLDEN_TURN = tau * 0.382  # spreads any number of sparks evenly


class Moment(Struct, frozen=True):
    text: str
    colour: Colour
    spot: QPointF
    grand: bool = False
    announced: bool = False  # the GM's window names it, over any game's stage


def between(
    before: BoardView, after: BoardView, was: Mapping[Id, PieceRow], now: Mapping[Id, PieceRow]
) -> Iterator[Moment]:
    """What is worth marking, of all that has changed from one view to the next."""
    if len(after.standings) > len(before.standings):
        side, middle = after.standings[-1], QPointF(geometry.SIDE, geometry.SIDE) / 2
        place = len(after.standings)
        text = f"Victory to {side}!" if place == 1 else f"{ordinal(place).capitalize()} place: {side}"
        colour = next(party.colour for party in after.parties if party.side == side)
        yield Moment(text, colour, middle, grand=True, announced=not before.standings)
        return
    moved = [(was[key], row) for key, row in now.items() if key in was and was[key].space != row.space]
    emptied = {old.space for old, new in moved if new.space == "yard" and isinstance(old.space, int)}
    for _, row in moved:
        if row.space in emptied or row.space == "home":
            home = row.space == "home"
            yield Moment("Home!" if home else "Captured!", row.colour, row.spot, announced=not home)


def paint(painter: QPainter, moment: Moment, progress: float, *, named: bool) -> None:
    painter.setOpacity(min(1.0, 8 * (1 - progress)))
    sparks, reach, size = (90, 760, 84) if moment.grand else (12, 130, 42)
    for index in range(sparks):
        way, share = index * GOLDEN_TURN, (0.35 + 0.65 * index / sparks) if moment.grand else 1
        spot = moment.spot + QPointF(cos(way), sin(way)) * (40 + reach * share * progress)
        colour = COLOURS[index % len(COLOURS)] if moment.grand and index % 3 else moment.colour
        painter.fillPath(BADGES[colour].path(spot, size * 0.22), QColor(BADGES[colour].colour))
    if named:
        _name(painter, moment, progress, size)
    painter.setOpacity(1)


def _name(painter: QPainter, moment: Moment, progress: float, size: int) -> None:
    width = min(width_of(painter, moment.text, size) + size * 1.2, geometry.SIDE - 80)
    box = QRectF(0, 0, width, size * 1.7)
    box.moveCenter(moment.spot - QPointF(0, 0 if moment.grand else 80 + 30 * progress))
    box.moveTo(min(max(0, box.left()), geometry.SIDE - width), max(0, box.top()))
    fill(painter, box, BADGES[moment.colour].colour, box.height() / 2, pen(WHITE, size / 10))
    write(painter, box.adjusted(size / 2, 0, -size / 2, 0), moment.text, ink_on(moment.colour), size, least=40)
