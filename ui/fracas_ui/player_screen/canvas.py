"""The few strokes that the player screen is drawn with. Lengths are those of a screen 720 high; the painter scales."""

import re
from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from fracas.narration.colours import contrast, legible
from fracas_ui.platform import theme
from fracas_ui.widgets import painting
from fracas_ui.widgets.badge import Badge

GAP, CORNER = 16, 14
SMALL, TEXT, LARGE, HUGE = 20, 26, 40, 56
LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_AMBER = "#e8a013"
_BREAK = re.compile(r"(?<=[:;,]) |(?<![:;,] \d)(?<![:;,] \d\d) (?!\d+\b)")
"""A number stays with the name before it, or, where it opens a clause, with the word after it."""
_SHRINKS_TO = 0.7  # of its size, before a text is cut short


class Canvas:
    """`badges` has each side's and each fighter's, since a Ludo party keeps its own colour in a team."""

    def __init__(self, painter: QPainter, badges: Mapping[tuple[str, str], Badge]) -> None:
        self.painter, self.colours, self._badges = painter, theme.colours(), badges
        self._font = QFont(painter.font())
        self._font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)

    # Colours.

    def badge(self, side: str, name: str = "") -> Badge:
        return self._badges.get((side, name)) or self._badges.get((side, "")) or Badge(self.colours.muted, 0)

    def side_ink(self, side: str, name: str = "") -> str:
        return legible(self.badge(side, name).colour, self.colours.base)

    def health_ink(self, level: int | None) -> str:
        colours = self.colours
        return (colours.muted, colours.danger, _AMBER, colours.good, colours.good)[level or 0]

    # Shapes.

    def fill(self, box: QRectF, colour: str | QColor, corner: float = CORNER, edge: str = "", width: float = 2) -> None:
        painting.fill(self.painter, box, colour, corner, edge, width)

    def mark(self, side: str, box: QRectF, colour: str = "", name: str = "") -> None:
        """A side's shape, at the left of a box."""
        badge = self.badge(side, name)
        Badge(colour or badge.colour, badge.shape).paint(self.painter, left(box, box.height()))

    # Text.

    def font(self, size: float, bold: bool = False) -> QFont:
        font = QFont(self._font)
        font.setPixelSize(max(1, round(size)))
        font.setBold(bold)
        return font

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return painting.width_of(text, self.font(size, bold))

    def write(
        self, box: QRectF, text: str, size: float, ink: str = "", *, bold: bool = False, align: Qt.AlignmentFlag = LEFT
    ) -> float:
        """One line, made smaller and then shorter until it fits. Gives the width that it took."""
        if not text or box.width() <= 0:
            return 0
        if (needed := self.width(text, size, bold)) > box.width():
            least = int(size * _SHRINKS_TO)
            size = max(least, int(size * box.width() / needed))
            while size > least and self.width(text, size, bold) > box.width():  # widths do not shrink evenly
                size -= 1
            text = self.cut(text, size, box.width(), bold)
        self.draw(box, text, self.font(size, bold), ink, align | Qt.AlignmentFlag.AlignVCenter)
        return self.width(text, size, bold)

    def fits(self, text: str, size: float, width: float, bold: bool = False) -> bool:
        """Whether `write` would get it all in."""
        return self.width(text, size * _SHRINKS_TO, bold) <= width

    def cut(self, text: str, size: float, width: float, bold: bool = False) -> str:
        return painting.fitted(text, self.font(size, bold), width)

    def lines(self, text: str, size: float, width: float, most: int, bold: bool = False) -> list[str]:
        """A text broken between words. What does not fit stays on the last line, for `write` to deal with."""
        lines = [""]
        for word in _BREAK.split(" ".join(text.split())):
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and len(lines) < most and self.width(longer, size, bold) > width:
                lines.append(word)
            else:
                lines[-1] = longer
        return lines

    def paragraph(self, box: QRectF, text: str, size: float, ink: str = "", *, bold: bool = False) -> float:
        """As many lines as fit, from the top, in smaller type if that gets it all in. Gives the height that it took."""
        for tried in (size, size * 0.87, size * _SHRINKS_TO):
            pitch = tried * 1.25
            lines = self.lines(text, tried, box.width(), int(box.height() / pitch), bold)
            if self.width(lines[-1], tried, bold) <= box.width():
                break
        for index, line in enumerate(lines):
            self.write(QRectF(box.left(), box.top() + index * pitch, box.width(), pitch), line, tried, ink, bold=bold)
        return len(lines) * pitch

    def draw(self, box: QRectF, text: str, font: QFont, ink: str, align: Qt.AlignmentFlag) -> None:
        self.painter.setFont(font)
        self.painter.setPen(QColor(ink or self.colours.text))
        self.painter.drawText(box, align | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine, text)


def ink_on(ground: str) -> str:
    return max("#ffffff", "#10141c", key=lambda ink: contrast(ink, ground))


def inset(box: QRectF, across: float, down: float) -> QRectF:
    return box.adjusted(across, down, -across, -down)


def top(box: QRectF, height: float) -> QRectF:
    return QRectF(box.left(), box.top(), box.width(), height)


def bottom(box: QRectF, height: float) -> QRectF:
    return QRectF(box.left(), box.bottom() - height, box.width(), height)


def left(box: QRectF, width: float) -> QRectF:
    return QRectF(box.left(), box.top(), width, box.height())


def below(box: QRectF, height: float) -> QRectF:
    """What is left of a box under so much of it."""
    return box.adjusted(0, height, 0, 0)


def after(box: QRectF, width: float) -> QRectF:
    return box.adjusted(width, 0, 0, 0)
