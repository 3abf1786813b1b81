"""The GM's board: it lights what is legal, and sends clicks, drags and keys to the context."""

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QToolTip

from fracas.gameplay.ludo import landings, move_by_click
from fracas.games.ludo import sight
from fracas.games.ludo.board import DIVIDES, STARS, Space, place_name
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Face, Place
from fracas.grammar import possessive
from fracas.ids import NOBODY, Id, owner
from fracas.narration.board_view import gm_board
from fracas.narration.wording import condition_help, sentence
from fracas.session.history import LogEntry
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.ludo import geometry, piece_painting
from fracas_ui.games.ludo.board import Board
from fracas_ui.games.ludo.inks import faded, fill, pen
from fracas_ui.games.ludo.pieces import PieceRow
from fracas_ui.panels.fighters import chance_text
from fracas_ui.platform import theme
from fracas_ui.widgets.motion import Motion, paint_hp_change, paint_pill
from fracas_ui.widgets.plain import tip

LEFT = Qt.MouseButton.LeftButton
STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -4, Qt.Key.Key_Down: 4}


def pick_or_move(context: EncounterContext, piece: Id) -> None:
    assert isinstance(context.fight, LudoFight)
    if move := move_by_click(context.fight, piece):
        context.do(move)
    else:
        context.selector.pick(piece)


class LiveBoard(Board):
    def __init__(self, context: EncounterContext) -> None:
        def fight() -> LudoFight:
            assert isinstance(context.fight, LudoFight)
            return context.fight

        super().__init__(lambda: gm_board(fight()))
        self.fight = fight
        self._context = context
        self._held: tuple[PieceRow, QPoint] | None = None  # under the mouse button, and where that went down
        self._dragged_to: QPointF | None = None
        self._doubled = False  # the button that is down is the second of a double click
        self._hits: dict[Id, int] = {}
        self._flash = Motion(self.viewport(), 900)
        self.hover = (NOBODY, "")  # a piece, and the pill to show on it
        self.able: set[Id] = set()  # the pieces that have a legal attack
        self.moves: dict[Id, Space] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        context.fight_changed.connect(self.refresh)
        context.fight_or_selection_changed.connect(self._follow)
        context.step_added.connect(self._show_hits)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        present = not self._context.controller.peeked
        self.able = {option.deed.by for option in self._context.game.attacks(self.fight())} if present else set()
        self.moves = landings(self.fight()) if present else {}
        self._held = self._dragged_to = None

    def _follow(self) -> None:
        self.hover = (NOBODY, "")
        self.setCurrentIndex(self.pieces.index_of(self._context.selection.focus))
        self.viewport().update()

    def _show_hits(self, entry: LogEntry) -> None:
        involved = [each for each in (*entry.record.targets, entry.record.actor) if self.fight().body(each)]
        self._hits = {}
        for change in entry.record.hp:
            if piece := next((each for each in involved if owner(each) == change.id), None):
                self._hits[piece] = change.after - change.before
        if self._hits:
            self._flash.play()

    def _row_at(self, point: QPoint) -> PieceRow | None:
        return self.pieces.rows[index.row()] if (index := self.indexAt(point)).isValid() else None

    def landings(self) -> list[tuple[PieceRow, QPointF, float]]:
        """Each piece that can move, with where to draw its landing and how large."""
        found = []
        for row in self.pieces.rows:
            if (space := self.moves.get(row.id)) is not None:
                alike = [piece for piece, other in self.moves.items() if other == space]
                found.append(
                    (row, *geometry.shared(geometry.centre(space, row.colour), alike.index(row.id), len(alike)))
                )
        return found

    # The mouse and the keys.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._doubled = False
        self._held = (row, point) if event.button() == LEFT and (row := self._row_at(point)) else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._held:
            if (
                self._dragged_to is not None
                or (point - self._held[1]).manhattanLength() > QApplication.startDragDistance()
            ):
                self._dragged_to = self.to_board(point)
                self.viewport().update()
        elif (piece := row.id if (row := self._row_at(point)) else NOBODY) != self.hover[0]:
            self.hover = piece, chance_text(self._context.selection, piece)
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if piece else Qt.CursorShape.ArrowCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, dropped = self._held, self._dragged_to
        self._held = self._dragged_to = None
        self.viewport().update()
        if held and dropped is not None and (space := geometry.space_at(dropped, held[0].colour)) != held[0].space:
            if space is not None:
                self._context.do(Place(target=held[0].id, space=space))
                self.settle()
        elif event.button() == LEFT and not self._doubled:
            self._click(held[0] if held else None, self.to_board(event.position().toPoint()))

    def _click(self, row: PieceRow | None, place: QPointF) -> None:
        landings = [
            ((spot - place).manhattanLength(), mover.id)
            for mover, spot, _ in self.landings()
            if geometry.square(geometry.centre(self.moves[mover.id], mover.colour)).contains(place)
        ]
        if landings and not (row and row.id in self.moves):
            pick_or_move(self._context, min(landings)[1])
        elif row:
            pick_or_move(self._context, row.id)
        else:
            self._context.selector.release()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(event.position().toPoint())
        self._doubled = True
        if row and row.id == self._context.selection.focus and isinstance(row.space, int) and not self.moves:
            self._context.do(Face(by=row.id))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        row = None if by_key else self._row_at(event.pos())
        if piece := self._context.selection.focus if by_key else row and row.id:
            self._context.menu_requested.emit(piece, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows, index, key = self.pieces.rows, self.currentIndex(), Qt.Key(event.key())
        if key in STEPS:
            self._context.selector.focus(rows[(index.row() + STEPS[key]) % len(rows) if index.isValid() else 0].id)
        elif key == Qt.Key.Key_Space and index.isValid():
            pick_or_move(self._context, rows[index.row()].id)
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self.help_at(event.pos())), self)
            return True
        return super().viewportEvent(event)

    def help_at(self, point: QPoint) -> str:
        fight, row, lines = self.fight(), self._row_at(point), []
        if row and (body := fight.body(row.id)):
            lines += [row.description, *(condition_help(self._context.game, fight, each) for each in body.conditions)]
        if isinstance(space := geometry.space_at(self.to_board(point), "red"), int):
            lines += [] if row else [sentence(place_name(space))]
            lines += ["A star: nobody is captured here. (our ruling)"] * (space in STARS)
            lines += ["Beside a great divide, which no range crosses. (19.11)"] * any(space in pair for pair in DIVIDES)
            blocks = (party for party, there in fight.blocks() if there == space)
            lines += [
                f"{possessive(party.name)} block: no enemy passes or lands here. (our ruling)" for party in blocks
            ]
            lines += [
                f"{possessive(party.name)} {party.carried[thrown.slot]} lies here."
                for party in fight.fighters
                for thrown in party.thrown
                if thrown.space == space
            ]
        return "\n".join(lines)

    # Painting.

    def spot_of(self, row: PieceRow) -> QPointF:
        dragged = self._held and self._held[0].id == row.id
        return self._dragged_to if dragged and self._dragged_to is not None else super().spot_of(row)

    def paint_under(self, painter: QPainter) -> None:
        colours, selection, rows = theme.colours(), self._context.selection, {row.id: row for row in self.pieces.rows}
        lit: list[QPointF] = []
        if self._held and self._dragged_to is not None:
            space = geometry.space_at(self._dragged_to, self._held[0].colour)
            lit = [] if space is None or space == "yard" else [geometry.centre(space, self._held[0].colour)]
        elif (token := self.fight().token(selection.by)) and not self.moves:
            lit = [geometry.centre(space) for space in sight.line_of(token)]
        for middle in lit:
            fill(painter, geometry.square(middle, 93), faded(colours.accent, 0.2), 13, pen(colours.accent, 3))
        if selection.by in rows and selection.target in rows:
            painter.setPen(pen(colours.danger, 8, dashed=True))
            painter.drawLine(QLineF(rows[selection.by].spot, rows[selection.target].spot))
        for row in rows.values():
            mark = "" if self.moves else selection.mark(row.id)
            if row.id in self.moves:
                piece_painting.ring(painter, row, colours.good)
            elif mark:
                colour = {"target": colours.danger, "legal": colours.warning}.get(mark, colours.accent)
                piece_painting.ring(painter, row, colour, dashed=mark == "legal")
            elif row.id == selection.focus:
                piece_painting.ring(painter, row, colours.text, glow=0)
            elif row.id in self.able and not selection.legal_targets:
                piece_painting.ring(painter, row, colours.accent, dashed=True, glow=0.08)

    def paint_over(self, painter: QPainter) -> None:
        colours = theme.colours()
        occupied = {row.space for row in self.pieces.rows if isinstance(row.space, int)}
        for row, spot, radius in self.landings():
            taken = self.moves[row.id] in occupied  # whoever stands there must stay in sight
            piece_painting.ghost(painter, colours, row, spot + QPointF(30, 30) * taken, radius * (0.62 if taken else 1))
        painter.resetTransform()
        for piece, change in self._hits.items():
            paint_hp_change(painter, self._above(piece), change, self._flash.progress, self.font())
        if self.hover[1]:
            paint_pill(painter, self._above(self.hover[0]), self.hover[1], colours.accent, self.font())

    def _above(self, piece: Id) -> QPointF:
        box = self.visualRect(self.pieces.index_of(piece))
        return QPointF(box.center().x(), box.top() - self.fontMetrics().height())
