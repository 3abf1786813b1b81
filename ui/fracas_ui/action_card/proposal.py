"""A deed before it is rolled: the choice of weapon, every modifier, and the exact odds."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from fracas.core.command import AnyDeed, Explanation, Refusal
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.core.options import Option
from fracas.gameplay.proposal import (
    UNARMED,
    first_choice,
    odds_of,
    propose,
    refusal_of,
)
from fracas.ids import Id
from fracas.narration.wording import percent
from fracas_ui.action_card.extras import Extras
from fracas_ui.action_card.text import explanation_html, odds_html
from fracas_ui.models.weapons import weapon_help
from fracas_ui.widgets.editors import Number
from fracas_ui.widgets.layouts import STRETCH, Flow, clear, column, holding, row
from fracas_ui.widgets.plain import button, label, set_role, short, tip
from fracas_ui.widgets.rich import RichText, span

if TYPE_CHECKING:
    from fracas_ui.charts.chart import DamageChart


class ProposalView(QWidget):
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

    def propose(self, fight: AnyFight, by: Id, target: Id, like: AnyDeed | None = None) -> None:
        """Offer what one body can do to another: the option like `like`, or else the first legal one."""
        self._fight, self._options = fight, self._game.options(fight, by, target)
        self._chosen = first_choice(fight, self._options, like)
        for number, value in zip((self.to_hit, self.to_damage), _own_modifiers(like), strict=True):
            with QSignalBlocker(number):
                number.setValue(value or 0)
        if self._options:
            self.extras.start(fight, like or self._options[self._chosen].deed)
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
        return self.extras.adjust(self._fight, deed.adjusted(self.to_hit.value(), self.to_damage.value()))

    def _work_out(self) -> None:
        proposal = UNARMED
        for index, (option, chip) in enumerate(zip(self._options, self.chips, strict=True)):
            deed = self._adjusted(option.deed)
            refusal, name = refusal_of(self._fight, deed), deed.weapon_name
            help = weapon_help(self._game, self._fight.weapon(name)) if name else ""
            set_role(chip, "barred" if refusal else "chip")
            chip.setChecked(index == self._chosen)
            chip.setToolTip(tip(refusal.reason if refusal else help))
            if index == self._chosen:
                self.extras.offer(self._fight, deed)
                proposal = propose(self._fight, deed)
        self.deed, self.refusal, self.rolls = proposal.deed, proposal.refusal, proposal.rolls
        self._show(proposal.explanation)
        self.changed.emit()

    def _show(self, explanation: Explanation | None) -> None:
        self.heading = explanation.heading if explanation else ""
        self.sums.write(lambda: explanation_html(self._game, explanation) if explanation else "")
        for number, value in zip((self.to_hit, self.to_damage), _own_modifiers(self.deed), strict=True):
            number.setEnabled(value is not None)
        self._own.setVisible(explanation is not None and self.rolls)
        found = odds_of(self._fight, self.deed) if self.deed and explanation and self.rolls and self._with_odds else []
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


def _own_modifiers(deed: AnyDeed | None) -> tuple[int | None, int | None]:
    return deed.own_modifiers() if deed else (None, None)
