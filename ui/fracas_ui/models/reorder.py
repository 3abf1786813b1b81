"""Rows that are put in another order by dragging."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView

from fracas_ui.models.rows import Index, R, RowsModel


class ReorderModel(RowsModel[R]):
    """A drop moves nothing by itself: `reorder` asks the controller, and the rows follow the fight."""

    def reorder(self, row_id: str, place: int) -> None:
        raise NotImplementedError

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | (Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled)

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [f"application/x-fracas-{type(self).__name__.lower()}"]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(self.mimeTypes()[0], self.rows[indexes[0].row()].id.encode())
        return data

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        dragged = self.index_of(bytes(data.data(self.mimeTypes()[0]).data()).decode())
        if dragged.isValid():
            before = len(self.rows) if row < 0 else row
            place = before - (before > dragged.row())
            if place != dragged.row():
                self.reorder(self.rows[dragged.row()].id, place)
        return False  # or the view would go on to remove the dragged row


def allow_reordering(view: QAbstractItemView) -> None:
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
    view.setDefaultDropAction(Qt.DropAction.MoveAction)
    view.setDragDropOverwriteMode(False)
