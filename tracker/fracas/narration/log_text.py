"""The one place where an entry of the log becomes what is shown: in the window, on the player screen, in exports."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct

from fracas.core.events import DamageSum, Overridden, Text
from fracas.core.fighter import Fighter
from fracas.core.map_events import Walked
from fracas.core.outcomes import DONE, Outcome
from fracas.dice.formula import Faces
from fracas.dice.roller import Modifiers, Roll
from fracas.dice.sources import Rolled
from fracas.event import Event
from fracas.narration.audience import GM, Audience
from fracas.narration.headings import own_heading
from fracas.narration.health import health_text
from fracas.narration.names import Names
from fracas.narration.sentences import remarks, roll_label, say
from fracas.session.history import History, LogEntry


class HealthChange(Struct, frozen=True, omit_defaults=True, gc=False):
    """A fighter's health before and after: in HP, or in words."""

    name: str
    before: int | str
    after: int | str
    track: str = "HP"

    def __str__(self) -> str:
        return f"{self.name}: {self.before} → {self.after}{f' {self.track}' if isinstance(self.after, int) else ''}"


class RollLine(Struct, frozen=True, gc=False):
    """A roll with names in place of ids."""

    purpose: str
    label: str
    who: str
    side: str
    dice: str
    faces: Faces
    natural: int
    modifiers: Modifiers
    real: bool
    total: int
    arithmetic: str

    @property
    def counted(self) -> int:
        """What its dice count as, before anything is added: in Secret Wars a natural 1 is −10."""
        return self.natural + sum(each.value for each in self.modifiers if each.label == f"natural {self.natural}")

    def __str__(self) -> str:
        return f"{self.label}: {self.arithmetic}"


Detail = str | RollLine


class LogLine(Struct, frozen=True, kw_only=True, gc=False):
    """An entry as one audience may know it. Everyone is given by the name that they had at the time."""

    round: int
    turn: str  # who had the turn before it
    summary: str
    outcome: Outcome = DONE
    lines: tuple[Detail, ...] = ()
    health: tuple[HealthChange, ...] = ()
    setting_up: bool = False
    actor: str = ""
    targets: tuple[str, ...] = ()
    weapon: str = ""
    effect: str = ""
    degrees: tuple[Outcome, ...] = ()
    overridden: tuple[str, ...] = ()
    amended: bool = False
    kind: str = ""  # of its event
    heading: str = ""  # where it belongs to nobody's turn, as Ludo's night phase does

    @property
    def hp(self) -> tuple[str, ...]:
        return tuple(map(str, self.health))

    @property
    def rolls(self) -> list[RollLine]:
        return [line for line in self.lines if isinstance(line, RollLine)]


def summary(entry: LogEntry) -> str:
    """What happened, in one sentence."""
    return say(entry.event, Names(entry.before, entry.after))


def headline(entry: LogEntry) -> str:
    """Its summary, with the weapon where the sentence does not name it."""
    record = entry.record
    armed = record.actor and record.weapon and not entry.event.implies_weapon()
    return f"{summary(entry)} ({record.weapon})" if armed else summary(entry)


def step_name(history: History, index: int) -> str:
    """What Undo and Redo call a step. One that walks up to do something is named for that."""
    entries = history.entries_of(index)
    deeds = (each for each in entries if not isinstance(each.event, Walked))
    return history.steps[index].label or next(map(summary, chain(deeds, entries)), "Strike")


def log_line(entry: LogEntry, audience: Audience = GM) -> LogLine:
    """The words for an entry. For the players it must be one of `seen_entries`."""
    record, names = entry.record, Names(entry.before, entry.after)
    overrides = [each for each in entry.details if isinstance(each, Overridden)]
    others = [each for each in entry.details if not isinstance(each, Overridden)]
    return LogLine(
        round=entry.before.round,
        turn=Names(entry.after, entry.before)(entry.before.turn),
        summary=f"{headline(entry)}{' [overridden]' if overrides else ''}{' [amended]' if record.amended else ''}",
        outcome=record.outcome,
        lines=(*details(overrides, names), *remarks(entry.event, names), *details(others, names)),
        health=tuple(_health(entry, audience)),
        setting_up=entry.after.setting_up,
        actor=names(record.actor) if record.actor else "",
        targets=tuple(map(names, record.targets)),
        weapon=record.weapon,
        effect=record.effect,
        degrees=record.degrees,
        overridden=tuple([each.reason for each in overrides]),
        amended=record.amended,
        kind=entry.event.kind,
        heading=own_heading(entry),
    )


def details(events: Iterable[Event], names: Names) -> Iterator[Detail]:
    """The lines under a headline."""
    for event in events:
        if isinstance(event, Rolled):
            yield roll_line(event, names)
        else:
            yield say(event, names) + ("" if isinstance(event, DamageSum | Overridden | Text) else ".")
            yield from remarks(event, names)


def purpose_of(roll: Roll | Rolled) -> str:
    """What a roll is for. A Detriment's severity is thrown with the damage dice, and does no damage."""
    return "severity" if roll.label.kind == "severity" else roll.purpose


def roll_line(roll: Rolled, names: Names) -> RollLine:
    return RollLine(
        purpose_of(roll),
        roll_label(roll.label, names),
        names(roll.who) if roll.who else "",
        names.side(roll.who),
        roll.dice,
        roll.faces,
        roll.natural,
        roll.modifiers,
        roll.real,
        roll.total,
        roll.arithmetic,
    )


def _health(entry: LogEntry, audience: Audience) -> Iterator[HealthChange]:
    for change in entry.record.hp:
        old, new, shown = entry.before.find(change.id), entry.after.find(change.id), audience.health_of(change.id)
        if old is None or new is None:
            continue
        if not new.wound_track[1]:
            old, new = old.with_hp(change.before), new.with_hp(change.after)
        if shown == "numbers":
            yield from _tracks(old, new)
        elif (was := health_text(old, shown)) != (now := health_text(new, shown)):
            yield HealthChange(new.name, was, now)


def _tracks(old: Fighter, new: Fighter) -> Iterator[HealthChange]:
    if old.hp != new.hp:
        yield HealthChange(new.name, old.hp, new.hp, "Vitality" if new.wound_track[1] else "HP")
    if old.wound_track[0] != new.wound_track[0]:
        yield HealthChange(new.name, old.wound_track[0], new.wound_track[0], "Wounds")
