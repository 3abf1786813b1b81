"""The library's only writer. Each change is saved at once, and can be undone."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtGui import QUndoStack

from fracas.core.fight import AnyFight
from fracas.core.fighter import Weapon
from fracas.core.game import AnyGame
from fracas.core.schema import Sheet
from fracas.core.sheets import read_weapon
from fracas.errors import BadInputError, FracasError
from fracas.formats.encounter_file import document_of
from fracas.games import game_of
from fracas.ids import Id
from fracas.session.library import Edit, Library, LibraryEntry, entry_of, weapon_entry
from fracas.session.pictures import Pictures
from fracas_ui.controller.undo import AppliedCommand

WAIT_MS = 5_000


class LibraryController(QObject):
    """Its methods raise FracasError. An undo or a redo has no caller to tell, and emits `failed`."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.stack = QUndoStack(self)

    @cached_property
    def _library(self) -> Library:
        return Library()

    @property
    def library(self) -> Library:
        """As it stands on the disk, with whatever other windows have done to it."""
        self._library.refresh()
        return self._library

    def entries(self, game: AnyGame) -> list[LibraryEntry]:
        return [entry for entry in self.library.entries.values() if entry.game == game.id]

    def armoury(self, game: AnyGame) -> list[Weapon]:
        """What cannot be read is not offered, and does not stop a fight; the library's own window says why."""
        weapons = []
        with suppress(BadInputError):
            for entry in self.entries(game):
                if entry.kind == "weapon":
                    with suppress(BadInputError):
                        weapons.append(read_weapon(game.fight_type.weapon_type, entry.sheet))
        return weapons

    def powers(self, game: AnyGame) -> list[Sheet]:
        """A library that cannot be read offers none."""
        with suppress(BadInputError):
            return [entry.sheet for entry in self.entries(game) if entry.kind == "power"]
        return []

    def keep_fighter(self, fight: AnyFight, fighter_id: Id) -> str:
        return self.keep(entry_of(fight, fighter_id))

    def keep_encounter(self, title: str, fight: AnyFight, pictures: Pictures | None = None) -> str:
        return self.keep(LibraryEntry(game_of(fight).id, "encounter", document_of(title, fight, pictures)))

    def keep_weapon(self, game: AnyGame, sheet: Sheet) -> None:
        self.put([weapon_entry(game, sheet)], f"keep {sheet['name']}")

    def keep(self, entry: LibraryEntry) -> str:
        """Add an entry beside any other of its name, and say so."""
        library = self.library
        if library.entries.get(entry.key) == entry:
            return f"{entry.name} is already in the library."
        kept = library.apart(entry)
        self.put([kept], f"keep {kept.name}")
        return f"{entry.name} is kept in the library{'' if kept.name == entry.name else f', as {kept.name}'}."

    def put(self, entries: Iterable[LibraryEntry], label: str) -> None:
        self._do(self.library.putting(entries), label)

    def replace(self, old: LibraryEntry | None, new: LibraryEntry) -> None:
        """Save an edited entry or, with no `old`, a new one."""
        if old and old.key == new.key:
            edits = [Edit(old.key, old, new)] if old != new else []
        elif new.key in self.library.entries:
            raise BadInputError(f"the library already has “{new.name}”; pick another name", "name")
        else:
            edits = [*([Edit(old.key, old, None)] if old else []), Edit(new.key, None, new)]
        self._do(edits, f"{'edit' if old else 'add'} {new.name}")

    def delete(self, entries: Sequence[LibraryEntry]) -> None:
        self._do([Edit(entry.key, entry, None) for entry in entries], f"delete {named(entries)}")

    def _do(self, edits: list[Edit], label: str) -> None:
        if edits:
            self.write(edits)
            self.stack.push(_Made(self, edits, label))
            self.changed.emit()

    def write(self, edits: Sequence[Edit]) -> None:
        self._library.make_folder()
        lock = QLockFile(f"{self._library.path}.lock")
        if not lock.tryLock(WAIT_MS):
            busy = lock.error() == QLockFile.LockError.LockFailedError
            raise FracasError(
                "Another window is saving the library; try again."
                if busy
                else f"The library could not be saved: its folder, {self._library.path.parent}, cannot be written to."
            )
        try:
            self._library.change(edits)
        finally:
            lock.unlock()


def named(entries: Sequence[LibraryEntry]) -> str:
    return entries[0].name if len(entries) == 1 else f"{len(entries):,} entries"


class _Made(AppliedCommand):
    """Edits that have been saved. If taking them back fails, they stay, and the step leaves the stack."""

    def __init__(self, library_controller: LibraryController, edits: list[Edit], label: str) -> None:
        super().__init__(label)
        self._library_controller, self._edits = library_controller, edits

    def undo(self) -> None:
        inverse = [edit.inverse for edit in reversed(self._edits)]
        try:
            self._library_controller.write(inverse)
        except FracasError as error:
            self.setObsolete(True)
            self._library_controller.failed.emit(str(error))
        else:
            self._edits = inverse
            self._library_controller.changed.emit()
