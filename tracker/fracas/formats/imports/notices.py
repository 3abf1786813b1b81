"""What the GM should know of an import although no row is left out for it: nothing is passed over in silence."""

from collections.abc import Container, Iterator, Sequence

from fracas.core.game import AnyGame
from fracas.formats.imports.grid import Row, letter
from fracas.formats.imports.tables import Table
from fracas.formats.imports.vocabulary import columns

_NAMED = 8
_MOST_TABLES = 50


def has_figures(row: Row) -> bool:
    """Whether a row above the headers is too like an entry to be taken for a title."""
    return sum(map(bool, row.cells)) >= 3 and any(cell.isdigit() for cell in row.cells)


def some(words: Sequence[object]) -> str:
    more = f" and {len(words) - _NAMED:,} more" if len(words) > _NAMED else ""
    return ", ".join(map(str, words[:_NAMED])) + more


def about(tables: Sequence[Table], game: AnyGame, left_out: Container[tuple[Table, int]]) -> Iterator[str]:
    if unwanted := [f"“{table.sheet}”" for table in tables if not table.wanted]:
        yield f"Not read: {some(unwanted)}."
    wanted = [table for table in tables if table.wanted]
    for table in wanted[:_MOST_TABLES]:
        place = f"{table.sheet or f'Table at row {table.header.number}'}: " if len(wanted) > 1 else ""
        yield from (place + notice for notice in _about(table, game, left_out))


def _about(table: Table, game: AnyGame, left_out: Container[tuple[Table, int]]) -> Iterator[str]:
    known, headers = columns(game, table.kind), table.headers
    if titles := [row.number for row in table.above if not has_figures(row)]:
        yield f"Taken for a title: row {some(titles)}."
    unused = [column for column, key in enumerate(table.keys) if not key and table.sample(column)]
    if unused:
        yield f"Columns not used: {some([' '.join(headers[each].split())[:40] or letter(each) for each in unused])}."
    if table.kind == "fighter" and not {"hp", "max_hp"} & set(table.keys):
        yield f"No column gives HP, so each has {known['max_hp'].default}."
    for column, key in enumerate(table.keys):
        if not key or known[key].kind != "number" or table.keys.count(key) > 1:
            continue
        meant, cells = known[key], table.sample(column)
        if meant.default and key != "count" and not (key == "max_hp" and "hp" in table.keys):
            empty = [row.number for row in table.rows if column >= len(row.cells) or not row.cells[column]]
            if empty := [number for number in empty if (table, number) not in left_out]:
                yield f"{meant.title} is empty in row {some(empty)}, and is taken as {meant.default}."
        if meant.low == -99 and any(cell[:2].isdigit() and len(cell) > 1 for cell in cells):
            yield (
                f"{meant.title} is a modifier, and is added to rolls as it stands: check that “{headers[column]}” "
                "does not hold ability scores."
            )
