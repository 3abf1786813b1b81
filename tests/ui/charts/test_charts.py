from fractions import Fraction

import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from fracas.analysis.charts import Bar, Curve
from fracas.errors import FracasError
from fracas_ui.charts.chart import Chart, DamageChart
from fracas_ui.charts.legend import Key
from fracas_ui.charts.numbers import round_ticks, spaced
from fracas_ui.platform import theme

NAME = "=1+1 <b>Ñu</b> A&B"


@pytest.fixture
def chart(qtbot):
    made = Chart(NAME, NAME, "HP")
    qtbot.addWidget(made)
    made.show_curves([Curve(f"{NAME} {n}", [(0, n), (5, 2 * n)]) for n in range(8)], markers=True)
    made.show()
    return made


def drawn(chart, kind):
    return [item for item in chart.plot.items if isinstance(item, kind)]


def test_curves_differ_by_more_than_colour_and_names_stay_text(chart):
    assert len({tuple(item.opts["pen"].dashPattern()) for item in drawn(chart, pg.PlotCurveItem)}) == 8
    assert chart.findChildren(Key)[0].accessibleName() == f"{NAME} 0"
    assert chart.plot.getAxis("bottom").label.toPlainText().strip() == NAME
    assert NAME in chart.accessibleName()


def test_dragging_does_not_pan(chart, qtbot):
    before, handle = chart.plot.viewRange(), chart.windowHandle()
    qtbot.mousePress(handle, Qt.MouseButton.LeftButton, pos=QPoint(200, 80))
    qtbot.mouseMove(handle, QPoint(120, 60))
    qtbot.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=QPoint(120, 60))
    assert chart.plot.viewRange() == before


def test_it_follows_the_theme(chart, qapp):
    for name in ("dark", "light"):
        theme.apply(qapp, name)
        qapp.processEvents()
        assert chart.grab().toImage().pixelColor(2, 2).name() == theme.named(name).base
        assert drawn(chart, pg.PlotCurveItem)[0].opts["pen"].color().name() == theme.named(name).series[0]


def test_its_menu_saves_a_png(chart, tmp_path, monkeypatch):
    path = tmp_path / "chart.png"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    (action,) = chart.actions()
    action.trigger()
    assert QImage(str(path), "PNG").size() == chart.size()
    with pytest.raises(FracasError, match="folder does not exist"):
        chart.save_png(tmp_path / "missing" / "chart.png")


def test_named_bars_are_laid_end_to_end(chart):
    chart.show_named_bars([Bar(NAME, [3, 4], "7"), Bar("Beto", [-2, -1])], ["Axe", "Bow"])
    second = drawn(chart, pg.BarGraphItem)[-1].opts
    assert (second["x0"], second["width"]) == ([3, -3], [4, 1])
    assert not drawn(chart, pg.PlotCurveItem)


def test_a_narrow_chart_cuts_names_and_drops_numbers_until_it_is_widened(chart, qtbot):
    def labels(side):
        return [text for _, text in chart.plot.getAxis(side)._tickLevels[0]]

    name = "The Company of Night Watchmen 12"
    chart.show_named_bars([Bar(name, [70], "70%")], x_ticks=round_ticks(0, 100, 10))
    chart.resize(260, 200)
    qtbot.waitUntil(lambda: 1 < len(labels("bottom")) < 11)
    (cut,) = labels("left")
    assert "…" in cut
    assert cut.endswith("12")
    chart.resize(1200, 200)
    qtbot.waitUntil(lambda: (labels("left"), len(labels("bottom"))) == ([name], 11))


def test_the_chance_of_no_damage_does_not_flatten_the_rest(qtbot):
    chart = DamageChart()
    qtbot.addWidget(chart)
    chart.show_damage({0: Fraction(9, 10), 1: Fraction(1, 25), 2: Fraction(3, 50)})
    assert chart.title == "Damage (90% chance of none)"
    assert drawn(chart, pg.BarGraphItem)[0].opts["x"] == [1, 2]
    assert chart.plot.viewRange()[1] == [0, 6]
    chart.show_damage({0: Fraction(1)})
    assert not drawn(chart, pg.BarGraphItem)


def test_numbers():
    assert [value for value, _ in spaced(round_ticks(-60, 60), 30)] == [-40, 0, 40]
    assert [text for _, text in round_ticks(-0.3, 0.5, 4)] == ["−0.4", "−0.2", "0", "0.2", "0.4", "0.6"]
    assert [text for _, text in round_ticks(3, 3, whole=True)] == ["3", "4"]


def test_the_ticks_that_are_given_are_shown_though_the_curves_start_later(chart):
    chart.show_curves([Curve("Late", [(4, 1), (9, 2)])], x_ticks=[(0, "1"), (6, "2")])
    assert [text for _, text in chart.plot.getAxis("bottom")._tickLevels[0]] == ["1", "2"]


def test_every_part_of_a_coloured_bar_has_that_colour(chart):
    _, red, green, *_ = theme.colours().series
    chart.show_named_bars([Bar("A", [3, 4], colour=green), Bar("B", [2, 1], colour=red)], ["Axe", "Bow"])
    for part in drawn(chart, pg.BarGraphItem)[::2]:
        assert [pg.mkBrush(fill).color().name() for fill in part.opts["brushes"]] == [green, red]
