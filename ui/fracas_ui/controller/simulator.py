"""Runs simulations behind the window, one at a time."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from fracas.errors import FracasError

if TYPE_CHECKING:
    from fracas.analysis.workers import Workers

POLL_MS, REPORT_MS = 15, 200  # drawing takes time from the workers
REST_MS = 120_000


class Simulator(QObject):
    """Its workers start with the first task. They end when it is closed, or has had no task for two minutes."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._workers: Workers | None = None
        self._steps: Iterator[None] = iter(())
        self._closed = False
        self._poll = QTimer(self, interval=POLL_MS)
        self._pause = QTimer(self, interval=REPORT_MS, singleShot=True)
        self._rest = QTimer(self, interval=REST_MS, singleShot=True)
        self._poll.timeout.connect(self._advance)
        self._rest.timeout.connect(self._dismiss)

    @property
    def busy(self) -> bool:
        return self._poll.isActive()

    def run(
        self, task: "Callable[[Workers], Iterator[None]]", advanced: Callable[[], None], ended: Callable[[str], None]
    ) -> None:
        """Drop any earlier task. `advanced` is called now and then, and `ended` last, with any problem."""
        from fracas.analysis.workers import Workers, usual_workers

        if not self._closed:
            self._workers = self._workers or Workers(usual_workers(), background=True)
            self._steps, self._advanced, self._ended = task(self._workers), advanced, ended
            self._rest.stop()
            self._poll.start()

    def stop(self) -> None:
        if self.busy:
            self._poll.stop()
            self._steps = iter(())
            self._rest.start()

    def close(self) -> None:
        self.stop()
        self._dismiss()
        self._closed = True

    def _dismiss(self) -> None:
        if self._workers:
            self._workers.close()

    def _advance(self) -> None:
        try:
            next(self._steps)
        except (StopIteration, FracasError) as end:
            self.stop()
            self._ended(str(end) if isinstance(end, FracasError) else "")
        else:
            if not self._pause.isActive():
                self._pause.start()
                self._advanced()
