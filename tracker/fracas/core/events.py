"""The events that all games share. Their words are in `narration.sentences`."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.conditions import Edge
from fracas.core.outcomes import Outcome
from fracas.dice.roller import Modifiers
from fracas.event import Event, Knowledge
from fracas.ids import NOBODY, Id

# Turns.


class TurnEnded(Event, frozen=True):
    by: Id


class TurnSkipped(Event, frozen=True):
    of: Id


class Delayed(Event, frozen=True):
    by: Id
    after: Id


class TurnGiven(Event, frozen=True):
    to: Id


class RoundEnded(Event, frozen=True):
    round: int


class Won(Event, frozen=True):
    side: str


# Attacks and health.


class Blow(Struct, frozen=True, omit_defaults=True, gc=False):
    """How an attack went for one of its targets. One that did not land has no damage."""

    target: Id
    outcome: Outcome
    damage: int | None = None


class Attacked(Event, frozen=True):
    by: Id
    blows: tuple[Blow, ...]
    blast: bool = False
    reaction: bool = False


class DamageSum(Event, frozen=True):
    """The arithmetic of some damage: what the dice gave, what was added, and what that came to."""

    dice: int
    modifiers: Modifiers
    total: int


class Damaged(Event, frozen=True):
    targets: tuple[Id, ...]
    amount: int
    damage_type: str = ""
    wounds: bool = False

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if knowledge.may_hear(self.damage_type) else None


class Surplus(Struct, frozen=True, gc=False):
    """The healing that somebody had no room for."""

    who: Id
    amount: int


class Healed(Event, frozen=True):
    divisible: ClassVar[bool] = True

    targets: tuple[Id, ...]
    amount: int
    wounds: bool = False
    surplus: tuple[Surplus, ...] = ()

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if all(map(knowledge.knows_hp, self.targets)) else replace(self, surplus=())


class Fell(Event, frozen=True):
    who: Id


class Revived(Event, frozen=True):
    who: Id


# Conditions.


class ConditionChanged(Event, frozen=True):
    target: Id
    name: str
    own: bool = False  # it is the GM's own, and so is its name

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if not self.own or knowledge.may_hear(self.name) else None


class ConditionGained(ConditionChanged, frozen=True):
    attack: int = 0
    defense: int = 0
    damage: int = 0
    saves: int = 0
    ongoing: str = ""
    regain: str = ""
    damage_type: str = ""

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return super().for_players(knowledge) if knowledge.may_hear(self.damage_type) else None


class ConditionEnded(ConditionChanged, frozen=True):
    pass


class Lasts(Event, frozen=True):
    """How long the condition that was just gained will last."""

    ends: Edge
    of: Id
    turns: int


# Weapons and posture.


class Retrieved(Event, frozen=True):
    by: Id
    weapon: str


class Dropped(Event, frozen=True):
    by: Id
    weapon: str


class StoodUp(Event, frozen=True):
    by: Id


# The GM's commands.


class Noted(Event, frozen=True):
    text: str
    secret: bool = False

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if not self.secret and knowledge.may_hear(self.text) else None


class DiceRolled(Event, frozen=True):
    dice: str
    total: int


class SettingsChanged(Event, frozen=True):
    keys: tuple[str, ...]  # of the fight, or of its rulings; the new values are in the state


class Joined(Event, frozen=True):
    who: tuple[Id, ...]


class Entered(Event, frozen=True):
    """Reserves came into the fight."""

    who: tuple[Id, ...]


class PartyArrived(Event, frozen=True):
    who: tuple[Id, ...]


class Left(Event, frozen=True):
    who: Id


class Edited(Event, frozen=True):
    who: Id
    keys: tuple[str, ...]  # of its sheet; the old and new values are in the states


class DiceAssigned(Event, frozen=True):
    who: tuple[Id, ...]
    real: bool
    everyone: bool = False


class Reordered(Event, frozen=True):
    order: tuple[Id, ...]


class InitiativeRolled(Event, frozen=True):
    pass


class InitiativeRolledFor(Event, frozen=True):
    who: tuple[Id, ...]


class WeaponDefined(Event, frozen=True):
    weapon: str
    new: bool


class Overridden(Event, frozen=True):
    """A refusal that the GM overruled. `about` is whoever it names besides the actor and the targets."""

    reason: str
    about: Id = NOBODY

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if knowledge.may_hear_sentence(self.reason) else None


class Text(Event, frozen=True):
    """A finished sentence from a version 1 session, which had no events."""

    text: str
    words: str = ""  # the part of it that the GM typed
    hp_of: Id = NOBODY  # whose exact HP it tells of
    with_weapon: bool = False

    def implies_weapon(self) -> bool:
        return self.with_weapon

    def for_players(self, knowledge: Knowledge) -> Self | None:
        told = knowledge.may_hear_sentence(self.text) and knowledge.may_hear(self.words)
        return self if told and (not self.hp_of or knowledge.knows_hp(self.hp_of)) else None
