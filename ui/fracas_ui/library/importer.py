"""The import dialog. Nothing changes until the GM has seen how the table was understood."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from fracas.core.fighter import Weapon
from fracas.core.game import AnyGame
from fracas.core.powers import Power
from fracas.errors import FracasError
from fracas.formats.imports import results, sources
from fracas.formats.imports.grid import Row, Source
from fracas.formats.imports.reading import NoNamesError, Problem, Reading, read_tables
from fracas.formats.imports.rows import score_columns
from fracas.formats.imports.tables import Table, assign, correct, find_tables, guess_game
from fracas.gameplay.power_stock import readable
from fracas.games import GAMES
from fracas.grammar import counted
from fracas.narration.wording import sentence
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.session_controller import Controller
from fracas_ui.library import destinations
from fracas_ui.library.destinations import FIGHT, LIBRARY
from fracas_ui.library.import_parts import Findings, Settings, pick
from fracas_ui.library.preview import Preview
from fracas_ui.widgets import plain
from fracas_ui.widgets.files import ask_open_path
from fracas_ui.widgets.layouts import column, row

QUICK_BYTES = 50_000  # anything larger is read once the dialog is on the screen, with its progress showing


class _CancelledError(Exception):
    pass


class ImportDialog(QDialog):
    """After it is accepted, `outcome` is a sentence for the status bar."""

    def __init__(
        self,
        controller: Controller,
        library_controller: LibraryController,
        parent: QWidget | None = None,
        path: Path | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        self._controller, self._library_controller = controller, library_controller
        self._path, self._text = path and Path(path), text
        self._source, self._tables, self._cancelled = Source([]), list[Table](), False
        self.reading: Reading | None = None
        self._read_with: tuple[list[Weapon], list[Power]] = [], []
        self.outcome = ""
        self.heading = plain.Elided("heading")
        self._usual = controller.game if controller.is_open else None
        self.settings = settings = Settings()
        self.preview, self.findings, self.progress = Preview(), Findings(), QProgressBar()
        self.hint = plain.label("Double-click a cell to correct it. Your file is left as it is.", "muted")
        self.status = plain.label(wrap=True)
        self.import_button = plain.button("Import", self.accept, "primary")
        self._lay_out()
        self._use(self._usual or self.game)
        self._forget()
        settings.games.currentIndexChanged.connect(self._understand)
        settings.places.currentIndexChanged.connect(self._change_place)
        settings.encodings.currentIndexChanged.connect(self._decode_again)
        settings.tables.currentIndexChanged.connect(self._show_table)
        settings.kinds.currentIndexChanged.connect(self._change_kind)
        settings.wanted.toggled.connect(self._want)
        settings.scores.toggled.connect(self._read)
        self.preview.reassigned.connect(self._read)
        self.preview.model.corrected.connect(self._correct)
        self.findings.chosen.connect(self._go_to)
        if self._size() < QUICK_BYTES:
            self._open()
        else:
            QTimer.singleShot(0, self, self._open)

    def _size(self) -> int:
        with suppress(OSError):
            return self._path.stat().st_size if self._path else QUICK_BYTES if self._text is None else len(self._text)
        return 0

    def _lay_out(self) -> None:
        self.status.setMinimumWidth(200)  # or one long word would widen the window
        self.progress.setAccessibleName("Progress")
        self.import_button.setDefault(True)
        self.import_button.setEnabled(False)
        self.progress.hide()
        cancel = plain.button("Cancel", self.reject)
        buttons = row(self.status, self.progress, cancel, self.import_button, grow=self.status)
        parts = (self.heading, self.settings, self.preview, self.hint, self.findings, buttons)
        self.setLayout(column(*parts, grow=self.preview, spacing=8, margin=12))
        self.resize(1100, 620)

    def prefer_library(self, game: AnyGame) -> None:
        """Start from the library's window: call this before the file is chosen."""
        self._usual = game
        self._use(game)
        pick(self.settings.places, LIBRARY)

    def _use(self, game: AnyGame) -> None:
        pick(self.settings.games, game.id)
        self.settings.offer_game(game, destinations.is_playing(self._controller, game))

    @property
    def game(self) -> AnyGame:
        return GAMES[self.settings.games.currentData()]

    @property
    def _table(self) -> Table:
        return self._tables[self.settings.tables.currentIndex()] if self._tables else Table("", Row(0, ()), [])

    # From bytes to a reading. Each stage runs those after it.

    def _open(self) -> None:
        if self._path is None and self._text is None:
            patterns = " ".join(f"*{suffix}" for suffix in sources.SUFFIXES)
            chosen = ask_open_path(self, "Import a table", f"Tables ({patterns});;All files (*)")
            if not chosen:
                self.reject()
                return
            self._path = chosen
        self.heading.setText(self._path.name if self._path else "Pasted cells")
        self._decode("")

    def _decode_again(self) -> None:
        self._decode(self.settings.encodings.currentData())

    def _decode(self, encoding: str) -> None:
        if self._attempt(lambda: self._load(encoding)):
            if not encoding:
                self._use(guess_game(self._source, self._usual))
            self._understand()

    def _forget(self) -> None:
        self._source, self._tables = Source([]), []
        self.settings.offer_tables([])
        self.settings.scores.hide()
        self.hint.hide()
        self.settings.offer_encodings(False, "")
        self.findings.fill()
        self._show_table()

    def _load(self, encoding: str) -> None:
        self._forget()
        self._say("Reading…")
        self.status.repaint()
        if self._path is None:
            self._source = sources.open_text(self._text or "")
            return
        self.settings.offer_encodings(True, encoding)  # if it fails, another may do
        self._source = sources.open_file(self._path, encoding)
        self.settings.offer_encodings(bool(self._source.encoding), self._source.encoding)

    def _understand(self) -> None:
        self._use(self.game)
        self.reading, self._tables = None, find_tables(self._source, self.game)
        self.settings.offer_tables(self._tables)
        self._show_table()
        self._read()

    def _show_table(self) -> None:
        self.settings.show_table(self._table)
        self.preview.show_table(self._table, self.game)
        self.preview.model.mark(self.reading)

    def _change_kind(self) -> None:
        assign(self._table, self.game, self.settings.kinds.currentData())
        self._show_table()
        self._read()

    def _correct(self, place: int, column: int, text: str) -> None:
        correct(self._source, self._table, place, column, text)
        self._read()

    def _want(self, wanted: bool) -> None:
        self._table.wanted = wanted
        self._read()

    def _known(self) -> tuple[list[Weapon], list[Power]]:
        """The weapons and powers that a row may name: the library's, and above them the fight's."""
        weapons = self._library_controller.armoury(self.game)
        powers = readable(self.game.blank(), self._library_controller.powers(self.game))
        if self.settings.places.currentData() == FIGHT:
            weapons += [each for each in self._controller.fight.armoury if each not in self.game.weapons]
            powers += self._controller.fight.powers
        return weapons, powers

    def _change_place(self) -> None:
        if (reading := self.reading) and self._known() == self._read_with:
            self._attempt(lambda: self._report(reading))
        else:
            self._read()

    def _read(self) -> None:
        if self._tables:
            self._attempt(self._read_rows)

    def _read_rows(self) -> None:
        self._read_with, scores = self._known(), self.settings.scores
        scores.setVisible(any(score_columns(table, self.game) for table in self._tables if table.wanted))
        try:
            (weapons, powers), converting = self._read_with, scores.isChecked()
            self._report(read_tables(self._tables, self.game, weapons, self._advance, scores=converting, powers=powers))
        except NoNamesError:
            raise FracasError("No column is read as Name. Pick “Name” in the list above the right column.") from None

    def _report(self, reading: Reading) -> None:
        self.reading, place = reading, self.settings.places.currentData()
        self.preview.model.mark(reading)
        notices = [*self._source.notices, *reading.notices, *results.repeats(reading)]
        if self._usual and self._usual is not self.game:
            notices.insert(0, f"This is read as a table for {self.game.title}, not {self._usual.title}.")
        self.findings.fill(
            reading.problems, notices + destinations.notices(reading, place, self._controller, self._library_controller)
        )
        obstacle = destinations.obstacle(reading, place, self._controller)
        left = counted(len(reading.problems), "row")
        ready = f"Ready to import {destinations.summary(reading, place)}."
        self._say(obstacle or (f"{ready} {left} will be left out." if reading.problems else ready), bool(obstacle))
        self.import_button.setEnabled(not obstacle)
        self.hint.setVisible(bool(reading.problems))

    def _advance(self, done: int, total: int) -> None:
        if done < total:
            for widget in (self.settings, self.preview, self.findings):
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
        try:
            stage()
        except FracasError as error:
            self.reading = None
            self.preview.model.mark(None)
            self.findings.fill()
            self._say(sentence(str(error)), True)
            return False
        except _CancelledError:
            return False
        finally:
            self.progress.hide()
            for widget in (self.settings, self.preview, self.findings):
                widget.setEnabled(True)
            if focused and not self._cancelled:
                focused.setFocus(Qt.FocusReason.OtherFocusReason)
        return True

    def _say(self, message: str, bad: bool = False) -> None:
        self.status.setText(message)
        plain.set_role(self.status, "error" if bad else "")

    def _go_to(self, problem: Problem) -> None:
        self.settings.tables.setCurrentIndex(self._tables.index(problem.table))
        self.preview.go_to(problem)

    def accept(self) -> None:
        self.preview.commit_typing()
        if self.reading is None:
            return
        title = self._path.stem.encode(errors="replace").decode()[:80] if self._path else "Imported encounter"
        try:
            self.outcome = destinations.deliver(
                self.reading, self.settings.places.currentData(), title, self._controller, self._library_controller
            )
        except FracasError as error:
            self._say(sentence(str(error)), True)
        else:
            super().accept()

    def reject(self) -> None:
        self._cancelled = True
        super().reject()
