"""Makes every change to the session. One action of the GM is one step of history and one QUndoCommand."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from fracas.core.command import AnyCommand, Refusal
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.dice.sources import Given
from fracas.errors import FracasError
from fracas.gameplay.next_step import follow_up
from fracas.gameplay.pending import PendingAction
from fracas.narration.log_text import step_name
from fracas.session.dropped import FEWEST, MOST_KEPT, Dropped
from fracas.session.history import LogEntry
from fracas.session.records import Step
from fracas.session.session import Change, Delete, Encounter, Insert, Push, Rename, Seek, Session, Shift, Switch
from fracas_ui.controller.undo import AppliedCommand
from fracas_ui.platform.settings import FORCED_MOVES
from fracas_ui.widgets.plain import caption, short

Arrangement = Insert | Delete | Rename | Shift
LOOKING_BACK = Refusal("You are looking back at the fight. Return to the present, or rewind to here.")
WAITING = Refusal("The card is waiting for an answer. Give it one, or press Esc to cancel.")


class Controller(QObject):
    change_applied = Signal(object)  # a Change, for the journal, before any view hears of it
    session_loaded = Signal()
    encounters_changed = Signal()
    encounter_switched = Signal()
    fight_changed = Signal()  # `shown`
    step_added = Signal(object)  # the first LogEntry of a new step that is no correction, after `fight_changed`
    steps_dropped = Signal(object)  # the Dropped, after `step_added`
    pending_changed = Signal()
    modified_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = Session()
        self.pending: PendingAction | None = None
        self.peeked: LogEntry | None = None
        self.undo_group = QUndoGroup(self)  # its active stack is the one that Undo and Redo work on
        self.list_stack = QUndoStack(self)  # changes to the list of encounters
        self.list_stack.cleanChanged.connect(self.modified_changed)
        self._stacks: dict[str, QUndoStack] = {}
        self._dropped: dict[str, list[Dropped]] = {}
        self._set_aside: dict[Encounter, PendingAction] = {}  # what waited as the GM turned to another encounter
        self._pending_stack = QUndoStack(self.undo_group)  # active while an action waits, so that Undo cancels it
        self._pending_stack.push(_undo_command("the unfinished action"))
        self._pending_stack.indexChanged.connect(self._cancel_if_undone)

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

    @property
    def busy(self) -> Refusal | None:
        """Why nothing can be done now, if that is so."""
        return LOOKING_BACK if self.peeked else WAITING if self.pending else None

    def play_turn(self, *, play_on: bool = False) -> Refusal | None:
        """Let the tactics play the rest of this turn or, with `play_on`, up to a player's. It is one step."""
        from fracas.gameplay.autoplay import AutoAction

        action = self.busy or AutoAction.playing(self.encounter, play_on=play_on)
        return action if isinstance(action, Refusal) else self._advance(action)

    def submit(self, *commands: AnyCommand, label: str = "", dice: Iterable[Given] = ()) -> Refusal | None:
        """Do commands as one step, or none of them. `dice` are already thrown.

        Raises BadInputError for a bad field.
        """
        if self.busy:
            return self.busy
        pending = PendingAction.of(self.encounter, commands, label, follow_up if FORCED_MOVES.get() else None)
        pending.given.extend(dice)
        return self._advance(pending) if commands else None

    def correct(self, step: Step) -> Refusal | None:
        """Take a correction of the log."""
        if self.pending:
            return WAITING
        self._push(step)
        return None

    def answer(self, answer: Given | str) -> Refusal | None:
        if self.pending is None:
            return None
        self.pending.answer(answer)
        return self._advance(self.pending)

    def cancel(self) -> None:
        if self.pending:
            self._set_pending(None)

    def _cancel_if_undone(self, index: int) -> None:
        if index == 0:
            self.cancel()

    def _set_pending(self, pending: PendingAction | None) -> None:
        self.pending = pending
        self._activate_stack()
        self.pending_changed.emit()

    def _advance(self, pending: PendingAction) -> Refusal | None:
        self.cancel()
        outcome = pending.advance()
        if isinstance(outcome, Refusal):
            return outcome
        if outcome is None:
            self._set_pending(pending)
        else:
            self._push(outcome)
        return None

    def _push(self, step: Step) -> None:
        history = self.encounter.history
        dropped = Dropped.after(history, history.cursor) if len(history.steps) - history.cursor >= FEWEST else None
        self._append(step)
        self._keep(dropped)
        self._show_present()
        if not step.replaces:
            self.step_added.emit(history.log[-len(step.records)])
        if dropped:
            self.steps_dropped.emit(dropped)

    def _append(self, step: Step) -> None:
        stack = self.stack
        self._apply(Push(self.encounter.id, step))
        stack.push(_undo_command(step_name(self.encounter.history, stack.index())))

    # History.

    @property
    def stack(self) -> QUndoStack:
        """The current encounter's undo stack. Its commands only carry names: the history follows its index."""
        encounter = self.encounter
        if encounter.id not in self._stacks:
            stack = self._stacks[encounter.id] = QUndoStack(self.undo_group)
            for index in range(len(encounter.history.steps)):
                stack.push(_undo_command(step_name(encounter.history, index)))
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

    def _activate_stack(self) -> None:
        if self.pending:
            self._pending_stack.setIndex(1)
            self._pending_stack.setActive()
        elif self.is_open:
            self.stack.setActive()
        elif active := self.undo_group.activeStack():
            active.setActive(False)

    @property
    def undo_name(self) -> str:
        """The full name of what Undo would take back, if anything."""
        stack = self.undo_group.activeStack()
        return stack.text(stack.index() - 1) if stack else ""

    def rewind(self, entry: LogEntry) -> None:
        """Undo everything after an entry's step."""
        self.stack.setIndex(entry.step + 1)
        self._show_present()

    @property
    def dropped(self) -> list[Dropped]:
        """What the GM can go back to in this encounter, the latest first."""
        return self._dropped.setdefault(self.encounter.id, [])

    def _keep(self, dropped: Dropped | None) -> None:
        if dropped and dropped.count:
            self.dropped[:] = [dropped, *self.dropped][:MOST_KEPT]

    def go_back_to(self, dropped: Dropped) -> None:
        """Do the dropped steps again. Those that took their place are kept in turn."""
        shared = dropped.shared_with(self.encounter.history.steps)
        self.dropped[:] = [each for each in self.dropped if each is not dropped]
        self._keep(Dropped.after(self.encounter.history, shared))
        self.stack.setIndex(shared)
        for step in dropped.steps[shared:]:
            self._append(step)
        self._show_present()

    def peek(self, entry: LogEntry | None) -> None:
        """Show the fight as it stood after an entry or, with None, as it stands."""
        if entry is not self.peeked:
            self.cancel()
            self.peeked = entry
            self.fight_changed.emit()

    def _show_present(self) -> None:
        self.cancel()
        self.peeked = None
        self.fight_changed.emit()

    # The session.

    def load(self, session: Session, modified: bool = False) -> None:
        self.cancel()
        for stack in self._stacks.values():
            stack.blockSignals(True)
            stack.deleteLater()
        self.session, self._stacks, self.peeked = session, {}, None
        self._set_aside, self._dropped = {}, {}
        self._activate_stack()
        self.list_stack.clear()
        if modified:
            self.list_stack.resetClean()
        self.session_loaded.emit()
        self.encounter_switched.emit()
        self.encounters_changed.emit()
        self.modified_changed.emit()

    @property
    def modified(self) -> bool:
        return not all(stack.isClean() for stack in (self.list_stack, *self._stacks.values()))

    def mark_saved(self) -> None:
        for stack in (self.list_stack, *self._stacks.values()):
            stack.setClean()

    def add_encounter(self, title: str, start: AnyFight) -> None:
        self.insert(Encounter.new(title, start))

    def insert(self, encounter: Encounter) -> None:
        self.session.pictures |= encounter.pictures
        self.arrange(Insert(len(self.session.encounters), encounter.record()), f"add {encounter.title}")

    def arrange(self, change: Arrangement, name: str) -> None:
        """Change the list of encounters, in a way that can be taken back."""
        self.list_stack.push(_Arranged(self, self.rearrange(change), name))

    def rearrange(self, change: Arrangement) -> Arrangement:
        """Make a change to the list, and return the change that takes it back."""
        inverse = self.session.inverse(change)
        self._select(change)
        return inverse

    def undoing_drops(self) -> Encounter | None:
        """The encounter, played since it was added, that undoing the last change to the list would take away."""
        last = self.list_stack.command(self.list_stack.index() - 1)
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
            if before and self.pending:
                self._set_aside[before] = self.pending
            self.peeked, self.pending = None, self._set_aside.pop(self.encounter, None) if self.is_open else None
            self._activate_stack()
            self.encounter_switched.emit()
        self.encounters_changed.emit()

    def _apply(self, change: Change) -> None:
        self.session.apply(change)
        self.change_applied.emit(change)


class _Arranged(AppliedCommand):
    """A change to the list of encounters."""

    def __init__(self, controller: Controller, inverse: Arrangement, name: str) -> None:
        super().__init__(f"{name}\n({caption(short(name, 44))})")
        self._controller, self.inverse = controller, inverse

    def undo(self) -> None:
        self.inverse = self._controller.rearrange(self.inverse)


def _undo_command(name: str) -> QUndoCommand:
    """Qt takes what follows the line break as the text for the Undo and Redo actions."""
    name = name.replace("\n", " ")
    return QUndoCommand(f"{name}\n“{caption(short(name, 62))}”")
