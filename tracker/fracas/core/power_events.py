"""What powers, ongoing effects, rests and markers do. The words are in `narration.sentences.powers`."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.outcomes import Outcome
from fracas.event import Event, Knowledge
from fracas.ids import Id, owner

IDLING = "spends an action"
"""The name of the power that does nothing, for an action that goes on something outside the rules."""


class Touch(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a power did to one target. What it does not do, or did not do to this one, is None or empty."""

    target: Id
    degree: Outcome | None = None
    damage: int | None = None
    healed: int | None = None
    temp: int | None = None
    condition: str = ""
    surplus: int = 0  # the part of `healed` that it had no room for


class Used(Event, frozen=True):
    """With no `by`, the power is a hazard."""

    divisible: ClassVar[bool] = True

    by: Id
    power: str
    touches: tuple[Touch, ...] = ()
    damage_type: str = ""
    save: str = ""
    reaction: bool = False

    def implies_weapon(self) -> bool:
        return True

    def for_players(self, knowledge: Knowledge) -> Self | None:
        typed = {self.power, self.damage_type, self.save, *(touch.condition for touch in self.touches)}
        if not ((self.by or self.touches) and all(map(knowledge.may_hear, typed))):
            return None
        touches = (
            each if knowledge.knows_hp(owner(each.target)) else replace(each, surplus=0) for each in self.touches
        )
        return replace(self, touches=tuple(touches))


class UsesLeft(Event, frozen=True):
    by: Id
    power: str
    left: int

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if knowledge.knows_defences(self.by) else None


class Ongoing(Event, frozen=True):
    """A condition deals its damage, or gives back HP, as its bearer's turn starts."""

    who: Id
    condition: str
    amount: int
    regained: bool = False
    surplus: int = 0  # the part of what it gives back that there was no room for

    def for_players(self, knowledge: Knowledge) -> Self | None:
        told = self if knowledge.knows_hp(owner(self.who)) else replace(self, surplus=0)
        return told if knowledge.may_hear(self.condition) else None


class Rested(Event, frozen=True):
    who: tuple[Id, ...]
    long: bool = False


class PowerDefined(Event, frozen=True):
    power: str
    new: bool


class MarkerEvent(Event, frozen=True):
    marker: str
    secret: bool

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if not self.secret and knowledge.may_hear(self.marker) else None


class Marked(MarkerEvent, frozen=True):
    pass


class Unmarked(MarkerEvent, frozen=True):
    pass


class Sprung(MarkerEvent, frozen=True):
    who: Id
    harmless: bool = False  # it has no power


class Resisted(Event, frozen=True):
    """Immunity, resistance or vulnerability turned `before` damage into `after`."""

    who: Id
    damage_type: str
    before: int
    after: int
    immune: bool = False

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if knowledge.knows_defences(self.who) and knowledge.may_hear(self.damage_type) else None


class Absorbed(Event, frozen=True):
    """Temporary HP took some of the damage."""

    who: Id
    amount: int
    left: int

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if knowledge.knows_hp(self.who) else None


class TempGranted(Event, frozen=True):
    targets: tuple[Id, ...]
    amount: int | None

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if all(map(knowledge.knows_hp, self.targets)) else replace(self, amount=None)
