"""What the GM keeps between sessions. Entries are copied into a fight, so a change here never reaches an old one."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fracas import folders
from fracas.core.fight import AnyFight
from fracas.core.fighter import IN_THE_WINDOW, Fighter, Weapon
from fracas.core.game import AnyGame
from fracas.core.powers import Power
from fracas.core.roster import Join
from fracas.core.saves import read_saves
from fracas.core.schema import Sheet, fields, sheet_of
from fracas.core.sheets import (
    SEAT_KEYS,
    bring_powers,
    fighter_sheet,
    names_apart,
    read_fighter,
    read_weapon,
    stem,
    travelling,
    with_weapon,
)
from fracas.errors import BadInputError, FracasError, at, fold
from fracas.games import game_of
from fracas.ids import Id
from fracas.session import migrations
from fracas.session.disk import cause, decode_versioned, read_bytes, write_atomic

FORMAT, VERSION = "fracas-library", 2
MAX_BYTES = 200_000_000
EntryKind = Literal["fighter", "weapon", "power", "encounter"]
Key = tuple[str, EntryKind, str]


class LibraryEntry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`sheet` is as in an encounter file, with any powers in full. `figures` are a fighter's homebrew weapons."""

    game: str
    kind: EntryKind
    sheet: Sheet
    figures: tuple[Sheet, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.sheet.get(self._name_key), str):
            raise ValueError("an entry has no name")

    @property
    def _name_key(self) -> str:
        return "title" if self.kind == "encounter" else "name"

    @property
    def name(self) -> str:
        return str(self.sheet[self._name_key])

    @property
    def key(self) -> Key:
        return self.game, self.kind, fold(self.name)

    def renamed(self, name: str) -> "LibraryEntry":
        return replace(self, sheet=self.sheet | {self._name_key: name})


class Edit(Struct, frozen=True):
    """What stands under one key before and after; None for nothing."""

    key: Key
    before: LibraryEntry | None
    after: LibraryEntry | None

    @property
    def inverse(self) -> "Edit":
        return Edit(self.key, self.after, self.before)


class _File(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    entries: list[LibraryEntry]


class Library:
    """One file, which other windows may change too. A writer holds the lock file around `change`."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folders.data() / "library.json"
        self.entries: dict[Key, LibraryEntry] = {}
        self._data: bytes | None = None
        self._backed_up = False  # a copy is kept of the file as it was before this window first changed it

    def refresh(self) -> bool:
        """Catch up with the file, and say whether it had changed. Raises BadInputError if it cannot be read."""
        with at(f"The library ({self.path})"):
            try:
                data = read_bytes(self.path, MAX_BYTES) if self.path.exists() else None
            except OSError as error:
                raise BadInputError(f"this could not be read: {error.strerror}") from None
            if data == self._data:
                return False
            listed = [] if data is None else decode_versioned(data, _File, FORMAT, VERSION, migrations.LIBRARY).entries
            entries = {entry.key: entry for entry in listed}
            if len(entries) < len(listed):
                raise BadInputError("this is damaged: two entries have the same name")
        self.entries, self._data = entries, data
        return True

    def make_folder(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FracasError(f"The library's folder could not be made: {cause(error)}.") from None

    def change(self, edits: Sequence[Edit]) -> None:
        """Make the edits on the file as it now stands; or raise FracasError, and make none."""
        self.refresh()
        entries = dict(self.entries)
        for edit in edits:
            now = entries.get(edit.key)
            if now != edit.before and now != edit.after:
                name = next(entry.name for entry in (now, edit.before, edit.after) if entry)
                raise FracasError(f"“{name}” was changed in another window, so it is left as it is there.")
            if edit.after:
                entries[edit.key] = edit.after
            else:
                entries.pop(edit.key, None)
        data = msgspec.json.encode(_File(FORMAT, VERSION, list(entries.values())))
        if len(data) > MAX_BYTES:
            raise FracasError(f"The library holds at most {MAX_BYTES // 1_000_000} MB.")
        self.make_folder()
        if self._data and not self._backed_up:
            write_atomic(self.path.with_suffix(".earlier.json"), self._data)
        self._backed_up = True
        write_atomic(self.path, data)
        self.entries, self._data = entries, data

    def putting(self, entries: Iterable[LibraryEntry]) -> list[Edit]:
        """The edits that add entries, each in place of any with its name."""
        return [Edit(entry.key, old, entry) for entry in entries if (old := self.entries.get(entry.key)) != entry]

    def updating(self, fight: AnyFight, fighter: Fighter) -> tuple[LibraryEntry, LibraryEntry] | None:
        """The entry that a fighter came from, and what it would become. “Ghoul 2” may have come from Ghoul."""
        new = entry_of(fight, fighter.id)
        for name in filter(None, (fighter.name, fighter.character, stem(fighter.name))):
            if old := self.entries.get(new.renamed(name).key):
                sheet = {key: value for key, value in new.sheet.items() if key != "group"}
                new = replace(new, sheet=sheet | {key: old.sheet[key] for key in old.sheet.keys() & {"group"}})
                return old, new if name in (fighter.name, fighter.character) else new.renamed(old.name)
        return None

    def keeping(self, fight: AnyFight, fighters: Iterable[Fighter]) -> list[tuple[LibraryEntry | None, LibraryEntry]]:
        """For each fighter, any entry that it came from and what would be kept. A group's kind is kept once."""
        found: dict[object, tuple[LibraryEntry | None, LibraryEntry]] = {}
        for fighter in fighters:
            old, new = self.updating(fight, fighter) or (None, entry_of(fight, fighter.id))
            if old is None and "group" in new.sheet and not fighter.player and stem(new.name) != new.name:
                alone = {key: value for key, value in new.sheet.items() if key != "group"}
                new = replace(new, sheet=alone).renamed(stem(new.name))
            found.setdefault(new.key, (old, new))
        return list(found.values())

    def apart(self, entry: LibraryEntry) -> LibraryEntry:
        """The entry under a name that is free: its own, or that with (2), (3) and so on."""
        return next(each for each in map(entry.renamed, names_apart(entry.name)) if each.key not in self.entries)


def _lean(struct: type, sheet: Sheet, unwanted: Iterable[str] = ()) -> Sheet:
    known, left_out = fields(struct), set(unwanted)
    return {
        key: value
        for key, value in sheet.items()
        if key not in left_out and (tuple(value) if isinstance(value, list) else value) != known[key].default
    }


def weapon_entry(game: AnyGame, sheet: Sheet) -> LibraryEntry:
    """From a sheet that has been checked."""
    return LibraryEntry(game.id, "weapon", _lean(game.fight_type.weapon_type, sheet))


def power_entry(game: AnyGame, sheet: Sheet) -> LibraryEntry:
    """From a sheet that has been checked."""
    return LibraryEntry(game.id, "power", _lean(Power, sheet))


def fighter_entry(game: AnyGame, sheet: Sheet, figures: Iterable[Weapon]) -> LibraryEntry:
    """From a sheet that has been checked. The fighter is kept rested."""
    struct = game.fight_type.fighter_type
    homebrew = sorted(figures, key=lambda weapon: weapon.name)
    if (saves := sheet.get("saves")) and isinstance(saves, str):
        sheet = sheet | {"saves": dict(read_saves(saves))}
    return LibraryEntry(
        game.id,
        "fighter",
        _lean(struct, sheet, (*struct.reset_by_rest, *SEAT_KEYS, "reserve")),
        tuple(map(sheet_of, homebrew)),
    )


def entry_of(fight: AnyFight, fighter_id: Id) -> LibraryEntry:
    game, fighter = game_of(fight), fight.listed(fighter_id) or fight.fighter(fighter_id)
    sheet, weapons = travelling(fight, fighter_sheet(fight, fighter, rested=True))
    return fighter_entry(game, sheet, (each for each in weapons if each not in game.weapons))


def alone(game: AnyGame, entry: LibraryEntry) -> AnyFight:
    """A scratch fight that holds only this fighter, for editing it."""
    fight = game.blank()
    for sheet in entry.figures:
        fight = with_weapon(fight, read_weapon(fight.weapon_type, sheet))
    fight, sheet = bring_powers(fight, entry.sheet)
    fighter, seat = read_fighter(fight, sheet, Id("c1"))
    scratch: AnyFight = replace(fight, fighters=(fighter,), seats=(seat,), turn=fighter.id, joined=1, setting_up=True)
    return scratch


def joins(fight: AnyFight, entries: Sequence[LibraryEntry], count: int = 1) -> list[Join]:
    """The commands that bring so many of each of these fighters into a fight."""
    game = game_of(fight)
    usual = IN_THE_WINDOW | {key: fields(fight.fighter_type)[key].default for key in game.exclusive}
    return fitted(
        fight, [Join(combatant=usual | each.sheet, figures=each.figures, count=count, number=True) for each in entries]
    )


def fitted(fight: AnyFight, newcomers: Sequence[Join]) -> list[Join]:
    """Whoever asks for what only one may have, such as a colour, and finds it taken, is given a free one."""
    fitting = list(newcomers)
    for key in game_of(fight).exclusive:
        field = fields(fight.fighter_type)[key]
        free = [each for each in field.choices if all(getattr(old, field.attribute) != each for old in fight.fighters)]
        served, waiting = [], []
        for join in fitting:
            if join.count == 1 and join.combatant.get(key) in free:
                free.remove(join.combatant[key])
                served.append(join)
            else:
                waiting.append(replace(join, combatant={k: v for k, v in join.combatant.items() if k != key}))
        fitting = served + waiting
    return fitting
