"""Reading what earlier releases stored. Each step turns the JSON of one version into that of the next.

The structs here describe the old formats, and never change. Version 2 only adds keys to states, commands and patches,
so those pass through as they are.
"""

import re
from typing import Any

import msgspec
from msgspec import Raw, Struct

from fracas.session.disk import Migrations

Json = dict[str, Any]


class _Roll(Struct):
    purpose: str
    label: str
    who: str
    dice: str
    faces: list[int]
    natural: int
    modifiers: list[Any] = []
    real: bool = False


class _Record(Struct, kw_only=True, omit_defaults=True):
    summary: str
    outcome: str = "done"
    actor: str = ""
    targets: list[str] = []
    weapon: str = ""
    effect: str = ""
    degrees: list[str] = []
    overridden: list[str] = []
    amended: bool = False
    private: bool = False
    lines: list[str | _Roll] = []
    choices: list[tuple[str, str]] = []
    hp: list[tuple[str, int, int]] = []
    command: Raw
    changes: Raw


class _Step(Struct):
    records: list[_Record]
    replaces: int = 0
    label: str = ""


class _Encounter(Struct):
    id: str
    title: str
    system: str
    start: Raw
    cursor: int
    steps: list[_Step]


class _Session(Struct):
    format: str
    current: str
    encounters: list[_Encounter]


class _JournalStart(Struct):
    format: str
    origin: Raw
    unsaved: bool
    session: _Session


class _JournalLine(Struct):
    type: str
    encounter: str = ""
    index: int = 0
    step: _Step | None = None
    record: _Encounter | None = None


class _Command(Struct):
    """The keys of any command that held words of the GM's."""

    do: Any = ""
    text: Any = ""
    label: Any = ""


def _headline(old: _Record, command: _Command, words: str) -> Json:
    if command.do == "end-turn":
        return {"kind": "turn-ended", "by": old.actor}
    if command.do == "note" and old.summary == f"Note: {command.text}":
        return {"kind": "noted", "text": command.text}
    says_weapon = f" {old.weapon.lower()}" in old.summary or f"the {old.weapon}" in old.summary
    return {"kind": "text", "text": old.summary, "words": words, "with_weapon": bool(old.weapon) and says_weapon}


def _detail(line: str | _Roll, old: _Record, words: str) -> Json:
    if isinstance(line, _Roll):
        label = {"kind": "text", "subject": line.label, "words": words}
        return msgspec.structs.asdict(line) | {"kind": "rolled", "label": label}
    if won := re.fullmatch(r"Victory to (.+)\.", line):
        return {"kind": "won", "side": won[1]}
    if line.endswith(" recovers 1 HP as its turn starts."):
        # Only a party whose turn had just started could gain one in the same entry.
        healed = [fighter for fighter, before, after in old.hp if after > before]
        return {"kind": "text", "text": line, "hp_of": healed[-1] if healed else old.actor}
    return {"kind": "text", "text": line}


def _record(old: _Record) -> Json:
    try:
        command = msgspec.json.decode(old.command, type=_Command)
    except msgspec.ValidationError:
        command = _Command()  # version 1 never read a command when it loaded one
    words = str(command.label) if command.do == "check" else ""
    events = [
        _headline(old, command, words),
        *({"kind": "overridden", "reason": reason} for reason in old.overridden),
        *(_detail(line, old, words) for line in old.lines),
    ]
    kept = {key: value for key, value in msgspec.structs.asdict(old).items() if value}
    target = old.targets[0] if old.targets else ""
    return {key: value for key, value in kept.items() if key not in ("summary", "overridden", "lines")} | {
        "events": events,
        "choices": [(key, target, text) for key, text in old.choices],
        "command": old.command,
        "changes": old.changes,
    }


def _step(old: _Step) -> Json:
    return {"records": [_record(each) for each in old.records], "replaces": old.replaces, "label": old.label}


def _encounter(old: _Encounter) -> Json:
    return msgspec.structs.asdict(old) | {"steps": [_step(each) for each in old.steps]}


def _session(old: _Session) -> Json:
    return msgspec.structs.asdict(old) | {"version": 2, "encounters": [_encounter(each) for each in old.encounters]}


def _session_1(data: bytes) -> bytes:
    return msgspec.json.encode(_session(msgspec.json.decode(data, type=_Session)))


def _journal_start_1(data: bytes) -> bytes:
    old = msgspec.json.decode(data, type=_JournalStart)
    return msgspec.json.encode(msgspec.structs.asdict(old) | {"version": 2, "session": _session(old.session)})


def _journal_line_1(data: bytes) -> bytes:
    old = msgspec.json.decode(data, type=_JournalLine)
    if old.step:
        return msgspec.json.encode({"type": old.type, "encounter": old.encounter, "step": _step(old.step)})
    if old.record:
        return msgspec.json.encode({"type": old.type, "index": old.index, "record": _encounter(old.record)})
    return data


def _library_1(data: bytes) -> bytes:
    """Version 2 adds kinds of entry and keys of sheets, and changes none."""
    return msgspec.json.encode(msgspec.json.decode(data, type=dict[str, Raw]) | {"version": 2})


SESSION: Migrations = {1: _session_1}
JOURNAL_START: Migrations = {1: _journal_start_1}
JOURNAL_LINE: Migrations = {1: _journal_line_1}
LIBRARY: Migrations = {1: _library_1}
