"""What the GM's gestures on the turn order come to, as commands: initiatives, delays, groups and newcomers."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from msgspec.structs import replace

from fracas.core import initiative, turns
from fracas.core.characters import Character, copies
from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.fighter import Combatant, Fighter
from fracas.core.options import is_allowed
from fracas.core.roster import Edit, Join, Reorder, RollInitiative
from fracas.core.sheets import stem
from fracas.core.turn_commands import Delay
from fracas.errors import fold
from fracas.games import game_of
from fracas.grammar import plural
from fracas.ids import Id
from fracas.narration.shorten import brief
from fracas.session.library import fitted


def may_wait_for(fight: AnyFight) -> list[Fighter]:
    """Those after whom the one who has the turn could take it. Of a group that sits together, only the last."""
    if Delay not in game_of(fight).commands.values() or not (holder := fight.find(fight.turn)) or holder.has_spent:
        return []
    acted = {seat.id for seat in fight.seats if seat.acted}
    waiting = [each for each in fight.order if not (each.id in acted or each.out)]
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
    name = group_name(first.name) if stem(first.name) != first.name else f"{brief(first.name)} and co."
    name = free_group(name, (each.group_key for each in fight.everyone if each.id not in ids))
    changes = {"group": name, "initiative": fight.initiative_of(first.id)}
    order = [one for each in fight.order for one in (ids if each is first else () if each.id in ids else (each.id,))]
    edits: list[AnyCommand] = [Edit(target=each, changes=changes) for each in ids]
    return (
        edits
        if order == [each.id for each in fight.order] and len(set(map(fight.initiative_of, ids))) == 1
        else [*edits, Reorder(order=tuple(order))]
    )


def group_name(name: str) -> str:
    """“Wolves” for “Wolf” or “Wolf 2”."""
    return plural(stem(name.strip()))


def free_group(name: str, groups: Iterable[str]) -> str:
    """This name for a group, numbered if it is one of these."""
    taken = {each.casefold() for each in groups}
    names = chain([name], (f"{stem(name)} {number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


def edited_together(fighters: Sequence[Fighter], edit: Edit) -> list[AnyCommand]:
    """The first one's edit, for each. Where its full HP only followed a new maximum, the wounded stay wounded."""
    changes, first = edit.changes, fighters[0]
    followed = first.hp == first.max_hp and "max_hp" in changes and changes.get("hp") == changes["max_hp"]
    wounded = {key: value for key, value in changes.items() if key != "hp" or not followed}
    return [replace(edit, target=each.id, changes=changes if each.hp == each.max_hp else wounded) for each in fighters]


def as_newcomer(fight: AnyFight, join: Join) -> Join:
    """Several of a kind come as a group. They roll once the others have, but before play a player calls its own."""
    if not issubclass(fight.fighter_type, Combatant):
        return join
    sheet = join.combatant
    if join.count > 1 and not sheet.get("group") and isinstance(name := sheet.get("name"), str):
        strangers = (each.group_key for each in fight.everyone if fold(each.team) != fold(str(sheet.get("side", ""))))
        join = replace(join, combatant=sheet | {"group": free_group(group_name(name), strangers)})
    blanks = len(initiative.blanks(fight))
    rolled = blanks < len(fight.fighters) and (fight.begun or not (blanks or join.combatant.get("player")))
    return replace(join, roll=True) if rolled else join


def reinforcements(fight: AnyFight, other: AnyFight) -> list[Join]:
    """Everyone in another encounter joins this one, but for players' characters who are here already.

    Groups stay apart from those that are here, and reserves and hidden ones stay so. Places do not come.
    """
    coming = [(each, Character.of(other, each)) for each in (*other.order, *other.reserves)]
    here = copies(fight, [character for _, character in coming])
    groups, joins = dict[str, str](), []
    for (fighter, character), copy in zip(coming, here, strict=True):
        if copy and fighter.player:
            continue
        sheet = character.sheet | {"hidden": fighter.hidden}
        if isinstance(fighter, Combatant):
            if fighter.group and fighter.group_key not in groups:
                taken = [*groups.values(), *(each.group_key for each in fight.everyone)]
                groups[fighter.group_key] = free_group(fighter.group, taken)
            sheet |= {"group": groups.get(fighter.group_key, ""), "reserve": fighter.reserve}
            sheet["initiative"] = other.initiative_of(fighter.id)
        joins.append(as_newcomer(fight, Join(combatant=sheet, figures=character.figures, number=True)))
    return fitted(fight, joins)
