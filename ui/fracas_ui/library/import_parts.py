"""What stands above and below an import's preview: its settings, and what the reading found."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QListWidgetItem, QWidget

from fracas.core.game import AnyGame
from fracas.formats.imports.reading import Problem
from fracas.formats.imports.sources import ENCODINGS
from fracas.formats.imports.tables import Table
from fracas.formats.imports.vocabulary import KINDS
from fracas.games import GAMES
from fracas.grammar import plural
from fracas.narration.wording import sentence
from fracas_ui.library.destinations import FIGHT, NEW, TITLES
from fracas_ui.platform import theme
from fracas_ui.widgets import plain
from fracas_ui.widgets.editors import combo
from fracas_ui.widgets.layouts import STRETCH, column, holding, row

LISTED = 1_000


def pick(box: QComboBox, value: str) -> None:
    """Show a value without acting on it."""
    with QSignalBlocker(box):
        box.setCurrentIndex(box.findData(value))


class Settings(QWidget):
    """Its methods emit no signal: only the GM's own choices do."""

    def __init__(self) -> None:
        super().__init__()
        self.games = combo("Game", [(game.title, game.id) for game in GAMES.values()])
        self.places = combo("Import into", [(title, place) for place, title in TITLES.items()])
        self.encodings = combo("Encoding", [(title, name) for name, title in ENCODINGS.items()])
        self.encodings.setPlaceholderText("Pick one")
        self.tables = combo("Table")
        self.kinds = combo("It holds", [(plural(kind).capitalize(), kind) for kind in KINDS])
        self.wanted = QCheckBox("Import this &table")
        self.scores = QCheckBox("Convert &scores to modifiers")
        self.scores.setToolTip("A Dexterity of 16 becomes +3, and one of 9 becomes −1.")
        self._table_title = plain.label("Table", "muted")
        self._holders: dict[QComboBox, QWidget] = {}
        for box, letters in {
            self.games: 15,
            self.places: 15,
            self.encodings: 20,
            self.tables: 18,
            self.kinds: 11,
        }.items():
            box.setMinimumContentsLength(letters)
            title = self._table_title if box is self.tables else plain.label(box.accessibleName(), "muted")
            self._holders[box] = holding(column(title, box, spacing=2))
        self.setLayout(
            row(*self._holders.values(), column(STRETCH, self.wanted, self.scores, spacing=2), STRETCH, spacing=10)
        )

    def offer_game(self, game: AnyGame, playing: bool) -> None:
        """The open fight is offered as a destination only if it is of the table's game."""
        with QSignalBlocker(self.places):
            if playing and self.places.findData(FIGHT) < 0:
                new = self.places.currentData() == NEW
                self.places.insertItem(0, TITLES[FIGHT], FIGHT)
                self.places.setCurrentIndex(0 if new else self.places.currentIndex())
            elif not playing and self.places.findData(FIGHT) == 0:
                self.places.removeItem(0)
        self.kinds.setItemText(0, plural(game.fighter_key).capitalize())

    def offer_encodings(self, offered: bool, encoding: str) -> None:
        self._holders[self.encodings].setVisible(offered)
        pick(self.encodings, encoding)

    def offer_tables(self, tables: Sequence[Table]) -> None:
        with QSignalBlocker(self.tables):
            self.tables.clear()
            alone = len({table.sheet for table in tables}) == len(tables)
            for table in tables:
                place = (
                    f"{table.sheet}, row {table.header.number}" if table.sheet else f"From row {table.header.number}"
                )
                self.tables.addItem(table.sheet if table.sheet and alone else place)
            self.tables.setCurrentIndex(next((place for place, each in enumerate(tables) if each.wanted), 0))
        for widget in (self._holders[self.tables], self.wanted):
            widget.setVisible(len(tables) > 1)

    def show_table(self, table: Table) -> None:
        pick(self.kinds, table.kind)
        with QSignalBlocker(self.wanted):
            self.wanted.setChecked(table.wanted)
        self._table_title.setText(f"Table {self.tables.currentIndex() + 1} of {self.tables.count():,}")


class Findings(QListWidget):
    chosen = Signal(object)  # a Problem

    def __init__(self) -> None:
        super().__init__()
        self._problems: Sequence[Problem] = ()
        self.setAccessibleName("Problems and notices")
        self.setFixedHeight(6 * (self.fontMetrics().height() + 4) + 12)
        self.setWordWrap(True)
        self.setSpacing(2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._choose)

    def fill(self, problems: Sequence[Problem] = (), notices: Iterable[str] = ()) -> None:
        """Notices come first: they are few, and one may be the cause of every problem."""
        self._problems = ()
        self.clear()
        more = len(problems) - LISTED
        for notice in notices:
            self._add(notice, theme.colours().text)
        if more > 0:
            self._add(f"The first {LISTED:,} problems are listed; the table marks {more:,} more.", theme.colours().text)
        for problem in problems[:LISTED]:
            sheet = f" of {problem.table.sheet}" if problem.table.sheet else ""
            self._add(f"Row {problem.row}{sheet} is left out. {sentence(problem.message)}", theme.colours().danger)
        self._problems = problems[:LISTED]
        self.setVisible(self.count() > 0)
        self._show_first_problem()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_first_problem()

    def _show_first_problem(self) -> None:
        if self._problems:
            self.scrollToItem(self.item(self.count() - len(self._problems)))

    def _add(self, text: str, colour: str) -> None:
        QListWidgetItem(" ".join(text.split()), self).setForeground(QColor(colour))

    def _choose(self, place: int) -> None:
        first = self.count() - len(self._problems)
        if self._problems and place >= first:
            self.chosen.emit(self._problems[place - first])
