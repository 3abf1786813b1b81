"""Damage, healing and conditions for whoever is selected, typed just above the card."""

from functools import partial
from typing import Annotated

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QSizePolicy, QWidget

from fracas.core.gm_commands import Damage, Heal, SetCondition
from fracas.core.schema import Sheet, about, score, shown
from fracas.errors import BadInputError, fold
from fracas.narration.wording import explain, words
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.editors import one_of, suggesting, typed_number
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.layouts import FittedScroll, Flow, column, holding, row
from fracas_ui.widgets.plain import Elided, button, icon_button, label, set_role, tip

HP_HINT = "−7 damages and +3 heals. Ctrl-click to select more."
DURATIONS = (
    ("Until removed", ""),
    ("For some rounds", "rounds"),
    ("To the start of its next turn", "start"),
    ("To the end of its next turn", "end"),
)
MODIFIERS = ("attack", "defense", "damage")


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
        return [each.name if fighters[1:] else f"{each.name}, {each.hp}/{each.max_hp} HP" for each in fighters]

    def take_keyboard(self) -> None:
        self.field.setFocus()
        self.field.end(False)

    def _say(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self.message, role)

    def apply(self) -> None:
        text = self.field.text().replace(" ", "")
        number = typed_number(text)
        if not isinstance(number, int) or text[0].isdigit():
            self._say(f"Type a sign and a whole number: {HP_HINT}", "error")
        else:
            targets = tuple(each.id for each in self.context.selection.fighters)
            self.context.do((Heal if text[0] == "+" else Damage)(targets=targets, amount=abs(number)))


class _ConditionFields(Struct):
    name: Annotated[str, about("Condition", role="name")] = ""
    rounds: Annotated[int, about("Rounds", "Counted from this point in the order.", ge=0, le=999)] = 0
    lasts: Annotated[str, about("Lasts", role="text")] = ""
    attack: Annotated[int, score("Attack", "Added to its attack rolls.")] = 0
    defense: Annotated[int, score("Defense", "Added to its defense.")] = 0
    damage: Annotated[int, score("Damage", "Added to the damage that it deals.")] = 0


class ConditionBar(SelectionBar):
    """A click on one of the game's conditions gives it. The GM's own has a name and modifiers."""

    def __init__(self, context: EncounterContext) -> None:
        self._known = {fold(words(name)): name for name in context.fight.condition_names}
        editors = {"name": suggesting([words(name) for name in self._known.values()], "Or your own: Bless, Haste…")}
        self.form = Form(shown(_ConditionFields), columns=3, editors=editors | {"lasts": one_of(DURATIONS)})
        for editor in self.form.editors.values():
            editor.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        chips = Flow()
        super().__init__(context, FittedScroll(holding(column(chips, self.form))))
        for name in self._known.values():
            chips.addWidget(
                chip := button(words(name), partial(self._give, words(name)), "chip", theme.icon_for(name, "tag"))
            )
            chip.setToolTip(tip(explain(context.game, f"{name} condition") or explain(context.game, name)))
        self.form.edited.connect(self._edited)

    def start(self) -> None:
        self.form.set_sheet({})
        self.open()

    def selected(self) -> list[str]:
        return [body.name for body in self.context.selection.bodies]

    def take_keyboard(self) -> None:
        self.form.focus("name")

    def _edited(self) -> None:
        sheet, editors = self.form.sheet(), self.form.editors
        if editors["rounds"].widget.hasFocus():
            editors["lasts"].set("rounds" if sheet["rounds"] else "")
        for key in MODIFIERS:
            editors[key].widget.setEnabled(fold(sheet["name"]) not in self._known)

    def apply(self) -> None:
        if name := self.form.sheet()["name"].strip():
            self._give(name)
        else:
            self.form.point_at(BadInputError("pick a condition, or type a name", "name"))

    def _give(self, name: str) -> None:
        sheet = self.form.sheet()
        keys: Sheet = {"add": self._known[fold(name)]} if fold(name) in self._known else {"add": name, "own": True}
        keys |= {key: sheet[key] for key in MODIFIERS if "own" in keys}
        keys |= {"rounds": max(1, sheet["rounds"])} if sheet["lasts"] == "rounds" else {"ends": sheet["lasts"] or None}
        commands = [SetCondition(target=body.id, **keys) for body in self.context.selection.bodies]
        self.context.do(*commands, label=f"{name} on {len(commands)}" if commands[1:] else "")
