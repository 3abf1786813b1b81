"""The File menu's work: opening, saving and recovering, with a question before anything is dropped."""

import os
import re
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

import fracas_resources
from fracas.errors import FracasError
from fracas.formats import encounter_file
from fracas.formats.play import play_file
from fracas.session import backups, file
from fracas.session.disk import read_bytes
from fracas.session.journal import Origin
from fracas.session.party import next_session
from fracas.session.session import Session
from fracas_ui.controller import recovery
from fracas_ui.controller.session_controller import Controller
from fracas_ui.platform.settings import Preference
from fracas_ui.widgets import plain
from fracas_ui.widgets.files import ask_open_path, ask_save_path, usual_folder

RECENT = Preference("files/recent", list[str]())
MOST_RECENT = 8
OPENABLE = f"Sessions and encounters (*{file.SUFFIX} *{encounter_file.SUFFIX});;All files (*)"
SAVE, DISCARD, ELSEWHERE, REPLACE = "Save", "Discard", "Save as…", "Replace"
EARLIER = "Open the earlier version"


class SessionFiles(QObject):
    """Each method that returns a bool says whether the thing was done; where it was not, the GM has been told why."""

    warned = Signal(str)
    path_changed = Signal()
    recovered = Signal()

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._window = controller, parent
        self._origin = Origin()
        self._arriving: tuple[Origin, recovery.Salvage | None] = (Origin(), None)
        self._journal = recovery.JournalWriter(self)
        self._journal.failed.connect(self.warned)
        controller.change_applied.connect(self._journal.record)
        controller.session_loaded.connect(self._loaded)
        self._loaded()

    @property
    def path(self) -> Path | None:
        return self._origin.file

    def close(self) -> None:
        self._journal.stop()

    # Opening.

    def new_session(self) -> bool:
        return self.may_discard() and self._load(Session(), Origin())

    def start_next_session(self) -> bool:
        """Write next week's file, and open it. This week's is saved only if the GM says so, and is never replaced."""
        if not self.may_discard():
            return False
        folder, stem = (self.path.parent, _following(self.path.stem)) if self.path else (self._folder(), "Session 2")
        while os.path.lexists(folder / f"{stem}{file.SUFFIX}"):
            stem = _following(stem)
        path = ask_save_path(self._window, "Save the next session", stem, file.SUFFIX, "Sessions", folder)
        if path is None:
            return False
        try:
            if self._is_own(path):
                raise FracasError(f"“{path.name}” is this session's own file. Choose another name.")
            stamp = file.save(session := next_session(self._controller.session), path)
        except FracasError as error:
            plain.tell(self._window, "The next session was not started.", str(error))
            return False
        self._remember(path)
        return self._load(session, Origin(os.fsencode(path), stamp))

    def _is_own(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def reads(self, path: Path) -> bool:
        return path.suffix.lower() in (file.SUFFIX, encounter_file.SUFFIX)

    def open(self, path: Path | None = None) -> bool:
        """A session replaces the open one, and an encounter file is added to it."""
        if path is None:
            path = ask_open_path(self._window, "Open", OPENABLE, self._folder())
            return path is not None and self.open(path)
        path = path.absolute()
        try:
            if path.suffix.lower() == encounter_file.SUFFIX:
                self._add_encounter(path)
            elif not self._open_session(path):
                return False
        except FracasError as error:
            return self._offer_earlier(path, error)
        self._remember(path)
        self.path_changed.emit()
        return True

    def _offer_earlier(self, path: Path, error: FracasError) -> bool:
        """A session that cannot be opened may have an earlier version that can."""
        text = "That file could not be opened."
        for version in backups.earlier(path):
            try:
                session = file.load(version.file)
            except FracasError:
                continue
            detail = (
                f"{error}\n\nFracas has kept the version of {version.saved:{recovery.WHEN}}. Once it is open, "
                "any older ones are under File, Restore an earlier version. The file itself is left as it is."
            )
            wanted = plain.ask(self._window, text, EARLIER, detail=detail) and self.may_discard()
            return bool(wanted) and self._load(session, Origin(os.fsencode(path)), unsaved=True)
        plain.tell(self._window, text, str(error))
        return False

    def _add_encounter(self, path: Path) -> None:
        """An example that is only looked at is no work to be saved."""
        untouched = not self._controller.modified and not self.path
        self._controller.insert(play_file(path).encounter)
        if untouched and path in self._controller.game.examples():
            self._controller.mark_saved()

    def _open_session(self, path: Path) -> bool:
        (session, stamp), before = file.load_stamped(path), self._origin
        if not self.may_discard():
            return False
        if self._origin != before:  # the question led to a save, perhaps of this very file
            session, stamp = file.load_stamped(path)
        return self._load(session, Origin(os.fsencode(path), stamp))

    def may_discard(self) -> bool:
        if not self._controller.modified:
            return True
        name = f"“{self.path.name}”" if self.path else "this session"
        detail = "Changes that you discard cannot be recovered."
        answer = plain.ask(self._window, f"Save the changes to {name}?", SAVE, DISCARD, detail=detail)
        return self.save() if answer == SAVE else answer == DISCARD

    def _load(
        self, session: Session, origin: Origin, unsaved: bool = False, old: recovery.Salvage | None = None
    ) -> bool:
        self._arriving = (origin, old)
        self._controller.load(session, unsaved)
        return True

    def _loaded(self) -> None:
        (self._origin, old), self._arriving = self._arriving, (Origin(), None)
        self._journal.follow(self._controller.session, self._origin, self._controller.modified, old)
        self.path_changed.emit()

    # Saving.

    def save(self) -> bool:
        return self._save(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        encounters = self._controller.session.encounters
        stem = self.path.stem if self.path else encounters[0].title if encounters else "Session"
        folder = self.path.parent if self.path else self._folder()
        path = ask_save_path(self._window, "Save the session", stem, file.SUFFIX, "Sessions", folder)
        return path is not None and self._save(path)

    def _save(self, path: Path, overrule: bool = False) -> bool:
        own = self._is_own(path)
        try:
            if overrule:  # the GM was promised this copy, so the save waits on it
                backups.keep(path, read_bytes(path, file.MAX_BYTES))
            stamp = file.save(self._controller.session, path, self._origin.stamp if own and not overrule else None)
        except file.ConflictError as error:
            detail = "Save under another name to keep both. If you replace it, it is kept as an earlier version."
            answer = plain.ask(self._window, str(error), ELSEWHERE, REPLACE, detail=detail)
            return self._save(path, overrule=True) if answer == REPLACE else bool(answer) and self.save_as()
        except FracasError as error:
            detail = "Your work is still open, and is not saved."
            return bool(plain.ask(self._window, str(error), ELSEWHERE, detail=detail)) and self.save_as()
        self._origin = Origin(os.fsencode(path), stamp)
        self._journal.record(self._origin)
        self._controller.mark_saved()
        self._remember(path)
        self.path_changed.emit()
        return True

    # Recent files and earlier versions.

    def recent_files(self) -> list[Path]:
        return [Path(name) for name in self._recent() if os.path.isfile(name)]  # noqa: PTH113 - never raises

    def _recent(self) -> list[str]:
        return [str(name) for name in RECENT.get()]

    def _remember(self, path: Path) -> None:
        if not path.is_relative_to(fracas_resources.ROOT):
            RECENT.set(list(dict.fromkeys([str(path), *self._recent()]))[:MOST_RECENT])

    def _folder(self) -> Path:
        return next((path.parent for path in self.recent_files()), usual_folder())

    def earlier_versions(self) -> list[tuple[str, Path]]:
        found = backups.earlier(self.path) if self.path else []
        return [(f"Saved {version.saved:{recovery.WHEN}}", version.file) for version in found]

    def restore(self, version: Path) -> bool:
        """Open an earlier version as unsaved work. The file does not change until it is saved."""
        try:
            session = file.load(version)
        except FracasError as error:
            plain.tell(self._window, "That version could not be restored.", str(error))
            return False
        return self.may_discard() and self._load(session, self._origin, unsaved=True)

    # After a crash.

    def start(self, path: Path | None) -> None:
        """Offer any crashed work, then open the file that Fracas was started with, unless that is what came back."""
        recovered = self.offer_recovery()
        if path and not (recovered and self._came_from(path)):
            self.open(path)

    def _came_from(self, path: Path) -> bool:
        if path.suffix.lower() != encounter_file.SUFFIX:
            return self._is_own(path)
        try:
            fresh = play_file(path).encounter
        except FracasError:
            return False
        return any(
            each.game is fresh.game and (each.title == fresh.title or each.history.start == fresh.history.start)
            for each in self._controller.session.encounters
        )

    def offer_recovery(self) -> bool:
        for claim in recovery.abandoned():
            if found := recovery.offer(self._window, claim):
                if self.may_discard():
                    self._load(found.session, found.origin, unsaved=True, old=(found, claim))
                    self.recovered.emit()
                    return True
                claim.release()
        return False


def _following(stem: str) -> str:
    """“Week 10” after “Week 09”, and “Raid 2” after “Raid”."""
    number = re.search(r"[0-9]{1,4}$", stem)
    return f"{stem[: number.start()]}{int(number[0]) + 1:0{len(number[0])}}" if number else f"{stem} 2"
