"""Simulate: the fight played out many times in worker processes, with the figures shown as they come."""

from fractions import Fraction

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from fracas.analysis.simulation import MAX_DRAWN_SEED, ROUND_LIMIT, Tally, any_seed
from fracas.analysis.workers import MAX_FIGHTS, Simulation, usual_workers
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.errors import FracasError
from fracas.narration.wording import percent
from fracas_ui.charts.chart import Bar, Chart
from fracas_ui.charts.legend import NEUTRAL
from fracas_ui.charts.number_table import Cell, NumberTable, Row
from fracas_ui.controller.session_controller import Controller
from fracas_ui.widgets.editors import Number
from fracas_ui.widgets.layouts import STRETCH, column, row
from fracas_ui.widgets.plain import Elided, button, label, set_role

POLL_MS, DRAW_MS = 50, 500  # drawing takes time from the workers
MOST_BARS = 8
METHOD = (
    "Every side plays a simple tactic, without reactions or the GM's help. Margins are at 95% confidence. "
    f"A fight is undecided if all fall, or nobody wins in {ROUND_LIMIT} rounds. Your encounter is not changed."
)


class SimulateDialog(QDialog):
    """It starts a run when it is shown, and ends the workers when it is closed."""

    def __init__(self, controller: Controller, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Simulate")
        self._controller = controller
        self.run: Simulation | None = None
        self._fight: AnyFight | None = None  # the one that the figures are of
        self._seed = 0
        self._poll = QTimer(self, interval=POLL_MS)
        self._pause = QTimer(self, interval=DRAW_MS, singleShot=True)

        self.fights, self.seed = Number("Fights", 1, MAX_FIGHTS, 1000), Number("Seed", -1, MAX_DRAWN_SEED, -1)
        self.fights.setSingleStep(1000)
        self.fights.setGroupSeparatorShown(True)
        self.seed.setSpecialValueText("random")
        self.start_button, self.cancel_button = button("Run", self.start, "primary"), button("Cancel", self.cancel)
        self.start_button.setDefault(True)
        self.progress = QProgressBar(format="%v of %m")
        self.progress.setAccessibleName("Fights played")
        self.heading, self.status = Elided("heading"), label(wrap=True)
        self.wins = Chart("Who wins", "Share of fights", "Side")
        self.rounds = Chart("Rounds to a win", "Rounds", "Share of wins")
        self.sides, self.fighters = NumberTable("Wins by side"), NumberTable("HP left by combatant")
        self._lay_out()

        self._poll.timeout.connect(self._advance)
        controller.fight_changed.connect(self._follow)
        controller.encounter_switched.connect(self._follow)

    def _lay_out(self) -> None:
        numbers = label("Fights", "muted"), self.fights, label("Seed", "muted"), self.seed
        top = row(*numbers, self.start_button, self.progress, self.cancel_button, grow=self.progress)
        charts, tables = row(self.wins, self.rounds, spacing=8), row(self.sides, self.fighters, spacing=8)
        method = label(METHOD, "muted", wrap=True)
        saves = (
            button("Save wins as PNG…", self.wins.ask_to_save),
            button("Save rounds as PNG…", self.rounds.ask_to_save),
        )
        foot = row(*saves, STRETCH, button("Close", self.reject))
        page = column(self.heading, top, self.status, charts, tables, method, foot, spacing=8, margin=12)
        page.setStretchFactor(charts, 4)
        page.setStretchFactor(tables, 3)
        self.setLayout(page)
        self.resize(min(1200, 66 * self.fontMetrics().height()), 650)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.start()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():  # minimising lets it run on
            self.cancel()

    @property
    def running(self) -> bool:
        return self.run is not None and self.run.running

    def start(self) -> None:
        self.cancel()
        fight = self._controller.fight if self._controller.is_open else None
        self.run, self._fight = None, fight
        self.heading.setText(f"{self._controller.encounter.title}, from round {fight.round}" if fight else "Simulate")
        self.progress.setRange(0, self.fights.value())
        self._seed = any_seed() if self.seed.value() < 0 else self.seed.value()
        problem = _objection(fight)
        if fight and not problem:
            try:
                self.run = Simulation(fight, self.fights.value(), self._seed, usual_workers())
            except FracasError as error:
                problem = str(error)
            else:
                self._poll.start()
        self._draw(problem)
        self._pause.stop()  # the first figures do not wait

    def cancel(self) -> None:
        if self.run and self.running:
            self.run.close()
            self._draw()

    def _advance(self) -> None:
        if self.run is None:
            return
        played = self.run.tally.fights
        try:
            self.run.advance()
        except FracasError as error:
            self._draw(str(error))
            return
        self.progress.setValue(self.run.tally.fights)
        if not self.running or (self.run.tally.fights > played and not self._pause.isActive()):
            self._draw()

    def _follow(self) -> None:
        if self.isVisible() and self.run:
            self._say("")

    def _draw(self, problem: str = "") -> None:
        if not self.running:
            self._poll.stop()
        self._pause.start()
        self.cancel_button.setEnabled(self.running)
        tally = self.run.tally if self.run else Tally({})
        self.progress.setValue(tally.fights)
        self._say(problem)
        fighters = self._fight.order if self._fight and tally.fights else []
        self._draw_sides(tally, fighters)
        self._draw_fighters(tally, fighters)
        won = tally.rounds.total()
        mean = "" if tally.mean_rounds is None else f": {tally.mean_rounds:.1f} on average"
        self.rounds.set_titles(f"Rounds to a win{mean}")
        self.rounds.show_bars({rounds: 100 * count / won for rounds, count in tally.rounds.items()}, y_unit="%")

    def _say(self, problem: str) -> None:
        text, role = problem, "warning"
        if self.run and not problem:
            played = self.run.tally.fights
            state = "Playing…" if self.running else "Done." if played == self.run.fights else "Cancelled."
            text, role = f"{state} {played:,} fight{'' if played == 1 else 's'} with seed {self._seed}.", "muted"
            if not self._controller.is_open or self._controller.fight != self._fight:
                text, role = f"{text} The fight has changed since: press Run to start from where it is now.", "warning"
        self.status.setText(text)
        set_role(self.status, role)

    def _draw_sides(self, tally: Tally, fighters: list[Fighter]) -> None:
        rows: list[Row] = []
        bars: list[Bar] = []
        colours = {each.team: self._fight.colour(each) for each in fighters} if self._fight else {}
        counts = sorted(tally.wins.items(), key=lambda pair: -pair[1])
        for side, count in [*counts, (None, tally.undecided)] if fighters else ():
            name, share, margin = side or "Undecided", tally.per_fight(count), tally.margin(count)
            left = _hp_left(tally, [fighter for fighter in fighters if fighter.team == side]) if side else Cell("")
            rows.append(Row(name, [Cell(name), Cell(f"{share:.1%}", share), Cell(f"± {margin:.1%}", margin), left]))
            if len(bars) < MOST_BARS and (side or count):
                bars.append(Bar(name, [100 * share], f"{share:.1%} ± {margin:.1%}", colours.get(side or "") or NEUTRAL))
        self.sides.fill(("Side", "Wins", "Margin", "Mean HP left"), rows)
        self.wins.show_named_bars(bars, x_ticks=[(share, f"{share}%") for share in range(0, 101, 25)])

    def _draw_fighters(self, tally: Tally, fighters: list[Fighter]) -> None:
        rows = []
        for fighter in fighters:
            stands = Fraction(tally.standing[fighter.id], tally.fights)
            cells = [Cell(fighter.name), Cell(percent(stands), float(stands)), _hp_left(tally, [fighter])]
            rows.append(Row(fighter.id, cells))
        self.fighters.fill(("Name", "Still standing", "Mean HP left"), rows)


def _hp_left(tally: Tally, fighters: list[Fighter]) -> Cell:
    left = tally.per_fight(sum(tally.hp[fighter.id] for fighter in fighters))
    return Cell(f"{left:.1f} of {sum(fighter.max_hp for fighter in fighters)}", left)


def _objection(fight: AnyFight | None) -> str:
    if fight is None:
        return "Open an encounter first."
    if (winner := fight.winner()) is not None:
        return f"This fight is over: victory to {winner}. Undo or heal to simulate from an earlier point."
    if len({fighter.team for fighter in fight.fighters if not fighter.out}) < 2:
        return "A simulation needs two sides that can fight. Add an opponent, or give someone another side."
    return ""
