"""The words for what a Ludo move would do, and for why there was none."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from fracas.games.ludo.board import STARS
from fracas.games.ludo.events import RolledToMove
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import obstacle
from fracas.games.ludo.preview import Preview
from fracas.session.history import LogEntry


class Consequence(Struct, frozen=True):
    tag: str  # a word or two, for the board
    text: str  # a phrase with names, for the card
    tone: Literal["good", "risky", "plain"] = "plain"


def destination(move: Preview) -> str:
    """Such as “to 28”, “out” or “home”."""
    if move.landing == "home":
        return "home"
    if move.token.piece.space == "yard":
        return "out of the yard"
    return f"to {move.landing}" if isinstance(move.landing, int) else f"to home step {move.landing[-1]}"


def consequences(move: Preview) -> Iterator[Consequence]:
    """The weightiest first."""
    if move.finishes:
        yield Consequence("Finishes", "finishes the race", "good")
    elif move.landing == "home":
        yield Consequence("Home", "", "good")
    if move.captures:
        yield Consequence("Captures", f"captures {', '.join(each.name for each in move.captures)}", "good")
    if move.traps:
        yield Consequence("Trap", f"springs {', '.join(move.traps)}", "risky")
    if move.fetches:
        yield Consequence("Fetches", f"fetches the {' and the '.join(move.fetches)}", "good")
    if move.blocks:
        yield Consequence("Block", "makes a block")
    if move.landing in STARS:
        yield Consequence("Star", "on a star")
    elif isinstance(move.token.piece.space, int) and not isinstance(move.landing, int) and move.landing != "home":
        yield Consequence("Safe", "safe from now on")
    if move.threats:
        yield Consequence("Under fire", f"under fire from {', '.join(each.name for each in move.threats)}", "risky")


def short_move_text(move: Preview) -> str:
    """Such as “to 28: captures, block”."""
    tags = ", ".join(each.tag.lower() for each in consequences(move) if each.text)
    return f"{destination(move)}: {tags}" if tags else destination(move)


def move_text(move: Preview) -> str:
    """Such as “to 28: captures Green 1, makes a block”."""
    effects = ", ".join(each.text for each in consequences(move) if each.text)
    return f"{destination(move)}: {effects}" if effects else destination(move)


def why_no_move(entry: LogEntry) -> list[str]:
    """What kept each piece from a roll that came to nothing. Waiting in the yard for a 6 goes without saying."""
    event, fight = entry.event, entry.before
    if not (isinstance(event, RolledToMove) and event.wasted and isinstance(fight, LudoFight)):
        return []
    idle = ("home",) if event.roll in fight.rulings.leave_yard_on else ("home", "yard")
    tokens = (each for each in fight.tokens() if each.party.id == event.party and each.piece.space not in idle)
    return list(dict.fromkeys(reason for each in tokens if (reason := obstacle(fight, each, event.roll))))
