"""Reads tables' rows into sheets. Each is checked as an encounter file's would be, or left out and reported."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct, field, to_builtins
from msgspec.structs import replace

from fracas.core.fighter import Weapon
from fracas.core.game import AnyGame
from fracas.core.powers import Power
from fracas.core.schema import Field, Sheet, read_value, sheet_of
from fracas.core.sheets import bring_powers, read_fighter, read_weapon
from fracas.dice.notation import parse
from fracas.errors import BadInputError, fold
from fracas.formats.imports import notices
from fracas.formats.imports.armoury import LAUNCHER, WITH_DICE, Armoury
from fracas.formats.imports.grid import Row, check_size
from fracas.formats.imports.power_rows import power_of
from fracas.formats.imports.rows import Draft, Plan
from fracas.formats.imports.tables import Table
from fracas.formats.imports.vocabulary import game_named, squash
from fracas.ids import Id

Progress = Callable[[int, int], None]
"""Hears how many rows are done, of how many. It may raise to stop the reading."""

_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "average"}
_STRIDE = 250
_ABOVE = "this row has figures, but stands above the headers"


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


class Reading(Struct):
    game: AnyGame
    fighters: list[Found] = field(default_factory=list)
    weapons: list[Found] = field(default_factory=list)
    powers: list[Found] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # what was passed over or assumed, with no row left out


class NoNamesError(BadInputError):
    """A preview can mend this by assigning a column."""


def read_tables(
    tables: Sequence[Table],
    game: AnyGame,
    armoury: Iterable[Weapon] = (),
    progress: Progress | None = None,
    *,
    scores: bool = False,
    powers: Iterable[Power] = (),
) -> Reading:
    """Weapons and powers are read first, so that fighters may have them; so may they any in `armoury` and `powers`.

    With `scores`, abilities are scores such as 16, and become modifiers such as +3.
    """
    reader = _Reader(game, armoury, powers)
    reading, wanted = reader.reading, [table for table in tables if table.wanted]
    if not wanted:
        raise BadInputError("no table is chosen for import")
    if any(table.sideways for table in wanted):
        raise BadInputError("the headers run down the first column; transpose the table, so that each entry is a row")
    if not any("name" in table.keys for table in wanted):
        raise NoNamesError(
            "no column is headed Name, and so none gives the names; add a row of headers, such as Name, HP"
        )
    done, total = 0, sum(len(table.rows) for table in wanted)
    if not total:
        raise BadInputError("there are no rows under the headers")
    check_size(total, spare=0)
    for table in sorted(wanted, key=lambda table: table.kind == "fighter"):
        reading.problems += [Problem(table, row.number, _ABOVE) for row in table.above if notices.has_figures(row)]
        plan = Plan(table, game, reader.armoury.item, scores)
        for row in table.rows:
            try:
                reader.row(plan, row)
            except BadInputError as error:
                reading.problems.append(_problem(plan, row, error))
            done += 1
            if progress and (done % _STRIDE == 0 or done == total):
                progress(done, total)
    places = {table: place for place, table in enumerate(tables)}
    reading.problems.sort(key=lambda problem: (places[problem.table], problem.row))
    left_out = {(each.table, each.row) for each in reading.problems}
    reading.notices = list(notices.about(tables, game, left_out, reader.noticed, scores))
    return reading


def _problem(plan: Plan, row: Row, error: BadInputError) -> Problem:
    column = plan.at_fault(error)
    if column is not None:
        return Problem(plan.table, row.number, f"{plan.place(column)}: {error.problem}", column)
    where = plan.known[error.field].title if error.field in plan.known else error.field
    return Problem(plan.table, row.number, f"{where}: {error.problem}" if where else error.problem)


class _Reader:
    def __init__(self, game: AnyGame, armoury: Iterable[Weapon], powers: Iterable[Power]) -> None:
        self.game, self.reading, self.blank = game, Reading(game), game.blank()
        self.armoury = Armoury((*game.weapons, *armoury))
        self.bundled, self.book = set(game.weapons), {fold(weapon.name): weapon for weapon in game.weapons}
        self.defined: dict[str, int] = {}
        self.powers = {fold(power.name): power for power in powers}
        self.power_rows: dict[str, int] = {}
        self.noticed: notices.Noticed = {}

    def row(self, plan: Plan, row: Row) -> None:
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
        if plan.table.kind == "power":
            self.power(plan, row, power_of(self.blank, plan, row, exact=bool(named)))
            return
        aside: set[int] = set()
        while True:
            try:
                draft = plan.draft(row, bool(named), aside)
                self.take(plan, row, draft, exact=bool(named))
                break
            except BadInputError as error:
                column = plan.at_fault(error)
                if named or column is None or column in aside or not plan.is_detail(column, row):
                    raise
                aside.add(column)
        for notice in dict.fromkeys(draft.notices):
            self.noticed.setdefault(plan.table, {}).setdefault(notice, []).append(row.number)

    def take(self, plan: Plan, row: Row, draft: Draft, exact: bool) -> None:
        if "name" not in draft.sheet:
            raise BadInputError("this row has no name", "name")
        if not exact:
            _check_entry(plan, row, draft.sheet)
        sheet = plan.finish(draft, row, exact)
        if plan.table.kind == "weapon":
            self.weapon(plan, row, sheet)
        else:
            self.fighter(plan, row, sheet, draft)

    def weapon(self, plan: Plan, row: Row, sheet: Sheet) -> None:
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

    def power(self, plan: Plan, row: Row, power: Power) -> None:
        if first := self.power_rows.get(fold(power.name)):
            raise BadInputError(f"“{power.name}” is already in row {first}", "name")
        self.power_rows[fold(power.name)], self.powers[fold(power.name)] = row.number, power
        self.reading.powers.append(Found(plan.table, row.number, sheet_of(power)))

    def in_full(self, given: object) -> object:
        """The figures of a power that a fighter's row names, if they are known."""
        known = self.powers.get(fold(given)) if isinstance(given, str) else None
        return sheet_of(known) if known else given

    def fighter(self, plan: Plan, row: Row, sheet: Sheet, draft: Draft) -> None:
        if "powers" in sheet:
            sheet["powers"] = list(map(self.in_full, sheet["powers"]))
        count = read_value(plan.known["count"], sheet.pop("count", 1))
        if "hp" in sheet and "max_hp" not in sheet:
            sheet["max_hp"] = sheet.pop("hp")
        own = [read_weapon(self.blank.weapon_type, each) for each in sheet.pop("figures", ())]
        # Where a table gives each fighter's own figures, as the library's exports do, any other weapon is the book's.
        usual = self.book if "figures" in plan.table.keys else {}
        at_hand = usual | {fold(weapon.name): weapon for weapon in own}
        if "weapons" in sheet and not usual:
            sheet["weapons"] = [self.without_dice(each, draft.notices) for each in sheet["weapons"]]
        carried = self.carried(sheet, plan.fields, at_hand)
        fighter, _ = read_fighter(*bring_powers(replace(self.blank, armoury=carried), sheet), Id("c1"))
        draft.notices += self.game.import_warnings(fighter, carried, draft.written)
        homebrew = tuple([weapon for weapon in carried if weapon not in self.bundled])
        self.reading.fighters.append(
            Found(plan.table, row.number, _as_read(sheet, fighter, plan.fields), count, homebrew)
        )

    def without_dice(self, item: object, said: list[str]) -> object:
        """The name of the weapon that “Bite 1d6” stands for. It is made, unless one has that name and those dice."""
        if not isinstance(item, str) or self.armoury.find(item) or not (found := WITH_DICE.fullmatch(item)):
            return item
        name = found["name"].strip()
        same = self.armoury.by_name.get(fold(self.armoury.find(name) or ""))
        like = same or (self.armoury.kin(name) if LAUNCHER.search(name) else None)
        try:
            dice = str(parse(found["dice"]))
            if same and dice in same.damages().values():
                return same.name
            if like:
                figures = {key: value for key, value in sheet_of(like).items() if key != "sample"}
                figures |= {key: dice for key, value in figures.items() if key.endswith("damage") and value}
                figures["name"] = f"{same.name} {dice}" if same else name
            elif LAUNCHER.search(name):
                raise BadInputError(f"“{name}” needs more figures than its dice; make or import it first")
            else:
                figures = self.game.weapon_from_row({"name": name, "damage": dice}, {})
            weapon = read_weapon(self.blank.weapon_type, figures)
        except BadInputError as error:
            raise BadInputError(error.problem, "weapons") from None
        self.armoury.add(weapon)
        said.append(f"{weapon.name} is made {f'like {like.name}' if like else 'as a melee weapon'}, for {dice}")
        return weapon.name

    def carried(self, sheet: Sheet, known: dict[str, Field], own: dict[str, Weapon]) -> tuple[Weapon, ...]:
        carried: dict[str, Weapon] = {}
        for key, value in sheet.items():
            if key in known and known[key].role == "weapon":
                unknown: list[str] = []
                for name in value if isinstance(value, list) else [value]:
                    if not isinstance(name, str):
                        raise BadInputError("expected the names of weapons", key)
                    weapon = own.get(fold(name)) or self.armoury.by_name.get(fold(name))
                    if weapon is None:
                        unknown.append(name)
                    else:
                        carried[weapon.name] = weapon
                if unknown:
                    first, *others = dict.fromkeys(unknown)
                    also = f" (also unknown: {notices.some([f'“{each[:80]}”' for each in others])})" if others else ""
                    raise BadInputError(self.armoury.unknown(first) + also, key)
        return tuple(carried.values())


def _check_entry(plan: Plan, row: Row, sheet: Sheet) -> None:
    """Refuse a row that is neither a fighter nor a weapon."""
    name = sheet["name"][:80]
    if squash(name) in _TOTALS:
        raise BadInputError(f"“{name}” looks like a row of totals")
    if sum(map(bool, row.cells)) == 1 and plan.expects_figures:
        plan.heed(name)
        raise BadInputError(f"“{name}” has no figures: it may be a heading or a remark")
    if plan.table.kind == "fighter" and not plan.is_fighter(row, sheet):
        raise BadInputError(
            f"“{name}” does not look like a {plan.game.fighter_key} or a weapon: it has no HP or damage"
        )


def _as_read(sheet: Sheet, struct: Struct, known: dict[str, Field]) -> Sheet:
    """The keys that the row gave, spelt as the engine spells them."""

    def spelt(key: str) -> Any:
        if key not in known or key == "powers" or (known[key].kind == "list" and not known[key].title):
            return sheet[key]
        value = getattr(struct, known[key].attribute)
        return list(value) if isinstance(value, tuple) else to_builtins(value)

    return {key: spelt(key) for key in ("name", *sheet)}
