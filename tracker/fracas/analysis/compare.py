"""Compare weapons: each loadout attacks a practice target of every defence in a range, through the resolver."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fracas.analysis.odds import chances, odds
from fracas.core import turns
from fracas.core.command import AnyDeed, Plan, Refusal, prepare
from fracas.core.conditions import Condition
from fracas.core.fight import AnyFight
from fracas.core.schema import MAX_NUMBER, Sheet
from fracas.core.sheets import fighter_sheet, read_fighter
from fracas.core.tactic import MOST_ATTACKS, was_free
from fracas.dice.roller import Roller
from fracas.errors import BadInputError
from fracas.games import game_of
from fracas.ids import NOBODY, Id

Measure = Literal["turn", "attack", "lands", "effect", "drop"]
ATTACKER, TARGET = Id("c1"), Id("c2")


class Loadout(Struct, frozen=True):
    """One way to carry and use a weapon. `duel` has its bearer about to attack a plain target with endless HP."""

    label: str
    weapon: str
    option: str  # the label of the attack that it makes
    duel: AnyFight
    carried: bool  # somebody in the fight has this weapon
    usual: bool = False  # somebody carries it this way, and this is its likeliest attack


def loadouts(fight: AnyFight, bearer: Id = NOBODY) -> list[Loadout]:
    """Every loadout open to a fighter, rested; with no id, to a trained one whose scores are all the defaults."""
    game, fighter = game_of(fight), fight.find(bearer)
    empty = replace(fight, fighters=(), seats=(), reserves=(), reserve_seats=(), turn="", joined=2, setting_up=False)
    own = fighter_sheet(fight, fighter, rested=True) if fighter else game.newcomer(empty) | game.practice.training
    own = {key: value for key, value in own.items() if key != "side"} | {"name": "Attacker", "weapons": []}
    own |= game.practice.attacker
    target = game.newcomer(empty) | {"name": "Target", "max_hp": MAX_NUMBER} | game.practice.target
    target = {key: value for key, value in target.items() if key != "side"}
    practice = _with(empty, target, TARGET)
    carried, ways = {name for each in fight.fighters for name in each.carried}, game.carrying(fight)

    bare = _duel(practice, own)
    unarmed = _labels(bare) if bare else []
    found = []
    for weapon in fight.armoury:
        for note, sheet in game.loadouts(weapon).items():
            if duel := _duel(practice, own | sheet):
                for place, option in enumerate(each for each in _labels(duel) if each not in unarmed):
                    label = option if weapon.name in option else f"{weapon.name}, {option}"
                    label += f" ({note})" if note else ""
                    usual = not place and (weapon.name, note) in ways
                    found.append(Loadout(label, weapon.name, option, duel, weapon.name in carried, usual))
    return found + [Loadout(option, "", option, bare, False) for option in unarmed if bare]


def _with(fight: AnyFight, sheet: Sheet, fighter_id: Id) -> AnyFight:
    fighter, seat = read_fighter(fight, sheet, fighter_id)
    return replace(fight, fighters=(fighter, *fight.fighters), seats=(seat, *fight.seats))


def _duel(practice: AnyFight, attacker: Sheet) -> AnyFight | None:
    """None where the game does not let it carry that."""
    try:
        return turns.opened(_with(practice, attacker, ATTACKER))
    except BadInputError:
        return None


def _labels(duel: AnyFight) -> list[str]:
    return list(dict.fromkeys(option.label for option in game_of(duel).attacks(duel)))


def _attack(duel: AnyFight, label: str) -> AnyDeed | None:
    return next((option.deed for option in game_of(duel).attacks(duel) if option.label == label), None)


def figure(loadout: Loadout, measure: Measure, defence: int, hp: int = 10) -> Fraction:
    """One point of a curve. Only the chance to drop depends on the target's `hp`. Raises TooLargeError."""
    duel = loadout.duel
    target = duel.fighter(TARGET).with_hp(hp if measure == "drop" else MAX_NUMBER)
    guard = Condition(name="defence", own=True, defense=defence - game_of(duel).practice.base)
    for body in target.bodies():
        target = target.with_conditions(body.id, (guard,))
    duel = duel.put(target)
    if measure == "turn":
        return _damage_in_a_turn(duel, loadout.option)
    deed = _attack(duel, loadout.option)
    if deed is None or isinstance(found := odds(duel, deed), Refusal):
        return Fraction()
    first = found[0]
    effect = sum(first.effects.values(), Fraction())
    return {"attack": first.expected_damage, "lands": first.lands, "effect": effect, "drop": first.drop}[measure]


def _damage_in_a_turn(duel: AnyFight, label: str) -> Fraction:
    """Repeat the attack while the rules allow. HP is restored between attacks, so that few states stay apart."""
    expected, states = Fraction(), {duel: Fraction(1)}
    for _ in range(MOST_ATTACKS):
        following: defaultdict[AnyFight, Fraction] = defaultdict(Fraction)
        for state, reached in states.items():
            deed = _attack(state, label)
            if deed is None or isinstance(plan := prepare(state, deed), Refusal):
                continue
            for (after, damage), chance in chances(partial(_struck, state, plan)).items():
                expected += reached * chance * damage
                if not was_free(state, after):
                    following[after] += reached * chance
        states = following
    return expected


def _struck(before: AnyFight, plan: Plan[AnyFight], roller: Roller) -> tuple[AnyFight, int]:
    after = plan.play(roller).fight
    damage = before.fighter(TARGET).hp - after.fighter(TARGET).hp
    for fighter in after.fighters:
        if fighter.hp and fighter.hp != (was := before.fighter(fighter.id).hp):
            after = after.put(replace(fighter, hp=was))
    return after, damage
