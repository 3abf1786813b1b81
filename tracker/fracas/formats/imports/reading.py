"""Reads tables' rows into sheets. Each is checked as an encounter file's would be, or left out and reported."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from fracas.core.fighter import Weapon
from fracas.core.game import AnyGame
from fracas.core.schema import Field, Sheet, fields, read_value
from fracas.core.sheets import read_fighter, read_weapon
from fracas.errors import BadInputError, fold
from fracas.formats.imports import notices
from fracas.formats.imports.armoury import Armoury
from fracas.formats.imports.grid import Row, check_size, letter
from fracas.formats.imports.tables import Table
from fracas.formats.imports.values import nearest_choice, read_cell, read_list
from fracas.formats.imports.vocabulary import columns, game_named, squash, struct_of

Progress = Callable[[int, int], None]
"""Hears how many rows are done, of how many. It may raise to stop the reading."""

_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "average"}
_STRIDE = 250


class Problem(Struct, frozen=True):
    table: Table
    row: int
    message: str
    column: int = -1

    def __str__(self) -> str:
        sheet = f"{self.table.sheet}, " if self.table.sheet else ""
        return f"{sheet}row {self.row}: {self.message}"


class Found(Struct, frozen=True):
    """A row that was read. `figures` are the weapons that a fighter carries and the game does not bundle."""

    table: Table
    row: int
    sheet: Sheet
    count: int = 1
    figures: tuple[Weapon, ...] = ()


@dataclass
class Reading:
    game: AnyGame
    fighters: list[Found] = field(default_factory=list)
    weapons: list[Found] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # what was passed over or assumed, with no row left out


class NoNamesError(BadInputError):
    """A preview can mend this by assigning a column."""


class _CellError(BadInputError):
    def __init__(self, error: BadInputError, column: int) -> None:
        super().__init__(error.problem)
        self.column = column


def read_tables(
    tables: Sequence[Table], game: AnyGame, armoury: Iterable[Weapon] = (), progress: Progress | None = None
) -> Reading:
    """Weapons are read first, so that fighters may carry them; so may they any in `armoury`."""
    reader = _Reader(game, armoury)
    reading, wanted = reader.reading, [table for table in tables if table.wanted]
    if not wanted:
        raise BadInputError("no table is chosen for import")
    if any(table.sideways for table in wanted):
        raise BadInputError("the headers run down the first column; transpose the table, so that each entry is a row")
    if not any("name" in table.keys for table in wanted):
        raise NoNamesError("no column is headed Name; the table needs a row of headers, such as Name, HP, Weapons")
    done, total = 0, sum(len(table.rows) for table in wanted)
    if not total:
        raise BadInputError("there are no rows under the headers")
    check_size(total, spare=0)
    for table in sorted(wanted, key=lambda table: table.kind != "weapon"):
        reading.problems += [Problem(table, row.number, _ABOVE) for row in table.above if notices.has_figures(row)]
        plan = _Plan(table, game)
        for row in table.rows:
            try:
                reader.row(plan, row)
            except BadInputError as error:
                reading.problems.append(plan.problem(row, error))
            done += 1
            if progress and (done % _STRIDE == 0 or done == total):
                progress(done, total)
    places = {table: place for place, table in enumerate(tables)}
    reading.problems.sort(key=lambda problem: (places[problem.table], problem.row))
    reading.notices = list(notices.about(tables, game, {(each.table, each.row) for each in reading.problems}))
    return reading


_ABOVE = "this row has figures, but stands above the headers"


class _Plan:
    """What is the same for every row of a table."""

    def __init__(self, table: Table, game: AnyGame) -> None:
        self.table, self.headers = table, table.headers
        self.known = columns(game, table.kind)
        self.used = [(column, self.known[key]) for column, key in enumerate(table.keys) if key]
        self.fields = fields(struct_of(game, table.kind))
        self.game_column = table.keys.index("game") if "game" in table.keys else None
        self.expects_figures = len(set(table.keys) - {"", "name", "note"}) > 1
        # A table under the title “Ranged weapons” needs no column to say so.
        title = squash(table.title).removesuffix("weapons")
        choices = {key: nearest_choice(each, title) for key, each in self.known.items() if each.kind == "choice"}
        self.implied = {key: word for key, word in choices.items() if word in self.known[key].choices}
        # Cells past the last header are a shifted row, unless the whole column just lacks a header.
        width = len(table.header.cells)
        long = sum(len(row.cells) > width for row in table.rows)
        lists = any(each.kind == "list" for _, each in self.used)
        self.width = width if width and not any(table.keys[width:]) and (lists or long < len(table.rows)) else None

    def problem(self, row: Row, error: BadInputError) -> Problem:
        keys = self.table.keys
        column = keys.index(error.field) if error.field and error.field in keys else -1
        column = error.column if isinstance(error, _CellError) else column
        if column >= 0:
            where = " ".join(self.headers[column].split())[:80] or f"column {letter(column)}"
        else:
            where = self.known[error.field].title if error.field in self.known else error.field
        return Problem(self.table, row.number, f"{where}: {error.problem}" if where else error.problem, column)


class _Reader:
    def __init__(self, game: AnyGame, armoury: Iterable[Weapon]) -> None:
        self.game, self.reading, self.blank = game, Reading(game), game.blank()
        self.armoury = Armoury((*game.weapons, *armoury))
        self.bundled, self.book = set(game.weapons), {fold(weapon.name): weapon for weapon in game.weapons}
        self.defined: dict[str, int] = {}

    def row(self, plan: _Plan, row: Row) -> None:
        if row.flaw:
            raise BadInputError(row.flaw)
        if plan.width is not None and len(row.cells) > plan.width:
            raise BadInputError(
                f"“{row.cells[-1][:80]}” stands past the last header; give its column a header, or put quotes "
                "around a cell that holds a comma"
            )
        named = None
        if plan.game_column is not None and plan.game_column < len(row.cells):
            named = game_named(row.cells[plan.game_column])
        if named and named is not self.game:
            raise BadInputError(f"this row is for {named.title}, not {self.game.title}")
        sheet, written = self.cells(plan, row, exact=named is not None)
        if "name" not in sheet:
            raise BadInputError("this row has no name", "name")
        if not named and squash(sheet["name"]) in _TOTALS:
            raise BadInputError(f"“{sheet['name']}” looks like a row of totals")
        if not named and plan.expects_figures and sum(map(bool, row.cells)) == 1:
            raise BadInputError(f"“{sheet['name'][:80]}” has no figures: it may be a heading or a remark")
        sheet.pop("game", None)
        if plan.table.kind == "weapon":
            self.weapon(plan, row, self.game.weapon_from_row(plan.implied | sheet, written))
        else:
            self.fighter(plan, row, self.game.fighter_from_row(sheet, written))

    def cells(self, plan: _Plan, row: Row, exact: bool) -> tuple[Sheet, dict[str, str]]:
        """The row's values by key, and each as it was written, under its header."""
        sheet: Sheet = {}
        written: dict[str, str] = {}
        notes, remarks, cells = [], [], row.cells
        for column, meant in plan.used:
            if column >= len(cells) or not (text := cells[column]):
                continue
            key, header = meant.key, plan.headers[column] or meant.title
            try:
                if meant.kind == "list":
                    sheet[key] = sheet.get(key, []) + read_list(text, self.finder(meant))
                    continue
                value, remark = read_cell(meant, text, exact=exact)
                if key == "note":
                    notes.append(value)
                elif value is not None and sheet.setdefault(key, value) != value:
                    raise BadInputError(f"“{text[:80]}” differs from another column that also means {meant.title}")
            except BadInputError as error:
                raise _CellError(error, column) from None
            if not exact:
                written[key] = f"{header}: {text}"
            if remark:
                remarks.append(f"{meant.title}: {' '.join(text.split())}")
        if notes or remarks:
            sheet["note"] = "\n".join(notes + remarks)
        return sheet, written

    def finder(self, meant: Field) -> Callable[[str], str | None]:
        return self.armoury.find if meant.role == "weapon" else lambda _: None

    def weapon(self, plan: _Plan, row: Row, sheet: Sheet) -> None:
        sheet = _with_choices(sheet, plan.fields)
        weapon = read_weapon(self.blank.weapon_type, sheet)
        found = Found(plan.table, row.number, _as_read(sheet, weapon, plan.fields))
        weapons = self.reading.weapons
        place = self.defined.setdefault(fold(weapon.name), len(weapons))
        if place == len(weapons):
            weapons.append(found)
        else:  # a weapon may stand in two tables, one for each way of using it
            first = weapons[place]
            both = found.sheet | first.sheet
            if first.table is plan.table and both == first.sheet:
                raise BadInputError(f"“{weapon.name}” is already in row {first.row}", "name")
            if any(both[key] != value for key, value in found.sheet.items() if key != "name"):
                raise BadInputError(f"“{weapon.name}” is already in row {first.row}, with other figures", "name")
            weapon = read_weapon(self.blank.weapon_type, both)
            weapons[place] = replace(first, sheet=both)
        self.armoury.add(weapon)

    def fighter(self, plan: _Plan, row: Row, sheet: Sheet) -> None:
        count = read_value(plan.known["count"], sheet.pop("count", 1))
        if "hp" in sheet and "max_hp" not in sheet:
            sheet["max_hp"] = sheet.pop("hp")
        own = [read_weapon(self.blank.weapon_type, each) for each in sheet.pop("figures", ())]
        # Where a table gives each fighter's own figures, as the library's exports do, any other weapon is the book's.
        usual = self.book if "figures" in plan.table.keys else {}
        carried = self.carried(sheet, plan.fields, usual | {fold(weapon.name): weapon for weapon in own})
        sheet = _with_choices(sheet, plan.fields)
        fighter, _ = read_fighter(replace(self.blank, armoury=carried), sheet, "c1")
        homebrew = tuple([weapon for weapon in carried if weapon not in self.bundled])
        self.reading.fighters.append(
            Found(plan.table, row.number, _as_read(sheet, fighter, plan.fields), count, homebrew)
        )

    def carried(self, sheet: Sheet, known: dict[str, Field], own: dict[str, Weapon]) -> tuple[Weapon, ...]:
        carried: dict[str, Weapon] = {}
        for key, value in sheet.items():
            if key in known and known[key].role == "weapon":
                for name in value if isinstance(value, list) else [value]:
                    if not isinstance(name, str):
                        raise BadInputError("expected the names of weapons", key)
                    weapon = own.get(fold(name)) or self.armoury.by_name.get(fold(name))
                    if weapon is None:
                        raise BadInputError(self.armoury.unknown(name), key)
                    carried[weapon.name] = weapon
        return tuple(carried.values())


def _with_choices(sheet: Sheet, known: dict[str, Field]) -> Sheet:
    for key, value in sheet.items():
        if key in known and known[key].choices:
            meant = known[key]
            if isinstance(value, list):
                sheet[key] = [nearest_choice(meant, item) for item in value]
            else:
                sheet[key] = nearest_choice(meant, value)
    return sheet


def _as_read(sheet: Sheet, struct: Struct, known: dict[str, Field]) -> Sheet:
    """The keys that the row gave, spelt as the engine spells them."""

    def spelt(key: str) -> Any:
        if key not in known or (known[key].kind == "list" and not known[key].title):
            return sheet[key]
        value = getattr(struct, known[key].attribute)
        return list(value) if isinstance(value, tuple) else to_builtins(value)

    return {key: spelt(key) for key in ("name", *sheet)}
