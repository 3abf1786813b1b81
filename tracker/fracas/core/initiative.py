"""Rolling initiative, and the places that it gives. A group shares one roll."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from fracas.core import turns
from fracas.core.fight import AnyFight, Initiative, S, Seat
from fracas.core.fighter import Fighter
from fracas.dice.formula import D20
from fracas.dice.roller import Label, Roll, Roller, bonus, listed
from fracas.ids import Id


def in_groups(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    """Each group where its first member stands. One who is in no group is a group of one."""
    groups: dict[tuple[str, Id | None], list[Fighter]] = {}
    for fighter in fighters:
        groups.setdefault((fighter.group_key, None if fighter.group_key else fighter.id), []).append(fighter)
    return list(groups.values())


def blanks(fight: AnyFight) -> list[Fighter]:
    """Those in the order who have no initiative."""
    blank = {seat.id for seat in fight.seats if seat.initiative is None}
    return [fighter for fighter in fight.order if fighter.id in blank] if blank else []


def of_group(fight: AnyFight, fighter: Fighter) -> Initiative:
    """The initiative of the first of its group who has one."""
    return _of_groups(fight).get(fighter.group_key) if fighter.group_key else None


def _of_groups(fight: AnyFight) -> dict[str, int]:
    keys = {each.id: key for each in fight.fighters if (key := each.group_key)}
    return {
        keys[seat.id]: seat.initiative
        for seat in reversed(fight.seats)
        if seat.id in keys and seat.initiative is not None
    }


def roll(fight: AnyFight, fighter: Fighter, roller: Roller) -> int:
    """Ruling: a d20 and the game's bonus."""
    modifiers = listed(fight.initiative_bonus(fighter))
    request = Roll("initiative", Label("initiative", fighter.id), fighter.id, D20, modifiers)
    return roller.total(request) + bonus(modifiers)


def seated(fight: S, fighter: Fighter, seat: Seat) -> S:
    """Seat a fighter as a newcomer is seated, but right behind those of its group who have the same initiative."""
    if fighter.group_key:
        mates = {each.id for each in fight.fighters if each.group_key == fighter.group_key} - {fighter.id}
        level = [each.id for each in fight.seats if each.id in mates and each.initiative == seat.initiative]
        if level:
            return turns.seated_behind(fight, seat, level[-1])
    return turns.seated(fight, seat)


def shared(fight: S, group_key: str | None = None) -> S:
    """Each blank takes the initiative that its group has. With a key, only the blanks of that group do."""
    known = _of_groups(fight)
    for fighter in blanks(fight) if known else ():
        if fighter.group_key in known and group_key in (None, fighter.group_key):
            fight = seated(fight, fighter, replace(fight.seat(fighter.id), initiative=known[fighter.group_key]))
    return fight


def sorted_afresh(fight: S) -> S:
    """The order of a fight in which nobody has acted: by initiative, and ties as they are listed."""
    return shared(replace(fight, seats=tuple(sorted(fight.seats, key=turns.rank))))


def rolled(fight: S, chosen: Sequence[Fighter], roller: Roller, pick: Callable[[int], int] | None = None) -> S:
    """Roll for these, and seat each as a newcomer. Whoever has acted this round still has.

    With `pick`, which chooses one of so many places, a tie is broken by it and not by who was seated first.
    """
    seats = {seat.id: seat for seat in fight.seats}
    leaving = {fighter.id for fighter in chosen}
    fight = replace(fight, seats=tuple([seat for seat in fight.seats if seat.id not in leaving]))
    for first, *others in in_groups(chosen):
        total = of_group(fight, first) if seats[first.id].initiative is None else None
        if total is not None:
            fight = seated(fight, first, replace(seats[first.id], initiative=total))
        else:
            total = roll(fight, first, roller)
            seat = replace(seats[first.id], initiative=total)
            fight = _among_ties(fight, seat, pick) if pick else seated(fight, first, seat)
        for fighter in others:
            fight = seated(fight, fighter, replace(seats[fighter.id], initiative=total))
    for key in {fighter.group_key: None for fighter in chosen if fighter.group_key}:
        fight = shared(fight, key)
    return fight if fight.begun else turns.opened(fight)


def _among_ties(fight: S, seat: Seat, pick: Callable[[int], int]) -> S:
    """Seat it before any one of the groups that it ties with, or after them all."""
    level = {each.id for each in fight.seats if each.initiative == seat.initiative}
    tied = in_groups([each for each in fight.order if each.id in level]) if level else []
    if not tied or (place := pick(len(tied) + 1)) == len(tied):
        return turns.seated(fight, seat)
    index = fight.seats.index(fight.seat(tied[place][0].id))
    return replace(fight, seats=(*fight.seats[:index], seat, *fight.seats[index:]))
