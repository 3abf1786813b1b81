"""An attack's odds at a glance: a bar of its outcomes, and a small chart of its damage that opens larger."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QSizePolicy

from fracas.analysis.odds import Odds
from fracas.core.game import AnyGame
from fracas.core.outcomes import Outcome, OutcomeKind
from fracas_ui.action_card.text import ranked_outcomes
from fracas_ui.platform import theme
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.layouts import column
from fracas_ui.widgets.painting import faded, fill
from fracas_ui.widgets.plain import pop_up, tip


class OddsBar(QAbstractButton):
    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._game = game
        self.odds: Odds | None = None
        self.setAccessibleName("Chart of the damage")
        self.setToolTip(tip("The outcomes, and the chance of each amount of damage. Click for a larger chart."))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._open)

    def show_odds(self, odds: Odds | None) -> None:
        self.odds = odds
        self.setVisible(odds is not None)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, round(self.fontMetrics().height() * 1.6))

    def _open(self) -> None:
        from fracas_ui.charts.chart import DamageChart  # importing pyqtgraph costs more than the window's whole start

        if self.odds and self.odds.expected_damage:
            dialog, chart = QDialog(self.window()), DamageChart()
            chart.show_damage(self.odds.damage)
            dialog.setWindowTitle("The odds of the damage")
            dialog.setLayout(column(chart))
            dialog.resize(QSize(40, 22) * self.fontMetrics().height())
            pop_up(dialog)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.odds is None:
            return
        box = QRectF(self.rect())
        chart = box.adjusted(box.width() * 0.72, 0, 0, 0) if self.odds.expected_damage else None
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if chart:
                self._paint_damage(painter, self.odds, chart)
            bar = QRectF(0, box.height() * 0.3, chart.left() - 3 * UNIT if chart else box.width(), box.height() * 0.5)
            self._paint_outcomes(painter, self.odds, bar)

    def _paint_outcomes(self, painter: QPainter, odds: Odds, box: QRectF) -> None:
        colours, outline, left = theme.colours(), QPainterPath(), box.left()
        outline.addRoundedRect(box, box.height() / 2, box.height() / 2)
        painter.setClipPath(outline)
        for word, chance in ranked_outcomes(self._game, odds):
            kind, width = self._game.outcomes.get(Outcome(word), OutcomeKind(True)), box.width() * float(chance)
            landed = faded(colours.accent, {"great": 1, "plain": 0.7}.get(kind.tone, 0.4))
            painter.fillRect(QRectF(left, box.top(), width - 1, box.height()), landed if kind.lands else colours.border)
            left += width

    def _paint_damage(self, painter: QPainter, odds: Odds, box: QRectF) -> None:
        colours, chances = theme.colours(), {damage: chance for damage, chance in odds.damage.items() if damage > 0}
        fill(painter, box, colours.raised, 4, colours.accent if self.hasFocus() else colours.border)
        box = box.adjusted(UNIT, UNIT, -UNIT, -2)
        step, top = box.width() / max(chances, default=1), max(chances.values(), default=1)
        for damage, chance in chances.items():
            height = max(1, box.height() * float(chance / top))
            bar = QRectF(box.left() + (damage - 1) * step, box.bottom() - height, max(step * 0.8, 0.5), height)
            painter.fillRect(bar, QColor(colours.muted))
