"""The attack card. It shows a proposal, a question or a result, and Enter always does the obvious thing."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from fracas.session.history import LogEntry
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.proposal import ProposalView
from fracas_ui.action_card.question import QuestionView
from fracas_ui.action_card.result import Guide, ResultView
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.layouts import STRETCH, column, row, scrolling
from fracas_ui.widgets.plain import Elided, button, icon_button, label, set_role


class ActionCard(QFrame):
    focus_released = Signal()  # it had the keyboard, and has turned to a page that needs no typing

    def __init__(self, context: EncounterContext, extras: Extras, primer: Sequence[str], guide: Guide) -> None:
        super().__init__()
        self._context = context
        self._aimed = ("", "")
        self.setProperty("role", "panel")
        self.setAccessibleName("Attack card")
        self.result, self.question = ResultView(context, primer, guide), QuestionView(context)
        self.proposal = ProposalView(context.game, extras)
        self.by, self.target, self._detail = Elided("heading", 5), Elided("heading", 5), label("", "muted")
        self.reason = label("", "error", wrap=True)
        self.roll = button("", self._submit, "primary")
        self.swap = icon_button("swap", "Swap attacker and target, as for a reaction", context.selector.swap)
        names = self.by, label("→", "heading"), self.target
        head = row(
            *names,
            STRETCH,
            self._detail,
            self.swap,
            icon_button("close", "Cancel", context.selector.release),
            spacing=4,
        )
        body, self._attack = scrolling(self.proposal), QWidget()
        self._attack.setLayout(column(head, body, self.reason, self.roll, grow=body, spacing=5))
        self._pages = QStackedLayout()
        self.setLayout(column(self._pages, margin=10))
        for page in (self.result, self._attack, self.question):
            self._pages.addWidget(page)
        self.proposal.changed.connect(self._proposed)
        context.fight_changed.connect(self._close_entry)
        context.selector.changed.connect(self._close_entry)
        context.fight_or_selection_changed.connect(self.refresh)
        context.pending_changed.connect(self._ask)
        self.refresh()

    def _close_entry(self) -> None:
        self.result.open(None)

    def open_entry(self, entry: LogEntry) -> None:
        controller = self._context.controller
        if controller.peeked:
            controller.peek(entry)
        elif not controller.pending:
            if self._context.selection.ready:
                self._context.selector.release()
            self.result.open(entry)
            self.refresh()

    def _ask(self) -> None:
        if pending := self._context.controller.pending:
            self._turn_to(self.question)
            self.question.ask(pending)
        self.refresh()

    def refresh(self) -> None:
        selection = self._context.selection
        if self._context.controller.pending:  # what has been typed so far must stay
            return
        aimed, self._aimed = self._aimed, (selection.by, selection.target)
        if selection.ready:
            like = self._context.selector.take_proposed() or (self.proposal.deed if aimed == self._aimed else None)
            self.proposal.propose(self._context.fight, selection.by, selection.target, like)
        else:
            self.result.refresh()
        self._turn_to(self._attack if selection.ready else self.result)

    def _turn_to(self, page: QWidget) -> None:
        focus = self.window().focusWidget()
        had_focus = focus is self.window() or (focus is not None and self.isAncestorOf(focus))
        turned = page is not self._pages.currentWidget()
        self._pages.setCurrentWidget(page)
        if had_focus and page is not self.question and (turned or page is self.result):
            self.focus_released.emit()

    def _proposed(self) -> None:
        fight, selection, refusal = self._context.fight, self._context.selection, self.proposal.refusal
        for name, body_id in ((self.by, selection.by), (self.target, selection.target)):
            name.setText(body.name if (body := fight.body(body_id)) else "")
        self._detail.setText(self.proposal.heading)
        self.reason.setText(refusal.reason if refusal else "")
        self.reason.setVisible(refusal is not None)
        verb = "Override the rule" if refusal else "Roll (Enter)" if self.proposal.rolls else "Do it (Enter)"
        self.roll.setText(" · ".join(filter(None, (verb, self.proposal.chance))))
        parts = self.proposal.deed.each_target() if self.proposal.deed else ()
        self._context.selector.set_caught(tuple(part.target for part in parts)[1:])
        self.roll.setVisible(refusal is None or refusal.overridable)
        set_role(self.roll, "risky" if refusal else "primary")

    @property
    def proposing(self) -> bool:
        return self._pages.currentWidget() is self._attack

    def confirm(self) -> None:
        """Enter. It never overrides a rule: that takes a deliberate click, or its own key."""
        page = self._pages.currentWidget()
        if isinstance(page, ResultView | QuestionView):
            page.confirm()
        elif self.proposal.refusal is None:
            self._submit()

    def override(self) -> None:
        """Submit the proposed deed even if a rule is against it."""
        self._submit()

    def _submit(self) -> None:
        if self.proposing and self.proposal.deed:
            self._context.do(self.proposal.deed)

    def cancel(self) -> None:
        controller = self._context.controller
        if controller.pending:
            controller.cancel()
        elif controller.peeked:
            controller.peek(None)
        else:
            self._context.selector.release()
