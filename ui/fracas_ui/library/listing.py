"""The library's entries as a table, searched and sorted."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from fracas.core.game import AnyGame
from fracas.core.schema import fields
from fracas.formats import map_picture
from fracas.formats.imports.vocabulary import unaccented
from fracas.gameplay.power_stock import readable
from fracas.narration.power_text import power_text
from fracas.session.library import LibraryEntry
from fracas_ui.models.rows import ROOT, Index, Role
from fracas_ui.widgets.plain import tip

HEADINGS = ("Name", "Kind", "HP", "Details")

_UNSEARCHED = ("map", "rulings", "spent", map_picture.KEY)


def _words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join([_words(item) for item in value])
    if isinstance(value, dict):  # something with a name, or else saves
        saves = (f"{name} {bonus:+}" for name, bonus in value.items() if isinstance(bonus, int))
        return str(value.get("name") or ", ".join(saves))
    return str(value)


class Listing(QAbstractTableModel):
    def __init__(self, game: AnyGame, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.game = game
        self.all: list[LibraryEntry] = []
        self.shown: list[LibraryEntry] = []
        self._texts: dict[int, str] = {}  # what a search looks in, by the entry's identity
        self._words: list[str] = []
        self._kind, self._column, self._descending = "", 0, False

    def fill(self, game: AnyGame, entries: list[LibraryEntry]) -> None:
        self.game, self.all, self._texts = game, entries, {}
        self._arrange()

    def narrow(self, search: str, kind: str) -> None:
        self._words, self._kind = unaccented(search).split(), kind
        self._choose()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._descending = max(column, 0), order == Qt.SortOrder.DescendingOrder
        self._arrange()

    def _arrange(self) -> None:
        self.all.sort(key=_by_name, reverse=self._descending and not self._column)
        if self._column:
            keys: tuple[Callable[[LibraryEntry], Any], ...] = (
                self.kind_of,
                lambda entry: self._hp(entry) or 0,
                self.details,
            )
            self.all.sort(key=keys[self._column - 1], reverse=self._descending)
        self._choose()

    def _choose(self) -> None:
        shown = [entry for entry in self.all if entry.kind == self._kind] if self._kind else list(self.all)
        if self._words and not self._texts:
            self._texts = {
                id(entry): unaccented(_words([value for key, value in entry.sheet.items() if key not in _UNSEARCHED]))
                for entry in self.all
            }
        for word in self._words:
            shown = [entry for entry in shown if word in self._texts[id(entry)]]
        if self._words:  # the name that was typed comes first, then names that hold its words, then the rest
            names = {id(entry): unaccented(entry.name) for entry in shown}
            shown.sort(key=lambda entry: not all(word in names[id(entry)] for word in self._words))
            shown.sort(key=lambda entry: names[id(entry)].split() != self._words)
        self.beginResetModel()
        self.shown = shown
        self.endResetModel()

    def kind_of(self, entry: LibraryEntry) -> str:
        return (self.game.fighter_key if entry.kind == "fighter" else entry.kind).capitalize()

    def _hp(self, entry: LibraryEntry) -> int | None:
        hp = entry.sheet.get("max_hp", fields(self.game.fight_type.fighter_type)["max_hp"].default)
        return hp if entry.kind == "fighter" and isinstance(hp, int) else None

    def details(self, entry: LibraryEntry) -> str:
        if entry.kind == "encounter":
            return _words(entry.sheet.get(self.game.fighter_key, []))
        if entry.kind == "power":
            powers = readable(self.game.blank(), [entry.sheet])
            return " · ".join(filter(None, (text for each in powers for text in (power_text(each), each.note))))
        fight_type = self.game.fight_type
        parts = []
        for key, field in fields(fight_type.weapon_type if entry.kind == "weapon" else fight_type.fighter_type).items():
            if key in entry.sheet and field.title and key not in ("name", "max_hp", "note"):
                title = "" if key in ("weapons", "powers") else field.title
                parts.append(title if entry.sheet[key] is True else f"{title} {_words(entry.sheet[key])}".strip())
        return " · ".join(filter(None, [*parts, " ".join(str(entry.sheet.get("note", "")).split())]))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return HEADINGS[section] if wanted else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        entry = self.shown[index.row()]
        text = (entry.name, self.kind_of(entry), str(self._hp(entry) or ""), self.details(entry))[index.column()]
        return text if role == Role.DisplayRole else tip(text[:600])


def _by_name(entry: LibraryEntry) -> tuple[str, int]:
    """Bandit 2 comes before Bandit 10."""
    name = unaccented(entry.name)
    stem = name.rstrip("0123456789")
    return stem, int(name[len(stem) :][:18] or 0)
