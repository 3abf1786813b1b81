"""Labelled fields for dice that were thrown at the table."""

from PySide6.QtWidgets import QLineEdit, QWidget

from fracas.dice.formula import Dice
from fracas.dice.sources import Given
from fracas.errors import BadInputError
from fracas.narration.wording import problem
from fracas_ui.widgets.layouts import Flow, column, holding, row
from fracas_ui.widgets.plain import label


class DiceFields(QWidget):
    """A field for each die or, where only the total matters, one for that. A blank is rolled by the app."""

    def __init__(self, title: str, start: Given, summed: bool) -> None:
        super().__init__()
        self._start, self._summed = start, summed
        self.fields: list[QLineEdit] = []
        self.error = label("", "error", wrap=True)
        self.error.hide()
        flow = Flow(spacing=8)
        for name, value in self._names(start.dice):
            field = QLineEdit("" if value is None else str(value), placeholderText="roll")
            field.setAccessibleName(f"{title}: {name}")
            field.setFixedWidth(field.fontMetrics().height() * 3)
            flow.addWidget(holding(row(label(name, "muted"), field, spacing=4)))
            self.fields.append(field)
        self.setLayout(column(label(title, "strong", wrap=True), flow, self.error, spacing=3))

    def _names(self, dice: Dice) -> list[tuple[str, int | None]]:
        if self._summed:
            return [(f"Total of {dice}", self._start.total)]
        faces = (*self._start.faces, *[None] * len(dice.sides))
        return [(f"d{sides}", face) for sides, face in zip(dice.sides, faces, strict=False)]

    def given(self) -> Given | None:
        """What was typed; or None, with the reason shown beside the fields."""
        texts, start = [field.text().strip().replace("−", "-") for field in self.fields], self._start
        try:
            if bad := [text for text in texts if text and not (text.removeprefix("-").isdecimal() and len(text) < 9)]:
                raise BadInputError(f"“{bad[0]}” is not a whole number")
            numbers = tuple(int(text) if text else None for text in texts)
            real = start.real and any(texts)
            given = (
                Given(start.purpose, start.dice, (), numbers[0], real)
                if self._summed
                else Given(start.purpose, start.dice, numbers, None, real)
            )
            given.check()
        except BadInputError as error:
            self.error.setText(problem(error))
            self.error.show()
            return None
        self.error.hide()
        return given
