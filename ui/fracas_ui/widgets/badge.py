"""A side's mark: a shape as well as a colour, so that colour never carries the meaning alone."""

from functools import lru_cache
from math import cos, radians, sin

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QIcon, QPainter, QPainterPath, QPaintEvent, QPixmap, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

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


class Badge(Struct, frozen=True):
    colour: str
    shape: int
    mark: str = ""  # the number or the initial of one of the side

    @property
    def ink(self) -> str:
        """The colour for text that is written on the side's colour."""
        colour = QColor(self.colour)
        return "#10141c" if 0.3 * colour.redF() + 0.6 * colour.greenF() + 0.1 * colour.blueF() > 0.56 else "#ffffff"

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

    def paint_token(self, painter: QPainter, box: QRectF, *, inverted: bool = False) -> None:
        """The shape with its mark. `inverted` is for drawing on the side's own colour."""
        ground, ink = (self.ink, self.colour) if inverted else (self.colour, self.ink)
        painter.fillPath(self.path(box.center(), box.height() * 0.44), QColor(ground))
        font = QFont(painter.font())
        font.setPixelSize(max(1, round(box.height() * (0.54 if len(self.mark) < 2 else 0.46))))
        font.setBold(True)
        width = QFontMetricsF(font).horizontalAdvance(self.mark)
        painter.save()
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.translate(box.center())
        painter.scale(min(1, 0.72 * box.height() / max(1, width)), 1)  # a long mark is narrower, and no lower
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        painter.drawText(box.translated(-box.center()), flags, self.mark)
        painter.restore()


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


class Token(QWidget):
    """A badge with its mark, to stand beside a heading."""

    def __init__(self) -> None:
        super().__init__()
        self.badge: Badge | None = None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_badge(self, badge: Badge | None) -> None:
        self.badge = badge
        self.setVisible(badge is not None)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * round(self.fontMetrics().height() * 1.5)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.badge:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.badge.paint_token(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1))
