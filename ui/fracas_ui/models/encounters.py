"""The session's encounters."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFont

from fracas.core.schema import MAX_NAME
from fracas.session.session import Rename, Shift
from fracas_ui.controller.broadcast import Broadcast
from fracas_ui.controller.session_controller import Controller
from fracas_ui.models.reorder import ReorderModel
from fracas_ui.models.rows import Index, Role
from fracas_ui.platform import theme
from fracas_ui.widgets.plain import tip


class EncounterRow(Struct, frozen=True):
    id: str
    title: str
    game: str
    current: bool
    live: bool  # it is on the player screen


class EncounterModel(ReorderModel[EncounterRow]):
    def __init__(self, controller: Controller, broadcast: Broadcast, parent: QObject) -> None:
        def rows() -> list[EncounterRow]:
            session, live = controller.session, broadcast.live if broadcast.state != "off" else None
            return [
                EncounterRow(each.id, each.title, each.game.title, each is session.current, each is live)
                for each in session.encounters
            ]

        super().__init__(rows, parent)
        self._controller = controller
        controller.encounters_changed.connect(self.refresh)
        broadcast.state_changed.connect(self.refresh)

    def cell(self, row: EncounterRow, column: int, role: int) -> Any:
        if role in (Role.DisplayRole, Role.EditRole):
            return row.title
        if role == Role.ToolTipRole:
            return tip(f"{row.title}\n{row.game}{', live on the player screen' if row.live else ''}")
        if role == Role.DecorationRole and row.live:
            return theme.icon("tv")
        if role == Role.AccessibleDescriptionRole and row.live:
            return "Live on the player screen"
        if role == Role.FontRole:
            font = QFont()
            font.setBold(row.current)
            return font
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.isValid() else super().flags(index)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        title = " ".join(str(value).split())[: 2 * MAX_NAME]
        if not index.isValid() or role != Role.EditRole or title in ("", self.rows[index.row()].title):
            return False
        row = self.rows[index.row()]
        self._controller.arrange(Rename(row.id, title), f"rename {row.title}")
        return True

    def reorder(self, row_id: str, place: int) -> None:
        self._controller.arrange(Shift(row_id, place), f"move {self._controller.session.encounter(row_id).title}")
