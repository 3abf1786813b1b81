"""Encounter files: any position can be written as one, and nothing in one gives a traceback."""

import datetime
import re
import tomllib
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from fracas.core.gm_commands import STRUCTURE
from fracas.core.schema import fields
from fracas.errors import BadInputError
from fracas.formats import encounter_file
from fracas.formats.play import play_file
from fracas.games import GAMES
from fracas.session.records import Record
from support.cases import all_cases, document_of, line_of
from support.commands import EXAMPLES, example, wander


def position(fight):
    """All that matters of a fight, with names in the place of ids."""
    names = {fighter.id: fighter.name for fighter in fight.everyone}
    fighters, seats = [], {seat.id: seat for seat in fight.seats + fight.reserve_seats}
    for fighter in (*fight.order, *fight.reserves):
        seat = replace(seats[fighter.id], id="")
        for body in fighter.bodies():
            named = tuple(replace(each, of=names.get(each.of, "")) for each in body.conditions)
            fighter = fighter.with_conditions(body.id, named)
        fighters.append((replace(fighter, id=""), seat))
    rest = replace(fight, fighters=(), seats=(), turn="", joined=0, secrets=replace(fight.secrets, ids=()))
    rest = replace(rest, reserves=(), reserve_seats=(), unplayed=not fight.begun)
    return fighters, names.get(fight.turn), rest


def written_and_read(fight):
    text = encounter_file.text_of(encounter_file.document_of("=1+1 <b>Ñu</b>", fight))
    read = encounter_file.read(tomllib.loads(text))
    assert read.title == "=1+1 <b>Ñu</b>"
    return read.start


def waits_for_a_leaver(fight):
    """A file has no place for one who has left, so such a position has a test of its own."""
    return any(each.ends and not fight.find(each.of) for body in fight.bodies() for each in body.conditions)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_any_position_reads_back_the_same(path, seed):
    encounter = example(path)
    for _, command, result in wander(encounter, seed, 100):
        fight = encounter.fight
        if isinstance(result, Record) and not waits_for_a_leaver(fight):
            assert position(written_and_read(fight)) == position(fight), command


def test_what_waited_for_a_leaver_waits_for_the_next_in_the_order(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(
        """system = "land-around"
        combatant = [{ name = "A" }, { name = "B" }, { name = "C" }]
        step = [
          { do = "condition", target = "A", add = "cut", ends = "end", of = "B" },
          { do = "remove", target = "B" },
        ]
        """
    )
    fight = written_and_read(play_file(path).encounter.fight)
    (cut,) = fight.order[0].conditions
    assert (cut.ends, fight.fighter(cut.of).name, cut.turns) == ("start", "C", 1)


JUNK = [
    "", " ", "x", "\x00", "Red 1", "Ana", "Ada", "Dagger", "Axe", "1d6", "9" * 300, "yard", "prone", "c1", "c1.9",
    0, 1, 2, -1, 60, 10**30, 1.5, float("nan"), float("inf"), True, False, datetime.date(2020, 1, 1),
    [], [[]], [1], [0, 0, 0], ["x"], [""], [{}], [True], {}, {"name": "x"}, {"x": []},
    [{"name": "prone", "ends": "end"}],
]  # fmt: skip


def tables_in(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables_in(item)


def keys_for(table, document, game):
    """The keys that a table has, and those that one like it might."""
    if table is document:
        return [*table, *fields(game.fight_type), "turn", "title", "weapon"]
    if table.get("do") in game.commands:
        return [*table, *fields(game.commands[table["do"]]), "odds", "dice"]
    sheet = game.fight_type.weapon_type if table in document.get("weapon", ()) else game.fight_type.fighter_type
    return [*table, *fields(sheet), "initiative", "acted"] if "name" in table else [*table, "conditions"]


@pytest.mark.parametrize("seed", range(3))
def test_a_mangled_file_is_played_or_explained(seed):
    rng, played, explained = Random(seed), 0, 0
    for case in [case for _, case in all_cases() if "error" not in case["expect"] and "system" in case]:
        document = deepcopy(document_of(case))
        table = rng.choice(list(tables_in(document)))
        key = rng.choice(keys_for(table, document, GAMES[case["system"]]))
        if rng.random() < 0.15:
            table.pop(key, None)
        else:
            table[key] = deepcopy(rng.choice(JUNK))
        try:
            played += "who" in line_of(document)
        except BadInputError as error:
            explained += bool(error.problem)
    assert min(played, explained) > 20


@pytest.mark.parametrize("spelling", ["raiders", "Raiders.", "Ｒａｉｄｅｒｓ"])
def test_a_side_spelt_two_ways_is_one_side(spelling):
    band = [{"name": "Ann", "side": "Raiders"}, {"name": "Bob", "side": spelling}]
    fight = encounter_file.read({"system": "land-around", "combatant": band}).start
    assert [fighter.team for fighter in fight.fighters] == ["Raiders", "Raiders"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_from_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "fight.toml"
    path.write_bytes('system = "land-around"\r\n[[combatant]]\r\nname = "Ñancu"\r\n'.encode(encoding))
    file = encounter_file.load(path)
    assert (file.title, file.start.order[0].name) == ("fight", "Ñancu")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "say which game"),
        ('system = "ludo"\ntitle = "Ñu"'.encode("cp1252"), "UTF-8"),
        ('system = "ludo"'.encode("utf-16"), "UTF-8"),
        ('system = "ludo"\ntitle = “Ambush”'.encode(), "line 2"),
        ('system = "ludo"\ntitle = “Ambush”'.encode(), "retype the left double quotation mark"),
        ('system = "ludo"\r\ntitle =\u00a0"Ambush"'.encode(), "retype the no-break space"),
        (b'system = "ludo"\n[party]\nname = "Red"', r"\[\[party\]\]"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
    ],
    ids=["empty", "cp1252", "utf-16", "curly quotes", "named quotes", "no-break space", "single brackets", "deep"],
)
def test_an_unreadable_file_names_the_cause(tmp_path, data, words):
    path = tmp_path / "fight.toml"
    path.write_bytes(data)
    with pytest.raises(BadInputError, match=words):
        encounter_file.load(path)


DOCS = (Path(__file__).parents[2] / "docs" / "encounter-files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_docs_name_every_key_and_step(game):
    fight = game.fight_type
    structs = [fight, fight.fighter_type, fight.weapon_type, *game.commands.values()]
    words = {key for struct in structs for key in fields(struct)} - {"id", *STRUCTURE}
    words |= {*game.commands, *game.purposes, *fight.condition_names}
    assert {word for word in words if not re.search(rf"`{word}[` ]", DOCS)} == set()


def test_the_example_in_the_docs_plays():
    line = line_of(tomllib.loads(DOCS.split("```toml")[1].split("```")[0]))
    assert (line["steps"][0]["outcome"], line["who"]["Blue"]["hp"]) == ("critical-hit", 14)
