"""Damage or healing for several at once."""

from typing import Annotated, Literal

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fracas.core.command import Refusal
from fracas.core.gm_commands import Damage, Heal
from fracas.core.schema import MAX_NUMBER, Sheet, about, shown
from fracas.errors import BadInputError
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs import ticks
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.widgets.form import Form


class _Fields(Struct):
    amount: Annotated[int, about("Amount", ge=0, le=MAX_NUMBER)] = 1
    kind: Annotated[Literal["damage", "healing"], about("Of")] = "damage"
    targets: Annotated[tuple[str, ...], about("To each of")] = ()


def dialog(context: EncounterContext, parent: QWidget) -> FormDialog:
    def send(sheet: Sheet, force: bool) -> Refusal | None:
        if not sheet["targets"]:
            raise BadInputError("tick at least one", "targets")
        command = Damage if sheet["kind"] == "damage" else Heal
        return context.controller.submit(command(targets=tuple(sheet["targets"]), amount=sheet["amount"]))

    everyone = ticks.fighters(context.fight)
    chosen = context.selection.fighter
    start = {"targets": [chosen.id] if chosen and chosen.id != context.fight.turn else []}
    form = Form(shown(_Fields), start, columns=2, editors={"targets": everyone})
    return FormDialog("Damage or heal", "Apply", form, send, parent)
