"""After the fight: the chance to win and health over time, damage and luck."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QStackedWidget, QWidget

from fracas.analysis import charts
from fracas.analysis.charts import ChartData, Lines
from fracas.analysis.forecast import assumptions
from fracas.analysis.swings import FIGHTS, Swings
from fracas.formats.export.accounting import account_of
from fracas_ui.charts.chart import Chart
from fracas_ui.controller.forecaster import as_forecast
from fracas_ui.controller.session_controller import Controller
from fracas_ui.controller.simulator import Simulator
from fracas_ui.platform import theme
from fracas_ui.widgets import plain
from fracas_ui.widgets.layouts import STRETCH, column, row, scrolling


class Panel(QWidget):
    """One chart with its button or, while there is nothing to draw, the reason."""

    def __init__(self, subject: str) -> None:
        super().__init__()
        self.chart, self.reason = Chart("", "", ""), plain.label(role="muted", wrap=True)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.save_button = plain.button(f"Save {subject} as PNG…", self.chart.ask_to_save)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.chart)
        self._pages.addWidget(self.reason)
        self.setLayout(column(self._pages))

    def show_figure(self, figure: ChartData | None, reason: str) -> None:
        self.reason.setText(reason)
        self._pages.setCurrentWidget(self.chart if figure else self.reason)
        self.save_button.setEnabled(figure is not None)
        rows = 5
        if isinstance(figure, Lines):
            self.chart.set_titles(figure.title, figure.x.label, figure.y.label)
            self.chart.show_curves(
                figure.curves, x_ticks=figure.x.ticks, y_ticks=figure.y.ticks, numbered=figure.numbered
            )
        elif figure:
            self.chart.set_titles(figure.title, figure.x.label, figure.y_label)
            self.chart.show_named_bars(figure.bars, figure.series, x_ticks=figure.x.ticks)
            rows = max(rows, len(figure.bars))
        self.setMinimumHeight((rows + 7) * self.fontMetrics().height())


class Chances(QWidget):
    """The chance to win after each turn, beside the turning points. It fills in as the fights are played."""

    def __init__(self, swings: Swings, colours: dict[str, str]) -> None:
        super().__init__()
        self.swings, self._colours, self._drawn = swings, colours, -1
        self.panel, self.points, self.status = Panel("chance"), column(spacing=0), plain.label(wrap=True)
        self.method = plain.label(role="small", wrap=True)
        beside = column(
            plain.label("Turning points", "section"), self.points, self.status, STRETCH, self.method, margin=4
        )
        both = row(self.panel, beside, spacing=8)
        both.setStretch(0, 3)
        both.setStretch(1, 2)
        self.setLayout(both)
        self.simulator = Simulator(self)
        if swings.positions[1:]:
            self.method.setText(
                f"At least {FIGHTS} fights are played from each point. {assumptions(swings.positions[0].fight)}"
            )
            self.simulator.run(swings.steps, self._draw, self._end)
            self._draw()
        else:
            self._end("Play a turn between two sides, and the chance to win is charted here.")

    def _draw(self) -> None:
        swings, tenths = self.swings, int(10 * self.swings.progress)
        self.status.setText(f"Playing the fight out from each turn… {swings.progress:.0%}")
        if not swings.charted:
            self.panel.show_figure(None, "The chance to win is being worked out.")
        elif tenths != self._drawn:
            self._drawn = tenths
            self.panel.show_figure(swings.chart(self._colours), "")

    def _end(self, problem: str) -> None:
        self.panel.show_figure(None if problem else self.swings.chart(self._colours), problem)
        points = self.swings.turning_points()
        for number, each in enumerate(points, 1):
            self.points.addWidget(plain.label(f"{number}. {each.heading}", "strong", wrap=True))
            self.points.addWidget(plain.label(str(each.line), wrap=True))
        self.status.setText("No one turn moved the chance by much.")
        self.status.setVisible(not (problem or points))


class ReviewDialog(QDialog):
    def __init__(self, controller: Controller, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("After the fight")
        self._encounter, self._session = controller.encounter, controller.session
        self.heading, self.outcome = plain.Elided("heading"), plain.Elided("muted")
        self.players = QCheckBox("For &players")
        self.players.setToolTip(plain.tip("Leave out hidden combatants, and show health as the player screen does."))
        self.health, self.damage, self.luck = Panel("health"), Panel("damage"), Panel("luck")
        fight, places = self._encounter.fight, self._session.side_colours
        inks = theme.colours().sides
        colours = {
            each.team: fight.colour(each) or inks[places.place(each.team) % len(inks)] for each in fight.fighters
        }
        self.chances = Chances(Swings(self._encounter.history.log, as_forecast), colours)
        self.finished.connect(self.chances.simulator.close)
        self.close_button = plain.button("Close", self.reject)

        charts, below = QWidget(), row(self.damage, self.luck, spacing=8)
        below.setStretch(0, 1)
        below.setStretch(1, 1)
        charts.setLayout(column(self.chances, self.health, below, spacing=8))
        area, titles = scrolling(charts), column(self.heading, self.outcome, spacing=0)
        saves = (each.save_button for each in (self.chances.panel, self.health, self.damage, self.luck))
        top, bottom = row(titles, self.players, grow=titles), row(*saves, STRETCH, self.close_button)
        self.setLayout(column(top, area, bottom, grow=area, spacing=10, margin=14))
        self.players.toggled.connect(self._refresh)
        self._refresh()
        self.resize(1100, 680)

    def _refresh(self) -> None:
        account = account_of(self._encounter, players=self.players.isChecked(), session=self._session)
        self.heading.setText(account.title)
        for part in (self.chances, self.chances.panel.save_button):  # it counts the hidden, and everyone's HP
            part.setVisible(not self.players.isChecked())
        self.outcome.setText(f"{account.game}. {account.result}")
        statistics, unseen = account.statistics, account.health_as == "nothing"
        no_health = "The players are not shown health." if unseen else "Play a turn, and health is charted here."
        self.health.show_figure(charts.health(statistics), no_health)
        self.damage.show_figure(charts.damage(statistics), "Damage is charted here once an attack has dealt some.")
        self.luck.show_figure(charts.luck(statistics), "Luck is charted here once somebody has rolled.")
