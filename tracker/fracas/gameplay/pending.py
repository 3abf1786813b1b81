"""Commands on their way to being one step of history. They stop to ask for real dice or a choice, and then resume."""

from collections.abc import Callable, Iterable
from typing import Self

from msgspec import Struct, field

from fracas.core import schema
from fracas.core.command import AnyCommand, Refusal
from fracas.core.fight import AnyFight
from fracas.dice.roller import Answer, Choice, Roll
from fracas.dice.sources import Given, QuestionError, Rolled, Tape
from fracas.event import Event
from fracas.gameplay import calls, holds
from fracas.session.history import applied, perform
from fracas.session.records import Record, Step
from fracas.session.session import Encounter

FollowUp = Callable[[AnyFight, AnyCommand], AnyCommand | None]
"""Given the fight after a command, and that command: what happens next by itself, within the same step."""


class PendingAction(Struct):
    """It never changes its encounter, so dropping it cancels it."""

    encounter: Encounter
    fight: AnyFight  # as it stands before the first of `commands`
    commands: list[AnyCommand]  # those still to be resolved
    label: str = ""
    then: FollowUp | None = None
    given: list[Given] = field(default_factory=list)
    choices: list[Answer] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    lines: list[Event] = field(default_factory=list)  # what has been rolled so far
    asked: Roll | Choice | None = None  # what the rules stopped at

    @classmethod
    def of(
        cls, encounter: Encounter, commands: Iterable[AnyCommand], label: str = "", then: FollowUp | None = None
    ) -> Self:
        """Raises BadInputError if a command has a bad field."""
        return cls(encounter, encounter.fight, [_checked(command) for command in commands], label, then=then)

    @property
    def question(self) -> Roll | Choice | None:
        return calls.together(self.asked) if isinstance(self.asked, Roll) else self.asked

    @property
    def so_far(self) -> str:
        """What it has done that is not yet in the log, where the GM cannot know that."""
        return ""

    def answer(self, answer: Given | str) -> None:
        """Take the dice or the choice that `question` asks for. Raises BadInputError for impossible dice."""
        if isinstance(answer, Given):
            answer.check()
            place = sum(isinstance(each, Rolled) for each in self.lines)
            self.given[place:place] = calls.apart(self.asked, answer) if isinstance(self.asked, Roll) else [answer]
        elif isinstance(self.question, Choice):
            self.choices.append(self.question.answered(schema.clean_text(answer, long=True)))

    def advance(self) -> Step | Refusal | None:
        """Resolve as far as the answers go. None means that `question` must be answered first."""
        while self.commands:
            real = {fighter.id for fighter in self.fight.fighters if fighter.real_dice}
            tape = Tape(self.given, self.choices, real=real)
            try:
                record = perform(self.fight, self.commands[0], tape)
            except QuestionError as stop:
                self.asked, self.lines, self.given = stop.question, tape.lines, tape.rewound()
                return None
            if isinstance(record, Refusal):
                return record
            self.records.append(record)
            (done, *self.commands), self.given, self.choices = self.commands, [], []
            if holds.may_end(self.fight, record):
                history = self.encounter.history
                self.commands[:0] = holds.lettings_go(history.log, history.entries(Step(tuple(self.records))))
            if self.commands or self.then:
                self.fight = applied(self.fight, record)
            if not self.commands and self.then and (following := self.then(self.fight, done)):
                self.commands = [following]
        return Step(tuple(self.records), label=self.label)


def _checked(command: AnyCommand) -> AnyCommand:
    """A command from a view meets the same checks as a step in a file."""
    sheet = schema.sheet_of(command)
    del sheet["do"]
    return schema.read(type(command), sheet)
