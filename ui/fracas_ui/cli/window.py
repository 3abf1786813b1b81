"""`fracas [FILE]`: the window."""

import argparse
import signal
import sys
from pathlib import Path

from fracas_ui import qt_libraries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="a session (.fracas) or an encounter file (.toml) to open")


def run(arguments: argparse.Namespace) -> int:
    qt_libraries.check(window=True)
    from PySide6.QtWidgets import QApplication

    from fracas_ui import mishaps, theme
    from fracas_ui.settings import TEXT_SIZE, THEME
    from fracas_ui.window import MainWindow

    def begin() -> None:
        window.keeper.offer_recovery()
        if arguments.file and arguments.file.absolute() != window.keeper.path:
            window.keeper.open(arguments.file)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not hear Ctrl+C; the journal has the work
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Fracas")
    application.setDesktopFileName("fracas")
    theme.apply(application, THEME.get(), TEXT_SIZE.get())
    window = MainWindow(then=begin)
    mishaps.install(window)
    window.show()
    return application.exec()
