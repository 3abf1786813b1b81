"""What an agent of Secret Wars might do. Checks and concealing need a DC from the GM, so they are not listed."""

from collections.abc import Iterable, Iterator, Sequence

from fracas.core.options import Option, retrieving, standing_up
from fracas.core.skirmish import by_readiness
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.actions import Defend, Stabilize
from fracas.games.secret_wars.attack import Attack
from fracas.games.secret_wars.escape import Escape
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.manoeuvres import MANOEUVRES
from fracas.games.secret_wars.weapons import SecretWeapon
from fracas.ids import Id


def deeds(fight: SecretFight, by: Id, target: Id) -> list[Option[SecretFight]]:
    """Its attacks and then its manoeuvres. Outside its turn they are reactions."""
    agent = fight.find(by)
    if agent is None:
        return []
    reaction, weapons = fight.turn != by, [fight.weapon(name) for name in by_readiness(agent)]
    armed = [option for weapon in weapons for option in attacks(by, target, weapon, reaction)]
    return [*armed, *_manoeuvres(by, target, weapons, reaction)]


def attacks(by: Id, target: Id, weapon: SecretWeapon, reaction: bool = False) -> Iterator[Option[SecretFight]]:
    """An attack in each of a weapon's modes, the usual one first."""
    for index, mode in enumerate(weapon.modes):
        attack = Attack(by=by, target=target, weapon=weapon.name, mode=mode, reaction=reaction)
        yield Option(f"{weapon.name}, {mode}" if index else weapon.name, attack)


def _manoeuvres(by: Id, target: Id, weapons: Sequence[SecretWeapon], reaction: bool) -> Iterator[Option[SecretFight]]:
    for manoeuvre in MANOEUVRES:
        for name in ("", *(weapon.name for weapon in weapons if manoeuvre.trait in weapon.traits)):
            label = manoeuvre.verb.capitalize() + (f" with {name}" if name else "")
            yield Option(label, manoeuvre(by=by, target=target, weapon=name, reaction=reaction), "manoeuvre")


def stabilizing(agent: Agent, weapons: Iterable[SecretWeapon]) -> list[Option[SecretFight]]:
    """The option to stabilize, if that would help with one of these weapons."""
    if not agent.has("stabilized"):
        for weapon in weapons:
            if handling.bulk_penalty(agent, weapon):
                return [Option("Stabilize", Stabilize(by=agent.id), "untargeted")]
    return []


def escaping(agent: Agent) -> list[Option[SecretFight]]:
    return [Option("Escape the hold", Escape(by=agent.id), "untargeted")] if handling.is_held(agent) else []


def untargeted(fight: SecretFight, agent: Agent) -> list[Option[SecretFight]]:
    found = [
        *escaping(agent),
        *standing_up(agent),
        *retrieving(agent, agent.dropped),
        *stabilizing(agent, map(fight.weapon, agent.weapons)),
    ]
    if not agent.has("defending"):
        found.append(Option("Fight defensively", Defend(by=agent.id), "untargeted"))
    return found
