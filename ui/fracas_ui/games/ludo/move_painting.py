"""Draws the legal moves of a roll: each one's path, its landing, and a tag that says what it would do."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from fracas.games.ludo.board import Space
from fracas.ids import Id
from fracas.narration.board_view import MoveView
from fracas.narration.colours import legible
from fracas.narration.move_text import Consequence
from fracas_ui.games.ludo import geometry, piece_painting
from fracas_ui.games.ludo.inks import BADGES, fill, pen, width_of, write
from fracas_ui.games.ludo.pieces import PieceRow
from fracas_ui.platform.theme import Colours
from fracas_ui.widgets.painting import faded, mixed

TAG_SIZE, TAG_HEIGHT, MOST_TAGS = 32, 46, 3


class Landing(Struct, frozen=True):
    """A move, with where the outline of its piece is drawn and how large."""

    move: MoveView
    row: PieceRow
    spot: QPointF
    radius: float

    @property
    def space(self) -> Space:
        return self.move.path[-1]

    @property
    def cell(self) -> QRectF:
        return geometry.square(geometry.centre(self.space, self.row.colour))


def landings(moves: Sequence[MoveView], rows: Mapping[Id, PieceRow]) -> list[Landing]:
    found = []
    for move in moves:
        row, space = rows[move.piece], move.path[-1]
        middle = geometry.centre(space, row.colour)
        there = [each for each in rows.values() if geometry.centre(each.space, each.colour) == middle]
        spot, radius = geometry.shared(middle, 0, 1)
        if space == "home":
            spot, radius = geometry.home_spot(row.colour, len(there))
        elif there:  # whoever stands there must stay in sight
            spot, radius = middle + QPointF(-42, 42), 30
        found.append(Landing(move, row, spot, radius))
    return found


def under(painter: QPainter, theme: Colours, found: Sequence[Landing], pointed_at: Id) -> None:
    """The paths, and a ring round each piece that can move."""
    for each in one_a_space(found, pointed_at):
        ink, colour = _ink(theme, each), each.row.colour
        path = QPainterPath()
        path.addPolygon(QPolygonF([each.row.spot, *(geometry.centre(space, colour) for space in each.move.path)]))
        if each.row.space != "yard":
            painter.strokePath(path, pen(faded(ink, 0.9 if each.row.id == pointed_at else 0.45), 13))
        if each.space != "home":
            fill(painter, each.cell.adjusted(3, 3, -3, -3), mixed(ink, theme.base, 0.14), 13, pen(ink, 6))
    if found:
        piece_painting.rings(painter, [each.row for each in found], _ink(theme, found[0]))


def one_a_space(found: Sequence[Landing], pointed_at: Id) -> list[Landing]:
    """Of the moves that land on one space, the one under the pointer or else the first stands for all."""
    shown: dict[Space, Landing] = {}
    for each in found:
        if each.space not in shown or each.row.id == pointed_at:
            shown[each.space] = each
    return list(shown.values())


def over(
    painter: QPainter, theme: Colours, found: Sequence[Landing], rows: Mapping[Id, PieceRow], pointed_at: Id
) -> None:
    """The outlines and the tags. The move under the pointer also shows whose fire it would come under."""
    shown = one_a_space(found, pointed_at)
    for each in shown:
        for threat in each.move.threats if each.row.id == pointed_at else ():
            painter.setPen(pen(theme.danger, 7, dashed=True))
            painter.drawLine(QLineF(rows[threat].spot, each.cell.center()))
        painter.setPen(pen(_ink(theme, each), 5, dashed=True))
        painter.setBrush(mixed(_ink(theme, each), theme.base, 0.05))
        painter.drawPath(BADGES[each.row.colour].path(each.spot, each.radius * 0.76))
        write(painter, geometry.square(each.spot), str(each.row.number), _ink(theme, each), max(30, each.radius * 1.05))
    taken = [*(geometry.square(row.spot, row.radius * 2) for row in rows.values()), *(each.cell for each in found)]
    paths = [geometry.square(geometry.centre(space, each.row.colour)) for each in found for space in each.move.path]
    for each in shown:
        if tags := each.move.consequences[:MOST_TAGS]:
            width = max(width_of(painter, tag.tag, TAG_SIZE) for tag in tags) + 28
            taken.append(_clearest(each.cell, width, len(tags) * TAG_HEIGHT, taken, paths))
            _tags(painter, theme, tags, taken[-1])


def _ink(theme: Colours, landing: Landing) -> str:
    return legible(BADGES[landing.row.colour].colour, theme.base)


def _clearest(cell: QRectF, width: float, height: float, taken: Sequence[QRectF], paths: Sequence[QRectF]) -> QRectF:
    """The place beside a cell, on the board, where a box hides least."""
    x, y, board = (cell.width() + width) / 2 + 4, (cell.height() + height) / 2 + 4, geometry.SIDE
    boxes = []
    for offset in (QPointF(0, -y), QPointF(0, y), QPointF(-x, 0), QPointF(x, 0)):
        middle = cell.center() + offset
        left, top = (
            min(max(0, middle.x() - width / 2), board - width),
            min(max(0, middle.y() - height / 2), board - height),
        )
        boxes.append(QRectF(left, top, width, height))

    def area(box: QRectF, others: Sequence[QRectF]) -> float:
        return sum(part.width() * part.height() for part in map(box.intersected, others))

    yards = [geometry.yard(colour) for colour in BADGES]
    return min(boxes, key=lambda box: 8 * area(box, taken) + 2 * area(box, paths) + area(box, yards))


def _tags(painter: QPainter, theme: Colours, tags: Sequence[Consequence], box: QRectF) -> None:
    for index, tag in enumerate(tags):
        line = QRectF(box.left(), box.top() + index * TAG_HEIGHT, box.width(), TAG_HEIGHT - 2)
        ground = {"good": theme.good, "risky": theme.danger, "plain": theme.muted}[tag.tone]
        fill(painter, line, ground, 14, pen(theme.base, 3))
        write(painter, line, tag.tag, theme.on_accent, TAG_SIZE)
