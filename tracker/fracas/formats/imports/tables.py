"""Finds the tables in a grid, and works out what each of their columns means."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from fracas.core.game import AnyGame
from fracas.formats.imports.grid import Grid, Row, Source
from fracas.formats.imports.values import nearest_choice, read_list
from fracas.formats.imports.vocabulary import (
    BRACKETED,
    KINDS,
    MODIFIER,
    OWN,
    STAND_INS,
    SYNONYM,
    Kind,
    columns,
    figures,
    game_named,
    meanings,
    names,
    squash,
)
from fracas.games import GAMES

_GLANCE = 200


@dataclass(eq=False)
class Table:
    """`keys` says what each column is read as, or "" if it is not; a preview may change them, and the `kind`."""

    sheet: str
    header: Row
    rows: list[Row]
    above: list[Row] = field(default_factory=list)  # titles and the like
    kind: Kind = "fighter"
    keys: list[str] = field(default_factory=list)
    wanted: bool = True

    @property
    def headers(self) -> list[str]:
        return [*self.header.cells, *[""] * (len(self.keys) - len(self.header.cells))]

    @property
    def title(self) -> str:
        return next((cell for cell in self.above[-1].cells if cell), "") if self.above else self.sheet

    @property
    def sideways(self) -> bool:
        """Whether its headers run down its first column, with an entry in each of the others."""
        firsts = (next((cell for cell in row.cells if cell), "") for row in self.rows[:_GLANCE] if len(row.cells) > 1)
        return _weight(self) < 2 and len({squash(cell) for cell in firsts} & figures()) > 1

    def sample(self, column: int) -> list[str]:
        """The first cells of a column that hold anything."""
        filled = (row.cells[column] for row in self.rows if column < len(row.cells) and row.cells[column])
        return list(islice(filled, _GLANCE))


def find_tables(source: Source, game: AnyGame) -> list[Table]:
    """Every table, each under its own header. Beside real tables, a sheet of notes or a list of spells is unwanted."""
    tables = [table for grid in source.grids for table in _split(grid, game)]
    for table in tables:
        assign(table, game, _kind(table, game))
    real = {table.sheet for table in tables if _weight(table) > 1} or {each.sheet for each in tables if _weight(each)}
    for table in tables:
        table.wanted = not real or table.sheet in real
    return tables


def _weight(table: Table) -> int:
    return len(set(table.keys) - {"", "note", "game"}) if "name" in table.keys else 0


def guess_game(source: Source, usual: AnyGame | None) -> AnyGame:
    """The game that a table names, as the library's exports do; or the one that knows its columns and weapons best.

    One column more is not enough to take a table from the `usual` game.
    """

    def fit(game: AnyGame) -> tuple[bool, float]:
        tables = find_tables(Source([Grid(g.name, g.rows[:_GLANCE], g.keyed) for g in source.grids]), game)
        said = [cell for table in tables if "game" in table.keys for cell in table.sample(table.keys.index("game"))]
        return game in map(game_named, said), max(map(_weight, tables), default=0) + 3 * _armed(tables, game) + 1.5 * (
            game is usual
        )

    return max(GAMES.values(), key=fit)


def _armed(tables: list[Table], game: AnyGame) -> float:
    """The share of the weapons that its fighters carry which are in the game's book."""
    book = {squash(weapon.name): weapon.name for weapon in game.weapons}
    cells = [cell for table in tables if "weapons" in table.keys for cell in table.sample(table.keys.index("weapons"))]
    carried = [each for cell in cells for each in read_list(cell[:200], lambda name: book.get(squash(name)))]
    return sum(each in book.values() for each in carried) / max(1, len(carried))


def _known(row: Row, game: AnyGame) -> int:
    return max(sum(bool(meanings(game, kind, cell)) for cell in row.cells) for kind in KINDS)


def _has_name(row: Row, game: AnyGame) -> bool:
    return any(key == "name" for kind in KINDS for cell in row.cells for _, key in meanings(game, kind, cell))


def _is_header(row: Row, game: AnyGame) -> bool:
    """Sure enough to start a new table in the middle of a sheet."""
    if any(cell[:1].isdigit() for cell in row.cells) or names().isdisjoint(map(squash, row.cells)):
        return False
    return _known(row, game) >= max(2, sum(map(bool, row.cells)) / 3) and _has_name(row, game)


def _first_header(rows: list[Row], game: AnyGame) -> int | None:
    top = [(_has_name(row, game), _known(row, game), sum(map(bool, row.cells))) for row in rows[:_GLANCE]]
    likeness = [
        3 if (named and known > 1) or known > 2 else 2 if known > 1 or (named and filled > 1) else int(named)
        for named, known, filled in top
    ]
    return likeness.index(max(likeness)) if any(likeness) else None


def _split(grid: Grid, game: AnyGame) -> Iterator[Table]:
    first = 0 if grid.keyed else _first_header(grid.rows, game)
    if first is None:
        yield Table(grid.name, Row(0, ()), grid.rows)
        return
    table = Table(grid.name, grid.rows[first], [], grid.rows[:first])
    for row in grid.rows[first + 1 :]:
        if grid.keyed or not _is_header(row, game):
            table.rows.append(row)
            continue
        if table.rows:
            titled = len(table.rows) > 1 and _is_title(table.rows[-1], table)
            above = [table.rows.pop()] if titled else []
            yield table
        else:
            above = [*table.above, table.header]
        table = Table(grid.name, row, [], above)
    yield table


def _is_title(row: Row, table: Table) -> bool:
    return sum(map(bool, row.cells)) == 1 and len(table.header.cells) > 1


def _kind(table: Table, game: AnyGame) -> Kind:
    def fit(kind: Kind) -> tuple[bool, bool, bool, int, bool]:
        keys = set(_keys(table, game, kind)) - {""}
        titled = ("weapon" in squash(table.title)) == (kind == "weapon")
        return "name" in keys and len(keys - {"note"}) > 1, "max_hp" in keys, "name" in keys, len(keys), titled

    return max(KINDS, key=fit)


def assign(table: Table, game: AnyGame, kind: Kind) -> None:
    """Read a table as this kind, with its columns as their headers suggest."""
    keys = _keys(table, game, kind)
    keys += [""] * (max((len(row.cells) for row in table.rows), default=0) - len(keys))
    table.kind, table.keys = kind, keys
    if table.header.cells and "name" not in keys and (column := _names_column(table, game)) is not None:
        keys[column] = "name"


def _names_column(table: Table, game: AnyGame) -> int | None:
    """Names down the side of a table often have no header, and parties go by their players or their colours."""
    first = next((column for column in range(len(table.keys)) if table.sample(column)), 0)
    if not table.headers[first] and not any(cell.isdigit() for cell in table.sample(first)):
        return first
    unused = {squash(header): column for column, header in enumerate(table.headers) if not table.keys[column]}
    found = [unused[word] for word in STAND_INS if word in unused]
    return next(iter(found + [table.keys.index(key) for key in game.exclusive if key in table.keys]), None)


def _keys(table: Table, game: AnyGame, kind: Kind) -> list[str]:
    """The best header for a field takes it. Its equals take it too, and each row must then agree with itself."""
    headers, known = table.header.cells, columns(game, kind)
    claims = [(*meant, column) for column, header in enumerate(headers) for meant in meanings(game, kind, header)]
    either = "hp" if any(key == "max_hp" for _, key, _ in claims) else "max_hp"
    keys, best = [""] * len(headers), dict[str, int]()
    for rank, key, column in sorted(claims):
        key = either if key == "either_hp" else key
        if keys[column] or (rank % BRACKETED >= SYNONYM and not _suits(table, column, game, kind, key)):
            continue
        tier = rank if key == "name" or rank in (MODIFIER, OWN) or rank >= BRACKETED else OWN
        if best.setdefault(key, tier) == tier or known[key].kind == "list" or key == "note":
            keys[column] = key
    return keys


def _suits(table: Table, column: int, game: AnyGame, kind: Kind, key: str) -> bool:
    """A loose header, such as “Type” or “Attacks”, is taken only if something under it is what the field holds."""
    meant, cells = columns(game, kind)[key], table.sample(column)
    if cells and meant.kind == "choice" and all(isinstance(choice, str) for choice in meant.choices):
        return any(nearest_choice(meant, cell) in meant.choices for cell in cells)
    if cells and meant.role == "weapon":
        return not all(str(item).isdigit() for cell in cells for item in read_list(cell[:200], lambda _: None))
    return True
