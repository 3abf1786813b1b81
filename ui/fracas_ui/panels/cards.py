"""The stage of a game with no board: each side's combatants as cards, as large as there is room for."""

from functools import partial
from math import ceil

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from fracas.gameplay.selection import Selection
from fracas.ids import NOBODY, Id
from fracas.narration.wording import percent
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.fighters import CardModel, FighterModel, FighterRow, SideRow
from fracas_ui.models.health_changes import HealthChanges
from fracas_ui.models.rows import Index
from fracas_ui.panels.fighter_painting import (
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
from fracas_ui.widgets.motion import Motion, paint_hp_change, paint_pill
from fracas_ui.widgets.paint_once import paint_once
from fracas_ui.widgets.painting import draw_icon, faded, fill, sized, write
from fracas_ui.widgets.plain import tip

EMPTY = "Nobody is here yet.\nAdd a combatant, take some from the library, or drop a table here."
NARROWEST, WIDEST, HEADING = 12.5, 22, 2.2  # in lines of text


class CardSize(Struct, frozen=True):
    scale: float  # of its text
    full: bool  # it has a line for the weapon in hand
    width: int = 0
    height: int = 0


SIZES = (
    CardSize(1.5, True),
    CardSize(1.3, True),
    CardSize(1.15, True),
    CardSize(1, True),
    CardSize(1.15, False),
    CardSize(1, False),
)


class Cards(FighterView):
    def __init__(self, context: EncounterContext, fighters: FighterModel) -> None:
        self.cards = CardModel(fighters)
        super().__init__(context, self.cards, "Combatants")
        self._changes = HealthChanges(context)
        self.hits: dict[Id, int] = {}
        self.hover: tuple[Id, str] = (NOBODY, "")  # a fighter, and the chance to show on it
        self.card_size = SIZES[-1]
        self._motion = Motion(self.viewport(), 900)
        self.setProperty("role", "bare")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setSelectionRectVisible(True)
        self.setMouseTracking(True)
        self.setItemDelegate(_CardDelegate(self))
        self.cards.modelReset.connect(self._fit)
        context.fight_changed.connect(self._show_hits)
        context.fight_or_selection_changed.connect(self._hover)
        self.follow()

    def room(self) -> int:
        """The scroll bar's room is always left, or its coming and going would lay the cards out for ever."""
        return self.width() - self.verticalScrollBar().sizeHint().width() - UNIT

    def _fit(self) -> None:
        """Take the largest size at which every card is in sight, or else the smallest."""
        sides = [row.size for row in self.cards.rows if isinstance(row, SideRow)]
        groups = [*sides, len(self.cards.rows) - len(sides) - sum(sides)]
        for size in SIZES:
            line = line_height(sized(self.font(), size.scale))
            columns = max(1, min(max(groups), int(self.room() / (NARROWEST * line))))
            height = round(line * (6.6 if size.full else 3.9))
            self.card_size = CardSize(size.scale, size.full, min(self.room() // columns, WIDEST * line), height)
            needed = sum(ceil(count / columns) for count in groups) * height + len(sides) * self.heading_height()
            if needed <= self.height() and columns >= min(max(groups), 3 if size.scale > 1 else 1):
                break
        self.scheduleDelayedItemsLayout()

    def heading_height(self) -> int:
        return round(line_height(self.font()) * HEADING)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def pick(self, index: QModelIndex) -> None:
        if index.isValid() and isinstance(side := self.cards.rows[index.row()], SideRow):
            self.context.selector.choose_side(side.name)
        else:
            super().pick(index)

    def _show_hits(self) -> None:
        if hits := self._changes.take():
            self.hits = hits
            self._motion.play()

    def _hover(self, body_id: Id = NOBODY) -> None:
        if body_id != self.hover[0]:
            self.hover = body_id, chance_text(self.context.selection, body_id)
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        row = None if event.buttons() else self.fighter_at(self.indexAt(event.position().toPoint()))
        self._hover(row.id if row else NOBODY)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.cards.rows:
                painter.setPen(QColor(theme.colours().muted))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, EMPTY)
            for fighter_id, change in self.hits.items() if self._motion.progress < 1 else ():
                paint_hp_change(painter, self._spot(fighter_id), change, self._motion.progress, self.font())
            if self.hover[1]:
                paint_pill(painter, self._spot(self.hover[0]), self.hover[1], theme.colours().accent, self.font())

    def _spot(self, fighter_id: Id) -> QPointF:
        box = QRectF(self.visualRect(self.cards.index_of(fighter_id)))
        return QPointF(box.center().x(), box.bottom() - line_height(self.font()) * 1.2)


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, view: Cards) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view = self._view
        if isinstance(view.cards.rows[index.row()], SideRow):
            return QSize(view.room(), view.heading_height())
        return QSize(view.card_size.width, view.card_size.height)

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        if event.type() != QEvent.Type.ToolTip or not index.isValid():
            return False
        row = self._view.fighter_at(index)
        lines = [help_of(row), *(chip.help for chip in row.chips)] if row else ["Click to select the whole side."]
        QToolTip.showText(event.globalPos(), tip("\n".join(lines)), view)
        return True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        row, box = view.cards.rows[index.row()], view.visualRect(index)
        if isinstance(row, SideRow):
            _paint_side(painter, row, QRectF(box), view.font())
        else:
            row = replace(row, acted=False)
            paint_once(painter, box, view.font(), (row, view.card_size), partial(self._draw, row))

    def _draw(self, row: FighterRow, painter: QPainter, box: QRectF) -> None:
        size = self._view.card_size
        _paint_card(
            painter, row, box.adjusted(UNIT, UNIT, -UNIT, -UNIT), sized(self._view.font(), size.scale), size.full
        )


def _paint_side(painter: QPainter, side: SideRow, box: QRectF, font: QFont) -> None:
    text = box.adjusted(2 * UNIT, 2 * UNIT, -box.width() / 3, 0)
    used = write(painter, text, side.name, side.badge.colour, sized(font, theme.HEADING, bold=True))
    count = f"{side.standing} of {side.size} standing" if side.standing < side.size else f"{side.size} standing"
    write(painter, box.adjusted(used + 4 * UNIT, 2 * UNIT + 2, 0, 0), count, theme.colours().muted, font)


def _paint_card(painter: QPainter, row: FighterRow, box: QRectF, font: QFont, full: bool) -> None:
    colours, line = theme.colours(), line_height(font)
    pad, head = line / 2, QRectF(box.left(), box.top(), box.width(), line * (2.1 if full else 1.6))
    fill(painter, box, colours.window if row.out else colours.base, 8, colours.border)
    if row.turn:
        fill(painter, box, "", 8, row.badge.colour, 2)
        fill(painter, head, row.badge.colour, 8)
        painter.fillRect(head.adjusted(0, 8, 0, 0), QColor(row.badge.colour))
    _paint_head(painter, row, head.adjusted(pad, 0, -pad, 0), font)
    body = QRectF(box.left() + pad, head.bottom() + (pad * 0.6 if full else 3), box.width() - 2 * pad, line)
    bars = body.adjusted(0, line * 0.28, -max(paint_health(painter, row, body, font), line * 2.4) - pad, -line * 0.28)
    chips = body.translated(0, line * 2.3)
    if full and row.weapon and not row.out:
        below = body.translated(0, line * 1.15)
        draw_icon(painter, QRectF(below.left(), below.top() + 1, line - 2, line - 2), row.weapon_icon, colours.muted)
        write(painter, below.adjusted(line + 2, 0, 0, 0), row.weapon, colours.muted, font)
    elif not full and row.chips:
        bars.setWidth(bars.width() * 0.3)
        chips = QRectF(bars.right() + UNIT, body.top(), bars.width() * 7 / 3, line)
    paint_bars(painter, row, bars)
    paint_chips(painter, row, chips, font, removable=False)
    if row.mark == "target" or row.selected:
        edge = colours.danger if row.mark == "target" else colours.accent
        fill(painter, box.adjusted(-2, -2, 2, 2), faded(edge, 0.06), 10, edge, 2.5)


def _paint_head(painter: QPainter, row: FighterRow, box: QRectF, font: QFont) -> None:
    colours, line = theme.colours(), line_height(font)
    ink, size = row.badge.ink if row.turn else colours.muted, box.height() * 0.76
    painter.setOpacity(0.45 if row.out else 1)
    row.badge.paint_token(painter, QRectF(box.left(), box.center().y() - size / 2, size, size), inverted=row.turn)
    painter.setOpacity(1)
    box = box.adjusted(size + line / 3, 0, 0, 0)
    box.setWidth(box.width() - paint_figures(painter, row, box, font, ink))
    sign = "skull" if row.out else "target" if row.mark in ("target", "legal") else ""
    if sign:
        place = QRectF(box.right() - line, box.center().y() - line / 2, line, line)
        draw_icon(painter, place, sign, colours.danger if row.mark == "target" else ink)
        box.setWidth(box.width() - line - 2)
    name = sized(font, bold=True)
    name.setStrikeOut(row.out)
    write(painter, box, row.name, ink if row.turn or row.out else colours.text, name)


def chance_text(selection: Selection, body_id: Id) -> str:
    """What to show on the body under the pointer. The card already has the chance for the selected target."""
    chance = selection.chance(body_id) if body_id != selection.target else None
    return "" if chance is None else f"{percent(chance)} to land"
