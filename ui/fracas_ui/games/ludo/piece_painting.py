"""Draws what moves: pieces, blocks, markers and weapons on the ground."""

from collections.abc import Iterable
from functools import reduce

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from fracas.games.ludo.board import Colour
from fracas_ui.games.ludo import geometry
from fracas_ui.games.ludo.inks import BADGES, BLACK, WHITE, fill, ink_on, pen, write
from fracas_ui.games.ludo.pieces import PieceRow
from fracas_ui.platform.theme import Colours
from fracas_ui.widgets.painting import faded, mixed

MOST_PIPS = 3


def piece(painter: QPainter, theme: Colours, row: PieceRow, spot: QPointF) -> None:
    badge, radius = BADGES[row.colour], row.radius * (0.82 if isinstance(row.space, int) else 0.86)
    shape = badge.path(spot, radius)
    if "A" in row.pips:  # in the air, its shadow lies apart
        painter.fillPath(shape.translated(radius * 0.35, radius * 0.45), faded(BLACK, 0.35))
    painter.strokePath(shape.translated(0, 1.5), pen(faded(BLACK, 0.32), radius * 0.27))
    painter.setPen(pen(WHITE if row.conscious else badge.colour, radius * 0.13, dashed=not row.conscious))
    painter.setBrush(QColor(badge.colour) if row.conscious else mixed(theme.muted, theme.base, 0.15))
    painter.drawPath(shape)
    ink = ink_on(row.colour) if row.conscious else theme.muted
    write(painter, geometry.square(spot), str(row.number), ink, radius * 1.4)
    if not row.conscious:
        painter.setPen(pen(theme.muted, radius * 0.11))
        painter.drawLine(QLineF(spot + QPointF(-0.7, 0.7) * radius, spot + QPointF(0.7, -0.7) * radius))


def pips(painter: QPainter, theme: Colours, row: PieceRow, spot: QPointF) -> None:
    for index, letter in enumerate(row.pips[:MOST_PIPS]):
        box = geometry.square(spot + QPointF(row.radius * 0.8 - index * 38, -row.radius * 0.95), 42)
        fill(painter, box, theme.warning, 21, pen(theme.base, 3))
        write(painter, box.adjusted(-9, -9, 9, 9), letter, theme.on_accent, 30)


def pointer(painter: QPainter, theme: Colours, row: PieceRow, spot: QPointF) -> None:
    """Draw the mark that shows which way a piece faces."""
    if row.conscious and isinstance(row.space, int):
        way = geometry.heading(row.space, row.facing) * row.radius
        across, base = QPointF(-way.y(), way.x()) * 0.44, spot + way * 0.74
        painter.setPen(pen(theme.base, 3))
        painter.setBrush(QColor(theme.text))
        painter.drawPolygon(QPolygonF([base + across, spot + way * 1.24, base - across]))


def rings(painter: QPainter, rows: Iterable[PieceRow], colour: str, glow: float = 0.3) -> None:
    """A ring round each piece. Rings that touch run together, and do not cross."""
    outline = QPainterPath()
    for row in rows:
        ring = QPainterPath()
        ring.addEllipse(row.spot, row.radius + 13, row.radius + 13)
        outline = outline.united(ring)
    painter.setPen(pen(colour, 7))
    painter.setBrush(faded(colour, glow))
    painter.drawPath(outline)


def frame(rows: Iterable[PieceRow]) -> QRectF:
    """The box that holds these pieces, with room to spare."""
    return reduce(QRectF.united, (geometry.square(row.spot, 2 * (row.radius + 12)) for row in rows))


def sights(painter: QPainter, theme: Colours, box: QRectF, colour: str, width: float) -> None:
    """Four corners round what can be aimed at."""
    middle, reach, corners = box.center(), max(box.width(), box.height()) / 2, QPainterPath()
    for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        corners.moveTo(middle + QPointF(x, y * 0.45) * reach)
        corners.lineTo(middle + QPointF(x, y) * reach)
        corners.lineTo(middle + QPointF(x * 0.45, y) * reach)
    painter.strokePath(corners, pen(theme.base, width + 7))
    painter.strokePath(corners, pen(colour, width))


def block(painter: QPainter, theme: Colours, space: int, colour: Colour) -> None:
    own = BADGES[colour].colour
    fill(painter, geometry.square(geometry.centre(space)), mixed(own, theme.base, 0.3), 10, pen(own, 9))


def marker(painter: QPainter, theme: Colours, space: int, hidden: bool, alone: bool) -> None:
    """A warning sign, in the corner if it shares its space. A hidden one is only a dashed outline."""
    middle, size = geometry.centre(space) + (QPointF(0, 4) if alone else QPointF(-34, -32)), 42 if alone else 27
    painter.setPen(pen(theme.warning if hidden else theme.base, 6 if hidden else 4, dashed=hidden))
    painter.setBrush(QColor(theme.base if hidden else theme.warning))
    painter.drawPolygon(QPolygonF([middle + QPointF(x, y) * size for x, y in ((0, -1), (1, 0.78), (-1, 0.78))]))
    box = geometry.square(middle + QPointF(0, size * 0.17), size * 2)
    write(painter, box, "!", theme.warning if hidden else theme.base, size * 1.15)


def lying_weapon(painter: QPainter, theme: Colours, space: int, colour: Colour, index: int, alone: bool) -> None:
    """A blade on its party's colour: large if it has the space to itself, and otherwise in the corner."""
    middle = geometry.centre(space) + (QPointF(4, 8) if alone else QPointF(-36 + 36 * index, 38))
    unit = 1.35 if alone else 1
    fill(painter, geometry.square(middle, 54 * unit), theme.base, 14, pen(BADGES[colour].colour, 6))
    painter.save()
    painter.translate(middle)
    painter.scale(unit, unit)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.text))
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in ((19, -19), (16, -7), (-3, 11), (-11, 3), (7, -16))]))
    painter.setPen(pen(theme.text, 5))
    painter.drawLines([QLineF(-15, -1, 1, 15), QLineF(-7, 7, -16, 16)])
    painter.restore()
