"""Damage, healing and conditions for whoever is selected, typed just above the card."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Struct
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QSizePolicy, QWidget

from fracas.core.conditions import FIGURES
from fracas.core.gm_commands import SetCondition
from fracas.core.powers import Effect
from fracas.core.schema import Sheet, about, read, score, shown
from fracas.errors import BadInputError, fold
from fracas.gameplay.own_conditions import used_conditions
from fracas.gameplay.power_line import health_command
from fracas.narration.health import health_text
from fracas.narration.power_text import effect_text
from fracas.narration.wording import explain, problem, words
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.editors import one_of, suggesting
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.layouts import FittedScroll, Flow, clear, column, holding, row
from fracas_ui.widgets.plain import Elided, button, icon_button, label, set_role, short, tip

HP_HINT = "−7 or −2d6 fire damages, +1d8 heals, and +5 temp wards. Ctrl-click to select more."
DURATIONS = (
    ("Until removed", ""),
    ("For some rounds", "rounds"),
    ("To the start of its next turn", "start"),
    ("To the end of its next turn", "end"),
)


class SelectionBar(QFrame):
    """It names those that it will act on, follows the selection while it is open, and closes once it has acted."""

    finished = Signal()

    def __init__(self, context: EncounterContext, *body: QWidget | QLayout) -> None:
        super().__init__()
        self.context, self.names = context, Elided("strong")
        self.setProperty("role", "notice")
        buttons = button("Apply (Enter)", self.apply, "primary"), icon_button("close", "Cancel", self.dismiss)
        head = row(self.names, *buttons, grow=self.names)
        self.setLayout(column(head, *body, margin=2 * theme.UNIT, spacing=theme.UNIT))
        self.hide()
        context.fight_changed.connect(self.dismiss)
        context.pending_changed.connect(self.dismiss)
        context.selector.changed.connect(self._follow)

    def selected(self) -> list[str]:
        raise NotImplementedError

    def apply(self) -> None:
        raise NotImplementedError

    def take_keyboard(self) -> None:
        raise NotImplementedError

    def open(self) -> None:
        if self.selected():
            self.show()
            self._follow()

    def _follow(self) -> None:
        if not self.isHidden():
            names = self.selected()
            self.names.setText(f"{len(names)}: {', '.join(names)}" if names[1:] else "".join(names))
            self.take_keyboard()

    def dismiss(self) -> None:
        if not self.isHidden():
            if self.isAncestorOf(self.window().focusWidget()):
                self.finished.emit()
            self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.apply()
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            event.ignore()


class HealthBar(SelectionBar):
    def __init__(self, context: EncounterContext) -> None:
        self.field, self.message = QLineEdit(), label("", "muted", wrap=True)
        super().__init__(context, self.field, self.message)
        self.field.setAccessibleName("Damage or healing")

    def start(self, sign: str) -> None:
        self._say(HP_HINT, "muted")
        self.field.setText(sign)
        self.open()

    def selected(self) -> list[str]:
        fighters = self.context.selection.fighters
        return [each.name if fighters[1:] else f"{each.name}, {health_text(each, 'numbers')}" for each in fighters]

    def take_keyboard(self) -> None:
        self.field.setFocus()
        self.field.end(False)

    def _say(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self.message, role)

    def apply(self) -> None:
        bodies = tuple(body.id for body in self.context.selection.bodies)
        try:
            command = health_command(self.context.fight, self.field.text(), bodies)
        except BadInputError as error:
            self._say(f"{problem(error)} {HP_HINT}", "error")
        else:
            self.context.do(command)


class _ConditionFields(Struct):
    name: Annotated[str, about("Condition", role="name")] = ""
    rounds: Annotated[int, about("Rounds", "Counted from this point in the order.", ge=0, le=999)] = 0
    lasts: Annotated[str, about("Lasts", role="name")] = ""
    attack: Annotated[int, score("Attack", "Added to its attack rolls.")] = 0
    defense: Annotated[int, score("Defense", "Added to its defense.")] = 0
    damage: Annotated[int, score("Damage", "Added to the damage that it deals.")] = 0
    saves: Annotated[int, score("Saves", "Added to its saves.")] = 0
    ongoing: Annotated[str, about("Takes each turn", "Dice of damage, as its turn starts.", role="dice")] = ""
    damage_type: Annotated[str, about("Of type", "Any word, such as fire.", role="word")] = ""
    regain: Annotated[str, about("Regains each turn", "Dice of healing, as its turn starts.", role="dice")] = ""


class ConditionBar(SelectionBar):
    """A click gives one of the game's conditions, or one of the GM's own that was used before. A new one is typed."""

    def __init__(self, context: EncounterContext) -> None:
        self._known = {fold(words(name)): name for name in context.fight.condition_names}
        editors = {"name": suggesting([words(name) for name in self._known.values()], "Or your own: Bless, Haste…")}
        self.form = Form(shown(_ConditionFields), columns=3, editors=editors | {"lasts": one_of(DURATIONS)})
        for editor in self.form.editors.values():
            editor.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._chips, self._used, self._name = Flow(), dict[str, Effect](), ""
        super().__init__(context, FittedScroll(holding(column(self._chips, self.form))))
        self.form.edited.connect(self._edited)

    def start(self) -> None:
        game = self.context.game
        self._used = {fold(each.name): each for each in used_conditions(self.context.controller.session)}
        clear(self._chips)
        for each in self._used.values():
            self._chip(short(each.name, 24), partial(self._give_again, each), "spark", effect_text(each))
        for name in self._known.values():
            help = explain(game, f"{name} condition") or explain(game, name)
            self._chip(words(name), partial(self._give, words(name)), theme.icon_for(name, "tag"), help)
        self.form.set_sheet({})
        self.open()

    def _chip(self, text: str, give: Callable[[], None], icon: str, help: str) -> None:
        self._chips.addWidget(chip := button(text, give, "chip", icon))
        chip.setToolTip(tip(help))

    def _recall(self, effect: Effect) -> None:
        """Fill in its figures, and its duration unless the GM has just given another."""
        lasts = {"rounds": effect.rounds, "lasts": "rounds" if effect.rounds else effect.ends or ""}
        values = {key: getattr(effect, key) for key in FIGURES} | ({} if self.form.sheet()["lasts"] else lasts)
        with QSignalBlocker(self.form):
            for key, value in values.items():
                self.form.editors[key].set(value)

    def _give_again(self, effect: Effect) -> None:
        self._recall(effect)
        self._give(effect.name)

    def selected(self) -> list[str]:
        return [body.name for body in self.context.selection.bodies]

    def take_keyboard(self) -> None:
        self.form.focus("name")

    def _edited(self) -> None:
        sheet, editors = self.form.sheet(), self.form.editors
        if editors["rounds"].widget.hasFocus():
            editors["lasts"].set("rounds" if sheet["rounds"] else "")
        was, self._name = self._name, fold(sheet["name"])
        if was != self._name and (was in self._used or self._name in self._used):
            editors["lasts"].set("" if was in self._used else sheet["lasts"])
            self._recall(self._used.get(self._name) or Effect(name=""))
        for key in FIGURES:
            editors[key].widget.setEnabled(self._name not in self._known)

    def apply(self) -> None:
        if name := self.form.sheet()["name"].strip():
            self._give(name)
        else:
            self.form.point_at(BadInputError("pick a condition, or type a name", "name"))

    def _give(self, name: str) -> None:
        sheet = self.form.sheet()
        keys: Sheet = {"add": self._known[fold(name)]} if fold(name) in self._known else {"add": name, "own": True}
        keys |= {key: sheet[key] for key in FIGURES if "own" in keys}
        keys |= {"rounds": max(1, sheet["rounds"])} if sheet["lasts"] == "rounds" else {"ends": sheet["lasts"] or None}
        try:
            read(Effect, {"name": name} | {key: keys[key] for key in FIGURES if key in keys})
        except BadInputError as error:
            self.form.point_at(error)
            return
        commands = [SetCondition(target=body.id, **keys) for body in self.context.selection.bodies]
        self.context.do(*commands, label=f"{name} on {len(commands)}" if commands[1:] else "")
