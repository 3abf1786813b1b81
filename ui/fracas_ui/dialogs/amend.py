"""Amend the last attack: change a modifier, the target or a die, and resolve it again with the other dice."""

from PySide6.QtWidgets import QCheckBox, QWidget

from fracas.core.command import AnyDeed, Refusal
from fracas.dice.sources import Given
from fracas.gameplay.amend import reassigned
from fracas.ids import Id, owner
from fracas.narration.log_text import summary
from fracas.narration.names import Names
from fracas.narration.sentences import roll_label
from fracas.narration.shorten import brief
from fracas_ui.action_card.dice_fields import DiceFields
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.proposal import ProposalView
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.base import Dialog
from fracas_ui.widgets.editors import combo
from fracas_ui.widgets.layouts import STRETCH, Flow, column, holding, row, scrolling
from fracas_ui.widgets.plain import Elided, caption, label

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
        parts = deed.each_target()
        several = parts[0].at_several(entry.before, (parts[0].target,))
        self.caught = {body.id: QCheckBox(caption(brief(body.name))) for body in others if several}
        for body_id, tick in self.caught.items():
            tick.setChecked(body_id in (part.target for part in parts[1:]))
            tick.clicked.connect(self._retarget)
        self.proposal = ProposalView(controller.game, extras, with_odds=False)
        self.dice = [
            DiceFields(roll_label(each.label, Names(entry.before, entry.after)), Given.of(each), summed=not each.faces)
            for each in entry.rolls
        ]
        heading = Elided("heading")
        heading.setText(summary(entry))
        target = row(label("Target", "muted"), self.target, grow=self.target)
        attack = scrolling(holding(column(target, Flow(*self.caught.values()), self.proposal, STRETCH)))
        dice = scrolling(holding(column(*self.dice, label(HINT, "muted", wrap=True), STRETCH, spacing=9)))
        halves = row(attack, dice, spacing=18)
        self.lay_out(column(heading, halves, grow=halves, spacing=10))
        self.fit(58, 33)
        self.proposal.changed.connect(self._proposed)
        self.target.currentIndexChanged.connect(self._retarget)
        self.proposal.propose(self._fight, self._by, self._targets(), deed)
        self.proposal.type_modifier()

    def _targets(self) -> list[Id]:
        others = (body_id for body_id, tick in self.caught.items() if tick.isChecked())
        return list(dict.fromkeys((self.target.currentData(), *others)))

    def _retarget(self) -> None:
        self.proposal.propose(self._fight, self._by, self._targets(), self.proposal.deed)

    def _proposed(self) -> None:
        self.show_refusal(self.proposal.refusal)

    def submit(self) -> Refusal | None:
        dice = [fields.given() for fields in self.dice]
        if self.proposal.deed is None or None in dice:
            return self.proposal.refusal or Refusal("")
        kept = reassigned(list(filter(None, dice)), self._old, self.proposal.deed)
        return self._controller.amend(self._index, self.proposal.deed, kept)
