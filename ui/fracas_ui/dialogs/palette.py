"""The palette: every action, combatant and weapon, found by typing a few letters."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, QPoint, QSortFilterProxyModel, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QWidget

from fracas_ui.models.rows import Index, Role, RowsModel
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import column
from fracas_ui.widgets.table import RowTable

STEERING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class PaletteEntry(Struct, frozen=True):
    id: str  # its text
    place: str
    keys: str
    run: Callable[[], object]


class _Model(RowsModel[PaletteEntry]):
    headers = ("", "", "")

    def cell(self, row: PaletteEntry, column: int, role: int) -> Any:
        if role == Role.DisplayRole:
            return (row.id, row.place, row.keys)[column]
        return QColor(theme.colours().muted) if role == Role.ForegroundRole and column else None


class _Matches(QSortFilterProxyModel):
    """The entries that hold every word typed, the closest match first."""

    def __init__(self, entries: list[PaletteEntry], parent: QObject) -> None:
        super().__init__(parent)
        self._entries, self._typed = entries, ""
        self.setSourceModel(_Model(lambda: entries, self))
        self.sort(0)

    def search(self, text: str) -> None:
        self._typed = " ".join(text.casefold().split())
        self.invalidate()

    def filterAcceptsRow(self, row: int, parent: Index) -> bool:
        entry = self._entries[row]
        return all(word in f"{entry.id} {entry.place}".casefold() for word in self._typed.split())

    def lessThan(self, left: Index, right: Index) -> bool:
        return self._rank(left.row()) < self._rank(right.row())

    def _rank(self, row: int) -> tuple[int, ...]:
        text, typed = self._entries[row].id.casefold(), self._typed
        return text != typed, not text.startswith(typed), typed not in text, row


class Palette(QDialog):
    """It is a pop-up, as a menu is. A modal dialog would lose the letters that are typed while it opens."""

    def __init__(self, everything: list[PaletteEntry], parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # the click that closes it aims at nobody
        self.setWindowTitle("Find any action")
        self._everything, self._window = everything, parent
        self.search = QLineEdit(placeholderText="Type an action, a combatant or a weapon")
        self.search.setAccessibleName("Find any action")
        self.model = _Matches(everything, self)
        self.table = RowTable(self.model, "Matches", empty="Nothing matches.")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.table.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.search, self.table, margin=10))
        self.resize(self.fontMetrics().height() * 38, 420)
        self.move(parent.mapToGlobal(QPoint((parent.width() - self.width()) // 2, parent.height() // 8)))
        self.search.setFocus()
        self.search.textChanged.connect(self._search)
        self.table.clicked.connect(self._run)
        self.table.selectRow(0)

    def _search(self) -> None:
        self.model.search(self.search.text())
        self.table.selectRow(0)

    def _run(self) -> None:
        if (index := self.table.currentIndex()).isValid():
            entry = self._everything[self.model.mapToSource(index).row()]
            self.accept()
            self._window.activateWindow()
            entry.run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        elif event.key() in STEERING:
            self.table.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
