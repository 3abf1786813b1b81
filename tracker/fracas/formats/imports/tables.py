"""Finds the tables in a grid, and works out what each of their columns means."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from msgspec import Struct, field
from msgspec.structs import replace

from fracas.core.game import AnyGame
from fracas.errors import fold, match
from fracas.formats.imports.columns import keys_of
from fracas.formats.imports.grid import Grid, Row, Source, letter
from fracas.formats.imports.values import read_list
from fracas.formats.imports.vocabulary import KINDS, Kind, columns, figures, game_named, meanings, names, squash
from fracas.games import GAMES

_USUAL = ("str", "strength", "dex", "dexterity", "con", "constitution")
_GLANCE = 200


class Table(Struct, eq=False, dict=True):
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
        return [*self.header.cells, *[""] * (len(self.samples) - len(self.header.cells))]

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

    @cached_property
    def samples(self) -> list[list[str]]:
        return [self.sample(column) for column in range(max(len(row.cells) for row in [self.header, *self.rows]))]


def find_tables(source: Source, game: AnyGame, given: Mapping[str, str] | None = None) -> list[Table]:
    """Every table, each under its own header. Beside real tables, a sheet of notes or a list of spells is unwanted.

    `given` says what some columns are read as: each by its header or its letter, with a key, a title or nothing.
    """
    tables = [table for grid in source.grids for table in _split(grid, game)]
    keys = {header: _key_named(word, game) for header, word in (given or {}).items()}
    for header in keys:
        if not any(_columns_called(header, table) for table in tables):
            match(header, [each for table in tables[:_GLANCE] for each in table.headers if each], "column")
    for table in tables:
        own = {column: key for header, key in keys.items() for column in _columns_called(header, table)}
        assign(table, game, _kind(table, game, own), own)
    real = {table.sheet for table in tables if _weight(table) > 1} or {each.sheet for each in tables if _weight(each)}
    for table in tables:
        table.wanted = not real or table.sheet in real
    return tables


def _key_named(word: str, game: AnyGame) -> str:
    known = [each for kind in KINDS for each in columns(game, kind).values()]
    keys = {"": ""} | {squash(each.title): each.key for each in known} | {squash(each.key): each.key for each in known}
    return keys[squash(word)] if squash(word) in keys else match(word, (each.key for each in known), "key")


def _columns_called(word: str, table: Table) -> list[int]:
    headed = [column for column, header in enumerate(table.headers) if header and fold(header) == fold(word)]
    return headed or [column for column in range(len(table.headers)) if letter(column) == word]


def _weight(table: Table) -> int:
    return len(set(table.keys) - {"", "note", "game"}) if "name" in table.keys else 0


def guess_game(source: Source, usual: AnyGame | None) -> AnyGame:
    """The game that a table names, as the library's exports do; or the one that knows its columns and weapons best.

    One column more is not enough to take a table from the `usual` game, nor are the abilities of any stat block.
    """

    def fit(game: AnyGame) -> tuple[bool, float]:
        tables = find_tables(Source([Grid(g.name, g.rows[:_GLANCE], g.keyed) for g in source.grids]), game)
        said = [cell for table in tables if "game" in table.keys for cell in table.samples[table.keys.index("game")]]
        known = max((_weight(table) - (_abilities(table) if usual else 0) for table in tables), default=0)
        return game in map(game_named, said), known + 3 * _armed(tables, game) + 1.5 * (game is usual)

    return max(GAMES.values(), key=fit)


def _abilities(table: Table) -> int:
    """How many of the columns that are read are abilities which most games have."""
    return len(
        {key for key, header in zip(table.keys, table.headers, strict=False) if key and squash(header) in _USUAL}
    )


def _armed(tables: list[Table], game: AnyGame) -> float:
    """The share of the weapons that its fighters carry which are in the game's book. A half or less tells nothing."""
    book = {squash(weapon.name): weapon.name for weapon in game.weapons}
    cells = [cell for table in tables if "weapons" in table.keys for cell in table.samples[table.keys.index("weapons")]]
    carried = [each for cell in cells for each in read_list(cell[:200], lambda name: book.get(squash(name)))]
    share = sum(each in book.values() for each in carried) / max(1, len(carried))
    return share if share > 0.5 else 0


def _known(row: Row, game: AnyGame) -> int:
    return max(sum(bool(meanings(game, kind, cell)) for cell in row.cells) for kind in KINDS)


def _has_name(row: Row, game: AnyGame) -> bool:
    return any(key == "name" for kind in KINDS for cell in row.cells for _, key in meanings(game, kind, cell))


def _is_header(row: Row, game: AnyGame) -> bool:
    """Sure enough to start a new table in the middle of a sheet."""
    if row.ruled:
        return True
    if any(cell[:1].isdigit() for cell in row.cells) or names().isdisjoint(map(squash, row.cells)):
        return False
    return _known(row, game) >= max(2, sum(map(bool, row.cells)) / 3) and _has_name(row, game)


def _first_header(rows: list[Row], game: AnyGame) -> int | None:
    """The row that looks most like one. In another language, that is the first row of words above figures."""

    def likeness(place: int) -> int:
        row = rows[place]
        named, known, filled = _has_name(row, game), _known(row, game), sum(map(bool, row.cells))
        if row.ruled or (named and known > 1) or known > 2:
            return 4
        if known > 1 or (named and filled > 1):
            return 3
        below = rows[place + 1].cells if place + 1 < len(rows) else ()
        wordy = filled > 1 and not any(cell[:1].isdigit() for each in rows[: place + 1] for cell in each.cells[1:])
        return 2 if named else int(wordy and any(cell[:1].isdigit() for cell in below))

    found = [likeness(place) for place in range(min(len(rows), _GLANCE))]
    return found.index(max(found)) if any(found) else None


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


def _kind(table: Table, game: AnyGame, given: Mapping[int, str]) -> Kind:
    def fit(kind: Kind) -> tuple[int, ...]:
        found = keys_of(table.headers, table.samples, game, kind, given)
        keys = set(found) - {""}
        headed = "name" in keys and bool(meanings(game, kind, table.headers[found.index("name")]))
        titled = ("weapon" in squash(table.title)) == (kind == "weapon")
        figured = "name" in keys and len(keys - {"note"}) > 1
        armed = "damage" in keys and not keys.isdisjoint(("traits", "range"))
        return len(keys & {*given.values()}), figured, "max_hp" in keys, armed, headed, len(keys - {"count"}), titled

    return "power" if _holds_powers(table, game, given) else max(KINDS[:2], key=fit)


def _holds_powers(table: Table, game: AnyGame, given: Mapping[int, str]) -> bool:
    """It has figures that only a power has; or it says that it lists powers, and has figures that one can have."""
    found = keys_of(table.headers, table.samples, game, "power", given)
    keys = set(found)
    if "name" not in keys or not {"hp", "max_hp"}.isdisjoint(
        keys_of(table.headers, table.samples, game, "fighter", given)
    ):
        return False
    said = squash(f"{table.title} {table.headers[found.index('name')]}")
    if "power" in said or "spell" in said:
        return "weapon" not in said and not keys.isdisjoint(("damage", "heal", "temp", "save", "condition"))
    return "weapon" not in said and ("save" in keys or not keys.isdisjoint(("heal", "on_save")))


def assign(table: Table, game: AnyGame, kind: Kind, given: Mapping[int, str] | None = None) -> None:
    """Read a table as this kind, with its columns as they are `given`, or else as they look."""
    table.kind, table.keys = kind, keys_of(table.headers, table.samples, game, kind, given or {})


def correct(source: Source, table: Table, place: int, column: int, text: str) -> None:
    """Change a cell of a table's row, and of its source, so that it lasts if the tables are found afresh."""
    old = table.rows[place]
    cells = [*old.cells, *[""] * (column + 1 - len(old.cells))]
    cells[column] = text.strip()
    while cells and not cells[-1]:
        cells.pop()
    still_open = "".join(cells).count('"') % 2
    table.rows[place] = new = replace(old, cells=tuple(cells), flaw=old.flaw if still_open else "")
    for grid in source.grids:
        grid.rows[:] = [new if row is old else row for row in grid.rows]
    table.samples[column] = table.sample(column)
