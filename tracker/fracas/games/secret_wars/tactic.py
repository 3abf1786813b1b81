"""How a simulated agent of Secret Wars spends its actions."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core.command import AnyCommand
from fracas.core.skirmish import Retrieve, Stand
from fracas.core.tactic import first_allowed, heft, weakest_enemy
from fracas.dice.roller import Roller
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.actions import Stabilize
from fracas.games.secret_wars.attack import Attack
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.weapons import SecretWeapon


def take_turn(fight: SecretFight, roller: Roller) -> SecretFight:
    by = fight.fighter(fight.turn)
    weapons = _best_first(fight, by)
    for _ in range(by.actions_left):
        fight = first_allowed(fight, _wishes(fight, weapons), roller) or fight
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


def _wishes(fight: SecretFight, weapons: list[SecretWeapon]) -> Iterator[AnyCommand]:
    """Stand if prone, ready the best weapon, and attack the weakest enemy. What was thrown is fetched last of all."""
    by = fight.fighter(fight.turn)
    target = weakest_enemy(fight, by)
    if target is None:
        return
    if by.has("prone"):
        yield Stand(by=by.id)
    for weapon in weapons:
        if by.holds(weapon.name):
            if not by.has("stabilized") and handling.bulk_penalty(by, weapon):
                yield Stabilize(by=by.id)
            yield Attack(by=by.id, target=target.id, weapon=weapon.name)
        elif weapon.modes[0] != "thrown":
            yield Retrieve(by=by.id, weapon=weapon.name)
    for weapon in weapons:
        yield Retrieve(by=by.id, weapon=weapon.name)
