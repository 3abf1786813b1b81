"""A map's picture is kept once, outside the history, wherever its map goes."""

import tomllib
from random import Random

import pytest

from fracas.core.gm_commands import EndTurn
from fracas.core.map_commands import SetMap
from fracas.dice.sources import Recorder
from fracas.errors import BadInputError, FracasError
from fracas.formats import encounter_file
from fracas.games import GAMES
from fracas.narration.projection import project
from fracas.session import file, journal, pictures
from fracas.session.history import perform
from fracas.session.party import next_session
from fracas.session.records import Step
from fracas.session.session import Insert, Push, Seek, Session, Switch
from support.commands import example

DATA = b"\x89PNG\r\n\x1a\n" + Random(0).randbytes(300_000)
KEY = pictures.key_of(DATA)


def pushed(session, command):
    encounter = session.current
    change = Push(encounter.id, Step((perform(encounter.fight, command, Recorder(Random(0))),)))
    session.apply(change)
    return change


def mapped():
    return example(GAMES["secret-wars"].examples()[1])


def test_a_session_file_holds_a_picture_once_and_only_while_undo_can_bring_it_back():
    session = Session(mapped())
    session.pictures[KEY] = DATA
    pushed(session, SetMap(picture=KEY))
    session.apply(Insert(1, mapped().record()))
    pushed(session, SetMap(picture=KEY))
    assert project(session.current).fight.scene.picture == DATA
    for encounter in session.encounters:
        session.apply(Seek(encounter.id, 0))
    assert len(DATA) < len(file.encode(session)) < 1.5 * len(DATA)
    assert file.decode(file.encode(session)).current.pictures == {KEY: DATA}
    for encounter in session.encounters:
        session.apply(Switch(encounter.id))
        pushed(session, EndTurn())
    assert file.decode(file.encode(session)).pictures == {}


def test_a_picture_survives_a_crash_beside_the_journal_and_goes_with_it():
    session = Session(mapped())
    book = journal.Journal(session, journal.Origin(), True)
    book.flush()
    session.pictures[KEY] = DATA
    book.record(pushed(session, SetMap(picture=KEY)))
    assert book.path.stat().st_size < len(DATA) / 10
    recovered = journal.recover(book.path).session.current
    assert recovered.pictures[recovered.fight.map.picture] == DATA
    journal.discard(book.path)
    assert list(journal.folder().iterdir()) == []


def test_a_picture_is_on_the_disk_before_the_entry_that_names_it(monkeypatch):
    session = Session(mapped())
    book = journal.Journal(session, journal.Origin(), True)
    book.flush()
    session.pictures[KEY] = DATA

    def killed(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(journal, "sync", killed)
    with pytest.raises(KeyboardInterrupt):
        book.record(pushed(session, SetMap(picture=KEY)))
    recovered = journal.recover(book.path).session.current
    assert recovered.pictures.get(recovered.fight.map.picture) == DATA


def test_a_picture_that_cannot_be_kept_does_not_hold_up_the_journal():
    session = Session(mapped())
    book = journal.Journal(session, journal.Origin(), True)
    book.flush()
    book.path.with_suffix(".pictures").touch()
    session.pictures[KEY] = DATA
    with pytest.raises(FracasError, match="could not be written"):
        book.record(pushed(session, SetMap(picture=KEY)))
    assert journal.recover(book.path).session.current.fight.map.picture == KEY


def cave(folder, name):
    path = folder / "cave.toml"
    path.write_text(f"system = 'land-around'\nmap = {{ width = 9, height = 9, picture = '{name}' }}", encoding="utf-8")
    return path


def test_an_encounter_file_names_a_picture_beside_it_and_an_export_carries_it(tmp_path):
    (tmp_path / "cave.png").write_bytes(DATA)
    read = encounter_file.load(cave(tmp_path, "cave.png"))
    assert (read.start.map.picture, read.pictures) == (KEY, {KEY: DATA})
    text = encounter_file.text_of(encounter_file.document_of(read.title, read.start, read.pictures))
    assert encounter_file.read(tomllib.loads(text)) == read


@pytest.mark.parametrize(
    ("name", "words"),
    [("gone.png", "could not be read"), ("cave.toml", "not a PNG"), ("big.png", "12 MB"), ("../up.png", "folder")],
)
def test_a_picture_that_cannot_be_used_is_refused_with_the_cause(tmp_path, name, words):
    (tmp_path / "big.png").write_bytes(DATA * 41)
    with pytest.raises(BadInputError, match=words):
        encounter_file.load(cave(tmp_path, name))


def test_an_encounter_takes_its_picture_into_the_next_session():
    session = Session(mapped())
    session.pictures[KEY] = DATA
    pushed(session, SetMap(picture=KEY))
    assert file.decode(file.encode(next_session(session))).pictures == {KEY: DATA}
