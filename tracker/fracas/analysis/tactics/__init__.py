"""Which tactic plays a turn. The simple one is each game's own; the smart one is here, because it needs the odds."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, get_args

from msgspec.structs import replace

from fracas.core.fight import S
from fracas.core.fighter import Tactics
from fracas.core.game import AnyGame
from fracas.core.tactic import Turn
from fracas.errors import match
from fracas.games import game_of


def with_tactics(fight: S, name: str) -> S:
    """The fight with everyone on the tactic of this name. Raises BadInputError if there is none."""
    tactics = match(name, get_args(Tactics), "tactic")
    return replace(fight, fighters=tuple([replace(each, tactics=tactics) for each in fight.fighters]))


def turn_of(fight: S, tactics: Tactics | None = None) -> Turn[S]:
    """The rest of the present turn, by its holder's own tactic unless another is named."""
    game = game_of(fight)
    if (tactics or fight.fighter(fight.turn).tactics) == "simple":
        return game.simple_turn(fight)
    return _smart_turn(game)(fight)


@cache
def _smart_turn(game: AnyGame) -> Callable[[Any], Turn[Any]]:
    """The `smart_turn` of the module named for the game. A game without one has only its simple tactic."""
    name = f"{__package__}.{game.id.replace('-', '_')}"
    return import_module(name).smart_turn if find_spec(name) else game.simple_turn
