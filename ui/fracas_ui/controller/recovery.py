"""A window's journal, and those that crashed windows left. A lock beside each says whether its window still runs."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtWidgets import QWidget

from fracas.errors import FracasError
from fracas.narration.log_text import summary
from fracas.session import journal
from fracas.session.journal import Journal, Origin, Recovered
from fracas.session.session import Change, Session
from fracas_ui.widgets import plain

WHEN = "%a %d %b %Y at %H:%M:%S"
RECOVER, DISCARD, LATER = "Recover", "Discard", "Not now"


class Claim:
    """A lock on one journal. The system releases it when the process ends, even in a crash."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # a lock never goes stale by age

    def take(self) -> bool:
        # After a power cut a lock may be empty, or name a process number that is in use again. Qt refuses to
        # remove one that a live process holds.
        lock = self._lock
        if lock.isLocked() and not os.path.lexists(lock.fileName()):  # somebody cleared the folder out
            lock.unlock()
        return lock.isLocked() or lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        journal.discard(self.path)
        self.release()


Salvage = tuple[Recovered, Claim]


def abandoned() -> Iterator[Claim]:
    """The journals of windows that did not close, the latest first. Each must be released or discarded."""
    for path in journal.journals():
        claim = Claim(path)
        if claim.take() and path.exists():
            yield claim
        else:
            claim.release()


def offer(window: QWidget, claim: Claim) -> Recovered | None:
    """The journal's work, if it has any and the GM wants it. Otherwise the claim is given up."""
    try:
        found = journal.recover(claim.path)
    except FracasError as error:
        text = "Fracas did not close properly, and its journal cannot be recovered."
        answer = plain.ask(window, text, LATER, DISCARD, detail=f"{claim.path}: {error}.")
    else:
        answer = DISCARD
        if found and (found.unsaved or found.lost > 1):
            text, detail = "Fracas did not close properly. Recover your unsaved work?", _account(found, claim.path)
            answer = plain.ask(window, text, RECOVER, DISCARD, detail=detail, cancel=LATER)
        if answer == RECOVER:
            return found
    if answer == DISCARD:
        claim.discard()
    claim.release()
    return None


def _account(found: Recovered, path: Path) -> str:
    name, current = found.origin.file.name if found.origin.file else "never saved", found.session.current
    lines = [f"Session: {name}", f"Last played: {datetime.fromtimestamp(path.stat().st_mtime):{WHEN}}"]
    if current:
        lines.append(f"Encounter: {plain.short(current.title, 60)}, round {current.fight.round}")
        lines += [f"Last action: {plain.short(summary(entry), 100)}" for entry in current.history.log[-1:]]
    if found.lost:
        lost = "change after that was" if found.lost == 1 else "changes after that were"
        lines.append(f"{found.lost:,} {lost} damaged, and cannot be recovered.")
    return "\n".join(lines)


class JournalWriter(QObject):
    """Journals whichever session is open. When that stops working, it says so once, and play goes on."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: tuple[Journal, Claim] | None = None
        self._warned = False

    def follow(self, session: Session, origin: Origin, unsaved: bool, old: Salvage | None) -> None:
        self.stop()
        if old:
            found, claim = old
            self._current = (Journal.resume(claim.path, found), claim)
        else:
            book = Journal(session, origin, unsaved)
            self._current = (book, Claim(book.path))
        if session.encounters:  # its start is written now, so that the first attack does not wait for it
            self.record(None)

    def record(self, change: Change | Origin | None) -> None:
        if self._current is None:
            return
        book, claim = self._current
        with suppress(OSError):  # the journal's own write will name the cause
            book.path.parent.mkdir(parents=True, exist_ok=True)
            claim.take()
        try:
            if change is None:
                book.flush()
            else:
                book.record(change)
            self._warned = False
        except FracasError as error:
            if not self._warned:
                self._warned = True
                self.failed.emit(f"{error} Play goes on, but a crash could lose what you have not saved.")

    def stop(self) -> None:
        """The session was saved or given up, so there is nothing to recover."""
        if self._current:
            self._current[1].discard()
            self._current = None
