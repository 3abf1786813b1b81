"""Turning and moving. Ruling: pieces move as in ordinary Ludo."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from fracas.core.command import Command, Referee, Result
from fracas.core.markers import spring
from fracas.core.schema import BodyId
from fracas.dice.formula import D6, D20
from fracas.dice.roller import Label, Roll, Roller, listed
from fracas.games.ludo import board
from fracas.games.ludo.actions import check_able, own_turn
from fracas.games.ludo.board import Facing, Space
from fracas.games.ludo.events import (
    EarnedMove,
    Faced,
    Finished,
    Moved,
    PickedUp,
    Placed,
    RolledToMove,
    SpeedSaved,
    TriesAgain,
)
from fracas.games.ludo.fight import LudoFight, token_of
from fracas.games.ludo.party import Party, Phase, Token
from fracas.grammar import possessive
from fracas.ids import NOBODY, Id

SIXES_BEFORE_SAVE = 3
Blocks = Sequence[tuple[Party, int]]


def route(token: Token, roll: int) -> tuple[Space, ...]:
    """The spaces that a roll takes a piece over. From the yard that is its start alone."""
    return board.way_home(token.party.colour, token.piece.space)[: 1 if token.piece.space == "yard" else roll]


def obstacle(fight: LudoFight, token: Token, roll: int, blocks: Blocks | None = None) -> str:
    """Why a piece cannot use a roll; empty if it can. Whoever asks for several pieces may give the fight's `blocks`."""
    if hindrance := token.piece.hindrance:
        return f"{token.name} is {hindrance}."
    spaces = route(token, roll)
    if token.piece.space == "yard":
        if roll not in (faces := fight.rulings.leave_yard_on):
            needed = " or ".join(f"a {face}" for face in sorted(set(faces)))
            return f"{token.name} needs {needed} to leave the yard." if faces else "No roll brings a piece out."
    elif len(spaces) < roll:
        return f"{token.name} needs exactly {len(spaces)} to reach home." if spaces else f"{token.name} is home."
    if block := _barring(fight.blocks() if blocks is None else blocks, token, spaces):
        return f"{possessive(block[0].name)} block on space {block[1]} bars the way."
    return ""


def _barring(blocks: Blocks, token: Token, spaces: Sequence[Space]) -> tuple[Party, int] | None:
    for party, space in blocks:
        if space in spaces and party.team != token.party.team:
            return party, space
    return None


def legal_moves(fight: LudoFight, roll: int) -> dict[Id, Space]:
    """Where each piece that can use this roll would land."""
    tokens = fight.fighter(fight.turn).tokens()
    return {token.id: route(token, roll)[-1] for token in tokens if not obstacle(fight, token, roll)}


def _can_use(fight: LudoFight, party: Party, roll: int) -> bool:
    return not all(obstacle(fight, Token(party, number, piece), roll) for number, piece in enumerate(party.pieces, 1))


def captives(fight: LudoFight, party: Party, space: Space) -> list[Token]:
    """Landing off a star sends the enemy pieces there to their yard."""
    if not fight.rulings.capture or not isinstance(space, int) or space in board.STARS:
        return []
    return [token for token in fight.at(space) if token.party.team != party.team]


def _movement_roll(fight: LudoFight, party: Party, referee: Referee, roller: Roller) -> int:
    if own_turn(fight, party, referee):
        if party.spent.roll:
            return party.spent.roll
        if party.spent.phase == "done":
            referee.refuse(f"{party.name} has already moved this turn.")
    return roller.total(Roll("move", Label("move"), party.id, D6))


def _roll_used(fight: LudoFight, was: Party, roll: int, roller: Roller, *, moved: bool) -> LudoFight:
    """Settle whether the party rolls again. `was` is the party as it stood before the move."""
    if fight.turn != was.id:
        return fight
    party, spent, allowed = fight.fighter(was.id), was.spent, fight.rulings.tries
    rolls, tries = spent.rolls if spent.roll else (*spent.rolls, roll), spent.tries
    trying = allowed > 1 and not was.has_piece_out
    if trying:
        tries = allowed if moved else tries + 1
    phase: Phase = "done"
    if roll == 6:
        phase = "move" if _earns_move(fight, party, rolls, roller) else "done"
    elif trying and tries < allowed:
        roller.record(TriesAgain(allowed - tries))
        phase = "move"
    return fight.put(replace(party, spent=replace(party.spent, roll=0, rolls=rolls, tries=tries, phase=phase)))


def _earns_move(fight: LudoFight, party: Party, rolls: tuple[int, ...], roller: Roller) -> bool:
    """A 6 does. After three or more in a row the book asks for a Speed save, whose goal is our setting."""
    goal = fight.rulings.sixes_goal
    if not goal or rolls[-SIXES_BEFORE_SAVE:] != (6,) * SIXES_BEFORE_SAVE:
        roller.record(EarnedMove())
        return True
    save = Roll("save", Label("speed-save", party.id, goal=goal), party.id, D20, listed(("speed", party.speed)))
    passed = roller.total(save) + party.speed >= goal
    roller.record(SpeedSaved(party.id, passed))
    return passed


def _wasted(fight: LudoFight, party: Party, roll: int, roller: Roller) -> Result[LudoFight]:
    after = _roll_used(fight, party, roll, roller, moved=False)
    return Result(after, RolledToMove(party.id, roll, wasted=True), actor=party.id)


def arrived(fight: LudoFight, token: Token, spaces: Sequence[Space], roller: Roller) -> tuple[LudoFight, list[Token]]:
    """The fight once a piece has walked over these spaces, and the pieces that it has captured."""
    party = token.party.with_piece(token.number, replace(token.piece, space=spaces[-1], facing="forward"))
    fight = fight.put(_picked_up(party, spaces, roller) if party.thrown else party)
    captured = captives(fight, party, spaces[-1])
    for captive in captured:
        piece = replace(captive.piece, space="yard", facing="forward")
        fight = fight.put(fight.fighter(captive.party.id).with_piece(captive.number, piece))
    if spaces[-1] == "home":
        _note_finish(fight, token.party, party, roller)
    return fight, captured


def _note_finish(fight: LudoFight, was: Party, now: Party, roller: Roller) -> None:
    if fight.finished(now) and not fight.finished(was):
        roller.record(Finished(now.id))


def _picked_up(party: Party, spaces: Sequence[Space], roller: Roller) -> Party:
    """A thrown weapon is back once a piece of its party lands on or passes its space (19.12)."""
    for thrown in party.thrown:
        if thrown.space in spaces:
            roller.record(PickedUp(party.id, party.carried[thrown.slot]))
    return replace(party, thrown=tuple([thrown for thrown in party.thrown if thrown.space not in spaces]))


class Face(Command[LudoFight], tag="face", frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True

    by: BodyId
    facing: Facing | None = None  # None turns it about

    def apply(self, fight: LudoFight, referee: Referee, roller: Roller) -> Result[LudoFight]:
        token = token_of(fight, self.by, referee)
        if not fight.setting_up:
            check_able(token, referee)
            if own_turn(fight, token.party, referee) and token.party.spent.phase != "turn":
                referee.refuse("Pieces turn first, before the action and the move.")
        facing = self.facing or board.opposite(token.piece.facing)
        party = token.party.with_piece(token.number, replace(token.piece, facing=facing))
        return Result(fight.put(party), Faced(token.id, facing), actor=token.id)


class RollMove(Command[LudoFight], tag="roll-move", frozen=True, kw_only=True):
    """The roll comes first and stands; a `move` then picks the piece."""

    def apply(self, fight: LudoFight, referee: Referee, roller: Roller) -> Result[LudoFight]:
        party = fight.fighter(fight.turn)
        if party.spent.roll:
            referee.impossible(f"The {party.spent.roll} stands: pick a piece to move.")
        roll = _movement_roll(fight, party, referee, roller)
        if not _can_use(fight, party, roll):
            return _wasted(fight, party, roll, roller)
        party = replace(party, spent=replace(party.spent, roll=roll, rolls=(*party.spent.rolls, roll), phase="move"))
        return Result(fight.put(party), RolledToMove(party.id, roll), actor=party.id)


class Move(Command[LudoFight], tag="move", frozen=True, kw_only=True):
    by: BodyId = NOBODY  # none: spend a roll that no piece can use

    def apply(self, fight: LudoFight, referee: Referee, roller: Roller) -> Result[LudoFight]:
        token = token_of(fight, self.by, referee) if self.by else None
        party = token.party if token else fight.fighter(fight.turn)
        roll = _movement_roll(fight, party, referee, roller)
        if token is None:
            if legal_moves(fight, roll):
                referee.refuse(f"A piece of {party.name} can use the {roll}, so it must.")
            return _wasted(fight, party, roll, roller)
        spaces = route(token, roll)
        if not spaces:
            referee.impossible(f"{token.name} is home.")
        if reason := obstacle(fight, token, roll):
            block = _barring(fight.blocks(), token, spaces)
            referee.refuse(reason, block[0].id if block else NOBODY)

        fight, captured = arrived(fight, token, spaces, roller)
        if fight.markers:
            fight = spring(fight, token.id, [each for each in fight.markers if each.space == spaces[-1]], roller)
        fight = _roll_used(fight, party, roll, roller, moved=True)
        ids = tuple([captive.id for captive in captured])
        return Result(fight, Moved(token.id, spaces[-1], ids), actor=token.id, targets=ids)


class Place(Command[LudoFight], tag="place", frozen=True, kw_only=True):
    """The GM puts a piece anywhere. It captures nothing, and picks up the party's weapons that lie there."""

    preparation: ClassVar[bool] = True

    target: BodyId
    space: Space | None = None
    facing: Facing | None = None

    def apply(self, fight: LudoFight, referee: Referee, roller: Roller) -> Result[LudoFight]:
        token = token_of(fight, self.target, referee)
        space = token.piece.space if self.space is None else self.space
        piece = replace(token.piece, space=space, facing=self.facing or token.piece.facing)
        party = _picked_up(token.party.with_piece(token.number, piece), [space], roller)
        _note_finish(fight, token.party, party, roller)
        return Result(fight.put(party), Placed(token.id, space, self.facing), targets=(token.id,))
