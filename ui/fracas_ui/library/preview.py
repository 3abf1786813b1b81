"""One table of an import as it was understood: what each column is read as, and what became of each row."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QComboBox, QWidget

from fracas.core.game import AnyGame
from fracas.formats.imports.columns import holds_many
from fracas.formats.imports.grid import Row, letter
from fracas.formats.imports.reading import Found, Problem, Reading
from fracas.formats.imports.tables import Table
from fracas.formats.imports.vocabulary import columns
from fracas_ui.models.rows import ROOT, Index, Role
from fracas_ui.platform import theme
from fracas_ui.widgets.editors import combo
from fracas_ui.widgets.layouts import column
from fracas_ui.widgets.plain import short, tip
from fracas_ui.widgets.table import RowTable


class Rows(QAbstractTableModel):
    """The first row is left for the lists that assign the columns, and the first column holds each row's result."""

    corrected = Signal(int, int, str)  # a row's place in the table, a column, and what the GM typed there

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.table = Table("", Row(0, ()), [])
        self._headers: list[str] = []
        self._results: dict[int, Found | Problem] = {}

    def show_table(self, table: Table) -> None:
        self.beginResetModel()
        self.table, self._headers, self._results = table, table.headers, {}
        self.endResetModel()

    def mark(self, reading: Reading | None) -> None:
        found = [*reading.weapons, *reading.powers, *reading.fighters] if reading else []
        results: list[Found | Problem] = [*found, *(reading.problems if reading else ())]
        self._results = {each.row: each for each in results if each.table is self.table}
        if self._headers:
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() or not self._headers else len(self.table.rows) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() or not self._headers else len(self._headers) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole or not self._headers:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.table.rows[section - 1].number) if section else ""
        return short(" ".join(self._headers[section - 1].split()) or letter(section - 1)) if section else "Result"

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.row() > 0 and index.column() > 0 else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        if value != self.data(index, Role.EditRole):
            self.corrected.emit(index.row() - 1, index.column() - 1, str(value))
        return True

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        place = index.column() - 1
        if not index.row():
            return "Read as:" if place < 0 and role == Role.DisplayRole else None
        row = self.table.rows[index.row() - 1]
        result = self._results.get(row.number)
        text = _verdict(result) if place < 0 else row.cells[place] if place < len(row.cells) else ""
        key = self.table.keys[place] if place >= 0 else "name"
        at_fault = isinstance(result, Problem) and place in (-1, result.column)
        match role:
            case Role.DisplayRole:
                return " ".join(text[:200].split())
            case Role.EditRole:
                return text
            case Role.ToolTipRole if isinstance(result, Problem):
                return tip(result.message)
            case Role.ToolTipRole if isinstance(result, Found):
                return tip("\n".join(f"{key} = {value}" for key, value in result.sheet.items())[:800])
            case Role.ForegroundRole if at_fault or not key:
                return QColor(theme.colours().danger if at_fault else theme.colours().muted)
            case Role.FontRole if at_fault:
                font = QFont()
                font.setBold(True)
                return font
        return None


def _verdict(result: Found | Problem | None) -> str:
    if isinstance(result, Found):
        return "Read" if result.count == 1 else f"Read, × {result.count}"
    return "Left out" if result else ""


class Preview(QWidget):
    reassigned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.model = Rows(self)
        self.view = RowTable(self.model, "Preview", padding=10)
        self.view.setShowGrid(True)
        self.view.setCornerButtonEnabled(False)
        self.view.verticalHeader().setHighlightSections(False)
        self.view.verticalHeader().show()
        self.choosers: list[QComboBox] = []
        self._single: set[str] = set()
        self.setLayout(column(self.view))

    def show_table(self, table: Table, game: AnyGame) -> None:
        self.model.show_table(table)
        known = sorted(columns(game, table.kind).values(), key=lambda field: (field.key != "name", field.title))
        choices = [("Not used", ""), *((field.title, field.key) for field in known)]
        self._single = {field.key for field in known if not holds_many(field)}
        metrics, self.choosers = self.fontMetrics(), []
        self.view.setColumnWidth(0, metrics.horizontalAdvance("Read, × 500") + 16)
        for place, (header, key) in enumerate(zip(table.headers, table.keys, strict=True)):
            chooser = combo(f"Read {header or f'column {letter(place)}'} as", choices)
            chooser.setCurrentIndex(chooser.findData(key))
            chooser.view().setMinimumWidth(metrics.horizontalAdvance("Projectile Detriment") + 40)
            chooser.currentIndexChanged.connect(self._reassign)
            self.view.setIndexWidget(self.model.index(0, place + 1), chooser)
            self.setTabOrder(self.choosers[-1] if self.choosers else self.view, chooser)
            self.choosers.append(chooser)
            cells = [row.cells[place][:40] for row in table.rows[:30] if place < len(row.cells)]
            widest = max(map(metrics.horizontalAdvance, [f"{chooser.currentText()}MM", f"{header[:40]}M", *cells]))
            self.view.setColumnWidth(place + 1, min(widest + 16, 220))
        self.view.setRowHeight(0, metrics.height() + 14)

    def _reassign(self) -> None:
        """Assign a field to a column. A field that holds one value is taken from any other column."""
        table = self.model.table
        changed = next(each for each, key in zip(self.choosers, table.keys, strict=True) if each.currentData() != key)
        for other in self.choosers:
            if other is not changed and other.currentData() == changed.currentData() in self._single:
                with QSignalBlocker(other):
                    other.setCurrentIndex(0)
        table.keys = [chooser.currentData() for chooser in self.choosers]
        self.reassigned.emit()

    def commit_typing(self) -> None:
        """Take what is being typed in a cell."""
        if self.view.state() == RowTable.State.EditingState:
            self.view.commitData(self.view.indexWidget(self.view.currentIndex()))

    def go_to(self, problem: Problem) -> None:
        place = next((place for place, row in enumerate(self.model.table.rows, 1) if row.number == problem.row), 0)
        self.view.setCurrentIndex(self.model.index(place, problem.column + 1))
