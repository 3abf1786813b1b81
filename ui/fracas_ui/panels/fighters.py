"""The GM's views of the fighters: cards to click, and lists to put in order."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from fracas.gameplay.selection import Selection
from fracas.ids import NOBODY, Id, owner
from fracas.narration.wording import percent
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.fighters import NAME, LiveFighterModel
from fracas_ui.models.reorder import allow_reordering
from fracas_ui.panels.cards import Cards
from fracas_ui.widgets.table import RowTable


class Picking(QObject):
    """Passes a view's clicks and keys to the selection, and keeps its current row on the one selected."""

    def __init__(self, context: EncounterContext, view: QAbstractItemView, model: LiveFighterModel) -> None:
        super().__init__(view)
        self._context, self._view, self._model = context, view, model
        self._followed = ""
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._menu)
        view.clicked.connect(self._pick)
        view.doubleClicked.connect(self._edit)
        view.selectionModel().currentChanged.connect(self._focus)
        view.installEventFilter(self)
        context.fight_or_selection_changed.connect(self._follow)
        self._follow()

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid() and self._context.fight.body(body_id := self._model.rows[index.row()].id):
            self._context.selector.pick(body_id)

    def _edit(self, index: QModelIndex) -> None:
        if not index.flags() & Qt.ItemFlag.ItemIsEditable:
            self._context.edit_requested.emit(self._model.rows[index.row()].id)

    def _focus(self, index: QModelIndex) -> None:
        fighter = self._context.fight.find(self._model.rows[index.row()].id) if index.isValid() else None
        if fighter and fighter.id != self._followed:
            self._context.selector.focus(fighter.bodies()[0].id)

    def _follow(self) -> None:
        self._followed = owner(self._context.selection.focus) or self._context.fight.turn
        index = self._model.index_of(self._followed, NAME)
        if index.row() != self._view.currentIndex().row():
            self._view.setCurrentIndex(index)

    def _menu(self, point: QPoint) -> None:
        if (index := self._view.indexAt(point)).isValid():
            self._context.menu_requested.emit(
                self._model.rows[index.row()].id, self._view.viewport().mapToGlobal(point)
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Space:
            self._pick(self._view.currentIndex())
            return True
        return False


class CombatantCards(Cards):
    """The stage of a game with no board."""

    def __init__(self, context: EncounterContext, model: LiveFighterModel) -> None:
        super().__init__(
            model,
            "Combatants",
            17,
            "Nobody is here yet.\nAdd a combatant, take some from the library, or drop a table here.",
        )
        self._context = context
        self.setMouseTracking(True)
        Picking(context, self, model)
        context.fight_or_selection_changed.connect(self._hover)

    def _hover(self, body_id: Id = NOBODY) -> None:
        if body_id != self.hover[0]:
            self.hover = body_id, chance_text(self._context.selection, body_id)
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._hover(self.fighters.rows[index.row()].id if index.isValid() else NOBODY)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover()


class FighterList(Cards):
    """Cards in one column, dragged into order."""

    def __init__(self, context: EncounterContext, model: LiveFighterModel, name: str) -> None:
        super().__init__(model, name)
        allow_reordering(self)
        Picking(context, self, model)


class InitiativeList(RowTable):
    def __init__(self, context: EncounterContext, model: LiveFighterModel) -> None:
        super().__init__(model, "Initiative")
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setResizeContentsPrecision(0)  # by the rows in sight
        self.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        allow_reordering(self)
        Picking(context, self, model)


def chance_text(selection: Selection, body_id: Id) -> str:
    """What to show on the body under the pointer. The card already has the chance for the selected target."""
    chance = selection.chance(body_id) if body_id != selection.target else None
    return "" if chance is None else f"{percent(chance)} to land"
