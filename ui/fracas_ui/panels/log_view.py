"""Draws the log's rows, each as tall as its wrapped text."""

from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QKeyEvent, QPainter, QResizeEvent, QStaticText, QTransform
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QStyleOptionViewItem

from fracas.narration.log_text import summary
from fracas_ui.models.log import LogModel, LogRow
from fracas_ui.models.rows import ROOT, Index
from fracas_ui.platform import theme
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.painting import draw_icon, fill, tone_colour
from fracas_ui.widgets.plain import caption, short
from fracas_ui.widgets.rich import span
from fracas_ui.widgets.table import RowTable

MOST_OFFERED = 8
STRONG = ("fall", "victory")


class LogView(RowTable):
    entry_opened = Signal(object)  # a LogEntry
    correction_requested = Signal(object, bool)  # a LogEntry, and whether to strike it

    def __init__(self, model: LogModel) -> None:
        self.log, self._measured_for = model, 0
        super().__init__(model, "Combat log")
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_RowDelegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._open)
        model.rowsInserted.connect(self._measure)

    def text_of(self, row: LogRow) -> QStaticText:
        room = self.width() - self.verticalScrollBar().sizeHint().width() - self.indent(row) - 4 * UNIT
        return _laid_out(_html(row), room, self.font().toString())

    def indent(self, row: LogRow) -> int:
        return 2 * UNIT + (self.fontMetrics().height() + 2 * UNIT if row.kind in ("turn", "entry") else 0)

    def _measure(self, parent: Index = ROOT, first: int = 0, last: int | None = None) -> None:
        for number in range(first, len(self.log.rows) if last is None else last + 1):
            row = self.log.rows[number]
            self.setRowHeight(
                number, round(self.text_of(row).size().height()) + UNIT * (3 if row.kind == "round" else 2)
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._measured_for != self.width():
            self._measured_for = self.width()
            self._measure()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange) and self._measured_for:
            self._measure()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Right, Qt.Key.Key_Left):
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Amend or strike an entry, or any of a turn's."""
        index = self.indexAt(event.pos())
        if entries := self.log.entries_in(self.log.rows[index.row()]) if index.isValid() else []:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for verb, strike in (("Amend", False), ("Strike", True)):
                menu.addSeparator()
                for entry in entries[-MOST_OFFERED:]:
                    text = caption(f"{verb}: {short(summary(entry), 60)}")
                    menu.addAction(text, partial(self.correction_requested.emit, entry, strike))
            menu.popup(event.globalPos())

    def _open(self, index: QModelIndex) -> None:
        row = self.log.rows[index.row()] if index.isValid() else None
        if row and row.entry:
            self.entry_opened.emit(row.entry)
        elif row and row.kind == "earlier":
            self.log.show_earlier()
        elif row and row.kind == "turn":
            self.log.toggle(row)
            self.setCurrentIndex(self.log.index(index.row(), 0))
            self.scrollTo(self.log.index(index.row() + (not row.opened), 0))


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, view: LogView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme.colours()
        row, box, line = view.log.rows[index.row()], QRectF(option.rect), view.fontMetrics().height()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.entry or row.opened:
            painter.fillRect(box, QColor(colours.raised))
        if (row.entry or view.hasFocus()) and view.selectionModel().isSelected(index):
            fill(painter, box.adjusted(2, 0, -2, 0), colours.selected, 4)
        token = QRectF(box.left() + 2 * UNIT - 1, box.top() + UNIT - 1, line + 2, line + 2)
        if row.badge:
            row.badge.paint_token(painter, token)
        elif row.kind == "turn":
            draw_icon(painter, token.adjusted(2, 2, -2, -2), "down" if row.opened else "right", colours.muted)
        painter.setFont(view.font())
        top = box.top() + UNIT * (2 if row.kind == "round" else 1)
        painter.drawStaticText(QPointF(box.left() + view.indent(row), top), view.text_of(row))
        painter.restore()


def _html(row: LogRow) -> str:
    colours = theme.colours()
    if row.kind in ("round", "earlier"):
        return span(row.text, colours.muted if row.kind == "round" else colours.accent, bold=True)
    colon = ":" * row.text[:1].isdecimal()  # or “Cultists 6 hits” would read as a name
    name = span(f"{row.name}{colon} ", colours.text, bold=True) if row.name else ""
    details = "".join(f"<br>{span(each, colours.muted)}" for each in row.details)
    parts = (span(text, tone_colour(tone), bold=tone in STRONG) for text, tone in row.parts)
    return name + span("; ", colours.muted).join(parts) + details


@lru_cache(maxsize=1000)
def _laid_out(html: str, width: int, font_name: str) -> QStaticText:
    text, font = QStaticText(html), QFont()
    font.fromString(font_name)
    text.setTextFormat(Qt.TextFormat.RichText)
    text.setTextWidth(max(width, 40))
    text.prepare(QTransform(), font)
    return text
