"""The main window: the welcome page or the workspace, under one menu bar."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMainWindow, QStackedWidget

from fracas_ui.panels.notices import Notices
from fracas_ui.panels.welcome import Welcome
from fracas_ui.platform import keys, screens, theme
from fracas_ui.platform.settings import TEXT_SIZE, THEME, Preference
from fracas_ui.widgets.layouts import USUAL_SIZE, column, holding, scrolling
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import pop_up

if TYPE_CHECKING:
    from fracas_ui.app.workspace import Workspace
    from fracas_ui.controller.encounter_context import EncounterContext
    from fracas_ui.dialogs.palette import PaletteEntry

GEOMETRY = Preference("layout/geometry", b"")


class MainWindow(QMainWindow):
    """The engine is slow to import. Given `then`, the window paints first, loads the engine, and then calls it.

    Where `then` is `opening` a file, that first paint is blank, and the welcome page is made only if it is wanted.
    """

    def __init__(self, then: Callable[[], None] | None = None, *, opening: bool = False) -> None:
        super().__init__()
        self._then, self.loaded = then, False
        self._context: EncounterContext | None = None
        self.recent: list[Path] = []
        self.setWindowTitle("Fracas")
        self.setWindowIcon(theme.icon("fracas"))
        self._welcome_notices, self._pages = Notices(), QStackedWidget()
        self._welcome_column = column(self._welcome_notices, margin=8)
        self._pages.addWidget(holding(self._welcome_column))
        self.setCentralWidget(self._pages)
        self.menuBar().addMenu("&File")  # keeps the room for the real one
        if not self.restoreGeometry(GEOMETRY.get()):
            screens.take_size(self, USUAL_SIZE)
        if not opening:
            self.welcome.show()
        if then is None:
            self._finish_loading()
            self._show_welcome()

    def paintEvent(self, event: QPaintEvent) -> None:
        if then := self._then:
            self._then = None
            for step in (self._finish_loading, then, self._show_welcome):
                QTimer.singleShot(0, self, step)

    def _finish_loading(self) -> None:
        from fracas_ui.actions import encounter_actions, tool_windows
        from fracas_ui.app import menus
        from fracas_ui.controller import session_controller, session_files
        from fracas_ui.controller.library_controller import LibraryController
        from fracas_ui.widgets.menus import MenuBar

        self.controller, self.library_controller = session_controller.Controller(self), LibraryController(self)
        self.files = session_files.SessionFiles(self.controller, self)
        self.encounter_actions, self.tools = (
            encounter_actions.EncounterActions(self.controller, self.library_controller, self),
            tool_windows.ToolWindows(self.controller, self.library_controller, self),
        )
        self.menus = MenuBar(menus.table(self))
        self.setMenuBar(self.menus)
        self.setAcceptDrops(True)
        self.controller.encounter_switched.connect(self._switch)
        self.controller.encounters_changed.connect(self._show_state)
        self.controller.modified_changed.connect(self._show_state)
        self.controller.list_stack.indexChanged.connect(self._expire)
        self.files.path_changed.connect(self._show_files)
        self.files.warned.connect(self._warn)
        self.files.recovered.connect(self.tools.resume_player_screen)
        self.encounter_actions.notice_posted.connect(self.notify)
        self.tools.notice_posted.connect(self.notify)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.recent = self.files.recent_files()
        self._show_state()
        self.loaded = True

    @cached_property
    def welcome(self) -> Welcome:
        welcome = Welcome()
        self._welcome_column.addWidget(scrolling(welcome), 1)
        return welcome

    def _show_welcome(self) -> None:
        """Turn to the welcome page if no encounter is open. The first time, give it what comes from the engine."""
        from fracas.games import GAMES

        if self.controller.is_open:
            return
        if not self.welcome.examples:
            for game in GAMES.values():
                if game.whole_game:
                    self.welcome.add_start(f"New {game.whole_game}…", partial(self.encounter_actions.new_game, game))
            self.welcome.new_requested.connect(self.encounter_actions.new)
            self.welcome.library_requested.connect(self.tools.library)
            self.welcome.open_requested.connect(self.files.open)
            self.welcome.offer_examples({game.title: game.examples() for game in GAMES.values()})
        self.welcome.show_recent(self.recent)
        self._pages.setCurrentIndex(0)

    @property
    def context(self) -> "EncounterContext":
        assert self._context, "no encounter is open"
        return self._context

    @cached_property
    def workspace(self) -> "Workspace":
        """Made for the first encounter, so that the welcome page does not wait for it."""
        from fracas_ui.app.workspace import Workspace

        workspace = Workspace(self.controller, self.library_controller, self.menus, self.tools)
        self._pages.addWidget(workspace)
        return workspace

    def _switch(self) -> None:
        from fracas_ui.app.menus import PER_ENCOUNTER
        from fracas_ui.controller.encounter_context import EncounterContext
        from fracas_ui.games import views_of

        if self._context:
            self._context.close()
        self._context = None
        if self.controller.is_open:
            self._context = EncounterContext(self.controller, views_of(self.controller.game).badge, self)
        if self._context:
            self.workspace.set_context(self._context)
        for menu_id in PER_ENCOUNTER:
            self.menus.menus[menu_id].fill()
        if self._context:
            self._context.notice_posted.connect(self.notify)
            self._context.fight_or_selection_changed.connect(self.menus.sync)
            self._pages.setCurrentWidget(self.workspace)
            self.workspace.build_views()
        self._show_files()

    def _show_files(self) -> None:
        self.recent = self.files.recent_files()
        self._show_welcome()
        self._show_state()

    def _show_state(self) -> None:
        path, controller = self.files.path, self.controller
        names = [*([path.stem] if path else []), *([controller.encounter.title] if controller.is_open else [])]
        shown = " – ".join(names).replace("[*]", "[*][*]")  # Qt's mark for unsaved work
        self.setWindowTitle(f"{shown}[*] – Fracas" if names else "Fracas[*]")
        self.setWindowModified(controller.modified)
        if controller.is_open == bool(self._context):
            self.menus.sync()

    # The palette and the shortcut sheet.

    def palette_entries(self) -> "list[PaletteEntry]":
        from fracas_ui.app.palette_entries import of_the_fight, of_the_menus

        in_the_fight = of_the_fight(self._context, self.workspace.look_up_weapon) if self._context else ()
        return [*of_the_menus(self.menus), *in_the_fight]

    def show_palette(self) -> None:
        from fracas_ui.dialogs.palette import Palette

        Palette(self.palette_entries(), self).show()

    def show_shortcuts(self) -> None:
        from fracas_ui.dialogs.help import ShortcutSheet

        pop_up(ShortcutSheet(self.menus, self))

    # Notices.

    @property
    def notices(self) -> Notices:
        return self.workspace.notices if self._context else self._welcome_notices

    def notify(self, notice: Notice) -> None:
        self.notices.post(notice)

    def _warn(self, text: str) -> None:
        notice = Notice(text, problem=True, lasting=True)
        (self.workspace.notices if self.controller.is_open else self._welcome_notices).post(notice)

    def _expire(self) -> None:
        for notices in (self._welcome_notices, self.notices):
            notices.expire()
        self._show_state()

    # Looks.

    def restyle(self, choice: str = "", text_size: int = 0) -> None:
        if choice:
            THEME.set(choice)
        if text_size in theme.TEXT_SIZES:
            TEXT_SIZE.set(text_size)
        theme.apply(cast(QApplication, QApplication.instance()), THEME.get(), TEXT_SIZE.get())
        if self._context:
            self._context.fight_or_selection_changed.emit()  # the sides' colours belong to the theme

    def _follow_system(self) -> None:
        self.restyle()

    def reset_layout(self) -> None:
        self.showNormal()
        screens.take_size(self, USUAL_SIZE)
        self.workspace.columns.reset()

    # Events.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter, Esc, Del and digits arrive here only if the widget with the focus had no use for them."""
        focus = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            if isinstance(focus, QAbstractButton) and not focus.isCheckable():
                focus.click()
            elif self._context:
                self.workspace.confirm(focus)
        elif event.key() == Qt.Key.Key_Escape and self._context:
            self.workspace.cancel()
        elif event.key() in keys.deleting() and self._context:
            self.workspace.delete()
        elif Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_9 and self._context and not event.isAutoRepeat():
            self.workspace.digit(event.key() - Qt.Key.Key_0)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open(Path(url.toLocalFile()))

    def open(self, path: Path) -> None:
        """Open a session or an encounter file, put a picture under the map, or else import a table."""
        if self.files.reads(path):
            self.files.open(path)
        elif self._context and self.workspace.map_tab.takes(path):
            self.workspace.map_tab.use_picture(path)
        else:
            self.tools.import_table(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.loaded:
            return
        if not self.files.may_discard():
            event.ignore()
            return
        GEOMETRY.set(bytes(self.saveGeometry().data()))
        self.tools.close()
        self.files.close()
