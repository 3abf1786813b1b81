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

MARKUP = "&lt;b&gt;" if sys.platform == "win32" else "<b>"  # as much of it as a file's name may hold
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


class Window:
    """A window, with only what SessionFiles needs."""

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
def window(qtbot, gm, path):
    window = Window(qtbot)
    assert window.files.open(path)
    return window


@pytest.fixture
def choose(monkeypatch):
    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    return choose


def test_save_asks_for_a_name_once_and_adds_the_suffix(qtbot, gm, tmp_path, choose):
    window = Window(qtbot)
    assert window.files.open(EXAMPLE)
    window.controller.submit(Note(text="It begins"))
    assert (window.files.path, window.controller.modified) == (None, True)
    choose("")
    assert not window.files.save()
    choose(tmp_path / "Night 1.5")
    with qtbot.waitSignal(window.files.path_changed):
        assert window.files.save()
    choose("")
    window.note()
    assert window.files.save()
    assert not window.controller.modified
    assert window.files.recent_files() == [tmp_path / "Night 1.5.fracas"]
    assert state_of(file.load(window.files.path)) == window.state


def test_a_name_that_gains_its_suffix_does_not_replace_a_file_unasked(qtbot, gm, path, choose):
    window, saved = Window(qtbot), path.read_bytes()
    window.files.open(EXAMPLE)
    choose(path.with_suffix(""))
    gm.answers = ["Cancel"]
    assert not window.files.save_as()
    assert path.read_bytes() == saved


def test_an_encounter_file_joins_the_open_session(window, path, choose):
    choose(EXAMPLE)
    assert window.files.open()
    assert (len(window.controller.session.encounters), window.files.path) == (4, path)


def test_unsaved_work_is_dropped_only_when_the_gm_says_so(window, gm, path):
    saved = window.state
    window.note()
    played = window.state
    gm.answers = ["Cancel", "Cancel"]
    assert not window.files.new_session()
    assert not window.files.open(path)
    assert window.state == played
    gm.answers = ["Discard"]
    assert window.files.open(path)
    assert window.state == saved
    assert window.files.new_session()
    assert (window.files.path, window.controller.is_open) == (None, False)


def test_saving_on_the_way_to_opening_the_same_file_opens_what_was_saved(window, gm, path):
    window.note()
    played, gm.answers = window.state, ["Save"]
    assert window.files.open(path)
    assert window.state == played


@pytest.mark.parametrize(("name", "cause"), [(f"{MARKUP}.fracas", "cut short"), ("bad.toml", "not valid TOML")])
def test_a_bad_file_says_why_and_leaves_the_fight_alone(window, gm, path, name, cause):
    window.note()
    played, bad = window.state, path.with_name(name)
    bad.write_bytes(path.read_bytes()[:900])
    gm.answers = ["OK"]
    assert not window.files.open(bad)
    assert name in gm.read[0] and cause in gm.read[0]
    assert (window.state, window.files.path, window.controller.modified) == (played, path, True)


def test_a_failed_save_keeps_the_work_open_and_offers_another_place(window, gm, path, choose):
    window.note()
    path.chmod(0o444)
    gm.answers = ["Save", "Cancel"]
    assert not window.files.may_discard()
    assert "read-only" in gm.read[1] and window.controller.modified
    choose(path.with_name("other.fracas"))
    gm.answers = ["Save as…"]
    assert window.files.save()
    assert state_of(file.load(path.with_name("other.fracas"))) == window.state


def test_a_second_window_never_overwrites_the_first_unasked(qtbot, window, gm, path, choose):
    other = Window(qtbot)
    other.files.open(path)
    other.note("theirs")
    assert other.files.save()
    window.note("mine")
    choose(path)
    gm.answers = ["Cancel", "Cancel"]
    assert not window.files.save()
    assert not window.files.save_as()
    assert "changed by another window" in gm.read[0]
    assert state_of(file.load(path)) == other.state
    gm.answers = ["Replace"]
    assert window.files.save()
    assert state_of(file.load(path)) == window.state
    assert state_of(file.load(window.files.earlier_versions()[0][1])) == other.state


def test_another_window_s_work_is_not_replaced_if_no_copy_can_be_kept(window, gm, path):
    theirs = file.encode(evening(seed=2))
    path.write_bytes(theirs)
    folders.data().write_text("a file stands where the folder should")
    gm.answers = ["Replace", "Cancel"]
    assert not window.files.save()
    assert path.read_bytes() == theirs


def test_an_earlier_version_is_restored_as_unsaved_work(window, path):
    first = window.state
    window.note()
    window.files.save()
    second = window.state
    [(label, version)] = window.files.earlier_versions()
    assert label.startswith("Saved ")
    assert window.files.restore(version)
    assert (window.state, window.controller.modified, window.files.path) == (first, True, path)
    assert state_of(file.load(path)) == second
    assert window.files.save()
    assert state_of(file.load(window.files.earlier_versions()[0][1])) == second


def test_recent_files_are_few_latest_first_and_still_there(window, path):
    copies = [shutil.copy(path, path.with_name(f"{number}, Ñu.fracas")) for number in range(10)]
    for copy in (*copies, copies[5]):
        window.files.open(copy)
    copies[9].unlink()
    assert window.files.recent_files() == [copies[number] for number in (5, 8, 7, 6, 4, 3, 2)]


def test_each_action_undo_and_redo_is_journalled_before_it_is_shown(window):
    [book], seen = journal.journals(), []
    window.controller.fight_changed.connect(
        lambda: seen.append(state_of(journal.recover(book).session) == window.state)
    )
    window.note()
    window.controller.stack.undo()
    window.controller.stack.redo()
    assert seen == [True] * 3


def test_work_is_recovered_after_a_crash_and_again_after_another(qtbot, window, gm, path):
    window.note(AWKWARD)
    for _ in range(2):
        played = window.state
        window.crash()
        window, gm.answers = Window(qtbot), ["Recover"]
        assert window.files.offer_recovery()
        assert (window.state, window.files.path, window.controller.modified) == (played, path, True)
        assert len(journal.journals()) == 1
    assert AWKWARD in gm.read[0] and path.name in gm.read[0]
    assert window.files.save()
    window.files.close()
    assert list(journal.folder().iterdir()) == []


def test_recovery_can_be_put_off_or_declined(qtbot, window, gm):
    window.note()
    window.crash()
    for answer, left in (("Not now", 1), ("Discard", 0)):
        gm.answers = [answer]
        assert not Window(qtbot).files.offer_recovery()
        assert len(journal.journals()) == left


def test_a_lock_that_a_power_cut_left_empty_does_not_hide_the_journal(qtbot, window, gm):
    window.note()
    window.crash()
    journal.journals()[0].with_suffix(".lock").touch()
    gm.answers = ["Recover"]
    assert Window(qtbot).files.offer_recovery()


def test_a_running_window_s_journal_is_not_offered(qtbot, window, gm):
    window.note()
    assert not Window(qtbot).files.offer_recovery()
    assert (gm.read, len(journal.journals())) == ([], 1)


def test_nothing_is_offered_when_all_was_saved(qtbot, window, gm):
    window.note()
    window.files.save()
    window.crash()
    assert not Window(qtbot).files.offer_recovery()
    assert (gm.read, journal.journals()) == ([], [])


def test_a_damaged_journal_is_kept_until_the_gm_discards_it(qtbot, window, gm):
    window.note()
    window.crash()
    [book] = journal.journals()
    book.write_bytes(b"x" + book.read_bytes())
    gm.answers = ["Not now"]
    assert not Window(qtbot).files.offer_recovery()
    assert "cannot be recovered" in gm.read[0] and book.exists()


def test_a_journal_that_cannot_be_written_warns_once_and_catches_up(qtbot, gm):
    folders.state().write_text("a file stands where the folder should")
    window, warnings = Window(qtbot), []
    window.files.warned.connect(warnings.append)
    window.files.open(EXAMPLE)
    window.note()
    window.note()
    assert len(warnings) == 1 and "journal cannot be written" in warnings[0]
    folders.state().unlink()
    window.note()
    assert state_of(journal.recover(journal.journals()[0]).session) == window.state
    assert not Window(qtbot).files.offer_recovery()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let a held lock be deleted")
def test_a_cleared_state_folder_gets_its_lock_back_and_a_later_failure_warns_again(qtbot, gm):
    window, warnings = Window(qtbot), []
    window.files.warned.connect(warnings.append)
    window.files.open(EXAMPLE)
    for expected in (1, 2):
        shutil.rmtree(folders.state())
        window.note()
        assert not Window(qtbot).files.offer_recovery()  # and nothing is asked
        shutil.rmtree(folders.state())
        folders.state().write_text("a file stands where the folder should")
        window.note()
        assert len(warnings) == expected
        folders.state().unlink()
        window.note()


@pytest.mark.parametrize(("started_with", "encounters"), [(EXAMPLE, 1), (GAMES["ludo"].examples()[1], 2)])
def test_the_same_command_after_a_crash_gives_the_recovered_fight_alone(qtbot, gm, started_with, encounters):
    first, second = Window(qtbot), Window(qtbot)
    first.files.start(EXAMPLE)
    first.note()
    first.crash()
    gm.answers = ["Recover"]
    second.files.start(started_with)
    assert len(second.controller.session.encounters) == encounters
    assert (second.state == first.state) == (encounters == 1)


def test_a_cut_file_offers_its_earlier_versions(qtbot, gm, path):
    first, second, states = Window(qtbot), Window(qtbot), []
    first.files.open(path)
    for _ in range(3):
        first.note()
        first.files.save()
        states.append(first.state)
    path.write_bytes(cut := path.read_bytes()[:500])
    gm.answers = ["Cancel", "Open the earlier version"]
    assert not second.files.open(path)
    assert second.files.open(path)
    assert "cut short" in gm.read[-1]
    assert (second.state, second.controller.modified, path.read_bytes()) == (states[1], True, cut)
    assert len(second.files.earlier_versions()) == 3


@pytest.fixture
def guarded(window, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    error_reporting.install(window.widget)
    return window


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
