"""The row under the board shows what the number keys stand for: a real die and powers, the moves, or weapons."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QStackedLayout, QWidget

from fracas.gameplay.ludo import digits_mean
from fracas.gameplay.option_list import powers_on_offer
from fracas.games.ludo.party import PIECES
from fracas.narration.board_view import MoveView, gm_board
from fracas.narration.wording import words
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.ludo import turn_keys, yards
from fracas_ui.panels.option_bar import OptionBar
from fracas_ui.platform import theme
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.layouts import holding, row
from fracas_ui.widgets.painting import fill, sized, write
from fracas_ui.widgets.plain import tip

FACES = range(1, 7)


class _Button(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, lit = theme.colours(), self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill(painter, QRectF(self.rect()), colours.base, 8, colours.accent if lit else colours.border, 1)
            self.paint(painter, QRectF(self.rect()).adjusted(UNIT, UNIT, -UNIT, -UNIT))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError


class FaceButton(_Button):
    def __init__(self, face: int) -> None:
        super().__init__()
        self._face = face
        self.setAccessibleName(f"The die shows {face}")
        self.setToolTip(tip(self.accessibleName()))

    def sizeHint(self) -> QSize:
        return QSize(4, 2) * self.fontMetrics().height()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        side = box.height() - UNIT
        yards.die(painter, QRectF(box.right() - side - UNIT / 2, box.top() + UNIT / 2, side, side), self._face)
        key = box.adjusted(0, 0, -side - UNIT, 0)
        write(
            painter,
            key,
            str(self._face),
            theme.colours().accent,
            sized(self.font(), bold=True),
            Qt.AlignmentFlag.AlignCenter,
        )


class MoveButton(_Button):
    """Each piece keeps its place in the row, whether or not it can move."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self._shown: tuple[MoveView, Badge] | None = None
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)

    def show_move(self, move: MoveView | None, badge: Badge | None) -> None:
        self._shown = (move, badge) if move and badge else None
        text = f"Piece {self._number} {move.text}" if move else ""
        self.setAccessibleName(text)
        self.setToolTip(tip(text))
        self.setVisible(move is not None)
        self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        if self._shown is None:
            return
        (move, badge), colours, line = self._shown, theme.colours(), self.fontMetrics().height()
        badge.paint_token(painter, QRectF(box.left(), box.center().y() - line * 0.8, line * 1.6, line * 1.6))
        tags = [each for each in move.consequences if each.text]
        text = QRectF(box.left() + line * 1.6 + UNIT, box.center().y() - line * (1 if tags else 0.5), 0, line)
        text.setRight(box.right())
        write(painter, text, words(move.destination), colours.text, sized(self.font(), bold=True))
        text.translate(0, line)
        for tag in tags:
            ink = {"good": colours.good, "risky": colours.danger, "plain": colours.muted}[tag.tone]
            text.setLeft(text.left() + write(painter, text, tag.tag, ink, sized(self.font(), theme.SMALL)) + 1.5 * UNIT)


class MoveBar(QWidget):
    def __init__(self, context: EncounterContext, weapons: QWidget) -> None:
        super().__init__()
        self._context, self._weapons = context, weapons
        self._faces = [FaceButton(face) for face in FACES]
        self._moves = [MoveButton(number) for number in range(1, PIECES + 1)]
        for buttons in (self._faces, self._moves):
            for number, each in enumerate(buttons, 1):
                each.clicked.connect(partial(self._press, number))
        moves = row(spacing=UNIT)
        for button in self._moves:
            moves.addWidget(button, 1)
        powers = OptionBar(context, powers_on_offer, turn_keys.FIRST_POWER_KEY)
        powers.setAccessibleName("Powers")
        faces = row(*self._faces, powers, grow=powers, spacing=UNIT)
        self._pages = {"weapons": weapons, "faces": holding(faces), "pieces": holding(moves)}
        self._stack = QStackedLayout(self)
        for page in self._pages.values():
            self._stack.addWidget(page)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        context.pending_changed.connect(self._show)
        context.fight_or_selection_changed.connect(self._show)
        self._show()

    def sizeHint(self) -> QSize:
        return self._weapons.sizeHint()

    def _press(self, number: int, checked: bool = False) -> None:
        turn_keys.digit(self._context, number)

    def _show(self) -> None:
        fight, meaning = turn_keys.fight_of(self._context), digits_mean(self._context.selection)
        if meaning == "faces" and self._context.controller.pending and not turn_keys.asks_to_move(self._context):
            meaning = "weapons"
        if meaning == "pieces":
            moves = {move.piece: move for move in gm_board(fight).moves}
            for number, button in enumerate(self._moves, 1):
                piece = fight.fighter(fight.turn).piece_id(number)
                button.show_move(moves.get(piece), self._context.badge(piece))
        self._stack.setCurrentWidget(self._pages[meaning])
