"""Most rows and cards look as they did a moment ago, so each look is drawn once."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPixmap

from fracas_ui.platform import theme


@lru_cache(maxsize=300)
def _place(look: Hashable) -> list[QPixmap]:
    return []


def paint_once(
    painter: QPainter, box: QRect, font: QFont, look: Hashable, draw: Callable[[QPainter, QRectF], None]
) -> None:
    """`look` is all that `draw` depends on, besides the theme, the font and the size of its box."""
    ratio = painter.device().devicePixelRatioF()
    kept = _place((look, box.width(), box.height(), theme.colours().name, font.key(), ratio))
    if not kept:
        kept.append(picture := QPixmap(box.size().expandedTo(QSize(1, 1)) * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as own:
            own.setRenderHint(QPainter.RenderHint.Antialiasing)
            own.setFont(font)
            draw(own, QRectF(0, 0, box.width(), box.height()))
    painter.drawPixmap(box.topLeft(), kept[0])
