"""The Land Around, as the rest of Fracas sees it."""

from typing import Any, ClassVar

from fracas.core import skirmish
from fracas.core.command import AnyCommand, Command
from fracas.core.game import Game, Option
from fracas.games.land_around.attack import Attack
from fracas.games.land_around.fight import LandFight


class LandAround(Game[LandFight]):
    id = "land-around"
    title = "The Land Around"
    fight_type = LandFight
    own_commands: ClassVar[tuple[type[AnyCommand], ...]] = (Attack, skirmish.Retrieve, skirmish.Stand)
    purposes: ClassVar[dict[str, int | None]] = {"attack": 20, "damage": None}

    def options(self, fight: LandFight, by: str, target: str) -> list[Option[LandFight]]:
        attacker = fight.find(by)
        return [
            Option(name if index == 0 else f"{name}, {mode}", Attack(by=by, target=target, weapon=name, mode=mode))
            for name in (skirmish.by_readiness(attacker) if attacker else ())
            for index, mode in enumerate(fight.weapon(name).modes)
        ]

    def chores(self, fight: LandFight, by: str) -> list[tuple[str, Command[LandFight]]]:
        return skirmish.chores(fight.fighter(by))

    def report(self, fight: LandFight) -> dict[str, Any]:
        return {
            "who": {
                each.name: skirmish.report(each)
                | {"armor": each.armor, "shield": each.shield, "to_hit": each.to_hit, "mounted": each.mounted}
                for each in fight.order
            }
        }
