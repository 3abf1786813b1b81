"""Damage or healing for several at once."""

from typing import Annotated, Literal

from msgspec import Struct

from fracas.core.command import Refusal
from fracas.core.hand import Damage, Heal
from fracas.core.schema import MAX_NUMBER, Sheet, about, shown
from fracas.errors import BadInputError
from fracas_ui.desk import Desk
from fracas_ui.dialogs import ticks
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.widgets.form import Form


class _Fields(Struct):
    amount: Annotated[int, about("Amount", ge=0, le=MAX_NUMBER)] = 1
    kind: Annotated[Literal["damage", "healing"], about("Of")] = "damage"
    targets: Annotated[tuple[str, ...], about("To each of")] = ()


def dialog(desk: Desk) -> FormDialog:
    def send(sheet: Sheet, force: bool) -> Refusal | None:
        if not sheet["targets"]:
            raise BadInputError("tick at least one", "targets")
        command = Damage if sheet["kind"] == "damage" else Heal
        return desk.controller.submit(command(targets=tuple(sheet["targets"]), amount=sheet["amount"]))

    everyone = ticks.fighters(desk.fight)
    start = {"targets": [desk.selected.id] if desk.selected and desk.selected.id != desk.fight.turn else []}
    form = Form(shown(_Fields), start, columns=2, editors={"targets": everyone})
    return FormDialog("Damage or heal", "Apply", form, send, desk.window)
