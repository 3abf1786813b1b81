"""The card's page for an attack that is being aimed: who at whom, the proposal, and the button that rolls."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fracas.gameplay.distances import at_remembered_distance
from fracas.grammar import counted
from fracas.ids import owner
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.proposal import ProposalView
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.badge import Token
from fracas_ui.widgets.layouts import STRETCH, FittedScroll, column, row
from fracas_ui.widgets.plain import Elided, button, caption, icon_button, label, say, set_role


class AttackPage(QWidget):
    def __init__(self, context: EncounterContext, extras: Extras) -> None:
        super().__init__()
        self._context = context
        self.proposal = ProposalView(context.game, extras)
        self.by, self.target, self._detail = Elided("heading", 4), Elided("heading", 4), Elided("muted")
        self._tokens = Token(), Token()
        self.reason = label("", "error", wrap=True)
        self.roll = button("", self.submit, "main")
        swap = icon_button("swap", "Swap attacker and target, as for a reaction", context.selector.swap)
        names = self._tokens[0], self.by, label("→", "heading"), self._tokens[1], self.target
        head = row(*names, STRETCH, swap, icon_button("close", "Cancel", context.selector.release), spacing=4)
        self.setLayout(column(head, self._detail, FittedScroll(self.proposal), self.reason, self.roll, spacing=4))
        self.proposal.changed.connect(self._proposed)

    def refresh(self, *, afresh: bool) -> None:
        """Unless it starts afresh, it keeps all that the GM has typed and ticked."""
        selection = self._context.selection
        deed, start = self._context.selector.take_proposed(), (selection.fight, selection.by, selection.aimed_at)
        if deed or afresh:
            deed, log = deed or selection.deed, self._context.controller.encounter.history.log
            self.proposal.propose(*start, deed and at_remembered_distance(selection.fight, log, deed))
        else:
            self.proposal.change(*start, selection.deed)

    def _proposed(self) -> None:
        fight, selection, refusal = self._context.fight, self._context.selection, self.proposal.refusal
        for name, token, body_id in zip(
            (self.by, self.target), self._tokens, (selection.by, selection.target), strict=True
        ):
            name.setText(fight.fighter(owner(body_id)).name)
            token.show_badge(self._context.badge(body_id))
        if others := tuple([each for each in self.proposal.caught() if each != selection.target]):
            self.target.setText(f"{self.target.text()} +{len(others)}")
        self._detail.setText(self.proposal.heading)
        say(self.reason, refusal.reason if refusal else "")
        verb = "Override the rule" if refusal else "Roll (Enter)" if self.proposal.rolls else "Do it (Enter)"
        if near := self.proposal.approach:
            verb = near.caption("roll" if self.proposal.rolls else "do it") + " (Enter)"
        friends = self.proposal.friends_caught
        warning = f"catches {counted(len(friends), 'friend')}" if friends else ""
        self.roll.setText(caption(" · ".join(filter(None, (verb, warning or self.proposal.chance)))))
        self._context.selector.set_caught(others)
        self.roll.setVisible(refusal is None or refusal.overridable)
        set_role(self.roll, "risky" if refusal else "main")

    def submit(self) -> None:
        if deed := self.proposal.deed:
            near = self.proposal.approach
            self._context.do(*(near.commands(deed) if near else (deed,)))

    def override(self) -> None:
        """Do it from where the attacker stands, even if a rule is against it."""
        if self.proposal.deed and self.proposal.approach:
            self._context.do(replace(self.proposal.deed, force=True))
        else:
            self.submit()
