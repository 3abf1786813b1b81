"""How a simulated agent of Secret Wars spends its actions."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core.options import Option, commands_of, retrieving, standing_up
from fracas.core.tactic import first_allowed, heft, weakest_enemy
from fracas.dice.roller import Roller
from fracas.games.secret_wars import handling, options
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.weapons import SecretWeapon


def take_turn(fight: SecretFight, roller: Roller) -> SecretFight:
    by = fight.fighter(fight.turn)
    weapons = _best_first(fight, by)
    for _ in range(by.actions_left):
        fight = first_allowed(fight, commands_of(_wishes(fight, weapons)), roller) or fight
    return fight


def _best_first(fight: SecretFight, by: Agent) -> list[SecretWeapon]:
    """Of the weapons that it can wield, those that it is proficient with, and then the larger dice."""
    weapons = [weapon for weapon in map(fight.weapon, by.weapons) if not handling.unwieldy(by, weapon)]
    if len(weapons) > 1:
        weapons.sort(key=lambda weapon: (not by.is_proficient(weapon), -_heft(weapon)))
    return weapons


@lru_cache(maxsize=1024)
def _heft(weapon: SecretWeapon) -> int:
    return heft(weapon.damage_dice())


def _wishes(fight: SecretFight, weapons: list[SecretWeapon]) -> Iterator[Option[SecretFight]]:
    """Stand if prone, ready the best weapon, and attack the weakest enemy. What was thrown is fetched last of all."""
    by = fight.fighter(fight.turn)
    target = weakest_enemy(fight, by)
    if target is None:
        return
    yield from standing_up(by)
    for weapon in weapons:
        if by.holds(weapon.name):
            yield from options.stabilizing(by, (weapon,))
            yield next(options.attacks(by.id, target.id, weapon))
        elif weapon.modes[0] != "thrown":
            yield from retrieving(by, (weapon.name,))
    yield from retrieving(by, (weapon.name for weapon in weapons))
