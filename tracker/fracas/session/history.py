"""An encounter's history: a start, the recorded steps, and a cursor. Undo restores state; it computes nothing."""

from collections.abc import Sequence
from itertools import takewhile

import msgspec
from msgspec import Raw, Struct

from fracas.core.command import AnyCommand, Refusal, resolve
from fracas.core.fight import AnyFight
from fracas.dice.sources import Recorder, Rolled
from fracas.errors import BadInputError
from fracas.session.patch import Patch, diff, patched
from fracas.session.records import HpChange, Record, Step

_read_patch = msgspec.json.Decoder(Patch).decode


class LogEntry(Struct, frozen=True, gc=False):
    """A line of the log: a record, the fight on either side of it, and the index of its step."""

    record: Record
    before: AnyFight
    after: AnyFight
    step: int

    @property
    def rolls(self) -> list[Rolled]:
        return [line for line in self.record.lines if isinstance(line, Rolled)]

    def name(self, body_or_fighter_id: str) -> str:
        """What somebody was called at the time."""
        for fight in (self.after, self.before):
            if found := fight.find(body_or_fighter_id) or fight.body(body_or_fighter_id):
                return str(found.name)
        return ""


def perform(fight: AnyFight, command: AnyCommand, table: Recorder) -> Record | Refusal:
    """Resolve a command, and write down all that it did."""
    result = resolve(fight, command, table)
    if isinstance(result, Refusal):
        return result
    after = result.fight
    if (winner := after.winner()) and winner != fight.winner():
        table.say(f"Victory to {winner}.")
    was = {fighter.id: fighter.hp for fighter in fight.fighters}
    return Record(
        summary=result.summary,
        outcome=result.outcome,
        actor=result.actor,
        targets=result.targets,
        weapon=result.weapon,
        effect=result.effect,
        degrees=result.degrees,
        overridden=result.overridden,
        private=command.private,
        lines=tuple(table.lines),
        choices=tuple(table.choices),
        hp=tuple(
            HpChange(each.id, was[each.id], each.hp) for each in after.fighters if was.get(each.id, each.hp) != each.hp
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
    def set_up(self) -> list[LogEntry]:
        """The entries before the first deed."""
        return list(takewhile(lambda entry: entry.after.setting_up, self.log))

    @property
    def prepared(self) -> AnyFight:
        """The fight as it was set up."""
        set_up = self.set_up
        return set_up[-1].after if set_up else self.start

    def entries(self, step: Step) -> tuple[LogEntry, ...]:
        """What a step would add to the log. Raises BadInputError if it does not fit."""
        if step.replaces > len(self.log):
            raise BadInputError("a step replaces more of the log than there is")
        fight = self.log[-step.replaces].before if step.replaces else self.fight
        entries = []
        for record in step.records:
            entries.append(LogEntry(record, fight, applied(fight, record), self.cursor))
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
            self.log[-count:] = self._replaced.pop()
        while self.cursor < cursor:
            kept = len(self.log) - self.steps[self.cursor].replaces
            entries, replaced = self._entries[self.cursor], tuple(self.log[kept:])
            self.log[kept:] = entries
            self._replaced.append(replaced)
