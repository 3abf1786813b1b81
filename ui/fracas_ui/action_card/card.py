"""The attack card. It shows a proposal, a question or a result, and Enter always does the obvious thing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from fracas.session.history import LogEntry
from fracas_ui.action_card.proposal import Proposal
from fracas_ui.action_card.question import Question
from fracas_ui.action_card.result import Guide, Result
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.layouts import STRETCH, column, row, scrolling
from fracas_ui.widgets.plain import Elided, button, icon_button, label, set_role


class ActionCard(QFrame):
    settled = Signal()  # it has turned to a page that needs no typing

    def __init__(self, context: EncounterContext, guide: Guide) -> None:
        super().__init__()
        self._context = context
        self._aimed = ("", "")
        self.setProperty("role", "panel")
        self.setAccessibleName("Attack card")
        self.result, self.question = Result(context, guide), Question(context)
        self.proposal = Proposal(context.game, context.views.extras(context.game))
        self.by, self.target, self._detail = Elided("heading", 5), Elided("heading", 5), label("", "muted")
        self.reason = label("", "error", wrap=True)
        self.roll = button("", self.override, "primary")
        self.swap = icon_button("swap", "Swap attacker and target, as for a reaction", context.aim.swap)
        names = self.by, label("→", "heading"), self.target
        head = row(
            *names, STRETCH, self._detail, self.swap, icon_button("close", "Cancel", context.aim.release), spacing=4
        )
        body, self._attack = scrolling(self.proposal), QWidget()
        self._attack.setLayout(column(head, body, self.reason, self.roll, grow=body, spacing=5))
        self._pages = QStackedLayout()
        self.setLayout(column(self._pages, margin=10))
        for page in (self.result, self._attack, self.question):
            self._pages.addWidget(page)
        self.proposal.changed.connect(self._proposed)
        context.changed.connect(self._close_entry)
        context.aim.changed.connect(self._close_entry)
        context.moved.connect(self.refresh)
        context.asked.connect(self._ask)
        self.refresh()

    def _close_entry(self) -> None:
        self.result.open(None)

    def open_entry(self, entry: LogEntry) -> None:
        controller = self._context.controller
        if controller.peeked:
            controller.peek(entry)
        elif not controller.gesture:
            if self._context.aim.ready:
                self._context.aim.release()
            self.result.open(entry)
            self.refresh()

    def _ask(self) -> None:
        if gesture := self._context.controller.gesture:
            self._turn_to(self.question)
            self.question.ask(gesture)
        self.refresh()

    def refresh(self) -> None:
        aim = self._context.aim
        if self._context.controller.gesture:  # what has been typed so far must stay
            return
        aimed, self._aimed = self._aimed, (aim.by, aim.target)
        if aim.ready:
            like, aim.deed = aim.deed or (self.proposal.deed if aimed == self._aimed else None), None
            self.proposal.propose(self._context.fight, aim.by, aim.target, like)
        else:
            self.result.refresh()
        self._turn_to(self._attack if aim.ready else self.result)

    def _turn_to(self, page: QWidget) -> None:
        focus = self._context.window.focusWidget()
        had_focus = focus is self._context.window or (focus is not None and self.isAncestorOf(focus))
        turned = page is not self._pages.currentWidget()
        self._pages.setCurrentWidget(page)
        if had_focus and page is not self.question and (turned or page is self.result):
            self.settled.emit()

    def _proposed(self) -> None:
        fight, aim, refusal = self._context.fight, self._context.aim, self.proposal.refusal
        for name, body_id in ((self.by, aim.by), (self.target, aim.target)):
            name.setText(body.name if (body := fight.body(body_id)) else "")
        self._detail.setText(self.proposal.heading)
        self.reason.setText(refusal.reason if refusal else "")
        self.reason.setVisible(refusal is not None)
        verb = "Override the rule" if refusal else "Roll (Enter)" if self.proposal.rolls else "Do it (Enter)"
        self.roll.setText(" · ".join(filter(None, (verb, self.proposal.chance))))
        aim.catch([part.target for part in self.proposal.deed.each_target()] if self.proposal.deed else [])
        self.roll.setVisible(refusal is None or refusal.overridable)
        set_role(self.roll, "risky" if refusal else "primary")

    @property
    def proposing(self) -> bool:
        return self._pages.currentWidget() is self._attack

    def confirm(self) -> None:
        """Enter. It never overrides a rule: that takes a deliberate click, or its own key."""
        page = self._pages.currentWidget()
        if isinstance(page, Result | Question):
            page.confirm()
        elif self.proposal.refusal is None:
            self.override()

    def override(self) -> None:
        if self.proposing and self.proposal.deed:
            self._context.do(self.proposal.deed)

    def cancel(self) -> None:
        controller = self._context.controller
        if controller.gesture:
            controller.cancel()
        elif controller.peeked:
            controller.peek(None)
        else:
            self._context.aim.release()
