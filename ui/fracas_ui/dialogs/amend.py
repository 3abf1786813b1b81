"""Amend the last attack: change a modifier, the target or a die, and resolve it again with the other dice."""

from fracas.core.command import AnyDeed, Refusal
from fracas.core.fighter import owner
from fracas.dice.sources import Given
from fracas.session.amend import reassigned
from fracas_ui.action_card.dice_fields import DiceFields
from fracas_ui.action_card.proposal import Proposal
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.base import Dialog
from fracas_ui.widgets.editors import combo
from fracas_ui.widgets.layouts import STRETCH, column, holding, row, scrolling
from fracas_ui.widgets.plain import Elided, label

HINT = "The dice stand unless you change them. A blank is rolled again, and so is any that the new attack lacks."


class AmendDialog(Dialog):
    def __init__(self, context: EncounterContext, index: int, deed: AnyDeed) -> None:
        super().__init__("Amend the last attack", "Amend", context.window)
        self._context, self._index, self._old = context, index, deed
        entry = context.controller.encounter.history.log[index]
        self._fight, self._by = entry.before, deed.by
        others = [body for body in entry.before.bodies() if owner(body.id) != owner(deed.by) or body.id == deed.target]
        self.target = combo("Target", [(body.name, body.id) for body in others])
        self.target.setCurrentIndex(max(0, self.target.findData(deed.target or entry.record.targets[0])))
        self.proposal = Proposal(context.game, context.views.extras(context.game), with_odds=False)
        self.dice = [DiceFields(each.label, Given.of(each), summed=not each.faces) for each in entry.rolls]
        heading = Elided("heading")
        heading.setText(entry.record.summary)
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
        return self._context.controller.amend(self._index, self.proposal.deed, kept)
