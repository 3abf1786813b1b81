"""An action is declared once. Menus, keys, the palette and the shortcut sheet are all made from the declarations."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from fracas_ui.widgets.plain import caption, short

Key = str | QKeySequence.StandardKey
SEPARATOR = None


def always() -> bool:
    return True


@dataclass(frozen=True)
class Action:
    """`text` may be a function, for an action that names what it will do."""

    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: tuple[Key, ...] = ()
    when: Callable[[], object] = always
    checked: Callable[[], bool] | None = None
    id: str = ""
    bound: bool = True  # False: the window reads the key itself, once the widget with the focus has passed it on


def remark(text: str) -> Action:
    """A line of a menu that only says something."""
    return Action(text, lambda: None, when=lambda: False)


@dataclass(frozen=True)
class Submenu:
    """Its entries are asked for each time that it opens, so they have no keys."""

    text: str
    entries: Callable[[], Iterable["MenuEntry"]]
    when: Callable[[], object] = always


MenuEntry = Action | Submenu | None


class Item(QAction):
    def __init__(self, action: Action, menu: QMenu) -> None:
        super().__init__(menu)
        self.action, self.title = action, ""
        sequences = [each for key in action.keys for each in _sequences(key)]
        self.keys = list(dict.fromkeys(each.toString(QKeySequence.SequenceFormat.NativeText) for each in sequences))
        if action.bound:
            self.setShortcuts(list({each.toString(): each for each in sequences}.values()))
        self.setCheckable(action.checked is not None)
        self.triggered.connect(self._run)

    def _run(self) -> None:
        self.action.run()

    def sync(self, possible: bool = True) -> None:
        action = self.action
        self.setEnabled(possible and bool(action.when()))
        self.title = action.text if isinstance(action.text, str) else action.text()
        self.setText(caption(short(self.title, 70)) + ("" if action.bound else f"\t{self.keys[0]}"))
        self.setChecked(bool(self.isEnabled() and action.checked and action.checked()))


def _sequences(key: Key) -> list[QKeySequence]:
    if isinstance(key, str):
        return [QKeySequence(key)]
    return QKeySequence.keyBindings(key)[:1]


class Menu(QMenu):
    def __init__(self, source: Submenu, parent: QWidget) -> None:
        super().__init__(source.text, parent)
        self.source = source
        self.parts: list[Item | Menu] = []

    def fill(self) -> None:
        for action in self.actions():
            self.removeAction(action)
            if action.isSeparator():
                action.deleteLater()
        for part in self.parts:
            part.deleteLater()
        self.parts = []
        for entry in self.source.entries() if self.source.when() else ():
            if isinstance(entry, Action):
                self.parts.append(item := Item(entry, self))
                self.addAction(item)
            elif entry:
                self.parts.append(menu := Menu(entry, self))
                menu.aboutToShow.connect(menu.fill)
                self.addMenu(menu)
            else:
                self.addSeparator()
        self.sync()

    def sync(self) -> None:
        possible = bool(self.source.when())
        self.setEnabled(possible)
        for part in self.parts:
            if isinstance(part, Item):
                part.sync(possible)
            else:
                part.setEnabled(possible and bool(part.source.when()))

    def items(self) -> Iterator[tuple[str, Item]]:
        """Every action, with the name of the submenu that it is in, if any."""
        for part in self.parts:
            if isinstance(part, Item):
                yield "", part
            elif part.isEnabled():
                part.fill()
                yield from ((part.source.text, item) for _, item in part.items())


class MenuBar(QMenuBar):
    def __init__(self, table: Iterable[Submenu]) -> None:
        super().__init__()
        self.menus = {source.text.replace("&", ""): Menu(source, self) for source in table}
        for menu in self.menus.values():
            menu.aboutToShow.connect(menu.sync)
            menu.fill()
            self.addMenu(menu)

    def sync(self) -> None:
        for menu in self.menus.values():
            menu.sync()

    def item(self, action_id: str) -> Item:
        parts = (part for menu in self.menus.values() for part in menu.parts)
        return next(part for part in parts if isinstance(part, Item) and part.action.id == action_id)
