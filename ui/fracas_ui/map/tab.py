"""Gives an encounter its map's tab, before the cards, for as long as it has a map; and the actions that go with it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QTabWidget, QWidget

from fracas.core.grid import Map, Square
from fracas.core.map_commands import DrawUp, Place, SetMap
from fracas.core.skirmish import Skirmish
from fracas.errors import FracasError
from fracas.narration.shorten import brief
from fracas.session.pictures import SUFFIXES
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.files import ask_open_path
from fracas_ui.widgets.menus import SEPARATOR, Action, Menu, MenuEntry, Submenu, pop_up_menu
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import button, pop_up

if TYPE_CHECKING:
    from fracas_ui.map.live_map import Tool
    from fracas_ui.map.panel import MapPanel


class MapTab(QObject):
    """The map's widgets are made only once there is a map."""

    def __init__(self, context: EncounterContext, window: QWidget) -> None:
        super().__init__(context)
        self._context, self._window = context, window
        self.panel: MapPanel | None = None

    @property
    def grid(self) -> Map | None:
        fight = self._context.fight
        return fight.map if isinstance(fight, Skirmish) else None

    def attach(self, tabs: QTabWidget) -> QWidget:
        """Returns the button that adds a map, which is in sight while there could be one and is none."""
        self._tabs, self._add = tabs, button("Add a map", self.show_or_add, "link")
        self._add.setParent(tabs)
        self._context.fight_changed.connect(self._follow)
        self._follow()
        return self._add

    def _follow(self) -> None:
        self._add.setVisible(self._context.game.takes_a_map and not self.grid)
        if self.grid and not self.panel:
            from fracas_ui.map.panel import MapPanel

            self.panel = MapPanel(self._context, Menu(Submenu("Map", self.entries), self._tabs))
            self.panel.map.menu_wanted.connect(self._pop_up)
            self._tabs.setCurrentIndex(self._tabs.insertTab(0, self.panel, "Map"))
        elif self.panel and not self.grid:
            self._tabs.removeTab(0)
            self.panel.deleteLater()
            self.panel = None

    def show_or_add(self) -> None:
        """Turn between the map and the cards."""
        if self.panel:
            self._tabs.setCurrentIndex(1 if self._tabs.currentWidget() is self.panel else 0)
        else:
            self._context.do(SetMap())

    def fight_entries(self) -> list[MenuEntry]:
        if not self._context.game.takes_a_map:
            return []
        first = Action(
            lambda: "Turn between the map and the cards" if self.grid else "Add a map", self.show_or_add, ("M",)
        )
        return [first, Submenu("Map", self.entries)]

    def entries(self) -> list[MenuEntry]:
        context, grid, fighter = self._context, self.grid, self._context.selection.fighter
        picture = Action("Put a picture under the map…", self.choose_picture)
        if grid is None:
            return [picture]
        everyone = tuple([each.id for each in context.fight.everyone])
        entries: list[MenuEntry] = [
            Action("Paint walls", partial(self._use, "wall")),
            Action("Erase walls", partial(self._use, "erase")),
            Action("Resize the map…", self._resize),
            picture,
            Action("Remove the picture", partial(context.do, SetMap(picture="")), when=lambda: grid.picture),
            SEPARATOR,
            Action("Draw the sides up afresh", partial(context.do, DrawUp(targets=everyone)), when=lambda: everyone),
        ]
        if fighter:
            entries.append(
                Action(f"Take {brief(fighter.name)} off the map", partial(context.do, Place(target=fighter.id)))
            )
        return [*entries, Action("Remove the map", partial(context.do, SetMap(remove=True)))]

    def _use(self, tool: "Tool") -> None:
        if self.panel:
            self._tabs.setCurrentWidget(self.panel)
            self.panel.map.use(tool)

    def _resize(self) -> None:
        from fracas_ui.map.dialogs import size_dialog

        pop_up(size_dialog(self._context, self._window))

    def choose_picture(self) -> None:
        kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        if path := ask_open_path(self._window, "A picture under the map", kinds):
            self.use_picture(path)

    def takes(self, path: Path) -> bool:
        return self._context.game.takes_a_map and path.suffix.lower() in SUFFIXES

    def use_picture(self, path: Path) -> None:
        from fracas_ui.map.dialogs import picture_dialog

        try:
            pop_up(picture_dialog(self._context, self._window, path))
        except FracasError as error:
            self._context.notice_posted.emit(Notice(f"{error}.", problem=True))

    def _pop_up(self, square: Square, point: QPoint) -> None:
        pop_up_menu(Submenu("Square", partial(self._square_entries, square)), self._tabs, point)

    def _square_entries(self, square: Square) -> Iterator[MenuEntry]:
        from fracas_ui.dialogs.marker import marker_entries

        context, fight = self._context, self._context.fight
        assert isinstance(fight, Skirmish)
        waiting = [each for each in fight.everyone if not each.at or each is context.selection.fighter]
        for each in waiting[:12]:
            yield Action(f"Put {brief(each.name)} here", partial(context.do, Place(target=each.id, at=square)))
        yield SEPARATOR
        yield from marker_entries(context, self._window, {"at": square})
