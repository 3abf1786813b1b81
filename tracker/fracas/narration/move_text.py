"""The words for what a Ludo move would do."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from fracas.games.ludo.board import STARS
from fracas.games.ludo.preview import Preview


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
