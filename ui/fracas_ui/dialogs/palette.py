"""The palette: every action, combatant and weapon, found by typing a few letters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QWidget

from fracas_ui.models.rows import Role, RowsModel
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import column
from fracas_ui.widgets.table import RowTable

if TYPE_CHECKING:
    from fracas_ui.app.main_window import MainWindow

STEERING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@dataclass(frozen=True)
class Choice:
    id: str  # its text
    place: str
    keys: str
    run: Callable[[], object]


def choices(window: "MainWindow") -> list[Choice]:
    """An action that stands in two menus is listed once."""
    window.menus.sync()
    found: dict[object, Choice] = {}
    for name, menu in window.menus.menus.items():
        for submenu, item in menu.items():
            if item.isEnabled() and item.action.id != "palette":
                text = f"{submenu}: {item.title}" if submenu else item.title
                found.setdefault(item.action.run, Choice(text, name, next(iter(item.keys), ""), item.action.run))
    return [*found.values(), *(_of_the_fight(window) if window.controller.is_open else ())]


def _of_the_fight(window: "MainWindow") -> Iterator[Choice]:
    context, space = window.context, window.workspace

    def look_up(name: str) -> None:
        space.show_tab(1)
        space.armoury.weapons.select(name)

    for body in context.fight.bodies():
        yield Choice(body.name, "Pick", "", partial(context.aim.pick, body.id))
    for text, chore in context.game.chores(context.fight, context.aim.by) if context.aim.by else ():
        yield Choice(text, "Fight", "", partial(context.do, chore))
    for option in context.game.options(context.fight, context.aim.by, context.aim.target) if context.aim.ready else ():
        yield Choice(
            option.label, "Attack with", "", partial(context.aim.point, context.aim.by, context.aim.target, option.deed)
        )
    for weapon in context.fight.armoury:
        yield Choice(weapon.name, "Look up", "", partial(look_up, weapon.name))


class _Model(RowsModel[Choice]):
    headers = ("", "", "")

    def cell(self, row: Choice, column: int, role: int) -> Any:
        if role == Role.DisplayRole:
            return (row.id, row.place, row.keys)[column]
        return QColor(theme.colours().muted) if role == Role.ForegroundRole and column else None


class Palette(QDialog):
    def __init__(self, everything: list[Choice], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find any action")
        self._everything, self._window = everything, parent
        self.search = QLineEdit(placeholderText="Type an action, a combatant or a weapon")
        self.search.setAccessibleName("Find any action")
        self.model = _Model(self._matches, self)
        self.table = RowTable(self.model, "Matches", empty="Nothing matches.")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.table.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.search, self.table, margin=10))
        self.resize(self.fontMetrics().height() * 38, 420)
        self.search.textChanged.connect(self._sift)
        self.table.clicked.connect(self._run)
        self.table.selectRow(0)

    def _matches(self) -> list[Choice]:
        """Those that hold every word typed."""
        typed = " ".join(self.search.text().casefold().split())
        found = [
            each
            for each in self._everything
            if all(word in f"{each.id} {each.place}".casefold() for word in typed.split())
        ]
        return sorted(found, key=lambda each: _distance(each.id.casefold(), typed))

    def _sift(self) -> None:
        self.model.refresh()
        self.table.selectRow(0)

    def _run(self) -> None:
        if (index := self.table.currentIndex()).isValid():
            choice = self.model.rows[index.row()]
            self.accept()
            self._window.activateWindow()
            choice.run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        elif event.key() in STEERING:
            self.table.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


def _distance(text: str, typed: str) -> tuple[bool, ...]:
    return text != typed, not text.startswith(typed), typed not in text
