"""Putting a marker on a space or a square, and changing one that is there."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fracas.core.command import Refusal
from fracas.core.markers import Mark, Unmark, find_marker
from fracas.core.schema import Sheet, fields, sheet_of
from fracas.core.sheets import numbered
from fracas.errors import fold
from fracas.gameplay.power_line import usual_name
from fracas.gameplay.power_stock import stock
from fracas.narration.shorten import brief
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.dialogs.power_list import PowerList
from fracas_ui.widgets.editors import one_of
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.menus import SEPARATOR, Action, MenuEntry
from fracas_ui.widgets.plain import pop_up

HINT = "Its power hits whoever ends a move there. With no power, it only reminds you."


def marker_entries(context: EncounterContext, window: QWidget, place: Sheet) -> list[MenuEntry]:
    """The menu of one place. `place` has a marker's keys that say where it is."""
    entries: list[MenuEntry] = [Action("Put a marker here…", partial(edit_marker, context, window, place))]
    there = (each for each in context.fight.markers if all(getattr(each, key) == place[key] for key in place))
    for marker in there:
        name, flipped = brief(marker.name), Mark(marker=sheet_of(marker) | {"hidden": not marker.hidden})
        entries += [
            SEPARATOR,
            Action(f"Change {name}…", partial(edit_marker, context, window, sheet_of(marker))),
            Action(f"{'Reveal' if marker.hidden else 'Hide'} {name}", partial(context.do, flipped)),
            Action(f"Remove {name}", partial(context.do, Unmark(name=marker.name))),
        ]
    return entries


def edit_marker(context: EncounterContext, window: QWidget, start: Sheet) -> None:
    """`start` is a marker's sheet, or only its place for a new one."""
    fight, old, known = context.fight, start.get("name", ""), fields(context.fight.marker_type)
    powers = PowerList(fight, stock(fight, context.kept_powers()), single=True)
    sides = dict.fromkeys((*(each.team for each in fight.fighters), *filter(None, [start.get("owner")])))
    editors = {"power": powers.editor(), "owner": one_of([("Nobody", ""), *((side, side) for side in sides)])}
    listed = [known["name"], known["owner"], replace(known["power"], kind="list"), known["hidden"], known["once"]]
    listed += [replace(known["space"], title="Space")] if "space" in known else []
    form = Form(listed, start | {"power": [start.get("power", "")]}, columns=3, editors=editors)

    def send(sheet: Sheet, force: bool) -> Refusal | None:
        name = sheet["name"].strip() or next((each.name for each in powers.powers), "Marker")
        if fold(name) != fold(old) and find_marker(fight, name):
            name = numbered(name, [f"{name} 1", *(each.name for each in fight.markers)])
        power = next(iter(sheet["power"]), "")
        if isinstance(power, dict) and power["name"] == usual_name(power) and not fight.power(name):
            power = power | {"name": name}  # the log then says “Bear trap”, and not “Piercing”
        mark = Mark(marker=start | sheet | {"name": name, "power": power})
        renamed = [Unmark(name=old)] if old and fold(name) != fold(old) else []
        return context.controller.submit(*renamed, mark, label=f"Change {old}" if renamed else "")

    pop_up(
        FormDialog(f"Change {old}" if old else "A marker", "Save" if old else "Put it down", form, send, window, HINT)
    )
