"""A read-only table of figures, which sorts by value and keeps its selection by key."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from fracas_ui.models.rows import ROOT, Index, Role
from fracas_ui.widgets.plain import tip

LEAST_LETTERS = 18  # of a column of words, however little room there is


class Cell(NamedTuple):
    text: str
    value: float | None = None  # what a figure sorts by; words have none


class Row(NamedTuple):
    key: Hashable
    cells: Sequence[Cell]


class FigureModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.headers: Sequence[str] = ()
        self.rows: list[Row] = []
        self.words = 0  # how many of the first columns hold words
        self._sorted_by = (-1, Qt.SortOrder.AscendingOrder)

    def fill(self, headers: Sequence[str], rows: Sequence[Row], words: int) -> None:
        self.beginResetModel()
        self.headers, self.words = headers, words
        self.rows = [rows[place] for place in self._order(rows)]
        self.endResetModel()

    def _order(self, rows: Sequence[Row]) -> list[int]:
        (column, order), places = self._sorted_by, list(range(len(rows)))
        if 0 <= column < len(self.headers):
            cells = [row.cells[column] for row in rows]
            keys = [(-1 if cell.value is None else cell.value, cell.text.casefold()) for cell in cells]
            places.sort(key=keys.__getitem__, reverse=order == Qt.SortOrder.DescendingOrder)
        return places

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by = column, order
        self.layoutAboutToBeChanged.emit()
        places, held = self._order(self.rows), self.persistentIndexList()
        self.rows = [self.rows[place] for place in places]
        self.changePersistentIndexList(held, [self.index(places.index(old.row()), old.column()) for old in held])
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if column < self.words else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Role.DisplayRole:
            return self.rows[index.row()].cells[index.column()].text
        if role == Role.ToolTipRole and index.column() < self.words:
            return tip(self.data(index))
        return self._alignment(index.column()) if role == Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.headers):
            return None
        if role == Role.DisplayRole:
            return self.headers[section]
        return self._alignment(section) if role == Role.TextAlignmentRole else None


class NumberTable(QTableView):
    """Where it is sortable, a click on a heading sorts by that column, and so does Space on one of its cells."""

    picked = Signal(object)  # the key of a row, on a click or Enter

    def __init__(self, name: str, *, sortable: bool = True) -> None:
        super().__init__()
        self.figures = FigureModel(self)
        self.setModel(self.figures)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # names in a series differ only at the end
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.DescendingOrder)
        self.setSortingEnabled(sortable)
        self.clicked.connect(self._pick)

    def fill(self, headers: Sequence[str], rows: Sequence[Row], words: int = 1) -> None:
        current, scrolled = self.currentIndex(), self.verticalScrollBar().value()
        key, column = self.figures.rows[current.row()].key if current.isValid() else None, current.column()
        self.figures.fill(headers, rows, words)
        for place, row in enumerate(self.figures.rows):
            if row.key == key:
                self.setCurrentIndex(self.figures.index(place, min(column, len(headers) - 1)))
        self.verticalScrollBar().setValue(scrolled)
        self._fit()

    def _fit(self) -> None:
        """Figures are as wide as their text. The words share what is left, the shortest served first."""
        metrics, figures = self.fontMetrics(), self.figures
        widths = []
        for column, header in enumerate(figures.headers):
            longest = max((row.cells[column].text for row in figures.rows), key=len, default="")
            text = max(metrics.horizontalAdvance(longest), round(metrics.horizontalAdvance(header) * 1.2))
            widths.append(text + 14)
        room = self.width() - 2 * self.frameWidth() - self.verticalScrollBar().sizeHint().width()
        spare = max(0, room - sum(widths)) // max(1, figures.words)
        room -= sum(widths[figures.words :])
        for served, column in enumerate(sorted(range(figures.words), key=widths.__getitem__)):
            share = max(room // (figures.words - served), LEAST_LETTERS * metrics.averageCharWidth())
            widths[column] = widths[column] + spare if spare else min(widths[column], share)
            room -= widths[column]
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self.figures.rows[index.row()].key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, header = self.currentIndex(), self.horizontalHeader()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(current)
        elif event.key() == Qt.Key.Key_Space and self.isSortingEnabled() and current.isValid():
            down = Qt.SortOrder.DescendingOrder
            again = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (current.column(), down)
            self.sortByColumn(current.column(), Qt.SortOrder.AscendingOrder if again else down)
        else:
            super().keyPressEvent(event)
