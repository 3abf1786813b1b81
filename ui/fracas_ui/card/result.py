"""The card between attacks: an entry of the log with its dice, and what the GM might do next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from fracas.session.history import Entry
from fracas_ui import theme
from fracas_ui.card.text import told_html
from fracas_ui.desk import Desk, Offer
from fracas_ui.models.log import told
from fracas_ui.widgets.layouts import Flow, clear, column
from fracas_ui.widgets.plain import button, label, short
from fracas_ui.widgets.rich import RichText, span

Guide = Callable[[], tuple[str, Offer | None, list[Offer]]]
"""What to do next in words, the offer that Enter takes, and the others."""


class Result(QWidget):
    def __init__(self, desk: Desk, guide: Guide) -> None:
        super().__init__()
        self._desk, self._guide = desk, guide
        self._opened: Entry | None = None
        self._default: Offer | None = None
        self._shown: object = self
        self.details = RichText("The last action")
        self.hint, self._offers = label("", "muted", wrap=True), Flow(spacing=5)
        self.setLayout(column(self.details, self.hint, self._offers, grow=self.details))

    def open(self, entry: Entry | None) -> None:
        """Show this entry in place of the last one."""
        self._opened = entry

    def refresh(self) -> None:
        controller = self._desk.controller
        log = controller.encounter.history.log
        last = log[-1] if log else None
        entry = self._opened or controller.peeked or last
        if entry is not self._shown:
            self._shown = entry
            self.details.write(partial(self._html, entry))
        if entry and (controller.peeked or entry is not last):
            hint, self._default, offers = self._looking_back(entry)
        else:
            hint, self._default, offers = self._guide()
        self.hint.setText(hint)
        clear(self._offers)
        if self._default:
            self._offers.addWidget(button(f"{short(self._default[0])}   Enter", self._default[1], "primary"))
        for text, action in offers:
            self._offers.addWidget(button(short(text), action))

    def _looking_back(self, entry: Entry) -> tuple[str, Offer | None, list[Offer]]:
        controller = self._desk.controller
        rewind: Offer = ("Rewind to here", partial(controller.rewind, entry))
        if controller.peeked:
            return "This is the fight as it stood then.", ("Back to now", partial(controller.peek, None)), [rewind]
        return (
            "An earlier entry. Rewinding undoes all that came after it.",
            None,
            [("Show the fight then", partial(controller.peek, entry)), rewind],
        )

    def _html(self, entry: Entry | None) -> str:
        if entry:
            return told_html(self._desk.game, self.details, told(entry))
        steps = "".join(f"<p>{span(line, theme.colours().muted)}</p>" for line in self._desk.views.primer)
        return f"<big>{span('An attack is two clicks and Enter', bold=True)}</big>{steps}"

    def confirm(self) -> None:
        if self._default:
            self._default[1]()
