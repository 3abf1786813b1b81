"""After the fight: health over time, damage and luck."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QStackedWidget, QWidget

from fracas.analysis import charts
from fracas.analysis.charts import ChartData, Lines
from fracas.formats.export.accounting import account_of
from fracas_ui.charts.chart import Bar, Chart, Curve
from fracas_ui.controller.session_controller import Controller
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
            curves = [Curve(charts.short(each.name), each.corners, each.colour) for each in figure.curves]
            self.chart.show_curves(curves, x_ticks=figure.x.ticks, y_ticks=figure.y.ticks)
        elif figure:
            self.chart.set_titles(figure.title, figure.x.label, figure.y_label)
            bars = [Bar(each.name, each.values, each.note, each.colour) for each in figure.bars]
            self.chart.show_named_bars(bars, figure.series, x_ticks=figure.x.ticks)
            rows = max(rows, len(bars))
        self.setMinimumHeight((rows + 7) * self.fontMetrics().height())


class ReviewDialog(QDialog):
    def __init__(self, controller: Controller, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("After the fight")
        self._encounter, self._session = controller.encounter, controller.session
        self.heading, self.outcome = plain.Elided("heading"), plain.Elided("muted")
        self.players = QCheckBox("For &players")
        self.players.setToolTip(plain.tip("Leave out hidden combatants, and show health as the player screen does."))
        self.health, self.damage, self.luck = Panel("health"), Panel("damage"), Panel("luck")
        self.close_button = plain.button("Close", self.reject)

        charts, below = QWidget(), row(self.damage, self.luck, spacing=8)
        below.setStretch(0, 1)
        below.setStretch(1, 1)
        charts.setLayout(column(self.health, below, spacing=8))
        area, titles = scrolling(charts), column(self.heading, self.outcome, spacing=0)
        saves = (each.save_button for each in (self.health, self.damage, self.luck))
        top, bottom = row(titles, self.players, grow=titles), row(*saves, STRETCH, self.close_button)
        self.setLayout(column(top, area, bottom, grow=area, spacing=10, margin=14))
        self.players.toggled.connect(self._refresh)
        self._refresh()
        self.resize(1100, 660)

    def _refresh(self) -> None:
        account = account_of(self._encounter, players=self.players.isChecked(), session=self._session)
        self.heading.setText(account.title)
        self.outcome.setText(f"{account.game}. {account.result}")
        statistics, unseen = account.statistics, account.health_as == "nothing"
        no_health = "The players are not shown health." if unseen else "Play a turn, and health is charted here."
        self.health.show_figure(charts.health(statistics), no_health)
        self.damage.show_figure(charts.damage(statistics), "Damage is charted here once an attack has dealt some.")
        self.luck.show_figure(charts.luck(statistics), "Luck is charted here once somebody has rolled.")
