"""Where squares are in the scene."""

from collections.abc import Collection, Iterator
from math import floor

from PySide6.QtCore import QLineF, QPointF, QRectF

from fracas.core.grid import Square

CELL = 100
"""A square's side, in the scene's units."""


def box(square: Square) -> QRectF:
    return QRectF(square[0] * CELL, square[1] * CELL, CELL, CELL)


def centre(square: Square) -> QPointF:
    return QPointF((square[0] + 0.5) * CELL, (square[1] + 0.5) * CELL)


def square_at(point: QPointF) -> Square:
    return floor(point.x() / CELL), floor(point.y() / CELL)


def runs(squares: Collection[Square]) -> Iterator[QRectF]:
    """Some squares as few boxes: each is a run along a row."""
    known = set(squares)
    for x, y in squares:
        if (x - 1, y) not in known:
            end = x + 1
            while (end, y) in known:
                end += 1
            yield QRectF(x * CELL, y * CELL, (end - x) * CELL, CELL)


def outline(squares: Collection[Square]) -> list[QLineF]:
    """The edges between some squares and the rest."""
    known, edges = set(squares), []
    for x, y in known:
        left, top, right, bottom = x * CELL, y * CELL, (x + 1) * CELL, (y + 1) * CELL
        if (x - 1, y) not in known:
            edges.append(QLineF(left, top, left, bottom))
        if (x + 1, y) not in known:
            edges.append(QLineF(right, top, right, bottom))
        if (x, y - 1) not in known:
            edges.append(QLineF(left, top, right, top))
        if (x, y + 1) not in known:
            edges.append(QLineF(left, bottom, right, bottom))
    return edges


def between(one: Square, other: Square) -> list[Square]:
    """An unbroken line of squares, so that a quick stroke leaves no gap in a wall."""
    steps = max(abs(other[0] - one[0]), abs(other[1] - one[1]), 1)
    return [
        (round(one[0] + (other[0] - one[0]) * step / steps), round(one[1] + (other[1] - one[1]) * step / steps))
        for step in range(steps + 1)
    ]
