"""Amend or strike any entry of the log, and see what that will change before confirming."""

from collections.abc import Iterator
from functools import partial
from random import Random

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QRadioButton, QWidget

from fracas.core.command import Deed, Refusal
from fracas.dice.roller import OWN, Choice
from fracas.dice.sources import Given, Rolled
from fracas.errors import BadInputError, FracasError
from fracas.gameplay.amendment import Amendment, Preview
from fracas.gameplay.corrections import may_keep_turns
from fracas.grammar import possessive
from fracas.narration.log_text import summary
from fracas.narration.names import Names
from fracas.narration.sentences import roll_label
from fracas.narration.wording import problem, words
from fracas.session.records import Record
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.base import Dialog
from fracas_ui.dialogs.command_form import CommandForm
from fracas_ui.platform import theme
from fracas_ui.widgets.editors import Number, one_of, suggesting
from fracas_ui.widgets.layouts import STRETCH, clear, column, discard, holding, panel, row, scrolling
from fracas_ui.widgets.plain import Elided, icon_button, label, tip
from fracas_ui.widgets.rich import RichText, span

AT_ONCE = 60
"""With more entries than this to play again, the preview waits for a pause in the typing."""
MOST_LISTED = 40
KEEP_TURNS = (
    "A turn that no longer comes does not use up the next one's, and a turn that comes anew passes with nothing done. "
    "Without this, each “ends the turn” ends whichever turn it then is."
)


class CorrectionDialog(Dialog):
    corrected = Signal(object)  # the amended LogEntry

    def __init__(self, controller: Controller, index: int, strike: bool, parent: QWidget) -> None:
        super().__init__("Correct the log", "Amend", parent)
        self._controller, self._encounter, self._index = controller, controller.encounter, index
        self._seed = Random().getrandbits(32)
        self._preview: Preview | None = None
        self._page: _Changes | None = None
        self._timer = QTimer(self, singleShot=True, interval=250)
        self._timer.timeout.connect(self._work_out)
        self.when, self.heading = Elided("muted"), Elided("heading")
        self.earlier = icon_button("up", "The entry before", partial(self._step, -1))
        self.later = icon_button("down", "The entry after", partial(self._step, 1))
        self.amending, self.striking = QRadioButton("Change it"), QRadioButton("It never happened")
        (self.striking if strike else self.amending).setChecked(True)
        self.keep_turns = QCheckBox("Keep each deed in its own turn")
        self.keep_turns.setChecked(True)
        self.keep_turns.setToolTip(tip(KEEP_TURNS))
        self.preview, self._pages = RichText("What will change"), column()
        title = column(self.when, self.heading, spacing=0)
        left = scrolling(holding(column(row(self.amending, self.striking, STRETCH), self._pages, STRETCH, spacing=10)))
        right = panel(column(self.preview, self.keep_turns, grow=self.preview, margin=10))
        halves = row(spacing=14)
        halves.addWidget(left, 1)
        halves.addWidget(right, 1)
        self.lay_out(column(row(title, self.earlier, self.later, grow=title), halves, grow=halves, spacing=10))
        self.fit(58, 35)
        self.striking.toggled.connect(self._work_out)
        self.keep_turns.toggled.connect(self._work_out)
        self._step(0)

    def _step(self, step: int) -> None:
        log = self._encounter.history.log
        self._index += step
        entry = log[self._index]
        holder = entry.before.find(entry.before.turn)
        playing = holder and not entry.after.setting_up
        self.when.setText(
            f"Round {entry.before.round} · {possessive(holder.name)} turn" if holder and playing else "Setting up"
        )
        self.heading.setText(summary(entry))
        self.earlier.setEnabled(self._index > 0)
        self.later.setEnabled(self._index < len(log) - 1)
        self.keep_turns.setVisible(may_keep_turns(entry) and self._index < len(log) - 1)
        clear(self._pages)
        try:
            self._page = _Changes(Amendment(self._encounter, self._index))
            self._page.edited.connect(self._edited)
            self._pages.addWidget(self._page)
        except FracasError as error:
            self._page = None
            self._pages.addWidget(label(str(error), "muted", wrap=True))
            self.striking.setChecked(True)
        self.amending.setEnabled(self._page is not None)
        self._work_out()
        if self._page and self.amending.isChecked():
            self._page.take_keyboard()

    def _edited(self) -> None:
        if len(self._encounter.history.log) - self._index > AT_ONCE:
            self._timer.start()
        else:
            self._work_out()

    def _work_out(self) -> None:
        self._timer.stop()
        page = self._page if self.amending.isChecked() else None
        if self._page:
            self._page.setVisible(page is not None)
        self._verb, self._preview = "Amend" if page else "Strike", None
        try:
            record = page.resolved() if page else None
        except FracasError as error:
            record = Refusal(problem(error))
        if not isinstance(record, Refusal):
            keep = self.keep_turns.isChecked() and may_keep_turns(self._encounter.history.log[self._index])
            self._preview = Preview.of(self._encounter, self._index, record, keep_turns=keep, seed=self._seed)
        self.show_refusal(Refusal(record.reason) if isinstance(record, Refusal) else None)
        self.ok.setEnabled(self._preview is not None)
        self.preview.write(partial(_html, self._preview))

    def accept(self) -> None:
        """Nothing is confirmed that the GM has not been shown."""
        if self._timer.isActive():
            self._work_out()
        else:
            super().accept()

    def submit(self) -> Refusal | None:
        if self._preview is None:
            return Refusal(self.error.text())
        refusal = self._controller.correct(self._preview.correction.step)
        if refusal is None and self._preview.correction.amended:
            self.corrected.emit(self._encounter.history.log[self._index])
        return refusal


class _Changes(QWidget):
    """An entry's keys, dice and choices."""

    edited = Signal()

    def __init__(self, amendment: Amendment) -> None:
        super().__init__()
        self._amendment, self._entry = amendment, amendment.entry
        self.form, self._dice, self._choices = CommandForm(self._entry.before, amendment.original), column(), column()
        self._lines: list[QLineEdit] = []
        self._shown: tuple[object, object] = None, None
        self.setLayout(column(self._dice, self._choices, self.form, spacing=10))
        self.form.edited.connect(self.edited)

    def take_keyboard(self) -> None:
        likely = [key for key in ("modifier", "damage_modifier", "amount", "text") if key in self.form.editors]
        if likely and (isinstance(self._amendment.original, Deed) or not self._lines):
            self.form.focus(likely[0])
        elif self._lines:
            self._lines[0].setFocus()
            self._lines[0].selectAll()

    def resolved(self) -> Record | Refusal:
        """Raises BadInputError. The fields follow the rolls and the choices that the entry now has."""
        amendment = self._amendment
        for place, line in enumerate(self._lines):
            if line.text() != _faces(amendment.rolls[place]):
                if not line.text().strip():
                    raise BadInputError("give the dice, or roll them again")
                amendment.set_dice(place, line.text())
        record = amendment.resolved(self.form.changes())
        rolls = [(each.label, each.dice) for each in amendment.rolls]
        choices = [choice for choice, _ in amendment.choices]
        if rolls != self._shown[0]:
            self._lay_out_dice()
        if choices != self._shown[1]:
            clear(self._choices)
            for choice, answer in amendment.choices:
                self._choices.addWidget(self._choice(choice, answer))
        self._shown = rolls, choices
        return record

    def _lay_out_dice(self) -> None:
        """A field that is still needed stays, since the GM may be typing in it."""
        names, rolls = Names(self._entry.before, self._entry.after), self._amendment.rolls
        titles = [f"{roll_label(each.label, names)}: {each.dice}" for each in rolls]
        pairs = zip(self._lines, titles, rolls, strict=False)
        same = [
            line.accessibleName() == title and (line.hasFocus() or line.text() == _faces(roll))
            for line, title, roll in pairs
        ]
        kept = [*same, False].index(False)
        while item := self._dice.takeAt(kept):
            if widget := item.widget():
                discard(widget)
        del self._lines[kept:]
        for place in range(kept, len(rolls)):
            self._dice.addWidget(self._roll(place, titles[place], rolls[place]))

    def _roll(self, place: int, title: str, roll: Rolled) -> QWidget:
        line, name = QLineEdit(_faces(roll)), label(title, wrap=True)
        line.setAccessibleName(title)
        line.setFixedWidth(line.fontMetrics().height() * 6)
        line.textChanged.connect(self.edited)
        self._lines.append(line)
        parts: list[QWidget] = [name, line]
        if any(each.label == OWN for each in roll.modifiers):
            parts.append(own := Number(f"{title}: {OWN}", -999, 999, Given.of(roll).own))
            own.setToolTip(tip(f"The player's {OWN}"))
            own.valueChanged.connect(partial(self._set_own, place))
        return holding(row(*parts, icon_button("dice", "Roll again", partial(self._roll_again, place)), grow=name))

    def _set_own(self, place: int, own: int) -> None:
        self._amendment.set_own_modifier(place, own)
        self.edited.emit()

    def _roll_again(self, place: int) -> None:
        self._lines[place].setText(" ".join(map(str, self._amendment.thrown_anew(place))))

    def _choice(self, choice: Choice, answer: str) -> QWidget:
        options = choice.options
        editor = suggesting(options, "") if choice.own_words else one_of([(words(each), each) for each in options])
        editor.set(answer)
        editor.widget.setAccessibleName(choice.prompt)

        def choose() -> None:
            self._amendment.choose(choice, editor.get())
            self.edited.emit()

        editor.signals[0].connect(choose)
        return holding(column(label(choice.prompt, "muted", wrap=True), editor.widget, spacing=2))


def _faces(roll: Rolled) -> str:
    return " ".join(map(str, roll.faces)) or str(roll.natural)


def _html(preview: Preview | None) -> str:
    return "".join(f"<div style='margin-bottom:4px'>{line}</div>" for line in _lines(preview)) if preview else ""


def _lines(preview: Preview) -> Iterator[str]:
    colours = theme.colours()
    yield span(preview.becomes, bold=True) if preview.becomes else span("The entry is struck from the log", bold=True)
    dropped = [f"{span(text, struck=True)}<br>{span(why, colours.muted)}" for text, why in preview.dropped]
    changed = [f"{span(was, colours.muted)}<br>{span(f'→ {now}')}" for was, now in preview.changed]
    passed = [span(f"{name} now gets a turn, and does nothing in it") for name in preview.passed]
    unfinished = [span(f"{each} Its turn still ends there; make it up by hand.") for each in preview.unfinished]
    for title, colour, lines in (
        ("The fight now", colours.muted, [*map(span, preview.outcome)] or [span("Nothing in it changes.")]),
        (f"Can no longer have happened ({len(dropped)})", colours.danger, dropped),
        ("Left undone", colours.warning, unfinished),
        ("Goes otherwise", colours.warning, changed + passed),
    ):
        if lines:
            yield f"<div style='margin-top:8px'>{span(title, colour, bold=True)}</div>"
            yield from lines[:MOST_LISTED]
        if lines[MOST_LISTED:]:
            yield span(f"and {len(lines) - MOST_LISTED:,} more", colours.muted)
