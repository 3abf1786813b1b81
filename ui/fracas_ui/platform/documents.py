"""The files that macOS asks Fracas to open: it sends them as events, and not as arguments."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Documents:
    """They wait until the window is ready for them."""

    def __init__(self) -> None:
        self.waiting: list[Path] = []
        self._open: Callable[[Path], object] = self.waiting.append

    def hear(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return False
        self._open(Path(event.file()))
        return True

    def open_with(self, open: Callable[[Path], object]) -> None:
        while self.waiting:
            open(self.waiting.pop(0))
        self._open = open


class Application(QApplication):
    def __init__(self, arguments: list[str]) -> None:
        self.documents = Documents()
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        return self.documents.hear(event) or super().event(event)
