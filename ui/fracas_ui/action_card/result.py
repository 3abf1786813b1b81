"""The card between attacks: an entry of the log with its dice, and what the GM might do next."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from fracas.narration.log_text import log_line
from fracas.session.history import LogEntry
from fracas_ui.action_card.text import told_html
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import Flow, clear, column
from fracas_ui.widgets.notice import LabelledAction, Prompt
from fracas_ui.widgets.plain import button, label, short
from fracas_ui.widgets.rich import RichText, span

Guide = Callable[[], Prompt]


class ResultView(QWidget):
    def __init__(self, context: EncounterContext, primer: Sequence[str], guide: Guide) -> None:
        super().__init__()
        self._context, self._primer, self._guide = context, primer, guide
        self._opened: LogEntry | None = None
        self._default: LabelledAction | None = None
        self._shown: object = self
        self.details = RichText("The last action")
        self.hint, self._offers = label("", "muted", wrap=True), Flow(spacing=5)
        self.setLayout(column(self.details, self.hint, self._offers, grow=self.details))

    def open(self, entry: LogEntry | None) -> None:
        """Show this entry in place of the last one."""
        self._opened = entry

    def refresh(self) -> None:
        controller = self._context.controller
        log = controller.encounter.history.log
        last = log[-1] if log else None
        entry = self._opened or controller.peeked or last
        if entry is not self._shown:
            self._shown = entry
            self.details.write(partial(self._html, entry))
        prompt = self._looking_back(entry) if entry and (controller.peeked or entry is not last) else self._guide()
        self._default = prompt.default
        self.hint.setText(prompt.hint)
        clear(self._offers)
        buttons = [button(short(text), action) for text, action in prompt.offers]
        if prompt.default:
            buttons.insert(0, button(f"{short(prompt.default[0], 46)} (Enter)", prompt.default[1], "primary"))
        for each in buttons:
            self._offers.addWidget(each)
            each.show()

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

    def _html(self, entry: LogEntry | None) -> str:
        if entry:
            return told_html(self._context.game, self.details, log_line(entry))
        steps = "".join(f"<p>{span(line, theme.colours().muted)}</p>" for line in self._primer)
        return f"<big>{span('An attack is two clicks and Enter', bold=True)}</big>{steps}"

    def confirm(self) -> None:
        if self._default:
            self._default[1]()
