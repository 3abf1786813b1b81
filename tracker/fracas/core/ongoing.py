"""Conditions that deal damage or give back HP as their bearer's turn starts. It is our ruling."""

from fracas.core.conditions import Condition
from fracas.core.fight import S
from fracas.core.fighter import Fighter
from fracas.core.power_events import Ongoing
from fracas.dice.notation import parse
from fracas.dice.roller import Label, Roll, Roller
from fracas.ids import Id, owner


def take_effect(fight: S, fighter: Fighter, roller: Roller) -> S:
    """Each condition, in the order gained, rolls its damage and then what it gives back."""
    for body in fighter.bodies():
        for condition in body.conditions:
            if condition.ongoing and _in_play(fight, body.id):
                amount = _rolled(roller, "ongoing", body.id, condition, condition.ongoing)
                dealt = fight.fighter(fighter.id).after_resistance(amount, condition.damage_type)
                roller.record(Ongoing(body.id, condition.name, dealt))
                fight, _ = fight.hurt(fighter.id, amount, condition.damage_type, roller)
            if condition.regain and _in_play(fight, body.id):
                amount = _rolled(roller, "regain", body.id, condition, condition.regain)
                surplus = fight.fighter(fighter.id).surplus(amount)
                roller.record(Ongoing(body.id, condition.name, amount, regained=True, surplus=surplus))
                fight = fight.heal(fighter.id, amount, roller)
    return fight


def _in_play(fight: S, body_id: Id) -> bool:
    body = fight.body(body_id)
    return body is not None and not fight.fighter(owner(body_id)).is_out(body)


def _rolled(roller: Roller, purpose: str, bearer: Id, condition: Condition, dice: str) -> int:
    label = Label("ongoing", bearer, words=condition.name)
    return max(0, roller.total(Roll(purpose, label, owner(bearer), parse(dice), summed=True)))
