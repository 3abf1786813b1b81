"""Opens the other windows. Each is imported when it is first wanted, which keeps the start quick."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from fracas import folders
from fracas.core.command import AnyDeed
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import pop_up

if TYPE_CHECKING:
    from fracas_ui.app.main_window import MainWindow

TABLES = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.json);;All files (*)"


class ToolWindows(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._controller = window, window.controller
        self.beside: dict[str, QWidget] = {}  # the windows that stay open while the fight goes on

    def _show(self, name: str, make: Callable[[], QWidget]) -> None:
        if name not in self.beside:
            self.beside[name] = make()
        self.beside[name].show()
        self.beside[name].raise_()
        self.beside[name].activateWindow()

    def close(self) -> None:
        for each in self.beside.values():
            each.close()

    # The library, imports and exports.

    def library(self) -> None:
        from fracas_ui.library.dialog import LibraryDialog

        pop_up(LibraryDialog(self._controller, self._window.library_controller, self._window))

    def weapon(self, name: str = "") -> None:
        from fracas_ui.library.weapon_editor import edit_weapon

        edit_weapon(self._controller, self._window.library_controller, self._window, name)

    def choose_table(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Import a table", str(folders.documents()), TABLES)
        if name:
            self.import_table(Path(name))

    def paste_table(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self.import_table(text=text)
        else:
            self._window.notify(Notice("Copy some cells in a spreadsheet first, with their headers.", problem=True))

    def import_table(self, path: Path | None = None, text: str | None = None) -> None:
        from fracas_ui.library.importer import ImportDialog

        dialog = ImportDialog(self._controller, self._window.library_controller, self._window, path, text)
        dialog.accepted.connect(lambda: self._window.notify(Notice(dialog.outcome)))
        pop_up(dialog)

    def export(self) -> None:
        from fracas_ui.dialogs.export import ExportDialog

        pop_up(ExportDialog(self._controller, self._window))

    def copy_for_chat(self) -> None:
        from fracas_ui.dialogs.export import copy_for_chat

        self._window.notify(Notice(copy_for_chat(self._controller)))

    # Odds.

    def best_attacks(self) -> None:
        from fracas_ui.dialogs.best_attacks import BestAttacksDialog

        def make() -> QWidget:
            dialog = BestAttacksDialog(self._controller, self._window)
            dialog.chosen.connect(self._set_up)
            return dialog

        self._show("best", make)

    def _set_up(self, deed: AnyDeed) -> None:
        self.beside["best"].close()
        self._window.context.aim.point(deed.by, deed.target, deed)
        self._window.activateWindow()

    def compare(self) -> None:
        from fracas_ui.dialogs.compare import CompareDialog

        pop_up(CompareDialog(self._controller, self._window))

    def simulate(self) -> None:
        from fracas_ui.dialogs.simulate import SimulateDialog

        if old := self.beside.pop("simulate", None):
            old.close()
            old.deleteLater()
        self._show("simulate", lambda: SimulateDialog(self._controller, self._window))

    def review(self) -> None:
        from fracas_ui.dialogs.review import ReviewDialog

        pop_up(ReviewDialog(self._controller, self._window))

    # The rest.

    def player_screen(self) -> None:
        from fracas_ui.player_screen.screen import PlayerScreen

        if "players" not in self.beside:
            self.beside["players"] = PlayerScreen(self._controller, self._window)
        self.beside["players"].setVisible(not self.players_watching())

    def players_watching(self) -> bool:
        return "players" in self.beside and self.beside["players"].isVisible()

    def palette(self) -> None:
        from fracas_ui.dialogs.palette import Palette, choices

        pop_up(Palette(choices(self._window), self._window))

    def shortcuts(self) -> None:
        from fracas_ui.dialogs.help import ShortcutSheet

        pop_up(ShortcutSheet(self._window.menus, self._window))

    def about(self) -> None:
        from fracas_ui.dialogs.help import About

        pop_up(About(self._window))
