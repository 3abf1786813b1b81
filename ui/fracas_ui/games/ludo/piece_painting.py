"""Draws what moves: pieces, blocks and weapons on the ground."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from fracas.games.ludo.board import Colour
from fracas_ui.games.ludo import geometry
from fracas_ui.games.ludo.inks import BADGES, BLACK, WHITE, faded, fill, ink_on, mixed, pen, write
from fracas_ui.games.ludo.pieces import PieceRow
from fracas_ui.platform.theme import Colours

MOST_PIPS = 3


def piece(painter: QPainter, theme: Colours, row: PieceRow, spot: QPointF) -> None:
    badge, radius = BADGES[row.colour], row.radius * 0.86
    shape = badge.path(spot, radius)
    if "A" in row.pips:  # in the air, its shadow lies apart
        painter.fillPath(shape.translated(radius * 0.35, radius * 0.45), faded(BLACK, 0.35))
    painter.strokePath(shape.translated(0, 1.5), pen(faded(BLACK, 0.32), radius * 0.27))
    painter.setPen(pen(WHITE if row.conscious else badge.colour, radius * 0.13, dashed=not row.conscious))
    painter.setBrush(QColor(badge.colour) if row.conscious else mixed(theme.muted, theme.base, 0.15))
    painter.drawPath(shape)
    ink = ink_on(row.colour) if row.conscious else theme.muted
    write(painter, geometry.square(spot), str(row.number), ink, radius * 1.3)
    if not row.conscious:
        painter.setPen(pen(theme.muted, radius * 0.11))
        painter.drawLine(QLineF(spot + QPointF(-0.7, 0.7) * radius, spot + QPointF(0.7, -0.7) * radius))


def pips(painter: QPainter, theme: Colours, row: PieceRow, spot: QPointF) -> None:
    for index, letter in enumerate(row.pips[:MOST_PIPS]):
        box = geometry.square(spot + QPointF(row.radius * 0.8 - index * 33, -row.radius * 0.95), 36)
        fill(painter, box, theme.warning, 18, pen(theme.base, 3))
        write(painter, box.adjusted(-9, -9, 9, 9), letter, theme.on_accent, 25)


def pointer(painter: QPainter, theme: Colours, row: PieceRow, spot: QPointF) -> None:
    """Draw the mark that shows which way a piece faces."""
    if row.conscious and isinstance(row.space, int):
        way = geometry.heading(row.space, row.facing) * row.radius
        across, base = QPointF(-way.y(), way.x()) * 0.5, spot + way * 0.76
        painter.setPen(pen(theme.base, 3))
        painter.setBrush(QColor(theme.text))
        painter.drawPolygon(QPolygonF([base + across, spot + way * 1.32, base - across]))


def ring(painter: QPainter, row: PieceRow, colour: str, *, dashed: bool = False, glow: float = 0.3) -> None:
    painter.setPen(pen(colour, 6, dashed))
    painter.setBrush(faded(colour, glow))
    painter.drawEllipse(row.spot, row.radius + 14, row.radius + 14)


def block(painter: QPainter, theme: Colours, space: int, colour: Colour) -> None:
    own = BADGES[colour].colour
    fill(painter, geometry.square(geometry.centre(space)), mixed(own, theme.base, 0.3), 10, pen(own, 9))


def lying_weapon(painter: QPainter, theme: Colours, space: int, colour: Colour, index: int) -> None:
    """A small blade in the space's corner, on its party's colour."""
    middle = geometry.centre(space) + QPointF(-32 + 26 * index, 32)
    fill(painter, geometry.square(middle, 42), BADGES[colour].colour, 21, pen(theme.base, 4))
    painter.setPen(pen(ink_on(colour), 5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawLine(QLineF(middle + QPointF(-10, 10), middle + QPointF(11, -11)))
    painter.drawLine(QLineF(middle + QPointF(-10, -1), middle + QPointF(1, 10)))


def ghost(painter: QPainter, theme: Colours, row: PieceRow, spot: QPointF, radius: float) -> None:
    """Where a piece would land."""
    painter.setPen(pen(theme.good, 6, dashed=True))
    painter.setBrush(mixed(theme.good, theme.base, 0.14))
    painter.drawPath(BADGES[row.colour].path(spot, radius * 0.86))
    write(painter, geometry.square(spot), str(row.number), theme.text, radius * 1.1)
