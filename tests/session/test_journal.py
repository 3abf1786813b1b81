import json
import shutil
from contextlib import suppress
from itertools import count

import pytest

from fracas.errors import BadInputError, FracasError
from fracas.session import file, journal
from fracas.session.journal import Journal, Origin, recover
from fracas.session.session import Delete, Insert, Rename, Seek, Session, Shift, Switch
from support.evenings import evening, example, note, state_of
from support.faults import PowerCut, failing


def following(session):
    book = Journal(session, Origin(), unsaved=False)
    book.flush()
    return book


def test_every_kind_of_change_is_recovered():
    session, new = evening(), example("ludo")
    book, first = following(session), session.encounters[0].id
    book.record(note(session, "a\nb"))
    for change in (
        Seek(first, 2),
        Seek(first, 3),
        Insert(1, new.record()),
        Rename(new.id, "Ñu\n"),
        Shift(new.id, 0),
        Switch(first),
        Delete(first),
    ):
        session.apply(change)
        book.record(change)
        assert state_of(recover(book.path).session) == state_of(session)


def test_a_session_that_an_editor_laid_out_is_journalled():
    text = json.dumps(json.loads(file.encode(evening())), indent=1).replace("\n", "\r\n")
    session = file.decode(text.encode())
    book, deleted = following(session), Delete(session.current.id)
    for change in (deleted, session.inverse(deleted)):
        session.apply(change)
        book.record(change)
    assert state_of(recover(book.path).session) == state_of(session)


def test_it_knows_its_file_and_whether_there_is_unsaved_work():
    session = Session(example("ludo"))
    book = following(session)
    assert not recover(book.path).unsaved
    book.record(note(session, "one"))
    assert recover(book.path).unsaved
    book.record(Origin("Ñu.fracas".encode(), "stamp"))
    book.record(Switch(session.current.id))
    found = recover(book.path)
    assert (found.unsaved, found.origin.file.name, found.origin.stamp) == (False, "Ñu.fracas", "stamp")


def test_a_last_record_torn_at_any_byte_costs_that_record_alone():
    session = Session(example("ludo"))
    book = following(session)
    book.record(note(session, "kept"))
    before, size = state_of(session), book.path.stat().st_size
    book.record(note(session, "torn"))
    whole = book.path.read_bytes()
    for cut in range(size + 1, len(whole)):
        for torn in (whole[:cut], whole[:cut].ljust(len(whole), b"\0")):
            book.path.write_bytes(torn)
            found = recover(book.path)
            assert (state_of(found.session), found.lost) == (before, 1)


def test_play_goes_on_in_a_journal_whose_end_was_torn():
    session = Session(example("ludo"))
    book = following(session)
    for text in ("kept", "torn " * 100):
        book.record(note(session, text))
    book.path.write_bytes(book.path.read_bytes()[:-1])
    found = recover(book.path)
    Journal.resume(book.path, found).record(note(found.session, "new"))
    again = recover(book.path)
    assert (state_of(again.session), again.session.actions, again.lost) == (state_of(found.session), 2, 0)


def test_damage_in_the_middle_is_counted_and_what_came_before_is_kept():
    session = Session(example("ludo"))
    book = following(session)
    for text in ("one", "two", "three"):
        book.record(note(session, text))
    book.path.write_bytes(book.path.read_bytes().replace(b"two", b"tw0"))
    found = recover(book.path)
    assert (found.session.actions, found.lost) == (1, 2)


def test_a_torn_start_holds_nothing_and_a_damaged_one_is_refused():
    book = following(Session(example("ludo")))
    whole = book.path.read_bytes()
    book.path.write_bytes(whole[:100])
    assert recover(book.path) is None
    book.path.write_bytes(whole.replace(b"Red", b"Rod"))
    with pytest.raises(BadInputError, match="damaged"):
        recover(book.path)


@pytest.mark.parametrize("started", [False, True], ids=["first write", "later write"])
def test_each_step_of_a_write_may_fail_and_the_next_write_makes_it_good(started):
    struck = set()
    for number in count():
        session = Session(example("ludo"))
        book = following(session) if started else Journal(session, Origin(), unsaved=False)
        change = note(session, "while the disk is full")
        with failing(number) as fault:
            try:
                book.record(change)
                error = None
            except FracasError as raised:
                error = raised
        if error:
            assert "the disk is full" in str(error)
            struck.add(fault.calls[number])
        else:
            assert state_of(recover(book.path).session) == state_of(session)
        book.record(note(session, "afterwards"))
        found = recover(book.path)
        assert (state_of(found.session), found.lost) == (state_of(session), 0)
        if not fault.struck:
            break
    assert struck >= {"open", "write", "flush", "fsync", "close"}


def test_a_power_cut_at_each_step_of_a_write_keeps_all_that_went_before():
    for number in count():
        session = Session(example("ludo"))
        book = following(session)
        book.record(note(session, "acknowledged"))
        before, change = state_of(session), note(session, "in flight")
        with failing(number, fatal=True) as fault, suppress(PowerCut):
            book.record(change)
        assert state_of(recover(book.path).session) in (before, state_of(session))
        if not fault.struck:
            break
    assert fault.calls == ["open", "write", "flush", "fsync", "close"]


def test_a_journal_that_was_deleted_is_written_again():
    session = Session(example("ludo"))
    book = following(session)
    book.record(note(session, "one"))
    shutil.rmtree(journal.folder())
    book.record(note(session, "two"))
    assert journal.journals() == [book.path]
    assert state_of(recover(book.path).session) == state_of(session)


def test_a_record_takes_as_many_bytes_in_a_long_log_as_in_a_short_one():
    session, growth = Session(example("ludo")), set()
    book = following(session)
    for _ in range(50):
        size = book.path.stat().st_size
        book.record(note(session, "again"))
        growth.add(book.path.stat().st_size - size)
    assert len(growth) == 1
