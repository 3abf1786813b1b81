"""Fields for what fell and for the total that a player calls. Typing either fills the other."""

import re
from contextlib import suppress
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from fracas.dice.roller import Roll
from fracas.dice.sources import Given
from fracas.errors import BadInputError
from fracas.gameplay import calls
from fracas_ui.action_card.dice_fields import DiceFields, number_in
from fracas_ui.platform.settings import Preference
from fracas_ui.widgets.editors import typed_number

CALLS_TOTALS = Preference("play/calls_totals", list[str]())
"""The names of those who last called a total, and not the die."""
MOST_NAMES = 100


class CalledDice(DiceFields):
    def __init__(self, title: str, roll: Roll, thrower: str) -> None:
        super().__init__(title, Given(roll.purpose, roll.dice, real=True), roll.summed)
        self._roll, self._thrower = roll, thrower
        self.total = self.add_field(title, "total", None) if calls.has_total(roll) else None
        self._called = False  # the total was typed, and not filled in
        self._filled = False  # what fell was worked out from it
        if self.total:
            self.total.textEdited.connect(self._total_edited)
            for field in self.fields:
                field.textEdited.connect(self._die_edited)

    def first_field(self) -> QLineEdit:
        return self.total if self.total and self._thrower in CALLS_TOTALS.get() else self.fields[0]

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab keeps to these fields, so that what is typed next is never taken for a shortcut."""
        stops = [*self.fields, *filter(None, [self.total])]
        place = sum(index for index, field in enumerate(stops) if field.hasFocus())
        stops[(place + (1 if next else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def _die_edited(self) -> None:
        assert self.total
        self._called, self._filled = self._called and not self._filled, False
        if not self._called:
            self.total.clear()
            with suppress(BadInputError):
                if (fell := calls.what_fell(super().typed())) is not None:
                    self.total.setText(str(calls.total_of(self._roll, fell)))

    def _total_edited(self) -> None:
        assert self.total
        self._called = bool(self.total.text().strip())
        if len(self.fields) == 1 and (self._filled or not self.fields[0].text()):
            fell = None
            with suppress(BadInputError):
                total = number_in(self.total)
                fell = None if total is None else calls.fell_for(self._roll, total)
            self.fields[0].setText("" if fell is None else str(fell))
            self._filled = fell is not None

    def typed(self) -> Given:
        total = number_in(self.total) if self.total and self._called else None
        return calls.answer(self._roll, super().typed(), total)

    def finish(self) -> Given | None:
        """On Enter: the answer, or else the keyboard goes to the field that still needs something."""
        self._spread()
        for now, later in pairwise(self.fields):
            if now.hasFocus() and now.text() and not later.text() and not self._take_as_total():
                later.setFocus()
                return None
        self._take_as_total()
        given = self.given()
        if given is None:
            wanting = self._wanting()
            wanting.setFocus()
            wanting.selectAll()
        elif self.total and given.real and self._called != (self._thrower in (names := CALLS_TOTALS.get())):
            others = [name for name in names if name != self._thrower]
            CALLS_TOTALS.set([*others[-MOST_NAMES:], self._thrower] if self._called else others)
        return given

    def _spread(self) -> None:
        """“14 17” in the first field, with the others blank, is a number for each die."""
        first, *others = self.fields
        faces = re.split("[ ,]+", first.text().strip())
        if others and len(faces) == len(self.fields) and not any(each.text() for each in others):
            for field, face in zip(self.fields, faces, strict=True):
                field.setText(face)
            if self.total:
                self._die_edited()

    def _wanting(self) -> QLineEdit:
        """The field with a slip in it, or else the first."""
        for field in filter(None, [*self.fields[1:], self.total]):
            if isinstance(typed_number(field.text()), str):
                return field
        return self.fields[0]

    def _take_as_total(self) -> bool:
        """A number too high for the die, that the roll can come to, is a total typed into the wrong field."""
        roll, first = self._roll, self.fields[0]
        number = int(first.text()) if first.text().isdecimal() and len(first.text()) < 9 else 0
        if not self.total or self._called or number + roll.dice.constant <= roll.dice.highest:
            return False
        if calls.fell_for(roll, number) is None:
            return False
        first.clear()
        self.total.setText(str(number))
        self._total_edited()
        return True
