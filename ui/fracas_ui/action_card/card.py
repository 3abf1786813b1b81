"""The attack card. It shows a proposal, a question or a result, and Enter always does the obvious thing."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from fracas.core.command import AnyDeed
from fracas.core.use import Use
from fracas.session.history import LogEntry
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.result import ResultView
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import column

if TYPE_CHECKING:
    from fracas_ui.action_card.attack_page import AttackPage
    from fracas_ui.action_card.power_page import PowerPage
    from fracas_ui.action_card.question import QuestionView

Page = TypeVar("Page", bound=QWidget)


class ActionCard(QFrame):
    """Every page but the result is made when it is first wanted."""

    aim_changed = Signal()
    focus_released = Signal()  # it had the keyboard, and has turned to a page that needs no typing
    keep_power_requested = Signal(object, str)  # a Power, and whom to keep it for; with nobody, it is for the library
    edit_power_requested = Signal(str)  # the name of one of the fight's powers

    def __init__(self, context: EncounterContext, extras: Callable[[], Extras], result: ResultView) -> None:
        super().__init__()
        self._context, self._extras = context, extras
        self._aimed = ("", "")
        self.setProperty("role", "card")
        self.setAccessibleName("Attack card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._pages: list[QWidget] = []
        self._page: QWidget = result
        self._column = column(margin=3 * theme.UNIT)
        self.setLayout(self._column)
        self.result = self.add_page(result)
        context.fight_changed.connect(self._close_entry)
        context.selector.changed.connect(self._close_entry)
        context.fight_or_selection_changed.connect(self.refresh)
        context.pending_changed.connect(self._ask)
        self._ask()

    def add_page(self, page: Page) -> Page:
        """Only the page in use is shown, so the card is as tall as what it says."""
        self._pages.append(page)
        self._column.addWidget(page)
        page.setVisible(page is self._page)
        return page

    @cached_property
    def attack(self) -> "AttackPage":
        from fracas_ui.action_card.attack_page import AttackPage

        page = AttackPage(self._context, self._extras())
        page.proposal.changed.connect(self.aim_changed)
        return self.add_page(page)

    @cached_property
    def question(self) -> "QuestionView":
        from fracas_ui.action_card.question import QuestionView

        return self.add_page(QuestionView(self._context))

    @cached_property
    def power(self) -> "PowerPage":
        from fracas_ui.action_card.power_page import PowerPage

        page = PowerPage(self._context)
        page.keep_requested.connect(self.keep_power_requested)
        page.edit_requested.connect(self.edit_power_requested)
        return self.add_page(page)

    def _close_entry(self) -> None:
        self.result.opened = None

    def open_entry(self, entry: LogEntry) -> None:
        controller = self._context.controller
        if controller.peeked:
            controller.peek(entry)
        elif not controller.pending:
            if self._context.selection.ready or self._context.selection.using:
                self._context.selector.release()
            self.result.opened = entry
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
            self.attack.refresh(afresh=aimed != self._aimed)
        else:
            self.result.refresh()
        self._turn_to(self.attack if selection.ready else self.result)

    def take_keyboard(self) -> None:
        """Go to the field that waits for dice, if one does."""
        if self._asking and self.question.dice:
            self.question.dice.first_field().setFocus()

    def _turn_to(self, page: QWidget) -> None:
        focus = self.window().focusWidget()
        had_focus = focus is self.window() or (focus is not None and self.isAncestorOf(focus))
        turned, self._page = page is not self._page, page
        for each in sorted(self._pages, key=lambda each: each is page) if turned else ():
            each.setVisible(each is page)
        if had_focus and not self._asking and (turned or page is self.result):
            self.focus_released.emit()

    @property
    def _asking(self) -> bool:
        return self._context.controller.pending is not None

    @property
    def proposing(self) -> bool:
        return self._page is not self.result and not self._asking

    @property
    def aimed(self) -> AnyDeed | None:
        """The deed that is being aimed, if the rules allow it."""
        selection = self._context.selection
        if selection.using:
            shown = self.power.proposal
            return shown.use if shown and not shown.refusal else None
        return self.attack.proposal.deed if selection.ready and not self.attack.proposal.refusal else None

    def confirm(self) -> None:
        """Enter. It never overrides a rule: that takes a deliberate click, or its own key."""
        if not self.proposing:
            (self.question if self._asking else self.result).confirm()
        elif self._context.selection.using:
            self.power.confirm()
        elif self.attack.proposal.refusal is None:
            self.attack.submit()

    def override(self) -> None:
        """Submit the proposed deed even if a rule is against it."""
        if self._context.selection.using:
            self.power.submit()
        else:
            self.attack.override()

    def cancel(self) -> None:
        controller = self._context.controller
        if controller.pending:
            controller.cancel()
        elif controller.peeked:
            controller.peek(None)
        else:
            self._context.selector.release()
