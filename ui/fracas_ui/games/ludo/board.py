"""The board: a view of the model of the pieces, drawn as vectors at any size. It only shows; see `live_board`."""

from collections.abc import Callable, Container

from PySide6.QtCore import QModelIndex, QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QAbstractItemView, QListView

from fracas.games.ludo.board import Space, way_home
from fracas.ids import NOBODY, Id
from fracas.narration.board_view import BoardView
from fracas_ui.games.ludo import geometry, moments, move_painting, piece_painting, scenery, yards
from fracas_ui.games.ludo.pieces import PieceModel, PieceRow
from fracas_ui.models.rows import ROOT, Index
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import own_viewport
from fracas_ui.widgets.motion import Motion

MARGIN = 20
LONGEST_MOVE = 6


class Board(QListView):
    """It is a list view underneath, which gives screen readers each piece by name."""

    in_window = False

    def __init__(self, view: Callable[[], BoardView]) -> None:
        super().__init__()
        own_viewport(self)
        self.view = view
        self.shown = view()
        self.pieces = PieceModel(lambda: self.shown, self)
        self.moments: list[moments.Moment] = []
        self.pointed_at = NOBODY  # the piece whose move is under the pointer
        self._paths: dict[Id, list[QPointF]] = {}
        self._motion = Motion(self.viewport(), 420)
        self._marking = Motion(self.viewport(), 1700)
        self._backdrop: tuple[object, QPixmap] = (None, QPixmap())
        self.setAccessibleName("Board")
        self.setProperty("role", "bare")
        self.setModel(self.pieces)
        self.setAutoScroll(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)

    @property
    def rows(self) -> dict[Id, PieceRow]:
        return {row.id: row for row in self.pieces.rows}

    @property
    def landings(self) -> list[move_painting.Landing]:
        """The moves to show."""
        return move_painting.landings(self.shown.moves, self.rows)

    def refresh(self) -> None:
        was, before = self.shown, self.rows
        self.shown = self.view()
        self.pieces.refresh()
        moved = [(old, row) for row in self.pieces.rows if (old := before.get(row.id)) and old.space != row.space]
        if moved:
            self._paths = {row.id: _path(old, row) for old, row in moved}
            self._motion.play()
        if found := list(moments.between(was, self.shown, before, self.rows)):
            self.moments = found
            self._marking.play()
        self.viewport().update()

    def settle(self) -> None:
        self._motion.stop()

    # Geometry.

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 240)

    def to_view(self) -> QTransform:
        size = self.viewport().size()
        scale = max(1, min(size.width(), size.height())) / (geometry.SIDE + 2 * MARGIN)
        left, top = ((length - geometry.SIDE * scale) / 2 for length in (size.width(), size.height()))
        return QTransform(scale, 0, 0, scale, left, top)

    def to_board(self, point: QPoint) -> QPointF:
        return self.to_view().inverted()[0].map(QPointF(point))

    def visualRect(self, index: Index) -> QRect:
        if not index.isValid():
            return QRect()
        row = self.pieces.rows[index.row()]
        return self.to_view().mapRect(geometry.square(row.spot, row.radius * 2)).toRect()

    def indexAt(self, point: QPoint) -> QModelIndex:
        """Anywhere on a piece, or on its space, finds the nearest piece that stands there."""
        place = self.to_board(point)
        near = [
            ((row.spot - place).manhattanLength(), number)
            for number, row in enumerate(self.pieces.rows)
            if geometry.square(
                row.spot if row.space in ("yard", "home") else geometry.centre(row.space, row.colour)
            ).contains(place)
        ]
        return self.pieces.index(min(near)[1], 0) if near else ROOT

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """The whole board is always in view."""

    # Painting.

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, view, landings = theme.colours(), self.shown, self.landings
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self._scenery())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.to_view())
            occupied = {row.space for row in self.pieces.rows if isinstance(row.space, int)}
            for space in occupied.union(
                [each.space for each in view.markers], *(party.lying for party in view.parties)
            ):
                scenery.tile(painter, colours, space)  # without its number, which would peep out from under the piece
            for party in view.parties:
                for space in party.blocks:
                    piece_painting.block(painter, colours, space, party.colour)
            scenery.divides(painter, colours)
            move_painting.under(painter, colours, landings, self.pointed_at)
            self.paint_under(painter)
            for draw in (piece_painting.piece, piece_painting.pointer, piece_painting.pips):
                for row in self.pieces.rows:
                    draw(painter, colours, row, self.spot_of(row))
            self._paint_lying(painter, occupied | {each.space for each in landings})
            busy = occupied.union([each.space for each in landings], *(party.lying for party in view.parties))
            for each in view.markers:
                piece_painting.marker(painter, colours, each.space, each.hidden, alone=each.space not in busy)
            move_painting.over(painter, colours, landings, self.rows, self.pointed_at)
            for moment in self.moments if self._marking.progress < 1 else ():
                moments.paint(painter, moment, self._marking.progress, named=not (moment.announced and self.in_window))
            self.paint_over(painter)

    def _paint_lying(self, painter: QPainter, busy: Container[Space]) -> None:
        lying = [(space, party.colour) for party in self.shown.parties for space in party.lying]
        spaces = [space for space, _ in lying]
        for index, (space, colour) in enumerate(lying):
            alone = space not in busy and spaces.count(space) == 1
            piece_painting.lying_weapon(painter, theme.colours(), space, colour, spaces[:index].count(space), alone)

    def paint_under(self, painter: QPainter) -> None:
        """Draw between the board and the pieces."""

    def paint_over(self, painter: QPainter) -> None:
        """Draw above the pieces."""

    def spot_of(self, row: PieceRow) -> QPointF:
        path, progress = self._paths.get(row.id), self._motion.progress
        if not path or progress >= 1:
            return row.spot
        leg, part = divmod(progress * (len(path) - 1), 1)
        return path[int(leg)] * (1 - part) + path[int(leg) + 1] * part

    def _scenery(self) -> QPixmap:
        """The board and its yards. They are not drawn afresh for each frame of a motion."""
        view, ratio = self.shown, self.devicePixelRatioF()
        key = (self.viewport().size(), ratio, theme.colours(), view)
        if key != self._backdrop[0]:
            pixmap = QPixmap(self.viewport().size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setTransform(self.to_view())
                scenery.paint(painter, theme.colours(), {party.colour for party in view.parties})
                for party in view.parties:
                    yards.paint(painter, theme.colours(), view, party)
                    if party.id == view.turn:
                        scenery.frame(painter, party.colour)
            self._backdrop = key, pixmap
        return self._backdrop[1]


def _path(old: PieceRow, new: PieceRow) -> list[QPointF]:
    """A move follows the track; anything else goes straight."""
    ahead = way_home(new.colour, old.space)[:LONGEST_MOVE] if old.space != "yard" else ()
    between = ahead[: ahead.index(new.space)] if new.space in ahead else ()
    return [old.spot, *(geometry.centre(space, new.colour) for space in between), new.spot]
