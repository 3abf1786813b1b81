"""A deed before it is rolled: the choice of weapon, every modifier, and the exact odds."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from fracas.analysis.odds import Odds, odds
from fracas.core.command import AnyDeed, Plan, Refusal, objections, prepare
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame, Option
from fracas.dice.distribution import TooLargeError
from fracas.errors import BadInputError
from fracas.narration.wording import percent, problem
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.text import explanation_html, odds_html
from fracas_ui.models.weapons import weapon_help
from fracas_ui.widgets.editors import Number
from fracas_ui.widgets.layouts import STRETCH, Flow, clear, column, holding, row
from fracas_ui.widgets.plain import button, label, set_role, short, tip
from fracas_ui.widgets.rich import RichText, span

if TYPE_CHECKING:
    from fracas_ui.charts.chart import DamageChart


class Proposal(QWidget):
    changed = Signal()

    def __init__(self, game: AnyGame, extras: Extras, *, with_odds: bool = True) -> None:
        super().__init__()
        self._game, self.extras, self._with_odds = game, extras, with_odds
        self._fight: AnyFight = game.blank()
        self._options: list[Option[AnyFight]] = []
        self._chosen = 0
        self._chart: DamageChart | None = None
        self.deed: AnyDeed | None = None
        self.refusal: Refusal | None = None
        self.heading = self.chance = ""
        self.rolls = True
        self.chips: list[QPushButton] = []
        self._flow = Flow()
        self.to_hit, self.to_damage = (
            Number("Your modifier to the roll", -99, 99),
            Number("Your modifier to damage", -99, 99),
        )
        self.sums, self.odds = RichText("Modifiers", fitted=True), RichText("Odds", fitted=True)
        pairs = (("Your own: roll", self.to_hit), ("damage", self.to_damage))
        self._own = holding(Flow(*(holding(row(label(text, "muted"), number)) for text, number in pairs), spacing=6))
        self._column = column(self._flow, extras, self.sums, self._own, self.odds, STRETCH)
        self.setLayout(self._column)
        for signal in (extras.changed, self.to_hit.valueChanged, self.to_damage.valueChanged):
            signal.connect(self._work_out)

    def propose(self, fight: AnyFight, by: str, target: str, like: AnyDeed | None = None) -> None:
        """Offer what one body can do to another: the option like `like`, or else the first legal one."""
        self._fight, self._options = fight, self._game.options(fight, by, target)
        deeds = [option.deed for option in self._options]
        alike = [index for index, deed in enumerate(deeds) if like and deed.is_like(like)]
        choices = alike or range(len(deeds))
        legal = (index for index in choices if not isinstance(prepare(fight, deeds[index]), Refusal))
        self._chosen = next(legal, alike[0] if alike else 0)
        for number, key in ((self.to_hit, "modifier"), (self.to_damage, "damage_modifier")):
            with QSignalBlocker(number):
                number.setValue(getattr(like, key, 0))
        if deeds:
            self.extras.start(fight, like or deeds[self._chosen])
        clear(self._flow)
        self.chips = [
            button(short(option.label, 38), partial(self.choose, index), "chip")
            for index, option in enumerate(self._options)
        ]
        for chip in self.chips:
            chip.setCheckable(True)
            self._flow.addWidget(chip)
            chip.show()
        self._work_out()

    def choose(self, index: int) -> None:
        self._chosen = index
        self._work_out()

    def choose_next(self) -> None:
        if self._options:
            self.choose((self._chosen + 1) % len(self._options))

    def type_modifier(self) -> None:
        number = self.to_hit if self.to_hit.isEnabled() else self.to_damage
        number.setFocus()
        number.selectAll()

    def _adjusted(self, deed: AnyDeed) -> AnyDeed:
        own = {"modifier": self.to_hit.value(), "damage_modifier": self.to_damage.value()}
        return self.extras.adjust(
            self._fight, replace(deed, **{key: value for key, value in own.items() if hasattr(deed, key)})
        )

    def _prepare(self, deed: AnyDeed) -> Plan[AnyFight] | Refusal:
        try:
            return prepare(self._fight, deed)
        except BadInputError as error:
            return Refusal(problem(error))

    def _work_out(self) -> None:
        self.deed, self.heading = None, ""
        plan: Plan[AnyFight] | Refusal = Refusal("It has no weapon. Edit it to give it one.")
        for index, (option, chip) in enumerate(zip(self._options, self.chips, strict=True)):
            deed = self._adjusted(option.deed)
            verdict = self._prepare(deed)
            reason, name = verdict.reason if isinstance(verdict, Refusal) else "", getattr(deed, "weapon", "")
            set_role(chip, "barred" if reason else "chip")
            chip.setChecked(index == self._chosen)
            chip.setToolTip(tip(reason or (weapon_help(self._game, self._fight.weapon(name)) if name else "")))
            if index == self._chosen:
                self.deed, plan = deed, verdict
        self.refusal = plan if isinstance(plan, Refusal) else None
        if self.deed:
            self.extras.offer(self._fight, self.deed)
        if self.deed and self.refusal and self.refusal.overridable:  # show what an override would roll
            self.refusal = Refusal(" ".join(objections(self._fight, self.deed)), overridable=True)
            self.deed = replace(self.deed, force=True)
            plan = self._prepare(self.deed)
            self.refusal = plan if isinstance(plan, Refusal) else self.refusal
        self._show(None if isinstance(plan, Refusal) else plan)
        self.changed.emit()

    def _show(self, plan: Plan[AnyFight] | None) -> None:
        explanation = plan.explain() if plan else None
        self.heading = explanation.heading if explanation else ""
        self.rolls = explanation is None or bool(explanation.sums)
        self.sums.write(lambda: explanation_html(self._game, explanation) if explanation else "")
        self.to_hit.setEnabled(hasattr(self.deed, "modifier"))
        self.to_damage.setEnabled(hasattr(self.deed, "damage_modifier"))
        self._own.setVisible(explanation is not None and self.rolls)
        found: list[Odds] | Refusal = []
        if self.deed and explanation and self.rolls and self._with_odds:
            try:
                found = odds(self._fight, self.deed)
            except TooLargeError as error:
                found = Refusal(f"{error} It can still be rolled.")
        self.chance = f"{percent(found[0].lands)} to land" if isinstance(found, list) and len(found) == 1 else ""
        names = {body.id: body.name for body in self._fight.bodies()}
        self.odds.write(
            lambda: span(found.reason) if isinstance(found, Refusal) else odds_html(self._game, found, names)
        )
        self.odds.setVisible(bool(found))
        harmful = found[0] if isinstance(found, list) and found and found[0].expected_damage else None
        if harmful:
            self.chart().show_damage(harmful.damage)
        if self._chart:
            self._chart.setVisible(harmful is not None)

    def chart(self) -> "DamageChart":
        """Made on first use: importing pyqtgraph costs more than the window's whole start."""
        if self._chart is None:
            from fracas_ui.charts.chart import DamageChart

            self._chart = DamageChart()
            self._chart.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._chart.hide()
            self._column.insertWidget(self._column.count() - 1, self._chart, 100)
        return self._chart
