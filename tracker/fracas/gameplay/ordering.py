"""What the GM's gestures on the turn order come to, as commands."""

from collections.abc import Sequence

from msgspec.structs import replace

from fracas.core import initiative
from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.core.options import is_allowed
from fracas.core.roster import Join, Reorder
from fracas.core.turn_commands import Delay
from fracas.games import game_of
from fracas.ids import Id


def may_wait_for(fight: AnyFight) -> list[Fighter]:
    """Those after whom the one who has the turn could take it. Of a group that sits together, only the last."""
    if Delay not in game_of(fight).commands.values() or not (holder := fight.find(fight.turn)) or holder.has_spent:
        return []
    waiting = [each for each in fight.order if not (fight.seat(each.id).acted or each.out)]
    return [
        each
        for each, following in zip(waiting, [*waiting[1:], None], strict=False)
        if not (following and each.group_key and following.group_key == each.group_key != holder.group_key)
    ]


def rearranging(fight: AnyFight, order: Sequence[Id]) -> AnyCommand:
    """Once play has begun, moving the one whose turn it is down the order, before it has acted, is a delay."""
    old = [each.id for each in fight.order]
    others = [each for each in old if each != fight.turn]
    moved_down = [each for each in order if each != fight.turn] == others and order.index(fight.turn) > old.index(
        fight.turn
    )
    if fight.begun and moved_down and Delay in game_of(fight).commands.values():
        ahead = [each for each in order[: order.index(fight.turn)] if not fight.fighter(each).out]
        if ahead and is_allowed(fight, delay := Delay(after=ahead[-1])):
            return delay
    return Reorder(order=tuple(order))


def rolling_by_itself(fight: AnyFight, join: Join) -> Join:
    """A newcomer rolls once the others have. Before play a player's character waits, as its roll is usually called."""
    if not fight.fighters or fight.fewest:
        return join
    blanks = len(initiative.blanks(fight))
    rolls = blanks < len(fight.fighters) if fight.begun else not (blanks or join.combatant.get("player"))
    return replace(join, roll=True) if rolls else join
