"""Best attacks: what whoever has the turn could do, the best first."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QRadioButton, QWidget

from fracas.analysis.advice import Advice, ranked, weigh_attacks
from fracas.core.fight import AnyFight
from fracas.narration.wording import percent
from fracas_ui.charts.number_table import Cell, NumberTable, Row
from fracas_ui.controller.session_controller import Controller
from fracas_ui.platform.slices import Slices
from fracas_ui.widgets.layouts import STRETCH, column, row
from fracas_ui.widgets.plain import Elided, button, label

HEADERS = ("By", "Attack", "Target", "Lands", "Damage", "Drops")


class BestAttacksDialog(QDialog):
    chosen = Signal(object)  # a Deed

    def __init__(self, controller: Controller, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Best attacks")
        self._controller = controller
        self._found: list[Advice] = []
        self._listed = False  # a crowd's list is filled after the first slice and the last, and not in between
        self._slices = Slices(self)
        self.heading, self.status = Elided("heading"), label(role="muted", wrap=True)
        self.by_damage, self.by_drop = QRadioButton("Expected &damage"), QRadioButton("Chance to dro&p")
        self.by_damage.setChecked(True)
        self.table = NumberTable("Attacks, the best first", sortable=False)
        ranking = row(label("Rank by", "muted"), self.by_damage, self.by_drop, STRETCH, spacing=10)
        foot = row(self.status, button("Close", self.reject), grow=self.status)
        self.setLayout(column(self.heading, ranking, self.table, foot, grow=self.table, spacing=8, margin=12))
        self.resize(min(1100, 48 * self.fontMetrics().height()), 440)
        self.table.setFocus()

        self._slices.paused.connect(self._progress)
        self.by_damage.toggled.connect(self._list)
        self.table.picked.connect(self.chosen)
        controller.fight_changed.connect(self._follow)
        controller.encounter_switched.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._slices.stop()

    def _follow(self) -> None:
        if self.isVisible():
            fight = self._controller.fight if self._controller.is_open else None
            holder = fight.find(fight.turn) if fight else None
            self.heading.setText(f"Best attacks for {holder.name}" if holder else "Best attacks")
            self._found, self._listed = [], False
            self._slices.start(self._weigh(fight) if fight else iter(()))

    def _weigh(self, fight: AnyFight) -> Iterator[None]:
        for advice in weigh_attacks(fight):
            self._found.append(advice)
            yield

    def _progress(self) -> None:
        if not (self._listed and self._slices.busy):
            self._list()
        self._listed = True
        if self._slices.busy:
            self.status.setText(f"Weighing attacks: {len(self._found):,} so far…")
        elif self._found:
            self.status.setText("Click an attack, or press Enter, to set the card up. The odds are exact.")
        elif self._controller.is_open and self._controller.fight.fighters:
            self.status.setText("No attack on an enemy is legal now. This list follows the fight as you play on.")
        else:
            self.status.setText("Open an encounter with two sides in it to see their attacks.")

    def _list(self) -> None:
        attacks = ranked(self._found, "damage" if self.by_damage.isChecked() else "drop")
        self.table.fill(HEADERS, [_row(advice) for advice in attacks], words=3)
        if not self.table.currentIndex().isValid():
            self.table.selectRow(0)


def _row(advice: Advice) -> Row:
    odds, figures = advice.odds, ["", "too large", ""]
    if odds:
        figures = [percent(odds.lands), f"{float(odds.expected_damage):.2f}", percent(odds.drop)]
    return Row(advice.deed, [Cell(text) for text in (advice.by, advice.label, advice.target, *figures)])
