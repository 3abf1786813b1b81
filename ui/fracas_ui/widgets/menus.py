"""An action is declared once. Menus, keys, the palette and the shortcut sheet are all made from the declarations."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from fracas_ui.platform.keys import with_hint
from fracas_ui.widgets.plain import caption, short

Key = str | QKeySequence.StandardKey
SEPARATOR = None


def always() -> bool:
    return True


class Action(Struct, frozen=True):
    """`text` may be a function, for an action that names what it will do."""

    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: tuple[Key, ...] = ()
    when: Callable[[], object] = always
    checked: Callable[[], bool] | None = None
    id: str = ""
    bound: bool = True  # False: the window reads the key itself, once the widget with the focus has passed it on
    role: QAction.MenuRole = QAction.MenuRole.NoRole  # or macOS would guess, and move “Heal Walkabout” to About


def remark(text: str) -> Action:
    """A line of a menu that only says something."""
    return Action(text, lambda: None, when=lambda: False)


class Submenu(Struct, frozen=True):
    """Its entries are asked for each time that it opens, so they have no keys."""

    text: str
    entries: Callable[[], Iterable["MenuEntry"]]
    when: Callable[[], object] = always
    id: str = ""


MenuEntry = Action | Submenu | QAction | None
"""A QAction is one that Qt made and keeps up to date, such as Undo."""


class Item(QAction):
    def __init__(self, action: Action, menu: QMenu) -> None:
        super().__init__(menu)
        self.action, self.title = action, ""
        self.setObjectName(action.id)
        self.setMenuRole(action.role)
        if action.bound:
            self.setShortcuts(_sequences(action.keys))
        self.setCheckable(action.checked is not None)
        self.triggered.connect(self._run)

    def _run(self) -> None:
        self.action.run()

    def sync(self, possible: bool = True) -> None:
        action = self.action
        self.setEnabled(enabled := possible and bool(action.when()))
        if (title := action.text if isinstance(action.text, str) else action.text()) != self.title:
            self.title = title
            self.setText(with_hint(caption(short(title, 70)), "" if action.bound else key_of(self)))
        if action.checked:
            self.setChecked(enabled and bool(action.checked()))


def _sequences(keys: Iterable[Key]) -> list[QKeySequence]:
    found = [
        each
        for key in keys
        for each in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)[:1])
    ]
    return list({each.toString(): each for each in found}.values())


def declared(action: QAction, action_id: str, *keys: Key) -> QAction:
    """Give an id and keys to an action that Qt made. The shortcut sheet lists it under its present text."""
    action.setObjectName(action_id)
    action.setShortcuts(_sequences(keys))
    action.setData(action.text())
    action.setIconVisibleInMenu(False)
    action.setMenuRole(QAction.MenuRole.NoRole)
    return action


def title_of(action: QAction) -> str:
    """Its text as it is read, with no escapes and no key."""
    return action.title if isinstance(action, Item) else action.text().replace("&&", "&")


def key_of(action: QAction) -> str:
    """Its first key, as this system writes it; empty if it has none."""
    sequences = _sequences(action.action.keys) if isinstance(action, Item) else action.shortcuts()
    return sequences[0].toString(QKeySequence.SequenceFormat.NativeText) if sequences else ""


class Menu(QMenu):
    """It is filled each time that it opens. One that is `lasting` keeps its actions, so that their keys work."""

    def __init__(self, source: Submenu, parent: QWidget, *, lasting: bool = False) -> None:
        super().__init__(source.text, parent)
        self.source = source
        self.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        self.parts: list[QAction | Menu] = []
        self.aboutToShow.connect(self.sync if lasting else self.fill)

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
            elif isinstance(entry, QAction):
                entry.setParent(self)
                self.parts.append(entry)
                self.addAction(entry)
            elif entry:
                self.parts.append(menu := Menu(entry, self))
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
            elif isinstance(part, Menu):
                part.setEnabled(possible and bool(part.source.when()))

    @property
    def name(self) -> str:
        return self.source.text.replace("&", "")

    def items(self) -> Iterator[tuple[str, QAction]]:
        """Every action, with the name of the submenu that it is in, if any."""
        for part in self.parts:
            if isinstance(part, QAction):
                yield "", part
            elif part.isEnabled():
                part.fill()
                yield from ((part.source.text, item) for _, item in part.items())


def pop_up_menu(source: Submenu, parent: QWidget, point: QPoint) -> None:
    """Show a menu at a point of the screen, and delete it when it closes."""
    menu = Menu(source, parent)
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(point)


class MenuBar(QMenuBar):
    def __init__(self, table: Iterable[Submenu]) -> None:
        super().__init__()
        self.menus = {source.id: Menu(source, self, lasting=True) for source in table}
        for menu in self.menus.values():
            menu.fill()
            self.addMenu(menu)

    def sync(self) -> None:
        for menu in self.menus.values():
            menu.sync()

    def action(self, action_id: str) -> QAction:
        parts = (part for menu in self.menus.values() for part in menu.parts)
        return next(part for part in parts if isinstance(part, QAction) and part.objectName() == action_id)

    def trigger(self, action_id: str) -> None:
        self.action(action_id).trigger()
