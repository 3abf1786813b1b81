"""Short and long rests. What they heal is the game's; the rest is our ruling."""

from typing import ClassVar

from msgspec.structs import replace

from fracas.core.command import Command, Referee, Result
from fracas.core.conditions import find
from fracas.core.events import ConditionEnded, Revived
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.core.power_events import Rested
from fracas.core.schema import FighterId
from fracas.dice.roller import Roller


class Rest(Command[AnyFight], tag="rest", frozen=True, kw_only=True):
    """With no `targets`, everyone rests."""

    preparation: ClassVar[bool] = True

    targets: tuple[FighterId, ...] = ()
    long: bool = False

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        resting = [referee.fighter(fight, each) for each in dict.fromkeys(self.targets)] or fight.order
        if not resting:
            referee.impossible("Add someone to the fight first.")
        for fighter in resting:
            fight = fight.put(rested(fight, fighter, self.long, roller))
        ids = tuple([fighter.id for fighter in resting])
        return Result(fight, Rested(ids, self.long), targets=ids)


def rested(fight: AnyFight, fighter: Fighter, long: bool, roller: Roller) -> Fighter:
    """Any rest ends temporary HP and the timed conditions. A long one also ends the others, and gives uses back."""
    new = fight.recuperated(replace(fighter, temp_hp=0, used=() if long else fighter.used), long, roller)
    for body in new.bodies():
        new = new.with_conditions(body.id, () if long else tuple([each for each in body.conditions if not each.ends]))
    if fighter.out and not new.out:
        roller.record(Revived(new.id))
    for was, now in zip(fighter.bodies(), new.bodies(), strict=True):
        for each in was.conditions:
            if each.name != new.down and not find(now.conditions, each.name):
                roller.record(ConditionEnded(was.id, each.name, each.own))
    return new
