"""The board as it is painted: a cell is CELL units wide."""

from functools import cache
from math import ceil, hypot, sqrt

from PySide6.QtCore import QPointF, QRectF

from fracas.games.ludo import board, places
from fracas.games.ludo.board import COLOURS, HOME_RUN, TRACK, Colour, Facing, Space

CELL = 100
SIDE = places.CELLS * CELL
RADIUS = 43  # of a piece that has its space to itself


def turned(x: float, y: float, quarters: int) -> QPointF:
    """A point of red's quarter, given in cells, as it lies in a later quarter."""
    return QPointF(*places.turned(x, y, quarters)) * CELL


def centre(space: Space, colour: Colour = "red") -> QPointF:
    return QPointF(*places.centre(space, colour)) * CELL


def square(middle: QPointF, side: float = CELL) -> QRectF:
    return QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)


def yard(colour: Colour) -> QRectF:
    return square(centre("yard", colour), 6 * CELL - 20)


def yard_spot(colour: Colour, number: int) -> QPointF:
    """The pieces wait in a row at the foot of their yard."""
    box = yard(colour)
    return QPointF(box.center().x() + (number - 2.5) * 1.16 * CELL, box.bottom() - 0.84 * CELL)


def home_spot(colour: Colour, index: int) -> tuple[QPointF, float]:
    """The centre and the radius of each piece that is home, in the order that fills the triangle from its tip."""
    x, y = ((7.02, 7.5), (6.38, 7.5), (6.36, 6.84), (6.36, 8.16))[index]
    return turned(x, y, COLOURS.index(colour)), 32


def shared(middle: QPointF, index: int, count: int) -> tuple[QPointF, float]:
    """The centre and the radius of one of `count` pieces on a space. They spill over its edge, to stay legible."""
    if count == 1:
        return middle, RADIUS
    if count == 2:
        return middle + QPointF(1, 1) * (index - 0.5) * 44, 33
    across = ceil(sqrt(count))
    row, column = divmod(index, across)
    pitch = 1.1 * CELL / across
    return middle + QPointF(column - (across - 1) / 2, row - (ceil(count / across) - 1) / 2) * pitch, pitch * 0.53


def heading(space: int, facing: Facing) -> QPointF:
    """The direction that a piece looks in, one unit long."""
    way = centre((space + board.step(facing)) % TRACK) - centre(space)
    return way / hypot(way.x(), way.y())


@cache
def _cells(colour: Colour) -> list[tuple[Space, QRectF]]:
    spaces: list[Space] = [*range(TRACK), *HOME_RUN[:-1]]
    home = square(QPointF(SIDE / 2, SIDE / 2), 3 * CELL)
    yard = square(centre("yard", colour), 6 * CELL)
    return [*((space, square(centre(space, colour))) for space in spaces), ("home", home), ("yard", yard)]


def space_at(point: QPointF, colour: Colour) -> Space | None:
    """The space under a point, if a piece of this colour can stand there."""
    return next((space for space, cell in _cells(colour) if cell.contains(point)), None)
