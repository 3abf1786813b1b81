"""The attack card. It shows a proposal, a question or a result, and Enter always does the obvious thing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from fracas.session.history import Entry
from fracas_ui.card.proposal import Proposal
from fracas_ui.card.question import Question
from fracas_ui.card.result import Guide, Result
from fracas_ui.desk import Desk
from fracas_ui.widgets.layouts import STRETCH, column, row, scrolling
from fracas_ui.widgets.plain import Elided, button, icon_button, label, set_role


class AttackCard(QFrame):
    settled = Signal()  # it has turned to a page that needs no typing

    def __init__(self, desk: Desk, guide: Guide) -> None:
        super().__init__()
        self._desk = desk
        self._aimed = ("", "")
        self.setProperty("role", "panel")
        self.setAccessibleName("Attack card")
        self.result, self.question = Result(desk, guide), Question(desk)
        self.proposal = Proposal(desk.game, desk.views.extras(desk.game))
        self.by, self.target, self._detail = Elided("heading", 5), Elided("heading", 5), label("", "muted")
        self.reason = label("", "error", wrap=True)
        self.roll = button("", self.override, "primary")
        self.swap = icon_button("swap", "Swap attacker and target, as for a reaction", desk.aim.swap)
        names = self.by, label("→", "heading"), self.target
        head = row(
            *names, STRETCH, self._detail, self.swap, icon_button("close", "Cancel", desk.aim.release), spacing=4
        )
        body, self._attack = scrolling(self.proposal), QWidget()
        self._attack.setLayout(column(head, body, self.reason, self.roll, grow=body, spacing=5))
        self._pages = QStackedLayout()
        self.setLayout(column(self._pages, margin=10))
        for page in (self.result, self._attack, self.question):
            self._pages.addWidget(page)
        self.proposal.changed.connect(self._proposed)
        desk.changed.connect(self._close_entry)
        desk.aim.changed.connect(self._close_entry)
        desk.moved.connect(self.refresh)
        desk.asked.connect(self._ask)
        self.refresh()

    def _close_entry(self) -> None:
        self.result.open(None)

    def open_entry(self, entry: Entry) -> None:
        controller = self._desk.controller
        if controller.peeked:
            controller.peek(entry)
        elif not controller.gesture:
            if self._desk.aim.ready:
                self._desk.aim.release()
            self.result.open(entry)
            self.refresh()

    def _ask(self) -> None:
        if gesture := self._desk.controller.gesture:
            self._turn_to(self.question)
            self.question.ask(gesture)
        self.refresh()

    def refresh(self) -> None:
        aim = self._desk.aim
        if self._desk.controller.gesture:  # what has been typed so far must stay
            return
        aimed, self._aimed = self._aimed, (aim.by, aim.target)
        if aim.ready:
            like, aim.deed = aim.deed or (self.proposal.deed if aimed == self._aimed else None), None
            self.proposal.propose(self._desk.fight, aim.by, aim.target, like)
        else:
            self.result.refresh()
        self._turn_to(self._attack if aim.ready else self.result)

    def _turn_to(self, page: QWidget) -> None:
        focus = self._desk.window.focusWidget()
        had_focus = focus is self._desk.window or (focus is not None and self.isAncestorOf(focus))
        turned = page is not self._pages.currentWidget()
        self._pages.setCurrentWidget(page)
        if had_focus and page is not self.question and (turned or page is self.result):
            self.settled.emit()

    def _proposed(self) -> None:
        fight, aim, refusal = self._desk.fight, self._desk.aim, self.proposal.refusal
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
            self._desk.do(self.proposal.deed)

    def cancel(self) -> None:
        controller = self._desk.controller
        if controller.gesture:
            controller.cancel()
        elif controller.peeked:
            controller.peek(None)
        else:
            self._desk.aim.release()
