"""The log, grouped by round and turn. History changes only at its end, so a change costs the same at any length."""

from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QFont

from fracas.core.game import AnyGame
from fracas.core.outcomes import Outcome
from fracas.games import game_of
from fracas.ids import NOBODY, Id, owner
from fracas.narration.log_text import log_line
from fracas.session.history import LogEntry
from fracas_ui.models.rows import ROOT, Index, Role
from fracas_ui.platform import theme
from fracas_ui.widgets.plain import tip


def outcome_colour(game: AnyGame, outcome: Outcome) -> str:
    colours, tone = theme.colours(), game.outcomes[outcome].tone if outcome in game.outcomes else "plain"
    return {"great": colours.good, "awful": colours.danger, "odd": colours.warning}.get(tone, colours.text)


def heading(entry: LogEntry) -> str:
    before = entry.before
    holder = before.find(before.turn)
    return "Setting up" if entry.after.setting_up or not holder else f"Round {before.round} · {holder.name}"


def _group(entry: LogEntry) -> tuple[int, str]:
    return (0, "") if entry.after.setting_up else (entry.before.round, entry.before.turn)


class LogModel(QAbstractTableModel):
    """Each row is a number: twice an entry's index for the heading above it, and one more for the entry itself."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._seen: list[LogEntry] = []
        self._rows: list[int] = []
        self._who, self._text = NOBODY, ""

    def follow(self, log: list[LogEntry]) -> None:
        same = min(len(log), len(self._seen))
        while same and log[same - 1] is not self._seen[same - 1]:
            same -= 1
        if (first := bisect_left(self._rows, 2 * same)) < len(self._rows):
            self.beginRemoveRows(ROOT, first, len(self._rows) - 1)
            del self._rows[first:]
            self.endRemoveRows()
        self._seen[same:] = log[same:]
        if added := self._rows_from(same):
            self.beginInsertRows(ROOT, first, first + len(added) - 1)
            self._rows += added
            self.endInsertRows()

    def sift(self, who: Id, text: str) -> None:
        """Show only the entries that involve a fighter and hold a text; either may be empty."""
        self.beginResetModel()
        self._who, self._text, self._rows = who, text.strip().casefold(), []
        self._rows = self._rows_from(0)
        self.endResetModel()

    def _rows_from(self, start: int) -> list[int]:
        rows, group = [], _group(self._seen[self._rows[-1] // 2]) if self._rows else None
        for index in range(start, len(self._seen)):
            if self._passes(entry := self._seen[index]):
                if group != (group := _group(entry)):
                    rows.append(2 * index)
                rows.append(2 * index + 1)
        return rows

    def _passes(self, entry: LogEntry) -> bool:
        record = entry.record
        if self._who and self._who not in map(owner, (record.actor, *record.targets, *(each.id for each in record.hp))):
            return False
        if not self._text:
            return True
        line = log_line(entry)
        return (
            self._text in "\n".join([line.summary, *(each for each in line.lines if isinstance(each, str))]).casefold()
        )

    def entry(self, index: Index) -> LogEntry | None:
        return self._seen[self._rows[index.row()] // 2] if index.isValid() and self._rows[index.row()] % 2 else None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) if self.entry(index) or not index.isValid() else Qt.ItemFlag.ItemIsEnabled

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        position, is_entry = divmod(self._rows[index.row()], 2)
        entry = self._seen[position]
        if role == Role.DisplayRole:
            return f"  {' '.join(log_line(entry).summary.split())}" if is_entry else heading(entry)
        if role == Role.ToolTipRole and is_entry:
            whole = log_line(entry)
            return tip("\n".join(map(str, (whole.summary, *whole.lines, *whole.hp))))
        if role == Role.ForegroundRole:
            return QColor(
                outcome_colour(game_of(entry.after), entry.record.outcome) if is_entry else theme.colours().muted
            )
        if role == Role.FontRole and not is_entry:
            font = QFont()
            font.setBold(True)
            return font
        return None
