"""Putting the log right: amending or striking an entry, and going back to steps that were dropped."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from fracas.core.events import TurnEnded
from fracas.grammar import counted
from fracas.narration.log_text import summary
from fracas.session.dropped import Dropped
from fracas.session.history import LogEntry
from fracas_ui.action_card.card import ActionCard
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.session_controller import WAITING
from fracas_ui.widgets.menus import Action
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import pop_up


class Corrections(QObject):
    def __init__(self, context: EncounterContext, card: ActionCard, window: QWidget) -> None:
        super().__init__(context)
        self._context, self._controller, self._card, self._window = context, context.controller, card, window
        self._controller.steps_dropped.connect(self._offer_way_back)

    def correct_likeliest(self, strike: bool) -> None:
        """The entry that is open on the card, or else the last in which something was done."""
        log = self._controller.encounter.history.log
        done = (entry for entry in reversed(log) if not isinstance(entry.event, TurnEnded))
        if log:
            self.correct(self._card.result.opened or self._controller.peeked or next(done, log[-1]), strike)
        else:
            self._context.notice_posted.emit(Notice("The log has no entry to correct yet.", problem=True))

    def correct(self, entry: LogEntry, strike: bool) -> None:
        from fracas_ui.dialogs.correction import CorrectionDialog

        if self._controller.pending:
            self._context.notice_posted.emit(Notice(WAITING.reason, problem=True))
            return
        self._controller.peek(None)
        index = next(n for n, each in enumerate(self._controller.encounter.history.log) if each is entry)
        dialog = CorrectionDialog(self._controller, index, strike, self._window)
        dialog.corrected.connect(self._card.open_entry)
        pop_up(dialog)

    def _offer_way_back(self, dropped: Dropped) -> None:
        offer = "Go back to them", partial(self._controller.go_back_to, dropped)
        text = f"The {dropped.count:,} steps that you undid are dropped."
        self._context.notice_posted.emit(Notice(text, (offer,)))

    def ways_back(self) -> Iterator[Action]:
        for each in self._controller.dropped:
            ending = f", up to “{summary(each.last)}”" if each.last else ""
            yield Action(f"{counted(each.count, 'step')}{ending}", partial(self._controller.go_back_to, each))
