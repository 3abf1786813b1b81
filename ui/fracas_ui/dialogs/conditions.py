"""A condition with a duration: one of the game's, or the GM's own, which is how spells and perks are played."""

from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fracas.core.command import Refusal
from fracas.core.gm_commands import SetCondition
from fracas.core.schema import Sheet, about, score, shown
from fracas.errors import BadInputError, fold
from fracas.narration.wording import words
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.dialogs import ticks
from fracas_ui.dialogs.base import FormDialog
from fracas_ui.widgets.editors import one_of, suggesting
from fracas_ui.widgets.form import Form

HINT = "Pick one of the game's conditions, or name your own. Your own applies its modifiers until it ends."
DURATIONS = (
    ("Until removed", ""),
    ("For some rounds", "rounds"),
    ("To the start of its next turn", "start"),
    ("To the end of its next turn", "end"),
)
MODIFIERS = ("attack", "defense", "damage")


class _Fields(Struct):
    name: Annotated[str, about("Condition", role="name")] = ""
    lasts: Annotated[str, about("Lasts", role="name")] = ""
    rounds: Annotated[int, about("Rounds", "Counted from this point in the order.", ge=1, le=999)] = 1
    attack: Annotated[int, score("Attack", "Added to its attack rolls.")] = 0
    defense: Annotated[int, score("Defense", "Added to its defense.")] = 0
    damage: Annotated[int, score("Damage", "Added to the damage that it deals.")] = 0
    targets: Annotated[tuple[str, ...], about("On each of")] = ()


def dialog(context: EncounterContext, parent: QWidget) -> FormDialog:
    known = {fold(words(name)): name for name in context.fight.condition_names}

    def follow() -> None:
        sheet = form.sheet()
        form.editors["rounds"].widget.setEnabled(sheet["lasts"] == "rounds")
        for key in MODIFIERS:
            form.editors[key].widget.setEnabled(fold(sheet["name"]) not in known)

    def send(sheet: Sheet, force: bool) -> Refusal | None:
        name, lasts = sheet["name"].strip(), sheet["lasts"]
        if not name:
            raise BadInputError("pick a condition, or type a name", "name")
        if not sheet["targets"]:
            raise BadInputError("tick at least one", "targets")
        keys: Sheet = {"add": known[fold(name)]} if fold(name) in known else {"add": name, "own": True}
        keys |= {key: sheet[key] for key in MODIFIERS if "own" in keys}
        keys |= {"rounds": sheet["rounds"]} if lasts == "rounds" else {"ends": lasts or None}
        commands = [SetCondition(target=target, **keys) for target in sheet["targets"]]
        return context.controller.submit(*commands, label=f"{name} on {len(commands)}" if commands[1:] else "")

    editors = {
        "name": suggesting([words(name) for name in known.values()], "Bless, Haste, Prone…"),
        "lasts": one_of(DURATIONS),
        "targets": ticks.bodies(context.fight),
    }
    body = context.selection.body
    start = {"targets": [body.id] if body else []}
    form = Form(shown(_Fields), start, columns=4, editors=editors)
    form.edited.connect(follow)
    follow()
    return FormDialog("Add a condition", "Add", form, send, parent, HINT)
