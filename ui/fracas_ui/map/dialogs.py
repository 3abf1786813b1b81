"""The map's forms: its size, and its picture's width."""

from math import ceil
from pathlib import Path
from typing import Annotated, cast

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fracas.core.command import Refusal
from fracas.core.grid import MAX_SIDE
from fracas.core.map_commands import USUAL_WIDTH, SetMap
from fracas.core.schema import Sheet, about, shown
from fracas.core.skirmish import AnySkirmish
from fracas.errors import at
from fracas.session import pictures
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.platform.picture import decoded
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
