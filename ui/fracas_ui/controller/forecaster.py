"""Keeps one encounter's forecast up to date, and tunes its foes."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from fracas.analysis.forecast import SEED, Forecast, essentials, objection, sides_of
from fracas.analysis.simulation import Tally
from fracas.analysis.tactics import with_tactics
from fracas.core.fight import AnyFight
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.simulator import Simulator
from fracas_ui.platform.settings import Switch
from fracas_ui.widgets.notice import Notice

if TYPE_CHECKING:
    from fracas.analysis.tuning import Tuning
    from fracas.analysis.workers import Workers

IN_SET_UP, IN_PLAY = Switch("forecast/in_set_up", True), Switch("forecast/in_play", False)
ALL_SMART = Switch("forecast/all_smart", True)
FIGHTS, SECONDS, WAIT_MS = 1000, 15, 60  # it stops at the first of the two limits
FIGHTS_IN_PLAY, SECONDS_IN_PLAY, WAIT_MS_IN_PLAY = 400, 5, 300
WAIT_MS_AT_FIRST = 400
FIRST_FIGURES, WORTH_KEEPING = 10, 50  # fights
FIRST_SECONDS = 0.5  # for which the old figures stay, in the hope of new ones that do not leap about
REMEMBERED = 30  # forecasts, so that Undo needs no new one


def as_forecast(fight: AnyFight) -> AnyFight:
    """What a forecast plays, and with which tactics. A file that names none would have even the players play simply."""
    return essentials(with_tactics(fight, "smart") if ALL_SMART.get() else fight)


class Forecaster(QObject):
    """`latest` is of an earlier state until the present one has figures, and `previous` is the one before that.

    In play, where each turn's end would wipe it, `previous` is the last from before the present round.
    """

    changed = Signal()
    shown_changed = Signal()  # by the GM
    offer_changed = Signal()  # the tuner's has come or gone

    def __init__(self, context: EncounterContext, simulator: Simulator) -> None:
        super().__init__(context)
        self._context, self._simulator = context, simulator
        self.latest: Forecast | None = None
        self.previous: Forecast | None = None
        self.tuning: Tuning | None = None
        self.tuned = False  # `tuning` has ended, and waits to be taken or left
        self.problem = self._side = ""
        self._asked_for = False  # until then, an encounter with nobody in it has no forecast
        self._fight: AnyFight | None = None  # the last that a forecast was wanted for
        self._finished: deque[Forecast] = deque(maxlen=REMEMBERED)
        self._wait = QTimer(self, singleShot=True)
        self._wait.timeout.connect(self._start)
        context.fight_changed.connect(self._follow_the_fight)
        self._follow()
        if self._wait.isActive():  # starting the workers would hold up the encounter's first paint
            self._wait.start(WAIT_MS_AT_FIRST)

    @property
    def _switch(self) -> Switch:
        return IN_PLAY if self._context.fight.begun else IN_SET_UP

    @property
    def shown(self) -> bool:
        return self._fight is not None

    def toggle(self) -> None:
        """Set-up and play each remember whether the forecast is shown."""
        self._switch.set(not self.shown)
        self._asked_for = True
        self._follow()
        self.shown_changed.emit()

    def set_all_smart(self, smart: bool) -> None:
        ALL_SMART.set(smart)
        self._follow()

    @property
    def side(self) -> str:
        sides = sides_of(self._context.fight)
        return self._side if self._side in sides else next(iter(sides), "")

    def choose_side(self, side: str) -> None:
        self._side = side
        self.leave()

    @property
    def current(self) -> bool:
        return self.latest is not None and self.latest.fight == self._fight

    @property
    def finished(self) -> bool:
        return self.current and any(each is self.latest for each in self._finished)

    def _follow_the_fight(self) -> None:
        tuning = self.tuning
        self._follow()
        if tuning and not self.tuning:
            again = "Tune again", partial(self.tune, round(100 * tuning.goal))
            notice = Notice("The fight has changed, so the foes are not tuned.", (again,))
            QTimer.singleShot(0, self, partial(self._context.notice_posted.emit, notice))  # a change clears the notices

    def _set_tuning(self, tuning: "Tuning | None", tuned: bool = False) -> None:
        was, self.tuning, self.tuned = self.tuned, tuning, tuned
        if was != tuned:
            self.offer_changed.emit()

    def _follow(self) -> None:
        wanted = self._switch.get() and (self._context.fight.fighters or self._asked_for)
        fight = as_forecast(self._context.fight) if wanted else None
        if fight != self._fight:
            self._fight = fight
            self.leave()

    def leave(self) -> None:
        """Drop any tuning, and go on with the forecast."""
        self._simulator.stop()
        self._wait.stop()
        fight = self._fight
        self._set_tuning(None)
        self.problem = objection(fight) if fight else ""
        if fight is None or self.problem:
            self.latest = self.previous = None
        elif known := next((each for each in reversed(self._finished) if each.fight == fight), None):
            self._take_up(known)
        else:
            self._wait.start(WAIT_MS_IN_PLAY if fight.begun else WAIT_MS)
        self.changed.emit()

    def _take_up(self, forecast: Forecast) -> None:
        old, self.latest = self.latest, forecast
        if old and old.fight != forecast.fight and old.tally.fights >= WORTH_KEEPING:
            same_round = old.fight.begun and old.fight.round == forecast.fight.round
            self.previous = self.previous if same_round and self.previous else old

    def _start(self) -> None:
        if self._fight:
            forecast = Forecast(self._fight, Tally.of(self._fight))
            self._simulator.run(partial(self._play, forecast), self.changed.emit, partial(self._end, forecast))

    def _play(self, forecast: Forecast, workers: "Workers") -> Iterator[None]:
        fights, seconds = (FIGHTS_IN_PLAY, SECONDS_IN_PLAY) if forecast.fight.begun else (FIGHTS, SECONDS)
        start = monotonic()
        for part in workers.play(forecast.fight, SEED, range(fights)):
            forecast.tally.add(part)
            played, spent = forecast.tally.fights, monotonic() - start
            if played >= (FIRST_FIGURES if spent > FIRST_SECONDS else WORTH_KEEPING):
                if self.latest is not forecast:
                    self._take_up(forecast)
                    self.changed.emit()
                if spent > seconds and played >= WORTH_KEEPING:
                    return
            yield

    def _end(self, forecast: Forecast, problem: str) -> None:
        self.problem = problem
        if not problem:
            self._finished.append(forecast)
        self.changed.emit()

    # Tuning.

    def tune(self, percent: int) -> None:
        from fracas.analysis.tuning import Tuning

        if not self.shown:
            self.toggle()
        if self._fight and not objection(self._fight):
            self._wait.stop()
            self._set_tuning(tuning := Tuning(self._fight, self.side, percent, SEED))
            self.problem = ""
            self._simulator.run(tuning.steps, self.changed.emit, self._end_tuning)
            self.changed.emit()

    def _end_tuning(self, problem: str) -> None:
        if problem:
            self._context.notice_posted.emit(Notice(problem, problem=True))
            self.leave()
        else:
            self._set_tuning(self.tuning, tuned=True)
            self.changed.emit()

    def settle(self) -> None:
        """Stop the search, and offer the nearest fight so far."""
        if self.tuning and not self.tuned and self.tuning.nearest_so_far:
            self._simulator.stop()
            self.tuning.settle()
            self._end_tuning("")

    def take(self) -> None:
        if (tuning := self.tuning) and self.tuned:
            self._finished.append(tuning.best)
            self.leave()
            self._context.do(*tuning.best.commands, label=f"Tune the foes for {tuning.goal:.0%}")
