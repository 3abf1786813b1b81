"""Files that were saved by a release. These files are never made again: a change that breaks one is a bug."""

import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec import Struct, structs

from fracas.core.sheets import read_power
from fracas.event import read_events
from fracas.formats import encounter_file, export
from fracas.gameplay.corrections import corrected
from fracas.gameplay.replay import Throw, command_of, replayed
from fracas.games import GAMES
from fracas.narration.log_text import summary
from fracas.session import backups, file, journal, library
from support.evenings import AWKWARD, next_command, note, play, state_of

FROZEN = Path(__file__).parent / "frozen"
VERSION_1, VERSION_2 = FROZEN / "version-1.fracas", FROZEN / "version-2.fracas"
MANUAL = Path(__file__).parents[2] / "docs" / "sessions.md"


def test_version_1_opens_as_it_was_left():
    session = file.load(VERSION_1)
    assert session.current is session.encounters[2]
    assert [
        (each.game.id, each.history.cursor, len(each.history.steps), each.fight.round) for each in session.encounters
    ] == [("ludo", 32, 33, 5), ("land-around", 32, 33, 2), ("secret-wars", 32, 33, 2)]
    assert [[fighter.hp for fighter in each.fight.fighters] for each in session.encounters] == [
        [12, 10],
        [8, 6, 9, 9, 8, 9],
        [18, 35, 32, 14, 2],
    ]
    assert all(each.fight.fighters[0].name == AWKWARD for each in session.encounters)


def spelt_out(value):
    """Every field, with those that a file leaves out because they hold their default."""
    if isinstance(value, Struct):
        return {field.encode_name: spelt_out(getattr(value, field.name)) for field in structs.fields(value)}
    return [spelt_out(item) for item in value] if isinstance(value, tuple | list) else value


def assert_holds(now, then, place):
    """Fields may have been added since, but none may have gone or changed."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key], f"{place}.{key}")
    elif isinstance(then, list):
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert now == then, place


def test_no_field_or_default_has_changed_under_version_1():
    fights = [spelt_out(encounter.fight) for encounter in file.load(VERSION_1).encounters]
    assert_holds(fights, json.loads(VERSION_1.with_suffix(".json").read_bytes()), "fights")


@pytest.mark.parametrize("name", ["version-1", "secrets-1"])
def test_version_1_is_saved_as_version_2_with_nothing_lost(name):
    session = file.load(FROZEN / f"{name}.fracas")
    data = file.encode(session)
    assert json.loads(data)["version"] == 2
    assert state_of(file.decode(data)) == state_of(session)


def test_version_1_has_the_log_that_it_had():
    text = export.render(file.load(FROZEN / "secrets-1.fracas").encounters, "txt")
    assert text == (FROZEN / "secrets-1.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("format", ["txt", "html", "csv", "json"])
def test_version_1_is_still_filtered_for_players(format):
    text = export.render(file.load(FROZEN / "secrets-1.fracas").encounters, format, players=True)
    assert re.findall(r"(?i).{0,40}(?:zq|\bhp\b).{0,40}", text) == []
    assert " hits " in text


def test_saving_over_version_1_keeps_it_however_many_saves_follow(tmp_path):
    path = Path(shutil.copy(VERSION_1, tmp_path))
    session = file.load(path)
    for number in range(backups.KEPT + 3):
        note(session, f"Save {number}")
        file.save(session, path)
    oldest = backups.earlier(path)[-1].file
    assert oldest.read_bytes() == VERSION_1.read_bytes()
    assert state_of(file.load(oldest)) == state_of(file.load(VERSION_1))
    assert len(backups.earlier(path)) == backups.KEPT + 1


def test_a_version_1_journal_is_recovered_and_goes_on_as_version_2(tmp_path):
    path = Path(shutil.copy(FROZEN / "crashed-1.journal", tmp_path))
    found = journal.recover(path)
    assert (found.lost, found.unsaved) == (0, True)
    assert export.render(found.session.encounters, "txt") == (FROZEN / "crashed-1.txt").read_text(encoding="utf-8")
    assert all(each.history.cursor == len(each.history.steps) - 1 for each in found.session.encounters)
    resumed = journal.Journal.resume(path, found)
    for text in ("After the crash", "And again"):
        resumed.record(note(found.session, text))
    again = journal.recover(path)
    assert (again.old, again.lost, state_of(again.session)) == (False, 0, state_of(found.session))


def test_version_1_can_be_undone_redone_exported_and_played_on():
    session, rng = file.load(VERSION_1), Random(1)
    for encounter in session.encounters:
        session.current, history = encounter, encounter.history
        history.seek(0)
        assert history.fight == history.start
        history.seek(len(history.steps))
        assert all(command_of(encounter.game, entry.record) for entry in history.log)
        assert summary(history.log[-1]) in export.render([encounter], "txt")
        steps = len(history.steps)
        play(session, next_command(encounter, rng), rng)
        assert len(history.steps) == steps + 1


def test_every_entry_of_a_version_1_session_can_be_amended_or_struck():
    for encounter in file.load(VERSION_1).encounters:
        log = encounter.history.log
        for index, entry in enumerate(log):
            command, throws = command_of(encounter.game, entry.record), list(map(Throw.of, entry.rolls))
            record, _ = replayed(entry.before, command, throws, entry.record.choices, Random(index))
            unchanged = corrected(encounter, index, record)
            assert (unchanged.fight, unchanged.dropped) == (encounter.fight, [])
            assert [each.faces for each in unchanged.played[0][1].rolls] == [each.faces for each in entry.rolls]
            struck = corrected(encounter, index)
            assert len(struck.played) + len(struck.dropped) == len(log) - index - 1


def events_in(session):
    return [
        event for each in session.encounters for entry in each.history.log for event in read_events(entry.record.events)
    ]


def kinds_in(session):
    return {type(event) for event in events_in(session)}


def held_in(session):
    """The fights as they stand, the first event of each kind, and the party."""
    firsts = {event.kind: event for event in reversed(events_in(session))}
    return {
        "fights": [spelt_out(each.fight) for each in session.encounters],
        "steps": [[each.history.cursor, len(each.history.steps), len(each.history.log)] for each in session.encounters],
        "events": {kind: spelt_out(event) for kind, event in firsts.items()},
        "party": {game: spelt_out(party) for game, party in session.party.items()},
        "pictures": sorted(session.pictures),
    }


def test_no_field_or_default_has_changed_under_version_2():
    """It has teams, powers, markers, maps, a picture, groups, reserves, a party, corrections and automatic turns."""
    session = file.load(VERSION_2)
    assert_holds(held_in(session), json.loads(VERSION_2.with_suffix(".json").read_bytes()), "session")
    assert state_of(file.decode(file.encode(session))) == state_of(session)


@pytest.mark.parametrize("players", [False, True])
def test_version_2_can_be_undone_redone_corrected_and_exported(players):
    session = file.load(VERSION_2)
    for encounter in session.encounters:
        history = encounter.history
        history.seek(0)
        history.seek(len(history.steps))
        assert all(command_of(encounter.game, entry.record) for entry in history.log)
        assert corrected(encounter, 0, history.log[0].record).fight == encounter.fight
    assert export.render(session.encounters, "txt", players=players).count("To be redone") == (0 if players else 4)


def test_a_version_2_library_opens_whole():
    kept = library.Library(FROZEN / "library-2.json")
    kept.refresh()
    voss, fireball, dock, teams = kept.entries.values()
    fight = library.alone(GAMES[voss.game], voss)
    [agent] = fight.fighters
    assert (agent.player, agent.alias, agent.tactics, agent.saves) == (True, "Hooded figure", "smart", "reflex +3")
    assert (agent.resist, agent.immune, agent.vulnerable, agent.wound_track) == (
        ("fire",),
        ("poison",),
        ("cold",),
        (10, 10),
    )
    assert (fight.weapon("Flamer").damage_type, fight.power(agent.powers[0]).damage) == ("fire", "3d6")
    power = read_power(fight, fireball.sheet)
    assert (power.area, power.size, power.dc, power.condition.ongoing) == ("burst", 20, 16, "1d6")
    mapped = encounter_file.read(dock.sheet)
    assert list(mapped.pictures) == [mapped.start.map.picture]
    assert [(each.name, each.at, each.hidden) for each in mapped.start.markers][-1] == ("Pit", (2, 2), True)
    assert [each.group for each in mapped.start.reserves] == ["Ghouls", "Ghouls"]
    assert len({each.team for each in encounter_file.read(teams.sheet).start.fighters}) == 2


def test_the_manual_s_example_opens():
    [example] = re.findall(r"```json\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert [fighter.hp for fighter in file.decode(example.encode()).current.fight.fighters] == [10, 7]
