"""The main window: the welcome page or the workspace, under one menu bar."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMainWindow, QStackedWidget

from fracas_ui.panels.notices import Notices
from fracas_ui.panels.welcome import Welcome
from fracas_ui.platform import theme
from fracas_ui.platform.settings import TEXT_SIZE, THEME, settings
from fracas_ui.widgets.layouts import USUAL_SIZE, column, holding, scrolling
from fracas_ui.widgets.notice import Notice

if TYPE_CHECKING:
    from fracas_ui.app.workspace import Workspace
    from fracas_ui.controller.encounter_context import EncounterContext

GEOMETRY = "layout/geometry"


class MainWindow(QMainWindow):
    """Loading the engine takes as long as Qt's own start. Given `then`, it is painted first, and calls that after."""

    def __init__(self, then: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._then, self.furnished = then, False
        self._context: EncounterContext | None = None
        self.recent: list[Path] = []
        self.setWindowTitle("Fracas")
        self.setWindowIcon(theme.icon("fracas"))
        self.welcome, self._lobby_notices, self._pages = Welcome(), Notices(), QStackedWidget()
        page = scrolling(self.welcome)
        self._pages.addWidget(holding(column(self._lobby_notices, page, grow=page, margin=8)))
        self.setCentralWidget(self._pages)
        self.menuBar().addMenu("&File")  # keeps the room for the real one
        if not self.restoreGeometry(cast(QByteArray, settings().value(GEOMETRY, QByteArray(), QByteArray))):
            self.resize(USUAL_SIZE.boundedTo(self._room()))
        if then is None:
            self._furnish()

    def paintEvent(self, event: QPaintEvent) -> None:
        if then := self._then:
            self._then = None
            QTimer.singleShot(0, self, self._furnish)
            QTimer.singleShot(0, self, then)

    def _furnish(self) -> None:
        from fracas.games import GAMES
        from fracas_ui.actions import encounter_actions, tool_windows
        from fracas_ui.app import menus
        from fracas_ui.controller import session_controller, session_files
        from fracas_ui.controller.library_controller import LibraryController
        from fracas_ui.widgets.menus import MenuBar

        self.controller, self.library_controller = session_controller.Controller(self), LibraryController(self)
        self.files = session_files.SessionFiles(self.controller, self)
        self.encounter_actions, self.tools = (
            encounter_actions.EncounterActions(self.controller, self.library_controller, self),
            tool_windows.ToolWindows(self),
        )
        self.menus = MenuBar(menus.table(self))
        self.setMenuBar(self.menus)
        self.setAcceptDrops(True)
        for game in GAMES.values():
            for path in game.examples():
                self.welcome.add_example(game.title, path)
        self.welcome.new_wanted.connect(self.encounter_actions.new)
        self.welcome.open_wanted.connect(self.files.open)
        self.controller.switched.connect(self._switch)
        self.controller.listed.connect(self._show_state)
        self.controller.modified_changed.connect(self._show_state)
        self.controller.arrangements.indexChanged.connect(self._expire)
        self.files.path_changed.connect(self._show_files)
        self.files.warned.connect(self._warn)
        self.encounter_actions.noticed.connect(self.notify)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._show_files()
        self.furnished = True

    def _room(self) -> QSize:
        """Offscreen, the screen's size means nothing."""
        return USUAL_SIZE if QGuiApplication.platformName() == "offscreen" else self.screen().availableSize()

    @property
    def context(self) -> "EncounterContext":
        assert self._context, "no encounter is open"
        return self._context

    @cached_property
    def workspace(self) -> "Workspace":
        """Made for the first encounter, so that the welcome page does not wait for it."""
        from fracas_ui.app.workspace import Workspace

        workspace = Workspace(self.controller, self.menus, self.tools, self.encounter_actions)
        self._pages.addWidget(workspace)
        return workspace

    def _switch(self) -> None:
        from fracas_ui.app.menus import OF_THE_GAME
        from fracas_ui.controller.encounter_context import EncounterContext
        from fracas_ui.games import views_of

        if self._context:
            self._context.close()
        controller = self.controller
        self._context = (
            EncounterContext(controller, views_of(controller.game), self.library_controller, self)
            if controller.is_open
            else None
        )
        for name in OF_THE_GAME:
            self.menus.menus[name].fill()
        if self._context:
            self._context.noticed.connect(self.notify)
            self._context.moved.connect(self.menus.sync)
            self.menus.sync()
            self._pages.setCurrentWidget(self.workspace)
            self.workspace.seat(self._context)
        else:
            self._pages.setCurrentIndex(0)
        self._show_files()

    def _show_files(self) -> None:
        self.recent = self.files.recent_files()
        self.welcome.show_recent(self.recent)
        self._show_state()

    def _show_state(self) -> None:
        path, controller = self.files.path, self.controller
        names = [*([path.stem] if path else []), *([controller.encounter.title] if controller.is_open else [])]
        shown = " – ".join(names).replace("[*]", "[*][*]")  # Qt's mark for unsaved work
        self.setWindowTitle(f"{shown}[*] – Fracas" if names else "Fracas[*]")
        self.setWindowModified(controller.modified)
        if controller.is_open == bool(self._context):
            self.menus.sync()

    # Notices.

    @property
    def notices(self) -> Notices:
        return self.workspace.notices if self._context else self._lobby_notices

    def notify(self, notice: Notice) -> None:
        self.notices.post(notice)

    def _warn(self, text: str) -> None:
        notice = Notice(text, problem=True, lasting=True)
        (self.workspace.notices if self.controller.is_open else self._lobby_notices).post(notice)

    def _expire(self) -> None:
        for notices in (self._lobby_notices, self.notices):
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
            self._context.moved.emit()  # the sides' colours belong to the theme

    def _follow_system(self) -> None:
        self.restyle()

    def reset_layout(self) -> None:
        self.showNormal()
        self.resize(USUAL_SIZE.boundedTo(self._room()))
        self.workspace.reset_layout()

    # Events.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter, Esc and Del arrive here only if the widget with the focus had no use for them."""
        focus = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            if isinstance(focus, QAbstractButton) and not focus.isCheckable():
                focus.click()
            elif self._context:
                self.workspace.confirm(focus)
        elif event.key() == Qt.Key.Key_Escape and self._context:
            self.workspace.cancel()
        elif event.key() == Qt.Key.Key_Delete and self._context:
            self.workspace.delete()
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
        """Open a session or an encounter file, or else import a table."""
        if self.files.reads(path):
            self.files.open(path)
        else:
            self.tools.import_table(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.furnished:
            return
        if not self.files.may_discard():
            event.ignore()
            return
        settings().setValue(GEOMETRY, self.saveGeometry())
        self.tools.close()
        self.files.close()
