"""The contest, and the damage that it leads to."""

from functools import partial

from fracas.core.outcomes import CRITICAL_HIT, CRITICAL_MISS, HIT, MISS, Outcome
from fracas.dice.formula import Faces
from fracas.dice.roller import Roll, Roller, bonus
from fracas.games.ludo.events import NaturalDecided
from fracas.ids import Id

GRAZE, MISFIRE = Outcome("graze"), Outcome("misfire")


def contest(die: int, modifier: int, defence_modifier: int, defence: Faces) -> Outcome:
    """A 20 always wins and a 1 always loses; the attacker's die speaks first (19.2). A tie grazes (19.3)."""
    against = defence[0]
    if die == 20:
        return HIT if against == 20 else CRITICAL_HIT
    if die == 1:
        return MISS if against == 1 else CRITICAL_MISS
    if against in (1, 20):
        return HIT if against == 1 else MISS
    margin = die + modifier - against - defence_modifier
    return HIT if margin > 0 else GRAZE if margin == 0 else MISS


def defend(roller: Roller, by: Id, die: int, modifier: int, defence: Roll) -> Outcome:
    """Roll the defence against the die that `by` has kept. The log says so where a 1 or a 20 overrules the totals."""
    defence_modifier = bonus(defence.modifiers)
    if not roller.listening:
        return roller.read(defence, partial(contest, die, modifier, defence_modifier))
    against = roller.total(defence)
    defence_modifier += roller.own
    outcome, margin = contest(die, modifier, defence_modifier, (against,)), die + modifier - against - defence_modifier
    if outcome != GRAZE and (margin == 0 or (margin > 0) != (outcome in (HIT, CRITICAL_HIT))):
        defender = defence.label.by
        who, natural = (by, die) if die in (1, 20) else (defender, against)
        roller.record(NaturalDecided(who, defender, natural, tied=margin == 0))
    return outcome


def attack_damage(dice_total: int, modifier: int, outcome: Outcome) -> int:
    """A critical hit doubles the dice alone (19.2); a graze halves everything (19.3). Ruling: at least 1."""
    damage = max(1, dice_total * (2 if outcome == CRITICAL_HIT else 1) + modifier)
    return max(1, damage // 2) if outcome == GRAZE else damage
