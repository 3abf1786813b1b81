"""What the GM's gestures on the turn order come to, as commands."""

from collections.abc import Sequence

from msgspec.structs import replace

from fracas.core import initiative, turns
from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.fighter import Combatant, Fighter
from fracas.core.options import is_allowed
from fracas.core.roster import Edit, Join, Reorder, RollInitiative
from fracas.core.sheets import numbered, stem
from fracas.core.turn_commands import Delay
from fracas.games import game_of
from fracas.grammar import plural
from fracas.ids import Id
from fracas.narration.shorten import brief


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


def typing(fight: AnyFight, ids: Sequence[Id], value: object) -> list[AnyCommand]:
    """An initiative typed for one, or for a group. Before play, the turn goes to whoever is then first."""
    edits: list[AnyCommand] = [Edit(target=each, changes={"initiative": value}) for each in ids]
    if fight.begun or fight.setting_up or not isinstance(value, int):
        return edits
    for each in ids:
        fight = turns.seated(fight, replace(fight.seat(each), initiative=value))
    return (
        edits if turns.opened(fight).seats == fight.seats else [*edits, RollInitiative(blanks=True, targets=tuple(ids))]
    )


def to_type(fight: AnyFight) -> list[Id]:
    """Whose initiatives the GM would type: the players' that are missing, or with none marked, all that are."""
    marked = any(each.player for each in fight.fighters)
    return [each.id for each in initiative.blanks(fight) if each.player or not marked]


def grouping(fight: AnyFight, ids: Sequence[Id]) -> list[AnyCommand]:
    """Make one group of these. They take the first one's initiative, and sit right behind it."""
    first = fight.fighter(ids[0])
    taken = {each.group_key for each in fight.everyone if each.id not in ids}
    name = plural(stem(first.name)) if stem(first.name) != first.name else f"{brief(first.name)} and co."
    while name.casefold() in taken:
        name = numbered(name, [name if stem(name) != name else f"{name} 1"])
    changes = {"group": name, "initiative": fight.initiative_of(first.id)}
    order = [one for each in fight.order for one in (ids if each is first else () if each.id in ids else (each.id,))]
    edits: list[AnyCommand] = [Edit(target=each, changes=changes) for each in ids]
    return (
        edits
        if order == [each.id for each in fight.order] and len(set(map(fight.initiative_of, ids))) == 1
        else [*edits, Reorder(order=tuple(order))]
    )


def as_newcomer(fight: AnyFight, join: Join) -> Join:
    """Several of a kind come as a group. They roll once the others have, but before play a player calls its own."""
    if not issubclass(fight.fighter_type, Combatant):
        return join
    if join.count > 1 and not join.combatant.get("group") and isinstance(name := join.combatant.get("name"), str):
        join = replace(join, combatant=join.combatant | {"group": plural(stem(name.strip()))})
    blanks = len(initiative.blanks(fight))
    rolled = blanks < len(fight.fighters) and (fight.begun or not (blanks or join.combatant.get("player")))
    return replace(join, roll=True) if rolled else join
