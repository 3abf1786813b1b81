"""The card between attacks: an entry of the log with its dice, and what the GM might do next."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from fracas.core.events import ConditionEnded, Edited, TurnEnded, Won
from fracas.core.fight import AnyFight
from fracas.gameplay.next_step import AMEND
from fracas.narration.phrases import is_bookkeeping, phrases
from fracas.session.history import LogEntry
from fracas_ui.action_card.text import entry_html, heading_html, summary_html, victory_html
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import FittedScroll, Flow, column, holding
from fracas_ui.widgets.notice import LabelledAction, Prompt
from fracas_ui.widgets.plain import button, caption, label, short
from fracas_ui.widgets.rich import RichText, span

Guide = Callable[[], Prompt]
Standings = Callable[[AnyFight], Iterable[tuple[str, str]]]


class ResultView(QWidget):
    """`standings` gives the sides in their places, each with a few words, for after a victory."""

    def __init__(self, context: EncounterContext, primer: Sequence[str], guide: Guide, standings: Standings) -> None:
        super().__init__()
        self._context, self._primer, self._guide, self._standings = context, primer, guide, standings
        self.opened: LogEntry | None = None  # it is shown in place of the last one
        self._default: LabelledAction | None = None
        self._actions: list[Callable[[], object]] = []
        self._shown: object = self
        self._how = False, False, False  # whether it is a summary, whether that has its dice, and whether it is picked
        self._unfolded: LogEntry | None = None
        self.details = RichText("The last action", fitted=True)
        self._scroll = FittedScroll(holding(column(self.details)))
        self.hint, self._offers = label("", "muted", wrap=True), Flow()
        self._buttons: list[QPushButton] = []
        self.main = button("", self.confirm, "main")
        self.setLayout(column(self._scroll, self.hint, self._offers, self.main))

    def refresh(self) -> None:
        controller = self._context.controller
        log = controller.encounter.history.log
        last = _cause(controller.encounter.history.entries_of(log[-1].step) or log[-1:]) if log else None
        entry = self.opened or controller.peeked or last
        history = controller.encounter.history
        summed = bool(last and history.steps[last.step].automatic and not (self.opened or controller.peeked))
        played = history.entries_of(last.step) if last and summed else ()
        dice = summed and self._unfolded is last
        how = summed, dice, bool(self.opened or controller.peeked)
        if entry is not self._shown or how != self._how:
            self._shown, self._how = entry, how
            self.details.write(partial(self._summary, played, dice) if summed else partial(self._html, entry))
            self._scroll.setVisible(not self.details.document().isEmpty())
        prompt = self._looking_back(entry) if entry and (controller.peeked or entry is not last) else self._guide()
        if self.opened or controller.peeked:
            others = (each for each in prompt.offers if each[0] != AMEND.text)
            prompt = prompt._replace(offers=(*self._corrections(), *others))
        if any(each.rolls for each in played):
            fold = "Hide the dice" if dice else "Show the dice", partial(self._unfold, None if dice else last)
            prompt = prompt._replace(offers=(fold, *(each for each in prompt.offers if each[0] != AMEND.text)))
        self._default = prompt.default
        self.hint.setText(prompt.hint)
        self.main.setText(caption(f"{short(prompt.default[0], 46)} (Enter)") if prompt.default else "")
        self.main.setVisible(prompt.default is not None)
        self._actions = [action for _, action in prompt.offers]
        for index in range(len(self._buttons), len(prompt.offers)):
            self._buttons.append(button("", partial(self._take, index)))
            self._offers.addWidget(self._buttons[-1])
        for index, each in enumerate(self._buttons):
            each.setText(caption(short(prompt.offers[index][0])) if index < len(prompt.offers) else "")
            each.setVisible(index < len(prompt.offers))

    def _unfold(self, entry: LogEntry | None) -> None:
        self._unfolded = entry
        self.refresh()

    def _corrections(self) -> list[LabelledAction]:
        request = self._context.action_requested.emit
        return [(AMEND.text, partial(request, "amend")), ("Strike…", partial(request, "strike"))]

    def _take(self, index: int) -> None:
        self._actions[index]()

    def _looking_back(self, entry: LogEntry) -> Prompt:
        controller = self._context.controller
        rewind: tuple[LabelledAction, ...] = (("Rewind to here", partial(controller.rewind, entry)),)
        hint = "Rewinding undoes every later step."
        if entry.step + 1 == controller.stack.index():
            rewind, hint = (), "It is part of the latest step, which Undo takes back whole."
        if controller.peeked:
            return Prompt(
                "This is the fight as it stood then.", ("Back to now", partial(controller.peek, None)), rewind
            )
        show: LabelledAction = ("Show the fight then", partial(controller.peek, entry))
        return Prompt(f"An earlier entry. {hint}", ("Back to now", self._context.selector.release), (show, *rewind))

    def _victory(self, entry: LogEntry) -> str:
        winner = "" if entry.after.setting_up else entry.after.winner() or ""
        placed = len(entry.after.standings()) > len(entry.before.standings())
        won = placed or any(isinstance(each, Won) for each in entry.details)
        return victory_html(self._context, winner, self._standings(entry.after)) if winner and won else ""

    def _summary(self, entries: Sequence[LogEntry], dice: bool) -> str:
        victory = next(filter(None, map(self._victory, reversed(entries))), "")
        return victory + summary_html(self._context, self.details, entries, dice=dice)

    def _html(self, entry: LogEntry | None) -> str:
        history = self._context.controller.encounter.history
        if entry and not (self.opened or self._context.controller.peeked):
            name, entries = history.steps[entry.step].label, history.entries_of(entry.step)
            if name and entries[1:] and all(map(_is_a_mere_change, entries)):
                return heading_html(f"Done: {name}")  # its last entry would name only one of several
        if entry:
            told = entry is self.opened or phrases(entry) or entry.rolls
            return self._victory(entry) + (entry_html(self._context, self.details, entry) if told else "")
        steps = "".join(
            f"<div style='margin-top:4px'>{span(line, theme.colours().muted)}</div>" for line in self._primer
        )
        return f"<big>{span('An attack is two clicks and Enter', bold=True)}</big>{steps}"

    def confirm(self) -> None:
        if self._default:
            self._default[1]()


def _is_a_mere_change(entry: LogEntry) -> bool:
    """Bookkeeping with no dice, and no damage or healing, to show."""
    return is_bookkeeping(entry) and not entry.rolls and (isinstance(entry.event, Edited) or not entry.record.hp)


def _cause(entries: Sequence[LogEntry]) -> LogEntry:
    """The last entry of a step, unless that only followed by itself: the end of a turn, or of a hold."""
    deeds = [each for each in entries if not isinstance(each.event, TurnEnded | ConditionEnded)]
    return (deeds or entries)[-1]
