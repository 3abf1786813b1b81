"""The weapon table."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QCollator, QLocale, QObject, QSortFilterProxyModel, Qt
from PySide6.QtGui import QColor

from fracas.core.fighter import Weapon
from fracas.core.game import AnyGame
from fracas.narration.wording import explain, sentence, words
from fracas_ui.models.rows import Index, Role, RowsModel
from fracas_ui.platform import theme
from fracas_ui.widgets.plain import tip


class WeaponRow(Struct, frozen=True):
    id: str
    cells: tuple[str, ...]
    help: str
    lock: str


class WeaponModel(RowsModel[WeaponRow]):
    """`lock` says why a weapon cannot be picked, if it cannot."""

    def __init__(
        self,
        game: AnyGame,
        weapons: Callable[[], Sequence[Any]],
        parent: QObject,
        lock: Callable[[Any], str] = lambda weapon: "",
    ) -> None:
        self.headers = ("Weapon", *(game.weapons[0].columns() if game.weapons else ()))
        super().__init__(lambda: [_row(game, weapon, lock(weapon)) for weapon in weapons()], parent)

    def cell(self, row: WeaponRow, column: int, role: int) -> Any:
        if role == Role.DisplayRole:
            return row.cells[column] if column < len(row.cells) else ""
        if role == Role.ToolTipRole:
            return tip(row.help)
        if role == Role.DecorationRole and row.lock and column == 0:
            return theme.icon("lock")
        return QColor(theme.colours().muted) if role == Role.ForegroundRole and row.lock else None


@lru_cache(maxsize=1024)
def weapon_help(game: AnyGame, weapon: Weapon) -> str:
    figures = "; ".join(f"{title} {value}" for title, value in weapon.columns().items() if value)
    terms = (f"{words(term)}: {explain(game, term)}" for term in weapon.terms())
    return "\n".join(filter(None, (f"{weapon.name}. {figures}", *terms, weapon.note)))


def _row(game: AnyGame, weapon: Weapon, lock: str) -> WeaponRow:
    help = f"{sentence(lock)}\n" * bool(lock) + weapon_help(game, weapon)
    return WeaponRow(weapon.name, (weapon.name, *weapon.columns().values()), help, lock)


class WeaponSearch(QSortFilterProxyModel):
    """Searches every column, and sorts 2 before 10."""

    def __init__(self, source: WeaponModel) -> None:
        super().__init__(source)
        self._collator = QCollator(QLocale(QLocale.Language.English))
        self._collator.setNumericMode(True)
        self.setFilterKeyColumn(-1)
        self.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setSourceModel(source)

    def lessThan(self, left: Index, right: Index) -> bool:
        return self._collator.compare(str(left.data()), str(right.data())) < 0
