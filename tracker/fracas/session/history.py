"""An encounter's history: a start, the recorded steps, and a cursor. Undo restores state; it computes nothing."""

from collections.abc import Callable, Sequence
from itertools import takewhile

import msgspec
from msgspec import Raw, Struct

from fracas.core.command import AnyCommand, Refusal, resolve
from fracas.core.events import Overridden, Won
from fracas.core.fight import AnyFight
from fracas.dice.sources import Recorder, Rolled
from fracas.errors import BadInputError
from fracas.event import Event, read_events
from fracas.session.patch import Patch, diff, patched
from fracas.session.records import HpChange, Record, Step

_read_patch = msgspec.json.Decoder(Patch).decode


class LogEntry(Struct, frozen=True, gc=False):
    """A record with its events decoded, the fight on either side of it, and the index of its step."""

    record: Record
    event: Event
    details: tuple[Event, ...]
    before: AnyFight
    after: AnyFight
    step: int

    @property
    def overridden(self) -> list[str]:
        """The refusals that the GM overruled."""
        return [each.reason for each in self.details if isinstance(each, Overridden)]

    @property
    def rolls(self) -> list[Rolled]:
        return [each for each in self.details if isinstance(each, Rolled)]


def perform(fight: AnyFight, command: AnyCommand, roller: Recorder) -> Record | Refusal:
    """Resolve a command, and write down all that it did."""
    result = resolve(fight, command, roller)
    if isinstance(result, Refusal):
        return result
    after = result.fight
    if (winner := after.winner()) and winner != fight.winner():
        roller.record(Won(winner))
    was = {fighter.id: fighter.life for fighter in fight.fighters}
    return Record(
        events=Raw(msgspec.json.encode((result.event, *result.overridden, *roller.lines))),
        outcome=result.outcome,
        actor=result.actor,
        targets=result.targets,
        weapon=result.weapon,
        effect=result.effect,
        degrees=result.degrees,
        private=command.private,
        choices=tuple(roller.choices),
        hp=tuple(
            HpChange(each.id, was[each.id], each.life)
            for each in after.fighters
            if was.get(each.id, each.life) != each.life
        ),
        command=Raw(msgspec.json.encode(command)),
        changes=Raw(msgspec.json.encode(diff(fight, after))),
    )


def applied(fight: AnyFight, record: Record) -> AnyFight:
    """The fight after a record. Live play takes this road too, so whatever is recorded is known to load."""
    try:
        after = patched(fight, _read_patch(record.changes))
    except ValueError as error:
        raise BadInputError(f"a change does not fit the fight: {error}") from None
    after.check(fight)
    for change in record.hp:
        was, now = fight.find(change.id), after.find(change.id)
        if not (was and now and min(change.before, change.after) >= 0):
            raise BadInputError("a change of HP does not fit the fight")
    return after


def entry_of(fight: AnyFight, record: Record, step: int = 0) -> LogEntry:
    """The entry that a record makes in this fight. Raises BadInputError if it does not fit."""
    try:
        event, *details = read_events(record.events)
    except ValueError as error:
        raise BadInputError(f"its events cannot be read: {error}") from None
    return LogEntry(record, event, tuple(details), fight, applied(fight, record), step)


class History:
    def __init__(self, start: AnyFight) -> None:
        self.start = start
        self.steps: list[Step] = []
        self.log: list[LogEntry] = []  # the entries that stand at the cursor
        self._entries: list[tuple[LogEntry, ...]] = []  # by step
        self._replaced: list[Sequence[LogEntry]] = []  # by step done: the entries that it took out of the log

    @property
    def cursor(self) -> int:
        return len(self._replaced)

    @property
    def fight(self) -> AnyFight:
        return self.log[-1].after if self.log else self.start

    @property
    def prepared(self) -> AnyFight:
        """The fight as it was set up, with all that the GM changed before play began."""
        return self.last_while(lambda fight: not fight.begun)

    def last_while(self, holds: Callable[[AnyFight], bool]) -> AnyFight:
        """The fight after the first entries, for as long as something is true of it."""
        entries = list(takewhile(lambda entry: holds(entry.after), self.log))
        return entries[-1].after if entries else self.start

    def entries_of(self, step: int) -> tuple[LogEntry, ...]:
        """What the step with this index put in the log, whether it is done or undone."""
        return self._entries[step]

    def entries(self, step: Step) -> tuple[LogEntry, ...]:
        """What a step would add to the log. Raises BadInputError if it does not fit."""
        if not (step.records or step.replaces):
            raise BadInputError("a step does nothing")
        if step.replaces > len(self.log):
            raise BadInputError("a step replaces more of the log than there is")
        fight = self.log[-step.replaces].before if step.replaces else self.fight
        entries = []
        for record in step.records:
            entries.append(entry_of(fight, record, self.cursor))
            fight = entries[-1].after
        return tuple(entries)

    def push(self, step: Step) -> None:
        """Do a new step, and forget those that could have been redone."""
        entries = self.entries(step)
        self.steps[self.cursor :] = [step]
        self._entries[self.cursor :] = [entries]
        self.seek(self.cursor + 1)

    def seek(self, cursor: int) -> None:
        """Undo or redo until this many steps are done."""
        if not 0 <= cursor <= len(self.steps):
            raise BadInputError(f"there is no step {cursor}")
        while self.cursor > cursor:
            count = len(self._entries[self.cursor - 1])
            self.log[len(self.log) - count :] = self._replaced.pop()
        while self.cursor < cursor:
            kept = len(self.log) - self.steps[self.cursor].replaces
            entries, replaced = self._entries[self.cursor], tuple(self.log[kept:])
            self.log[kept:] = entries
            self._replaced.append(replaced)
