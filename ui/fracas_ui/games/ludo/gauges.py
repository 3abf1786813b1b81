"""What is always in sight: the phase of the turn, and the Annustar, the wind and the weather."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from fracas.core.gm_commands import Configure
from fracas.core.schema import fields
from fracas.games.ludo.fight import ANNUSTAR_LIMIT, LudoFight
from fracas.narration.wording import explain
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.ludo.dialogs import SKY
from fracas_ui.widgets.editors import Number
from fracas_ui.widgets.layouts import column, row
from fracas_ui.widgets.plain import label, set_role, tip

PHASES = {
    "turn": ("Turn", "First, turn any pieces about."),
    "act": ("Act", "Then one action and one bonus action."),
    "move": ("Move", "Last, roll a d6 and move a piece."),
}


class Phases(QWidget):
    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._context = context
        self.labels = {key: label(text, "phase") for key, (text, _) in PHASES.items()}
        for key, each in self.labels.items():
            each.setToolTip(tip(f"{PHASES[key][1]} Phases are not revisited. (our ruling)"))
        turn, act, move = self.labels.values()
        self.setLayout(row(turn, label("›", "muted"), act, label("›", "muted"), move, spacing=2))
        context.fight_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        fight = self._context.fight
        assert isinstance(fight, LudoFight)
        phase = fight.fighter(fight.turn).spent.phase
        for key, each in self.labels.items():
            set_role(each, "phase-now" if key == phase and not self._context.fight.setting_up else "phase")


class Sky(QWidget):
    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._context = context
        self.numbers: dict[str, Number] = {}
        layout = row()
        for key in SKY:
            field = fields(LudoFight)[key]
            number = self.numbers[key] = Number(field.title, field.low, field.high)
            number.setKeyboardTracking(False)
            number.setToolTip(tip(explain(context.game, key)))
            number.valueChanged.connect(self._send)
            layout.addLayout(column(label(field.title, "muted"), number, spacing=1))
        self.numbers["annustar"].setSuffix(f"/{ANNUSTAR_LIMIT}")
        self.setLayout(layout)
        context.fight_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        for key, number in self.numbers.items():
            with QSignalBlocker(number):
                number.setValue(getattr(self._context.fight, key))

    def _send(self) -> None:
        if not self._context.do(Configure(changes={key: number.value() for key, number in self.numbers.items()})):
            self._show()
