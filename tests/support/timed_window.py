"""The application that the window's benchmarks run in."""

import os

from PySide6.QtWidgets import QApplication

from fracas_ui.controller.forecaster import IN_SET_UP
from fracas_ui.platform import theme


def start_application(folder):
    """Its settings are in this folder. It uses the display if there is one."""
    os.environ["FRACAS_HOME"] = folder
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    theme.apply(QApplication(["fracas", *theme.QT_ARGUMENTS]), "light")
    IN_SET_UP.set(False)  # the forecast's workers would take the other core
