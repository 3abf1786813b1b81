"""How a simulated combatant of The Land Around spends its turn."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core.command import AnyCommand
from fracas.core.options import commands_of, retrieving, standing_up
from fracas.core.tactic import first_allowed, heft, weakest_enemy
from fracas.dice.roller import Roller
from fracas.games.land_around import options
from fracas.games.land_around.attack import Attack
from fracas.games.land_around.fight import LandFight
from fracas.games.land_around.weapons import LandWeapon
from fracas.ids import Id


def take_turn(fight: LandFight, roller: Roller) -> LandFight:
    return first_allowed(fight, _wishes(fight), roller) or fight


def _wishes(fight: LandFight) -> Iterator[AnyCommand]:
    """Stand if prone; else attack the weakest enemy with the largest die at hand; else retrieve a weapon."""
    by = fight.fighter(fight.turn)
    for option in standing_up(by):
        yield option.command
    if target := weakest_enemy(fight, by):
        attacks = _best_first(by.id, target.id, tuple([fight.weapon(name) for name in by.weapons]))
        yield from attacks
        yield from commands_of(retrieving(by, (attack.weapon for attack in attacks)))


@lru_cache(maxsize=4096)
def _best_first(by: Id, target: Id, weapons: tuple[LandWeapon, ...]) -> tuple[Attack, ...]:
    ranked = [
        (-heft(weapon.dice(attack.mode or weapon.modes[0])), attack)
        for weapon in weapons
        for attack in commands_of(options.attacks(by, target, [weapon]))
        if isinstance(attack, Attack)
    ]
    return tuple(attack for _, attack in sorted(ranked, key=lambda pair: pair[0]))
