"""The card while it waits for real dice or a choice. Nothing has changed yet, so cancelling costs nothing."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from fracas.core.command import AnyDeed, Deed
from fracas.core.use import Use
from fracas.dice.roller import Choice, Roll
from fracas.dice.sources import Given
from fracas.gameplay import calls
from fracas.gameplay.pending import PendingAction
from fracas.narration.log_text import details
from fracas.narration.names import Names
from fracas.narration.sentences import roll_label
from fracas.narration.shorten import brief
from fracas.narration.wording import explain, kept_of, words
from fracas_ui.action_card.called_dice import CalledDice
from fracas_ui.action_card.text import dice_colours, lines_html
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.layouts import FittedScroll, Flow, clear, column, holding, row
from fracas_ui.widgets.plain import button, label, tip
from fracas_ui.widgets.rich import RichText


class QuestionView(QWidget):
    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._context = context
        self._choice: Choice | None = None
        self.dice: CalledDice | None = None
        self.own_words: QLineEdit | None = None
        self.answers: list[QPushButton] = []
        self._so_far, self._asking = RichText("Rolled so far", fitted=True), column()
        self._scroll = FittedScroll(holding(column(self._so_far)))
        self.go = button("Continue (Enter)", self.confirm, "main")
        self.cancel = button("Cancel (Esc)", context.controller.cancel)
        self.setLayout(column(self._scroll, self._asking, row(self.go, self.cancel, grow=self.go), spacing=8))

    def ask(self, pending: PendingAction) -> None:
        names = Names(pending.fight, pending.fight)
        lines = [*filter(None, [pending.so_far]), *details(pending.lines, names)]
        colours = dice_colours(self._context, pending.fight, pending.lines)
        self._so_far.write(lambda: lines_html(self._context.game, self._so_far, lines, colours))
        self._scroll.setVisible(bool(lines))
        self.window().setFocus()  # or the focus would pass from the field that goes to some button
        clear(self._asking)
        self.dice, self.own_words, self._choice, self.answers = None, None, None, []
        if isinstance(pending.question, Roll):
            self._ask_dice(
                pending.question,
                roll_label(pending.question.label, names),
                _deed_text(pending),
                names(pending.question.who),
            )
        elif pending.question:
            self._ask_choice(pending.question, _deed_text(pending))
        self.go.setVisible(self.dice is not None)

    def _ask_dice(self, roll: Roll, title: str, deed: str, thrower: str) -> None:
        outcome = roll.call.outcome if roll.call else ""
        self.dice = CalledDice(f"{words(outcome)}: {title}" if outcome else title, roll, thrower)
        self._asking.addWidget(label(deed or "Real dice", "heading", wrap=True))
        self._asking.addWidget(self.dice)
        self._asking.addWidget(label(_dice_hint(roll), "muted", wrap=True))
        self.dice.show()
        self.dice.first_field().setFocus()

    def _ask_choice(self, choice: Choice, deed: str) -> None:
        self._choice = choice
        if deed:
            self._asking.addWidget(label(deed, "strong", wrap=True))
        self._asking.addWidget(label(choice.prompt, "heading", wrap=True))
        for index, option in enumerate(choice.options):
            answer = button(
                words(option) + " (Enter)" * (index == 0), partial(self._answer, option), "" if index else "primary"
            )
            answer.setToolTip(tip(explain(self._context.game, option)))
            self.answers.append(answer)
        holder = holding(Flow(*self.answers, spacing=6))
        self._asking.addWidget(holder)
        for option in choice.options:
            if help := explain(self._context.game, option):
                self._asking.addWidget(label(f"{words(option)}: {help}", "muted", wrap=True))
        holder.show()
        self.answers[0].setFocus()
        if choice.own_words:
            self.own_words = QLineEdit(placeholderText="Or an effect in your own words")
            self.own_words.setAccessibleName("An effect in your own words")
            self._asking.addWidget(self.own_words)
            QWidget.setTabOrder(self.answers[-1], self.own_words)

    def _answer(self, answer: Given | str) -> None:
        self._context.attempt(partial(self._context.controller.answer, answer))

    def confirm(self) -> None:
        if self._choice:
            self._answer((self.own_words.text().strip() if self.own_words else "") or self._choice.options[0])
        elif self.dice and (given := self.dice.finish()):
            self._answer(given)


def _dice_hint(roll: Roll) -> str:
    added, (_, kept) = ", ".join(map(str, calls.additions(roll))), kept_of(str(roll.dice))
    parts = (
        f"The {kept} die counts." if kept else "",
        "Type what fell, or the total." if calls.has_total(roll) else "Type what fell.",
        "The dice count double." if roll.call and roll.call.doubled else "",
        f"Added: {added}." if added else "Nothing is added." if roll.call else "",
        roll.call.note if roll.call else "",
        "A blank is rolled for you.",
    )
    return " ".join(filter(None, parts))


def _deed_text(pending: PendingAction) -> str:
    deed, names = pending.commands[0], {body.id: brief(body.name) for body in pending.fight.bodies()}
    if not isinstance(deed, Deed):
        return ""
    targets = [names.get(each.target, "") for each in deed.spelt_out(pending.fight).each_target()]
    whom = f"{len(targets)} targets" if targets[1:] else "".join(targets)
    return ", ".join(filter(None, (" → ".join(filter(None, (names.get(deed.by), whom))), _means(deed))))


def _means(deed: AnyDeed) -> str:
    if isinstance(deed, Use):
        return deed.power if isinstance(deed.power, str) else deed.power.name
    return deed.weapon_name
