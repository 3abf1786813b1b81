"""An unexpected exception is logged to a file and told in plain words. State is immutable, so the fight is intact."""

import sys
import threading
import time
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from fracas import folders
from fracas.errors import FracasError
from fracas_ui.widgets import plain

MAX_LOG_BYTES = 1_000_000
QUIET_SECONDS = 2.0
"""A fault in painting comes back as soon as its message closes, and must not lock the GM out of the File menu."""


def log_file() -> Path:
    return folders.state() / "errors.log"


def install(parent: QWidget) -> None:
    """Report what goes uncaught, for as long as this window lives."""
    reporter, hooks = _Reporter(parent), (sys.excepthook, threading.excepthook)

    def uninstall() -> None:
        sys.excepthook, threading.excepthook = hooks

    sys.excepthook = reporter.catch
    threading.excepthook = lambda raised: reporter.catch(raised.exc_type, raised.exc_value, raised.exc_traceback)
    parent.destroyed.connect(uninstall)


class _Reporter(QObject):
    _caught = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._telling = False
        self._told, self._told_at = "", 0.0
        # The message waits for the event loop: the fault may have come from another thread, or from a paint.
        self._caught.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def catch(self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None) -> None:
        if isinstance(error, FracasError):
            self._caught.emit(str(error), "")
        elif isinstance(error, Exception):
            sys.__excepthook__(kind, error, trace)
            self._caught.emit(
                "Something went wrong inside Fracas, and it may not have finished what you asked.",
                f"Your fight is intact: you can save it, and play on.\n\n"
                f"{kind.__name__}: {plain.short(str(error), 200)}\n{_log(error)}",
            )

    def _tell(self, text: str, detail: str) -> None:
        if self._telling or (detail and detail == self._told and time.monotonic() - self._told_at < QUIET_SECONDS):
            return
        self._telling = True
        try:
            plain.tell(self._window, text, detail)
        finally:
            self._telling, self._told, self._told_at = False, detail, time.monotonic()


def _log(error: Exception) -> str:
    """Write the traceback down, and say where."""
    import logging.handlers  # only a fault needs it

    try:
        log_file().parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(log_file(), "a", MAX_LOG_BYTES, 1, "utf-8", errors="replace")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        details = {
            "msg": f"{sys.platform}, Python {sys.version}",
            "exc_info": (type(error), error, error.__traceback__),
        }
        handler.handle(logging.makeLogRecord(details))
        handler.close()
    except OSError:
        return "The details could not be written to a file."
    return f"The details are in {log_file()}"
