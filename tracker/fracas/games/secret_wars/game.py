"""Secret Wars, as the rest of Fracas sees it."""

from collections.abc import Container, Iterable, Mapping
from typing import Any, ClassVar

from fracas.core import skirmish
from fracas.core.command import AnyCommand
from fracas.core.game import Game, Practice
from fracas.core.map_commands import MAP_COMMANDS
from fracas.core.options import Option
from fracas.core.schema import Sheet
from fracas.core.tactic import Turn
from fracas.games.secret_wars import import_columns, options, tactic
from fracas.games.secret_wars.actions import Check, Conceal, Defend, Stabilize
from fracas.games.secret_wars.attack import Attack
from fracas.games.secret_wars.escape import Escape
from fracas.games.secret_wars.fight import FEAT_GROUPS, NEW_VITALITY, NEW_WOUNDS, Agent, SecretFight
from fracas.games.secret_wars.manoeuvres import MANOEUVRES
from fracas.games.secret_wars.weapons import SecretWeapon
from fracas.ids import Id


class SecretWars(Game[SecretFight]):
    id = "secret-wars"
    title = "Secret Wars"
    fight_type = SecretFight
    fighter_columns = import_columns.FighterColumns
    weapon_columns = import_columns.WeaponColumns
    side_details = import_columns.SIDE_DETAILS
    practice = Practice("AC", base=10, low=10, high=25, training={"feats": list(FEAT_GROUPS)})
    own_commands: ClassVar[tuple[type[AnyCommand], ...]] = (
        Attack, *MANOEUVRES, Escape, Stabilize, Defend, Conceal, Check, skirmish.Retrieve, skirmish.Stand,
        *MAP_COMMANDS,
    )  # fmt: skip
    purposes: ClassVar[dict[str, int | None]] = {
        "concealment": 20,
        "attack": 20,
        "damage": None,
        "critical": None,
        "precision": None,
    }

    def newcomer(self, fight: SecretFight) -> Sheet:
        return {"weapons": ["Fist"], "max_hp": NEW_VITALITY, "max_wounds": NEW_WOUNDS}

    def fighter_from_row(self, row: Sheet) -> Sheet:
        return import_columns.fighter(row)

    def import_warnings(self, fighter: Agent, carried: Iterable[SecretWeapon], columns: Container[str]) -> list[str]:
        unskilled = (each.name for each in carried if not fighter.is_proficient(each))
        return [f"{name} is used without proficiency, for want of its feat in a Feats column" for name in unskilled]

    def weapon_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        return import_columns.weapon(row, written)

    def options(self, fight: SecretFight, by: Id, target: Id) -> list[Option[SecretFight]]:
        return options.deeds(fight, by, target)

    def untargeted_options(self, fight: SecretFight, by: Id) -> list[Option[SecretFight]]:
        return options.untargeted(fight, fight.fighter(by))

    def simple_turn(self, fight: SecretFight) -> Turn[SecretFight]:
        return tactic.simple_turn(fight)

    def report(self, fight: SecretFight) -> dict[str, Any]:
        who = {}
        for agent in fight.order:
            wounds = {"wounds": agent.wounds_left} if agent.max_wounds else {}
            who[agent.name] = (
                skirmish.report(agent) | {"ac": fight.armor_class(agent), "load": fight.load(agent)} | wounds
            )
        return {"who": who}
