"""What a session stores. A change to these structs needs a new version, and a step in `migrations`."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from fracas.core.characters import Character
from fracas.core.outcomes import DONE, Outcome
from fracas.dice.roller import Answer
from fracas.ids import NOBODY, Id

FORMAT = "fracas-session"
VERSION = 2
Count = Annotated[int, Meta(ge=0)]


class HpChange(Struct, frozen=True, array_like=True, gc=False):
    """In one who has Wounds, it is of both tracks together."""

    id: Id
    before: int
    after: int


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One resolution: what was asked, what happened, and the changes to the state."""

    events: Raw  # the headline, and then each override, die and detail
    outcome: Outcome = DONE
    actor: Id = NOBODY
    targets: tuple[Id, ...] = ()
    weapon: str = ""
    effect: str = ""
    degrees: tuple[Outcome, ...] = ()
    amended: bool = False
    private: bool = False
    sitting: Count = 0  # it goes up whenever play moves to another of the session's encounters
    choices: tuple[Answer, ...] = ()
    hp: tuple[HpChange, ...] = ()
    command: Raw
    changes: Raw


class Step(Struct, frozen=True, omit_defaults=True, gc=False):
    """One undo step. Its records take the place of the last `replaces` entries of the log."""

    records: tuple[Record, ...]
    replaces: Count = 0
    label: str = ""
    automatic: bool = False  # a tactic played it


class EncounterRecord(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    system: str
    start: Raw
    cursor: Count  # how many of the steps are done; the rest can be redone
    steps: list[Step]


class Header(Struct, frozen=True):
    format: str = ""
    version: int = 0


class SessionRecord(Struct, frozen=True, kw_only=True):
    format: str
    version: int
    current: str
    encounters: list[EncounterRecord]
    side_colours: dict[str, Count] = {}
    party: dict[str, tuple[Character, ...]] = {}  # by game, as it stood when the session began
    pictures: dict[str, bytes] = {}  # a file has those in use; a journal keeps them beside it
