"""Tables made for other games: nothing is misread in silence, and a side detail never costs its row."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from fracas.errors import BadInputError
from fracas.formats import library_csv
from fracas.formats.play import play_file
from fracas.games import GAMES
from fracas.session.library import LibraryEntry
from fracas_ui.cli import main
from support.tables import imported, reading_of

FOREIGN = Path(__file__).with_name("foreign")
EXPECTED = json.loads((FOREIGN / "expected.json").read_text("utf-8"))


def table(text):
    return text.replace(" / ", "\n").replace("|", "\t")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_has_its_right_reading(name, capsys):
    expected = EXPECTED[name]
    code = main(["import", str(FOREIGN / name), "--system", expected["system"], "--json", *expected.get("flags", [])])
    out, err = capsys.readouterr()
    if not expected.get("combatant") and not expected.get("weapon"):
        assert "this is XML" in err if code else json.loads(out)["problems"] and not json.loads(out)["combatant"]
        return
    for key in ("combatant", "weapon"):
        for got, wanted in zip(json.loads(out)[key], expected.get(key, []), strict=True):
            assert {each: got.get(each) for each in wanted} == wanted


@pytest.mark.parametrize(
    ("header", "cell", "note"),
    [("Crit", "19-20", "Critical: 19-20"), ("Crit", "20", "Critical: 20"), ("Crit", "x3", "Critical: x3"),
     ("Range", "10 ft reach", "Range: 10 ft reach"), ("Bulk", "heavy", "Bulk: heavy"),
     ("Traits", "vorpal", "Traits: vorpal"), ("Group", "Knife", "Group: Knife")],
)  # fmt: skip
def test_a_weapons_foreign_detail_goes_to_the_note_with_a_notice(header, cell, note):
    reading = reading_of(table(f"Weapon|Damage|{header} / Thing|1d4|{cell}"))
    (found,) = reading.weapons
    assert {key: value for key, value in found.sheet.items() if value} == {
        "name": "Thing", "kind": "melee", "damage": "1d4", "note": note,
    }  # fmt: skip
    assert "kept in the note, in row 2" in reading.notices[-1]


@pytest.mark.parametrize(
    ("headers", "cells", "sheet"),
    [
        ("Size", "Huge", {"size": 13}),
        ("Size", "T", {"size": 1}),
        ("Size", "Fine", {"note": "Size: Fine"}),
        ("Conditions", "prone, sleepy", {"conditions": ["prone"], "note": "Conditions: sleepy"}),
        ("AC", "13/16", {"ac": 13, "note": "AC: 13/16"}),
        ("AC|Armor Class", "13|16", {"ac": 13, "note": "AC: 16"}),
        ("STR", "19 (+4)", {"str": 4, "note": "STR: 19 (+4)"}),
        ("Powers", "Fire Breath", {"note": "Powers: Fire Breath"}),
        ("Saves", "3", {"note": "Saves: 3"}),
        ("Resist", "fire, cold", {"resist": ["fire", "cold"]}),
        ("Resist", "Ｆｉｒｅ, Cold.", {"resist": ["fire", "cold"]}),
        ("Resist", "fire 5", {"note": "Resist: fire 5"}),
        ("Immune", "piercing and slashing from spells", {"note": "Immune: piercing and slashing from spells"}),
        ("Speed", "40 ft., swim 20 ft.", {"speed": 40, "note": "Speed: 40 ft., swim 20 ft."}),
        ("Speed", "9m", {"note": "Speed: 9m"}),
        ("Speed (squares)", "6", {"note": "Speed: 6"}),
        ("Notes|Comments", "+4|+7", {"note": "Notes: +4\nComments: +7"}),
        ("GM notes", "Flees", {"note": "Flees"}),
    ],
)
def test_a_fighters_details(headers, cells, sheet):
    assert imported(table(f"Name|HP|{headers} / Rat|4|{cells}")) == ([{"name": "Rat", "max_hp": 4} | sheet], [], {})


@pytest.mark.parametrize(
    "rows",
    [
        "Name|Damage|Range / Zip|1d6|20/60",
        "Name|Damage|Range / Zip|1d6|Ranged / Axe|1d8|Melee",
        "Name|Damage|Range / Zip|1d6|Ranged / Axe|1d8|5",
        "Name|Damage|isRanged / Zip|1d6|1",
        "Name|Damage|Class / Zip|1d6|martial ranged",
        "Name|Damage|Cost / Ranged weapons / Zip|1d6|3 gp",
        "Name|Damage / Longbow|1d6",
        "Name|Dmg (S)|Dmg (M) / Crossbow, light|1d4|1d6",
    ],
)
def test_a_ranged_weapon_never_comes_in_as_melee(rows):
    first = imported(table(rows))[1][0]
    assert (first["kind"], first["damage"]) == ("ranged", "1d6")
    first = imported(table(rows), "land-around")[1][0]
    assert (first.get("damage"), first["projectile_damage"]) == (None, "1d6")


@pytest.mark.parametrize(("cell", "speed"), [("2", 2), ("30", None), ("10 ft.", None), ("slow", None)])
def test_a_walking_speed_is_never_ludos_bonus(cell, speed):
    (sheet,) = imported(table(f"Name|HP|Speed / Ann|9|{cell}"), "ludo")[0]
    assert (sheet.get("speed"), "note" in sheet) == (speed, not speed)


@pytest.mark.parametrize(
    ("rows", "more"), [("Character|HP / Ann|5", {}), ("Player|Character|HP / Bob|Ann|5", {"player": True})]
)
def test_a_column_of_characters_holds_the_names(rows, more):
    assert imported(table(rows))[0] == [{"name": "Ann", "max_hp": 5, **more}]


def test_a_fighters_own_powers_come_back_from_the_librarys_table():
    sheet = {"name": "Wyrm", "character": "Egg", "powers": [{"name": "Breath", "damage": "2d6"}]}
    game = GAMES["secret-wars"]
    text = library_csv.encode(game, [LibraryEntry(game.id, "fighter", sheet)]).decode()
    (found,) = imported(text)[0]
    assert {key: found[key] for key in sheet} == sheet


def test_a_name_makes_a_weapon_ranged_only_with_a_notice_and_where_nothing_else_speaks():
    assert "for its name alone, in row 2" in reading_of("Name,Damage\nSling,1d4\nElbow,1d2").notices[0]
    assert imported("Name,Damage,Kind\nNail gun,1d4,melee")[1][0]["kind"] == "melee"


@pytest.mark.parametrize("cells", ["2|6", "2.0|6.0", "2,00|6,00", "２|６", "2|d6"])
def test_dice_in_two_columns_as_spreadsheets_write_numbers(cells):
    (sheet,) = imported(table(f"Name|Dice count|Die sides / Cleaver|{cells}"))[1]
    assert sheet["damage"] == "2d6"


def test_a_thrown_range_of_its_own():
    axe = {"name": "Axe", "damage": {"dice_count": 2, "dice_value": 4}, "range": {"normal": 5}}
    (sheet,) = imported(json.dumps([axe | {"throw_range": {"normal": 20}, "properties": [{"name": "Thrown"}]}]))[1]
    assert sheet == {"name": "Axe", "kind": "melee", "damage": "2d4", "range": 20, "traits": ["thrown"]}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Weapon|Damage / Axe|8", "is a number, not dice"),
        ("Weapon|Range|Traits / Axe|20|thrown", "needs its damage"),
        ("Name|AC|Weight / Plate|18|65", "does not look like a combatant"),
        ("Name|Qty / Rope|2", "does not look like a combatant"),
        ("Name|Level|Description / Light|1|It glows", "does not look like a combatant"),
    ],
)
def test_what_would_need_a_guess_is_left_out(rows, cause):
    fighters, weapons, problems = imported(table(rows))
    assert not fighters + weapons
    assert cause in problems[2]


@pytest.mark.parametrize(
    ("header", "cells", "rolled"),
    [("Init", "14 3 19", True), ("Initiative", "-1 12 17", True), ("Init", "+12 +9", False), ("Init", "7 2 4 1", False),
     ("Initiative bonus", "8 9", False)],
)  # fmt: skip
def test_a_modifier_is_never_a_rolled_initiative(header, cells, rolled):
    reading = reading_of(f"Name,HP,{header}\n" + "".join(f"N{cell},4,{cell}\n" for cell in cells.split()))
    assert {"initiative" in each.sheet for each in reading.fighters} == {rolled}
    assert ("looks like a modifier" in " ".join(reading.notices)) != rolled


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, "")
    return data.getvalue()


@pytest.mark.parametrize(
    ("format", "data"),
    [("HTML", b"<table><tr><td>Name"), ("YAML", b"- name: Rat\n  hp: 3\n"), ("TOML", b'[[foe]]\nname = "Rat"\n'),
     ("a PDF", b"%PDF-1.4"), ("a Word document", zipped("word/document.xml")), ("a ZIP archive", zipped("foes.csv")),
     ("an Apple Numbers", zipped("Index/Document.iwa"))],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_another_format_is_refused_by_name(format, data, tmp_path):
    (tmp_path / "foes.csv").write_bytes(data)
    with pytest.raises(BadInputError, match=f"this is {format}"):
        imported(tmp_path / "foes.csv")


def test_the_flags_assign_columns_convert_scores_and_write_a_file(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("Nom;PV;Force;DEX;AC\nÑu;9;7;+2;99\n", "utf-8")
    words = ["import", str(tmp_path / "t.csv"), "--system", "secret-wars", "--scores", "--output"]
    columns = ["--column=A=name", "--column=pv=Max HP", "--column=Force=str", "--column=AC="]
    assert main([*words, str(tmp_path / "t.toml"), *columns]) == 0
    assert not capsys.readouterr().out
    (fighter,) = play_file(tmp_path / "t.toml").encounter.fight.fighters
    assert (fighter.name, fighter.max_hp, fighter.dex, fighter.ac) == ("Ñu", 9, 2, 10)
    assert "str = -2" in (tmp_path / "t.toml").read_text("utf-8")
    for more, cause in [(["--column=Forse=str"], "did you mean “Force”"), (["--column=PV=max_hq"], "“max_hp”"),
                        (columns, "the table itself")]:  # fmt: skip
        assert main([*words, str(tmp_path / "t.csv"), *more]) == 2
        assert cause in capsys.readouterr().err
