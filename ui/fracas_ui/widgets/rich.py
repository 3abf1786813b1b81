"""Formatted text with drawn dice and words that explain themselves. Whatever goes in must be escaped."""

from collections.abc import Callable
from html import escape
from math import cos, radians, sin
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen, QPolygonF, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.plain import tip

CORNERS = {4: 3, 6: 4, 8: 4, 10: 5, 12: 5}  # of each die's outline; the others are hexagons


def span(
    text: str, colour: str = "", *, help: str = "", bold: bool = False, small: bool = False, struck: bool = False
) -> str:
    styles = (
        colour and f"color:{colour}",
        bold and "font-weight:600",
        small and "font-size:small",
        struck and "text-decoration:line-through",
    )
    title = f' title="{escape(tip(help))}"' if help else ""
    return (
        f'<a style="{";".join(style for style in styles if style)}"{title}>{escape(text).replace(chr(10), "<br>")}</a>'
    )


class RichText(QTextBrowser):
    """With `fitted` it is as tall as its text; otherwise it scrolls."""

    def __init__(self, name: str, *, fitted: bool = False) -> None:
        super().__init__()
        self._write: Callable[[], str] = str
        self._fitted, self._html, self._look = fitted, "", ("", "")
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if fitted else Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document().setDocumentMargin(0)
        if fitted:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def write(self, html: Callable[[], str]) -> None:
        """Show what `html` returns. It is called again when the theme or the text size changes."""
        self._write = html
        text, look = html(), self._present_look()
        if (text, look) != (self._html, self._look):
            self._html, self._look = text, look
            self.document().clear()
            self.setHtml(text)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange) and self.isVisible():
            self._keep_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._keep_up()
        super().showEvent(event)

    def _keep_up(self) -> None:
        """Text that is out of sight waits for this until it is shown: its encounter may have been closed."""
        if self._html and self._look != self._present_look():
            self.write(self._write)

    def _present_look(self) -> tuple[str, str]:
        return theme.colours().name, self.font().key()

    def sizeHint(self) -> QSize:
        return QSize(100, int(self.document().size().height()) + 2) if self._fitted else super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() if self._fitted else QSize(60, 40)

    def die(self, sides: int, face: int, kept: bool, colour: str) -> str:
        size = round(self.fontMetrics().height() * 2)
        source = f"die:{sides}/{face}/{int(kept)}/{QColor(colour).rgb()}/{size}"
        return f'<img src="{source}" alt="{face}" width="{size}" height="{size}" style="vertical-align:middle">'

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Only dice are ever loaded: never a file."""
        url = QUrl(name)
        return _draw_die(self, *map(int, url.path().split("/"))) if url.scheme() == "die" else None


def _draw_die(view: RichText, sides: int, face: int, kept: int, rgb: int, size: int) -> QImage:
    colours, pixels = theme.colours(), round(size * view.devicePixelRatioF())
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    fill = QColor.fromRgb(rgb) if kept else QColor(colours.base)
    corners = CORNERS.get(sides, 6)
    radius, drop = {4: (54, 12), 6: (53, 0)}.get(sides, (45, 0))
    angles = (radians(360 * index / corners + (45 if sides == 6 else -90)) for index in range(corners))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / 100, pixels / 100)
        painter.setPen(QPen(fill if kept else QColor(colours.muted), 5, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(fill)
        painter.drawPolygon(
            QPolygonF([QPointF(50 + radius * cos(each), 50 + drop + radius * sin(each)) for each in angles])
        )
        font = QFont(view.font())
        font.setPixelSize(42 if face < 100 else 30)
        font.setBold(True)
        font.setStrikeOut(not kept)
        painter.setFont(font)
        painter.setPen(QColor(Badge(fill.name(), 0).ink if kept else colours.muted))
        painter.drawText(QRectF(0, drop * 0.8, 100, 100), Qt.AlignmentFlag.AlignCenter, str(face))
    return image
