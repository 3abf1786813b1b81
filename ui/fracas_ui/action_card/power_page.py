"""The card while a power is aimed: what it does, and each target's odds. An improvised one has its fields open."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from fracas.core.command import Refusal
from fracas.core.powers import Power
from fracas.core.use import Use
from fracas.gameplay.power_proposal import PowerProposal, propose_power
from fracas.ids import NOBODY, owner
from fracas.narration.power_text import power_help
from fracas.narration.shorten import brief
from fracas_ui.action_card.power_odds import power_odds_html
from fracas_ui.action_card.text import explanation_html
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.badge import Token
from fracas_ui.widgets.layouts import STRETCH, FittedScroll, column, holding, row
from fracas_ui.widgets.plain import Elided, button, caption, icon_button, label, say, set_role, tip
from fracas_ui.widgets.power_form import MAP_KEYS, PowerForm, keys_for
from fracas_ui.widgets.rich import RichText, span


class PowerPage(QWidget):
    keep_requested = Signal(object, str)  # a Power, and the id of the fighter to keep it for, or none for the library
    edit_requested = Signal(str)  # the name of one of the fight's powers

    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._context, self._shown = context, object()
        self.proposal: PowerProposal | None = None
        self.form: PowerForm | None = None
        self.token, self.by, self.name = Token(), Elided("heading", 3), Elided("heading", 5)
        self.detail = Elided("muted")
        self.sums, self.odds = RichText("What it does", fitted=True), RichText("Odds of each target", fitted=True)
        self.hint, self.reason = label("", "muted", wrap=True), label("", "error", wrap=True)
        self.hazard = QCheckBox("Hazard")
        self.hazard.setToolTip(tip("Nobody uses it, so it costs nothing."))
        self.hazard.clicked.connect(self._typed)
        self.keep = button("", self._keep_for_user, "link")
        self.shelve = button("Keep in the library", self._keep_in_library, "link")
        self.edit = icon_button("edit", "Change its figures", self._edit)
        self.go = button("", self.submit, "main")
        self._dot, self._line, self._fields = label("·", "heading"), column(), column()
        self._keeping = holding(row(self.hazard, STRETCH, self.keep, self.shelve, spacing=0))
        cancel = icon_button("close", "Cancel", context.selector.release)
        head = row(self.token, self.by, self._dot, self.name, STRETCH, self.edit, cancel, spacing=4)
        body = FittedScroll(holding(column(self.sums, self.odds, self.hint, self._fields, spacing=4)))
        self.setLayout(column(head, self.detail, self._line, body, self._keeping, self.reason, self.go, spacing=4))

    def _open_form(self) -> PowerForm:
        """It is built when first wanted."""
        if self.form is None:
            fight = self._context.fight
            self.form = PowerForm(fight, (key for key in keys_for(fight) if key not in ("note", *MAP_KEYS)))
            self.form.changed.connect(self._typed)
            self._line.addWidget(self.form)
            self._fields.addWidget(self.form.fields)
        return self.form

    def _typed(self) -> None:
        selection = self._context.selection
        if (use := selection.using) and self.form and self._shown is not self.form:
            by = NOBODY if self.hazard.isChecked() else use.by or selection.usual_user
            typed = replace(use, by=by, power=self.form.power or use.power)
            self._shown = typed.power
            self._context.selector.pick_option(typed)

    def take_keyboard(self) -> None:
        if self.form and not self.form.isHidden():
            self.form.line.setFocus()
            self.form.line.selectAll()

    def refresh(self, use: Use) -> None:
        context, improvised = self._context, isinstance(use.power, Power)
        if isinstance(use.power, Power) and use.power is not self._shown:
            self._shown = form = self._open_form()  # while it is filled, it is not the GM who types
            form.show_power(use.power)
        self._shown = use.power
        for part in filter(None, (self.form, self.form and self.form.fields, self._keeping)):
            part.setVisible(improvised)
        self.proposal = proposal = propose_power(context.fight, use)
        user = context.fight.body(use.by)
        self.token.show_badge(context.badge(use.by) if user else None)
        self.by.setText(user.name if user else "Hazard")
        self.name.setText(proposal.power.name if proposal.power else "")
        self.name.setToolTip(tip(power_help(proposal.power)) if proposal.power else "")
        self.hazard.setChecked(user is None)
        self.keep.setText(caption(f"Keep for {brief(context.fight.fighter(owner(use.by)).name, 12)}") if user else "")
        self.keep.setVisible(user is not None)
        self.edit.setVisible(not improvised)
        self._show(proposal, improvised)
        context.selector.set_caught(proposal.caught)

    def _show(self, proposal: PowerProposal, improvised: bool) -> None:
        game, explanation, found, power = self._context.game, proposal.explanation, proposal.odds, proposal.power
        self.detail.setText(explanation.heading if explanation else "")
        self.detail.setVisible(not improvised)
        self.sums.write(lambda: explanation_html(game, explanation) if explanation else "")
        self.sums.setVisible(not improvised)
        if isinstance(found, Refusal):
            self.odds.write(lambda: span(found.reason))
        else:
            self.odds.write(lambda: power_odds_html(power, found, proposal.names, proposal.warned) if power else "")
        self.odds.setVisible(bool(found))
        say(self.hint, proposal.hint)
        refusal = proposal.refusal
        say(self.reason, refusal.reason if refusal else "")
        count = f" on {len(proposal.caught)}" if proposal.caught[1:] else ""
        verb = proposal.approach.caption(f"use it{count}") if proposal.approach else f"Use it{count}"
        self.go.setText("Override the rule" if refusal else caption(f"{verb} (Enter)"))
        self.go.setVisible(refusal is None or refusal.overridable)
        set_role(self.go, "risky" if refusal else "main")
        sound = not (improvised and self.form and self.form.power is None)
        self.go.setEnabled(sound and proposal.aimed)
        self.keep.setEnabled(sound)
        self.shelve.setEnabled(sound)

    def confirm(self) -> None:
        """Enter never overrides a rule."""
        if self.proposal and self.proposal.refusal is None:
            self.submit()

    def submit(self) -> None:
        if self.proposal and self.go.isEnabled():
            use, near = self.proposal.use, self.proposal.approach
            self._context.do(*(near.commands(use) if near else (use,)))

    def _keep_for_user(self) -> None:
        if self.proposal:
            self.keep_requested.emit(self.proposal.power, owner(self.proposal.use.by))

    def _keep_in_library(self) -> None:
        if self.proposal:
            self.keep_requested.emit(self.proposal.power, NOBODY)

    def _edit(self) -> None:
        if self.proposal and self.proposal.power:
            self.edit_requested.emit(self.proposal.power.name)
