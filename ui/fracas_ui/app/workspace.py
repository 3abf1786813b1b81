"""The window's three columns. The list of encounters and the log stay; the rest is built for each encounter."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QSplitter, QTabWidget, QWidget

from fracas.core.command import AnyDeed
from fracas.gameplay.amend import last_attack
from fracas.ids import Id, owner
from fracas.session.history import LogEntry
from fracas_ui.action_card.card import ActionCard
from fracas_ui.actions.fighter_actions import FighterActions
from fracas_ui.actions.next_step import next_step_prompt
from fracas_ui.actions.tool_windows import ToolWindows
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.amend import AmendDialog
from fracas_ui.games import views_of
from fracas_ui.games.base import GameViews
from fracas_ui.models.fighters import LiveFighterModel
from fracas_ui.panels.armoury import Armoury
from fracas_ui.panels.encounters import EncounterList
from fracas_ui.panels.log import LogPanel
from fracas_ui.panels.notices import Notices
from fracas_ui.panels.quick_hp import QuickHp
from fracas_ui.panels.rulings import RulingsPage
from fracas_ui.panels.top_bar import TopBar
from fracas_ui.platform.settings import Preference, settings
from fracas_ui.widgets.layouts import STRETCH, clear, column, holding, row, scrolling
from fracas_ui.widgets.menus import MenuBar
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import button, icon_button, label, pop_up

COLUMNS, CARD_AND_LOG = (255, 615, 390), (470, 160)
CHARTS_AFTER_MS = 400


class Workspace(QWidget):
    context: EncounterContext
    views: GameViews
    fighter_actions: FighterActions
    card: ActionCard
    stage: QWidget
    roster: QWidget
    tabs: QTabWidget
    armoury: Armoury
    top_bar: TopBar
    quick_hp: QuickHp

    def __init__(
        self, controller: Controller, library_controller: LibraryController, menus: MenuBar, tools: ToolWindows
    ) -> None:
        super().__init__()
        self._controller, self._library_controller = controller, library_controller
        self._menus, self._tools = menus, tools
        self.encounters, self.log, self.notices = EncounterList(controller), LogPanel(controller), Notices()
        self.encounters.set_menu(menus.menus["encounter"])
        self._top, self._left, self._middle, self._right = column(), column(), column(), column()
        right = _splitter(
            "right", Qt.Orientation.Vertical, holding(column(self.notices, self._right, grow=self._right)), self.log
        )
        left = holding(column(self.encounters, self._left, grow=self._left))
        columns = _splitter("columns", Qt.Orientation.Horizontal, left, holding(self._middle), right)
        self._splitters = {columns: COLUMNS, right: CARD_AND_LOG}
        for splitter, sizes in self._splitters.items():
            for index, size in enumerate(sizes):
                splitter.setStretchFactor(index, size // 10)
            splitter.splitterMoved.connect(self._remember_layout)
        self.setLayout(column(self._top, columns, grow=columns))
        self.setContentsMargins(8, 2, 8, 8)
        controller.fight_changed.connect(self.notices.expire)
        controller.pending_changed.connect(self.notices.expire)
        QTimer.singleShot(0, self, self._restore_layout)  # once it has its size
        tools.deed_chosen.connect(self._propose)
        self.log.opened.connect(self._open_entry)
        # Importing pyqtgraph takes longer than all the rest, so it waits for the first paint but not the first attack.
        QTimer.singleShot(CHARTS_AFTER_MS, self, lambda: import_module("fracas_ui.charts.chart"))

    def set_context(self, context: EncounterContext) -> None:
        """Take up another encounter. The menus are filled after this, and `build_views` comes last."""
        self.context, self.views = context, views_of(context.game)
        self.fighter_actions = FighterActions(context, self._library_controller, self.window())
        context.action_requested.connect(self._menus.trigger)
        context.edit_requested.connect(self._edit_fighter)
        context.menu_requested.connect(self._pop_up)

    def build_views(self) -> None:
        context, views = self.context, self.views
        self.notices.expire()
        self.log.restart()
        self.top_bar = TopBar(context, self._menus, views.top_bar_strip(context), self.fighter_actions.dice_choices)
        self.card = ActionCard(context, views.extras(context.game), views.primer, partial(next_step_prompt, context))
        self.quick_hp, fighters = QuickHp(context), LiveFighterModel(context, views)
        self.stage, self.roster = views.stage(context, fighters), views.roster(context, fighters)
        fighters.setParent(self.roster)  # the views outlive the last encounter's context, and need their model
        self.armoury, self.tabs = Armoury(context), QTabWidget()
        self.armoury.edit_requested.connect(self._tools.weapon)
        self.armoury.compare_requested.connect(self._tools.compare)
        self.tabs.addTab(self.stage, views.stage_title)
        self.tabs.addTab(self.armoury, "Weapons")
        self.tabs.addTab(scrolling(RulingsPage(context)), "Rulings")
        self.tabs.setCornerWidget(self._analysis_buttons())
        self.tabs.currentChanged.connect(self._focus_tab)
        for place, parts in (
            (self._top, (self.top_bar,)),
            (self._left, (self._roster_head(), self.roster)),
            (self._middle, (self.tabs,)),
            (self._right, (self.quick_hp, self.card)),
        ):
            clear(place)
            for part in parts:
                place.addWidget(part, part is parts[-1])
        for signal in (self.card.focus_released, self.quick_hp.finished):
            signal.connect(self._focus_stage)
        context.step_added.connect(self._announce)
        self.tabs.show()
        self._focus_stage()

    def _roster_head(self) -> QWidget:
        context = self.context
        add = icon_button("add", f"Add a {context.game.fighter_key}", self.fighter_actions.add)
        edit = icon_button("edit", f"Edit the selected {context.game.fighter_key}", self.fighter_actions.edit_selected)
        library = icon_button("open", "Add from the library", self._tools.library)
        more = icon_button("more", "Damage, conditions and more, for the one selected")
        more.setMenu(self._menus.menus["selected"])
        more.setPopupMode(more.ToolButtonPopupMode.InstantPopup)
        return holding(row(label(self.views.roster_title, "section"), STRETCH, add, library, edit, more, spacing=1))

    def _analysis_buttons(self) -> QWidget:
        best = button("Best attacks", self._tools.best_attacks, "link")
        return holding(row(best, button("Simulate", self._tools.simulate, "link"), spacing=0))

    def _edit_fighter(self, fighter_id: Id) -> None:
        self.fighter_actions.edit(fighter_id)

    def _propose(self, deed: AnyDeed) -> None:
        self.context.selector.propose(deed)

    def look_up_weapon(self, name: str) -> None:
        self.tabs.setCurrentWidget(self.armoury)
        self.armoury.weapons.select(name)

    def _announce(self, entry: LogEntry) -> None:
        for notice in self.views.news(self.context, entry.before):
            self.notices.post(notice)

    def _open_entry(self, entry: LogEntry) -> None:
        self.card.open_entry(entry)

    def _pop_up(self, body_or_fighter_id: Id, point: QPoint) -> None:
        context = self.context
        if context.fight.body(body_or_fighter_id):
            context.selector.focus(body_or_fighter_id)
        elif owner(context.selection.focus) != body_or_fighter_id:
            context.selector.focus(context.fight.fighter(body_or_fighter_id).bodies()[0].id)
        self._menus.menus["selected"].popup(point)

    # Keys.

    def confirm(self, focus: QWidget | None) -> None:
        """Enter goes to the card, unless it only finished the typing in a field elsewhere."""
        if not isinstance(focus, QLineEdit | QAbstractSpinBox) or self.card.isAncestorOf(focus):
            self.card.confirm()
        elif isinstance(focus, QAbstractSpinBox) or focus is self.log.note:
            self._focus_stage()

    def cancel(self) -> None:
        self.notices.expire()
        self.card.cancel()
        self._focus_stage()

    def delete(self) -> None:
        """Del removes the selected fighter, if the keyboard is among the fighters."""
        if any(each.hasFocus() or each.isAncestorOf(self.focusWidget()) for each in (self.stage, self.roster)):
            self.fighter_actions.remove()

    def override(self) -> None:
        if self.card.proposing:
            self.card.override()
        else:
            self.notices.override()

    def amend(self) -> None:
        self._controller.peek(None)
        if found := last_attack(self._controller.encounter):
            pop_up(AmendDialog(self._controller, *found, self.views.extras(self.context.game), self.window()))
        else:
            self.notices.post(Notice("There is no recent attack to amend.", problem=True))

    def show_tab(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)

    def _focus_tab(self) -> None:
        if not self.tabs.tabBar().hasFocus():
            self._focus_stage()

    def _focus_stage(self) -> None:
        (self.stage if self.tabs.currentIndex() == 0 else self.tabs.tabBar()).setFocus()

    # The layout.

    def _remember_layout(self) -> None:
        for splitter in self._splitters:
            settings().setValue(splitter.objectName(), splitter.saveState())

    def _restore_layout(self) -> None:
        for splitter, sizes in self._splitters.items():
            if not splitter.restoreState(Preference(splitter.objectName(), b"").get()):
                splitter.setSizes(list(sizes))

    def reset_layout(self) -> None:
        for splitter in self._splitters:
            settings().remove(splitter.objectName())
        self._restore_layout()


def _splitter(name: str, orientation: Qt.Orientation, *parts: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    splitter.setObjectName(f"layout/{name}")
    for part in parts:
        splitter.addWidget(part)
    return splitter
