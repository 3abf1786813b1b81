"""A brief animation that only ever decorates: the state has already changed, and input never waits for it."""

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

from fracas.dice.roller import signed
from fracas_ui.platform import theme
from fracas_ui.platform.settings import ANIMATIONS


class Motion(QVariantAnimation):
    def __init__(self, canvas: QWidget, milliseconds: int) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(milliseconds)
        self.setEasingCurve(QEasingCurve.Type.OutQuad)
        self.valueChanged.connect(self._repaint)
        self.finished.connect(self._repaint)

    def _repaint(self) -> None:
        self._canvas.update()

    def play(self) -> None:
        self.stop()
        if ANIMATIONS.get() and self._canvas.isVisible():
            self.start()

    @property
    def progress(self) -> float:
        return float(self.currentValue()) if self.state() == self.State.Running else 1.0


def pill_size(text: str, font: QFont) -> QSizeF:
    metrics = QFontMetricsF(font)
    return QSizeF(metrics.horizontalAdvance(text) + metrics.height() * 0.8, metrics.height() * 1.15)


def paint_pill(painter: QPainter, centre: QPointF, text: str, colour: str, font: QFont) -> None:
    """A word or a number that floats over a view."""
    box = QRectF(QPointF(), pill_size(text, font))
    box.moveCenter(centre)
    box.moveLeft(max(0, min(box.left(), painter.window().width() - box.width())))
    box.moveTop(max(0, box.top()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setFont(font)
    painter.setPen(QColor(theme.colours().on_accent))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def paint_hp_change(painter: QPainter, start: QPointF, change: int, progress: float, font: QFont) -> None:
    if progress < 1:
        font = QFont(font)
        font.setBold(True)
        font.setPixelSize(round(QFontInfo(font).pixelSize() * 1.3))
        painter.setOpacity(min(1.0, 5 * (1 - progress)))
        colour = theme.colours().danger if change < 0 else theme.colours().good
        paint_pill(painter, start - QPointF(0, 22 * progress), signed(change), colour, font)
        painter.setOpacity(1)
