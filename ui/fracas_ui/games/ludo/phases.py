"""The phase of the turn, in the top bar."""

from PySide6.QtWidgets import QWidget

from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.games.ludo.turn_keys import fight_of
from fracas_ui.widgets.layouts import row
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
        fight = fight_of(self._context)
        phase = fight.fighter(fight.turn).spent.phase
        for key, each in self.labels.items():
            set_role(each, "phase-now" if key == phase and not fight.setting_up else "phase")
