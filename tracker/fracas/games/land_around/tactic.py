"""The simple tactic in The Land Around."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from fracas.core import map_tactic
from fracas.core.command import AnyCommand
from fracas.core.options import commands_of, retrieving, standing_up
from fracas.core.power_tactic import use_powers
from fracas.core.tactic import Turn, first_allowed, heft, weakest_enemy
from fracas.core.walking import Walk, Walker
from fracas.games.land_around import options
from fracas.games.land_around.attack import Attack
from fracas.games.land_around.fight import LandFight
from fracas.games.land_around.weapons import LandWeapon
from fracas.ids import Id


def simple_turn(fight: LandFight) -> Turn[LandFight]:
    by = fight.fighter(fight.turn)
    mapped = bool(fight.map and by.at)
    done: set[str] = set()
    for _ in ("a walk", "an attack") if mapped else ("an attack",):
        if by.powers and not by.has("prone"):
            fight = yield from use_powers(fight, _largest_die(fight), done)
        fight = (yield from first_allowed(_wishes_on_a_map(fight) if mapped else _wishes(fight))) or fight


def _largest_die(fight: LandFight) -> int:
    by = fight.fighter(fight.turn)
    weapons = map(fight.weapon, filter(by.holds, by.weapons))
    return max((heft(weapon.dice(mode)) for weapon in weapons for mode in weapon.modes), default=0)


def _wishes(fight: LandFight) -> Iterator[AnyCommand]:
    """Stand if prone; else attack the weakest enemy with the largest die at hand; else retrieve a weapon."""
    by = fight.fighter(fight.turn)
    for option in standing_up(by):
        yield option.command
    if target := weakest_enemy(fight, by):
        attacks = _best_first(by.id, target.id, tuple([fight.weapon(name) for name in by.weapons]))
        yield from attacks
        yield from commands_of(retrieving(by, (attack.weapon for attack in attacks)))


def _wishes_on_a_map(fight: LandFight) -> Iterator[AnyCommand]:
    """Use the largest die that one walk can bring to bear; else fetch a weapon if it has none, or close in."""
    by = fight.fighter(fight.turn)
    enemies = map_tactic.enemies(fight, by)
    if not enemies:
        return
    yield from commands_of(standing_up(by))
    walker, squares = Walker(fight, by.id), [each.at for each in enemies if each.at]
    attacks = _best_first(by.id, enemies[0].id, tuple([fight.weapon(name) for name in by.weapons]))
    spans = {
        attack: fight.weapon(attack.weapon).span(attack.mode or "hand-to-hand")
        for attack in attacks
        if by.holds(attack.weapon)
    }
    for attack, span in spans.items():
        if targets := map_tactic.within(fight, by, span, enemies):
            yield replace(attack, target=targets[0].id)
            return
        if walker.walks_left and (square := walker.nearest(map_tactic.vantage(walker.grid, span, squares))):
            yield Walk(by=by.id, to=square)
    yield from commands_of(retrieving(by, (attack.weapon for attack in attacks)))
    if spans:
        yield from map_tactic.closing(fight, by, next(iter(spans.values())), squares)
    else:
        yield from map_tactic.fetching(fight, by)
        yield from map_tactic.closing_to_cast(fight, by)


@lru_cache(maxsize=4096)
def _best_first(by: Id, target: Id, weapons: tuple[LandWeapon, ...]) -> tuple[Attack, ...]:
    ranked = [
        (-heft(weapon.dice(attack.mode or weapon.modes[0])), attack)
        for weapon in weapons
        for attack in commands_of(options.attacks(by, target, [weapon]))
        if isinstance(attack, Attack)
    ]
    return tuple(attack for _, attack in sorted(ranked, key=lambda pair: pair[0]))
