"""The model of the pieces."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QPointF

from fracas.games.ludo.board import Colour, Facing, Space, place_name
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.party import Token
from fracas.narration.wording import condition_name
from fracas_ui.games.ludo import geometry
from fracas_ui.models.rows import Role, RowsModel

LETTERS = {"prone": "P", "airborne": "A", "stunned": "S"}


@dataclass(frozen=True)
class PieceRow:
    id: str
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
    def __init__(self, fight: Callable[[], LudoFight], parent: QObject | None = None) -> None:
        super().__init__(lambda: _rows(fight()), parent)

    def cell(self, row: PieceRow, column: int, role: int) -> Any:
        return row.description if role in (Role.DisplayRole, Role.AccessibleTextRole) else None


def _rows(fight: LudoFight) -> list[PieceRow]:
    tokens = fight.tokens()
    crowds: defaultdict[tuple[float, float], list[str]] = defaultdict(list)
    for token in tokens:
        middle = geometry.centre(token.piece.space, token.party.colour)
        crowds[middle.x(), middle.y()].append(token.id)
    rows = []
    for token in tokens:
        piece, colour = token.piece, token.party.colour
        middle = geometry.centre(piece.space, colour)
        crowd = crowds[middle.x(), middle.y()]
        spot, radius = geometry.shared(middle, crowd.index(token.id), len(crowd))
        if piece.space == "yard":
            spot, radius = geometry.yard_spot(colour, token.number), geometry.RADIUS
        pips = "".join("★" if each.own else LETTERS.get(each.name, "") for each in piece.conditions)
        pips += "H" * token.party.hidden
        rows.append(
            PieceRow(
                token.id,
                colour,
                token.number,
                piece.space,
                piece.facing,
                piece.conscious,
                pips,
                _described(token),
                spot,
                radius,
            )
        )
    return rows


def _described(token: Token) -> str:
    piece = token.piece
    facing = [f"facing {piece.facing}"] if isinstance(piece.space, int) else []
    return ", ".join(
        [
            token.name,
            place_name(piece.space),
            *facing,
            *map(condition_name, piece.conditions),
            *["hidden"] * token.party.hidden,
        ]
    )
