"""Refusals and reminders, shown in the window and never in a dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from fracas_ui.widgets.layouts import column, discard, panel, row
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import button, icon_button, label

MOST = 3
NEWS_MS = 12_000  # for which a notice stays that only tells of something done


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._column = column(spacing=4)
        self._shown: list[tuple[Notice, QFrame]] = []
        self.setLayout(self._column)
        self.hide()

    def post(self, notice: Notice) -> None:
        for old, frame in list(self._shown):
            if old.text == notice.text or (not old.lasting and (old.problem or len(self._shown) >= MOST)):
                self._dismiss(frame)
        text: QLabel = label(notice.text, wrap=True)
        line = row(text, grow=text, margin=6)
        frame = panel(line, "problem" if notice.problem else "notice")
        for name, action in notice.offers:
            line.addWidget(button(name, partial(self._take, frame, action), "risky" if notice.problem else ""))
        line.addWidget(icon_button("close", "Dismiss", partial(self._dismiss, frame)))
        self._shown.append((notice, frame))
        self._column.addWidget(frame)
        self.show()
        if not (notice.problem or notice.offers or notice.lasting):
            QTimer.singleShot(NEWS_MS, frame, partial(self._dismiss, frame))

    def override(self) -> None:
        """Take the override that a refusal offers, if one does."""
        for notice, frame in list(self._shown):
            if notice.problem and notice.offers:
                self._take(frame, notice.offers[0][1])

    def _take(self, frame: QFrame, action: Callable[[], object]) -> None:
        self._dismiss(frame)
        action()

    def _dismiss(self, frame: QFrame) -> None:
        self._shown = [pair for pair in self._shown if pair[1] is not frame]
        self._column.removeWidget(frame)
        discard(frame)
        self.setVisible(bool(self._shown))

    def expire(self) -> None:
        for notice, frame in list(self._shown):
            if not notice.lasting:
                self._dismiss(frame)
