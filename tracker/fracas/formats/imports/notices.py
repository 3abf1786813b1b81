"""What the GM should know of an import although no row is left out for it: nothing is passed over in silence."""

from collections.abc import Container, Iterator, Mapping, Sequence

from fracas.core.game import AnyGame
from fracas.formats.imports.grid import Row, letter
from fracas.formats.imports.rows import score_columns
from fracas.formats.imports.tables import Table
from fracas.formats.imports.values import has_dice
from fracas.formats.imports.vocabulary import columns, meanings, squash
from fracas.grammar import first_few

Noticed = dict[Table, dict[str, list[int]]]
"""By table and notice, the rows that it is about."""

_NAMED = 8
_MOST_TABLES = 50


def has_figures(row: Row) -> bool:
    """Whether a row above the headers is too like an entry to be taken for a title."""
    return sum(map(bool, row.cells)) >= 3 and any(cell.isdigit() for cell in row.cells)


def some(words: Sequence[object]) -> str:
    return ", ".join(first_few([*map(str, words)], _NAMED))


def about(
    tables: Sequence[Table], game: AnyGame, left_out: Container[tuple[Table, int]], noticed: Noticed, scores: bool
) -> Iterator[str]:
    if unwanted := [f"“{table.sheet}”" for table in tables if not table.wanted]:
        yield f"Not read: {some(unwanted)}."
    wanted = [table for table in tables if table.wanted]
    for table in wanted[:_MOST_TABLES]:
        place = f"{table.sheet or f'Table at row {table.header.number}'}: " if len(wanted) > 1 else ""
        rows = [row for row in table.rows if (table, row.number) not in left_out]
        said = [*_about_columns(table, game), *_about_rows(table, game, rows, noticed.get(table, {}), scores)]
        yield from (place + notice for notice in said)


def _about_columns(table: Table, game: AnyGame) -> Iterator[str]:
    headers = [" ".join(header.split())[:40] or letter(column) for column, header in enumerate(table.headers)]
    if titles := [row.number for row in table.above if not has_figures(row)]:
        yield f"Taken for a title: row {some(titles)}."
    if unused := [headers[column] for column, key in enumerate(table.keys) if not key and table.samples[column]]:
        yield f"Columns not used: {some(unused)}."
    if "initiative" not in table.keys and (modifiers := [each for each in unused if squash(each).startswith("init")]):
        yield f"“{modifiers[0]}” looks like a modifier, and is not taken for a rolled initiative."
    for header, key in zip(table.headers, table.keys, strict=True):
        if header and key in ("name", "damage", "range") and not meanings(game, table.kind, header):
            yield f"“{header[:40]}” is read as {columns(game, table.kind)[key].title}."


def _about_rows(
    table: Table, game: AnyGame, rows: list[Row], noticed: Mapping[str, list[int]], scores: bool
) -> Iterator[str]:
    """`rows` are those that were read."""
    known = columns(game, table.kind)

    def cells(column: int) -> Iterator[tuple[int, str]]:
        return ((row.number, row.cells[column] if column < len(row.cells) else "") for row in rows)

    if rows and table.kind == "fighter" and not {"hp", "max_hp"} & set(table.keys):
        yield f"No column gives HP, so each has {known['max_hp'].default}."
    if rows and "defense" in table.keys and "ac" not in table.keys:
        yield f"No column gives AC, so each has {known['ac'].default}. Defense counts only against manoeuvres."
    for notice, numbers in noticed.items():
        yield f"{notice}, in row {some(numbers)}."
    for column, key in enumerate(table.keys):
        if not key or table.keys.count(key) > 1:
            continue
        meant = known[key]
        usual = meant.kind == "number" and key != "count" and not (key == "max_hp" and "hp" in table.keys)
        if usual and meant.default and (empty := [number for number, cell in cells(column) if not cell]):
            yield f"{meant.title} is empty in row {some(empty)}, and is taken as {meant.default}."
        if key == "damage" and "dice_count" not in table.keys and "game" not in table.keys:
            flat = [number for number, cell in cells(column) if cell[:1].isdigit() and not has_dice(cell)]
            if flat:
                yield f"Damage is a fixed amount, with no dice, in row {some(flat)}."
    high = [
        f"“{table.headers[column]}”"
        for column in score_columns(table, game)
        if any(cell.isascii() and cell.isdigit() and len(cell) > 1 for _, cell in cells(column))
    ]
    if high and not scores:
        yield f"{some(high)} may hold ability scores. Each is added to rolls as it stands, unless scores are converted."
