"""Before a fight begins, says who of the party is missing, out of date or unrested, and mends that in one click."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from fracas.gameplay.party import RestTaken, reminder, rest_reminder, resting
from fracas.session.party import party_of
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.layouts import Flow, column, holding, row
from fracas_ui.widgets.plain import button, icon_button, label, tip

WAYS: dict[RestTaken, str] = {"none": "As it last stood", "short": "After a short rest", "long": "After a long rest"}


def bringing_label(rest: RestTaken) -> str:
    return f"Bring the party {WAYS[rest].lower()}"


class PartyBar(QFrame):
    def __init__(self, context: EncounterContext, bring: Callable[[RestTaken], object]) -> None:
        super().__init__()
        self._context, self._bring, self._dismissed = context, bring, ""
        self.setProperty("role", "notice")
        context.fight_changed.connect(self.refresh)

    def _build(self) -> None:
        self.text, buttons = label("", wrap=True), Flow()
        for rest, way in WAYS.items():
            made = button("Bring the party" if rest == "none" else way, partial(self._bring, rest))
            made.setToolTip(tip(bringing_label(rest)))
            buttons.addWidget(made)
        rests = Flow(
            button("Long rest", partial(self._rest, "long")), button("Short rest", partial(self._rest, "short"))
        )
        self._ways, self._rests = holding(column(buttons)), holding(column(rests))
        head = row(self.text, icon_button("close", "Dismiss", self._dismiss), grow=self.text)
        self.setLayout(column(head, self._ways, self._rests, margin=8))

    def refresh(self) -> None:
        controller, fight = self._context.controller, self._context.fight
        due = not (fight.begun or controller.peeked)
        to_bring = reminder(fight, party_of(controller.session, controller.game)) if due else ""
        text = to_bring or (rest_reminder(controller.session, controller.encounter) if due else "")
        if shown := text not in ("", self._dismissed):
            if not self.layout():
                self._build()
            self.text.setText(text)
            self._ways.setVisible(bool(to_bring))
            self._rests.setVisible(not to_bring)
        self.setVisible(shown)

    def _rest(self, rest: RestTaken) -> None:
        self._context.do(*resting((each.id for each in self._context.fight.fighters if each.player), rest))

    def _dismiss(self) -> None:
        self._dismissed = self.text.text()
        self.hide()
