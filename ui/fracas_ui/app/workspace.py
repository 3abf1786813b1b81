"""What the window shows while an encounter is open. The list of encounters stays; the rest is built for each."""

from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QTabWidget, QWidget

from fracas.core.grid import Square
from fracas.ids import Id, owner
from fracas.session.history import LogEntry
from fracas_ui.action_card.card import ActionCard
from fracas_ui.action_card.result import ResultView
from fracas_ui.actions.corrections import Corrections
from fracas_ui.actions.fighter_actions import FighterActions
from fracas_ui.actions.order_actions import bring_party
from fracas_ui.actions.power_actions import PowerActions
from fracas_ui.actions.tactic_actions import TacticActions
from fracas_ui.actions.tool_windows import ToolWindows
from fracas_ui.app.columns import Columns
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.controller.forecaster import Forecaster
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.session_controller import Controller
from fracas_ui.games import views_of
from fracas_ui.games.base import GameViews
from fracas_ui.map.tab import MapTab
from fracas_ui.models.fighters import FighterModel
from fracas_ui.panels.encounters import EncounterList
from fracas_ui.panels.forecast import ForecastPanel
from fracas_ui.panels.log import LogPanel
from fracas_ui.panels.moments import Moments
from fracas_ui.panels.notices import Notices
from fracas_ui.panels.option_bar import OptionBar
from fracas_ui.panels.order import Order
from fracas_ui.panels.party_bar import PartyBar
from fracas_ui.panels.reserves import Reserves
from fracas_ui.panels.sheet import SheetPanel
from fracas_ui.panels.top_bar import TopBar
from fracas_ui.panels.tuner import offer_first
from fracas_ui.panels.turn_banner import TurnBanner
from fracas_ui.panels.tv_button import TvButton
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.layouts import STRETCH, LazyPage, clear, column, holding, row, scrolling
from fracas_ui.widgets.menus import MenuBar
from fracas_ui.widgets.plain import button, icon_button, label, more_button

if TYPE_CHECKING:
    from fracas_ui.panels.armoury import Armoury
    from fracas_ui.panels.selection_bars import SelectionBar

Bar = TypeVar("Bar", bound="SelectionBar")


class Workspace(QWidget):
    context: EncounterContext
    views: GameViews
    fighter_actions: FighterActions
    forecaster: Forecaster
    forecast: ForecastPanel
    power_actions: PowerActions
    tactic_actions: TacticActions
    card: ActionCard
    corrections: Corrections
    stage: QWidget
    map_tab: MapTab
    roster: Order
    reserves: Reserves
    party_bar: PartyBar
    sheet: SheetPanel
    options: OptionBar
    moments: Moments
    log: LogPanel
    tabs: QTabWidget
    armoury: "LazyPage[Armoury]"
    top_bar: TopBar
    _bars: "dict[type, SelectionBar]"

    def __init__(
        self, controller: Controller, library_controller: LibraryController, menus: MenuBar, tools: ToolWindows
    ) -> None:
        super().__init__()
        self._controller, self._library_controller = controller, library_controller
        self._menus, self._tools = menus, tools
        self.encounters, self.notices = EncounterList(controller, tools.broadcast), Notices()
        self.encounters.set_menu(menus.menus["encounter"])
        self.encounters.focus_released.connect(self._focus_stage)
        self._top, self._order, self._sheet, self._middle = column(), column(spacing=0), column(), column()
        self._log, self._card = column(), column()
        right = column(self._log, self.notices, self._card, grow=self._log, spacing=2 * UNIT)
        self.columns = Columns(self.encounters, *map(holding, (self._order, self._sheet, self._middle, right)))
        self.setLayout(column(self._top, self.columns, grow=self.columns, spacing=2 * UNIT))
        self.setContentsMargins(8, 2, 8, 8)
        controller.fight_changed.connect(self.notices.expire)
        controller.pending_changed.connect(self.notices.expire)

    def set_context(self, context: EncounterContext) -> None:
        """Take up another encounter. The menus are filled after this, and `build_views` comes last."""
        self.context, self.views = context, views_of(context.game)
        self.fighter_actions = FighterActions(context, self._library_controller, self.window())
        self.power_actions = PowerActions(context, self._library_controller, self.window())
        self.tactic_actions = TacticActions(context)
        self.tactic_actions.walk_suggested.connect(self._show_walk)
        self.map_tab = MapTab(context, self.window())
        self.forecaster = Forecaster(context, self._tools.simulator)
        self.forecaster.shown_changed.connect(self._menus.sync)
        context.action_requested.connect(self._menus.trigger)
        context.edit_requested.connect(self._edit_fighter)
        context.menu_requested.connect(self._pop_up)

    def build_views(self) -> None:
        context, views = self.context, self.views
        self.notices.expire()
        banner, fighters = TurnBanner(context, views.status), FighterModel(context, views)
        strip, dice_choices = views.top_bar_strip(context), self.fighter_actions.dice_choices
        self.top_bar = TopBar(context, self._menus, banner, strip, dice_choices)
        self.top_bar.extras.addWidget(TvButton(self._tools.broadcast, self._menus.menus["players"]))
        self.stage = views.stage(context, fighters)
        self.roster = Order(context, fighters, views.roster_title, views.initiative)
        fighters.setParent(self.roster)  # the views outlive the last encounter's context, and need their model
        self.reserves = Reserves(context, self.fighter_actions.edit_together)
        self.party_bar = PartyBar(context, partial(bring_party, context))
        self.sheet, self.options, self.log = SheetPanel(context, views), OptionBar(context), LogPanel(context)
        guide = partial(offer_first, self.forecaster, self.tactic_actions.prompt)
        result = ResultView(context, views.primer, guide, views.standings)
        self.card = ActionCard(context, partial(views.extras, context.game), result)
        self.forecaster.offer_changed.connect(self.card.refresh)
        self.power_actions.serve(self.card)
        self.tactic_actions.serve(self.card)
        self.corrections = Corrections(context, self.card, self.window())
        self.log.table.correction_requested.connect(self.corrections.correct)
        self._bars = {}
        self.log.opened.connect(self.card.open_entry)
        self.armoury, self.tabs = LazyPage(self._weapons_page), QTabWidget()
        self.tabs.addTab(self.stage, views.stage_title)
        self.tabs.addTab(self.armoury, "Weapons")
        self.tabs.addTab(LazyPage(self._rulings_page), "Rulings")
        self.tabs.setCornerWidget(self._analysis_buttons())
        self.tabs.currentChanged.connect(self._focus_tab)
        self.forecast = ForecastPanel(context, self.forecaster)
        self.moments = Moments(context, self.tabs)
        for place, growing, parts in (
            (self._top, None, (self.top_bar,)),
            (self._order, self.roster, (self._roster_head(), self.roster, self.reserves, views.under_order(context))),
            (self._sheet, self.sheet, (self.sheet,)),
            (self._middle, self.tabs, (self.party_bar, self.tabs, views.option_row(context, self.options))),
            (self._log, self.log, (self.forecast, self.log)),
            (self._card, None, (self.card,)),
        ):
            clear(place)
            for part in filter(None, parts):
                place.addWidget(part, part is growing)
        self.reserves.refresh()
        self.party_bar.refresh()
        self.roster.typing_finished.connect(self._focus_stage)
        for signal in (self.card.focus_released, self.forecast.focus_released):
            signal.connect(self._focus_stage)
        context.step_added.connect(self._announce)
        for signal in (self.card.aim_changed, context.fight_or_selection_changed):
            signal.connect(self._broadcast_aim)
        self.tabs.show()
        self.forecast.refresh()
        self._focus_stage()
        self.card.take_keyboard()

    def _weapons_page(self) -> "Armoury":
        from fracas_ui.panels.armoury import Armoury

        armoury = Armoury(self.context)
        armoury.edit_requested.connect(self._tools.weapon)
        armoury.compare_requested.connect(self._tools.compare)
        return armoury

    def _rulings_page(self) -> QWidget:
        from fracas_ui.panels.rulings import RulingsPage

        return scrolling(RulingsPage(self.context))

    def _roster_head(self) -> QWidget:
        context = self.context
        add = icon_button("add", f"Add a {context.game.fighter_key}", self.fighter_actions.add)
        library = icon_button("library", "Add from the library", self._tools.library)
        more = more_button("Damage, conditions and more, for whoever is selected")
        more.setMenu(self._menus.menus["selected"])
        return holding(row(label(self.views.roster_title, "section"), STRETCH, add, library, more, spacing=1))

    def _analysis_buttons(self) -> QWidget:
        links = self.tactic_actions.links()
        return holding(
            row(self.map_tab.attach(self.tabs), *links, button("Forecast", self.forecaster.toggle, "link"), spacing=0)
        )

    def _edit_fighter(self, fighter_id: Id) -> None:
        self.fighter_actions.edit(fighter_id)

    def _show_walk(self, square: Square) -> None:
        if self.map_tab.panel:
            self.map_tab.panel.map.suggest(square)

    def look_up_weapon(self, name: str) -> None:
        self.tabs.setCurrentWidget(self.armoury)
        self.armoury.page.weapons.select(name)

    def _broadcast_aim(self) -> None:
        self._tools.broadcast.aim(self.card.aimed)

    def _announce(self, entry: LogEntry) -> None:
        for notice in self.views.news(self.context, entry.before):
            self.notices.post(notice)

    def _pop_up(self, body_or_fighter_id: Id, point: QPoint) -> None:
        context = self.context
        if context.fight.body(body_or_fighter_id):
            context.selector.focus(body_or_fighter_id)
        elif owner(context.selection.focus) != body_or_fighter_id:
            context.selector.focus(context.fight.fighter(body_or_fighter_id).bodies()[0].id)
        self._menus.menus["selected"].popup(point)

    # Keys.

    def start_health(self, sign: str) -> None:
        from fracas_ui.panels.selection_bars import HealthBar

        self._bar(HealthBar).start(sign)

    def start_condition(self) -> None:
        from fracas_ui.panels.selection_bars import ConditionBar

        self._bar(ConditionBar).start()

    def _bar(self, kind: type[Bar]) -> Bar:
        """The bar of this kind, which is made when first wanted. Any other makes way for it."""
        for other in self._bars.keys() - {kind}:
            self._bars[other].dismiss()
        if kind not in self._bars:
            self._bars[kind] = made = kind(self.context)
            made.finished.connect(self._focus_stage)
            self._card.insertWidget(0, made)
        return cast(Bar, self._bars[kind])

    def select_everyone(self) -> None:
        self.context.selector.choose(body.id for body in self.context.fight.bodies())

    def digit(self, number: int) -> None:
        if not self.views.digit(self.context, number):
            self.options.choose(number - 1)

    def confirm(self, focus: QWidget | None) -> None:
        """Enter goes to the card, unless it only finished the typing in a field elsewhere."""
        if not isinstance(focus, QLineEdit | QAbstractSpinBox) or self.card.isAncestorOf(focus):
            self.card.confirm()
        elif isinstance(focus, QAbstractSpinBox) or focus is self.log.note:
            self._focus_stage()

    def cancel(self) -> None:
        self.notices.expire()
        if self.forecaster.tuning and not self.card.proposing:
            self.forecaster.leave()
        self.card.cancel()
        self._focus_stage()

    def delete(self) -> None:
        """Del removes the selected fighter, if the keyboard is among the fighters."""
        if any(
            each.hasFocus() or each.isAncestorOf(self.focusWidget())
            for each in (self._shown_stage or self.stage, self.roster)
        ):
            self.fighter_actions.remove()

    def override(self) -> None:
        if self.card.proposing:
            self.card.override()
        else:
            self.notices.override()

    def show_tab(self, index: int) -> None:
        """The fight, the weapons or the rulings. A map is the fight, and has the cards in a tab beside it."""
        self.tabs.setCurrentIndex(index and index + self.tabs.indexOf(self.stage))

    def _focus_tab(self) -> None:
        if not self.tabs.tabBar().hasFocus():
            self._focus_stage()

    def _focus_stage(self) -> None:
        (self._shown_stage or self.tabs.tabBar()).setFocus()

    @property
    def _shown_stage(self) -> QWidget | None:
        return next((each for each in (self.stage, self.map_tab.panel) if each is self.tabs.currentWidget()), None)
