"""The turn order: initiatives to type, groups that open, HP bars, defences, and conditions that a click removes."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QWidget

from fracas.core.gm_commands import SetCondition
from fracas.gameplay.ordering import to_type
from fracas.ids import Id
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.fighters import Chip, FighterModel, FighterRow
from fracas_ui.models.order import OrderModel
from fracas_ui.models.reorder import allow_reordering
from fracas_ui.models.rows import Index
from fracas_ui.panels.fighter_painting import (
    chip_at,
    help_of,
    line_height,
    paint_bars,
    paint_chips,
    paint_figures,
    paint_health,
)
from fracas_ui.panels.fighter_view import FighterView
from fracas_ui.platform import theme
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.paint_once import paint_once
from fracas_ui.widgets.painting import CENTRE, draw_icon, faded, fill, sized, write
from fracas_ui.widgets.plain import tip

NEXT_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Down)


class Order(FighterView):
    """With `numbered`, each row starts with an initiative that can be typed."""

    typing_finished = Signal()

    def __init__(self, context: EncounterContext, fighters: FighterModel, name: str, numbered: bool) -> None:
        super().__init__(context, model := OrderModel(fighters), name)
        self.fighters, self.numbered = model, numbered
        self._to_type: list[Id] = []
        self._shapes = self._row_shapes()
        self.setItemDelegate(_RowDelegate(self))
        allow_reordering(self)
        model.dataChanged.connect(self._refit)
        model.modelReset.connect(self._refit)
        self.follow()

    def _row_shapes(self) -> list[tuple[bool, bool]]:
        return [(row.out, bool(row.chips)) for row in self.fighters.rows]

    def _refit(self) -> None:
        if self._shapes != (shapes := self._row_shapes()):
            self._shapes = shapes
            self.scheduleDelayedItemsLayout()

    def type_initiatives(self) -> None:
        """Ask for each missing initiative in turn."""
        self._to_type = to_type(self.context.fight)
        self._type_next()

    def _type_next(self) -> None:
        if (index := self.fighters.next_to_type(self._to_type)).isValid():
            self._type_at(index)
        else:
            self.typing_finished.emit()

    def _type_at(self, index: QModelIndex) -> None:
        self.setFocus()
        self.scrollTo(index)
        self.edit(index)

    def take_typed(self, row: FighterRow, text: str) -> None:
        """What is refused is asked for again. A blank is left to be rolled."""
        index = self.fighters.index_of(row.id)
        if text != index.data(Qt.ItemDataRole.EditRole) and not self.fighters.setData(index, text):
            self._type_at(index)
        else:
            self._to_type = [each for each in self._to_type if each not in row.ids]
            self._type_next()

    def initiative_box(self, box: QRectF) -> QRectF:
        line = line_height(self.font())
        return QRectF(box.left() + UNIT, box.top() + UNIT, line * 1.6 if self.numbered else UNIT, line + 2 * UNIT)

    def text_box(self, box: QRectF) -> QRectF:
        """The row's first line, right of its token."""
        line = line_height(self.font())
        left = self.initiative_box(box).right() + line + 3 * UNIT
        return QRectF(left, box.top() + UNIT, box.right() - left - 2 * UNIT, line)

    def chips_box(self, box: QRectF) -> QRectF:
        text = self.text_box(box)
        return QRectF(text.left(), box.bottom() - text.height() - UNIT - 1, text.width(), text.height() + 1)

    def chip_at(self, point: QPointF) -> Chip | None:
        index = self.indexAt(point.toPoint())
        row, box = self.fighter_at(index), self.chips_box(QRectF(self.visualRect(index)))
        return chip_at(row, box, self.font(), True, point) if row else None

    def _on_initiative(self, point: QPointF) -> QModelIndex:
        index = self.indexAt(point.toPoint())
        on = self.numbered and point.x() < self.initiative_box(QRectF(self.visualRect(index))).right()
        return index if on else QModelIndex()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if chip := self.chip_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None:
            commands = (SetCondition(target=body, remove=chip.name) for body in chip.bodies)
            self.context.do(*commands, label=f"End {chip.text}" if chip.bodies[1:] else "")
        elif (index := self._on_initiative(event.position())).isValid():
            self._to_type = [] if index.data(Qt.ItemDataRole.EditRole) else to_type(self.context.fight)
            self._type_at(index)
        elif group := self._on_arrow(event.position()):
            self._open(group)
        else:
            super().mousePressEvent(event)

    def _on_arrow(self, point: QPointF) -> FighterRow | None:
        """The group whose token or arrow is here."""
        row = self.fighter_at(index := self.indexAt(point.toPoint()))
        text = self.text_box(QRectF(self.visualRect(index)))
        return row if row and row.members and point.x() < text.left() + text.height() else None

    def _open(self, group: FighterRow) -> None:
        self.fighters.toggle(group)
        self.follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, opening = self.fighter_at(self.currentIndex()), event.key() == Qt.Key.Key_Right
        if row and (opening or event.key() == Qt.Key.Key_Left) and (row.members or row.in_group):
            if opening != (row.opened or row.in_group):
                self._open(row)
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if not (self.chip_at(point) or self._on_initiative(point).isValid() or self._on_arrow(point)):
            super().mouseDoubleClickEvent(event)


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, view: Order) -> None:
        super().__init__(view)
        self._view = view
        self._typed_for: FighterRow | None = None

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self._typed_for = self._view.fighter_at(index)
        return super().createEditor(parent, option, index)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """The editor closes before its value is sent, since the rows may then change places."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in NEXT_KEYS
        if pressed and isinstance(editor, QLineEdit) and self._typed_for:
            text = editor.text().strip()
            self.closeEditor.emit(editor, self.EndEditHint.NoHint)
            self._view.take_typed(self._typed_for, text)
            return True
        return super().eventFilter(editor, event)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row, line = self._view.fighters.rows[index.row()], line_height(self._view.font())
        return QSize(1, line + UNIT * (2 if row.out else 4) + (line + UNIT if row.chips else 0))

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        row = QRectF(self._view.visualRect(index))
        box = self._view.initiative_box(row)
        box.setRight(self._view.text_box(row).left())
        editor.setGeometry(box.adjusted(-2, -1, -1, 1).toRect())
        editor.setAccessibleName("Initiative")

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        row = self._view.fighter_at(index)
        if event.type() != QEvent.Type.ToolTip or row is None:
            return False
        chip = self._view.chip_at(QPointF(event.pos()))
        hint = "Click to select them all, or the arrow to open the group.\n" if row.members else ""
        text = f"{help_of(row)}\n{hint}Drag to change the order."
        if chip:
            text = chip.help if chip.fixed else f"{chip.help}\nClick to remove it."
        QToolTip.showText(event.globalPos(), tip(text), view)
        return True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        row = view.fighters.rows[index.row()]
        paint_once(painter, view.visualRect(index), view.font(), (row, view.numbered), partial(self._draw, row))

    def _draw(self, row: FighterRow, painter: QPainter, box: QRectF) -> None:
        view, colours, font = self._view, theme.colours(), self._view.font()
        self._paint_ground(painter, row, box.adjusted(2, 1, -2, -1))
        number, text = view.initiative_box(box), view.text_box(box)
        size = text.height() + (0 if row.out else 2 * UNIT)
        number.setHeight(size)
        if row.in_group:
            fill(painter, QRectF(number.center().x() - 1, box.top(), 2, box.height()), faded(row.badge.colour, 0.4), 0)
        if view.numbered and not row.in_group:
            initiative = "–" if row.initiative is None else str(row.initiative)
            write(painter, number, initiative, colours.text if row.turn else colours.muted, font, CENTRE)
        painter.setOpacity(0.45 if row.out else 1)
        row.badge.paint_token(
            painter, QRectF(number.right() + (text.height() - size) / 2 + UNIT, text.top(), size, size)
        )
        painter.setOpacity(1)
        if not row.out:
            paint_bars(painter, row, QRectF(text.left(), text.bottom() + 2, text.width(), UNIT + 1))
        text.setWidth(text.width() - max(paint_health(painter, row, text, font), text.height() * 2.4) - UNIT)
        text.setWidth(text.width() - paint_figures(painter, row, text, font, colours.muted))
        if row.members:
            arrow = QRectF(text.left() - 2, text.top(), text.height(), text.height())
            draw_icon(painter, arrow, "down" if row.opened else "right", colours.text)
            text.setLeft(arrow.right())
        name = sized(font, bold=row.turn)
        name.setStrikeOut(row.out)
        write(painter, text, row.name, colours.muted if row.out or (row.acted and not row.turn) else colours.text, name)
        paint_chips(painter, row, view.chips_box(box), font, removable=True)

    def _paint_ground(self, painter: QPainter, row: FighterRow, box: QRectF) -> None:
        colours = theme.colours()
        if row.turn:
            fill(painter, box, faded(row.badge.colour, 0.16), 6)
            fill(painter, QRectF(box.left(), box.top(), UNIT, box.height()), row.badge.colour, 2)
        if row.selected:
            edge = colours.danger if row.mark == "target" else colours.accent
            fill(painter, box, "" if row.turn else faded(edge, 0.08), 6, edge, 1.5)
