"""Turns one row into a sheet. A side detail that cannot be read goes to the note; anything else spoils the row."""

import re
from collections.abc import Callable, Container

from msgspec import Struct, field

from fracas.core.game import AnyGame
from fracas.core.schema import Field, Sheet, fields
from fracas.errors import BadInputError
from fracas.formats.imports.armoury import LAUNCHER
from fracas.formats.imports.grid import Row, letter
from fracas.formats.imports.tables import Table
from fracas.formats.imports.values import (
    YES,
    as_modifier,
    has_dice,
    is_signed,
    join_dice,
    nearest_choice,
    read_cell,
    read_list,
)
from fracas.formats.imports.vocabulary import columns, is_ability, says_modifier, says_who, squash, struct_of

_NO_FIGURES = {"", "name", "note", "game", "count", "level", "size"}  # spells and goods have these too
_DETAILS = {"powers", "saves", "resist", "immune", "vulnerable", "speed", "group", "reserve", "damage_type"}
_NOT_FEET = re.compile(r"(?<![^\W\d])(?:m|met(?:re|er)s?|yds?|yards?|squares?|sq|spaces?|hex(?:es)?)\b", re.IGNORECASE)
_QUALIFIED = re.compile(r"[0-9]|\b(?:from|except|unless|non)", re.IGNORECASE)  # as in “fire 5”
_BRISK = 15  # no bonus is as high, and few walk fewer feet
_GOODS = re.compile(r"cost|price|rarity")
_SHOOTS = re.compile(r"\b(?:ranged|ammunition|reload)\b|^range(?: increment)? [0-9]", re.IGNORECASE)
_AT_HAND = re.compile(r"\b(?:melee|reach|touch)\b", re.IGNORECASE)
_SECOND_FIGURE = re.compile(r"([0-9]{1,5})(?: ?ft\.?)? ?(?:/|;|, |or |\((?![^)]*[0-9]d[0-9]))\D*[0-9].*", re.DOTALL)
_FLAGS = ("ranged", "isranged", "rangedweapon", "ammunition", "missile", "ismissile", "projectile")
_UNITS = dict.fromkeys(("speed", "range", "reach"), ("ft", "feet", "")) | dict.fromkeys(("hp", "max_hp"), ("hp",))
_HP_DICE = re.compile(r"\(([0-9]*d[-+0-9d ]+)\)", re.IGNORECASE)
_SHORT = 100  # a longer cell is prose, and may mention anything


class CellError(BadInputError):
    def __init__(self, error: BadInputError, column: int) -> None:
        super().__init__(error.problem)
        self.column = column


class Draft(Struct):
    """A row's values by key; each as `written`, after its header; lines for its note; and what the GM is told."""

    sheet: Sheet = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def set_aside(self, title: str, text: str) -> None:
        self.notices.append(f"{title}: what this game has no place for is kept in the note")
        self.remarks.append(f"{title}: {' '.join(text.split())[:500]}")


class Plan:
    """What is the same for every row of a table. `weapon_named` finds a weapon that a fighter carries."""

    def __init__(self, table: Table, game: AnyGame, weapon_named: Callable[[str], str | None], scores: bool) -> None:
        self.table, self.headers, self.game, self.weapon_named = table, table.headers, game, weapon_named
        self.known = columns(game, table.kind)
        self.fields = fields(struct_of(game, table.kind))
        self.used = [(column, self.known[key]) for column, key in enumerate(table.keys) if key]
        self.game_column = self.column_of("game")
        figures = set(table.keys) - {"", "name", "note"}
        self.expects_figures = len(figures) > 1 or (table.kind == "weapon" and bool(figures))
        self.scores = set(score_columns(table, game)) if scores else set()
        self.diceless = {column for column, meant in self.used if meant.role == "dice"}
        self.diceless -= {column for column in self.diceless if any(map(has_dice, table.samples[column]))}
        self.conditions = game.blank().condition_names
        # A table under the title “Ranged weapons” needs no column to say so.
        self.implied = self._said_by(table.title) | self._said_by(self.header_of("name"))
        # Cells past the last header are a shifted row, unless the whole column just lacks a header.
        width = len(table.header.cells)
        long = sum(len(row.cells) > width for row in table.rows)
        lists = any(each.kind == "list" for _, each in self.used)
        self.width = width if width and not any(table.keys[width:]) and (lists or long < len(table.rows)) else None

    def column_of(self, key: str) -> int | None:
        return self.table.keys.index(key) if key and key in self.table.keys else None

    def header_of(self, key: str) -> str:
        return "" if (column := self.column_of(key)) is None else self.headers[column]

    def place(self, column: int) -> str:
        return " ".join(self.headers[column].split())[:80] or f"column {letter(column)}"

    def _said_by(self, title: str) -> Sheet:
        chosen = {key: nearest_choice(each, title) for key, each in self.known.items() if each.kind == "choice"}
        weapons = self.table.kind == "weapon"
        return {key: word for key, word in chosen.items() if weapons and word in self.known[key].choices}

    def heed(self, heading: str) -> None:
        """A heading among the rows, such as “Martial ranged weapons”, holds for those below it."""
        self.implied = self._said_by(heading) or self._said_by(self.table.title)

    def at_fault(self, error: BadInputError) -> int | None:
        return error.column if isinstance(error, CellError) else self.column_of(error.field)

    def is_detail(self, column: int, row: Row) -> bool:
        """Whether the row means the same without this cell."""
        meant = self.known[self.table.keys[column]]
        if column >= len(row.cells) or not row.cells[column]:
            return False
        if meant.key == "range":
            return bool(_AT_HAND.search(row.cells[column])) or squash(row.cells[column]) == "ranged"
        if meant.key == "weapons":  # under “Attacks” stand bites and claws
            return squash(self.headers[column]) == "attacks"
        return meant.key in _DETAILS or (meant.key in self.game.side_details and meant.kind != "list")

    def draft(self, row: Row, exact: bool, aside: Container[int]) -> Draft:
        """In an `exact` table, our own, nothing is interpreted. The columns `aside` go to the note unread."""
        draft, notes = Draft(), []
        for column, meant in self.used:
            if column >= len(row.cells) or not (text := row.cells[column]):
                continue
            if column in aside:
                draft.set_aside(meant.title, text)
            elif meant.key == "note":
                label = (
                    f"{self.headers[column]}: " if self.table.keys.count("note") > 1 and self.headers[column] else ""
                )
                notes.append(label + read_cell(meant, text)[0])
            else:
                try:
                    self._read(draft, column, meant, row, exact)
                except BadInputError as error:
                    raise CellError(error, column) from None
        if notes:
            draft.sheet["note"] = "\n".join(notes)
        return draft

    def _read(self, draft: Draft, column: int, meant: Field, row: Row, exact: bool) -> None:
        key, sheet, text = meant.key, draft.sheet, row.cells[column]
        if key in ("resist", "immune", "vulnerable") and not exact and _QUALIFIED.search(text):
            raise BadInputError("this says more than a type of damage")
        if meant.kind == "list":
            items = read_list(text, self.weapon_named if meant.role == "weapon" else lambda _: None)
            if key == "traits":
                items = [item.get("name", "") if isinstance(item, dict) else item for item in items]
            sheet[key] = sheet.get(key, []) + items
            return
        if not exact:
            draft.written[key] = f"{self.headers[column] or meant.title}: {text}"
            if meant.kind == "number" and key in ("ac", "range") and (first := _SECOND_FIGURE.fullmatch(text)):
                draft.set_aside(meant.title, text)
                text = first[1]
            if key == "damage" and (counts := self.column_of("dice_count")) is not None:
                text = join_dice(row.cells[counts] if counts < len(row.cells) else "", text)
        value, remark = read_cell(meant, text, exact=exact)
        if value is None:
            return
        if not exact and column in self.diceless and str(value).isdigit() and not has_dice(text):
            raise BadInputError(f"“{text}” is a number, not dice; write them as in 1d6")
        if key == "speed" and not exact:
            is_bonus = key in self.game.fight_type.fighter_type.abilities
            if _NOT_FEET.search(draft.written[key]) or (is_bonus and (remark or value >= _BRISK)):
                raise BadInputError("this is another game's measure of speed")
        if is_ability(meant):
            value = as_modifier(value, remark, column in self.scores and not is_signed(text))
        if sheet.setdefault(key, value) != value:
            if key != "ac":
                raise BadInputError(f"“{text[:80]}” differs from another column that also means {meant.title}")
            draft.set_aside(meant.title, text)
        elif key in ("hp", "max_hp") and (dice := _HP_DICE.fullmatch(remark)):
            draft.remarks.append(f"HP dice: {dice[1]}")  # the number would be wrong once the HP are changed
        elif remark and squash(remark) not in _UNITS.get(key, ()):
            draft.remarks.append(f"{meant.title}: {' '.join(text.split())}")

    def finish(self, draft: Draft, row: Row, exact: bool) -> Sheet:
        """The sheet as the game reads it, with the words that it does not know in the note."""
        sheet = {key: value for key, value in draft.sheet.items() if key not in ("game", "dice_count")}
        if self.table.kind == "weapon":
            sheet = self.game.weapon_from_row(
                self.implied | ({} if exact else self._use(row, draft)) | sheet, draft.written
            )
        else:
            sheet = self.game.fighter_from_row(sheet)
        for key, value in sheet.items():
            if (meant := self.fields.get(key)) is None or not (meant.choices or key == "conditions"):
                continue
            if not isinstance(value, list):
                sheet[key] = nearest_choice(meant, value)
                continue
            sheet[key] = items = [nearest_choice(meant, item) for item in value]
            if key in self.game.side_details and not exact:
                known = set(map(squash, meant.choices or self.conditions))
                if foreign := [item for item in items if isinstance(item, str) and squash(item) not in known]:
                    draft.set_aside(self.known[key].title, ", ".join(foreign))
                    sheet[key] = [item for item in items if item not in foreign]
        if draft.remarks:
            sheet["note"] = "\n".join(filter(None, [sheet.get("note"), *draft.remarks]))
        return sheet

    def _use(self, row: Row, draft: Draft) -> Sheet:
        """Ranged, if a property or a spare column says so; or, where nothing says how it is used, its name does."""
        sheet, ranged = draft.sheet, self._said_by("ranged")
        if "damage" not in sheet or any(key.endswith("_damage") for key in sheet):
            return {}
        cells = [str(trait) for trait in sheet.get("traits", ())]
        for key, header, cell in zip(self.table.keys, self.headers, row.cells, strict=False):
            if key in ("", "group", "range") and len(cell) < _SHORT:
                cells.append("ranged" if squash(header) in _FLAGS and squash(cell) in YES else cell)
        if any(_SHOOTS.search(cell) and not _AT_HAND.search(cell) for cell in cells):
            return ranged
        said = not {"range", "group", *ranged}.isdisjoint(self.implied | sheet) or any(map(_AT_HAND.search, cells))
        if said or not LAUNCHER.search(sheet["name"]):
            return {}
        draft.notices.append("A weapon is taken as ranged for its name alone")
        return ranged

    def is_fighter(self, row: Row, sheet: Sheet) -> bool:
        """With no HP, a row is a fighter if its header says so, or if most of it is a fighter's figures."""
        if "hp" in sheet or "max_hp" in sheet or says_who(self.header_of("name")):
            return True
        keys, in_json = self.table.keys, self.table.header.number == 0  # where each entry has keys of its own
        if not in_json and (len(keys) == 1 or not {"hp", "max_hp", "side"}.isdisjoint(keys)):
            return True
        unused = [
            squash(header) for key, header, cell in zip(keys, self.headers, row.cells, strict=False) if cell and not key
        ]
        return len(set(sheet) - _NO_FIGURES) > len(unused) and not any(map(_GOODS.search, unused))


def score_columns(table: Table, game: AnyGame) -> list[int]:
    """The columns that may hold ability scores: those of abilities whose header does not say “modifier”."""
    known = columns(game, table.kind)
    return [
        column
        for column, (key, header) in enumerate(zip(table.keys, table.headers, strict=True))
        if key and is_ability(known[key]) and not says_modifier(header)
    ]
