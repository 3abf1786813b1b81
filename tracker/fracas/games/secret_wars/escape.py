"""Breaking a hold. The page that we have does not say how, so all of this is our ruling."""

from fracas.core.command import Command, Referee, Result
from fracas.core.grid import FEET, Span
from fracas.core.outcomes import CRITICAL_SUCCESS, SUCCESS
from fracas.core.schema import FighterId
from fracas.core.walking import GRIPS
from fracas.dice.roller import Label, Roller, listed
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.checks import check
from fracas.games.secret_wars.events import Escaped
from fracas.games.secret_wars.fight import Agent, SecretFight


def possible_holders(fight: SecretFight, held: Agent) -> list[Agent]:
    """The foes who are in the fight and, on a map, near enough to grapple it."""

    def near(foe: Agent) -> bool:
        if not (fight.map and foe.at and held.at):
            return True
        reaches = [each.reach for each in map(fight.weapon, foe.weapons) if "grapple" in each.traits]
        return Span(reach=max([FEET, *reaches])).covers(fight.map, foe.at, held.at)

    return [each for each in fight.fighters if each.team != held.team and not each.out and near(each)]


class Escape(Command[SecretFight], tag="escape", frozen=True, kw_only=True):
    """A check against the best Defense of those who could be holding it. With nobody there, it needs no roll."""

    by: FighterId

    def apply(self, fight: SecretFight, referee: Referee, roller: Roller) -> Result[SecretFight]:
        by = referee.fighter(fight, self.by)
        paid = fight.pay(by, referee, attack=True)
        if not handling.is_held(by):
            referee.refuse(f"{by.name} is neither grabbed nor restrained.")
        degree = SUCCESS
        if holders := possible_holders(fight, by):
            holder = max(holders, key=lambda each: each.defense)
            ranks = ("Athletics", by.athletics) if by.athletics > by.unarmed else ("Unarmed", by.unarmed)
            modifiers = listed(ranks, ("STR", by.strength)) + handling.handling(fight, by, None, reaction=False)
            label = Label("manoeuvre", by.id, holder.id, holder.defense, "Escape")
            degree = check(roller, label, by.id, modifiers, holder.defense, fight.rulings.critical_margin)
        free = degree in (SUCCESS, CRITICAL_SUCCESS)
        for hold in GRIPS if free else ():
            paid = paid.rid_of(hold)
        return Result(fight.put(paid), Escaped(by.id, free), degree, by.id)
