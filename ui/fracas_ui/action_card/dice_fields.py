"""Labelled fields for dice that were thrown at the table."""

import re

from PySide6.QtWidgets import QLineEdit, QWidget

from fracas.dice.formula import Dice
from fracas.dice.sources import Given
from fracas.errors import BadInputError
from fracas.gameplay.calls import what_fell
from fracas.narration.wording import problem
from fracas_ui.widgets.editors import typed_number
from fracas_ui.widgets.layouts import Flow, column, holding, row
from fracas_ui.widgets.plain import label


class DiceFields(QWidget):
    """A field for each die or, where only the total matters, one for that. A blank is rolled by the app."""

    def __init__(self, title: str, start: Given, summed: bool) -> None:
        super().__init__()
        self._start, self._summed = start, summed
        self.error = label("", "error", wrap=True)
        self.error.hide()
        self.flow = Flow(spacing=8)
        self.fields = [self.add_field(title, name, value) for name, value in self._names(start.dice)]
        self.setLayout(column(label(title, "strong", wrap=True), self.flow, self.error, spacing=3))

    def add_field(self, title: str, name: str, value: int | None) -> QLineEdit:
        field = QLineEdit("" if value is None else str(value), placeholderText="roll")
        field.setAccessibleName(f"{title}: {name}")
        field.setFixedWidth(field.fontMetrics().height() * 3)
        self.flow.addWidget(holding(row(label(name, "muted"), field, spacing=4)))
        return field

    def _names(self, dice: Dice) -> list[tuple[str, int | None]]:
        if self._summed:
            return [(str(Dice(dice.pools)), what_fell(self._start))]
        faces = (*self._start.faces, *[None] * len(dice.sides))
        return [(f"d{sides}", face) for sides, face in zip(dice.sides, faces, strict=False)]

    def typed(self) -> Given:
        """Raises BadInputError for what the dice cannot show."""
        start = self._start
        numbers = (self._sum(),) if self._summed else tuple(map(number_in, self.fields))
        real = start.real and any(each is not None for each in numbers)
        if not self._summed:
            given = Given(start.purpose, start.dice, numbers, None, real, start.own)
            given.check()
            return given
        Given(start.purpose, Dice(start.dice.pools), total=numbers[0]).check()
        total = None if numbers[0] is None else numbers[0] + start.dice.constant
        return Given(start.purpose, start.dice, (), total, real, start.own)

    def _sum(self) -> int | None:
        """What the dice show together, typed as one number or die by die: “7”, “3 4” or “3+4”."""
        text, dice = self.fields[0].text().strip(), Dice(self._start.dice.pools)
        if not re.fullmatch("[0-9]{1,9}([ ,+]+[0-9]{1,9})+", text):
            return number_in(self.fields[0])
        faces = tuple(map(int, re.findall("[0-9]+", text)))
        if len(faces) != len(dice.sides):
            raise BadInputError(f"type what {dice} comes to, or one number for each die")
        Given(self._start.purpose, dice, faces).check()
        return dice.total(faces)

    def given(self) -> Given | None:
        """What was typed; or None, with the reason shown beside the fields."""
        try:
            given = self.typed()
        except BadInputError as error:
            self.error.setText(problem(error))
            self.error.show()
            return None
        self.error.hide()
        return given


def number_in(field: QLineEdit) -> int | None:
    number = typed_number(field.text())
    if isinstance(number, str):
        raise BadInputError(f"“{number}” is not a whole number")
    return number
