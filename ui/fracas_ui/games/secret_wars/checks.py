"""The plain check, and concealing a weapon."""

from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fracas.core.command import Refusal
from fracas.core.schema import Sheet, about, shown
from fracas.games.secret_wars.actions import Check, Conceal, Difficulty
from fracas.narration.wording import explain
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.widgets.editors import one_of
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.plain import pop_up

USUAL_DC = 15


class _Concealing(Struct):
    dc: Difficulty = USUAL_DC
    weapon: Annotated[str, about("Weapon", role="name")] = ""


def check(context: EncounterContext, parent: QWidget) -> None:
    if agent := context.selection.fighter:

        def send(sheet: Sheet, force: bool) -> Refusal | None:
            return context.controller.submit(Check(by=agent.id, force=force, **sheet))

        form = Form(shown(Check), {"dc": USUAL_DC}, columns=3)
        pop_up(FormDialog(f"A check for {agent.name}", "Roll", form, send, parent, "It takes no action."))


def conceal(context: EncounterContext, parent: QWidget) -> None:
    if agent := context.selection.fighter:

        def send(sheet: Sheet, force: bool) -> Refusal | None:
            return context.controller.submit(
                Conceal(by=agent.id, force=force, dc=sheet["dc"], weapon=sheet["weapon"] or "")
            )

        weapons = one_of([(name, name) for name in dict.fromkeys(agent.weapons)])
        form = Form(shown(_Concealing), columns=3, editors={"weapon": weapons})
        hint = explain(context.game, "Concealed trait")
        pop_up(FormDialog(f"{agent.name} conceals a weapon", "Roll", form, send, parent, hint))
