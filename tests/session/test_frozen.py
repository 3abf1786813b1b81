"""Sessions that were saved by a release. These files are never made again: a change that breaks one is a bug."""

import json
import re
from pathlib import Path
from random import Random

from msgspec import Struct, structs

from fracas.formats import export
from fracas.session import amend, file
from support.evenings import AWKWARD, next_command, play

VERSION_1 = Path(__file__).parent / "frozen" / "version-1.fracas"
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


def test_every_step_of_version_1_is_saved_again_as_it_was():
    then, now = (json.loads(data) for data in (VERSION_1.read_bytes(), file.encode(file.load(VERSION_1))))
    assert [each["steps"] for each in now["encounters"]] == [each["steps"] for each in then["encounters"]]


def test_version_1_can_be_undone_redone_exported_and_played_on():
    session, rng = file.load(VERSION_1), Random(1)
    for encounter in session.encounters:
        session.current, history = encounter, encounter.history
        history.seek(0)
        assert history.fight == history.start
        history.seek(len(history.steps))
        assert all(amend.command_of(encounter.game, entry.record) for entry in history.log)
        assert history.log[-1].record.summary in export.render([encounter], "txt")
        steps = len(history.steps)
        play(session, next_command(encounter, rng), rng)
        assert len(history.steps) == steps + 1


def test_the_manual_s_example_opens():
    [example] = re.findall(r"```json\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert [fighter.hp for fighter in file.decode(example.encode()).current.fight.fighters] == [10, 7]
