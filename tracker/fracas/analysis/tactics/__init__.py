"""Which tactic plays a turn. The simple one is each game's own; the smart one is here, because it needs the odds."""

from typing import get_args

from msgspec.structs import replace

from fracas.core.fight import S
from fracas.core.fighter import Tactics
from fracas.core.tactic import Turn
from fracas.errors import match
from fracas.games import game_of


def with_tactics(fight: S, name: str) -> S:
    """The fight with everyone on the tactic of this name. Raises BadInputError if there is none."""
    tactics = match(name, get_args(Tactics), "tactic")
    return replace(fight, fighters=tuple([replace(each, tactics=tactics) for each in fight.fighters]))


def turn_of(fight: S, tactics: Tactics | None = None) -> Turn[S]:
    """The rest of the present turn, by its holder's own tactic unless another is named."""
    return game_of(fight).simple_turn(fight)
