"""The list of the session's encounters."""

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from fracas_ui.controller.broadcast import Broadcast
from fracas_ui.controller.session_controller import Controller
from fracas_ui.models.encounters import EncounterModel
from fracas_ui.models.reorder import allow_reordering
from fracas_ui.widgets.layouts import STRETCH, column, row
from fracas_ui.widgets.plain import label, more_button
from fracas_ui.widgets.table import RowTable

MOST_ROWS = 4


class EncounterList(QWidget):
    focus_released = Signal()  # one was picked or renamed, and Enter is the card's again

    def __init__(self, controller: Controller, broadcast: Broadcast) -> None:
        super().__init__()
        self._controller = controller
        self.model = EncounterModel(controller, broadcast, self)
        self.table = RowTable(self.model, "Encounters", padding=6)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        allow_reordering(self.table)
        self.table.clicked.connect(self._switch)
        self.table.entered_row.connect(self._switch)
        self.table.itemDelegate().closeEditor.connect(self._release)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._pop_up)
        self.more = more_button("New, next, rename, duplicate or delete an encounter")
        self.setLayout(column(row(label("Encounters", "section"), STRETCH, self.more), self.table, spacing=0))
        controller.encounters_changed.connect(self.fit)
        self.table.refitted.connect(self.fit)
        self.table.verticalScrollBar().rangeChanged.connect(self._show_current)

    def set_menu(self, menu: QMenu) -> None:
        self.more.setMenu(menu)

    def fit(self) -> None:
        rows = min(max(len(self.model.rows), 1), MOST_ROWS)
        self.table.setFixedHeight(rows * self.table.verticalHeader().defaultSectionSize() + 2 * self.table.frameWidth())
        self._show_current()

    def _show_current(self) -> None:
        if self._controller.is_open:
            self.table.setCurrentIndex(index := self.model.index_of(self._controller.encounter.id))
            self.table.scrollTo(index)

    def rename(self) -> None:
        self.table.edit(self.model.index_of(self._controller.encounter.id))

    def _switch(self, index: QModelIndex) -> None:
        if index.isValid():
            self._controller.switch(self.model.rows[index.row()].id)
        self._release()

    def _release(self) -> None:
        if self.table.window().focusWidget() is self.table:
            self.focus_released.emit()

    def _pop_up(self, point: QPoint) -> None:
        self._switch(self.table.indexAt(point))
        self.more.menu().popup(self.table.viewport().mapToGlobal(point))
