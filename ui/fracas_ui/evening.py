"""The Encounter menu's work: making, copying, ordering and deleting the session's encounters."""

import re
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from fracas import folders
from fracas.core.fight import AnyFight
from fracas.formats import encounter_file
from fracas.session.disk import write_atomic
from fracas.session.session import Delete, Insert, Shift, new_id
from fracas_ui.controller import Controller
from fracas_ui.library.shelf import Shelf
from fracas_ui.notice import Notice


class Evening(QObject):
    noticed = Signal(object)

    def __init__(self, controller: Controller, shelf: Shelf, window: QWidget) -> None:
        super().__init__(window)
        self._controller, self._shelf, self._window = controller, shelf, window

    def new(self) -> None:
        from fracas_ui.dialogs import encounter

        encounter.new(self._controller, self._window).pop_up()

    def next(self) -> None:
        from fracas_ui.dialogs import encounter

        encounter.following(self._controller, self._window).pop_up()

    @property
    def _place(self) -> int:
        return self._controller.session.encounters.index(self._controller.encounter)

    def duplicate(self) -> None:
        old = self._controller.encounter
        copy = replace(old.record(), id=new_id(), title=f"{old.title} (copy)")
        self._controller.arrange(Insert(self._place + 1, copy), f"duplicate {old.title}")

    def can_shift(self, step: int) -> bool:
        return self._controller.is_open and 0 <= self._place + step < len(self._controller.session.encounters)

    def shift(self, step: int) -> None:
        encounter = self._controller.encounter
        self._controller.arrange(Shift(encounter.id, self._place + step), f"move {encounter.title}")

    def delete(self) -> None:
        encounter = self._controller.encounter
        self._controller.arrange(Delete(encounter.id), f"delete {encounter.title}")
        self.noticed.emit(
            Notice(f"“{encounter.title}” is deleted.", (("Take it back", self._controller.arrangements.undo),))
        )

    def _start(self) -> AnyFight:
        """The fight as it was set up, before the first deed."""
        history = self._controller.encounter.history
        start = history.start
        for entry in history.log:
            if not entry.after.setting_up:
                break
            start = entry.after
        return start

    def keep(self) -> None:
        self.noticed.emit(Notice(self._shelf.keep_encounter(self._controller.encounter.title, self._start())))

    def write_file(self, *, start: bool) -> None:
        title, suffix = self._controller.encounter.title, encounter_file.SUFFIX
        stem = " ".join(re.findall(r"[\w'-]+", title[:60])) or "Encounter"
        suggestion = str(folders.documents() / f"{stem}{suffix}")
        name, _ = QFileDialog.getSaveFileName(self._window, "Export", suggestion, f"Encounter files (*{suffix})")
        if name:
            path = Path(name if Path(name).suffix else name + suffix)
            document = encounter_file.document_of(title, self._start() if start else self._controller.fight)
            write_atomic(path, encounter_file.text_of(document).encode())
            self.noticed.emit(Notice(f"The encounter is written to {path.name}."))
