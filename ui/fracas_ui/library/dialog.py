"""The library's window: find, change and delete what is kept, and bring it into the fight."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QPushButton, QStackedWidget, QWidget

from fracas import folders
from fracas.core.command import AnyCommand
from fracas.core.fight import MAX_FIGHTERS
from fracas.core.game import AnyGame
from fracas.core.roster import DefineWeapon
from fracas.errors import FracasError, at
from fracas.formats import encounter_file, library_csv
from fracas.games import GAMES
from fracas.session.disk import write_atomic
from fracas.session.library import Entry, joins
from fracas_ui.controller import Controller
from fracas_ui.library import editing
from fracas_ui.library.importer import ImportDialog
from fracas_ui.library.listing import Listing, table_view
from fracas_ui.library.shelf import Shelf, named
from fracas_ui.widgets import plain
from fracas_ui.widgets.editors import Number, combo
from fracas_ui.widgets.layouts import STRETCH, column, row
from fracas_ui.wording import sentence

MOST_AT_ONCE = 500
FIRST_STEPS = "Make something new, import a table, or keep someone from a fight."


class LibraryDialog(QDialog):
    def __init__(self, controller: Controller, shelf: Shelf, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Library")
        self._controller, self._shelf, self._trouble = controller, shelf, ""
        self.games = combo("Game", [(game.title, game.id) for game in GAMES.values()])
        self.games.setMinimumContentsLength(15)
        self.games.setCurrentIndex(self.games.findData(self._first_game()))
        self.kinds = combo(
            "Show", [("Everything", ""), ("", "fighter"), ("Weapons", "weapon"), ("Encounters", "encounter")]
        )
        self.kinds.setMinimumContentsLength(11)
        self.search = QLineEdit(placeholderText="Search names, sides, weapons and notes", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.model, self.view = Listing(self.game, self), table_view("Entries")
        self.count = Number("How many", 1, MAX_FIGHTERS, 1)
        self.status, self.empty = plain.label(wrap=True), plain.label(role="muted", wrap=True)
        self._pages = QStackedWidget()
        self.new_fighter = self._button("New", self._new_fighter, "add")
        self.new_weapon = self._button("New weapon…", self._new_weapon, "add")
        self.edit_button = self._button("Edit…", self._edit, "edit")
        self.duplicate_button = self._button("Duplicate", self._duplicate, "copy")
        self.delete_button = self._button("Delete", self._delete, "delete")
        self.undo_button = self._button("Undo", partial(self._step, -1), "undo")
        self.redo_button = self._button("Redo", partial(self._step, 1), "redo")
        self.import_button = self._button("Import…", self._import, "open")
        self.export_button = self._button("Export CSV…", self._export, "save")
        self.add_button = self._button("Add to the fight", self._add)
        self.add_button.setDefault(True)
        self._lay_out()
        self._connect()
        self._load()
        self.search.setFocus()

    def _first_game(self) -> str:
        if self._controller.is_open:
            return self._controller.game.id
        try:
            kept = [key[0] for key in self._shelf.library.entries if key[0] in GAMES]
        except FracasError:
            kept = []
        return kept[-1] if kept else next(iter(GAMES))

    def _button(self, text: str, action: Callable[[], str], icon: str = "") -> QPushButton:
        return plain.button(text, partial(self._attempt, action), icon=icon)

    def _lay_out(self) -> None:
        self.view.setModel(self.model)
        self.view.verticalHeader().hide()
        self.view.setShowGrid(False)
        self.view.horizontalHeader().setStretchLastSection(True)
        self.view.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.view.setSortingEnabled(True)
        for place, letters in enumerate((28, 14, 9)):
            self.view.setColumnWidth(place, letters * self.fontMetrics().averageCharWidth())
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(self.view)
        self._pages.addWidget(self.empty)
        self.sorting = combo(
            "Sort by", [(f"By {word}", place) for place, word in enumerate(("name", "kind", "HP", "details"))]
        )
        side = column(self.new_fighter, self.new_weapon, self.edit_button, self.duplicate_button, self.delete_button)
        side.addSpacing(10)
        side.addLayout(column(self.undo_button, self.redo_button, STRETCH, self.import_button, self.export_button), 1)
        top = row(self.games, self.kinds, self.search, self.sorting, grow=self.search)
        middle = row(self._pages, side, grow=self._pages, spacing=10)
        adding = (plain.label("How many", "muted"), self.count, self.add_button, plain.button("Close", self.reject))
        self.setLayout(
            column(top, middle, row(self.status, *adding, grow=self.status), grow=middle, spacing=10, margin=12)
        )
        self.resize(960, 560)

    def _connect(self) -> None:
        self.games.currentIndexChanged.connect(self._load)
        self.kinds.currentIndexChanged.connect(self._narrow)
        self.search.textChanged.connect(self._narrow)
        self.sorting.activated.connect(self._sort)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._sorted)
        self.view.selectionModel().selectionChanged.connect(self._enable)
        self.view.doubleClicked.connect(self.edit_button.click)
        self._shelf.changed.connect(self._load)
        self._shelf.failed.connect(self._fail)
        self._shelf.stack.indexChanged.connect(self._enable)
        keys = QKeySequence.StandardKey
        for key, button in ((keys.Undo, self.undo_button), (keys.Redo, self.redo_button), (keys.New, self.new_fighter)):
            QShortcut(key, self, button.click)
        QShortcut(keys.Find, self, self.search.setFocus)
        QShortcut(keys.Delete, self.view, self.delete_button.click, context=Qt.ShortcutContext.WidgetShortcut)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.view.setFocus()
        else:
            super().keyPressEvent(event)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.games.currentData()]

    @property
    def chosen(self) -> list[Entry]:
        spans = sorted((span.top(), span.bottom() + 1) for span in self.view.selectionModel().selection().toList())
        return [entry for top, end in spans for entry in self.model.shown[top:end]]

    # What is shown.

    def _load(self) -> None:
        was = self.chosen[:1]
        try:
            entries, self._trouble = self._shelf.entries(self.game), ""
        except FracasError as error:
            entries, self._trouble = (
                [],
                f"{sentence(str(error))}\n\nThe file is left as it is, and nothing can be kept.",
            )
        self.kinds.setItemText(1, editing.plural(self.game.fighter_key).capitalize())
        self.new_fighter.setText(f"New {self.game.fighter_key}…")
        self.model.fill(self.game, entries)
        self.select(was[0] if was else None)

    def _narrow(self) -> None:
        self.model.narrow(self.search.text(), self.kinds.currentData())
        self.select(None)

    def _sort(self, place: int) -> None:
        self.view.sortByColumn(place, Qt.SortOrder.AscendingOrder)

    def _sorted(self, place: int) -> None:
        self.sorting.setCurrentIndex(place)
        self.select(None)

    def select(self, entry: Entry | None) -> None:
        """Go to an entry, or to the first."""
        shown, key = self.model.shown, entry.key if entry else None
        place = next((place for place, each in enumerate(shown) if each.key == key), 0) if key else 0
        flags = QItemSelectionModel.SelectionFlag
        self.view.selectionModel().setCurrentIndex(self.model.index(place, 0), flags.ClearAndSelect | flags.Rows)
        self._pages.setCurrentWidget(self.view if shown else self.empty)
        hint = f"Nothing is kept for {self.game.title} yet.\n\n{FIRST_STEPS}"
        self.empty.setText(self._trouble or ("Nothing here matches." if self.model.all else hint))
        plain.set_role(self.empty, "error" if self._trouble else "muted")
        self._enable()

    def _enable(self) -> None:
        chosen, stack = self.chosen, self._shelf.stack
        kinds = {entry.kind for entry in chosen}
        for button in (self.new_fighter, self.new_weapon, self.import_button):
            button.setEnabled(not self._trouble)
        self.edit_button.setEnabled(len(chosen) == 1)
        self.duplicate_button.setEnabled(len(chosen) == 1)
        self.delete_button.setEnabled(bool(chosen))
        self.export_button.setEnabled(any(entry.kind != "encounter" for entry in self.model.shown))
        for button, text in ((self.undo_button, stack.undoText()), (self.redo_button, stack.redoText())):
            button.setEnabled(bool(text))
            button.setToolTip(plain.tip(f"{button.text()} {text}" if text else ""))
        self.count.setEnabled("fighter" in kinds)
        self.add_button.setEnabled(bool(chosen))
        joining = self._controller.is_open and self._controller.game is self.game
        self.add_button.setText(
            "Open the encounter" if kinds == {"encounter"} else "Add to the fight" if joining else "Start an encounter"
        )

    def _attempt(self, action: Callable[[], str]) -> None:
        self.status.clear()
        try:
            if message := action():
                self._say(message, "good")
        except FracasError as error:
            self._load()
            self._fail(str(error))
        self._enable()

    def _fail(self, message: str) -> None:
        self._say(sentence(message), "error")

    def _say(self, message: str, role: str) -> None:
        self.status.setText(message)
        plain.set_role(self.status, role)

    # What the buttons do. Each returns what to say.

    def _saved(self, entry: Entry | None) -> str:
        if entry is None:
            return ""
        if entry not in self.model.shown:
            self.search.clear()
            self.kinds.setCurrentIndex(0)
        self.select(entry)
        return f"{entry.name} is saved."

    def _new_fighter(self) -> str:
        return self._saved(editing.fighter(self._shelf, self.game, None, self))

    def _new_weapon(self) -> str:
        return self._saved(editing.weapon(self._shelf, self.game, None, self))

    def _edit(self) -> str:
        entry = self.chosen[0]
        edit = {"fighter": editing.fighter, "weapon": editing.weapon, "encounter": editing.title}[entry.kind]
        with at(entry.name):
            return self._saved(edit(self._shelf, self.game, entry, self))

    def _duplicate(self) -> str:
        copy = self._shelf.library.apart(self.chosen[0])
        self._shelf.put([copy], f"add {copy.name}")
        return self._saved(copy)

    def _delete(self) -> str:
        chosen, place = self.chosen, self.view.currentIndex().row()
        self._shelf.delete(chosen)
        if self.model.shown:
            self.select(self.model.shown[min(place, len(self.model.shown) - 1)])
        return f"Deleted {named(chosen)}. Undo brings {'it' if len(chosen) == 1 else 'them'} back."

    def _step(self, way: int) -> str:
        stack = self._shelf.stack
        message = f"Undone: {stack.undoText()}." if way < 0 else f"Redone: {stack.redoText()}."
        (stack.undo if way < 0 else stack.redo)()
        return "" if self.status.text() else message

    def _add(self) -> str:
        chosen, controller, count = self.chosen, self._controller, self.count.value()
        if len(chosen) > MOST_AT_ONCE:
            raise FracasError(f"Add at most {MOST_AT_ONCE} entries at a time.")
        if all(entry.kind == "encounter" for entry in chosen):
            files = []
            for entry in chosen:
                with at(entry.name):
                    files.append(encounter_file.read(entry.sheet))
            for file in files:
                controller.add_encounter(file.title, file.start)
            self.accept()
            return ""
        if any(entry.kind == "encounter" for entry in chosen):
            raise FracasError("An encounter opens by itself: choose it alone.")
        joining = controller.is_open and controller.game is self.game
        fight = controller.fight if joining else self.game.blank()
        commands: list[AnyCommand] = [DefineWeapon(figures=each.sheet) for each in chosen if each.kind == "weapon"]
        fighters = [each for each in chosen if each.kind == "fighter"]
        commands += joins(fight, fighters, count)
        what = f"{count} × {named(chosen)}" if fighters and count > 1 else named(chosen)
        if not joining:
            controller.add_encounter("New encounter", editing.started(self.game, commands))
            return f"Started an encounter with {what}."
        if refusal := controller.submit(*commands, label=f"Add {what} from the library"):
            raise FracasError(refusal.reason)
        return f"Added {what} to the fight."

    def _import(self) -> str:
        dialog = ImportDialog(self._controller, self._shelf, self)
        dialog.prefer_library(self.game)
        if dialog.exec():
            self.games.setCurrentIndex(self.games.findData(dialog.game.id))
        dialog.deleteLater()
        return dialog.outcome

    def _export(self) -> str:
        entries = [entry for entry in self.model.shown if entry.kind != "encounter"]
        offered = folders.documents() / f"{self.game.title} library.csv"
        path, _ = QFileDialog.getSaveFileName(self, "Export what is listed", str(offered), "CSV (*.csv)")
        if not path:
            return ""
        write_atomic(Path(path), library_csv.encode(self.game, entries))
        rest = " Encounters are left out: open one, and export it as an encounter file."
        return (
            f"Exported {named(entries)} to “{Path(path).name}”.{rest if len(entries) < len(self.model.shown) else ''}"
        )
