"""A GM's hands, for the library's windows."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QStyle, QStyleOptionButton

from fracas.formats import encounter_file
from fracas.games import GAMES
from fracas_ui.controller.session_controller import Controller

Key = Qt.Key
LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


def playing(system):
    """A controller with Ann and Bob in a fight."""
    controller = Controller()
    document = {"system": system, GAMES[system].fighter_key: [{"name": "Ann"}, {"name": "Bob"}]}
    controller.add_encounter("Alley", encounter_file.read(document).start)
    return controller


def names(controller):
    return [fighter.name for fighter in controller.fight.fighters]


def shown(qtbot, dialog):
    qtbot.addWidget(dialog)
    with qtbot.waitActive(dialog):
        dialog.show()
        dialog.activateWindow()
    return dialog


def click(button):
    assert button.isEnabled()
    QTest.mouseClick(button, LEFT)


def tick(box):
    option = QStyleOptionButton()
    box.initStyleOption(option)
    square = box.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, box)
    QTest.mouseClick(box, LEFT, pos=square.center())


def retype(field, text):
    QTest.keyClick(field, Key.Key_A, CONTROL)
    QTest.keyClick(field, Key.Key_Delete)
    QTest.keyClicks(field, text)


def choose(box, text):
    """Open a list, walk to an entry, and press Enter."""
    place = box.findText(text)
    assert place >= 0
    QTest.keyClick(box, Key.Key_Space)
    for key in (Key.Key_Home, *[Key.Key_Down] * place, Key.Key_Return):
        QTest.keyClick(box.view(), key)
    assert box.currentText() == text


def click_row(view, row, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(view.model().index(row, 0)).center())


@contextmanager
def answering(*answers):
    """Give each modal dialog that the block opens to the next of these functions, and close any that they leave."""
    waiting, opened, failures, before = list(answers), [], [], QApplication.activeModalWidget()
    last = None

    def answer():
        nonlocal last
        dialog = QApplication.activeModalWidget()
        settled, last = dialog is last, dialog  # one that has just opened may be about to open another
        if dialog is None or not settled or dialog in opened or dialog is before:
            timer.start()
            return
        opened.append(dialog)
        timer.start()
        try:
            waiting.pop(0)(dialog)
        except BaseException as error:  # Qt would swallow it, and wait for ever
            failures.append(error)
        if dialog.isVisible():
            dialog.reject()

    timer = QTimer(singleShot=True, interval=1)
    timer.timeout.connect(answer)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    if failures:
        raise failures[0]
    assert not waiting


def file_named(path):
    def answer(chooser):
        field = chooser.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Key.Key_Return)

    return answer
