"""The forecast: a side's chance to win, what it will cost, and the ways to change that."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QSizePolicy, QWidget

from fracas.analysis.forecast import DIFFICULTIES, Forecast, assumptions, sides_of
from fracas.grammar import first_few
from fracas.narration.shorten import brief
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.forecaster import ALL_SMART, Forecaster, as_forecast
from fracas_ui.panels.tuner import FoeNumbers, Goals, Tuner
from fracas_ui.platform import theme
from fracas_ui.widgets.badge import badge_icon
from fracas_ui.widgets.layouts import STRETCH, FittedScroll, LazyPage, column, holding, row
from fracas_ui.widgets.menus import Action, Menu, Submenu
from fracas_ui.widgets.plain import Elided, button, caption, icon_button, label, say, tip, unbroken

MOST_NAMED, LEAST_RISK = 4, 0.05
ROOMY_LINES = 56  # of text: in a lower window, the tuner or an attack's card takes the place of the details
SCALE = "Our own scale. The players win " + ", ".join(f"{share}% if {word}" for word, share in DIFFICULTIES.items())


class ForecastPanel(QFrame):
    """In set-up it is open. In play it is folded to the chance alone, until the GM opens it."""

    focus_released = Signal()

    def __init__(self, context: EncounterContext, forecaster: Forecaster) -> None:
        super().__init__()
        self._context, self._forecaster = context, forecaster
        self._begun, self._open = context.fight.begun, not context.fight.begun
        self.setProperty("role", "panel")
        self.setAccessibleName("Forecast")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.side = button("", role="link")
        self.side.setMenu(Menu(Submenu("Side", self._side_choices), self))
        self.side.setToolTip(tip("Whose chance to win this is"))
        self.chance, self.verdict, self.was = label(role="heading"), Elided("strong"), label(role="muted")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.verdict.setMinimumWidth(self.fontMetrics().horizontalAdvance("A walkover  "))
        self.fold = icon_button("down", "Open or fold the forecast", self._fold)
        hide = icon_button("close", "Hide the forecast", forecaster.toggle)
        self.bar, self.problem = ChanceBar(), label(role="muted", wrap=True)
        self.details, self.tuner = Details(context, forecaster), LazyPage(self._make_tuner)
        self._scroll = FittedScroll(self.details)
        self._head = holding(row(self.side, self.chance, label("to win", "muted"), STRETCH, self.was, self.fold))
        self._scale = holding(row(self.bar, self.verdict, grow=self.bar, spacing=2 * theme.UNIT))
        top = row(column(self._head, self.problem, spacing=0), hide, spacing=0)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._scale, self._scroll, self.tuner, spacing=theme.UNIT, margin=2 * theme.UNIT))
        forecaster.changed.connect(self.refresh)
        context.fight_or_selection_changed.connect(self.refresh)

    def _make_tuner(self) -> Tuner:
        tuner = Tuner(self._context, self._forecaster)
        tuner.focus_released.connect(self.focus_released)
        return tuner

    def _side_choices(self) -> Iterator[Action]:
        for side in sides_of(self._context.fight):
            chosen = partial(bool, side == self._forecaster.side)
            chance = f"  {latest.chance_text(side)}" if (latest := self._forecaster.latest) else ""
            yield Action(brief(side, 40) + chance, partial(self._forecaster.choose_side, side), checked=chosen)

    def _fold(self) -> None:
        self._open = not self._open
        self.refresh()

    def refresh(self) -> None:
        forecaster, fight = self._forecaster, self._context.fight
        if forecaster.tuning or self.tuner.made:
            self.tuner.page.refresh()
        self.tuner.setVisible(forecaster.tuning is not None)
        self.setVisible(forecaster.shown)
        if not forecaster.shown:
            return
        if fight.begun != self._begun:
            self._begun, self._open = fight.begun, not fight.begun
        say(self.problem, forecaster.problem)
        for part in (self._head, self._scale):
            part.setVisible(not forecaster.problem)
        crowded_out = forecaster.tuning or self._context.selection.ready or self._context.selection.using
        cramped = self.window().height() < ROOMY_LINES * self.fontMetrics().height()
        self._scroll.setVisible(self._open and not (forecaster.problem or (cramped and crowded_out)))
        self.fold.setIcon(theme.icon("up" if self._open else "down"))
        if not forecaster.problem:
            self._show_chance()
            if self._open:
                self.details.refresh()

    def _show_chance(self) -> None:
        forecaster, fight = self._forecaster, self._context.fight
        side, latest, previous = forecaster.side, forecaster.latest, forecaster.previous
        badges = {each.team: self._context.badge(each.id) for each in fight.fighters}
        self.side.setText(caption(f"{brief(side, 12)} "))
        if badge := badges[side]:
            self.side.setIcon(badge_icon(badge))
        self.chance.setText(latest.chance_text(side) if latest else "…")
        self.chance.setAccessibleDescription(f"The chance that {side} wins")
        self.chance.setEnabled(forecaster.current)
        self.chance.setToolTip(tip(assumptions(as_forecast(fight))))
        self.verdict.setText(latest.verdict(side) if latest else "")
        self.verdict.setToolTip(tip(f"{self.verdict.text() or 'No verdict yet'}. {SCALE}."))
        self.verdict.setEnabled(forecaster.current)
        self.verdict.setVisible(not fight.begun)
        self.was.setText(f"was {previous.chance_text(side)}" if previous else "")
        self.was.setToolTip(tip("As this round began" if fight.begun else "Before the last change"))
        order = sorted(badges, key=lambda each: each != side)
        shares = [(latest.chance(each), badge.colour) for each in order if latest and (badge := badges[each])]
        said = ", ".join(f"{each} {latest.chance_text(each)}" for each in order if latest and latest.chance(each))
        self.bar.show_shares(shares, said, previous.chance(side) if previous else None)


class ChanceBar(QWidget):
    """Each side's share of the wins in its colour, and a mark where the first one's ended before."""

    def __init__(self) -> None:
        super().__init__()
        self._shares: list[tuple[float, str]] = []
        self._mark: float | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Each side's chance to win")

    def sizeHint(self) -> QSize:
        return QSize(100, 3 * theme.UNIT)

    def show_shares(self, shares: list[tuple[float, str]], in_words: str, mark: float | None) -> None:
        self._shares, self._mark = shares, mark
        self.setAccessibleDescription(in_words)
        self.setToolTip(tip(in_words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box, outline = theme.colours(), QRectF(self.rect()).adjusted(0, 2, 0, -2), QPainterPath()
        outline.addRoundedRect(box, box.height() / 2, box.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor(colours.border))
            left = 0.0
            for share, colour in self._shares:
                part = QPainterPath()
                part.addRect(left, 0, max(0, share * box.width() - 1), self.height())
                painter.fillPath(part.intersected(outline), QColor(colour))
                left += share * box.width()
            if self._mark is not None:
                painter.fillRect(QRectF(self._mark * (box.width() - 2), 0, 2, self.height()), QColor(colours.text))


class Details(QWidget):
    def __init__(self, context: EncounterContext, forecaster: Forecaster) -> None:
        super().__init__()
        self._context, self._forecaster = context, forecaster
        self.rounds, self.cost, self.falls, self.method = (
            label(),
            label(),
            label(wrap=True),
            label("", "small", wrap=True),
        )
        self._rounds_were, self._cost_was = label(role="muted"), label(role="muted")
        grid = QGridLayout()
        grid.setHorizontalSpacing(3 * theme.UNIT)
        grid.setVerticalSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, name in enumerate(("Rounds", "HP it costs", "May fall")):
            grid.addWidget(label(name, "muted"), place, 0, Qt.AlignmentFlag.AlignTop)
        for place, (now, was) in enumerate(((self.rounds, self._rounds_were), (self.cost, self._cost_was))):
            grid.addWidget(now, place, 1)
            grid.addWidget(was, place, 2, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self.falls, 2, 1, 1, 2)
        grid.setColumnStretch(1, 1)
        self._figures, self.numbers = holding(grid), FoeNumbers(context)
        self.all_smart = QCheckBox("Play everyone smart")
        self.all_smart.setToolTip(tip("Some here have the simple tactic. Untick this, and the forecast plays them so."))
        self.all_smart.clicked.connect(forecaster.set_all_smart)
        footnote = column(self.method, self.all_smart, spacing=2)
        self.setLayout(column(Goals(forecaster), self.numbers, self._figures, footnote, spacing=2 * theme.UNIT))

    def refresh(self) -> None:
        forecaster = self._forecaster
        side, latest, previous = forecaster.side, forecaster.latest, forecaster.previous
        self._figures.setEnabled(forecaster.current)
        self.rounds.setText(_rounds(latest))
        self.cost.setText(f"{latest.cost(side):,.0f} of {latest.hp(side):,}" if latest else "…")
        self.falls.setText(_falls(latest, side) if latest else "…")
        self._rounds_were.setText(f"was {_rounds(previous)}" if previous else "")
        self._cost_was.setText(f"was {previous.cost(side):,.0f}" if previous else "")
        sample = "Playing the fight out…"
        if latest and forecaster.current:
            so_far = "" if forecaster.finished else " so far"
            undecided = f", {latest.text(latest.undecided)} undecided" if latest.undecided >= 0.01 else ""
            sample = f"{latest.tally.fights:,} fights{so_far}, ±{100 * latest.margin(side):.0f} points{undecided}."
        self.method.setText(f"{sample} {assumptions(as_forecast(self._context.fight))}")
        self.all_smart.setChecked(ALL_SMART.get())
        self.all_smart.setVisible(any(each.tactics != "smart" for each in self._context.fight.fighters))
        self.numbers.refresh(side)


def _rounds(forecast: Forecast | None) -> str:
    rounds = forecast.tally.mean_rounds if forecast else None
    return "…" if forecast is None else "no end" if rounds is None else f"{rounds:.1f}"


def _falls(forecast: Forecast, side: str) -> str:
    risks = [f"{brief(name, 24)} {forecast.text(risk)}" for name, risk in forecast.falls(side) if risk >= LEAST_RISK]
    return ", ".join(map(unbroken, first_few(risks, MOST_NAMED))) or "Hardly anyone"
