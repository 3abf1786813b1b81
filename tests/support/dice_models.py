"""The three games' attacks, written again with icepool from the rules alone. Nothing here imports Fracas."""

from fractions import Fraction

import icepool
from icepool import Die, d20


def fractions(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}


def contest(attack, defence, edge):
    if attack == 20:
        return "hit" if defence == 20 else "critical-hit"
    if attack == 1:
        return "miss" if defence == 1 else "critical-miss"
    if defence in (1, 20):
        return "hit" if defence == 1 else "miss"
    return "hit" if attack + edge > defence else "graze" if attack + edge == defence else "miss"


def ludo(dice, *, edge=0, bonus=0, hp=30, unreliable=0, double=False, stun_edge=0):
    """A die of (outcome, HP lost, stunned)."""
    attack = d20
    if double:  # 21 stands for two twenties
        attack = icepool.map(lambda one, other: 21 if one == other == 20 else max(one, other), d20, d20)

    def flight(kept, defence):
        outcome = contest(min(kept, 20), defence, edge)
        return "twice" if kept == 21 and outcome == "critical-hit" else outcome

    hit, critical = (dice + bonus).clip(1), (dice * 2 + bonus).clip(1)
    damage = {"hit": hit, "graze": (hit // 2).clip(1), "critical-hit": critical, "twice": critical + critical}
    stuns = icepool.map(lambda one, other: contest(one, other, stun_edge) in ("hit", "critical-hit"), d20, d20)

    def landing(outcome):
        if outcome not in damage:
            return outcome, 0, False
        name = "critical-hit" if outcome == "twice" else outcome
        return icepool.map(
            lambda dealt, stun: (name, min(dealt, hp), stun and dealt < hp and name != "graze"), damage[outcome], stuns
        )

    flights = (d20 >= unreliable).if_else(icepool.map(flight, attack, d20), "misfire")
    return flights.map(landing)


def land_around(dice, *, detriment, effects, to_hit, hp):
    """A die of (outcome, HP lost, effect, defeated). `effects` are the mild, moderate and severe ones."""

    def provoked(severity, left, countering):
        effect = effects[0 if severity <= 4 else 1 if severity <= 6 else 2]
        if effect == "counter-attack" and not countering:
            return strike(left, True).map(lambda second: ("detriment", second[1], effect, second[3]), star=False)
        lost = min(6, left) if effect == "dismount" else 0
        return "detriment", lost, effect, severity >= 7 or lost == left

    def strike(left, countering):
        def face(natural):
            if natural <= detriment:
                return dice.map(lambda severity: provoked(severity, left, countering))
            if natural >= to_hit:
                return dice.map(lambda dealt: ("hit", min(dealt, left), "", dealt >= left))
            return "miss", 0, "", False

        return d20.map(face)

    return strike(hp, False)


def secret_wars(dice, critical, *, modifier, ac, bonus=0, hp=50, concealed=False):
    """A die of (outcome, HP lost)."""
    hit, critical_hit = (dice + bonus).clip(1, hp), (dice + critical + bonus).clip(1, hp)

    def degree(total):
        if total >= ac + 10:
            return critical_hit.map(lambda dealt: ("critical-hit", dealt))
        if total >= ac:
            return hit.map(lambda dealt: ("hit", dealt))
        return ("critical-miss" if total <= ac - 10 else "miss"), 0

    attack = (d20.map({1: -10, 20: 30}) + modifier).map(degree)
    return Die([attack, ("miss", 0)], times=[16, 4]) if concealed else attack
