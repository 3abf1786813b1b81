"""Draws what never moves: the track, stars, home columns and great divides."""

from collections.abc import Container
from math import cos, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from fracas.games.ludo.board import COLOURS, HOME_RUN, STARS, STARTS, TRACK, Colour
from fracas_ui.games.ludo.geometry import CELL, SIDE, centre, square, turned, yard
from fracas_ui.games.ludo.inks import BADGES, fill, pen, write
from fracas_ui.platform.theme import Colours
from fracas_ui.widgets.painting import mixed

FRAME = QRectF(0, 0, SIDE, SIDE).adjusted(-12, -12, 12, 12)
TILE = CELL - 7
START_COLOURS = {space: colour for colour, space in STARTS.items()}


def paint(painter: QPainter, theme: Colours, playing: Container[Colour]) -> None:
    fill(painter, FRAME, theme.base, 34, pen(theme.border, 3))
    for quarters, colour in enumerate(COLOURS):
        _home(painter, theme, colour, quarters, colour in playing)
        if colour not in playing:
            fill(painter, yard(colour), mixed(BADGES[colour].colour, theme.base, 0.07), 30)
    for space in range(TRACK):
        tile(painter, theme, space)
        box, corner = square(centre(space), TILE), Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
        ink = theme.text if space in START_COLOURS else theme.muted
        write(painter, box.adjusted(7, 2, 0, 0), str(space), ink, 27, bold=False, align=corner)


def frame(painter: QPainter, colour: Colour) -> None:
    """The board's edge, in the colour of the party whose turn it is."""
    painter.setPen(pen(BADGES[colour].colour, 12))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(FRAME, 34, 34)


def divides(painter: QPainter, theme: Colours) -> None:
    for quarters in range(len(COLOURS)):
        divide = QLineF(turned(5.8, 5.8, quarters), turned(6.2, 6.2, quarters))
        for colour_of_line, width in ((theme.base, 26), (theme.text, 14)):
            painter.setPen(pen(colour_of_line, width))
            painter.drawLine(divide)


def _home(painter: QPainter, theme: Colours, colour: Colour, quarters: int, playing: bool) -> None:
    own = BADGES[colour].colour
    for step, space in enumerate(HOME_RUN[:-1]):
        share = 0.25 + 0.04 * step if playing else 0.1
        fill(painter, square(centre(space, colour), TILE), mixed(own, theme.base, share), 13)
    painter.setPen(pen(theme.base, 7))
    painter.setBrush(mixed(own, theme.base, 0.45 if playing else 0.14))
    painter.drawPolygon(QPolygonF([turned(x, y, quarters) for x, y in ((6, 6), (7.5, 7.5), (6, 9))]))


def tile(painter: QPainter, theme: Colours, space: int) -> None:
    box, start = square(centre(space), TILE), START_COLOURS.get(space)
    ground = mixed(BADGES[start].colour, theme.base, 0.3) if start else QColor(theme.raised)
    fill(painter, box, ground, 13, pen(BADGES[start].colour if start else theme.border, 3))
    if space in STARS:
        corners = ((31 if index % 2 == 0 else 13, index * pi / 5) for index in range(10))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(BADGES[start].colour) if start else mixed(theme.muted, theme.raised, 0.5))
        painter.drawPolygon(
            QPolygonF([box.center() + QPointF(5 + far * sin(way), 9 - far * cos(way)) for far, way in corners])
        )
