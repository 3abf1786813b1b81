"""Secret Wars, as the rest of Fracas sees it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from fracas.core import skirmish
from fracas.core.command import AnyCommand, Command
from fracas.core.game import Game, Option, Practice
from fracas.core.schema import Sheet
from fracas.dice.roller import Roller
from fracas.games.secret_wars import handling, import_columns, tactic
from fracas.games.secret_wars.actions import Check, Conceal, Defend, Stabilize
from fracas.games.secret_wars.attack import Attack
from fracas.games.secret_wars.fight import FEAT_GROUPS, SecretFight
from fracas.games.secret_wars.manoeuvres import MANOEUVRES


class SecretWars(Game[SecretFight]):
    id = "secret-wars"
    title = "Secret Wars"
    fight_type = SecretFight
    fighter_columns = import_columns.FighterColumns
    weapon_columns = import_columns.WeaponColumns
    side_details = import_columns.SIDE_DETAILS
    practice = Practice("AC", base=10, low=10, high=25, training={"feats": list(FEAT_GROUPS)})
    own_commands: ClassVar[tuple[type[AnyCommand], ...]] = (
        Attack, *MANOEUVRES, Stabilize, Defend, Conceal, Check, skirmish.Retrieve, skirmish.Stand,
    )  # fmt: skip
    purposes: ClassVar[dict[str, int | None]] = {
        "concealment": 20,
        "attack": 20,
        "damage": None,
        "critical": None,
        "precision": None,
    }

    def newcomer(self, fight: SecretFight) -> Sheet:
        return {"weapons": ["Fist"]}

    def fighter_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        return import_columns.fighter(row)

    def weapon_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        return import_columns.weapon(row, written)

    def options(self, fight: SecretFight, by: str, target: str) -> list[Option[SecretFight]]:
        agent = fight.find(by)
        if agent is None:
            return []
        reaction, weapons = fight.turn != by, [fight.weapon(name) for name in skirmish.by_readiness(agent)]
        options = [
            Option(
                f"{weapon.name}, {mode}" if index else weapon.name,
                Attack(by=by, target=target, weapon=weapon.name, mode=mode, reaction=reaction),
            )
            for weapon in weapons
            for index, mode in enumerate(weapon.modes)
        ]
        for manoeuvre in MANOEUVRES:
            for name in ("", *(weapon.name for weapon in weapons if manoeuvre.trait in weapon.traits)):
                label = manoeuvre.verb.capitalize() + (f" with {name}" if name else "")
                options.append(
                    Option(label, manoeuvre(by=by, target=target, weapon=name, reaction=reaction), harms=False)
                )
        return options

    def take_turn(self, fight: SecretFight, roller: Roller) -> SecretFight:
        return tactic.take_turn(fight, roller)

    def chores(self, fight: SecretFight, by: str) -> list[tuple[str, Command[SecretFight]]]:
        agent = fight.fighter(by)
        chores: list[tuple[str, Command[SecretFight]]] = skirmish.chores(agent)
        if not agent.has("stabilized") and any(
            handling.bulk_penalty(agent, fight.weapon(name)) for name in agent.weapons
        ):
            chores.append(("Stabilize", Stabilize(by=by)))
        return chores if agent.has("defending") else [*chores, ("Fight defensively", Defend(by=by))]

    def report(self, fight: SecretFight) -> dict[str, Any]:
        return {"who": {agent.name: skirmish.report(agent) | {"ac": fight.armor_class(agent)} for agent in fight.order}}
