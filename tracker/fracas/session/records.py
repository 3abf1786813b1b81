"""What a session stores. These structs are the file format: change one only with a new version and a migration."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from fracas.dice.sources import Line

FORMAT = "fracas-session"
VERSION = 1
Count = Annotated[int, Meta(ge=0)]


class HpChange(Struct, frozen=True, array_like=True, gc=False):
    id: str
    before: int
    after: int


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One resolution: what was asked, every die and remark, the outcome, and the changes to the state."""

    summary: str
    outcome: str = "done"
    actor: str = ""
    targets: tuple[str, ...] = ()
    weapon: str = ""
    effect: str = ""
    degrees: tuple[str, ...] = ()
    overridden: tuple[str, ...] = ()
    amended: bool = False
    private: bool = False
    lines: tuple[Line, ...] = ()
    choices: tuple[tuple[str, str], ...] = ()
    hp: tuple[HpChange, ...] = ()
    command: Raw
    changes: Raw


class Step(Struct, frozen=True, omit_defaults=True, gc=False):
    """One undo step. Its records take the place of the last `replaces` entries of the log."""

    records: Annotated[tuple[Record, ...], Meta(min_length=1)]
    replaces: Count = 0
    label: str = ""

    @property
    def name(self) -> str:
        return self.label or self.records[0].summary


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
