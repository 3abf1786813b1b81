"""Opens the other windows. Each is imported when it is first wanted, which keeps the start quick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from fracas_ui.controller.broadcast import Broadcast, State
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.session_controller import Controller
from fracas_ui.controller.simulator import Simulator
from fracas_ui.platform import screens
from fracas_ui.platform.settings import Preference
from fracas_ui.widgets.files import ask_open_path
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import pop_up

TABLES = "Tables (*.csv *.tsv *.txt *.md *.xlsx *.xlsm *.xls *.ods *.json);;All files (*)"
PAUSES: tuple[tuple[str, State, str], ...] = (("Hold the screen", "held", "H"), ("Blank the screen", "blank", "."))
"""The two ways to stop the player screen: each one's caption, state and key."""
_SCREEN_PLACE, _SCREEN_DISPLAYS = Preference("players/geometry", b""), Preference("players/displays", "")
"""Kept as it changes, so that the player screen goes back there after a crash."""


class ToolWindows(QObject):
    notice_posted = Signal(object)

    def __init__(self, controller: Controller, library_controller: LibraryController, window: QWidget) -> None:
        super().__init__(window)
        self._controller, self._library_controller, self._window = controller, library_controller, window
        self.broadcast = Broadcast(controller, self)
        self.simulator = Simulator(self)
        controller.encounter_switched.connect(self.simulator.stop)
        self.open_windows: dict[str, QWidget] = {}  # the windows that stay open while the fight goes on

    def _show(self, name: str, make: Callable[[], QWidget]) -> None:
        if name not in self.open_windows:
            self.open_windows[name] = make()
        self.open_windows[name].show()
        self.open_windows[name].raise_()
        self.open_windows[name].activateWindow()

    def close(self) -> None:
        self.simulator.close()
        for each in self.open_windows.values():
            each.close()

    # The library, imports and exports.

    def library(self) -> None:
        from fracas_ui.library.dialog import LibraryDialog

        pop_up(LibraryDialog(self._controller, self._library_controller, self._window))

    def weapon(self, name: str = "") -> None:
        from fracas_ui.library.weapon_editor import edit_weapon

        edit_weapon(self._controller, self._library_controller, self._window, name)

    def choose_table(self) -> None:
        if path := ask_open_path(self._window, "Import a table", TABLES):
            self.import_table(path)

    def paste_table(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self.import_table(text=text)
        else:
            self.notice_posted.emit(Notice("Copy some cells in a spreadsheet first, with their headers.", problem=True))

    def import_table(self, path: Path | None = None, text: str | None = None) -> None:
        from fracas_ui.library.importer import ImportDialog

        dialog = ImportDialog(self._controller, self._library_controller, self._window, path, text)
        dialog.accepted.connect(lambda: self.notice_posted.emit(Notice(dialog.outcome)))
        pop_up(dialog)

    def export(self) -> None:
        from fracas_ui.dialogs.export import ExportDialog

        pop_up(ExportDialog(self._controller, self._window))

    def copy_for_chat(self) -> None:
        from fracas_ui.dialogs.export import copy_for_chat

        self.notice_posted.emit(Notice(copy_for_chat(self._controller)))

    # Odds.

    def compare(self) -> None:
        from fracas_ui.dialogs.compare import CompareDialog

        pop_up(CompareDialog(self._controller, self._window))

    def review(self) -> None:
        from fracas_ui.dialogs.review import ReviewDialog

        pop_up(ReviewDialog(self._controller, self._window))

    # The rest.

    def player_screen(self) -> None:
        if self.players_watching():
            self.open_windows["players"].close()
        else:
            self.put_live()

    def put_live(self) -> None:
        """Show the players the current encounter, and open their screen if need be."""
        if "players" not in self.open_windows:
            self.open_windows["players"] = self._new_player_screen()
        self.broadcast.put_live()
        self.open_windows["players"].show()

    def resume_player_screen(self) -> None:
        if self.broadcast.was_showing_current:
            self.put_live()

    def _new_player_screen(self) -> QWidget:
        from fracas_ui.player_screen.screen import PlayerScreen

        screen = PlayerScreen()
        screen.setWindowIcon(self._window.windowIcon())
        screens.send_to_other_screen(screen, self._window)
        if _SCREEN_DISPLAYS.get() == screens.arrangement():
            screen.restoreGeometry(_SCREEN_PLACE.get())
        self._window.destroyed.connect(screen.deleteLater)
        self.broadcast.projected.connect(screen.present)
        resting = QTimer(screen, singleShot=True, interval=300)
        resting.timeout.connect(partial(_remember_place, screen))
        screen.placed.connect(resting.start)
        screen.closed.connect(self.broadcast.close)
        for _, state, key in PAUSES:  # it has the keyboard once it is clicked
            QShortcut(QKeySequence(key), screen).activated.connect(partial(self.broadcast.toggle, state))
        return screen

    def players_watching(self) -> bool:
        return "players" in self.open_windows and self.open_windows["players"].isVisible()

    def about(self) -> None:
        from fracas_ui.dialogs.help import About

        pop_up(About(self._window))


def _remember_place(screen: QWidget) -> None:
    """It holds only for these displays: a place that was tried at home must not keep the screen off the TV."""
    _SCREEN_PLACE.set(bytes(screen.saveGeometry().data()))
    _SCREEN_DISPLAYS.set(screens.arrangement())
