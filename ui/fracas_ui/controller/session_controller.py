"""The only writer. One gesture is one step of history, and one command on a QUndoStack."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from fracas.core import schema
from fracas.core.command import AnyCommand, AnyDeed, Refusal
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.dice.roller import Choice, Roll
from fracas.dice.sources import Given, Line, QuestionError, Tape
from fracas.errors import FracasError
from fracas.session import amend
from fracas.session.history import LogEntry, applied, perform
from fracas.session.records import Record, Step
from fracas.session.session import Change, Delete, Encounter, Insert, Push, Rename, Seek, Session, Shift, Switch
from fracas_ui.controller.undo import Done

Arrangement = Insert | Delete | Rename | Shift
WAITING = Refusal("The card is waiting for an answer. Give it one, or press Esc to cancel.")


@dataclass
class Gesture:
    """Commands on their way to being one step. It waits here while the GM is asked for real dice or a choice."""

    fight: AnyFight
    commands: list[AnyCommand]
    label: str = ""
    amends: int | None = None  # the index in the log of the attack that it replaces
    given: list[Given] = field(default_factory=list)
    choices: list[tuple[str, str]] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)  # what has been rolled so far
    question: Roll | Choice | None = None


class Controller(QObject):
    applied = Signal(object)  # a Change, before any view hears of it
    loaded = Signal()  # another session
    listed = Signal()  # the list of encounters
    switched = Signal()  # another encounter
    changed = Signal()  # the fight that is shown
    pushed = Signal(object)  # the LogEntry of a new step, after `changed`
    asked = Signal()  # `gesture`
    modified_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = Session()
        self.gesture: Gesture | None = None
        self.peeked: LogEntry | None = None
        self.arrangements = QUndoStack(self)  # changes to the list of encounters
        self.arrangements.cleanChanged.connect(self.modified_changed)
        self._stacks: dict[str, QUndoStack] = {}

    @property
    def encounter(self) -> Encounter:
        if self.session.current is None:
            raise FracasError("Open an encounter first.")
        return self.session.current

    @property
    def is_open(self) -> bool:
        return self.session.current is not None

    @property
    def game(self) -> AnyGame:
        return self.encounter.game

    @property
    def fight(self) -> AnyFight:
        return self.encounter.fight

    @property
    def shown(self) -> AnyFight:
        """The fight as it stands or, while the GM looks back, as it stood."""
        return self.peeked.after if self.peeked else self.fight

    # Playing.

    def submit(self, *commands: AnyCommand, label: str = "") -> Refusal | None:
        """Do commands as one step, or none of them. Raises BadInputError for a bad field."""
        if self.peeked:
            return Refusal("You are looking back at the fight. Return to the present, or rewind to here.")
        if self.gesture:
            return WAITING
        return self._advance(Gesture(self.fight, list(map(_checked, commands)), label)) if commands else None

    def amend(self, index: int, deed: AnyDeed, dice: Iterable[Given]) -> Refusal | None:
        """Resolve the attack at this index of the log again, with these dice."""
        if self.gesture:
            return WAITING
        before = self.encounter.history.log[index].before
        return self._advance(Gesture(before, [_checked(deed)], amends=index, given=list(dice)))

    def answer(self, answer: Given | str) -> Refusal | None:
        gesture = self.gesture
        if gesture is None:
            return None
        if isinstance(answer, Given):
            answer.check()
            gesture.given.insert(len(amend.dice_of(gesture.lines)), answer)
        elif isinstance(gesture.question, Choice):
            gesture.choices.append((gesture.question.key, schema.clean_text(answer, long=True)))
        return self._advance(gesture)

    def cancel(self) -> None:
        if self.gesture:
            self.gesture = None
            self.asked.emit()

    def _advance(self, gesture: Gesture) -> Refusal | None:
        self.cancel()
        while gesture.commands:
            real = {fighter.id for fighter in gesture.fight.fighters if fighter.real_dice}
            tape = Tape(gesture.given, gesture.choices, real=real)
            try:
                record = perform(gesture.fight, gesture.commands[0], tape)
            except QuestionError as stop:
                gesture.question, gesture.lines, gesture.given = stop.question, tape.lines, tape.rewound()
                self.gesture = gesture
                self.asked.emit()
                return None
            if isinstance(record, Refusal):
                return record
            gesture.records.append(record)
            gesture.commands, gesture.given, gesture.choices = gesture.commands[1:], [], []
            if gesture.commands:
                gesture.fight = applied(gesture.fight, record)
        if gesture.amends is None:
            step: Step | Refusal = Step(tuple(gesture.records), label=gesture.label)
        else:
            step = amend.amended(self.encounter, gesture.amends, gesture.records[0])
        if isinstance(step, Refusal):
            return step
        self._push(step)
        return None

    def _push(self, step: Step) -> None:
        stack = self.stack
        self._apply(Push(self.encounter.id, step))
        stack.push(_undo_command(step))
        self._show_present()
        self.pushed.emit(self.encounter.history.log[-len(step.records)])

    # History.

    @property
    def stack(self) -> QUndoStack:
        """The current encounter's undo stack. Its commands only carry names: the history follows its index."""
        encounter = self.encounter
        if encounter.id not in self._stacks:
            stack = self._stacks[encounter.id] = QUndoStack(self)
            for step in encounter.history.steps:
                stack.push(_undo_command(step))
            stack.setIndex(encounter.history.cursor)
            stack.setClean()
            stack.indexChanged.connect(self._follow)
            stack.cleanChanged.connect(self.modified_changed)
        return self._stacks[encounter.id]

    def _follow(self, index: int) -> None:
        current = self.session.current
        if current and self.sender() is self._stacks.get(current.id) and index != current.history.cursor:
            self._apply(Seek(current.id, index))
            self._show_present()

    def undo(self) -> None:
        """A step that is only half made is the first to be taken back."""
        if self.gesture:
            self.cancel()
        else:
            self.stack.undo()

    def rewind(self, entry: LogEntry) -> None:
        """Undo everything after an entry's step."""
        self.stack.setIndex(entry.step + 1)
        self._show_present()

    def peek(self, entry: LogEntry | None) -> None:
        """Show the fight as it stood after an entry or, with None, as it stands."""
        if entry is not self.peeked:
            self.cancel()
            self.peeked = entry
            self.changed.emit()

    def _show_present(self) -> None:
        self.cancel()
        self.peeked = None
        self.changed.emit()

    # The session.

    def load(self, session: Session, modified: bool = False) -> None:
        self.cancel()
        for stack in self._stacks.values():
            stack.blockSignals(True)
            stack.deleteLater()
        self.session, self._stacks, self.peeked = session, {}, None
        self.arrangements.clear()
        if modified:
            self.arrangements.resetClean()
        self.loaded.emit()
        self.switched.emit()
        self.listed.emit()
        self.modified_changed.emit()

    @property
    def modified(self) -> bool:
        return not all(stack.isClean() for stack in (self.arrangements, *self._stacks.values()))

    def mark_saved(self) -> None:
        for stack in (self.arrangements, *self._stacks.values()):
            stack.setClean()

    def add_encounter(self, title: str, start: AnyFight) -> None:
        self.insert(Encounter.new(title, start))

    def insert(self, encounter: Encounter) -> None:
        self.arrange(Insert(len(self.session.encounters), encounter.record()), f"add {encounter.title}")

    def arrange(self, change: Arrangement, name: str) -> None:
        """Change the list of encounters, in a way that can be taken back."""
        self.arrangements.push(_Arranged(self, self.rearrange(change), name))

    def rearrange(self, change: Arrangement) -> Arrangement:
        """Make a change to the list, and return the change that takes it back."""
        inverse = self.session.inverse(change)
        self._select(change)
        return inverse

    def undoing_drops(self) -> Encounter | None:
        """The encounter, played since it was added, that undoing the last change to the list would take away."""
        last = self.arrangements.command(self.arrangements.index() - 1)
        if isinstance(last, _Arranged) and isinstance(last.inverse, Delete):
            encounter = self.session.encounter(last.inverse.encounter)
            return encounter if encounter.history.steps else None
        return None

    def switch(self, encounter_id: str) -> None:
        if encounter_id != self.encounter.id:
            self._select(Switch(encounter_id))

    def _select(self, change: Change) -> None:
        before = self.session.current
        self._apply(change)
        if self.session.current is not before:
            self.peeked, self.gesture = None, None
            self.switched.emit()
        self.listed.emit()

    def _apply(self, change: Change) -> None:
        self.session.apply(change)
        self.applied.emit(change)


class _Arranged(Done):
    """A change to the list of encounters."""

    def __init__(self, controller: Controller, inverse: Arrangement, name: str) -> None:
        super().__init__(name)
        self._controller, self.inverse = controller, inverse

    def undo(self) -> None:
        self.inverse = self._controller.rearrange(self.inverse)


def _undo_command(step: Step) -> QUndoCommand:
    return QUndoCommand(step.name.replace("\n", " "))


def _checked(command: AnyCommand) -> AnyCommand:
    """A command from a view meets the same checks as a step in a file."""
    sheet = schema.sheet_of(command)
    del sheet["do"]
    return schema.read(type(command), sheet)
