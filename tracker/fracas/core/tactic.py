"""What the games' tactics share. A tactic only proposes commands: the resolver allows or refuses each."""

from collections.abc import Generator, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.command import AnyCommand, Refusal, resolve
from fracas.core.fight import AnyFight, F, Fight, S, W
from fracas.core.fighter import Fighter
from fracas.dice.formula import Dice
from fracas.dice.roller import Roller

MOST_ATTACKS = 20
"""Where a turn is cut short, whatever a game's rules would allow."""


class Wish(Struct, frozen=True, gc=False):
    """A command that a tactic proposes. Those that come `first` throw no dice, and are done only if it is allowed."""

    command: AnyCommand
    reason: str = ""  # a few words for the GM
    first: tuple[AnyCommand, ...] = ()


Turn = Generator[Wish, S | None, None]
"""A tactic's way through the rest of one turn. It is sent the fight after each wish, or None if that was refused.

It stops when it has nothing more to do, and leaves the turn to be ended. It never sees a die.
"""


def first_allowed(commands: Iterable[AnyCommand], reason: str = "") -> Generator[Wish, Any, Any]:
    """Propose each in turn, and give the fight after the first that the rules allow; None if they refuse all."""
    for command in commands:
        if (after := (yield Wish(command, reason))) is not None:
            return after
    return None


def played(fight: S, turn: Turn[S], roller: Roller) -> S:
    """The fight once a tactic has done all that it wishes, with no record kept."""
    after = None
    while True:
        try:
            wish = turn.send(after)
        except StopIteration:
            return fight
        after = fight
        for command in (*wish.first, wish.command) if wish.first else (wish.command,):
            result = resolve(after, command, roller)
            if isinstance(result, Refusal):
                after = None
                break
            after = result.fight
        else:
            fight = after


def weakest_enemy(fight: Fight[F, W], fighter: Fighter) -> F | None:
    """The enemy still in the fight with the fewest HP; of equals, the one who joined first."""
    team, weakest = fighter.team, None
    for other in fight.fighters:
        if (weakest is None or other.hp < weakest.hp) and other.team != team and not other.out:
            weakest = other
    return weakest


def heft(dice: Dice | None) -> int:
    """Ranks dice by the middle of their range, which for plain dice is their mean."""
    return dice.lowest + dice.highest if dice else 0


def was_free(before: AnyFight, after: AnyFight) -> bool:
    """Whether a deed cost its maker nothing, so that the rules would let it be repeated for ever."""
    unchanged = after.find(before.turn) == before.find(before.turn)
    return unchanged and replace(after, fighters=before.fighters) == before
