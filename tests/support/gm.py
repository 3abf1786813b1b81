"""A GM at the real window: every step is a click or a key, and finds its target by what is on screen."""

from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QDialog, QLabel, QWidget

from fracas.games import GAMES
from fracas.narration.log_text import summary
from fracas_ui.app.main_window import MainWindow
from fracas_ui.games.ludo import geometry
from fracas_ui.panels.turn_banner import TurnBanner

LEFT = Qt.MouseButton.LeftButton
PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


def settle():
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def labels_of(widget):
    return [each.text() for each in widget.findChildren(QLabel) if each.isVisibleTo(widget)]


def plain_text(widget):
    return widget.text().replace("&&", "\0").replace("&", "").replace("\0", "&")


class Gm:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.window = MainWindow()
        self.controller = self.window.controller
        self.inputs = 0  # clicks and keys so far; a typed word or number counts as one
        self.window.show()
        self.front()

    def leave(self):
        while dialog := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            dialog.close()
        self.controller.mark_saved()
        self.window.close()
        self.window.deleteLater()
        settle()

    # What is there.

    @property
    def fight(self):
        return self.controller.fight

    @property
    def space(self):
        return self.window.workspace

    @property
    def card(self):
        return self.space.card

    @property
    def log(self):
        return [summary(entry) for entry in self.controller.encounter.history.log]

    @property
    def last(self):
        return self.controller.encounter.history.log[-1].record

    @property
    def dialog(self):
        settle()
        popup = QApplication.activePopupWidget()
        return popup if isinstance(popup, QDialog) else QApplication.activeModalWidget()

    def front(self):
        """The window that has the keyboard. Offscreen there is no window manager to hand it over."""
        top = self.dialog or self.window
        elsewhere = QApplication.activeWindow() is not top or QApplication.focusWindow() is not top.windowHandle()
        if elsewhere and top is not QApplication.activePopupWidget():
            top.activateWindow()
            QTest.qWaitForWindowActive(top)
            settle()
        return top

    def who(self, name):
        return next(each for each in self.fight.fighters if each.name == name)

    def body(self, name):
        return next(each for each in self.fight.bodies() if each.name == name)

    def conditions(self, name):
        return [each.name for each in self.body(name).conditions]

    def reads(self, within=None):
        """The text of every label in sight."""
        top = within or self.front()
        labels = [*top.findChildren(QLabel), *top.findChildren(TurnBanner)]
        return "\n".join(each.text() for each in labels if each.isVisible())

    @property
    def notices(self):
        return labels_of(self.space.notices)

    def facts(self, name):
        """What a screen reader says of its row in the order."""
        return self.space.roster.model().index_of(self.who(name).id).data(Qt.ItemDataRole.AccessibleTextRole)

    def sheet(self, name):
        """Select it in the order, without aiming, and read its sheet."""
        order = self.space.roster
        self.window.context.selector.choose([])
        self.click_in(order, order.model().index_of(self.who(name).id), CTRL)
        return self.space.sheet.text.toPlainText().replace("\N{NO-BREAK SPACE}", " ")

    @property
    def options(self):
        """The labels of the row under the stage."""
        return [each.option.label for each in self.space.options.options]

    def field(self, name):
        found = self.front().findChildren(QWidget)
        return next(each for each in found if each.accessibleName() == name and each.isVisible())

    # Opening.

    def example(self, game, number=0):
        assert self.window.files.open(GAMES[game].examples()[number])
        self.front()

    def start(self, toml):
        path = self.folder / "fight.toml"
        path.write_text(toml, encoding="utf-8")
        assert self.window.files.open(path)
        self.front()

    # The keyboard.

    def key(self, *keys):
        self.inputs += len(keys)
        for key in keys:
            top, combination = self.front(), QKeySequence(key)[0]
            QTest.keyClick(top.focusWidget() or top, combination.key(), combination.keyboardModifiers())
        settle()

    def type(self, text):
        self.inputs += len(text.split())
        for letter in text:
            top = self.front()
            QTest.keyClicks(top.focusWidget() or top, letter)
        settle()

    def fill(self, **values):
        """Give each field, by the name that a screen reader would read, its value."""
        for name, value in values.items():
            field = self.field(name.replace("_", " "))
            if isinstance(field, QAbstractButton):
                if field.isChecked() != value:
                    self.click(field)
            elif isinstance(field, QComboBox) and not field.isEditable():
                field.setFocus()
                self.key("Home", *["Down"] * [field.itemText(n) for n in range(field.count())].index(value))
            else:
                field.setFocus()
                self.key("Ctrl+A", "Backspace")
                if isinstance(field, QAbstractSpinBox):
                    field.selectAll()
                self.type(str(value))

    def do(self, words):
        """Run an action from the palette."""
        self.key("Ctrl+K")
        self.type(words)
        assert self.dialog.model.rowCount(), f"the palette has no {words}"
        self.key("Return")

    # The mouse.

    def click(self, button):
        self.inputs += 1
        assert button.isEnabled()
        QTest.mouseClick(button, LEFT, pos=QPoint(7, button.height() // 2))
        settle()

    def buttons(self, start=""):
        found = self.front().findChildren(QAbstractButton)
        named = ((plain_text(each) or each.accessibleName(), each) for each in found if each.isVisible())
        return [each for text, each in sorted(named, key=lambda pair: len(pair[0])) if text.startswith(start)]

    def press(self, start):
        assert self.buttons(start), f"no button starts with {start}: {[each.text() for each in self.buttons()]}"
        self.click(self.buttons(start)[0])

    def place_of(self, name):
        """The middle of a piece, or of a combatant's card."""
        stage = self.space.stage
        index = stage.model().index_of(self.body(name).id, stage.modelColumn())
        stage.scrollTo(index)
        return stage.visualRect(index).center()

    def space_of(self, space, colour="red"):
        return self.space.stage.to_view().map(geometry.centre(space, colour)).toPoint()

    def click_at(self, point, modifier=PLAIN):
        self.inputs += 1
        self.front()
        QTest.mouseClick(self.space.stage.viewport(), LEFT, modifier, point)
        settle()

    def click_in(self, view, index, modifier=PLAIN):
        self.inputs += 1
        self.front()
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
        settle()

    def pick(self, *names):
        for name in names:
            self.click_at(self.place_of(name))

    def select(self, *names):
        """Ctrl-click each."""
        for name in names:
            self.click_at(self.place_of(name), CTRL)

    def pick_side(self, side):
        self.click_in(self.space.stage, self.space.stage.model().index_of(f"side {side}"))

    def drag(self, name, point):
        self.inputs += 1
        viewport = self.space.stage.viewport()
        QTest.mousePress(viewport, LEFT, pos=self.place_of(name))
        QTest.mouseMove(viewport, point)
        QTest.mouseRelease(viewport, LEFT, pos=point)
        settle()

    def right_click(self, name):
        self.inputs += 1
        viewport, point = self.space.stage.viewport(), self.place_of(name)
        QApplication.sendEvent(
            viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
        )
        return QApplication.activePopupWidget()

    def choose(self, menu, *path):
        """Click through an open menu."""
        self.inputs += len(path)
        for start in path:
            action = next(each for each in menu.actions() if plain_text(each).startswith(start))
            assert action.isEnabled()
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            for _ in range(500):  # a submenu opens after a moment
                if start is path[-1] or QApplication.activePopupWidget() is not menu:
                    break
                QTest.qWait(5)
            menu = QApplication.activePopupWidget()
        settle()

    def menu(self, name, *path):
        self.inputs += 1
        menu = next(each for each in self.window.menus.menus.values() if each.name == name)
        menu.popup(self.window.mapToGlobal(QPoint(0, 0)))
        self.choose(menu, *path)

    @property
    def log_lines(self):
        return [str(row) for row in self.space.log.model.rows]

    def log_row(self, text):
        """Click the entry with this text, opening turns until it is found."""
        table = self.space.log.table
        while not (found := [n for n, row in enumerate(table.log.rows) if row.entry and text in row.text]):
            closed = [n for n, row in enumerate(table.log.rows) if row.kind == "turn" and not row.opened]
            self.click_in(table, table.log.index(closed[0], 0))
        self.click_in(table, table.log.index(found[0], 0))
