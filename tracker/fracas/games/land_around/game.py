"""The Land Around, as the rest of Fracas sees it."""

from collections.abc import Container, Iterable, Mapping
from typing import Any, ClassVar

from fracas.core import skirmish
from fracas.core.command import AnyCommand
from fracas.core.game import Game, Practice
from fracas.core.map_commands import MAP_COMMANDS
from fracas.core.options import Option
from fracas.core.outcomes import HITS, MISSES, OutcomeKind, Outcomes
from fracas.core.schema import Sheet
from fracas.core.tactic import Turn
from fracas.games.land_around import import_columns, options, tactic
from fracas.games.land_around.attack import Attack
from fracas.games.land_around.events import DETRIMENT
from fracas.games.land_around.fight import LandFight, Wanderer
from fracas.games.land_around.weapons import LandWeapon
from fracas.ids import Id


class LandAround(Game[LandFight]):
    id = "land-around"
    title = "The Land Around"
    fight_type = LandFight
    fighter_columns = import_columns.FighterColumns
    weapon_columns = import_columns.WeaponColumns
    side_details = import_columns.SIDE_DETAILS
    practice = Practice("to-Hit", base=10, low=8, high=20)
    outcomes: ClassVar[Outcomes] = HITS | {DETRIMENT: OutcomeKind(True, "odd")} | MISSES
    own_commands: ClassVar[tuple[type[AnyCommand], ...]] = (Attack, skirmish.Retrieve, skirmish.Stand, *MAP_COMMANDS)
    purposes: ClassVar[dict[str, int | None]] = {"attack": 20, "damage": None}

    def fighter_from_row(self, row: Sheet) -> Sheet:
        return import_columns.fighter(row)

    def import_warnings(self, fighter: Wanderer, carried: Iterable[LandWeapon], columns: Container[str]) -> list[str]:
        return ["DEX is added to the AC given, to make the to-Hit"] if fighter.dex and "ac" in columns else []

    def weapon_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        return import_columns.weapon(row)

    def options(self, fight: LandFight, by: Id, target: Id) -> list[Option[LandFight]]:
        attacker = fight.find(by)
        return options.attacks(by, target, map(fight.weapon, skirmish.by_readiness(attacker))) if attacker else []

    def untargeted_options(self, fight: LandFight, by: Id) -> list[Option[LandFight]]:
        return options.untargeted(fight.fighter(by))

    def simple_turn(self, fight: LandFight) -> Turn[LandFight]:
        return tactic.simple_turn(fight)

    def report(self, fight: LandFight) -> dict[str, Any]:
        return {
            "who": {
                each.name: skirmish.report(each)
                | {"armor": each.armor, "shield": each.shield, "to_hit": each.to_hit, "mounted": each.mounted}
                for each in fight.order
            }
        }
