"""The parties' colours and shapes, and the few strokes that the board is drawn with."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from fracas.games.ludo.board import INKS, Colour
from fracas_ui.widgets.badge import Badge

WHITE, BLACK = "#ffffff", "#171b26"
BADGES = {colour: Badge(ink, shape) for shape, (colour, ink) in enumerate(INKS.items())}


def ink_on(colour: Colour) -> str:
    """The colour for text that is drawn on a party's colour."""
    return BLACK if colour == "yellow" else WHITE


def pen(colour: str | QColor, width: float, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def fill(painter: QPainter, box: QRectF, colour: str | QColor, corner: float, edge: QPen | None = None) -> None:
    painter.setPen(edge or QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, corner, corner)


def font_of(painter: QPainter, size: float, bold: bool = True) -> QFont:
    font = QFont(painter.font())
    font.setPixelSize(max(1, round(size)))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def width_of(painter: QPainter, text: str, size: float, bold: bool = True) -> float:
    return QFontMetricsF(font_of(painter, size, bold)).horizontalAdvance(text)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str,
    size: float,
    *,
    bold: bool = True,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter,
    least: float = 0,
) -> None:
    """Write one line. One that is too long shrinks as far as `least`, if that is given, and is then cut short."""
    if least and text:
        size = max(least, min(size, int(size * (box.width() - 4) / width_of(painter, text, size, bold))))
    font = font_of(painter, size, bold)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width()))
