"""The board: a view of the model of the pieces, drawn as vectors at any size. It only shows; see `live_board`."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QAbstractItemView, QListView

from fracas.games.ludo.board import way_home
from fracas.ids import Id
from fracas.narration.board_view import BoardView
from fracas_ui.games.ludo import geometry, piece_painting, scenery
from fracas_ui.games.ludo.pieces import PieceModel, PieceRow
from fracas_ui.models.rows import ROOT, Index
from fracas_ui.platform import theme
from fracas_ui.widgets.motion import Motion

MARGIN = 20
LONGEST_MOVE = 6


class Board(QListView):
    """It is a list view underneath, which gives screen readers each piece by name."""

    def __init__(self, view: Callable[[], BoardView]) -> None:
        super().__init__()
        self.view = view
        self.pieces = PieceModel(view, self)
        self._paths: dict[Id, list[QPointF]] = {}
        self._motion = Motion(self.viewport(), 320)
        self._backdrop: tuple[object, QPixmap] = (None, QPixmap())
        self.setAccessibleName("Board")
        self.setProperty("role", "bare")
        self.setModel(self.pieces)
        self.setAutoScroll(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)

    def refresh(self) -> None:
        before = {row.id: row for row in self.pieces.rows}
        self.pieces.refresh()
        moved = [(old, row) for row in self.pieces.rows if (old := before.get(row.id)) and old.space != row.space]
        if moved:
            self._paths = {row.id: _path(old, row) for old, row in moved}
            self._motion.play()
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
        """Anywhere on a space finds the nearest piece that stands there."""
        place = self.to_board(point)
        near = [
            ((row.spot - place).manhattanLength(), number)
            for number, row in enumerate(self.pieces.rows)
            if geometry.square(row.spot if row.space == "yard" else geometry.centre(row.space, row.colour)).contains(
                place
            )
        ]
        return self.pieces.index(min(near)[1], 0) if near else ROOT

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """The whole board is always in view."""

    # Painting.

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, parties = theme.colours(), self.view().parties
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self._scenery())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.to_view())
            for space in {row.space for row in self.pieces.rows if isinstance(row.space, int)}:
                scenery.tile(painter, colours, space)  # without its number, which would peep out from under the piece
            for party in parties:
                for space in party.blocks:
                    piece_painting.block(painter, colours, space, party.colour)
            scenery.divides(painter, colours)
            self.paint_under(painter)
            for draw in (piece_painting.piece, piece_painting.pointer, piece_painting.pips):
                for row in self.pieces.rows:
                    draw(painter, colours, row, self.spot_of(row))
            lying: Counter[int] = Counter()
            for party in parties:
                for space in party.lying:
                    piece_painting.lying_weapon(painter, colours, space, party.colour, lying[space])
                    lying[space] += 1
            self.paint_over(painter)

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
        """Drawn again only when the size, the theme or a party's name changes."""
        names, ratio = {party.colour: party.name for party in self.view().parties}, self.devicePixelRatioF()
        key = (self.viewport().size(), ratio, theme.colours(), names)
        if key != self._backdrop[0]:
            pixmap = QPixmap(self.viewport().size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setTransform(self.to_view())
                scenery.paint(painter, theme.colours(), names)
            self._backdrop = key, pixmap
        return self._backdrop[1]


def _path(old: PieceRow, new: PieceRow) -> list[QPointF]:
    """A move follows the track; anything else goes straight."""
    ahead = way_home(new.colour, old.space)[:LONGEST_MOVE] if old.space != "yard" else ()
    between = ahead[: ahead.index(new.space)] if new.space in ahead else ()
    return [old.spot, *(geometry.centre(space, new.colour) for space in between), new.spot]
