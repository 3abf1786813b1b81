"""Charts in the theme's colours. They are pictures: the mouse neither pans nor zooms them."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from html import escape
from pathlib import Path

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from fracas.analysis.charts import Bar, Curve, Tick
from fracas.errors import FracasError
from fracas.narration.wording import percent
from fracas.session.disk import write_atomic
from fracas_ui.charts.legend import MARKER_SIZE, NEUTRAL, Key, Look
from fracas_ui.charts.numbers import round_ticks, spaced
from fracas_ui.platform import theme
from fracas_ui.widgets.files import ask_save_path
from fracas_ui.widgets.layouts import Flow, clear, column
from fracas_ui.widgets.painting import fitted
from fracas_ui.widgets.plain import Elided, tell

Ticks = Sequence[Tick]
NAMES_SHARE = 0.3  # of a chart's width, at most, goes to the names of its bars


class Chart(QWidget):
    """Each `show_` method replaces what was shown. Ticks are (value, text); they are worked out if not given."""

    text_scale = 0.9

    def __init__(self, title: str, x_label: str, y_label: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._draw: Callable[[], None] | None = None
        self._x_ticks: Ticks = ()
        self._y_ticks: Ticks = ()
        self._named = False  # the y ticks are names, of which none may be dropped
        self._heading, self._legend = Elided("strong"), Flow(spacing=2)
        self._heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._view = pg.PlotWidget(background=None, enableMenu=False)
        self._view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.setProperty("role", "bare")
        self._view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot = self._view.getPlotItem()
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.disableAutoRange()
        self.plot.layout.setContentsMargins(2, 7, 12, 3)
        self.setLayout(column(self._heading, self._view, self._legend, grow=self._view, spacing=0, margin=3))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the menu key reaches it
        self.save_action = QAction("Save as PNG…", self)
        self.save_action.triggered.connect(self.ask_to_save)
        self.addAction(self.save_action)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.set_titles(title, x_label, y_label)
        self.clear()
        self.plot.getViewBox().sigResized.connect(self._label_axes)

    def sizeHint(self) -> QSize:
        return QSize(480, 260)

    def set_titles(self, title: str, x_label: str | None = None, y_label: str | None = None) -> None:
        self.title = title
        self._heading.setText(title)
        if x_label is not None and y_label is not None:
            self.labels = {"bottom": x_label, "left": y_label}
            self._style_axes()
        self.setAccessibleName(f"Chart: {title}")
        self.setAccessibleDescription(f"{self.labels['left']} by {self.labels['bottom']}")

    def clear(self) -> None:
        self._show(partial(self._frame, (), (), (0, 1), (0, 1)))

    def show_curves(
        self,
        curves: Sequence[Curve],
        *,
        x_ticks: Ticks = (),
        y_ticks: Ticks = (),
        y_unit: str = "",
        markers: bool = False,
        numbered: Sequence[tuple[float, float]] = (),
    ) -> None:
        """The `numbered` points are marked 1, 2, 3 and so on."""
        if points := [point for curve in curves for point in curve.points]:
            xs, ys = zip(*points, strict=True)
            xs += tuple(x for x, _ in x_ticks)
            x_ticks = x_ticks or round_ticks(min(xs), max(xs), 16, whole=True)
            y_ticks = y_ticks or round_ticks(min(0, *ys), max(ys), unit=y_unit)
            self._show(partial(self._curves, curves, x_ticks, y_ticks, (min(xs), max(xs)), markers, numbered))
        else:
            self.clear()

    def show_bars(self, heights: Mapping[int, float], *, y_unit: str = "") -> None:
        """Vertical bars at whole numbers."""
        if heights:
            self._show(partial(self._bars, dict(heights), y_unit))
        else:
            self.clear()

    def show_named_bars(self, bars: Sequence[Bar], series: Sequence[str] = (), *, x_ticks: Ticks = ()) -> None:
        """Horizontal bars, the first on top. With `series`, a legend names their parts."""
        if bars:
            self._show(partial(self._named_bars, bars, series, x_ticks))
        else:
            self.clear()

    def _show(self, draw: Callable[[], None]) -> None:
        self._draw = draw
        self.plot.clear()
        self.plot.hideAxis("right")
        clear(self._legend)
        draw()

    def _curves(
        self,
        curves: Sequence[Curve],
        x_ticks: Ticks,
        y_ticks: Ticks,
        span: tuple[float, float],
        markers: bool,
        numbered: Sequence[tuple[float, float]],
    ) -> None:
        for index, curve in enumerate(curves):
            look = Look(index, curve.colour, markers)
            xs, ys = [x for x, _ in curve.points], [y for _, y in curve.points]
            self.plot.addItem(pg.PlotCurveItem(xs, ys, pen=look.pen, antialias=True))
            if markers:
                dots = pg.ScatterPlotItem(xs, ys, symbol=look.marker, size=MARKER_SIZE, pen=None, brush=look.colour)
                self.plot.addItem(dots)
            self._legend.addWidget(Key(curve.name, look, bar=False))
        colours = theme.colours()
        for number, (x, y) in enumerate(numbered, 1):
            disc = pg.ScatterPlotItem([x], [y], size=self.fontMetrics().height() + 2, pen=None, brush=colours.text)
            digit = pg.TextItem(str(number), colours.base, anchor=(0.5, 0.5))
            digit.setFont(self._font())
            digit.setPos(x, y)
            self.plot.addItem(disc)
            self.plot.addItem(digit)
        self._frame(
            x_ticks, y_ticks, _padded(*span), _padded(y_ticks[0][0], y_ticks[-1][0], 0.08 if numbered else 0.025)
        )

    def _bars(self, heights: dict[int, float], unit: str) -> None:
        low, high, top = min(heights), max(heights), max(heights.values())
        colour = QColor(theme.colours().accent)
        # Bars thinner than a pixel would vanish without an outline.
        pen = pg.mkPen(colour if high - low > 80 else None)
        self.plot.addItem(
            pg.BarGraphItem(x=list(heights), height=list(heights.values()), width=0.8, pen=pen, brush=colour)
        )
        y_ticks = round_ticks(0, top, 3 if self.height() < 160 else 5, unit=unit)
        spare = 0.6 + max(0, 4 - (high - low)) / 2
        x_ticks = [
            tick for tick in round_ticks(low, high, 12 if high < 100 else 6, whole=True) if low <= tick[0] <= high
        ]
        self._frame(x_ticks, y_ticks, (low - spare, high + spare), (0, y_ticks[-1][0]))

    def _named_bars(self, bars: Sequence[Bar], series: Sequence[str], x_ticks: Ticks) -> None:
        rows, left, right = [-row for row in range(len(bars))], [0.0] * len(bars), [0.0] * len(bars)
        for index, values in enumerate(zip(*(bar.values for bar in bars), strict=True)):
            starts = []
            for row, value in enumerate(values):
                left[row] += min(value, 0)
                starts.append(left[row] if value < 0 else right[row])
                right[row] += max(value, 0)
            look = Look(index, NEUTRAL if any(bar.colour for bar in bars) else "")
            widths, edge = [abs(value) for value in values], pg.mkPen(theme.colours().base)
            for fills in ([Look(index, bar.colour).colour for bar in bars], [look.hatch] * len(bars)):
                part = pg.BarGraphItem(x0=starts, width=widths, y=rows, height=0.66, pen=edge, brushes=fills)
                self.plot.addItem(part)
            if index < len(series):
                self._legend.addWidget(Key(series[index], look, bar=True))
        x_ticks = x_ticks or round_ticks(min(left), max(right))
        names = [(row, bar.name) for row, bar in zip(rows, bars, strict=True)]
        low, high = x_ticks[0][0], x_ticks[-1][0]
        self._frame(x_ticks, names, (low, high + (high - low) * 0.03), (0.4 - len(bars), 0.6), named=True)
        if notes := [(row, bar.note) for row, bar in zip(rows, bars, strict=True) if bar.note]:
            self.plot.showAxis("right")
            self.plot.getAxis("right").setTicks([notes])
            self.plot.getAxis("right").setWidth(self._widest(notes) + 10)

    def _frame(
        self, x_ticks: Ticks, y_ticks: Ticks, xs: tuple[float, float], ys: tuple[float, float], named: bool = False
    ) -> None:
        self._x_ticks = [tick for tick in x_ticks if xs[0] <= tick[0] <= xs[1]]
        self._y_ticks, self._named = y_ticks, named
        grid = pg.mkPen(theme.colours().border)
        for value, _ in x_ticks if named else y_ticks:
            line = pg.InfiniteLine(value, angle=90 if named else 0, pen=grid)
            line.setZValue(-1)
            self.plot.addItem(line)
        self.plot.setRange(xRange=xs, yRange=ys, padding=0)
        self._label_axes()

    def _label_axes(self) -> None:
        """Where there is no room for all, long names are cut short and some numbers are left out."""
        metrics, box = QFontMetrics(self._font()), self.plot.getViewBox()
        (x_low, x_high), (y_low, y_high) = box.viewRange()
        x_pixel, y_pixel = (x_high - x_low) / max(1, box.width()), (y_high - y_low) / max(1, box.height())
        if self._named:
            room = round(self.width() * NAMES_SHARE)
            y_ticks = [(y, fitted(name, self._font(), room)) for y, name in self._y_ticks]
            widest = self._widest(y_ticks)
        else:
            y_ticks, widest = spaced(self._y_ticks, metrics.ascent() * y_pixel), self._widest(self._y_ticks)
        left, bottom = self.plot.getAxis("left"), self.plot.getAxis("bottom")
        left.setTicks([y_ticks])
        bottom.setTicks([spaced(self._x_ticks, (self._widest(self._x_ticks) + 6) * x_pixel)])
        left.setWidth(widest + metrics.height() + 12)
        bottom.setHeight(2 * metrics.height() + 3)

    def _widest(self, ticks: Ticks) -> int:
        metrics = QFontMetrics(self._font())
        return max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)

    def _font(self) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * self.text_scale)
        return font

    def _style_axes(self) -> None:
        colours, font = theme.colours(), self._font()
        self.setMinimumSize(220, round(7.5 * self.fontMetrics().height()))
        for side, text in (*self.labels.items(), ("right", "")):
            axis = self.plot.getAxis(side)
            axis.setPen(QPen(QColor(colours.muted if text else colours.border), 0))
            axis.setTextPen(colours.muted if text else colours.text)
            axis.setStyle(tickFont=font, tickLength=2, tickTextOffset=1 if side == "bottom" else 3)
            axis.setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 2.0)])
            axis.enableAutoSIPrefix(False)
            axis.label.setFont(font)
            axis.setLabel(escape(text), color=colours.text)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self._draw:
            self._style_axes()
            self._show(self._draw)
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.colours().accent) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours().base))
            painter.drawRect(self.rect().adjusted(0, 0, -self.hasFocus(), -self.hasFocus()))

    def save_png(self, path: Path | str) -> None:
        """Raises FracasError if the file cannot be written."""
        buffer = QBuffer()
        self.grab().save(buffer, "PNG")
        write_atomic(Path(path), bytes(buffer.data().data()))

    def ask_to_save(self) -> None:
        if path := ask_save_path(self, "Save as PNG", self.title, ".png", "PNG images"):
            try:
                self.save_png(path)
            except FracasError as error:
                tell(self, str(error))


def _padded(low: float, high: float, share: float = 0.025) -> tuple[float, float]:
    spare = (high - low) * share or 0.5
    return low - spare, high + spare


class DamageChart(Chart):
    """The chance of each amount of damage. The chance of none is in the title, or its bar would dwarf the rest."""

    text_scale = 0.8

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Damage", "HP lost", "Chance", parent)
        self._heading.setProperty("role", "muted")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(340, 110)

    def show_damage(self, chances: Mapping[int, Fraction], *, healing: bool = False) -> None:
        none, (title, axis) = chances.get(0), ("Healing", "HP gained") if healing else ("Damage", "HP lost")
        self.set_titles(f"{title} ({percent(none)} chance of none)" if none else title, axis, "Chance")
        self.show_bars({damage: 100 * float(chance) for damage, chance in chances.items() if damage}, y_unit="%")
