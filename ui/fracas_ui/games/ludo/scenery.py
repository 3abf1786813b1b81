"""Draws what never moves: yards, track, stars, home columns and great divides."""

from collections.abc import Mapping
from math import cos, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from fracas.games.ludo.board import COLOURS, HOME_RUN, STARS, STARTS, TRACK, Colour
from fracas.games.ludo.party import PIECES
from fracas_ui.games.ludo.geometry import CELL, SIDE, centre, square, turned, yard_spot
from fracas_ui.games.ludo.inks import BADGES, fill, ink_on, mixed, pen, write
from fracas_ui.platform.theme import Colours

TILE = CELL - 7
START_COLOURS = {space: colour for colour, space in STARTS.items()}


def paint(painter: QPainter, theme: Colours, names: Mapping[Colour, str]) -> None:
    """`names` has the party of each colour that is playing."""
    fill(painter, QRectF(0, 0, SIDE, SIDE).adjusted(-14, -14, 14, 14), theme.base, 34, pen(theme.border, 3))
    for quarters, colour in enumerate(COLOURS):
        _yard(painter, theme, colour, names.get(colour))
        _home(painter, theme, colour, quarters, colour in names)
    for space in range(TRACK):
        tile(painter, theme, space)
        box, corner = square(centre(space), TILE), Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
        ink = theme.text if space in START_COLOURS else theme.muted
        write(painter, box.adjusted(7, 2, 0, 0), str(space), ink, 23, bold=False, align=corner)


def divides(painter: QPainter, theme: Colours) -> None:
    for quarters in range(len(COLOURS)):
        divide = QLineF(turned(5.62, 5.62, quarters), turned(6.38, 6.38, quarters))
        for colour_of_line, width in ((theme.base, 30), (theme.text, 15)):
            painter.setPen(pen(colour_of_line, width))
            painter.drawLine(divide)


def _yard(painter: QPainter, theme: Colours, colour: Colour, name: str | None) -> None:
    own, box = BADGES[colour].colour, square(centre("yard", colour), 6 * CELL - 16)
    fill(painter, box, mixed(own, theme.base, 1 if name else 0.13), 30)
    lawn = box.adjusted(0.85 * CELL, 1.25 * CELL, -0.85 * CELL, -0.65 * CELL)
    fill(painter, lawn, mixed(own, theme.base, 0.1 if name else 0.04), 46)
    for number in range(1, PIECES + 1):
        painter.fillPath(
            BADGES[colour].path(yard_spot(colour, number), 52), mixed(own, theme.base, 0.26 if name else 0.12)
        )
    if name:
        write(painter, QRectF(box.left() + 30, box.top() + 16, box.width() - 60, CELL), name, ink_on(colour), 54)


def _home(painter: QPainter, theme: Colours, colour: Colour, quarters: int, playing: bool) -> None:
    own = BADGES[colour].colour
    for step, space in enumerate(HOME_RUN[:-1]):
        share = 0.3 + 0.1 * step if playing else 0.16
        fill(painter, square(centre(space, colour), TILE), mixed(own, theme.base, share), 13)
    painter.setPen(pen(theme.base, 7))
    painter.setBrush(mixed(own, theme.base, 1 if playing else 0.22))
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
