"""A list of fighters whose clicks, keys and selection are the GM's `Selection`."""

from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QListView

from fracas.ids import Id, owner
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.fighters import FighterRow
from fracas_ui.models.rows import Index, RowsModel
from fracas_ui.widgets.layouts import own_viewport

SEVERAL = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class FighterView(QListView):
    """A click picks one, to aim at if it is an enemy. Ctrl, Shift and the arrows only select."""

    def __init__(self, context: EncounterContext, model: RowsModel[Any], name: str) -> None:
        super().__init__()
        own_viewport(self)
        self.context, self.rows_model = context, model
        self._quiet = False  # a change to Qt's selection is not to be passed on
        self._followed = ""
        self._pressed = QModelIndex()
        self.setAccessibleName(name)
        self.setModel(model)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.selectionModel().selectionChanged.connect(self._pass_on)
        self.doubleClicked.connect(self._edit)
        context.fight_or_selection_changed.connect(self.follow)

    def fighter_at(self, index: Index) -> FighterRow | None:
        row = self.rows_model.rows[index.row()] if index.isValid() else None
        return row if isinstance(row, FighterRow) else None

    def pick(self, index: QModelIndex) -> None:
        if row := self.fighter_at(index):
            if self.context.fight.body(row.id) and not (self.context.controller.pending or self._looking_back):
                self.context.selector.pick(row.id)
            else:
                self.context.selector.choose(self._bodies(row))

    @property
    def _looking_back(self) -> bool:
        return self.context.selection.looking_back

    def _bodies(self, row: FighterRow) -> list[Id]:
        return [body.id for each in row.ids for body in self.context.fight.fighter(each).bodies()]

    def _selected_in(self, row: FighterRow) -> list[Id]:
        """A closed group's row also stands for a part of the group, if that is what was selected."""
        bodies = self._bodies(row)
        part = [each for each in bodies if each in self.context.selection.chosen]
        return part if part and row.members and not row.opened else bodies

    def _edit(self, index: QModelIndex) -> None:
        if (row := self.fighter_at(index)) and row.members:
            self.pick(index)
            self.context.action_requested.emit("edit-fighter")
        elif row:
            self.context.edit_requested.emit(row.id)

    def _menu(self, point: QPoint) -> None:
        if row := self.fighter_at(index := self.indexAt(point)):
            if row.members:
                self.pick(index)
            self.context.menu_requested.emit(row.ids[0], self.viewport().mapToGlobal(point))

    def _pass_on(self) -> None:
        if not self._quiet:
            rows = filter(None, map(self.fighter_at, self.selectedIndexes()))
            ids = [body for row in rows for body in self._selected_in(row)]
            kept = [each for each in self.context.selection.chosen if each in ids]
            self._quiet = True
            self.context.selector.choose([*kept, *ids])
            self._quiet = False

    def follow(self) -> None:
        """Show the selection, and keep whoever it is about in sight."""
        if self._quiet:
            return
        self._quiet, selection, model = True, self.context.selection, self.rows_model
        wanted = QItemSelection()
        for index in map(model.index_of, dict.fromkeys(map(owner, selection.chosen))):
            wanted.select(index, index)
        if set(wanted.indexes()) != set(self.selectedIndexes()):
            self.selectionModel().select(wanted, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        followed = owner(selection.focus) or selection.fight.turn
        if followed != self._followed or not self.currentIndex().isValid():
            self._followed = followed
            self.selectionModel().setCurrentIndex(model.index_of(followed), QItemSelectionModel.SelectionFlag.NoUpdate)
        self._quiet = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A plain press on a row means nothing until it is released, since it may start a drag."""
        self._quiet = not event.modifiers() & SEVERAL and self.indexAt(event.position().toPoint()).isValid()
        self._pressed = self.indexAt(event.position().toPoint()) if self._quiet else QModelIndex()
        super().mousePressEvent(event)
        self._quiet = False

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, QModelIndex()
        clicked = pressed.isValid() and pressed == self.indexAt(event.position().toPoint())
        self._quiet = clicked
        super().mouseReleaseEvent(event)
        self._quiet = False
        if clicked and event.button() == Qt.MouseButton.LeftButton:
            self.pick(pressed)
        self.follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.modifiers() & SEVERAL:
            self.pick(self.currentIndex())
        elif event.text().isalnum():  # these are the window's keys, and not a search
            event.ignore()
        else:
            super().keyPressEvent(event)
