"""Disarm, grapple and trip: a check against the target's Defense. Their results are our rulings."""

from typing import ClassVar

from msgspec.structs import replace

from fracas.core.aiming import heading, measure
from fracas.core.command import Adjustment, Explanation, Plan, Referee, Result, Sum, WeaponDeed
from fracas.core.conditions import Condition, until
from fracas.core.events import ConditionGained, Dropped
from fracas.core.fighter import less_one
from fracas.core.grid import FEET
from fracas.core.map_events import Measured
from fracas.core.outcomes import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE
from fracas.core.schema import Score
from fracas.dice.formula import D6, D20
from fracas.dice.roller import Choice, Label, Modifiers, Roll, Roller, listed
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.checks import check
from fracas.games.secret_wars.events import BARE_HANDS, DroppedToRecover, GripLoosened, Manoeuvred, WeaponTaken
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.weapons import SecretWeapon, Trait
from fracas.ids import Id

PRONE = Condition(name="prone")


def _afflict(fight: SecretFight, agent_id: Id, condition: Condition, roller: Roller) -> SecretFight:
    agent = fight.fighter(agent_id)
    loose = condition.name == "loose-grip"
    roller.record(GripLoosened(agent.id) if loose else ConditionGained(agent.id, condition.name))
    return fight.put(agent.suffering(condition))


def _agrees(roller: Roller, given: bool | None, key: str, prompt: str, target: Id) -> bool:
    return roller.choose(Choice(key, prompt, ("no", "yes"), target=target)) == "yes" if given is None else given


class Manoeuvre(WeaponDeed[SecretFight], frozen=True, kw_only=True):
    """With no weapon named, it is made with bare hands."""

    adjustments: ClassVar[tuple[Adjustment, ...]] = ("modifier",)
    verb: ClassVar[str]
    trait: ClassVar[Trait]
    results: ClassVar[tuple[str, ...]]  # of a critical success, a success and a critical failure, in words

    modifier: Score = 0
    reaction: bool = False
    ability: handling.Ability | None = None
    drop: bool | None = None  # on a critical failure; None asks

    def plan(self, fight: SecretFight, referee: Referee) -> "Attempt":
        by = referee.fighter(fight, self.by)
        weapon = handling.draw(fight, by, self.weapon, referee) if self.weapon else None
        paid = fight.pay(by, referee, attack=True, reaction=self.reaction)
        target = fight.victim(by, self.target, referee)
        feet = measure(fight, by, target, referee, weapon.reach if weapon else FEET)
        if by.has("restrained"):
            referee.refuse(f"{by.name} is restrained, and can make no manoeuvre.")
        if weapon is None and not fight.has_free_hand(by):
            referee.refuse(f"{by.name} needs a free hand, and the {by.in_hand} takes both.")
        if weapon and self.trait not in weapon.traits:
            referee.refuse(f"The {weapon.name} lacks the {self.trait.capitalize()} trait.")
        modifiers = listed(
            ("Melee", by.melee) if weapon else ("Unarmed", by.unarmed),
            handling.muscle(by, weapon, self.ability, referee),
            ("GM", self.modifier),
        ) + handling.handling(fight, by, weapon, self.reaction, self.opening(fight, target, referee))
        paid = replace(paid, wielding=weapon.name) if weapon else paid
        return Attempt(fight.put(paid), self, paid, target, weapon, modifiers, feet)

    def opening(self, fight: SecretFight, target: Agent, referee: Referee) -> tuple[str, int]:
        """The circumstance modifier that this target offers."""
        return "", 0

    def succeed(self, fight: SecretFight, critical: bool, roller: Roller) -> SecretFight:
        raise NotImplementedError

    def backfire(self) -> Condition:
        return PRONE


class Disarm(Manoeuvre, tag="disarm", frozen=True, kw_only=True):
    verb: ClassVar[str] = "disarm"
    trait: ClassVar[Trait] = "disarming"
    results: ClassVar[tuple[str, ...]] = ("the weapon drops", "a loose grip", "you are flat-footed")

    take: bool | None = None  # the weapon, on a critical success with a free hand; None asks

    def opening(self, fight: SecretFight, target: Agent, referee: Referee) -> tuple[str, int]:
        weapon = fight.wielded(target)
        if weapon is None or weapon.bodily:
            referee.refuse(f"{target.name} wields nothing that can be dropped.")
        return "target's loose grip", 2 if handling.has_loose_grip(target, weapon) else 0

    def succeed(self, fight: SecretFight, critical: bool, roller: Roller) -> SecretFight:
        by, target = fight.fighter(self.by), fight.fighter(self.target)
        weapon = fight.wielded(target)
        if weapon is None or weapon.bodily:
            return fight
        if not critical:
            return _afflict(fight, target.id, until("loose-grip", "start", target.id, weapon.name), roller)
        if fight.has_free_hand(by) and _agrees(
            roller, self.take, "take", f"Does {by.name} take the {weapon.name}?", target.id
        ):
            roller.record(WeaponTaken(by.id, weapon.name))
            fight = fight.put(replace(target, weapons=less_one(target.weapons, weapon.name), wielding=""))
            by = fight.fighter(by.id)
            return fight.put(replace(by, weapons=(*by.weapons, weapon.name), wielding=by.in_hand))
        roller.record(Dropped(target.id, weapon.name))
        return fight.put(target.letting_go(weapon.name))

    def backfire(self) -> Condition:
        return until("flat-footed", "start", self.by)


class Grapple(Manoeuvre, tag="grapple", frozen=True, kw_only=True):
    verb: ClassVar[str] = "grapple"
    trait: ClassVar[Trait] = "grapple"
    results: ClassVar[tuple[str, ...]] = ("restrained", "grabbed", "you are prone")

    def succeed(self, fight: SecretFight, critical: bool, roller: Roller) -> SecretFight:
        return _afflict(fight, self.target, Condition(name="restrained" if critical else "grabbed"), roller)


class Trip(Manoeuvre, tag="trip", frozen=True, kw_only=True):
    verb: ClassVar[str] = "trip"
    trait: ClassVar[Trait] = "trip"
    results: ClassVar[tuple[str, ...]] = ("prone and 1d6 damage", "prone", "you are prone")

    def succeed(self, fight: SecretFight, critical: bool, roller: Roller) -> SecretFight:
        fight = _afflict(fight, self.target, PRONE, roller)
        if critical:
            fight = fight.change_hp(
                self.target, -roller.total(Roll("damage", Label("damage"), self.by, D6, summed=True)), roller
            )
        return fight


MANOEUVRES = (Disarm, Grapple, Trip)


class Attempt(Plan[SecretFight]):
    fight: SecretFight
    asked: Manoeuvre
    by: Agent
    target: Agent
    weapon: SecretWeapon | None
    modifiers: Modifiers
    feet: int | None  # on a map

    def play(self, roller: Roller) -> Result[SecretFight]:
        fight, asked, by, target, weapon = self.fight, self.asked, self.by, self.target, self.weapon
        if self.feet is not None:
            roller.record(Measured(self.feet, target.id))
        label = Label("manoeuvre", by.id, target.id, target.defense, asked.verb.capitalize())
        degree = check(roller, label, by.id, self.modifiers, target.defense, fight.rulings.critical_margin)
        if degree == CRITICAL_FAILURE and weapon and not weapon.bodily:
            prompt = f"A critical failure. Does {by.name} drop the {weapon.name} to make it a plain failure?"
            if _agrees(roller, asked.drop, "drop", prompt, target.id):
                roller.record(DroppedToRecover(by.id, weapon.name))
                fight, degree = fight.put(by.letting_go(weapon.name)), FAILURE
        if degree == CRITICAL_FAILURE:
            fight = _afflict(fight, by.id, asked.backfire(), roller)
        elif degree != FAILURE:
            fight = asked.succeed(fight, degree == CRITICAL_SUCCESS, roller)
        event = Manoeuvred(by.id, target.id, asked.verb, degree, asked.reaction)
        return Result(fight, event, degree, by.id, (target.id,), weapon.name if weapon else BARE_HANDS)

    def explain(self) -> Explanation:
        sums = Sum(self.asked.verb.capitalize(), str(D20), self.modifiers), Sum("Defense", str(self.target.defense))
        degrees = "Critical success", "Success", "Critical failure"
        notes = tuple(f"{degree}: {result}" for degree, result in zip(degrees, self.asked.results, strict=True))
        return Explanation(heading(self.asked.verb, self.feet), sums, notes)
