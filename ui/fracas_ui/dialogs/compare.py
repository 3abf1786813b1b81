"""Compare weapons: ticked loadouts against a range of defences, as curves and a table."""

from collections.abc import Iterator
from fractions import Fraction
from statistics import mean

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from fracas.analysis.charts import Curve
from fracas.analysis.compare import Loadout, Measure, figure, loadouts
from fracas.core.fight import AnyFight
from fracas.core.schema import MAX_NUMBER
from fracas.core.sheets import fighter_sheet
from fracas.dice.distribution import TooLargeError
from fracas.narration.wording import percent
from fracas_ui.charts.chart import Chart
from fracas_ui.charts.number_table import Cell, NumberTable, Row
from fracas_ui.controller.session_controller import Controller
from fracas_ui.platform.slices import Slices
from fracas_ui.widgets.editors import Number, combo
from fracas_ui.widgets.layouts import STRETCH, column, row
from fracas_ui.widgets.plain import button, label, tip

MEASURES: dict[Measure, str] = {
    "turn": "Expected damage in a turn",
    "attack": "Expected damage of one attack",
    "lands": "Chance to land",
    "effect": "Chance of an added effect",
    "drop": "Chance to drop with one attack",
}
MOST_CURVES, MOST_DEFENCES, FIRST_TICKED = 8, 21, 5
TICKED, UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
Question = tuple[str, Measure, int, int]
"""A loadout's label, the measure, the defence and the target's HP."""


class CompareDialog(QDialog):
    def __init__(self, controller: Controller, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Compare weapons")
        self._controller = controller
        self._basis: object = None  # all that the figures depend on
        self._game = ""
        self._offered: set[str] = set()  # until the GM ticks others, the ticks follow the fight
        self._loadouts: dict[str, Loadout] = {}
        self._known: dict[Question, Fraction | None] = {}
        self._slices, self._redraw = Slices(self), QTimer(self, singleShot=True, interval=250)

        self.bearer = combo("Wielded by")
        self.measure = combo("Measure", [(text, measure) for measure, text in MEASURES.items()])
        self.measure.setMinimumContentsLength(22)
        self.bearer.setMinimumContentsLength(8)
        self.search = QLineEdit(placeholderText="Find a weapon", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a weapon")
        self.choices = QListWidget()
        self.choices.setAccessibleName("Weapons to compare")
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices.setFixedWidth(min(320, self.fontMetrics().averageCharWidth() * 50))
        self.choices.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.low, self.high = Number("Lowest defence", -99, 99), Number("Highest defence", -99, 99)
        self.hp = Number("Target's HP", 1, MAX_NUMBER, 10)
        self.hp.setSuffix(" HP")
        self.tick_all = button("Tick all", lambda: self._tick_listed(TICKED))
        self.tick_none = button("Clear", lambda: self._tick_listed(UNTICKED))
        self.chart, self.table = Chart("Compare weapons", "Defence", "Damage"), NumberTable("Figures by defence")
        self.status, self._defence = label(role="muted", wrap=True), label(role="muted")
        self._lay_out()

        self._slices.paused.connect(self._progress)
        self._redraw.timeout.connect(self._draw)
        self.bearer.activated.connect(self._follow)
        self.search.textChanged.connect(self._narrow)
        for signal in (self.choices.itemChanged, self.measure.currentIndexChanged):
            signal.connect(self._compare)
        for number in (self.low, self.high, self.hp):
            number.valueChanged.connect(self._compare)
        controller.fight_changed.connect(self._follow)
        controller.encounter_switched.connect(self._follow)

    def _lay_out(self) -> None:
        who = row(label("Wielded by", "muted"), self.bearer, grow=self.bearer)
        left = column(who, self.search, self.choices, row(self.tick_all, self.tick_none, STRETCH), grow=self.choices)
        top = row(self.measure, self.hp, STRETCH, self._defence, self.low, label("to", "muted"), self.high)
        save = button("Save chart as PNG…", self.chart.ask_to_save)
        foot = row(self.status, save, button("Close", self.reject), grow=self.status)
        right = column(top, self.chart, self.table, foot)
        right.setStretchFactor(self.chart, 5)
        right.setStretchFactor(self.table, 3)
        self.setLayout(row(left, right, grow=right, spacing=12, margin=12))
        self.resize(1200, 640)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()
        self._compare()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._slices.stop()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        if not self._controller.is_open:
            self.reject()
            return
        fight, game = self._controller.fight, self._controller.game
        self._list_bearers(fight)
        bearer = fight.find(self.bearer.currentData())
        settings = replace(fight, fighters=(), seats=(), turn="", round=1, joined=0, setting_up=False)
        basis = settings, game.carrying(fight), bearer and fighter_sheet(fight, bearer, rested=True)
        if basis == self._basis:
            return
        ticked = set(self.ticked())
        self._basis, self._known = basis, {}
        self._loadouts = {each.label: each for each in loadouts(fight, self.bearer.currentData())}
        if game.id != self._game or ticked == self._offered:
            ticked = self._offered = self._first_ticked()
        if game.id != self._game:
            self._game = game.id
            self._defence.setText(game.practice.defence)
            for number, value in ((self.low, game.practice.low), (self.high, game.practice.high)):
                with QSignalBlocker(number):
                    number.setValue(value)
        self._list_loadouts(ticked)
        self._compare()

    def _list_bearers(self, fight: AnyFight) -> None:
        bearers = [("Anyone (default scores)", ""), *((fighter.name, fighter.id) for fighter in fight.order)]
        chosen = self.bearer.currentText()
        self.bearer.clear()
        for name, fighter_id in bearers:
            self.bearer.addItem(name, fighter_id)
        self.bearer.setCurrentIndex(next((place for place, (name, _) in enumerate(bearers) if name == chosen), 0))

    def _first_ticked(self) -> set[str]:
        """The loadouts that the fighters have or, if they have none, one each of a few weapons."""
        if usual := {each.label for each in self._loadouts.values() if each.usual}:
            return usual
        firsts: dict[str, str] = {}
        for loadout in self._loadouts.values():
            firsts.setdefault(loadout.weapon, loadout.label)
        return set(list(firsts.values())[:FIRST_TICKED])

    def _list_loadouts(self, ticked: set[str]) -> None:
        self.choices.clear()
        for loadout in sorted(self._loadouts.values(), key=lambda each: (not each.carried, each.weapon.casefold())):
            item = QListWidgetItem(loadout.label)
            item.setSizeHint(QSize(1, self.fontMetrics().height() + 6))
            item.setToolTip(tip(loadout.label))
            item.setCheckState(TICKED if loadout.label in ticked else UNTICKED)
            self.choices.addItem(item)
        self._narrow()

    def _items(self) -> list[QListWidgetItem]:
        return [self.choices.item(place) for place in range(self.choices.count())]

    def ticked(self) -> list[str]:
        return [item.text() for item in self._items() if item.checkState() == TICKED]

    def _narrow(self) -> None:
        words = self.search.text().casefold().split()
        for item in self._items():
            item.setHidden(not all(word in item.text().casefold() for word in words))

    def _tick_listed(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.choices):
            for item in self._items():
                if state == UNTICKED or not item.isHidden():
                    item.setCheckState(state)
        self._compare()

    def _defences(self) -> range:
        low, high = sorted((self.low.value(), self.high.value()))
        return range(low, high + 1, (high - low) // MOST_DEFENCES + 1)

    def _questions(self, name: str) -> list[Question]:
        measure = self.measure.currentData()
        return [(name, measure, defence, self.hp.value() if measure == "drop" else 1) for defence in self._defences()]

    @property
    def busy(self) -> bool:
        return self._slices.busy

    def _compare(self) -> None:
        self.hp.setVisible(self.measure.currentData() == "drop")
        self._slices.start(self._work_out())

    def _work_out(self) -> Iterator[None]:
        for name in self.ticked():
            for question in self._questions(name):
                if question not in self._known:
                    try:
                        self._known[question] = figure(self._loadouts[name], *question[1:])
                    except TooLargeError:
                        self._known |= dict.fromkeys(self._questions(name))
                    yield

    def _progress(self) -> None:
        if not self.busy:
            self._redraw.stop()
            self._draw()
        elif not self._redraw.isActive():
            self.status.setText("Working out the odds…")
            self._redraw.start()

    def _draw(self) -> None:
        measure, defences = self.measure.currentData(), self._defences()
        chance = measure not in ("turn", "attack")
        rows, exact = [], {}
        for name in self.ticked():
            if all(question in self._known for question in self._questions(name)):
                values = [value for question in self._questions(name) if (value := self._known[question]) is not None]
                if values:
                    exact[name] = values
                    cells = [_cell(each, chance) for each in (mean(values), *values)]
                else:
                    cells = [Cell("too large"), *[Cell("")] * len(defences)]
                rows.append(Row(name, [Cell(name), *cells]))
        self.table.fill(["Weapon", "Mean", *(str(each).replace("-", "−") for each in defences)], rows)

        best = sorted(exact, key=lambda name: -mean(exact[name]))[:MOST_CURVES]
        curves = [
            Curve(name, [(x, float(100 * y if chance else y)) for x, y in zip(defences, values, strict=True)])
            for name, values in exact.items()
            if name in best
        ]
        some = f" (the best {len(best)} of {len(exact)})" if len(best) < len(exact) else ""
        self.chart.set_titles(MEASURES[measure] + some, self._defence.text(), "Chance" if chance else "HP")
        self.chart.show_curves(curves, y_unit="%" if chance else "", markers=True)
        if not self.busy:
            hint = "Exact odds, at close range. Click a heading to sort."
            self.status.setText(hint if rows else "Tick the weapons to compare.")


def _cell(value: Fraction, chance: bool) -> Cell:
    return Cell(percent(value) if chance else f"{float(value):.2f}", float(value))
