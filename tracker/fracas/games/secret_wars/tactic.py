"""The simple tactic in Secret Wars."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core import map_tactic
from fracas.core.aiming import in_cone
from fracas.core.command import AnyCommand
from fracas.core.options import Option, commands_of, retrieving, standing_up
from fracas.core.power_tactic import use_powers
from fracas.core.tactic import Turn, first_allowed, heft, weakest_enemy
from fracas.games.secret_wars import handling, options
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.weapons import SecretWeapon
from fracas.ids import Id


def simple_turn(fight: SecretFight) -> Turn[SecretFight]:
    by = fight.fighter(fight.turn)
    weapons = _best_first(fight, by)
    done: set[str] = set()
    for _ in range(by.actions_left):
        if by.powers:
            fight = yield from use_powers(fight, _heft(weapons[0]) if weapons else 0, done)
        wishes = _wishes_on_a_map(fight, weapons) if by.at else commands_of(_wishes(fight, weapons))
        fight = (yield from first_allowed(wishes)) or fight


def _best_first(fight: SecretFight, by: Agent) -> list[SecretWeapon]:
    """Of the weapons that it can wield, those that it is proficient with, and then the larger dice."""
    weapons = [weapon for weapon in map(fight.weapon, by.weapons) if not handling.unwieldy(by, weapon)]
    if len(weapons) > 1:
        weapons.sort(key=lambda weapon: (not by.is_proficient(weapon), -_heft(weapon)))
    return weapons


@lru_cache(maxsize=1024)
def _heft(weapon: SecretWeapon) -> int:
    return heft(weapon.damage_dice())


@lru_cache(maxsize=1024)
def _attack(by: Id, target: Id, weapon: SecretWeapon) -> Option[SecretFight]:
    return next(options.attacks(by, target, weapon))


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
            yield _attack(by.id, target.id, weapon)
        elif weapon.modes[0] != "thrown":
            yield from retrieving(by, (weapon.name,))
    yield from retrieving(by, (weapon.name for weapon in weapons))


def _wishes_on_a_map(fight: SecretFight, weapons: list[SecretWeapon]) -> Iterator[AnyCommand]:
    """Attack the weakest enemy that the best weapon gets to, with no friend in a Blast; else close in, or fetch one."""
    by = fight.fighter(fight.turn)
    enemies = map_tactic.enemies(fight, by)
    if not enemies:
        return
    yield from commands_of(standing_up(by))
    usable = [weapon for weapon in weapons if by.holds(weapon.name)]
    for weapon in weapons:
        if weapon in usable:
            targets = map_tactic.within(fight, by, weapon.span(weapon.modes[0]), enemies)
            if target := next((each for each in targets if _spares_friends(fight, by, weapon, each)), None):
                yield from commands_of(options.stabilizing(by, (weapon,)))
                yield _attack(by.id, target.id, weapon).command
        elif weapon.modes[0] != "thrown":
            yield from commands_of(retrieving(by, (weapon.name,)))
    yield from commands_of(retrieving(by, (weapon.name for weapon in weapons)))
    if usable:
        yield from map_tactic.closing(fight, by, usable[0].span(usable[0].modes[0]), [each.at for each in enemies])
    else:
        yield from map_tactic.fetching(fight, by)
        yield from map_tactic.closing_to_cast(fight, by)


def _spares_friends(fight: SecretFight, by: Agent, weapon: SecretWeapon, target: Agent) -> bool:
    if not ("blast" in weapon.traits and by.at and target.at):
        return True
    return all(each.team != by.team for each in in_cone(fight, by.at, target.at, weapon.cone(weapon.modes[0]).feet))
