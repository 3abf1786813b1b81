import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from fracas.session.session import Session
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.review import ReviewDialog
from support.logs import END, alley, hit

LEFT = Qt.MouseButton.LeftButton
NAME = "=1+1 <b>Ñu</b>"


@pytest.fixture
def review(qtbot):
    def open_on(encounter):
        controller = Controller()
        controller.load(Session(encounter))
        dialog = ReviewDialog(controller, None)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return open_on


def fight(**settings):
    return alley(hit(NAME, "Bob", 5), END, END, hit("Lord Vex", NAME, 3), ann=NAME, **settings)


def names(panel):
    return [text for _, text in panel.chart.plot.getAxis("left")._tickLevels[0]]


def last_values(panel):
    return [item.getData()[1][-1] for item in panel.chart.plot.items if isinstance(item, pg.PlotCurveItem)]


def test_the_charts_show_the_fight_and_then_the_players_view(qtbot, review):
    dialog = review(fight())
    assert last_values(dialog.health) == [17, 15, 20]
    assert names(dialog.damage) == [NAME, "Lord Vex"]
    assert names(dialog.luck) == [NAME, "Lord Vex"]
    qtbot.mouseClick(dialog.players, LEFT, pos=QPoint(8, dialog.players.height() // 2))
    assert (last_values(dialog.health), names(dialog.health)[3]) == ([3, 3], "hurt")
    assert names(dialog.damage) == names(dialog.luck) == [NAME]


@pytest.mark.parametrize("subject", ["health", "damage", "luck"])
def test_each_chart_saves_as_png(qtbot, review, tmp_path, subject):
    dialog = review(fight())
    panel = getattr(dialog, subject)

    def answer():
        chooser = QApplication.activeModalWidget()  # held, or PySide lets go of the field with it
        field = chooser.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(tmp_path / "chart.png"))
        qtbot.keyClick(field, Qt.Key.Key_Return)

    QTimer.singleShot(0, answer)
    qtbot.mouseClick(panel.save_button, LEFT)
    assert QImage(str(tmp_path / "chart.png")).size() == panel.chart.size()


def test_before_the_fight_each_chart_says_what_it_waits_for(review):
    dialog = review(alley())
    for panel in (dialog.health, dialog.damage, dialog.luck):
        assert panel.reason.isVisible()
        assert "charted here" in panel.reason.text()
        assert not panel.save_button.isEnabled()
