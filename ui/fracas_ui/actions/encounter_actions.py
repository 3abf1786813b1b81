"""The Encounter menu's work: making, copying, ordering and deleting the session's encounters."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from fracas.core.game import AnyGame
from fracas.formats import encounter_file
from fracas.grammar import counted
from fracas.session.disk import write_atomic
from fracas.session.session import Delete, Insert, Shift, new_id
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.session_controller import Controller
from fracas_ui.controller.session_files import SessionFiles
from fracas_ui.widgets import plain
from fracas_ui.widgets.files import ask_save_path
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import pop_up


class EncounterActions(QObject):
    notice_posted = Signal(object)

    def __init__(self, controller: Controller, library_controller: LibraryController, window: QWidget) -> None:
        super().__init__(window)
        self._controller, self._library_controller, self._window = controller, library_controller, window

    def new(self) -> None:
        from fracas_ui.dialogs import encounter

        pop_up(encounter.new(self._controller, self._window))

    def new_game(self, game: AnyGame) -> None:
        from fracas_ui.games import views_of

        pop_up(views_of(game).new_game(self._controller, self._window))

    def next(self) -> None:
        from fracas_ui.dialogs import encounter

        pop_up(encounter.following(self._controller, self._window))

    def next_session(self, files: SessionFiles) -> None:
        if files.start_next_session():
            session = self._controller.session
            members = sum(map(len, session.party.values()))
            party = f"a party of {members}" if members else "no party, since nobody is marked as run by a player"
            self.notice_posted.emit(
                Notice(f"The next session has {counted(len(session.encounters), 'encounter')} and {party}.")
            )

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
        self.notice_posted.emit(
            Notice(f"“{encounter.title}” is deleted.", (("Take it back", self._controller.list_stack.undo),))
        )

    def undo(self) -> None:
        if played := self._controller.undoing_drops():
            question = f"Undoing this takes “{played.title}” out of the session, with its log."
            if not plain.ask(self._window, question, "Take it out"):
                return
        self._controller.list_stack.undo()

    def keep(self) -> None:
        encounter = self._controller.encounter
        self.notice_posted.emit(
            Notice(
                self._library_controller.keep_encounter(encounter.title, encounter.history.prepared, encounter.pictures)
            )
        )

    def write_file(self, *, start: bool) -> None:
        encounter, suffix = self._controller.encounter, encounter_file.SUFFIX
        if path := ask_save_path(self._window, "Export the encounter", encounter.title, suffix, "Encounter files"):
            fight = encounter.history.prepared if start else encounter.fight
            document = encounter_file.document_of(encounter.title, fight, encounter.pictures)
            write_atomic(path, encounter_file.text_of(document).encode())
            self.notice_posted.emit(Notice(f"The encounter is written to {path.name}."))
