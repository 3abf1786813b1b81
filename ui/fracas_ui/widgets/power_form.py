"""A power's figures, as one typed line and as fields. Typing in either fills the other."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from fracas.core.fight import AnyFight
from fracas.core.powers import Power
from fracas.core.schema import Sheet, fields, sheet_of
from fracas.errors import BadInputError
from fracas.gameplay.power_line import EXAMPLE, named_power, read_effect, read_power_line, usual_name
from fracas.narration.power_text import effect_text, power_text
from fracas.narration.wording import problem, sentence
from fracas_ui.widgets.editors import Editor, number_or_blank
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.layouts import column
from fracas_ui.widgets.plain import label, say, tip

ORDER = (
    "damage", "damage_type", "heal", "save", "dc", "on_save", "condition", "name", "temp", "cost", "actions", "uses",
    "range", "area", "size", "wounds", "note",
)  # fmt: skip
MAP_KEYS = ("range", "area", "size")
LINE_HELP = """Any of these, in any order:
4d6 fire · heal 1d8+2 · temp 5 · wounds
reflex 16, and then half or none
2 actions · bonus · reaction · free · 3 uses
range 60 · 20 ft burst · cone 15
prone · Burning 1d6 fire 2 rounds · Blessed +1 attack 3 rounds · Mending regain 1d4 · gives Marked
A name comes first, before a colon."""


def keys_for(fight: AnyFight) -> list[str]:
    """The keys of a power that mean something in this game."""
    unused = {
        "wounds": "max_wounds" not in fields(fight.fighter_type),
        "actions": fight.actions_a_turn == 1,
        **dict.fromkeys(MAP_KEYS, "map" not in fields(type(fight))),
    }
    return [key for key in ORDER if not unused.get(key)]


class PowerForm(QWidget):
    """`power` is what has been typed, or None while a message says what is wrong. The line and `fields` go apart."""

    changed = Signal()

    def __init__(self, fight: AnyFight, keys: Iterable[str]) -> None:
        super().__init__()
        self._fight, self._filling = fight, False
        self._whole: Sheet = {}  # it keeps the keys that have no field here
        self.power: Power | None = None
        self.line = QLineEdit(placeholderText=EXAMPLE)
        self.line.setAccessibleName("The power in one line")
        self.line.setToolTip(tip(LINE_HELP))
        self.message = label("", "error", wrap=True)
        known = fields(Power) | {"condition": replace(fields(Power)["condition"], role="text")}
        condition = QLineEdit(placeholderText="prone, or Burning 1d6 fire 2 rounds")
        editors = {
            "uses": number_or_blank("No limit"),
            "dc": number_or_blank(),
            "range": number_or_blank("Any"),
            "size": number_or_blank(),
            "condition": Editor(
                condition, condition.text, lambda text: condition.setText(text or ""), [condition.textChanged]
            ),
        }
        self.fields = Form([known[key] for key in keys], columns=3, editors=editors)
        for editor in self.fields.editors.values():
            editor.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.line, self.message, spacing=2))
        self.line.textEdited.connect(self._line_edited)
        self.fields.edited.connect(self._fields_edited)
        self.message.hide()

    def show_power(self, power: Power) -> None:
        self._fill(power)
        self._write_line(power)
        self._settle(power)

    def _fill(self, power: Power) -> None:
        self._whole, self._filling = sheet_of(power), True
        name = "" if power.name == usual_name(self._whole) else power.name
        self.fields.set_sheet(
            self._whole | {"name": name, "condition": effect_text(power.condition) if power.condition else ""}
        )
        self._filling = False

    def _write_line(self, power: Power) -> None:
        named = power.name != usual_name(sheet_of(power))
        self.line.setText(f"{power.name}: {power_text(power)}" if named else power_text(power))
        self.line.setCursorPosition(0)

    def _settle(self, power: Power | None, message: str = "") -> None:
        self.power = power
        say(self.message, message)
        if power and isinstance(name := self.fields.editors["name"].widget, QLineEdit):
            name.setPlaceholderText(power.name)
        self.changed.emit()

    def _line_edited(self) -> None:
        try:
            typed = sheet_of(read_power_line(self._fight, self.line.text()))
            power = named_power(self._fight, typed | {"note": self._whole.get("note", "")})
        except BadInputError as error:
            field = fields(Power).get(error.field)
            self._settle(None, sentence(f"{field.title}: {error.problem}") if field else problem(error))
        else:
            self._fill(power)
            self._settle(power)

    def _fields_edited(self) -> None:
        if self._filling:
            return
        try:
            power = self._from_fields()
        except BadInputError as error:
            self.fields.show_error(error)
            self._settle(None)
        else:
            self._whole = sheet_of(power)
            self._write_line(power)
            self._settle(power)

    def _from_fields(self) -> Power:
        typed = self.fields.sheet()
        text, old = typed.pop("condition").strip(), self._whole.get("condition")
        sheet = {key: value for key, value in (self._whole | typed).items() if value is not None}
        for key in ("sample", "condition"):
            sheet.pop(key, None)
        if old and self.power and self.power.condition and text == effect_text(self.power.condition):
            sheet["condition"] = old  # a file can say more of it than a line can
        elif text:
            try:
                sheet["condition"] = sheet_of(read_effect(self._fight, text))
            except BadInputError as error:
                raise BadInputError(error.problem, "condition") from None
        return named_power(self._fight, sheet)
