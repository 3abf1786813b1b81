"""What happens in Secret Wars. The words are in `narration.sentences.secret_wars`."""

from typing import Self

from fracas.core.outcomes import Outcome
from fracas.event import Event, Knowledge
from fracas.ids import Id

BARE_HANDS = "Bare hands"
"""What is recorded as the weapon of a manoeuvre that is made with none."""


class SecretEvent(Event, frozen=True):
    pass


class Manoeuvred(SecretEvent, frozen=True):
    by: Id
    target: Id
    manoeuvre: str
    degree: Outcome
    reaction: bool = False


class KnockedDown(SecretEvent, frozen=True):
    target: Id


class WeaponThrown(SecretEvent, frozen=True):
    weapon: str


class GripLoosened(SecretEvent, frozen=True):
    target: Id


class WeaponTaken(SecretEvent, frozen=True):
    by: Id
    weapon: str


class DroppedToRecover(SecretEvent, frozen=True):
    """Dropping the weapon turned a critical failure into a plain one."""

    by: Id
    weapon: str


class Escaped(SecretEvent, frozen=True):
    by: Id
    free: bool  # or else it only tried


class Stabilized(SecretEvent, frozen=True):
    by: Id


class Defended(SecretEvent, frozen=True):
    by: Id
    parrying: str = ""


class Concealed(SecretEvent, frozen=True):
    by: Id
    weapon: str
    degree: Outcome
    dc_to_spot: int


class Checked(SecretEvent, frozen=True):
    by: Id
    words: str  # what the GM said that it is for
    dc: int
    degree: Outcome

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if knowledge.may_hear(self.words) else None
