"""The attack card. It shows a proposal, a question or a result, and Enter always does the obvious thing."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from fracas.core.command import AnyDeed
from fracas.core.use import Use
from fracas.gameplay.distances import at_remembered_distance
from fracas.ids import owner
from fracas.session.history import LogEntry
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.proposal import ProposalView
from fracas_ui.action_card.question import QuestionView
from fracas_ui.action_card.result import ResultView
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Token
from fracas_ui.widgets.layouts import STRETCH, FittedScroll, column, holding, row
from fracas_ui.widgets.plain import Elided, button, icon_button, label, set_role

if TYPE_CHECKING:
    from fracas_ui.action_card.power_page import PowerPage


class ActionCard(QFrame):
    focus_released = Signal()  # it had the keyboard, and has turned to a page that needs no typing
    keep_power_requested = Signal(object, str)  # a Power, and whom to keep it for; with nobody, it is for the library
    edit_power_requested = Signal(str)  # the name of one of the fight's powers

    def __init__(self, context: EncounterContext, extras: Extras, result: ResultView) -> None:
        super().__init__()
        self._context = context
        self._aimed = ("", "")
        self.setProperty("role", "card")
        self.setAccessibleName("Attack card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.result, self.question = result, QuestionView(context)
        self.proposal = ProposalView(context.game, extras)
        self.by, self.target, self._detail = Elided("heading", 4), Elided("heading", 4), Elided("muted")
        self._tokens = Token(), Token()
        self.reason = label("", "error", wrap=True)
        self.roll = button("", self._submit, "main")
        self.swap = icon_button("swap", "Swap attacker and target, as for a reaction", context.selector.swap)
        names = self._tokens[0], self.by, label("→", "heading"), self._tokens[1], self.target
        head = row(*names, STRETCH, self.swap, icon_button("close", "Cancel", context.selector.release), spacing=4)
        self._attack = holding(
            column(head, self._detail, FittedScroll(self.proposal), self.reason, self.roll, spacing=4)
        )
        self._pages: list[QWidget] = []
        self._page: QWidget = self.result
        self._column = column(margin=3 * theme.UNIT)
        self.setLayout(self._column)
        for page in (self.result, self._attack, self.question):
            self.add_page(page)
        self.proposal.changed.connect(self._proposed)
        context.fight_changed.connect(self._close_entry)
        context.selector.changed.connect(self._close_entry)
        context.fight_or_selection_changed.connect(self.refresh)
        context.pending_changed.connect(self._ask)
        self._ask()

    def add_page(self, page: QWidget) -> None:
        """Only the page in use is shown, so the card is as tall as what it says."""
        self._pages.append(page)
        self._column.addWidget(page)
        page.setVisible(page is self._page)

    @cached_property
    def power(self) -> "PowerPage":
        from fracas_ui.action_card.power_page import PowerPage

        page = PowerPage(self._context)
        page.keep_requested.connect(self.keep_power_requested)
        page.edit_requested.connect(self.edit_power_requested)
        self.add_page(page)
        return page

    def _close_entry(self) -> None:
        self.result.open(None)

    def open_entry(self, entry: LogEntry) -> None:
        controller = self._context.controller
        if controller.peeked:
            controller.peek(entry)
        elif not controller.pending:
            if self._context.selection.ready or self._context.selection.using:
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
        if selection.using and isinstance(selection.deed, Use):
            self._aimed = ("", "")
            self.power.refresh(selection.deed)
            self._turn_to(self.power)
            return
        aimed, self._aimed = self._aimed, (selection.by, selection.target)
        if selection.ready:
            deed, start = self._context.selector.take_proposed(), (selection.fight, selection.by, selection.aimed_at)
            if deed or aimed != self._aimed:
                deed, log = deed or selection.deed, self._context.controller.encounter.history.log
                self.proposal.propose(*start, deed and at_remembered_distance(selection.fight, log, deed))
            else:
                self.proposal.change(*start, selection.deed)
        else:
            self.result.refresh()
        self._turn_to(self._attack if selection.ready else self.result)

    def _turn_to(self, page: QWidget) -> None:
        focus = self.window().focusWidget()
        had_focus = focus is self.window() or (focus is not None and self.isAncestorOf(focus))
        turned, self._page = page is not self._page, page
        for each in sorted(self._pages, key=lambda each: each is page) if turned else ():
            each.setVisible(each is page)
        if had_focus and page is not self.question and (turned or page is self.result):
            self.focus_released.emit()

    def _proposed(self) -> None:
        fight, selection, refusal = self._context.fight, self._context.selection, self.proposal.refusal
        for name, token, body_id in zip(
            (self.by, self.target), self._tokens, (selection.by, selection.target), strict=True
        ):
            name.setText(fight.fighter(owner(body_id)).name)
            token.show_badge(self._context.badge(body_id))
        if others := tuple([each for each in self.proposal.caught() if each != selection.target]):
            self.target.setText(f"{self.target.text()} +{len(others)}")
        self._detail.setText(self.proposal.heading)
        self.reason.setText(refusal.reason if refusal else "")
        self.reason.setVisible(refusal is not None)
        verb = "Override the rule" if refusal else "Roll (Enter)" if self.proposal.rolls else "Do it (Enter)"
        if near := self.proposal.approach:
            verb = near.caption("roll" if self.proposal.rolls else "do it") + " (Enter)"
        self.roll.setText(" · ".join(filter(None, (verb, self.proposal.chance))))
        self._context.selector.set_caught(others)
        self.roll.setVisible(refusal is None or refusal.overridable)
        set_role(self.roll, "risky" if refusal else "main")

    @property
    def proposing(self) -> bool:
        return self._page is self._attack or self._using

    @property
    def _using(self) -> bool:
        return self._page is not self.question and self._context.selection.using is not None

    @property
    def aimed(self) -> AnyDeed | None:
        """The deed that is being aimed, if the rules allow it."""
        if self._context.selection.using:
            shown = self.power.proposal
            return shown.use if shown and not shown.refusal else None
        return self.proposal.deed if self._context.selection.ready and not self.proposal.refusal else None

    def confirm(self) -> None:
        """Enter. It never overrides a rule: that takes a deliberate click, or its own key."""
        page = self._page
        if isinstance(page, ResultView | QuestionView):
            page.confirm()
        elif self._using:
            self.power.confirm()
        elif self.proposal.refusal is None:
            self._submit()

    def override(self) -> None:
        """Submit the proposed deed even if a rule is against it."""
        if self._using:
            self.power.submit()
        elif self.proposing and self.proposal.deed and self.proposal.approach:
            self._context.do(replace(self.proposal.deed, force=True))
        else:
            self._submit()

    def _submit(self) -> None:
        if self.proposing and self.proposal.deed:
            deed, near = self.proposal.deed, self.proposal.approach
            self._context.do(*(near.commands(deed) if near else (deed,)))

    def cancel(self) -> None:
        controller = self._context.controller
        if controller.pending:
            controller.cancel()
        elif controller.peeked:
            controller.peek(None)
        else:
            self._context.selector.release()
