"""The import dialog. Nothing changes until the GM has seen how the table was understood."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QListWidget, QListWidgetItem, QProgressBar, QWidget

from fracas import folders
from fracas.core.fighter import Weapon
from fracas.core.game import AnyGame
from fracas.core.sheets import read_weapon
from fracas.errors import BadInputError, FracasError
from fracas.formats.imports import results, sources
from fracas.formats.imports.grid import Row, Source
from fracas.formats.imports.reading import Reading, read_tables
from fracas.formats.imports.tables import Table, assign, find_tables, guess_game
from fracas.games import GAMES
from fracas_ui import theme
from fracas_ui.controller import Controller
from fracas_ui.library import destinations
from fracas_ui.library.destinations import FIGHT, LIBRARY, NEW, TITLES
from fracas_ui.library.editing import plural
from fracas_ui.library.preview import Preview
from fracas_ui.library.shelf import Shelf
from fracas_ui.widgets import plain
from fracas_ui.widgets.editors import combo
from fracas_ui.widgets.layouts import STRETCH, column, row
from fracas_ui.wording import sentence

LISTED = 1_000
QUICK_BYTES = 50_000  # anything larger is read once the dialog is on the screen, with its progress showing


class _CancelledError(Exception):
    pass


class ImportDialog(QDialog):
    """After it is accepted, `outcome` is a sentence for the status bar."""

    def __init__(
        self,
        controller: Controller,
        shelf: Shelf,
        parent: QWidget | None = None,
        path: Path | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        self._controller, self._shelf, self._path, self._text = controller, shelf, path and Path(path), text
        self._source, self._tables, self._cancelled = Source([]), list[Table](), False
        self.reading: Reading | None = None
        self.outcome = ""
        self.heading = plain.Elided("heading")
        self.games = combo("Game", [(game.title, game.id) for game in GAMES.values()])
        self.places = combo("Import into", [(title, place) for place, title in TITLES.items()])
        self.encodings = combo("Encoding", [(title, name) for name, title in sources.ENCODINGS.items()])
        self.sheets, self.kinds = combo("Sheet"), combo("It holds", [("", "fighter"), ("Weapons", "weapon")])
        self.wanted = QCheckBox("Import this &sheet")
        self.preview, self.findings, self.progress = Preview(), QListWidget(), QProgressBar()
        self.status = plain.label(wrap=True)
        self.import_button = plain.button("Import", self.accept, "primary")
        self._settings = QWidget()
        self._lay_out()
        if controller.is_open:
            self.games.setCurrentIndex(self.games.findData(controller.game.id))
        self._offer_places()
        self.games.currentIndexChanged.connect(self._understand)
        self.places.currentIndexChanged.connect(self._read)
        self.encodings.currentIndexChanged.connect(self._decode_again)
        self.sheets.currentIndexChanged.connect(self._show_table)
        self.kinds.currentIndexChanged.connect(self._change_kind)
        self.wanted.toggled.connect(self._want)
        self.preview.reassigned.connect(self._read)
        self.findings.currentRowChanged.connect(self._go_to)
        if self._size() < QUICK_BYTES:
            self._open()
        else:
            QTimer.singleShot(0, self, self._open)

    def _size(self) -> int:
        with suppress(OSError):
            return self._path.stat().st_size if self._path else QUICK_BYTES if self._text is None else len(self._text)
        return 0

    def _lay_out(self) -> None:
        self._titled: dict[QWidget, QWidget] = {}
        for box, letters in (
            (self.games, 15),
            (self.places, 15),
            (self.sheets, 14),
            (self.kinds, 11),
            (self.encodings, 20),
        ):
            box.setMinimumContentsLength(letters)
            self._titled[box] = holder = QWidget()
            holder.setLayout(column(plain.label(box.accessibleName(), "muted"), box, spacing=2))
        self._settings.setLayout(
            row(*self._titled.values(), column(STRETCH, self.wanted, margin=4), STRETCH, spacing=10)
        )
        self.findings.setAccessibleName("Problems and notices")
        self.findings.setFixedHeight(6 * self.fontMetrics().height() + 16)
        self.findings.setUniformItemSizes(True)
        self.progress.setAccessibleName("Progress")
        self.import_button.setDefault(True)
        self.import_button.setEnabled(False)
        self.progress.hide()
        cancel = plain.button("Cancel", self.reject)
        buttons = row(self.status, self.progress, cancel, self.import_button, grow=self.status)
        parts = (self.heading, self._settings, self.preview, self.findings, buttons)
        self.setLayout(column(*parts, grow=self.preview, spacing=8, margin=12))
        self.resize(1040, 620)

    def prefer_library(self, game: AnyGame) -> None:
        """Start from the library's window: call this before the file is chosen."""
        with QSignalBlocker(self.games), QSignalBlocker(self.places):
            self.games.setCurrentIndex(self.games.findData(game.id))
            self.places.setCurrentIndex(self.places.findData(LIBRARY))

    @property
    def game(self) -> AnyGame:
        return GAMES[self.games.currentData()]

    @property
    def _table(self) -> Table:
        return self._tables[self.sheets.currentIndex()] if self._tables else Table("", Row(0, ()), [])

    # From bytes to a reading. Each stage runs those after it.

    def _open(self) -> None:
        if self._path is None and self._text is None:
            patterns = " ".join(f"*{suffix}" for suffix in sources.SUFFIXES)
            chosen, _ = QFileDialog.getOpenFileName(
                self, "Import a table", str(folders.documents()), f"Tables ({patterns});;All files (*)"
            )
            if not chosen:
                self.reject()
                return
            self._path = Path(chosen)
        self.heading.setText(self._path.name if self._path else "Pasted cells")
        if self._attempt(self._load):
            with QSignalBlocker(self.games):
                self.games.setCurrentIndex(self.games.findData(guess_game(self._source, self.game).id))
            self._understand()

    def _load(self, encoding: str = "") -> None:
        self._source, self._tables = Source([]), []
        self._show_table()
        self._titled[self.encodings].setVisible(self._path is not None)
        self._say("Reading…")
        self.status.repaint()
        try:
            self._source = (
                sources.open_file(self._path, encoding) if self._path else sources.open_text(self._text or "")
            )
        finally:
            with QSignalBlocker(self.encodings):
                self.encodings.setCurrentIndex(self.encodings.findData(encoding or self._source.encoding))
        self._titled[self.encodings].setVisible(bool(self._source.encoding))

    def _decode_again(self) -> None:
        if self._attempt(lambda: self._load(self.encodings.currentData())):
            self._understand()

    def _offer_places(self) -> None:
        joining = self._controller.is_open and self._controller.game is self.game
        with QSignalBlocker(self.places):
            if joining and self.places.findData(FIGHT) < 0:
                new = self.places.currentData() == NEW
                self.places.insertItem(0, TITLES[FIGHT], FIGHT)
                self.places.setCurrentIndex(0 if new else self.places.currentIndex())
            elif not joining and self.places.findData(FIGHT) == 0:
                self.places.removeItem(0)
        self.kinds.setItemText(0, plural(self.game.fighter_key).capitalize())

    def _understand(self) -> None:
        self._offer_places()
        self._tables = find_tables(self._source, self.game)
        with QSignalBlocker(self.sheets):
            self.sheets.clear()
            for table in self._tables:
                shared = sum(each.sheet == table.sheet for each in self._tables[:LISTED]) > 1 or not table.sheet
                self.sheets.addItem(f"{table.sheet} from row {table.header.number}".strip() if shared else table.sheet)
            self.sheets.setCurrentIndex(next((place for place, each in enumerate(self._tables) if each.wanted), 0))
        self.reading = None
        self._show_table()
        self._read()

    def _show_table(self) -> None:
        table = self._table
        with QSignalBlocker(self.kinds), QSignalBlocker(self.wanted):
            self.kinds.setCurrentIndex(self.kinds.findData(table.kind))
            self.wanted.setChecked(table.wanted)
        for widget in (self._titled[self.sheets], self.wanted):
            widget.setVisible(len(self._tables) > 1)
        self.preview.show_table(table, self.game)
        self.preview.model.mark(self.reading)

    def _change_kind(self) -> None:
        assign(self._table, self.game, self.kinds.currentData())
        self._show_table()
        self._read()

    def _want(self, wanted: bool) -> None:
        self._table.wanted = wanted
        self._read()

    def _armoury(self) -> list[Weapon]:
        """The weapons that a row may name: the library's, and above them the fight's."""
        weapons = []
        for sheet in self._shelf.weapons(self.game):
            with suppress(BadInputError):  # a row that names it is then reported
                weapons.append(read_weapon(self.game.fight_type.weapon_type, sheet))
        if self.places.currentData() == FIGHT:
            weapons += [each for each in self._controller.fight.armoury if each not in self.game.weapons]
        return weapons

    def _read(self) -> None:
        if self._tables:
            self._attempt(self._read_rows)

    def _read_rows(self) -> None:
        place = self.places.currentData()
        self.reading = reading = read_tables(self._tables, self.game, self._armoury(), self._advance)
        self.preview.model.mark(reading)
        more = len(reading.problems) - LISTED
        for problem in reading.problems[:LISTED]:
            self._list(f"Left out: {problem}", theme.colours().danger)
        for notice in (
            *([f"And {more:,} more, marked in the table."] if more > 0 else []),
            *self._source.notices,
            *reading.notices,
            *results.repeats(reading),
            *destinations.notices(reading, place, self._controller, self._shelf),
        ):
            self._list(notice, theme.colours().text)
        obstacle = destinations.obstacle(reading, place, self._controller)
        left = destinations.counted(len(reading.problems), "row")
        ready = f"Ready to import {destinations.summary(reading, place)}."
        self._say(obstacle or (f"{ready} {left} will be left out." if reading.problems else ready), bool(obstacle))
        self.import_button.setEnabled(not obstacle)

    def _list(self, text: str, colour: str) -> None:
        item = QListWidgetItem(" ".join(text.split()), self.findings)
        item.setForeground(QColor(colour))
        item.setToolTip(plain.tip(text))

    def _advance(self, done: int, total: int) -> None:
        if done < total:
            for widget in (self._settings, self.preview):
                widget.setEnabled(False)
            self._say(f"Reading {total:,} rows…")
            self.progress.show()
            self.progress.setValue(100 * done // total)
            QCoreApplication.processEvents()
        if self._cancelled:
            raise _CancelledError

    def _attempt(self, stage: Callable[[], None]) -> bool:
        self.reading, focused = None, self.focusWidget()
        self.import_button.setEnabled(False)
        self.findings.clear()
        try:
            stage()
        except FracasError as error:
            self.preview.model.mark(None)
            self._say(sentence(str(error)), True)
            return False
        except _CancelledError:
            return False
        finally:
            self.progress.hide()
            self.findings.setVisible(self.findings.count() > 0)
            for widget in (self._settings, self.preview):
                widget.setEnabled(True)
            if focused and not self._cancelled:
                focused.setFocus(Qt.FocusReason.OtherFocusReason)
        return True

    def _say(self, message: str, bad: bool = False) -> None:
        self.status.setText(message)
        plain.set_role(self.status, "error" if bad else "")

    def _go_to(self, place: int) -> None:
        if self.reading and 0 <= place < min(LISTED, len(self.reading.problems)):
            problem = self.reading.problems[place]
            self.sheets.setCurrentIndex(self._tables.index(problem.table))
            self.preview.go_to(problem)

    def accept(self) -> None:
        if self.reading is None:
            return
        title = self._path.stem[:80] if self._path else "Imported encounter"
        try:
            self.outcome = destinations.deliver(
                self.reading, self.places.currentData(), title, self._controller, self._shelf
            )
        except FracasError as error:
            self._say(sentence(str(error)), True)
        else:
            super().accept()

    def reject(self) -> None:
        self._cancelled = True
        super().reject()
