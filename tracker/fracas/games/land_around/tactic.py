"""How a simulated combatant of The Land Around spends its turn."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core.command import AnyCommand
from fracas.core.skirmish import Retrieve, Stand
from fracas.core.tactic import first_allowed, heft, weakest_enemy
from fracas.dice.roller import Roller
from fracas.games.land_around.attack import Attack
from fracas.games.land_around.fight import LandFight
from fracas.games.land_around.weapons import LandWeapon, Mode


def take_turn(fight: LandFight, roller: Roller) -> LandFight:
    return first_allowed(fight, _wishes(fight), roller) or fight


def _wishes(fight: LandFight) -> Iterator[AnyCommand]:
    """Stand if prone; else attack the weakest enemy with the largest die at hand; else retrieve a weapon."""
    by = fight.fighter(fight.turn)
    if by.has("prone"):
        yield Stand(by=by.id)
    if target := weakest_enemy(fight, by):
        uses = _best_first(tuple([fight.weapon(name) for name in by.weapons]))
        for name, mode in uses:
            yield Attack(by=by.id, target=target.id, weapon=name, mode=mode)
        for name, _ in uses:
            yield Retrieve(by=by.id, weapon=name)


@lru_cache(maxsize=1024)
def _best_first(weapons: tuple[LandWeapon, ...]) -> tuple[tuple[str, Mode], ...]:
    uses = [(weapon, mode) for weapon in weapons for mode in weapon.modes]
    uses.sort(key=lambda use: -heft(use[0].dice(use[1])))
    return tuple((weapon.name, mode) for weapon, mode in uses)
