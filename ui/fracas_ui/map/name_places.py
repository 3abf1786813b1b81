"""Finds room for names on a map. One that would cover a token or another name is left out."""

from collections.abc import Iterable
from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF

from fracas.core.grid import Map, Square

_SLACK = 0.12  # of a square: so much of one can be covered without hiding what stands on it


class NamePlaces:
    """It measures in squares."""

    def __init__(self, grid: Map, occupied: Iterable[Square]) -> None:
        self._floor = QRectF(0, 0, grid.width, grid.height)
        self._occupied = set(occupied)
        self._names: dict[Square, list[QRectF]] = {}

    def take(self, square: Square, width: float, height: float) -> QPointF | None:
        """The middle of a free place below, beside or above a square."""
        (x, y), across, down = square, (width + 1.1) / 2, (height + 1.06) / 2
        for dx, dy in ((0, down), (across, 0), (-across, 0), (0, -down)):
            box = QRectF(x + 0.5 + dx - width / 2, y + 0.5 + dy - height / 2, width, height)
            near = _under(box)
            free = self._occupied.isdisjoint(_under(box.adjusted(_SLACK, _SLACK, -_SLACK, -_SLACK)))
            clear = not any(box.intersects(other) for each in near for other in self._names.get(each, ()))
            if free and clear and self._floor.contains(box):
                for each in near:
                    self._names.setdefault(each, []).append(box)
                return box.center()
        return None


def _under(box: QRectF) -> list[Square]:
    return [
        (x, y) for x in range(floor(box.left()), ceil(box.right())) for y in range(floor(box.top()), ceil(box.bottom()))
    ]
