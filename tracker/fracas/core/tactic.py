"""What the games' tactics share. A tactic only proposes commands: the resolver allows or refuses each."""

from collections.abc import Iterable

from msgspec.structs import replace

from fracas.core.command import Command, Refusal, resolve
from fracas.core.fight import AnyFight, F, Fight, S, W
from fracas.core.fighter import Fighter
from fracas.dice.formula import Dice
from fracas.dice.roller import Roller

MOST_ATTACKS = 20
"""Where a turn is cut short, whatever a game's rules would allow."""


def first_allowed(fight: S, commands: Iterable[Command[S]], roller: Roller) -> S | None:
    """The fight after the first of these that the rules allow; None if they refuse all."""
    for command in commands:
        result = resolve(fight, command, roller)
        if not isinstance(result, Refusal):
            return result.fight
    return None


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
