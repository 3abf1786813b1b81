"""The turn order's rows. A group that sits together is one row, which opens to its members."""

from itertools import groupby
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, Qt

from fracas.gameplay import ordering
from fracas.ids import Id
from fracas_ui.models.fighters import Bar, Chip, FighterModel, FighterRow
from fracas_ui.models.reorder import ReorderModel
from fracas_ui.models.rows import ROOT, Index, Role
from fracas_ui.widgets.editors import typed_number

MOST_BARS = 10


class OrderModel(ReorderModel[FighterRow]):
    """Typing an initiative and dragging a row each send commands."""

    def __init__(self, fighters: FighterModel) -> None:
        self.context, self._fighters = fighters.context, fighters
        self._opened: set[str] = set()
        super().__init__(self._rows, fighters)
        self.context.fight_or_selection_changed.connect(self.refresh)
        self.context.selector.caught_changed.connect(self.refresh)

    def _rows(self) -> list[FighterRow]:
        rows: list[FighterRow] = []
        for (group, _), run in groupby(self._fighters.rows, key=lambda row: (row.group.casefold(), row.initiative)):
            members = list(run)
            if group and members[1:]:
                rows.append(_group_row(members, group in self._opened))
                members = [replace(each, in_group=True) for each in members if group in self._opened]
            rows += members
        return rows

    def toggle(self, row: FighterRow) -> None:
        """Open a group, or close it."""
        self._opened ^= {row.group.casefold()}
        self.refresh()

    def index_of(self, row_id: str, column: int = 0) -> QModelIndex:
        """One whose group is closed is found at the group's row."""
        closed = (self.index(n, column) for n, row in enumerate(self.rows) if row_id in row.members)
        return own if (own := super().index_of(row_id, column)).isValid() else next(closed, ROOT)

    def next_to_type(self, waiting: list[Id]) -> QModelIndex:
        """The row of the first of these who still has no initiative."""
        blank = {each.id for each in self._fighters.rows if each.initiative is None}
        return next((self.index_of(each) for each in waiting if each in blank), ROOT)

    def cell(self, row: FighterRow, column: int, role: int) -> Any:
        if role == Role.EditRole:
            return "" if row.initiative is None else str(row.initiative)
        return self._fighters.cell(row, column, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.isValid() else super().flags(index)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or role != Role.EditRole or value == self.data(index, role):
            return False
        row = self.rows[index.row()]
        commands = ordering.typing(self.context.fight, row.ids, typed_number(str(value)))
        return self.context.do(*commands, label=f"Initiative of {row.name}")

    def reorder(self, row_id: str, place: int) -> None:
        moved = self.rows[self.index_of(row_id).row()].ids
        others = [row for row in self.rows if row.id != row_id]
        ahead = {each for row in others[:place] if not row.opened for each in row.ids}
        rest = [row.id for row in self._fighters.rows if row.id not in moved]
        order = [*(each for each in rest if each in ahead), *moved, *(each for each in rest if each not in ahead)]
        self.context.do(ordering.rearranging(self.context.fight, order))


def _group_row(members: list[FighterRow], opened: bool) -> FighterRow:
    first, standing = members[0], [each for each in members if not each.out]
    holder = next((each for each in members if each.turn), None)
    shares = [0 if each.out else each.share for each in members]
    return replace(
        first,
        id=Id(f"group {first.id}"),
        name=first.group,
        members=tuple(each.id for each in members),
        opened=opened,
        badge=(holder or next(iter(standing), first)).badge,
        health=f"×{len(members)}" if len(standing) == len(members) else f"{len(standing)} of {len(members)}",
        bars=tuple(map(Bar, shares)) if len(shares) <= MOST_BARS else (Bar(sum(shares) / len(shares)),),
        out=not standing,
        defence=first.defence if len({each.defence.text for each in members if each.defence}) == 1 else None,
        chips=() if opened else _shared_chips(standing),
        tracks="",
        flags=tuple(flag for flag in first.flags if all(flag in each.flags for each in members)),
        turn=holder is not None and not opened,
        acted=all(each.acted for each in members),
        mark="target" if any(each.mark == "target" for each in members) else "",
        selected=not opened and any(each.selected for each in members),
    )


def _shared_chips(members: list[FighterRow]) -> tuple[Chip, ...]:
    """One for each condition, which says who has it, or how many."""
    alike: dict[tuple[str, str], list[tuple[FighterRow, Chip]]] = {}
    for member in members:
        for chip in member.chips:
            alike.setdefault((chip.name, chip.countdown), []).append((member, chip))
    return tuple(map(_shared_chip, alike.values()))


def _shared_chip(bearers: list[tuple[FighterRow, Chip]]) -> Chip:
    first, chip = bearers[0]
    return replace(
        chip,
        bodies=tuple([body for _, each in bearers for body in each.bodies]),
        text=f"{len(bearers)} × {chip.text}" if bearers[1:] else f"{first.badge.mark}: {chip.text}",
        help=f"{', '.join(member.name for member, _ in bearers)}\n{chip.help}",
    )
