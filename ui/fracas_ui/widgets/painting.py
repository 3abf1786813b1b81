"""The strokes that the window's own views are drawn with, so that they all look alike."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap

from fracas.narration.shorten import cut_to_fit
from fracas_ui.platform import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def sized(font: QFont, scale: float = theme.BODY, *, bold: bool = False) -> QFont:
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * scale)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def fitted(text: str, font: QFont, width: float) -> str:
    """As much of a text as fits, which may be none of it."""
    measure = QFontMetricsF(font).horizontalAdvance
    text = cut_to_fit(text, lambda each: measure(each) <= width + 1)
    return "" if text == "…" and measure(text) > width + 1 else text


def write(
    painter: QPainter, box: QRectF, text: str, colour: str | QColor, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> float:
    """Write one line, cut short if it is too long. Returns the width that it took."""
    text = fitted(text, font, box.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)
    return width_of(text, font)


def fill(
    painter: QPainter, box: QRectF, colour: str | QColor, corner: float, edge: str | QColor = "", width: float = 1
) -> None:
    painter.setPen(QPen(QColor(edge), width) if edge != "" else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(colour) if colour != "" else Qt.BrushStyle.NoBrush)
    inset = width / 2 if edge != "" else 0
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), corner, corner)


def mixed(colour: str, ground: str, share: float) -> QColor:
    """A share of a colour, laid over a ground."""
    pairs = zip(QColor(colour).getRgbF()[:3], QColor(ground).getRgbF()[:3], strict=True)  # type: ignore[index]
    return QColor.fromRgbF(*(top * share + under * (1 - share) for top, under in pairs))


def faded(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def draw_icon(painter: QPainter, box: QRectF, name: str, colour: str) -> None:
    pixmap = _tinted(name, colour, round(box.height() * painter.device().devicePixelRatioF()))
    painter.drawPixmap(box.toRect(), pixmap)


@lru_cache(maxsize=256)
def _tinted(name: str, colour: str, pixels: int) -> QPixmap:
    pixmap = theme.icon(name).pixmap(QSize(pixels, pixels), 1.0).copy()
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(colour))
    return pixmap


def health_colour(share: float) -> str:
    colours = theme.colours()
    return colours.good if share > 0.5 else colours.warning if share > 0.25 else colours.danger


def draw_bar(painter: QPainter, box: QRectF, share: float, colour: str) -> None:
    """Any share above nothing shows."""
    corner = box.height() / 2
    fill(painter, box, theme.colours().border, corner)
    if share > 0:
        width = max(box.height(), box.width() * min(share, 1))
        fill(painter, QRectF(box.left(), box.top(), width, box.height()), colour, corner)


def tone_colour(tone: str) -> str:
    """The colour of a moment, which is good or bad for the one who suffers it."""
    colours = theme.colours()
    return {
        "miss": colours.muted,
        "healing": colours.good,
        "critical": colours.danger,
        "capture": colours.danger,
        "fall": colours.danger,
        "victory": colours.accent,
    }.get(tone, colours.text)
