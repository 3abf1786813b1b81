"""A read-only table of numbers, which sorts by value and keeps its selection by key."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from fracas_ui.models.rows import ROOT, Index, Role
from fracas_ui.widgets.plain import tip

LEAST_LETTERS = 18  # of a column of words, however little room there is


class Cell(NamedTuple):
    text: str
    value: float | None = None  # what a number sorts by; words have none


class Row(NamedTuple):
    key: Hashable
    cells: Sequence[Cell]


class NumberModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.headers: Sequence[str] = ()
        self.rows: list[Row] = []
        self.words = 0  # how many of the first columns hold words

    def fill(self, headers: Sequence[str], rows: Sequence[Row], words: int) -> None:
        self.beginResetModel()
        self.headers, self.words = headers, words
        self.rows = list(rows)
        self.endResetModel()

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
        if role == Role.UserRole:  # what the column sorts by
            cell = self.rows[index.row()].cells[index.column()]
            return (
                cell.text.casefold() if index.column() < self.words else float(-1 if cell.value is None else cell.value)
            )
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
        self.numbers = NumberModel(self)
        self._sorted = QSortFilterProxyModel(self)
        self._sorted.setSortRole(Role.UserRole)
        self._sorted.setSourceModel(self.numbers)
        self.setModel(self._sorted)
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
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(sortable)
        self.clicked.connect(self._pick)

    def fill(self, headers: Sequence[str], rows: Sequence[Row], words: int = 1) -> None:
        current, scrolled = self.currentIndex(), self.verticalScrollBar().value()
        key, column = self._key(current) if current.isValid() else None, current.column()
        self.numbers.fill(headers, rows, words)
        for place, row in enumerate(self.numbers.rows):
            if row.key == key:
                self.setCurrentIndex(
                    self._sorted.mapFromSource(self.numbers.index(place, min(column, len(headers) - 1)))
                )
        self.verticalScrollBar().setValue(scrolled)
        self._fit()

    def _key(self, index: QModelIndex) -> Hashable:
        return self.numbers.rows[self._sorted.mapToSource(index).row()].key

    def _fit(self) -> None:
        """Numbers are as wide as their text. The words share what is left, the shortest served first."""
        metrics, numbers = self.fontMetrics(), self.numbers
        widths = []
        for column, header in enumerate(numbers.headers):
            longest = max((row.cells[column].text for row in numbers.rows), key=len, default="")
            text = max(metrics.horizontalAdvance(longest), round(metrics.horizontalAdvance(header) * 1.2))
            widths.append(text + 14)
        room = self.width() - 2 * self.frameWidth() - self.verticalScrollBar().sizeHint().width()
        spare = max(0, room - sum(widths)) // max(1, numbers.words)
        room -= sum(widths[numbers.words :])
        for served, column in enumerate(sorted(range(numbers.words), key=widths.__getitem__)):
            share = max(room // (numbers.words - served), LEAST_LETTERS * metrics.averageCharWidth())
            widths[column] = widths[column] + spare if spare else min(widths[column], share)
            room -= widths[column]
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self._key(index))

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
