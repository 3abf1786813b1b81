"""What each legal move would do, worked out before one is chosen."""

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.markers import spares
from fracas.core.options import NoDice, is_allowed
from fracas.games.ludo import board, options
from fracas.games.ludo.board import Space
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import arrived, obstacle, route
from fracas.games.ludo.party import Token


class Preview(Struct, frozen=True, kw_only=True):
    token: Token
    path: tuple[Space, ...]  # the last is its landing
    captures: tuple[Token, ...]
    fetches: tuple[str, ...]  # thrown weapons that it picks up
    traps: tuple[str, ...]  # the markers in plain sight that would hit it
    blocks: bool
    finishes: bool
    threats: tuple[Token, ...]  # the enemies that could attack it there, in their next turn

    @property
    def landing(self) -> Space:
        return self.path[-1]

    @property
    def merit(self) -> tuple[int, ...]:
        """Ranks the moves, for the one that is offered first."""
        token = self.token
        left = len(board.way_home(token.party.colour, self.landing))
        gains = (
            self.finishes,
            not self.traps,
            len(self.captures),
            len(self.fetches),
            token.piece.space == "yard",
            not left,
        )
        return (*gains, not self.threats, -left, -token.number)


def previews(fight: LudoFight) -> list[Preview]:
    """The legal moves of the roll that waits, by piece number."""
    party = fight.find(fight.turn)
    if party is None or not (roll := party.spent.roll):
        return []
    return [_preview(fight, token, route(token, roll)) for token in party.tokens() if not obstacle(fight, token, roll)]


def _preview(fight: LudoFight, token: Token, path: tuple[Space, ...]) -> Preview:
    after, captured = arrived(fight, token, path, NoDice())
    was, party = token.party, after.fighter(token.party.id)
    return Preview(
        token=token,
        path=path,
        captures=tuple(captured),
        fetches=tuple(was.carried[each.slot] for each in was.thrown if each not in party.thrown),
        traps=tuple(
            each.name
            for each in fight.markers
            if each.space == path[-1] and each.power and not each.hidden and not spares(each, party)
        ),
        blocks=(party, path[-1]) in after.blocks(),
        finishes=after.finished(party) and not fight.finished(was),
        threats=threats(after, Token(party, token.number, party.pieces[token.number - 1])),
    )


def threats(fight: LudoFight, target: Token) -> tuple[Token, ...]:
    """The enemy pieces that could attack this one where it stands, once their turn comes and they face it."""
    return tuple(
        enemy
        for enemy in fight.tokens()
        if enemy.party.team != target.party.team and not fight.sits_out(enemy.party) and _reaches(fight, enemy, target)
    )


def _reaches(fight: LudoFight, enemy: Token, target: Token) -> bool:
    space = enemy.piece.space
    for facing in board.FACINGS:
        if isinstance(space, int) and target.piece.space in board.line(space, facing):
            party = enemy.party.renewed().with_piece(enemy.number, replace(enemy.piece, facing=facing))
            then = replace(fight.put(party), turn=party.id)
            return any(is_allowed(then, option.command) for option in options.deeds(then, enemy.id, target.id))
    return False
