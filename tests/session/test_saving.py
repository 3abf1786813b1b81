import json
import os
import shutil
import stat
from contextlib import suppress
from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from fracas import folders
from fracas.errors import BadInputError, FracasError
from fracas.session import backups, disk, file
from fracas.session import session as sessions
from fracas.session.session import Encounter, Session
from fracas_ui.cli import main
from support.evenings import evening, example, note, state_of
from support.faults import PowerCut, failing

posix = pytest.mark.skipif(os.name != "posix", reason="modes, links and pipes")
GOOD = file.encode(evening())
BAD = {
    "blank": (b" \r\n", "is empty"),
    "cut": (GOOD[: len(GOOD) // 2], "cut short"),
    "other json": (b'{"name": "a spell list"}', "not a Fracas session"),
    "a library": (b'{"format": "fracas-library", "version": 1}', "not a Fracas session"),
    "a list": (b"[1, 2]", "not a Fracas session"),
    "text": (b'system = "ludo"', "not a Fracas session"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
    "utf-16": (GOOD.decode().encode("utf-16"), "UTF-16"),
    "cp1252": (GOOD.decode().encode("cp1252", "replace"), "not UTF-8"),
    "nested": (b'{"a":' * 200_000 + b"1" + b"}" * 200_000, "nested too deeply"),
    "newer": (b'{"format": "fracas-session", "version": 3, "encounters": 7}', "newer version"),
    "no version": (b'{"format": "fracas-session"}', "does not give its version"),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "evening.fracas"


@pytest.fixture
def session():
    return Session(example("ludo"))


def test_a_session_opens_as_it_was_saved_and_can_be_redone(path):
    session = evening()
    file.save(session, path)
    opened = file.load(path)
    assert state_of(opened) == state_of(session)
    for encounter in (*opened.encounters, *session.encounters):
        encounter.history.seek(encounter.history.cursor + 1)
    assert state_of(opened) == state_of(session)


def test_an_empty_session_opens(path):
    file.save(Session(), path)
    assert state_of(file.load(path)) == (None, [])


def test_a_file_that_an_editor_laid_out_with_a_bom_and_crlf_opens(path):
    text = json.dumps(json.loads(GOOD), indent=2, sort_keys=True, ensure_ascii=False)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert state_of(file.load(path)) == state_of(file.decode(GOOD))


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_never_rewritten(path, session, kind):
    data, cause = BAD[kind]
    path.write_bytes(data)
    with pytest.raises(BadInputError, match=f"evening.fracas: .*{cause}"):
        file.load(path)
    with pytest.raises(FracasError, match=f"was not replaced: .*{cause}"):
        file.save(session, path)
    assert path.read_bytes() == data


def test_an_empty_or_missing_file_or_a_folder_is_refused(path):
    with pytest.raises(BadInputError, match="could not be read"):
        file.load(path)
    with pytest.raises(BadInputError, match="could not be read"):
        file.load(path.parent)
    path.touch()
    with pytest.raises(BadInputError, match="is empty"):
        file.load(path)


def test_a_file_past_the_limit_is_refused(path):
    with path.open("wb") as stream:
        stream.truncate(file.MAX_BYTES + 1)
    with pytest.raises(BadInputError, match="limit of 500 MB"):
        file.load(path)


@pytest.mark.parametrize("game", ["ludo", "land-around", "secret-wars"])
def test_the_byte_limit_holds_as_many_attacks_as_a_session_may(game):
    [encounter] = [each for each in evening(steps=60).encounters if each.game.id == game]
    attacks = [step for step in encounter.history.steps if step.records[0].weapon and not step.replaces]
    average = sum(len(msgspec.json.encode(step)) for step in attacks) / len(attacks)
    assert average * sessions.MAX_ACTIONS * 1.5 < file.MAX_BYTES


def test_a_session_that_would_not_open_again_is_not_written(path, session, monkeypatch):
    file.save(session, path)
    saved = path.read_bytes()
    with pytest.raises(FracasError, match="would not open again"):
        file.save(Session(Encounter.new("Lost", replace(session.current.fight, turn="nobody"))), path)
    with pytest.raises(FracasError, match="not valid text"):
        file.save(Session(Encounter.new("\udcff", session.current.fight)), path)
    with pytest.raises(FracasError, match="1,000 encounters"):
        file.save(Session(*[session.current] * 1001), path)
    note(session, "one note too many")
    monkeypatch.setattr(file, "MAX_BYTES", len(saved))
    with pytest.raises(FracasError, match="holds at most"):
        file.save(session, path)
    assert path.read_bytes() == saved


def test_the_action_past_the_limit_is_refused_and_changes_nothing(session, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_ACTIONS", 2)
    note(session, "one")
    note(session, "two")
    with pytest.raises(FracasError, match="at most 2 actions"):
        note(session, "three")
    assert file.decode(file.encode(session)).actions == 2


@pytest.mark.parametrize("fatal", [False, True], ids=["error", "power cut"])
def test_each_step_of_a_save_may_fail_and_the_file_is_the_old_or_the_new(tmp_path, session, fatal):
    struck = set()
    for number in count():
        path = tmp_path / str(number) / "evening.fracas"
        path.parent.mkdir()
        for _ in range(backups.KEPT + 1):
            note(session, "earlier")
            stamp = file.save(session, path)
        old = path.read_bytes()
        note(session, "new")
        said = None
        with failing(number, fatal) as fault, suppress(PowerCut):
            try:
                file.save(session, path, stamp)
                said = "saved"
            except FracasError as error:
                said = str(error)
        if said == "saved":
            assert path.read_bytes() == file.encode(session)
        elif said:
            assert "disk is full" in said or "No space left" in said
            assert path.read_bytes() == old
            assert list(path.parent.iterdir()) == [path]
        else:
            assert path.read_bytes() in (old, file.encode(session))
        assert len(backups.earlier(path)) >= backups.KEPT
        assert all(file.load(version.file).actions for version in backups.earlier(path))
        if not fault.struck:
            break
        struck.add(fault.calls[number])
        session.current.history.seek(0)
    assert struck >= {"open", "chmod", "write", "flush", "fsync", "close", "replace", "mkdir", "unlink"}


def test_the_data_is_on_the_disk_before_it_takes_the_name(path):
    with failing(99) as fault:
        disk.write_atomic(path, b"new")
    assert fault.calls[:6] == ["open", "write", "flush", "fsync", "close", "replace"]


@posix
def test_a_real_short_write_leaves_the_old_file_whole(path, session):
    import resource

    file.save(session, path)
    old, longer, limits = path.read_bytes(), evening(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(old) + 100, limits[1]))
    try:
        with pytest.raises(FracasError, match="could not be written: file too large"):
            file.save(longer, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (old, [path])


def test_a_vanished_folder_is_named_as_the_cause(tmp_path, session):
    with pytest.raises(FracasError, match="its folder does not exist"):
        file.save(session, tmp_path / "gone" / "evening.fracas")


def test_a_read_only_file_is_left_alone(path, session):
    file.save(session, path)
    path.chmod(0o444)
    note(session, "new")
    with pytest.raises(FracasError, match="read-only"):
        file.save(session, path)
    assert file.load(path).actions == 0


@posix
def test_a_save_keeps_the_mode_and_follows_a_link(path, session):
    file.save(session, path)
    path.chmod(0o640)
    link = path.with_name("link.fracas")
    link.symlink_to(path)
    note(session, "new")
    file.save(session, link)
    assert link.is_symlink()
    assert (file.load(path).actions, stat.S_IMODE(path.stat().st_mode)) == (1, 0o640)
    assert backups.earlier(link) == backups.earlier(path) != []


@posix
def test_a_pipe_is_written_to_and_not_replaced(path):
    os.mkfifo(path)
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    disk.write_atomic(path, b"log")
    assert (os.read(reader, 9), path.is_fifo()) == (b"log", True)
    os.close(reader)


def test_the_last_few_versions_are_kept_newest_first(path, session):
    for _ in range(8):
        note(session, "more")
        file.save(session, path)
        file.save(session, path)  # nothing has changed, so there is no new version
    assert [file.load(version.file).actions for version in backups.earlier(path)] == [7, 6, 5, 4, 3]
    assert backups.earlier(path.with_name("other.fracas")) == []


def test_a_save_goes_on_when_versions_cannot_be_kept(path, session):
    file.save(session, path)
    folders.data().write_text("a file stands where the folder should")
    note(session, "new")
    file.save(session, path)
    assert (file.load(path).actions, backups.earlier(path)) == (1, [])


def test_a_file_that_changed_since_it_was_opened_is_not_overwritten(path, session):
    file.save(session, path)
    (mine, my_stamp), (theirs, their_stamp) = file.load_stamped(path), file.load_stamped(path)
    note(mine, "mine")
    note(theirs, "them")
    times = path.stat()
    file.save(theirs, path, their_stamp)
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    with pytest.raises(file.ConflictError):
        file.save(mine, path, my_stamp)
    assert state_of(file.load(path)) == state_of(theirs)


def test_play_does_not_save_over_a_file_that_is_no_session(tmp_path, session, capsys):
    fight = shutil.copy(session.current.game.examples()[0], tmp_path / "fight.toml")
    typed = fight.read_bytes()
    assert main(["play", str(fight), "--save", str(fight)]) == 2
    assert "was not replaced" in capsys.readouterr().err
    assert fight.read_bytes() == typed
