"""The library's window: find, change and delete what is kept, and bring it into the fight."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QWidget

from fracas.core.fight import MAX_FIGHTERS
from fracas.core.game import AnyGame
from fracas.errors import FracasError, at
from fracas.formats import library_csv
from fracas.narration.wording import sentence
from fracas.session.disk import write_atomic
from fracas.session.library import LibraryEntry
from fracas_ui.controller.library_controller import LibraryController, named
from fracas_ui.controller.session_controller import Controller
from fracas_ui.library import destinations, editing
from fracas_ui.library.browser import Browser
from fracas_ui.library.importer import ImportDialog
from fracas_ui.platform.keys import deleting
from fracas_ui.widgets import plain
from fracas_ui.widgets.editors import Number
from fracas_ui.widgets.files import ask_save_path
from fracas_ui.widgets.layouts import STRETCH, column, row

ADD, START, OPEN = "Add to the fight", "Start an encounter", "Open the encounter"
EDITORS = {"fighter": editing.fighter, "weapon": editing.weapon, "power": editing.power, "encounter": editing.title}


class LibraryDialog(QDialog):
    def __init__(
        self, controller: Controller, library_controller: LibraryController, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Library")
        self._controller, self._library_controller = controller, library_controller
        self.browser = Browser(library_controller, controller.game if controller.is_open else None)
        self.count = Number("How many", 1, MAX_FIGHTERS, 1)
        self.hp_dice = QLineEdit(placeholderText="As kept")
        self.hp_dice.setAccessibleName("HP dice")
        self.hp_dice.setToolTip(plain.tip("Each one's maximum HP is rolled from these, such as 2d8+2."))
        self.hp_dice.setFixedWidth(self.fontMetrics().height() * 5)
        self.status = plain.label(wrap=True)
        self.new_fighter = self._button("New", partial(self._new, "fighter"), "add")
        self.new_weapon = self._button("New weapon…", partial(self._new, "weapon"), "add")
        self.new_power = self._button("New power…", partial(self._new, "power"), "add")
        self.edit_button = self._button("Edit…", self._edit, "edit")
        self.duplicate_button = self._button("Duplicate", self._duplicate, "copy")
        self.delete_button = self._button("Delete", self._delete, "delete")
        self.undo_button = self._button("Undo", partial(self._step, -1), "undo")
        self.redo_button = self._button("Redo", partial(self._step, 1), "redo")
        self.import_button = self._button("Import…", self._import, "open")
        self.export_button = self._button("Export CSV…", self._export, "save")
        self.reinforce_button = self._button(ADD, self._reinforce)
        self.add_button = self._button(ADD, self._add)
        self.add_button.setDefault(True)
        self._lay_out()
        self._connect()
        self.browser.load()
        self.browser.search.setFocus()

    def _button(self, text: str, action: Callable[[], str], icon: str = "") -> QPushButton:
        return plain.button(text, partial(self._attempt, action), icon=icon)

    def _lay_out(self) -> None:
        self.status.setMinimumWidth(200)  # or one long word would widen the window
        new = self.new_fighter, self.new_weapon, self.new_power
        side = column(*new, self.edit_button, self.duplicate_button, self.delete_button)
        side.addSpacing(10)
        side.addLayout(column(self.undo_button, self.redo_button, STRETCH, self.import_button, self.export_button), 1)
        self.browser.lay_out(side)
        bold = QFont(self.font())  # as the style sheet sets it, though only once it is enabled
        bold.setBold(True)
        self.add_button.setMinimumWidth(max(map(QFontMetrics(bold).horizontalAdvance, (ADD, START, OPEN))) + 28)
        several = (plain.label("How many", "muted"), self.count, plain.label("HP dice", "muted"), self.hp_dice)
        buttons = (self.reinforce_button, self.add_button, plain.button("Close", self.reject))
        foot = row(self.status, *several, *buttons, grow=self.status)
        self.setLayout(column(self.browser, foot, grow=self.browser, spacing=10, margin=12))
        self.resize(1000, 560)

    def _connect(self) -> None:
        view = self.browser.view
        self.browser.changed.connect(self._enable)
        view.doubleClicked.connect(self.edit_button.click)
        self._library_controller.failed.connect(self._fail)
        keys = QKeySequence.StandardKey
        for key, button in ((keys.Undo, self.undo_button), (keys.Redo, self.redo_button), (keys.New, self.new_fighter)):
            QShortcut(key, self, button.click)
        QShortcut(keys.Find, self, self.browser.search.setFocus)
        for delete in deleting():
            QShortcut(delete, view, self.delete_button.click, context=Qt.ShortcutContext.WidgetShortcut)

    @property
    def game(self) -> AnyGame:
        return self.browser.game

    def _enable(self) -> None:
        chosen, stack = self.browser.chosen, self._library_controller.stack
        kinds = {entry.kind for entry in chosen}
        for button in (self.new_fighter, self.new_weapon, self.new_power, self.import_button):
            button.setEnabled(not self.browser.trouble)
        self.edit_button.setEnabled(len(chosen) == 1)
        self.duplicate_button.setEnabled(len(chosen) == 1)
        self.delete_button.setEnabled(bool(chosen))
        self.export_button.setEnabled(any(entry.kind != "encounter" for entry in self.browser.model.shown))
        for button, text in ((self.undo_button, stack.undoText()), (self.redo_button, stack.redoText())):
            button.setEnabled(bool(text))
            button.setToolTip(plain.tip(f"{button.text()} {text}" if text else ""))
        self.count.setEnabled("fighter" in kinds)
        self.hp_dice.setEnabled("fighter" in kinds)
        self.add_button.setEnabled(bool(chosen))
        joining = destinations.is_playing(self._controller, self.game)
        self.add_button.setText(OPEN if kinds == {"encounter"} else ADD if joining else START)
        self.reinforce_button.setVisible(joining and kinds == {"encounter"} and len(chosen) == 1)
        self.new_fighter.setText(f"New {self.game.fighter_key}…")

    def _attempt(self, action: Callable[[], str]) -> None:
        self.status.clear()
        try:
            if message := action():
                self._say(message, "good")
        except FracasError as error:
            self.browser.load()
            self._fail(str(error))
        self._enable()

    def _fail(self, message: str) -> None:
        self._say(sentence(message), "error")

    def _say(self, message: str, role: str) -> None:
        self.status.setText(message)
        plain.set_role(self.status, role)

    # What the buttons do. Each returns what to say.

    def _saved(self, entry: LibraryEntry | None) -> str:
        if entry is None:
            return ""
        self.browser.reveal(entry)
        return f"{entry.name} is saved."

    def _new(self, kind: str) -> str:
        return self._saved(EDITORS[kind](self._library_controller, self.game, None, self))

    def _edit(self) -> str:
        entry = self.browser.chosen[0]
        edit = EDITORS[entry.kind]
        with at(entry.name):
            return self._saved(edit(self._library_controller, self.game, entry, self))

    def _duplicate(self) -> str:
        copy = self._library_controller.library.apart(self.browser.chosen[0])
        self._library_controller.put([copy], f"add {copy.name}")
        return self._saved(copy)

    def _delete(self) -> str:
        chosen, place = self.browser.chosen, self.browser.view.currentIndex().row()
        self._library_controller.delete(chosen)
        if shown := self.browser.model.shown:
            self.browser.select(shown[min(place, len(shown) - 1)])
        return f"Deleted {named(chosen)}. Undo brings {'it' if len(chosen) == 1 else 'them'} back."

    def _step(self, way: int) -> str:
        stack = self._library_controller.stack
        message = f"Undone: {stack.undoText()}." if way < 0 else f"Redone: {stack.redoText()}."
        (stack.undo if way < 0 else stack.redo)()
        return "" if self.status.text() else message

    def _add(self) -> str:
        chosen = self.browser.chosen
        message = destinations.bring(chosen, self.count.value(), self.game, self._controller, self.hp_dice.text())
        self.count.setValue(1)
        self.hp_dice.clear()
        if chosen[0].kind == "encounter":
            self.accept()
        return message

    def _reinforce(self) -> str:
        return destinations.reinforce(self.browser.chosen[0], self._controller)

    def _import(self) -> str:
        dialog = ImportDialog(self._controller, self._library_controller, self)
        dialog.prefer_library(self.game)
        if dialog.exec():
            self.browser.games.setCurrentIndex(self.browser.games.findData(dialog.game.id))
        dialog.deleteLater()
        return dialog.outcome

    def _export(self) -> str:
        shown = self.browser.model.shown
        entries = [entry for entry in shown if entry.kind != "encounter"]
        path = ask_save_path(self, "Export what is listed", f"{self.game.title} library", ".csv", "CSV")
        if not path:
            return ""
        write_atomic(path, library_csv.encode(self.game, entries))
        rest = " Encounters are left out: open one, and export it as an encounter file."
        return f"Exported {named(entries)} to “{path.name}”.{rest if len(entries) < len(shown) else ''}"
