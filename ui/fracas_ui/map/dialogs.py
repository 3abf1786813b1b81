"""The map's forms: its size, its picture's width, and a marker."""

from math import ceil
from pathlib import Path
from typing import Annotated, cast

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fracas.core.command import AnyCommand, Refusal
from fracas.core.grid import MAX_SIDE, Square
from fracas.core.map_commands import USUAL_WIDTH, SetMap
from fracas.core.markers import Mark, Unmark
from fracas.core.powers import MapMarker
from fracas.core.schema import Sheet, about, sheet_of, shown
from fracas.core.sheets import numbered
from fracas.core.skirmish import AnySkirmish
from fracas.errors import at, fold
from fracas.session import pictures
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.map.picture import decoded
from fracas_ui.widgets.form import Form


class _Size(Struct):
    width: Annotated[int, about("Squares across", ge=1, le=MAX_SIDE)]
    height: Annotated[int, about("Squares down", ge=1, le=MAX_SIDE)]
    picture_width: Annotated[int, about("The picture's squares across", ge=1, le=MAX_SIDE)]


class _Scale(Struct):
    across: Annotated[int, about("Squares across", "How many squares wide the picture is.", ge=1, le=MAX_SIDE)]
    resize: Annotated[bool, about("Make the map this size")] = True


def size_dialog(context: EncounterContext, window: QWidget) -> FormDialog:
    grid = cast(AnySkirmish, context.fight).map
    assert grid

    def send(sheet: Sheet, forcing: bool) -> Refusal | None:
        return context.controller.submit(SetMap(**sheet))

    sheet = {"width": grid.width, "height": grid.height, "picture_width": grid.picture_width or grid.width}
    form = Form(shown(_Size)[: 3 if grid.picture else 2], sheet, columns=2)
    hint = "A square is 5 feet. The top left corner stays where it is, and whoever is cut off moves in."
    return FormDialog("The map's size", "Resize", form, send, window, hint)


def picture_dialog(context: EncounterContext, window: QWidget, path: Path) -> FormDialog:
    """Raises BadInputError if the file is no picture that can be used."""
    with at(path.name):
        data = pictures.read(path)
        shape = decoded(data).height_per_width
    grid = cast(AnySkirmish, context.fight).map

    def send(sheet: Sheet, forcing: bool) -> Refusal | None:
        across, key = sheet["across"], pictures.key_of(data)
        down = min(MAX_SIDE, max(1, ceil(across * shape - 0.25)))
        size = {"width": across, "height": down} if sheet["resize"] else {}
        context.controller.session.pictures[key] = data
        return context.controller.submit(SetMap(picture=key, picture_width=across, **size))

    form = Form(shown(_Scale), {"across": grid.width if grid else USUAL_WIDTH, "resize": True}, columns=2)
    hint = f"How many squares wide is “{path.name}”? A square is 5 feet."
    return FormDialog("A picture under the map", "Use it", form, send, window, hint)


def marker_dialog(context: EncounterContext, window: QWidget, square: Square, old: MapMarker | None) -> FormDialog:
    def send(sheet: Sheet, forcing: bool) -> Refusal | None:
        taken = [each.name for each in context.fight.markers if each is not old]
        if fold(sheet.get("name", "")) in map(fold, taken):
            sheet["name"] = numbered(sheet["name"], taken)
        gone: list[AnyCommand] = (
            [Unmark(name=old.name)] if old and fold(old.name) != fold(sheet.get("name", "")) else []
        )
        return context.controller.submit(*gone, Mark(marker=sheet | {"at": square}))

    form = Form(shown(MapMarker), sheet_of(old) if old else {"name": "Trap"}, columns=2)
    hint = "A walk stops on a marker, and its power hits the walker. One with no power only reminds you."
    return FormDialog("A marker", "Change it" if old else "Put it down", form, send, window, hint)
