"""The Ludo board, as an audience may see it."""

from msgspec import Struct

from fracas.games.ludo.board import Colour, Facing, Space
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.party import Party
from fracas.ids import Id
from fracas.narration.audience import GM, Audience
from fracas.narration.fight_view import ConditionView, Keys, Scene, keys_of, scene_of


class PieceView(Struct, frozen=True):
    id: Id
    number: int
    name: str
    space: Space
    facing: Facing
    conscious: bool
    conditions: tuple[ConditionView, ...]


class PartyView(Struct, frozen=True):
    id: Id
    name: str
    colour: Colour
    hidden: bool
    pieces: tuple[PieceView, ...]
    blocks: tuple[int, ...]
    lying: tuple[int, ...]  # the spaces where its thrown weapons lie


class BoardView(Scene, frozen=True):
    parties: tuple[PartyView, ...]  # in turn order
    annustar: int
    wind: int
    weather: int


@scene_of.register
def _board(seen: LudoFight, keys: Keys, audience: Audience) -> BoardView:
    parties = tuple([_party(seen, party, keys[party.id], audience) for party in seen.order])
    return BoardView(parties, seen.annustar, seen.wind, seen.weather)


def gm_board(fight: LudoFight) -> BoardView:
    return _board(fight, keys_of(fight, GM), GM)


def _party(seen: LudoFight, party: Party, key: Id, audience: Audience) -> PartyView:
    pieces = tuple(
        PieceView(
            Id(f"{key}.{number}"),
            number,
            body.name,
            piece.space,
            piece.facing,
            piece.conscious,
            tuple([ConditionView(each.name, each.own) for each in piece.conditions]),
        )
        for number, (piece, body) in enumerate(zip(party.pieces, party.bodies(), strict=True), 1)
    )
    blocks = tuple(sorted(space for blocker, space in seen.blocks() if blocker.id == party.id))
    # A thrown weapon lies where its target stood. Leaving out only those under hidden pieces would betray such a piece
    # each time that it came or went, so while anyone is hidden they are drawn only under pieces that are in sight.
    lying = tuple([each.space for each in party.thrown if not audience.hidden or seen.at(each.space)])
    return PartyView(key, party.name, party.colour, party.hidden, pieces, blocks, lying)
