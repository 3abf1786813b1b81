"""What attacks and manoeuvres share: the modifiers for handling a weapon."""

from typing import Literal

from fracas.core.command import Referee
from fracas.core.conditions import find, own_modifiers
from fracas.core.walking import GRIPS
from fracas.dice.roller import Modifiers, listed
from fracas.games.secret_wars.checks import circumstance
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.weapons import HEAVIEST, SecretWeapon, bulk_text

Ability = Literal["str", "dex"]
NOT_PROFICIENT = -4


def is_held(agent: Agent) -> bool:
    return any(map(agent.has, GRIPS))


def earlier_attacks(fight: SecretFight, agent: Agent, reaction: bool = False) -> int | None:
    """How many attacks its own turn has had; None for an attack outside that turn."""
    return agent.spent.attacks if fight.turn == agent.id and not reaction else None


def multiple_attack_penalty(earlier: int | None, weapon: SecretWeapon | None) -> int:
    """−5 and then −10 (Multiple Attacks); −4 and −8 with the weapon used now if it is Agile."""
    return min(earlier or 0, 2) * (-4 if weapon and "agile" in weapon.traits else -5)


def unwieldy(agent: Agent, weapon: SecretWeapon) -> str:
    """Why it cannot use this weapon (Weapon Bulk); empty if it can."""
    bulk = weapon.effective_bulk(agent.size)
    if not 0 <= bulk <= HEAVIEST:
        fault = "small" if bulk < 0 else "heavy"
        return f"The {weapon.name} is bulk {bulk_text(bulk)} for {agent.name}: too {fault} to wield."
    for hold in GRIPS:
        if bulk and agent.has(hold):
            return f"{agent.name} is {hold}, and can use only a weapon of bulk L."
    return ""


def draw(fight: SecretFight, agent: Agent, name: str, referee: Referee) -> SecretWeapon:
    weapon = fight.drawn(agent, name, referee)
    if reason := unwieldy(agent, weapon):
        referee.refuse(reason)
    return weapon


def bulk_penalty(agent: Agent, weapon: SecretWeapon) -> int:
    """Bulk 3 is −4 and bulk 4 is −8; stabilizing takes 4 off either (Weapon Bulk)."""
    excess = min(weapon.effective_bulk(agent.size), HEAVIEST) - 2 - agent.has("stabilized")
    return -4 * max(0, excess)


def may_finesse(agent: Agent, weapon: SecretWeapon | None) -> bool:
    return weapon is not None and "finesse" in weapon.traits and "weapon-finesse" in agent.feats


def muscle(agent: Agent, weapon: SecretWeapon | None, chosen: Ability | None, referee: Referee) -> tuple[str, int]:
    """STR, or DEX with a Finesse weapon and the feat (Finesse). The default is the better."""
    if chosen == "dex" and not may_finesse(agent, weapon):
        referee.refuse("Using DEX takes a Finesse weapon and the Weapon Finesse feat.")
    nimble = chosen == "dex" or (chosen is None and may_finesse(agent, weapon) and agent.dex > agent.strength)
    return ("DEX", agent.dex) if nimble else ("STR", agent.strength)


def has_loose_grip(agent: Agent, weapon: SecretWeapon | None) -> bool:
    grip = find(agent.conditions, "loose-grip")
    return grip is not None and weapon is not None and weapon.name == (grip.weapon or agent.in_hand)


def handling(
    fight: SecretFight, agent: Agent, weapon: SecretWeapon | None, reaction: bool, *circumstances: tuple[str, int]
) -> Modifiers:
    """Every modifier that an attack roll takes, but for ranks, ability and range."""
    return (
        listed(
            ("multiple attack", multiple_attack_penalty(earlier_attacks(fight, agent, reaction), weapon)),
            ("not proficient", NOT_PROFICIENT if weapon and not agent.is_proficient(weapon) else 0),
            ("bulk", bulk_penalty(agent, weapon) if weapon else 0),
            ("defending", -fight.rulings.defensive_penalty if agent.has("defending") else 0),
        )
        + circumstance(
            ("prone", -2 if agent.has("prone") else 0),
            ("loose-grip", -2 if has_loose_grip(agent, weapon) else 0),
            *circumstances,
        )
        + own_modifiers(agent.conditions, "attack")
    )
