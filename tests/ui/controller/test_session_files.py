import shutil
import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QPushButton, QWidget

from fracas import folders
from fracas.core.gm_commands import Note
from fracas.errors import FracasError
from fracas.games import GAMES
from fracas.session import file, journal
from fracas_ui.app import error_reporting
from fracas_ui.controller.session_controller import Controller
from fracas_ui.controller.session_files import SessionFiles
from support.evenings import AWKWARD, evening, state_of

EXAMPLE = GAMES["ludo"].examples()[0]


class Gm:
    """Answers each message box with a real click, and keeps what it said."""

    def __init__(self, qtbot):
        self.qtbot, self.answers, self.read = qtbot, [], []
        self.timer = QTimer(interval=1, timeout=self.look)
        self.timer.start()

    def look(self):
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            self.read.append(box.text())
            wanted = self.answers.pop(0) if self.answers else None
            buttons = [button for button in box.buttons() if button.text().replace("&", "") == wanted]
            if buttons and box.textFormat() == Qt.TextFormat.PlainText:
                self.qtbot.mouseClick(buttons[0], Qt.MouseButton.LeftButton)
            else:
                self.answers.append(f"no answer for: {box.text()}")
                box.reject()


class EncounterContext:
    """A window, as far as its files knows it."""

    def __init__(self, qtbot):
        self.widget = QWidget()
        qtbot.addWidget(self.widget)
        self.controller = Controller(self.widget)
        self.files = SessionFiles(self.controller, self.widget)

    def note(self, text="a note"):
        assert self.controller.submit(Note(text=text)) is None

    @property
    def state(self):
        return state_of(self.controller.session)

    def crash(self):
        """The system drops a dead process's lock, and leaves all else."""
        self.files._journal._current[1].release()


@pytest.fixture
def gm(qtbot):
    gm = Gm(qtbot)
    yield gm
    gm.timer.stop()
    assert gm.answers == []


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "evening.fracas"
    file.save(evening(), path)
    return path


@pytest.fixture
def context(qtbot, gm, path):
    context = EncounterContext(qtbot)
    assert context.files.open(path)
    return context


@pytest.fixture
def choose(monkeypatch):
    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    return choose


def test_save_asks_for_a_name_once_and_adds_the_suffix(qtbot, gm, tmp_path, choose):
    context = EncounterContext(qtbot)
    assert context.files.open(EXAMPLE)
    assert (context.files.path, context.controller.modified) == (None, True)
    choose("")
    assert not context.files.save()
    choose(tmp_path / "Night 1.5")
    with qtbot.waitSignal(context.files.path_changed):
        assert context.files.save()
    choose("")
    context.note()
    assert context.files.save()
    assert not context.controller.modified
    assert context.files.recent_files() == [tmp_path / "Night 1.5.fracas"]
    assert state_of(file.load(context.files.path)) == context.state


def test_a_name_that_gains_its_suffix_does_not_replace_a_file_unasked(qtbot, gm, path, choose):
    context, saved = EncounterContext(qtbot), path.read_bytes()
    context.files.open(EXAMPLE)
    choose(path.with_suffix(""))
    gm.answers = ["Cancel"]
    assert not context.files.save_as()
    assert path.read_bytes() == saved


def test_an_encounter_file_joins_the_open_session(context, path, choose):
    choose(EXAMPLE)
    assert context.files.open()
    assert (len(context.controller.session.encounters), context.files.path) == (4, path)


def test_unsaved_work_is_dropped_only_when_the_gm_says_so(context, gm, path):
    saved = context.state
    context.note()
    played = context.state
    gm.answers = ["Cancel", "Cancel"]
    assert not context.files.new_session()
    assert not context.files.open(path)
    assert context.state == played
    gm.answers = ["Discard"]
    assert context.files.open(path)
    assert context.state == saved
    assert context.files.new_session()
    assert (context.files.path, context.controller.is_open) == (None, False)


def test_saving_on_the_way_to_opening_the_same_file_opens_what_was_saved(context, gm, path):
    context.note()
    played, gm.answers = context.state, ["Save"]
    assert context.files.open(path)
    assert context.state == played


@pytest.mark.parametrize(("name", "cause"), [("<b>.fracas", "cut short"), ("bad.toml", "not valid TOML")])
def test_a_bad_file_says_why_and_leaves_the_fight_alone(context, gm, path, name, cause):
    context.note()
    played, bad = context.state, path.with_name(name)
    bad.write_bytes(path.read_bytes()[:900])
    gm.answers = ["OK"]
    assert not context.files.open(bad)
    assert name in gm.read[0] and cause in gm.read[0]
    assert (context.state, context.files.path, context.controller.modified) == (played, path, True)


def test_a_failed_save_keeps_the_work_open_and_offers_another_place(context, gm, path, choose):
    context.note()
    path.chmod(0o444)
    gm.answers = ["Save", "Cancel"]
    assert not context.files.may_discard()
    assert "read-only" in gm.read[1] and context.controller.modified
    choose(path.with_name("other.fracas"))
    gm.answers = ["Save as…"]
    assert context.files.save()
    assert state_of(file.load(path.with_name("other.fracas"))) == context.state


def test_a_second_window_never_overwrites_the_first_unasked(qtbot, context, gm, path, choose):
    other = EncounterContext(qtbot)
    other.files.open(path)
    other.note("theirs")
    assert other.files.save()
    context.note("mine")
    choose(path)
    gm.answers = ["Cancel", "Cancel"]
    assert not context.files.save()
    assert not context.files.save_as()
    assert "changed by another window" in gm.read[0]
    assert state_of(file.load(path)) == other.state
    gm.answers = ["Replace"]
    assert context.files.save()
    assert state_of(file.load(path)) == context.state
    assert state_of(file.load(context.files.earlier_versions()[0][1])) == other.state


def test_another_window_s_work_is_not_replaced_if_no_copy_can_be_kept(context, gm, path):
    theirs = file.encode(evening(seed=2))
    path.write_bytes(theirs)
    folders.data().write_text("a file stands where the folder should")
    gm.answers = ["Replace", "Cancel"]
    assert not context.files.save()
    assert path.read_bytes() == theirs


def test_an_earlier_version_is_restored_as_unsaved_work(context, path):
    first = context.state
    context.note()
    context.files.save()
    second = context.state
    [(label, version)] = context.files.earlier_versions()
    assert label.startswith("Saved ")
    assert context.files.restore(version)
    assert (context.state, context.controller.modified, context.files.path) == (first, True, path)
    assert state_of(file.load(path)) == second
    assert context.files.save()
    assert state_of(file.load(context.files.earlier_versions()[0][1])) == second


def test_recent_files_are_few_latest_first_and_still_there(context, path):
    copies = [shutil.copy(path, path.with_name(f"{number}, Ñu.fracas")) for number in range(10)]
    for copy in (*copies, copies[5]):
        context.files.open(copy)
    copies[9].unlink()
    assert context.files.recent_files() == [copies[number] for number in (5, 8, 7, 6, 4, 3, 2)]


def test_each_action_undo_and_redo_is_journalled_before_it_is_shown(context):
    [book], seen = journal.journals(), []
    context.controller.changed.connect(lambda: seen.append(state_of(journal.recover(book).session) == context.state))
    context.note()
    context.controller.stack.undo()
    context.controller.stack.redo()
    assert seen == [True] * 3


def test_work_is_recovered_after_a_crash_and_again_after_another(qtbot, context, gm, path):
    context.note(AWKWARD)
    for _ in range(2):
        played = context.state
        context.crash()
        context, gm.answers = EncounterContext(qtbot), ["Recover"]
        assert context.files.offer_recovery()
        assert (context.state, context.files.path, context.controller.modified) == (played, path, True)
        assert len(journal.journals()) == 1
    assert AWKWARD in gm.read[0] and path.name in gm.read[0]
    assert context.files.save()
    context.files.close()
    assert list(journal.folder().iterdir()) == []


def test_recovery_can_be_put_off_or_declined(qtbot, context, gm):
    context.note()
    context.crash()
    for answer, left in (("Not now", 1), ("Discard", 0)):
        gm.answers = [answer]
        assert not EncounterContext(qtbot).files.offer_recovery()
        assert len(journal.journals()) == left


def test_a_lock_that_a_power_cut_left_empty_does_not_hide_the_journal(qtbot, context, gm):
    context.note()
    context.crash()
    journal.journals()[0].with_suffix(".lock").touch()
    gm.answers = ["Recover"]
    assert EncounterContext(qtbot).files.offer_recovery()


def test_a_running_window_s_journal_is_not_offered(qtbot, context, gm):
    context.note()
    assert not EncounterContext(qtbot).files.offer_recovery()
    assert (gm.read, len(journal.journals())) == ([], 1)


def test_nothing_is_offered_when_all_was_saved(qtbot, context, gm):
    context.note()
    context.files.save()
    context.crash()
    assert not EncounterContext(qtbot).files.offer_recovery()
    assert (gm.read, journal.journals()) == ([], [])


def test_a_damaged_journal_is_kept_until_the_gm_discards_it(qtbot, context, gm):
    context.note()
    context.crash()
    [book] = journal.journals()
    book.write_bytes(b"x" + book.read_bytes())
    gm.answers = ["Not now"]
    assert not EncounterContext(qtbot).files.offer_recovery()
    assert "cannot be recovered" in gm.read[0] and book.exists()


def test_a_journal_that_cannot_be_written_warns_once_and_catches_up(qtbot, gm):
    folders.state().write_text("a file stands where the folder should")
    context, warnings = EncounterContext(qtbot), []
    context.files.warned.connect(warnings.append)
    context.files.open(EXAMPLE)
    context.note()
    context.note()
    assert len(warnings) == 1 and "journal cannot be written" in warnings[0]
    folders.state().unlink()
    context.note()
    assert state_of(journal.recover(journal.journals()[0]).session) == context.state
    assert not EncounterContext(qtbot).files.offer_recovery()


@pytest.fixture
def guarded(context, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    error_reporting.install(context.widget)
    return context


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_told_once(qtbot, guarded, gm):
    before, button = guarded.state, QPushButton(guarded.widget)
    button.clicked.connect(lambda: {}["<b>slip</b>"])
    gm.answers = ["OK"]
    button.click()
    button.click()
    qtbot.waitUntil(lambda: bool(gm.read))
    [text] = gm.read
    assert "fight is intact" in text and "<b>slip</b>" in text and str(error_reporting.log_file()) in text
    assert "Traceback" not in text
    assert error_reporting.log_file().read_text().count("Traceback") == 2
    assert guarded.state == before


@pytest.mark.qt_no_exception_capture
def test_an_error_meant_for_the_gm_is_told_as_it_is(qtbot, guarded, gm):
    def refuse():
        raise FracasError("There is no room.")

    gm.answers = ["OK"]
    thread = threading.Thread(target=refuse)
    thread.start()
    thread.join()
    qtbot.waitUntil(lambda: gm.read == ["There is no room."])
    assert not error_reporting.log_file().exists()
