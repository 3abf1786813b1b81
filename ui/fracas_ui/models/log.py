"""The log: a line for each turn, which opens to its entries and their dice.

Only the latest entries have rows until earlier ones are asked for, so the log costs the same at any length.
"""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel

from fracas.core.events import TurnEnded
from fracas.ids import NOBODY, Id, owner
from fracas.narration.headings import own_heading
from fracas.narration.log_text import log_line
from fracas.narration.phrases import tone_of
from fracas.narration.turn_lines import Part, TurnLine, TurnLines
from fracas.session.history import LogEntry
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.rows import ROOT, Index, Role
from fracas_ui.widgets.badge import Badge

PAGE = 200  # entries


class LogRow(Struct, frozen=True):
    kind: Literal["earlier", "round", "turn", "entry"]
    parts: tuple[Part, ...]
    start: int  # the index in the log of its first entry
    name: str = ""
    badge: Badge | None = None
    details: tuple[str, ...] = ()
    opened: bool = False
    entry: LogEntry | None = None

    @property
    def text(self) -> str:
        return "; ".join(text for text, _ in self.parts)

    def __str__(self) -> str:
        return "\n".join((f"{self.name}: {self.text}" if self.name else self.text, *self.details))


class LogModel(QAbstractTableModel):
    def __init__(self, context: EncounterContext) -> None:
        super().__init__(context)
        self._context, self._log = context, context.controller.encounter.history.log
        self._turns, self._first = TurnLines(), max(0, len(self._log) - PAGE)
        self._opened: set[int] = set()
        self._who, self._text, self._matches = NOBODY, "", PAGE
        self.rows: list[LogRow] = []
        self.follow()

    def follow(self) -> None:
        """Catch up with the history."""
        if not PAGE / 4 <= len(self._log) - self._first <= self._matches + 2 * PAGE:
            self._start_at(len(self._log) - PAGE)
        same = self._turns.follow(self._log[self._first :])
        if self._who or self._text:
            self._show(list(self._found()))
            return
        lines = self._turns.lines
        stop = lines[same - 1].stop + self._first if same else 0
        kept = [row for row in self.rows if row.start < stop] if same else list(self._earlier(self._first))
        self._show([*kept, *self._rows_of(lines, same)])

    def _start_at(self, first: int) -> None:
        if max(0, first) != self._first:
            self._first, self._turns = max(0, first), TurnLines()

    def rebuild(self) -> None:
        self._turns = TurnLines()
        self.follow()

    def show_earlier(self) -> None:
        self._matches += PAGE
        self._start_at(self._first - PAGE)
        self.rebuild()

    def toggle(self, row: LogRow) -> None:
        """Open a turn to its entries, or close it."""
        self._opened ^= {row.start}
        self._show([*self._earlier(self._first), *self._rows_of(self._turns.lines, 0)])

    def entries_in(self, row: LogRow) -> list[LogEntry]:
        if row.kind != "turn":
            return [row.entry] if row.entry else []
        line = next(each for each in self._turns.lines if each.start + self._first == row.start)
        return self._log[row.start : line.stop + self._first]

    def sift(self, who: Id, text: str) -> None:
        """Show only the entries that involve a fighter and hold a text; either may be empty."""
        self._who, self._text = who, text.strip().casefold()
        self.rebuild()

    def _earlier(self, first: int) -> Iterator[LogRow]:
        if first:
            yield LogRow("earlier", (("Show earlier turns", "quiet"),), -1)

    def _rows_of(self, lines: list[TurnLine], first: int) -> Iterator[LogRow]:
        heading = _heading(self._log[lines[first - 1].start + self._first]) if first else ""
        for line in lines[first:]:
            start = line.start + self._first
            if heading != (heading := _heading(self._log[start])):
                yield LogRow("round", ((heading, "quiet"),), start)
            marks: list[Part] = [(text, "miss") for text in ("overridden", "amended") if getattr(line, text)]
            badge, opened = self._context.badge(line.actor, self._log[start].after), start in self._opened
            yield LogRow(
                "turn", (*line.parts, *marks), start, "" if line.name == heading else line.name, badge, opened=opened
            )
            for index in range(start, line.stop + self._first) if opened else ():
                if self._log[index].details or not isinstance(self._log[index].event, TurnEnded):
                    yield self._entry_row(index)

    def _entry_row(self, index: int) -> LogRow:
        entry = self._log[index]
        line = log_line(entry)
        details = tuple(map(str, (*line.lines, *line.hp)))
        return LogRow("entry", ((line.summary, tone_of(entry)),), index, details=details, entry=entry)

    def _found(self) -> Iterator[LogRow]:
        found: list[int] = []
        for index in reversed(range(len(self._log))):
            if len(found) == self._matches:
                yield from self._earlier(index + 1)
                break
            if self._passes(index):
                found.append(index)
        heading = ""
        for index in reversed(found):
            if heading != (heading := _heading(self._log[index])):
                yield LogRow("round", ((heading, "quiet"),), index)
            yield self._entry_row(index)

    def _passes(self, index: int) -> bool:
        record = self._log[index].record
        if self._who and self._who not in map(owner, (record.actor, *record.targets, *(each.id for each in record.hp))):
            return False
        if not self._text:
            return True
        line = log_line(self._log[index])
        words = [line.summary, *(each for each in line.lines if isinstance(each, str))]
        return self._text in "\n".join(words).casefold()

    def _show(self, rows: list[LogRow]) -> None:
        """Replace the rows between those at the start and those at the end that stay the same."""
        old, shared = self.rows, min(len(rows), len(self.rows))
        head = next((n for n in range(shared) if not _same(old[n], rows[n])), shared)
        tail = next((n for n in range(shared - head) if not _same(old[-n - 1], rows[-n - 1])), shared - head)
        if head + tail < len(old):
            self.beginRemoveRows(ROOT, head, len(old) - tail - 1)
            del old[head : len(old) - tail]
            self.endRemoveRows()
        if head + tail < len(rows):
            self.beginInsertRows(ROOT, head, len(rows) - tail - 1)
            self.rows = rows
            self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return str(self.rows[index.row()]) if role == Role.DisplayRole and index.isValid() else None


def _same(one: LogRow, other: LogRow) -> bool:
    return one is other or (one.entry is other.entry and one == other)


def _heading(entry: LogEntry) -> str:
    return own_heading(entry) or ("Setting up" if entry.after.setting_up else f"Round {entry.before.round}")
