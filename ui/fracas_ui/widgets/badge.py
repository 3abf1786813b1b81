"""A side's mark: a shape as well as a colour, so that colour never carries the meaning alone."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF

# Corners, the angle of the first, and a scale that gives each about the same area. No corners is a circle.
SHAPES = (
    (0, 0, 1.0),
    (4, 45, 1.24),
    (4, 0, 1.22),
    (6, 0, 1.1),
    (3, -90, 1.3),
    (5, -90, 1.12),
    (3, 90, 1.3),
    (8, 22.5, 1.05),
)


@dataclass(frozen=True)
class Badge:
    colour: str
    shape: int

    def path(self, centre: QPointF, radius: float) -> QPainterPath:
        corners, first, scale = SHAPES[self.shape % len(SHAPES)]
        path = QPainterPath()
        if corners:
            angles = (radians(first + 360 * index / corners) for index in range(corners))
            path.addPolygon(QPolygonF([centre + QPointF(cos(each), sin(each)) * radius * scale for each in angles]))
            path.closeSubpath()
        else:
            path.addEllipse(centre, radius, radius)
        return path

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillPath(self.path(box.center(), min(box.width(), box.height()) * 0.38), QColor(self.colour))


@lru_cache(maxsize=64)
def badge_icon(badge: Badge) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        badge.paint(painter, QRectF(4, 4, 56, 56))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
