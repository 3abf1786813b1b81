"""Fighters as cards: a name, an HP bar, and lines of facts that explain themselves on hover."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from fracas.ids import NOBODY, Id
from fracas_ui.models.fighters import NAME, Fact, FighterModel, FighterRow
from fracas_ui.models.rows import Index
from fracas_ui.platform import theme
from fracas_ui.widgets.motion import Motion, paint_hp_change, paint_pill
from fracas_ui.widgets.plain import tip

GAP, PADDING = 3, 9
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


class Cards(QListView):
    """With `width_in_lines` the cards fill as many columns as fit; without, they are one column."""

    def __init__(self, model: FighterModel, name: str, width_in_lines: float = 0, empty: str = "") -> None:
        super().__init__()
        self.fighters, self._width_in_lines, self._empty = model, width_in_lines, empty
        self._hp = {row.id: row.hp for row in model.rows}
        self.hits: dict[Id, int] = {}
        self._motion = Motion(self.viewport(), 900)
        self.hover: tuple[Id, str] = (NOBODY, "")  # a fighter, and the pill to show on it
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setModel(model)
        self.setModelColumn(NAME)
        self.setItemDelegate(_CardDelegate(self))
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        if width_in_lines:
            self.setFlow(QListView.Flow.LeftToRight)
            self.setWrapping(True)
        model.dataChanged.connect(self._changed)
        model.modelReset.connect(self.forget_hits)

    def columns(self) -> int:
        return (
            max(1, int(self._room() / (self._width_in_lines * self.fontMetrics().height())))
            if self._width_in_lines
            else 1
        )

    def _room(self) -> int:
        """The scroll bar's room is always left, or its coming and going would lay the cards out for ever."""
        return (
            self.width() - self.verticalScrollBar().sizeHint().width() - 4
            if self._width_in_lines
            else self.viewport().width()
        )

    def card_width(self) -> int:
        return self._room() // self.columns()

    def forget_hits(self) -> None:
        self._hp, self.hits = {row.id: row.hp for row in self.fighters.rows}, {}

    def _changed(self) -> None:
        before, self._hp = self._hp, {row.id: row.hp for row in self.fighters.rows}
        pairs = {key: (before[key], now) for key, now in self._hp.items()}
        if hits := {
            key: now - was for key, (was, now) in pairs.items() if now is not None and was is not None and was != now
        }:
            self.hits = hits
            self._motion.play()
        self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.fighters.rows:
                painter.setPen(QColor(theme.colours().muted))
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._empty
                )
            for fighter_id, change in self.hits.items():
                paint_hp_change(painter, self._spot(fighter_id, 2.4), change, self._motion.progress, self.font())
            if self.hover[1]:
                paint_pill(painter, self._spot(self.hover[0], 2.1), self.hover[1], theme.colours().accent, self.font())

    def _spot(self, fighter_id: Id, lines_down: float) -> QPointF:
        box = self.visualRect(self.fighters.index_of(fighter_id, NAME))
        return QPointF(box.center().x(), box.top() + lines_down * self.fontMetrics().height())


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, view: Cards) -> None:
        super().__init__(view)
        self._view = view

    def _lines(self, row: FighterRow, card: QRect) -> tuple[list[tuple[Fact, QRect]], int]:
        """Where each fact goes, and how tall the card must be."""
        metrics, inner = self._view.fontMetrics(), card.adjusted(GAP + PADDING, GAP + PADDING - 3, -GAP - PADDING, 0)
        line, places = metrics.height(), []
        top = inner.top() + line + (13 if row.share is not None else 2)
        for fact in row.facts:
            needed = (
                metrics.boundingRect(QRect(0, 0, inner.width(), 0), WRAPPED, fact.text).height()
                if fact.lines > 1
                else line
            )
            places.append(
                (fact, QRect(inner.left(), top, inner.width(), min(needed, fact.lines * metrics.lineSpacing())))
            )
            top += places[-1][1].height() + 1
        return places, top - card.top() + GAP + PADDING - 3

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """Cards that stand side by side are as tall as each other."""
        columns, card = self._view.columns(), QRect(0, 0, self._view.card_width(), 0)
        first = index.row() - index.row() % columns
        heights = (self._lines(row, card)[1] for row in self._view.fighters.rows[first : first + columns])
        return QSize(card.width(), max(heights, default=0))

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        if event.type() != QEvent.Type.ToolTip or not index.isValid():
            return False
        row = self._view.fighters.rows[index.row()]
        facts = (
            fact.help or fact.text
            for fact, box in self._lines(row, view.visualRect(index))[0]
            if box.contains(event.pos())
        )
        QToolTip.showText(event.globalPos(), tip(next(facts, f"{row.name}\n{row.side}".strip())), view)
        return True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours, card = self._view.fighters.rows[index.row()], theme.colours(), self._view.visualRect(index)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = {"target": colours.danger, "legal": colours.warning, "attacker": colours.accent}.get(row.mark)
        pen = QPen(
            QColor(edge or (colours.accent if row.turn else colours.border)),
            2.5 if row.mark == "target" else 1.5 if edge or row.turn else 1,
        )
        if row.mark == "legal":
            pen.setStyle(Qt.PenStyle.DashLine)
        painter.setPen(pen)
        painter.setBrush(QColor(colours.selected if row.turn else colours.window if row.out else colours.base))
        frame = QRectF(card).adjusted(GAP, GAP, -GAP, -GAP)
        painter.drawRoundedRect(frame, 8, 8)
        if row.focused:
            painter.fillRect(
                QRectF(frame.left() + 2.5, frame.top() + 9, 3, frame.height() - 18), QColor(colours.accent)
            )
        self._paint_head(painter, row, card.adjusted(GAP + PADDING, GAP + PADDING - 3, -GAP - PADDING, 0))
        metrics = self._view.fontMetrics()
        painter.setFont(self._view.font())
        for fact, box in self._lines(row, card)[0]:
            painter.setPen(QColor(colours.muted))
            painter.drawText(box, RIGHT, fact.aside)
            room = box.width() - (metrics.horizontalAdvance(fact.aside) + 6 if fact.aside else 0)
            painter.setPen(QColor(getattr(colours, fact.tone)))
            if fact.lines > 1:
                painter.drawText(box, WRAPPED, _fitted(metrics, fact.text, box))
            else:
                painter.drawText(box, LEFT, metrics.elidedText(fact.text, Qt.TextElideMode.ElideRight, room))
        painter.restore()

    def _paint_head(self, painter: QPainter, row: FighterRow, inner: QRect) -> None:
        colours, metrics, bold = theme.colours(), self._view.fontMetrics(), QFont(self._view.font())
        bold.setBold(True)
        line = metrics.height()
        head = QRect(inner.left() + line + 4, inner.top(), inner.width() - line - 4, line)
        row.badge.paint(painter, QRectF(inner.left(), inner.top(), line, line))
        painter.setFont(bold)
        painter.setPen(QColor(colours.muted if row.out else colours.text))
        painter.drawText(head, RIGHT, row.health)
        head.setWidth(head.width() - QFontMetrics(bold).horizontalAdvance(row.health) - 8)
        name = QFontMetrics(bold).elidedText(
            f"▸ {row.name}" if row.turn else row.name, Qt.TextElideMode.ElideMiddle, head.width()
        )
        bold.setStrikeOut(row.out)
        painter.setFont(bold)
        painter.drawText(head, LEFT, name)
        head.setLeft(head.left() + QFontMetrics(bold).horizontalAdvance(name) + 7)
        painter.setFont(self._view.font())
        painter.setPen(QColor(colours.danger if row.mark == "target" else colours.muted))
        side = "target" if row.mark == "target" else row.side
        painter.drawText(head, LEFT, metrics.elidedText(side, Qt.TextElideMode.ElideRight, max(0, head.width())))
        if row.share is not None:
            bar = QRectF(inner.left(), inner.top() + line + 3, inner.width(), 6)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.border))
            painter.drawRoundedRect(bar, 3, 3)
            painter.setBrush(
                QColor(colours.good if row.share > 0.5 else colours.warning if row.share > 0.25 else colours.danger)
            )
            painter.drawRoundedRect(bar.adjusted(0, 0, -bar.width() * (1 - row.share), 0), 3, 3)


def _fitted(metrics: QFontMetrics, text: str, box: QRect) -> str:
    """As many words as wrap into a box."""
    while " " in text and metrics.boundingRect(box, WRAPPED, text).height() > box.height():
        text = f"{text.rpartition(' ')[0]}…"
    return text
