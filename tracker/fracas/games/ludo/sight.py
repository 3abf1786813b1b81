"""Who can reach whom: line, facing and range (19.11), surrounding (19.5) and the air (19.9)."""

from fracas.core.command import Referee
from fracas.games.ludo import board
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.party import Token
from fracas.grammar import possessive


def spaces(count: int) -> str:
    return f"{count} space{'' if count == 1 else 's'}"


def track_space(token: Token, referee: Referee) -> int:
    """Pieces in a yard or a home area are not attacked (19.11). Ruling: nor do they attack."""
    space = token.piece.space
    if not isinstance(space, int):
        referee.impossible(f"{token.name} is off the track, in {'its yard' if space == 'yard' else 'its home area'}.")
    return space


def line_of(token: Token) -> tuple[int, ...]:
    space = token.piece.space
    return board.line(space, token.piece.facing) if isinstance(space, int) else ()


def in_sight(fight: LudoFight, token: Token) -> list[Token]:
    """The pieces on the first occupied space of its line."""
    for space in line_of(token):
        if found := fight.at(space):
            return found
    return []


def check_line(fight: LudoFight, by: Token, target: Token, referee: Referee) -> int:
    """The target is an enemy on the first occupied space of the line. Returns how far off it is."""
    here, there = track_space(by, referee), track_space(target, referee)
    if target.party.team == by.party.team:
        referee.refuse(f"{target.name} is on the same side: there is no friendly fire (19.1).")
    if there in board.line(here, by.piece.facing):
        first = in_sight(fight, by)[0]
        if first.piece.space != there:
            referee.refuse(f"{first.name} stands in the way (19.11).", first.id)
    elif here == there:
        referee.refuse(f"{target.name} shares {possessive(by.name)} space (our ruling).")
    elif there in board.line(here, board.opposite(by.piece.facing)):
        referee.refuse(f"{by.name} faces away from {target.name} (19.11).")
    else:
        hidden_by = "across a great divide" if board.across_divide(here, there) else "round a corner"
        referee.refuse(f"{target.name} is {hidden_by} (19.11).")
    return board.distance(here, there)


def check_range(target: Token, distance: int, reach: int, what: str, referee: Referee) -> None:
    if distance > reach:
        referee.refuse(f"{target.name} is {spaces(distance)} away; {what} reaches {reach}.")


def check_conscious(target: Token, referee: Referee) -> None:
    if not target.piece.conscious:
        referee.refuse(f"{target.name} is unconscious, and cannot be attacked (our ruling).")


def check_same_height(by: Token, target: Token, referee: Referee) -> None:
    """Melee is refused when just one of the two is airborne (19.9)."""
    if by.piece.has("airborne") != target.piece.has("airborne"):
        flying = by if by.piece.has("airborne") else target
        referee.refuse(f"{flying.name} is airborne: melee does not reach between air and ground (19.9).")


def surrounds(by: Token, target: Token) -> bool:
    """It and a conscious friend stand on the two track spaces next to the target (19.5)."""
    space = target.piece.space
    if not isinstance(space, int) or by.piece.space not in (sides := board.neighbours(space)):
        return False
    return sides <= {piece.space for piece in by.party.pieces if piece.conscious}


def behind(fight: LudoFight, by: Token, target: Token, reach: int) -> tuple[Token, ...]:
    """Ruling: a miss flies on to the first conscious enemy of each occupied space in range; one with none stops it."""
    line = line_of(by)
    if not isinstance(target.piece.space, int) or target.piece.space not in line:
        return ()
    enemies = []
    for space in line[line.index(target.piece.space) + 1 : reach]:
        if there := fight.at(space):
            enemy = next((each for each in there if each.party.team != by.party.team and each.piece.conscious), None)
            if enemy is None:
                break
            enemies.append(enemy)
    return tuple(enemies)
