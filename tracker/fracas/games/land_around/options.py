"""What a combatant of The Land Around might do."""

from collections.abc import Iterable

from fracas.core.options import Option, retrieving, standing_up
from fracas.games.land_around.attack import Attack
from fracas.games.land_around.fight import LandFight, Wanderer
from fracas.games.land_around.weapons import LandWeapon
from fracas.ids import Id


def attacks(by: Id, target: Id, weapons: Iterable[LandWeapon]) -> list[Option[LandFight]]:
    """An attack with each weapon, in each of its modes."""
    return [
        Option(
            f"{weapon.name}, {mode}" if index else weapon.name,
            Attack(by=by, target=target, weapon=weapon.name, mode=mode),
        )
        for weapon in weapons
        for index, mode in enumerate(weapon.modes)
    ]


def untargeted(wanderer: Wanderer) -> list[Option[LandFight]]:
    return [*standing_up(wanderer), *retrieving(wanderer, wanderer.dropped)]
