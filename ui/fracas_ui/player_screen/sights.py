"""Draws the attack that is being aimed over a board or a map."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from fracas.ids import Id
from fracas.narration.projection import Aim
from fracas_ui.platform import theme


class Sights(QWidget):
    """It covers the scene's widget. `locate` gives a body's place in that."""

    def __init__(self, scene: QWidget, locate: Callable[[Id], QRect]) -> None:
        super().__init__(scene)
        self._locate = locate
        self.aim: Aim | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.aim and self.aim.bodies):
            return
        by, *targets = [QRectF(self._locate(each)) for each in self.aim.bodies]
        if by.isEmpty():
            return
        colours, width = theme.colours(), self.height() / 130
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, stroke in ((colours.base, width * 1.8), (colours.text, width)):  # a halo, so it shows on anything
                painter.setPen(QPen(QColor(ink), stroke, c=Qt.PenCapStyle.RoundCap))
                for target in (each for each in targets if not each.isEmpty()):
                    reach = target.width() * 0.5 + width * 1.6
                    painter.drawEllipse(target.center(), reach, reach)
                    line = QLineF(by.center(), target.center())
                    if (length := line.length()) > by.width() * 0.6 + reach:
                        painter.drawLine(line.pointAt(by.width() * 0.6 / length), line.pointAt(1 - reach / length))
