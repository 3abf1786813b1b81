"""Prints the log's web page as a PDF. Each piece is laid out by itself, so a long log costs no more for each page."""

import sys
from collections.abc import Iterable
from contextlib import suppress

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
    QTextTable,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from fracas.errors import BadInputError
from fracas.formats.export import page
from fracas.formats.export.account import NOTHING_YET
from fracas.formats.export.accounting import accounts
from fracas.formats.export.inks import MUTED
from fracas.formats.export.svg import FONT, WIDTH, Picture
from fracas.session.session import Encounter, Session
from fracas_ui.platform import theme
from fracas_ui.platform.picture import decoded

_SHARPNESS = 3  # pixels of a map's picture to one unit of the page
MARGIN_MM = 17
FOOTER, CHART_GAP = 30, 22  # in the page's own pixels, of which WIDTH span the text
LEAST_LINE = 8  # no line of a table fits in this


def render(
    encounters: Iterable[Encounter],
    *,
    brief: bool = False,
    players: bool = False,
    recap: bool = False,
    session: Session | None = None,
) -> bytes:
    if QApplication.instance() is None:
        # Windows always has a desktop, and its offscreen platform knows none of the system's fonts.
        QApplication(["fracas", "-platform", "windows" if sys.platform == "win32" else "offscreen"])  # Qt keeps it
    told, buffer = accounts(encounters, brief=brief, players=players, recap=recap, session=session), QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = _writer(buffer, page.title(told))
    with QPainter(writer) as painter:
        press = _Press(writer, painter)
        for account in told:
            press.turn_page(account.title)
            for piece in page.body(account):
                press.add(piece)
        if not told:
            press.add(NOTHING_YET)
    return bytes(buffer.data().data())


def _writer(buffer: QBuffer, title: str) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Fracas")
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(MARGIN_MM, MARGIN_MM, MARGIN_MM, MARGIN_MM / 2), QPageLayout.Unit.Millimeter)
    writer.setResolution(96)
    return writer


def paper() -> QTextDocument:
    """A document with the printed page's styles, whatever the window's theme and text size."""
    document, font = QTextDocument(), QFont(theme.font_family())
    font.setPixelSize(13)
    # Alternate forms of brackets and signs have no character of their own, so they could not be searched or copied.
    font.setFeature(QFont.Tag("calt"), 0)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    document.setDefaultFont(font)
    document.setDefaultStyleSheet(page.stylesheet("print"))
    document.setUseDesignMetrics(True)
    return document


def paint(painter: QPainter, picture: Picture, top: float = 0) -> None:
    """Draw a picture WIDTH wide, in the page's own font."""
    if backdrop := picture.backdrop:
        with suppress(BadInputError):  # a map is drawn without a picture that cannot be read
            found, (x, y) = decoded(backdrop.data), backdrop.corner
            box = QRectF(x, top + y, backdrop.width, backdrop.width * found.height_per_width)
            painter.save()
            painter.setClipRect(QRectF(0, top, *backdrop.window))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(box, found.at_least(backdrop.width * _SHARPNESS))
            painter.restore()
    svg = picture.svg.replace(FONT, f'font-family="{theme.font_family()}"', 1)
    QSvgRenderer(svg.encode()).render(painter, QRectF(0, top, WIDTH, picture.height))


class _Press:
    """Puts pieces one below another, and turns the page before one that does not fit."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self._painter, self._document = writer, painter, paper()
        self._document.setDocumentMargin(0)
        scale = writer.width() / WIDTH
        painter.scale(scale, scale)
        self._height = writer.height() / scale - FOOTER
        self._title, self._pages, self._y = "", 0, 0.0

    def turn_page(self, title: str) -> None:
        if self._pages:
            self._writer.newPage()
        self._title, self._pages, self._y = title, self._pages + 1, 0
        painter, font = self._painter, self._document.defaultFont()
        font.setPixelSize(10)
        painter.setFont(font)
        painter.setPen(QColor(MUTED))
        foot, bottom = QRectF(0, self._height, WIDTH, FOOTER), Qt.AlignmentFlag.AlignBottom
        painter.drawText(foot, bottom, painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, WIDTH - 80))
        painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, f"Page {self._pages}")

    def add(self, piece: str | Picture) -> None:
        if isinstance(piece, Picture):
            self._make_room(CHART_GAP, piece.height)
            paint(self._painter, piece, self._y)
            self._y += piece.height
        elif piece:
            self._add_text(piece)

    def _make_room(self, gap: float, height: float) -> None:
        if self._y and self._y + gap + height > self._height:
            self.turn_page(self._title)
        elif self._y:
            self._y += gap

    def _add_text(self, markup: str) -> None:
        document = self._document
        document.setHtml(f"<body>{markup}</body>")
        document.setTextWidth(WIDTH)
        self._make_room(document.begin().blockFormat().topMargin(), height := document.size().height())
        top = 0.0
        if height > self._height:  # more than a page: Qt finds where it can break
            document.setPageSize(QSizeF(WIDTH, self._height))
            for frame in document.rootFrame().childFrames():
                if isinstance(frame, QTextTable):
                    self._keep_rows_whole(frame)
            for _ in range(document.pageCount() - 1):
                self._paint(top, self._height)
                self.turn_page(self._title)
                top += self._height
            height = document.documentLayout().frameBoundingRect(document.rootFrame()).height() - top
        self._paint(top, height)

    def _keep_rows_whole(self, table: QTextTable) -> None:
        """Qt would break a row between two of its lines. Unless it is long, the row above is padded to push it on."""
        layout, columns = self._document.documentLayout(), range(table.columns())
        for row in range(2, table.rows()):
            boxes = [
                layout.blockBoundingRect(table.cellAt(row, each).firstCursorPosition().block()) for each in columns
            ]
            top, bottom = min(box.top() for box in boxes), max(box.bottom() for box in boxes)
            left = -top % self._height
            if left < bottom - top < self._height / 3:
                for cell in (table.cellAt(row - 1, each) for each in columns):
                    style = cell.format().toTableCellFormat()
                    style.setBottomPadding(style.bottomPadding() + left - LEAST_LINE)
                    cell.setFormat(style)

    def _paint(self, top: float, height: float) -> None:
        self._painter.save()
        self._painter.translate(0, self._y - top)
        self._document.drawContents(self._painter, QRectF(0, top, WIDTH, height))
        self._painter.restore()
        self._y += height
