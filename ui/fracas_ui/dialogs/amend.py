"""Amend the last attack: change a modifier, the target or a die, and resolve it again with the other dice."""

from PySide6.QtWidgets import QWidget

from fracas.core.command import AnyDeed, Refusal
from fracas.dice.sources import Given
from fracas.gameplay.amend import reassigned
from fracas.ids import owner
from fracas.narration.log_text import summary
from fracas.narration.names import Names
from fracas.narration.sentences import roll_label
from fracas_ui.action_card.dice_fields import DiceFields
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.proposal import ProposalView
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.base import Dialog
from fracas_ui.widgets.editors import combo
from fracas_ui.widgets.layouts import STRETCH, column, holding, row, scrolling
from fracas_ui.widgets.plain import Elided, label

HINT = "The dice stand unless you change them. A blank is rolled again, and so is any that the new attack lacks."


class AmendDialog(Dialog):
    def __init__(self, controller: Controller, index: int, deed: AnyDeed, extras: Extras, parent: QWidget) -> None:
        super().__init__("Amend the last attack", "Amend", parent)
        self._controller, self._index, self._old = controller, index, deed
        entry = controller.encounter.history.log[index]
        self._fight, self._by = entry.before, deed.by
        others = [body for body in entry.before.bodies() if owner(body.id) != owner(deed.by) or body.id == deed.target]
        self.target = combo("Target", [(body.name, body.id) for body in others])
        self.target.setCurrentIndex(max(0, self.target.findData(deed.target or entry.record.targets[0])))
        self.proposal = ProposalView(controller.game, extras, with_odds=False)
        self.dice = [
            DiceFields(roll_label(each.label, Names(entry.before, entry.after)), Given.of(each), summed=not each.faces)
            for each in entry.rolls
        ]
        heading = Elided("heading")
        heading.setText(summary(entry))
        attack = scrolling(holding(column(row(label("Target", "muted"), self.target, grow=self.target), self.proposal)))
        dice = scrolling(holding(column(*self.dice, label(HINT, "muted", wrap=True), STRETCH, spacing=9)))
        halves = row(attack, dice, spacing=18)
        self.lay_out(column(heading, halves, grow=halves, spacing=10))
        self.fit(58, 33)
        self.proposal.changed.connect(self._proposed)
        self.target.currentIndexChanged.connect(self._retarget)
        self.proposal.propose(self._fight, self._by, self.target.currentData(), deed)
        self.proposal.type_modifier()

    def _retarget(self) -> None:
        self.proposal.propose(self._fight, self._by, self.target.currentData(), self.proposal.deed)

    def _proposed(self) -> None:
        self.show_refusal(self.proposal.refusal)

    def submit(self) -> Refusal | None:
        dice = [fields.given() for fields in self.dice]
        if self.proposal.deed is None or None in dice:
            return self.proposal.refusal or Refusal("")
        kept = reassigned(list(filter(None, dice)), self._old, self.proposal.deed)
        return self._controller.amend(self._index, self.proposal.deed, kept)
