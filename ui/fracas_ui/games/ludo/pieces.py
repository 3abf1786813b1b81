"""The model of the pieces."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, QPointF

from fracas.games.ludo.board import Colour, Facing, Space, place_name
from fracas.ids import Id
from fracas.narration.board_view import BoardView, PartyView, PieceView
from fracas.narration.wording import condition_name
from fracas_ui.games.ludo import geometry
from fracas_ui.models.rows import Role, RowsModel

LETTERS = {"prone": "P", "airborne": "A", "stunned": "S"}


class PieceRow(Struct, frozen=True):
    id: Id
    colour: Colour
    number: int
    space: Space
    facing: Facing
    conscious: bool
    pips: str  # a letter for each condition
    description: str
    spot: QPointF
    radius: float


class PieceModel(RowsModel[PieceRow]):
    def __init__(self, view: Callable[[], BoardView], parent: QObject | None = None) -> None:
        super().__init__(lambda: _rows(view()), parent)

    def cell(self, row: PieceRow, column: int, role: int) -> Any:
        return row.description if role in (Role.DisplayRole, Role.AccessibleTextRole) else None


def _rows(view: BoardView) -> list[PieceRow]:
    pieces = [(party, piece) for party in view.parties for piece in party.pieces]
    crowds: defaultdict[tuple[float, float], list[Id]] = defaultdict(list)
    for party, piece in pieces:
        middle = geometry.centre(piece.space, party.colour)
        crowds[middle.x(), middle.y()].append(piece.id)
    rows = []
    for party, piece in pieces:
        middle = geometry.centre(piece.space, party.colour)
        crowd = crowds[middle.x(), middle.y()]
        spot, radius = geometry.shared(middle, crowd.index(piece.id), len(crowd))
        if piece.space == "yard":
            spot, radius = geometry.yard_spot(party.colour, piece.number), geometry.RADIUS
        elif piece.space == "home":
            spot, radius = geometry.home_spot(party.colour, crowd.index(piece.id))
        marked = (each for each in piece.conditions if each.own or piece.space != "home")  # nothing reaches it there
        pips = "".join("★" if each.own else LETTERS.get(each.name, "") for each in marked)
        pips += "H" if party.hidden else ""
        words = _described(party, piece)
        rows.append(
            PieceRow(
                piece.id,
                party.colour,
                piece.number,
                piece.space,
                piece.facing,
                piece.conscious,
                pips,
                words,
                spot,
                radius,
            )
        )
    return rows


def _described(party: PartyView, piece: PieceView) -> str:
    facing = [f"facing {piece.facing}"] if isinstance(piece.space, int) else []
    hidden = ["hidden"] if party.hidden else []
    return ", ".join([piece.name, place_name(piece.space), *facing, *map(condition_name, piece.conditions), *hidden])
