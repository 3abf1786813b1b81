"""Finds entries in the library: one game's list, with a search, a filter and an order."""

from typing import get_args

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QStackedWidget, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from fracas.core.game import AnyGame
from fracas.errors import FracasError
from fracas.games import GAMES
from fracas.grammar import plural
from fracas.narration.wording import sentence
from fracas.session.library import EntryKind, LibraryEntry
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.library.listing import Listing
from fracas_ui.models.rows import Index
from fracas_ui.widgets import plain
from fracas_ui.widgets.editors import combo
from fracas_ui.widgets.layouts import column, row
from fracas_ui.widgets.table import RowTable

FIRST_STEPS = "Make something new, import a table, or keep someone from a fight."


class _Names(QStyledItemDelegate):
    """A long name is cut in the middle, since its end tells it from its copies."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideMiddle


class Browser(QWidget):
    """`trouble` is why the library cannot be read, if it cannot."""

    changed = Signal()  # what is listed, or what is chosen

    def __init__(self, library_controller: LibraryController, game: AnyGame | None) -> None:
        super().__init__()
        self._library_controller, self.trouble = library_controller, ""
        self.games = combo("Game", [(each.title, each.id) for each in GAMES.values()])
        self.games.setMinimumContentsLength(15)
        self.games.setCurrentIndex(self.games.findData(game.id if game else self._last_game()))
        kinds = [(plural(kind).capitalize(), kind) for kind in get_args(EntryKind)]
        self.kinds = combo("Show", [("Everything", ""), *kinds])
        self.kinds.setMinimumContentsLength(11)
        self.search = QLineEdit(placeholderText="Search names, sides, weapons and notes", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.sorting = combo(
            "Sort by", [(f"By {word}", place) for place, word in enumerate(("name", "kind", "HP", "details"))]
        )
        self.model = Listing(self.game, self)
        self.view = RowTable(self.model, "Entries", padding=10)
        self.empty, self._pages = plain.label(role="muted", wrap=True), QStackedWidget()
        self._fit_view()
        self.games.currentIndexChanged.connect(self.load)
        self.kinds.currentIndexChanged.connect(self._narrow)
        self.search.textChanged.connect(self._narrow)
        self.sorting.currentIndexChanged.connect(self._sort)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._sorted)
        self.view.selectionModel().selectionChanged.connect(self.changed)
        library_controller.changed.connect(self.load)

    def _last_game(self) -> str:
        try:
            kept = [key[0] for key in self._library_controller.library.entries if key[0] in GAMES]
        except FracasError:
            kept = []
        return kept[-1] if kept else next(iter(GAMES))

    def _fit_view(self) -> None:
        self.view.setSelectionMode(RowTable.SelectionMode.ExtendedSelection)
        self.view.setItemDelegateForColumn(0, _Names(self))
        header = self.view.horizontalHeader()
        header.setStretchLastSection(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        for place, letters in enumerate((34, 14, 9)):
            self.view.setColumnWidth(place, letters * self.fontMetrics().averageCharWidth())
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.empty.setMargin(24)
        self._pages.addWidget(self.view)
        self._pages.addWidget(self.empty)

    def lay_out(self, beside: QLayout) -> None:
        top = row(self.games, self.kinds, self.search, self.sorting, grow=self.search)
        below = row(self._pages, beside, grow=self._pages, spacing=10)
        self.setLayout(column(top, below, grow=below, spacing=10))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.focusWidget() is self.search:
            self.view.setFocus()
        else:
            super().keyPressEvent(event)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.games.currentData()]

    @property
    def chosen(self) -> list[LibraryEntry]:
        spans = sorted((span.top(), span.bottom() + 1) for span in self.view.selectionModel().selection().toList())
        return [entry for top, end in spans for entry in self.model.shown[top:end]]

    def load(self) -> None:
        was = self.chosen
        try:
            entries, self.trouble = self._library_controller.entries(self.game), ""
        except FracasError as error:
            entries = []
            self.trouble = f"{sentence(str(error))}\n\nThe file is left as it is, and nothing can be kept."
        self.kinds.setItemText(1, plural(self.game.fighter_key).capitalize())
        self.model.fill(self.game, entries)
        self.select(was[0] if was else None)

    def _narrow(self) -> None:
        self.model.narrow(self.search.text(), self.kinds.currentData())
        self.select(None)

    def _sort(self, place: int) -> None:
        self.view.horizontalHeader().setSortIndicator(place, Qt.SortOrder.AscendingOrder)

    def _sorted(self, place: int, order: Qt.SortOrder) -> None:
        was = self.chosen
        with QSignalBlocker(self.sorting):
            self.sorting.setCurrentIndex(place)
        self.model.sort(place, order)
        self.select(was[0] if was else None)

    def reveal(self, entry: LibraryEntry) -> None:
        """Go to an entry, even one that the search hides."""
        if entry not in self.model.shown:
            self.search.clear()
            self.kinds.setCurrentIndex(0)
        self.select(entry)

    def select(self, entry: LibraryEntry | None) -> None:
        """Go to an entry, or to the first."""
        shown, key = self.model.shown, entry.key if entry else None
        place = next((place for place, each in enumerate(shown) if each.key == key), 0) if key else 0
        flags = QItemSelectionModel.SelectionFlag
        self.view.selectionModel().setCurrentIndex(self.model.index(place, 0), flags.ClearAndSelect | flags.Rows)
        self._pages.setCurrentWidget(self.view if shown else self.empty)
        hint = f"Nothing is kept for {self.game.title} yet.\n\n{FIRST_STEPS}"
        self.empty.setText(self.trouble or ("Nothing here matches." if self.model.all else hint))
        plain.set_role(self.empty, "error" if self.trouble else "muted")
        self.changed.emit()
