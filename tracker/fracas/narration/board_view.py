"""The Ludo board, as an audience may see it."""

from msgspec import Struct

from fracas.games.ludo.board import Colour, Facing, Space
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.party import Party, Token
from fracas.games.ludo.preview import previews
from fracas.ids import NOBODY, Id
from fracas.narration.audience import GM, Audience
from fracas.narration.fight_view import ConditionView, Keys, Scene, keys_of, scene_of
from fracas.narration.health import health_share, health_text
from fracas.narration.move_text import Consequence, consequences, destination, move_text


class PieceView(Struct, frozen=True):
    id: Id
    number: int
    name: str
    space: Space
    facing: Facing
    conscious: bool
    conditions: tuple[ConditionView, ...]


class WeaponView(Struct, frozen=True):
    name: str
    ammo: int
    capacity: int  # 0 if it uses no ammunition
    thrown: bool
    lying_at: int | None  # where a thrown one lies, if that may be known


class PartyView(Struct, frozen=True, kw_only=True):
    id: Id
    name: str
    side: str
    colour: Colour
    hidden: bool
    out: bool
    health: str  # in numbers, in words, or empty
    health_share: float | None  # how full to draw its bar: exact only where the numbers are known
    weapons: tuple[WeaponView, ...]
    pieces: tuple[PieceView, ...]
    blocks: tuple[int, ...]
    rolls: tuple[int, ...]  # the movement rolls of its latest turn
    home: int
    progress: float
    finished: bool
    place: int  # of its side in the race, or 0

    @property
    def lying(self) -> tuple[int, ...]:
        """The spaces where its thrown weapons lie."""
        return tuple([each.lying_at for each in self.weapons if each.lying_at is not None])


class MoveView(Struct, frozen=True):
    piece: Id
    path: tuple[Space, ...]  # the last is its landing
    destination: str
    text: str
    consequences: tuple[Consequence, ...]
    threats: tuple[Id, ...]


class MarkerView(Struct, frozen=True):
    name: str
    space: int
    hidden: bool


class BoardView(Scene, frozen=True, kw_only=True):
    parties: tuple[PartyView, ...]  # in turn order
    annustar: int
    wind: int
    weather: int
    turn: Id  # nobody's once there is nobody left to play
    roll: int  # the movement roll that waits for a piece, or 0
    moves: tuple[MoveView, ...]
    markers: tuple[MarkerView, ...]
    pieces_to_win: int
    standings: tuple[str, ...]


@scene_of.register
def _board(seen: LudoFight, keys: Keys, audience: Audience) -> BoardView:
    def key(token: Token) -> Id:
        return Id(f"{keys[token.party.id]}.{token.number}")

    holder = None if seen.nobody_left else seen.find(seen.turn)
    return BoardView(
        parties=tuple([_party(seen, party, keys[party.id], audience) for party in seen.order]),
        annustar=seen.annustar,
        wind=seen.wind,
        weather=seen.weather,
        turn=keys[holder.id] if holder else NOBODY,
        roll=holder.spent.roll if holder else 0,
        moves=tuple(
            MoveView(
                key(each.token),
                each.path,
                destination(each),
                move_text(each),
                (*consequences(each),),
                (*map(key, each.threats),),
            )
            for each in previews(seen)
        ),
        markers=tuple([MarkerView(each.name, each.space, each.hidden) for each in seen.markers]),
        pieces_to_win=seen.rulings.pieces_to_win,
        standings=seen.standings(),
    )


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
    shown, standings = audience.health_of(party.id), seen.standings()
    return PartyView(
        id=key,
        name=party.name,
        side=party.team,
        colour=party.colour,
        hidden=party.hidden,
        out=party.out,
        health=health_text(party, shown),
        health_share=health_share(party, shown),
        weapons=tuple([_weapon(seen, party, slot, audience) for slot in range(len(party.carried))]),
        pieces=pieces,
        blocks=tuple(sorted(space for blocker, space in seen.blocks() if blocker.id == party.id)),
        rolls=party.spent.rolls,
        home=party.home,
        progress=seen.progress(party),
        finished=seen.finished(party),
        place=standings.index(party.team) + 1 if party.team in standings else 0,
    )


def _weapon(seen: LudoFight, party: Party, slot: int, audience: Audience) -> WeaponView:
    name, space = party.carried[slot], party.lying_at(slot)
    # A thrown weapon lies where its target stood. Leaving out only those under hidden pieces would betray such a piece
    # each time that it came or went, so while anyone is hidden they are drawn only under pieces that are in sight.
    known = space is not None and (not audience.hidden or bool(seen.at(space)))
    return WeaponView(name, party.ammo[slot], seen.weapon(name).capacity, space is not None, space if known else None)
