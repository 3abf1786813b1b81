"""`fracas [FILE]`: the window."""

import argparse
import builtins
import gc
import signal
import sys
from importlib import import_module
from pathlib import Path

from fracas_ui.platform import qt_libraries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="a session (.fracas) or an encounter file (.toml) to open")


def run(arguments: argparse.Namespace) -> int:
    gc.disable()  # what the start makes is kept for good, so looking for garbage in it only costs time
    qt_libraries.check(window=True)
    _import_qt()
    from fracas_ui.app import error_reporting
    from fracas_ui.app.main_window import MainWindow
    from fracas_ui.platform import screens, theme
    from fracas_ui.platform.documents import Application
    from fracas_ui.platform.settings import TEXT_SIZE, THEME

    def begin() -> None:
        waiting = application.documents.waiting
        try:
            window.files.start(arguments.file or (waiting.pop(0) if waiting else None))
        finally:
            theme.finish()
            gc.freeze()
            gc.enable()
        application.documents.open_with(window.open)

    opening = arguments.file is not None
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not hear Ctrl+C; the journal has the work
    application = Application([*sys.argv[:1], *theme.QT_ARGUMENTS])
    application.setApplicationName("Fracas")
    application.setDesktopFileName("fracas")
    application.focusWindowChanged.connect(screens.keep_on_screen)
    theme.apply(application, THEME.get(), TEXT_SIZE.get(), sheet_waits=opening)
    window = MainWindow(then=begin, opening=opening)
    error_reporting.install(window)
    window.show()
    return application.exec()


def _import_qt() -> None:
    """PySide takes over `import` to read each module's source for `__feature__`, which Fracas never uses."""
    import_module("PySide6")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
