"""Long work done a little at a time, between the window's events."""

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

SLICE_SECONDS = 0.03


class Slices(QObject):
    paused = Signal()  # after each slice, the last one too

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Iterator[object] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, steps: Iterator[object]) -> None:
        """Drop any earlier work. The first slice is done at once."""
        self._steps = steps
        self._timer.start()
        self._work()

    def stop(self) -> None:
        self._timer.stop()

    def _work(self) -> None:
        due = monotonic() + SLICE_SECONDS
        for _ in self._steps:
            if monotonic() >= due:
                break
        else:
            self.stop()
        self.paused.emit()
