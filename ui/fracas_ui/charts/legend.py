"""A chart's series, which differ by line, marker or hatching as well as by colour, and their legend."""

from msgspec import Struct
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from fracas.narration.colours import legible
from fracas.narration.shorten import brief
from fracas_ui.platform import theme
from fracas_ui.widgets.plain import tip

DASHES: tuple[tuple[float, ...], ...] = ((), (4, 2), (1, 2), (5, 2, 1, 2), (8, 3), (2, 2), (5, 2, 1, 2, 1, 2), (1, 4))
MARKERS = ("o", "s", "t1", "d", "t", "star", "+")  # seven against eight colours, so that a repeat is far off
MARKER_SIZE = 7
HATCHES = (
    Qt.BrushStyle.NoBrush,
    Qt.BrushStyle.BDiagPattern,
    Qt.BrushStyle.Dense6Pattern,
    Qt.BrushStyle.FDiagPattern,
    Qt.BrushStyle.CrossPattern,
    Qt.BrushStyle.VerPattern,
    Qt.BrushStyle.DiagCrossPattern,
    Qt.BrushStyle.HorPattern,
)
NEUTRAL = "grey"
SWATCH = 32


class Look(Struct, frozen=True):
    index: int
    own_colour: str = ""
    marked: bool = False

    @property
    def colour(self) -> QColor:
        if self.own_colour == NEUTRAL:
            return QColor(theme.colours().muted)
        colours = theme.colours()
        if self.own_colour:
            return QColor(legible(self.own_colour, colours.base))
        return QColor(colours.series[self.index % len(colours.series)])

    @property
    def pen(self) -> QPen:
        pen = QPen(self.colour, 2)
        pen.setCosmetic(True)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if dashes := DASHES[self.index % len(DASHES)]:
            pen.setDashPattern(dashes)
        return pen

    @property
    def marker(self) -> str | None:
        return MARKERS[self.index % len(MARKERS)] if self.marked else None

    @property
    def hatch(self) -> QBrush:
        return QBrush(QColor(theme.colours().base), HATCHES[self.index % len(HATCHES)])


class Key(QWidget):
    """One entry of a legend: a sample of a line or of a bar, and its name as plain text."""

    def __init__(self, name: str, look: Look, *, bar: bool) -> None:
        super().__init__()
        self._text, self._look, self._bar = brief(name, 48), look, bar
        self.setAccessibleName(name)
        self.setToolTip(tip(name))

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(SWATCH + metrics.horizontalAdvance(self._text) + 16, metrics.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        look, middle = self._look, self.height() // 2
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.colours().text))
            painter.drawText(self.rect().adjusted(SWATCH + 5, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self._text)
            if self._bar:
                for fill in (QBrush(look.colour), look.hatch):
                    painter.fillRect(QRect(8, middle - 6, SWATCH - 8, 12), fill)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(look.pen)
            painter.drawLine(0, middle, SWATCH, middle)
            if look.marker:
                painter.translate(SWATCH / 2, middle)
                drawSymbol(painter, look.marker, MARKER_SIZE, QPen(Qt.PenStyle.NoPen), QBrush(look.colour))
