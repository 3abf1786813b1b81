"""How a fighter comes into the turn order, or into the reserve that waits outside it."""

from msgspec.structs import replace

from fracas.core import initiative, turns
from fracas.core.fight import Initiative, S, Seat
from fracas.core.fighter import Fighter
from fracas.dice.roller import Roller
from fracas.ids import Id


def arrived(fight: S, fighter: Fighter, own: Initiative, roller: Roller | None = None) -> S:
    """Add a newcomer. With no initiative of its own it takes its group's or, given a roller, rolls one."""
    if fighter.in_reserve:
        return in_reserve(fight, fighter, own)
    if own is None:
        own = initiative.of_group(fight, fighter)
    if own is None and roller:
        own = initiative.roll(fight, fighter, roller)
    had_acted = any(seat.acted for seat in fight.seats if seat.id == fighter.id)  # before it went into the reserve
    fight = replace(fight, fighters=(*fight.fighters, fighter))
    fight = turns.joined(initiative.seated(fight, fighter, Seat(fighter.id, own, had_acted)), fighter.id)
    return initiative.shared(fight, fighter.group_key) if fighter.group_key else fight


def in_reserve(fight: S, fighter: Fighter, own: Initiative) -> S:
    """Put a fighter in the reserve, in the place that it has there, or else last."""
    reserves = {each.id: each for each in fight.reserves} | {fighter.id: fighter}
    seats = {seat.id: seat for seat in fight.reserve_seats} | {fighter.id: Seat(fighter.id, own)}
    return replace(fight, reserves=tuple(reserves.values()), reserve_seats=tuple(seats.values()))


def put(fight: S, fighter: Fighter) -> S:
    """The fight with a fighter changed, whether it is in the order or in reserve."""
    return in_reserve(fight, fighter, fight.initiative_of(fighter.id)) if fighter.in_reserve else fight.put(fighter)


def out_of_reserve(fight: S, fighter_id: Id) -> S:
    return replace(
        fight,
        reserves=tuple(each for each in fight.reserves if each.id != fighter_id),
        reserve_seats=tuple(seat for seat in fight.reserve_seats if seat.id != fighter_id),
    )


def departed(fight: S, fighter_id: Id, roller: Roller) -> S:
    """Take a fighter out of the order, or out of the reserve."""
    if not fight.find(fighter_id):
        return out_of_reserve(fight, fighter_id)
    if fight.setting_up:  # no turn has been played, so none ends
        return replace(fight, fighters=tuple(each for each in fight.fighters if each.id != fighter_id))
    return turns.removed(fight, fighter_id, roller)
