"""The editor of a power, with its odds against a target whose save the GM can vary."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from fracas.analysis.practice import practice_odds
from fracas.core.command import Refusal
from fracas.core.fight import AnyFight
from fracas.core.powers import Power
from fracas.dice.distribution import TooLargeError
from fracas.errors import BadInputError
from fracas.narration.power_text import power_text
from fracas.narration.wording import percent, words
from fracas_ui.charts.chart import DamageChart
from fracas_ui.dialogs.base import Dialog
from fracas_ui.widgets.editors import Number, combo
from fracas_ui.widgets.layouts import STRETCH, column, holding, panel, row, scrolling
from fracas_ui.widgets.plain import label
from fracas_ui.widgets.power_form import PowerForm, keys_for

BLANK = Power(name="Something else")


class PowerEditor(Dialog):
    """`save` is given the power. `models` are those to start from, by where they come from."""

    def __init__(
        self,
        fight: AnyFight,
        power: Power | None,
        models: Mapping[str, Sequence[Power]],
        save: Callable[[Power], Refusal | None],
        parent: QWidget,
    ) -> None:
        super().__init__(f"Edit {power.name}" if power else "New power", "Save", parent)
        self._fight, self._save, self._first = fight, save, power or BLANK
        self._models = [each for listed in models.values() for each in listed]
        self.start = combo("Start from", [("Its own figures" if power else "Nothing", None)])
        self.start.addItems([f"{each.name}{' (sample)' * each.sample}" for each in self._models])
        self.form = PowerForm(fight, keys_for(fight))
        self.bonus = Number("Target's save bonus", -99, 99)
        self.summary, self.chart = label(wrap=True), DamageChart()
        self.keep = QCheckBox("&Keep it in the library too")
        self._against = holding(row(label("Against a save bonus of", "muted"), self.bonus, STRETCH))
        self.chart.setMinimumHeight(10 * self.fontMetrics().height())
        odds = column(label("Its odds", "section"), self._against, self.summary, STRETCH, self.chart, margin=10)
        side = panel(odds)
        side.setFixedWidth(20 * self.fontMetrics().height())
        start = row(label("Start from", "muted"), self.start, grow=self.start)
        area = scrolling(holding(column(self.form.fields, STRETCH)))
        left = column(start, self.form, area, self.keep, grow=area, spacing=8)
        self.lay_out(row(left, side, grow=left, spacing=12))
        self.keep.hide()
        self.fit(56, 38)
        self.form.changed.connect(self._show_odds)
        self.bonus.valueChanged.connect(self._show_odds)
        self.start.activated.connect(self._start_from)
        self.form.show_power(self._first)
        self.form.line.setFocus()

    def _start_from(self, index: int) -> None:
        self.form.show_power(replace(self._models[index - 1], sample=False) if index else self._first)

    def _show_odds(self) -> None:
        power = self.form.power
        self.show_refusal()
        self.ok.setEnabled(power is not None)
        self._against.setVisible(bool(power and power.save))
        self.chart.show_damage({})
        if power is None or not power.needs_targets:
            self.summary.setText("It only spends its cost." if power else "Mend what is marked.")
            return
        try:
            odds = practice_odds(self._fight, power, self.bonus.value())
        except TooLargeError as error:
            self.summary.setText(f"{error} It can still be rolled.")
            return
        lines = [f"{words(degree)}: {percent(chance)}" for degree, chance in odds.outcomes.items() if power.save]
        lines += [f"Damage: {float(odds.expected_damage):.1f} on average"] if power.damage else []
        lines += [f"Gained: {float(odds.expected_healing):.1f} on average"] if odds.healing else []
        lines += [f"{words(name)}: {percent(chance)}" for name, chance in odds.effects.items()]
        self.summary.setText("\n".join(lines) or power_text(power))
        self.chart.show_damage(odds.damage if power.damage else odds.healing, healing=not power.damage)
        self.chart.setVisible(bool(power.damage or odds.healing))

    def submit(self) -> Refusal | None:
        return self._save(self.form.power) if self.form.power else Refusal("Mend what is marked.")

    def place(self, error: BadInputError) -> bool:
        return self.form.fields.point_at(error)
