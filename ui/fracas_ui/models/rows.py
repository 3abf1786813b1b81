"""A model of immutable rows that tells its views only what changed."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
FEW = 6


class Identified(Protocol):
    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Identified)


class RowsModel(QAbstractTableModel, Generic[R]):
    headers: Sequence[str] = ("",)

    def __init__(self, source: Callable[[], list[R]], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._source = source
        self.rows = source()

    def refresh(self) -> None:
        rows = self._source()
        if [row.id for row in rows] != [row.id for row in self.rows]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        changed = [number for number, row in enumerate(rows) if row != self.rows[number]]
        self.rows = rows
        # A few rows are each repainted alone. Many get one signal, since a header may measure them again for each.
        for first, last in [(each, each) for each in changed] if len(changed) <= FEW else [(changed[0], changed[-1])]:
            self.dataChanged.emit(self.index(first, 0), self.index(last, self.columnCount() - 1))

    def index_of(self, row_id: str, column: int = 0) -> QModelIndex:
        return next((self.index(number, column) for number, row in enumerate(self.rows) if row.id == row_id), ROOT)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole and section < len(self.headers):
            return self.headers[section]
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.cell(self.rows[index.row()], index.column(), role) if index.isValid() else None

    def cell(self, row: R, column: int, role: int) -> Any:
        raise NotImplementedError
