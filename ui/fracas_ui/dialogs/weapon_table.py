"""The weapon table, with a search."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from fracas_ui.models.weapons import WeaponModel, WeaponSearch
from fracas_ui.widgets.layouts import column, row
from fracas_ui.widgets.plain import label, short
from fracas_ui.widgets.table import RowTable


class WeaponTable(QWidget):
    chosen = Signal(str)
    selected = Signal()

    def __init__(self, model: WeaponModel, hint: str, *buttons: QWidget) -> None:
        super().__init__()
        self._model, self._hint = model, hint
        self.details = label(hint, "muted", wrap=True)
        self._matches = WeaponSearch(model)
        self.table = RowTable(self._matches, "Weapons", empty="No weapon matches.")
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.setSortingEnabled(True)
        self.table.horizontalHeader().setSortIndicatorShown(False)  # Qt would keep room for it in every column
        self.table.horizontalHeader().sectionClicked.connect(self._show_sorting)
        self.table.doubleClicked.connect(self._choose)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.search = QLineEdit(placeholderText="Search the weapons", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the weapons")
        self.search.textChanged.connect(self._matches.setFilterFixedString)
        self.setLayout(column(row(self.search, *buttons, grow=self.search), self.table, self.details, grow=self.table))
        model.dataChanged.connect(self._describe)
        model.modelReset.connect(self._describe)

    @property
    def current(self) -> str:
        return str(self.table.currentIndex().siblingAtColumn(0).data() or "")

    def select(self, name: str) -> None:
        self.search.clear()
        for number in range(self._matches.rowCount()):
            if self._matches.index(number, 0).data() == name:
                self.table.setCurrentIndex(self._matches.index(number, 0))

    def select_best(self) -> None:
        """Go to the match whose name is what was typed or, failing that, holds it."""
        typed = self.search.text().strip().casefold()
        matches = [self._matches.index(number, 0) for number in range(self._matches.rowCount())]
        names = [str(index.data()).casefold() for index in matches]
        if matches:
            best = min(names, key=lambda name: (name != typed, typed not in name))
            self.table.setCurrentIndex(matches[names.index(best)])

    def _show_sorting(self) -> None:
        self.table.horizontalHeader().setSortIndicatorShown(True)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(index.siblingAtColumn(0).data())

    def _describe(self) -> None:
        help = next((row.help for row in self._model.rows if row.id == self.current), self._hint)
        self.details.setText(short(help, 600))

    def _select(self) -> None:
        self._describe()
        self.selected.emit()
