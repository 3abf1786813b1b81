"""What the palette lists."""

from collections.abc import Callable, Iterator
from functools import partial

from fracas.gameplay.option_list import on_offer
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.palette import PaletteEntry
from fracas_ui.widgets.menus import Item, MenuBar, key_of, title_of


def of_the_menus(menus: MenuBar) -> list[PaletteEntry]:
    """An action that stands in two menus is listed once."""
    menus.sync()
    found: dict[object, PaletteEntry] = {}
    for menu in menus.menus.values():
        for submenu, action in menu.items():
            if action.isEnabled() and action.objectName() != "palette":
                text = f"{submenu}: {title_of(action)}" if submenu else title_of(action)
                run = action.action.run if isinstance(action, Item) else action.trigger
                found.setdefault(run, PaletteEntry(text, menu.name, key_of(action), run))
    return list(found.values())


def of_the_fight(context: EncounterContext, look_up_weapon: Callable[[str], None]) -> Iterator[PaletteEntry]:
    game, fight, selection = context.game, context.fight, context.selection
    for body in fight.bodies():
        yield PaletteEntry(body.name, "Pick", "", partial(context.selector.pick, body.id))
    for option in game.untargeted_options(fight, selection.by) if selection.by else ():
        yield PaletteEntry(option.label, "Fight", "", partial(context.do, option.command))
    for option in game.options(fight, selection.by, selection.target) if selection.ready and selection.by else ():
        yield PaletteEntry(option.label, "Attack with", "", partial(context.selector.propose, option.deed))
    for each in on_offer(selection):
        if each.option.kind == "power":
            yield PaletteEntry(each.option.label, "Use", "", partial(context.selector.pick_option, each.option.deed))
    for weapon in fight.armoury:
        yield PaletteEntry(weapon.name, "Look up", "", partial(look_up_weapon, weapon.name))
