"""Turn order, the same in every game: in a round, everyone acts exactly once."""

from collections.abc import Sequence

from msgspec.structs import replace

from fracas.core import ongoing
from fracas.core.conditions import Edge, find, tick
from fracas.core.events import ConditionEnded, RoundEnded, TurnSkipped
from fracas.core.fight import AnyFight, S, Seat
from fracas.core.fighter import Fighter
from fracas.dice.roller import Roller
from fracas.ids import NOBODY, Id


def rank(seat: Seat) -> tuple[bool, int]:
    """Sorts highest initiative first, and those with none last."""
    return seat.initiative is None, -(seat.initiative or 0)


def opened(fight: S) -> S:
    """Give the turn to the first who is in the fight, with its start-of-turn effects already past."""
    order = fight.order
    if not order:
        return replace(fight, turn="", seats=())
    first = next((fighter for fighter in order if not fight.sits_out(fighter)), order[0])
    kept = _needed_seats(fight)
    last = next(index for index, seat in enumerate(kept) if seat.id == first.id)
    seats = [Seat(seat.id, seat.initiative, index <= last) for index, seat in enumerate(kept)]
    return replace(fight, turn=first.id, seats=tuple(seats))


def seated(fight: S, seat: Seat) -> S:
    """Put a seat before the first fighter with a lower initiative, else last."""
    seats = [other for other in fight.seats if other.id != seat.id]
    present, own = {fighter.id for fighter in fight.fighters}, rank(seat)
    lower = (index for index, other in enumerate(seats) if other.id in present and rank(other) > own)
    place = next(lower, len(seats))
    while place and seats[place - 1].id not in present and rank(seats[place - 1]) > own:
        place -= 1  # also before the slower ones who have left
    return replace(fight, seats=(*seats[:place], seat, *seats[place:]))


def seated_behind(fight: S, seat: Seat, other: Id) -> S:
    seats = [each for each in fight.seats if each.id != seat.id]
    place = 1 + next(index for index, each in enumerate(seats) if each.id == other)
    return replace(fight, seats=(*seats[:place], seat, *seats[place:]))


def joined(fight: S, fighter_id: Id) -> S:
    """A newcomer who has just been seated acts this round only if its place is after the one whose turn it is."""
    ids = [seat.id for seat in fight.seats]
    if not fight.turn:
        return held_by(fight, fighter_id)
    return _acted(fight, fighter_id) if ids.index(fighter_id) < ids.index(fight.turn) else fight


def arranged(fight: S, ids: Sequence[Id]) -> S:
    """Put the fighters in this order. The seats of those who have left stay where they are."""
    moved = iter([fight.seat(fighter_id) for fighter_id in ids])
    return replace(fight, seats=tuple(next(moved) if seat.id in ids else seat for seat in fight.seats))


def sent_last(fight: S, fighter_id: Id) -> S:
    return replace(fight, seats=(*(seat for seat in fight.seats if seat.id != fighter_id), fight.seat(fighter_id)))


def removed(fight: S, fighter_id: Id, roller: Roller) -> S:
    fight = replace(fight, fighters=tuple(fighter for fighter in fight.fighters if fighter.id != fighter_id))
    return passed_on(fight, roller) if fight.turn == fighter_id else fight


def passed_on(fight: S, roller: Roller) -> S:
    """End the turn, and begin the next."""
    return begun_next(ended(fight, roller), roller)


def ended(fight: S, roller: Roller) -> S:
    """Whatever ends with the present turn ends."""
    return _ticked(fight, "end", fight.turn, roller)


def put_off(fight: S) -> S:
    """Whoever has the turn is to have the rest of it later in the round."""
    seats = [replace(seat, acted=False, delayed=True) if seat.id == fight.turn else seat for seat in fight.seats]
    return replace(fight, seats=tuple(seats))


def begun_next(fight: S, roller: Roller) -> S:
    """Begin the turn of the first in the order who has not acted and is not out."""
    while not fight.nobody_left:
        seat = next((seat for seat in fight.seats if not seat.acted), None)
        if seat is None:
            fight = _next_round(fight, roller)
            continue
        was, fight = fight.find(seat.id), _reached(fight, seat, roller)
        fighter = fight.find(seat.id)
        if was and fighter and not (fight.skips(fighter) and fight.skips(_but_for_its_fall(was, fighter))):
            fight = replace(fight, turn=seat.id)
            return fight if seat.delayed else fight.turn_started(fighter, roller)
        if fighter:
            roller.record(TurnSkipped(fighter.id))
            fight = fight.turn_skipped(fighter, roller)
        fight = _ticked(fight, "end", seat.id, roller)
    return _kept_waiting(fight, roller)


def given_to(fight: S, fighter_id: Id, roller: Roller) -> S:
    """Begin a fighter's turn, wherever its place is. One that has begun before in this round just goes on."""
    seat = fight.seat(fighter_id)
    if seat.acted or seat.delayed:
        return held_by(fight, fighter_id)
    fight = replace(_reached(fight, seat, roller), turn=fighter_id)
    return fight.turn_started(fight.fighter(fighter_id), roller)


def _reached(fight: S, seat: Seat, roller: Roller) -> S:
    """A place in the order comes up. For one who delayed, nothing starts a second time."""
    fight = _acted(fight, seat.id)
    if seat.delayed:
        return fight
    if fighter := fight.find(seat.id):
        fight = fight.recovery(fighter, roller)
        if fighter.has_ongoing:
            fight = ongoing.take_effect(fight, fighter, roller)
    return _ticked(fight, "start", seat.id, roller)


def _but_for_its_fall(was: Fighter, now: Fighter) -> Fighter:
    """One who falls to an ongoing effect keeps its turn, unless something else makes it lose that turn."""
    if was.out or not now.out:
        return now
    for body in was.bodies():
        was = was.with_conditions(body.id, tick(body.conditions, "start", was.id))
    return was


def _kept_waiting(fight: S, roller: Roller) -> S:
    """Everyone is out, and somebody must hold the turn: the next who has not had one, so that it can be played."""
    waiting = next((fighter.id for fighter in fight.order if not fight.seat(fighter.id).acted), None)
    if waiting is None:
        return held_by(fight, fight.order[-1].id if fight.fighters else NOBODY)
    return given_to(fight, waiting, roller)


def _acted(fight: S, fighter_id: Id) -> S:
    seats = [Seat(seat.id, seat.initiative, True) if seat.id == fighter_id else seat for seat in fight.seats]
    return replace(fight, seats=tuple(seats))


def _next_round(fight: S, roller: Roller) -> S:
    roller.record(RoundEnded(fight.round))
    fight = fight.round_ended(roller)
    seats = tuple([Seat(seat.id, seat.initiative) for seat in _needed_seats(fight)])
    return replace(fight, round=fight.round + 1, seats=seats)


def _needed_seats(fight: AnyFight) -> Sequence[Seat]:
    """The seat of one who has left is kept while a condition counts its turns."""
    if len(fight.fighters) == len(fight.seats):
        return fight.seats
    needed = {fighter.id for fighter in fight.fighters}
    needed |= {condition.of for body in fight.bodies() for condition in body.conditions}
    return [seat for seat in fight.seats if seat.id in needed]


def _ticked(fight: S, edge: Edge, of: Id, roller: Roller) -> S:
    for fighter in fight.fighters:
        for body in fighter.bodies() if fighter.counts_turns_of(of) else ():
            if body.conditions and (left := tick(body.conditions, edge, of)) != body.conditions:
                fight = fight.with_conditions(body.id, left)
                for gone in sorted(body.conditions, key=lambda each: each.name):
                    if not find(left, gone.name):
                        roller.record(ConditionEnded(body.id, gone.name, gone.own))
    return fight


def held_by(fight: S, fighter_id: Id) -> S:
    """Give a fighter the turn, with nothing ending or starting."""
    return replace(_acted(fight, fighter_id), turn=fighter_id)
