"""The GM's board: it lights what is legal, and sends clicks, drags and keys to the context."""

from functools import partial

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QToolTip

from fracas.gameplay.ludo import Aim, aims, clicked, is_reacting
from fracas.games.ludo import sight
from fracas.games.ludo.board import DIVIDES, STARS, Space, place_name
from fracas.games.ludo.movement import Face, Move, Place
from fracas.grammar import possessive
from fracas.ids import NOBODY, Id, owner
from fracas.narration.board_view import gm_board
from fracas.narration.colours import legible
from fracas.narration.power_text import marker_help
from fracas.narration.wording import condition_help, sentence
from fracas.session.history import LogEntry
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.ludo import geometry, piece_painting
from fracas_ui.games.ludo.board import Board
from fracas_ui.games.ludo.inks import BADGES, fill, pen
from fracas_ui.games.ludo.move_painting import Landing
from fracas_ui.games.ludo.pieces import PieceRow
from fracas_ui.games.ludo.turn_keys import fight_of
from fracas_ui.panels.cards import chance_text
from fracas_ui.platform import theme
from fracas_ui.widgets.menus import Submenu, pop_up_menu
from fracas_ui.widgets.motion import Motion, paint_hp_change, paint_pill
from fracas_ui.widgets.painting import faded
from fracas_ui.widgets.plain import tip

LEFT = Qt.MouseButton.LeftButton
STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -4, Qt.Key.Key_Down: 4}


def pick_or_move(context: EncounterContext, piece: Id) -> None:
    meaning = clicked(context.selection, piece)
    if isinstance(meaning, Move):
        context.do(meaning)
    elif meaning:
        context.selector.aim(*meaning)
    else:
        context.selector.pick(piece)


def _place(row: PieceRow) -> int | Id:
    """Its space on the track. Off the track, each piece has a place of its own."""
    return row.space if isinstance(row.space, int) else row.id


class LiveBoard(Board):
    in_window = True

    def __init__(self, context: EncounterContext) -> None:
        self.fight = partial(fight_of, context)
        super().__init__(lambda: gm_board(self.fight()))
        self._context = context
        self._held: tuple[PieceRow, QPoint] | None = None  # under the mouse button, and where that went down
        self._dragged_to: QPointF | None = None
        self._doubled = False  # the button that is down is the second of a double click
        self._hits: dict[Id, int] = {}
        self._flash = Motion(self.viewport(), 900)
        self.hover = (NOBODY, "")  # a piece, and the pill to show on it
        self.aims: list[Aim] = []  # the legal attacks and lootings of the party whose turn it is
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        context.fight_changed.connect(self.refresh)
        context.fight_or_selection_changed.connect(self._follow)
        context.step_added.connect(self._show_hits)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        fight, present = self.fight(), not self._context.controller.peeked
        self.aims = [*aims(fight, fight.turn, "attack"), *aims(fight, fight.turn, "manoeuvre")] if present else []
        self._held = self._dragged_to = None

    def _follow(self) -> None:
        self.hover, self.pointed_at = (NOBODY, ""), NOBODY
        self.setCurrentIndex(self.pieces.index_of(self._context.selection.focus))
        self.viewport().update()

    def _show_hits(self, first: LogEntry) -> None:
        self._hits = {}
        for entry in self._context.controller.encounter.history.entries_of(first.step):
            involved = [each for each in (*entry.record.targets, entry.record.actor) if self.fight().body(each)]
            for change in entry.record.hp:
                if piece := next((each for each in involved if owner(each) == change.id), None):
                    self._hits[piece] = self._hits.get(piece, 0) + change.after - change.before
        if self._hits:
            self._flash.play()

    def _row_at(self, point: QPoint) -> PieceRow | None:
        return self.pieces.rows[index.row()] if (index := self.indexAt(point)).isValid() else None

    @property
    def landings(self) -> list[Landing]:
        """While a reaction or a power is aimed, the moves make way for it."""
        selection = self._context.selection
        return [] if is_reacting(selection) or selection.using else super().landings

    def _landing_at(self, point: QPoint) -> Landing | None:
        """The move of the piece under a point, or else one that lands there."""
        place, row = self.to_board(point), self._row_at(point)
        there = next((each for each in self.landings if each.cell.contains(place)), None)
        return next((each for each in self.landings if row and each.row.id == row.id), there)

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
        else:
            self._point_at(point)

    def _point_at(self, point: QPoint) -> None:
        piece = row.id if (row := self._row_at(point)) else NOBODY
        mover = landing.row.id if (landing := self._landing_at(point)) else NOBODY
        if (piece, mover) != (self.hover[0], self.pointed_at):
            self.hover, self.pointed_at = (piece, chance_text(self._context.selection, piece)), mover
            shape = Qt.CursorShape.PointingHandCursor if piece or mover else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, dropped = self._held, self._dragged_to
        self._held = self._dragged_to = None
        self.viewport().update()
        if held and dropped is not None and (space := geometry.space_at(dropped, held[0].colour)) != held[0].space:
            if space is not None:
                self._drop(held[0].id, space)
        elif held and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._context.selector.toggle(held[0].id)
        elif event.button() == LEFT and not self._doubled:
            self._click(held[0] if held else None, event.position().toPoint())

    def _drop(self, piece: Id, space: Space) -> None:
        """Dropping a piece on its landing is its move. Anywhere else, the GM is placing it."""
        lands = any(move.piece == piece and move.path[-1] == space for move in self.shown.moves)
        self._context.do(Move(by=piece) if lands else Place(target=piece, space=space))
        self.settle()

    def _click(self, row: PieceRow | None, point: QPoint) -> None:
        if landing := self._landing_at(point):
            self._context.do(Move(by=landing.row.id))
        elif row:
            pick_or_move(self._context, row.id)
        else:
            self._context.selector.release()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(event.position().toPoint())
        self._doubled = True
        selection = self._context.selection
        if (
            row
            and row.id == selection.focus
            and isinstance(row.space, int)
            and not (self.shown.roll or selection.using)
        ):
            self._context.do(Face(by=row.id))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        row = None if by_key else self._row_at(event.pos())
        if piece := self._context.selection.focus if by_key else row and row.id:
            self._context.menu_requested.emit(piece, event.globalPos())
        elif not by_key and isinstance(space := geometry.space_at(self.to_board(event.pos()), "red"), int):
            from fracas_ui.dialogs.marker import marker_entries

            entries = partial(marker_entries, self._context, self.window(), {"space": space})
            pop_up_menu(Submenu("Markers", entries), self, event.globalPos())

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
        if landing := self._landing_at(point):
            lines.append(f"Piece {landing.row.number} {landing.move.text}.")
        if row and (body := fight.body(row.id)):
            lines += [row.description, *(condition_help(self._context.game, fight, each) for each in body.conditions)]
        if isinstance(space := geometry.space_at(self.to_board(point), "red"), int):
            lines += [] if row else [sentence(place_name(space))]
            lines += ["A star: nobody is captured here. (our ruling)"] * (space in STARS)
            lines += ["Beside a great divide, which no range crosses. (19.11)"] * any(space in pair for pair in DIVIDES)
            lines += [marker_help(fight, each) for each in fight.markers if each.space == space]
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
        colours, selection, rows = theme.colours(), self._context.selection, self.rows
        lit: list[QPointF] = []
        if self._held and self._dragged_to is not None:
            space = geometry.space_at(self._dragged_to, self._held[0].colour)
            lit = [] if space is None or space == "yard" else [geometry.centre(space, self._held[0].colour)]
        elif (token := self.fight().token(selection.by)) and not (self.landings or selection.using):
            lit = [geometry.centre(space) for space in sight.line_of(token)]
        for middle in lit:
            fill(painter, geometry.square(middle, 93), faded(colours.accent, 0.2), 13, pen(colours.accent, 3))
        if selection.by in rows and selection.target in rows and not selection.using:
            painter.setPen(pen(colours.danger, 8, dashed=True))
            painter.drawLine(QLineF(rows[selection.by].spot, rows[selection.target].spot))
        if selection.by in rows and not self.landings:
            piece_painting.rings(painter, [rows[selection.by]], colours.accent)
        ready = [rows[by] for by in dict(self.aims) if not selection.by]
        if ready:
            piece_painting.rings(painter, ready, legible(BADGES[ready[0].colour].colour, colours.base), glow=0.15)
        ringed = {row.id for row in ready} | (set() if self.landings else {selection.by})
        chosen = {each for each in (selection.focus, *selection.chosen) if selection.mark(each) != "target"} - ringed
        piece_painting.rings(painter, [row for row in rows.values() if row.id in chosen], colours.text, glow=0)
        places = [_place(row) for row in rows.values()]
        crowded = [row for row in self._aimed_at if places.count(_place(row)) > 1]
        piece_painting.rings(painter, crowded, colours.danger, glow=1)

    @property
    def targets(self) -> set[Id]:
        """The pieces that the selected one could attack or loot or, with none selected, that any could."""
        selection = self._context.selection
        return set(selection.legal_targets) if selection.by or selection.using else {target for _, target in self.aims}

    @property
    def _aimed_at(self) -> list[PieceRow]:
        selection = self._context.selection
        aiming = selection.by or selection.using
        return [row for row in self.pieces.rows if aiming and selection.mark(row.id) == "target"]

    def sights(self) -> list[tuple[QRectF, bool]]:
        """The frames round the targets, and whether each is aimed at. A frame takes in all who share the space."""
        rows, aimed, targets = self.pieces.rows, self._aimed_at, self.targets
        states = {_place(row): False for row in rows if row.id in targets} | {_place(row): True for row in aimed}
        return [
            (piece_painting.frame(row for row in rows if _place(row) == place), state)
            for place, state in states.items()
        ]

    def paint_over(self, painter: QPainter) -> None:
        colours = theme.colours()
        for frame, aimed in self.sights():
            piece_painting.sights(painter, colours, frame, *((colours.danger, 11) if aimed else (colours.accent, 8)))
        painter.resetTransform()
        for piece, change in self._hits.items():
            paint_hp_change(painter, self._above(piece), change, self._flash.progress, self.font())
        if self.hover[1]:
            paint_pill(painter, self._above(self.hover[0]), self.hover[1], colours.accent, self.font())

    def _above(self, piece: Id) -> QPointF:
        box = self.visualRect(self.pieces.index_of(piece))
        return QPointF(box.center().x(), box.top() - self.fontMetrics().height())
