"""Commands that change who acts when: delaying, giving the turn, and bringing in reserves."""

from typing import ClassVar

from msgspec.structs import replace

from fracas.core import arrivals, initiative, turns
from fracas.core.command import Command, Referee, Result
from fracas.core.events import Delayed, Entered, TurnGiven
from fracas.core.fight import AnyFight
from fracas.core.schema import FighterId
from fracas.dice.roller import Roller
from fracas.grammar import possessive


class Delay(Command[AnyFight], tag="delay", frozen=True, kw_only=True):
    """Ruling: whoever has the turn takes the place and the initiative of another, just behind it, for good."""

    after: FighterId

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        other, waiter = referee.fighter(fight, self.after), referee.fighter(fight, fight.turn)
        if other is waiter:
            referee.impossible(f"{waiter.name} cannot wait for itself.")
        if fight.seat(other.id).acted:
            referee.impossible(f"{other.name} has acted this round.")
        if out := next((each for each in (waiter, other) if each.out), None):
            referee.refuse(f"{out.name} is {out.down}.")
        if waiter.has_spent:
            referee.refuse(f"{waiter.name} has used part of its turn, and can no longer delay.")
        seat = replace(fight.seat(waiter.id), initiative=fight.seat(other.id).initiative)
        fight = turns.begun_next(turns.put_off(turns.seated_behind(fight, seat, other.id)), roller)
        return Result(fight, Delayed(waiter.id, other.id), actor=waiter.id)


class GiveTurn(Command[AnyFight], tag="give-turn", frozen=True, kw_only=True):
    """Ruling: the order stays. Whoever had the turn waits if it has spent nothing, and otherwise its turn ends."""

    target: FighterId

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        taker, giver = referee.fighter(fight, self.target), referee.fighter(fight, fight.turn)
        if taker is giver:
            referee.impossible(f"It is {possessive(taker.name)} turn already.")
        if fight.skips(taker):
            referee.refuse(f"{taker.name} cannot take a turn now.")
        if fight.seat(taker.id).acted:
            referee.refuse(f"{taker.name} has acted this round.")
        fight = turns.ended(fight, roller) if giver.has_spent or giver.out else turns.put_off(fight)
        return Result(turns.given_to(fight, taker.id, roller), TurnGiven(taker.id), targets=(taker.id,))


class Enter(Command[AnyFight], tag="enter", frozen=True, kw_only=True):
    """Ruling: reserves come in as newcomers, and those with no initiative roll. With no `targets`, all come."""

    preparation: ClassVar[bool] = True

    targets: tuple[FighterId, ...] = ()

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        for each in self.targets:
            if not (named := referee.listed(fight, each)).in_reserve:
                referee.impossible(f"{named.name} is in the fight already.")
        entering = [each for each in fight.reserves if each.id in self.targets or not self.targets]
        if not entering:
            referee.impossible("Nobody is in reserve.")
        own = {seat.id: seat.initiative for seat in fight.reserve_seats}
        for group in initiative.in_groups(entering):
            for fighter in sorted(group, key=lambda each: own[each.id] is None):  # a blank takes what another has
                fight = arrivals.out_of_reserve(fight, fighter.id)
                fight = arrivals.arrived(fight, replace(fighter, reserve=False), own[fighter.id], roller)
        ids = tuple(each.id for each in entering)
        return Result(fight, Entered(ids), targets=ids)
