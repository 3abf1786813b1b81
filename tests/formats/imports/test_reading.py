"""What tables mean, case by case: each row is read rightly, or reported with its cause."""

import datetime
import json
from random import Random

import pytest

from fracas.errors import BadInputError
from fracas.formats.imports.grid import MAX_ROWS
from fracas.formats.imports.reading import read_tables
from fracas.formats.imports.sources import open_file, open_text
from fracas.formats.imports.tables import correct, find_tables, guess_game
from fracas.games import GAMES
from support.tables import imported, ods, reading_of, xlsx


def one(headers, cells, system="secret-wars"):
    """The sheet that one row gives, without its name; or its problem."""
    fighters, weapons, problems = imported(f"{headers}\n{cells}".replace("|", "\t"), system)
    if problems:
        assert not fighters + weapons
        return problems[2]
    (sheet,) = fighters + weapons
    return {key: value for key, value in sheet.items() if key != "name"}


@pytest.mark.parametrize(
    ("cell", "number"),
    [("14", 14), ("14.0", 14), ("14,00", 14), ("+ 2", 2), ("−1", -1), ("–1", -1), ("'+3", 3), ("1.2E+01", 12),
     ("１２", 12), ("\u00a07\u200b", 7), ("3.", 3)],
)  # fmt: skip
def test_numbers(cell, number):
    assert one("Name|DEX", f"Rat|{cell}") == {"dex": number}


@pytest.mark.parametrize(
    "cell", ["14 (hide)", "14(18d10 + 36)", "14 natural armor", "14 [5]", "14\u00a0hp", "14, hide"]
)
def test_words_after_a_number_are_kept_as_a_note(cell):
    assert one("Name|AC", f"Rat|{cell}") == {"ac": 14, "note": f"AC: {' '.join(cell.split())}"}


@pytest.mark.parametrize(
    "cell",
    ["VARIES", "2d8", "2 d8", "2 D 8", "9 + 2d8", "12/20", "10-12", "10 to 12", "12 or 15", "1 200", "1,200", "1.000",
     "7.5", "2k", "about 9", "#REF!", "NaN", "inf", "50%", "12²", "—", "N/A", "0", "1e99", "9" * 5000, "(12)"],
)  # fmt: skip
def test_anything_else_in_a_number_cell_is_a_problem(cell):
    assert one("Name|Hit Points", f"Rat|{cell}").startswith("Hit Points: ")


@pytest.mark.parametrize(
    ("headers", "cells", "sheet"),
    [
        ("HP", "7", {"max_hp": 7}),
        ("hit_points", "7", {"max_hp": 7}),
        ("H.P.", "7", {"max_hp": 7}),
        ("Current HP", "7", {"max_hp": 7}),
        ("HP|Max HP", "3|7", {"hp": 3, "max_hp": 7}),
        ("HP (max)|Health", "7|0", {"hp": 0, "max_hp": 7}),
        ("HP|Current HP|Temp HP|Hit Dice", "7|3|2|2d6", {"hp": 3, "max_hp": 7}),
        ("HP|Max HP", "3|", {"max_hp": 3}),
        ("HP|Hit Points", "7|7", {"max_hp": 7}),
        ("ARMOUR CLASS:|AC (touch)", "15|11", {"ac": 15}),
        ("STR|Str mod", "16|+3", {"str": 3}),
        ("Party|Player|Init", "Cell|Ann|14", {"side": "Cell", "player": True, "initiative": 14}),
        ("Weapon 1|Weapon 2", "knife|POCKET PISTOL", {"weapons": ["Knife", "Pocket pistol"]}),
        ("Weapons", "Knife x2; 2 batons and fist", {"weapons": ["Knife"] * 2 + ["Baton"] * 2 + ["Fist"]}),
        ("Weapons|HP", "—|4", {"weapons": [], "max_hp": 4}),
        ("# Appearing|HP", "1|4", {"max_hp": 4}),
        ("Attacks|HP", "2|4", {"max_hp": 4}),
        (
            "Feats|Untrained",
            "Weapon Finesse, longarm|Yes",
            {"feats": ["weapon-finesse", "longarms"], "untrained": True},
        ),
        ("Conditions|Hidden", "prone|FALSE", {"conditions": ["prone"], "hidden": False}),
    ],
)
def test_headers(headers, cells, sheet):
    assert one(f"Monster Name|{headers}", f"Rat|{cells}") == sheet


@pytest.mark.parametrize(
    ("headers", "cells", "cause"),
    [
        ("HP|Health", "7|8", "differs from another column"),
        ("HP|Max HP", "9|7", "more than the maximum"),
        ("Weapons", "Knive", "did you mean “Knife”"),
        ("HP|Count", "4|0", "from 1 to 500"),
        ("HP|Count", "4|1d4", "not a whole number"),
        ("Hidden", "maybe", "neither yes nor no"),
        ("HP|AC", "|", "no figures"),
        ("Weapons|HP", "Knife|7|Baton", "past the last header"),
        ("Game|HP", "Ludo|7", "is for Ludicrous Ludo"),
    ],
)
def test_problems_name_their_cause(headers, cells, cause):
    assert cause in one(f"Name|{headers}", f"Rat|{cells}")


@pytest.mark.parametrize(
    ("headers", "cells", "sheet"),
    [
        ("AC", "8", {"base_ac": 8, "armor": 0}),
        ("AC|Shield", "15|2", {"base_ac": 10, "armor": 3, "shield": 2}),
        ("AC|Armour|Shield", "13|2|1", {"base_ac": 10, "armor": 2, "shield": 1}),
        ("AC|Base AC", "13|12", {"base_ac": 12, "armor": 1}),
        ("Weapons", "Bow and arrow and longspear", {"weapons": ["Bow and arrow", "Long spear"]}),
    ],
)
def test_the_land_around(headers, cells, sheet):
    assert one(f"Name|{headers}", f"Ana|{cells}", "land-around") == sheet


def test_an_ac_that_is_neither_the_base_nor_the_sum_is_ambiguous():
    assert "head it Base AC" in one("Name|AC|Armor", "Ana|11|3", "land-around")


def test_the_land_arounds_two_weapon_tables_give_one_weapon_with_two_modes():
    table = "Weapon,Damage,Detriment\nBolas,1d6,Crushing 1\nRope,—,Grappling 3\n\nProjectile\n"
    table += "Weapon,Damage,Detriment\nBolas,1d4,Crushing 1 / Grappling 2\nRope,1d2,\nRope,1d8,\n"
    _, (bolas, rope), problems = imported(table, "land-around")
    assert (bolas["damage"], bolas["projectile_damage"]) == ("1d6", "1d4")
    assert rope == {"name": "Rope", "detriment": "Grappling 3", "projectile_damage": "1d2"}
    assert list(problems) == [9]


@pytest.mark.parametrize(
    ("headers", "cells", "sheet"),
    [
        ("Damage|Range|Traits", "1d4|10|Thrown", {"kind": "melee", "range": 10, "traits": ["thrown"]}),
        ("Damage|Range (ft)", "1d4|10", {"kind": "ranged", "range": 10}),
        ("Damage|Traits", "1d4 P|Agile, thrown 20 ft.", {"kind": "melee", "range": 20, "traits": ["agile", "thrown"]}),
        ("Dmg|Type", "2 (1d4)|Handgun", {"kind": "ranged", "group": "handguns"}),
        ("Damage|Type|Category", "d4|Ranged|Martial", {"kind": "ranged"}),
        ("Damage|Type", "d4|slashing", {"kind": "melee"}),
    ],
)
def test_secret_wars_weapons(headers, cells, sheet):
    assert one(f"Name|{headers}", f"Thing|{cells}") == sheet | {"damage": "1d4"}


@pytest.mark.parametrize(("header", "cell"), [("Range", "10 m"), ("Range (m)", "10"), ("Range", "far")])
def test_a_range_that_is_not_in_feet_is_a_problem(header, cell):
    assert one(f"Weapon|Damage|{header}", f"Thing|1d4|{cell}").startswith(f"{header}: ")


def test_ludo_weapons_as_the_book_words_them_are_the_bundled_ones():
    table = """Weapon;Level;Weapon Type;Handedness;Damage;Range;Ranged Damage;Ranged Range;Thrown Range;Stun Factor;\
Ammo Type;Maximum Ammo;Ammo Regeneration;Special Attributes
Beam Sword;1;Melee;Two-handed;1d8;1 space;NA;NA;NA;+3;;;;Unstable (1)
Dagger;1;Melee;One-handed;1d4;1 space;;;3 spaces;+0;;;;Throwable.
Whip;4;;1;1d4;2;;;;3;;;;Slow
Pistol;3;Ranged;2H;2d8;5 spaces;;;;0;Bullets;5;1;Bullets, Unreliable (2)
Longbow;1;;2;1d6;6;;;;;Arrows;10;3;None
Baseball Bat with Baseballs;4;Hybrid;2;2d4;1;1d6;4;;;Baseballs;8;2;Unreliable
Gunblade;1;Hybrid;2;1d6;4;;;;;Shells;8;2;
"""
    _, weapons, problems = imported(table, "ludo")
    fight = GAMES["ludo"].blank()
    assert len(weapons) == 6
    for sheet in weapons:
        plain = {key: tuple(value) if key == "traits" else value for key, value in sheet.items() if key != "note"}
        assert fight.weapon_type(**plain) == fight.weapon(sheet["name"])
    assert "hybrid needs two columns" in problems[8]


def test_ludo_parties():
    assert one("Party|Color|HP|Dex|Weapons|Ammo|Spaces", "Owls|Blue|24|−1|war sword, Sling|0, 7|3, yard", "ludo") == {
        "colour": "blue",
        "max_hp": 24,
        "dexterity": -1,
        "weapons": ["War-Sword", "Sling"],
        "ammo": [0, 7],
        "pieces": [{"space": 3}, {"space": "yard"}],
    }
    assert "locked until level 3" in one("Party|Level|Weapons", "Owls|1|War-Sword", "ludo")


@pytest.mark.parametrize(
    ("table", "name", "colour"),
    [
        ("Player,Colour,HP,Weapon 1\nAnn,Green,28,Sling", "Ann", "green"),
        ("Team,HP,Weapons\nBlue,28,Sling", "Blue", "blue"),
        ("Colour,HP,Weapons\nYellow,28,Sling", "Yellow", "yellow"),
        ("Party,Colour,HP,Weapons\nRed,Blue,28,Sling", "Red", "blue"),
    ],
)
def test_ludo_parties_go_by_their_players_or_their_colours(table, name, colour):
    assert imported(table, "ludo") == ([{"name": name, "colour": colour, "max_hp": 28, "weapons": ["Sling"]}], [], {})


def test_a_party_with_no_colour_leaves_a_later_party_its_own():
    assert [each["colour"] for each in imported("Party,HP\nOwls,20\nRed,20", "ludo")[0]] == ["blue", "red"]


def test_a_ludo_weapon_of_the_type_thrown_is_throwable():
    sheet = {"melee_damage": "1d6", "thrown_damage": "1d6", "thrown_range": 4}
    assert one("Name|Type|Damage|Range", "Javelin|Thrown|d6|4", "ludo") == sheet


@pytest.mark.parametrize(
    ("headers", "cells", "sheet"),
    [
        ("Detriment", "Slashing: 3", {"damage": "1d6", "detriment": "Slashing 3"}),
        ("Detriment", "2 piercing", {"damage": "1d6", "detriment": "Piercing 2"}),
        ("Detriment", "Slashing (1) and Crushing 2", {"damage": "1d6", "detriment": "Slashing 1 / Crushing 2"}),
        ("Slashing|Crushing|Piercing", "3|0|1", {"damage": "1d6", "detriment": "Slashing 3 / Piercing 1"}),
        ("Range", "60 ft", {"projectile_damage": "1d6", "note": "Range: 60 ft"}),
        ("Range", "Melee", {"damage": "1d6", "note": "Range: Melee"}),
        (
            "Range|Traits",
            "20|Thrown",
            {"damage": "1d6", "projectile_damage": "1d6", "note": "Range: 20\nTraits: Thrown"},
        ),
    ],
)
def test_the_land_arounds_weapons(headers, cells, sheet):
    assert one(f"Weapon|Damage|{headers}", f"Thing|1d6|{cells}", "land-around") == sheet


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [("Detriment", "Slashing 1, Slashing 2", "two values"), ("Detriment", "Slashing -1", "could not read"),
     ("Detriment", "Burning 2", "unknown Detriment"), ("Range", "varies", "not a distance")],
)  # fmt: skip
def test_the_land_arounds_doubtful_weapons_are_reported(header, cell, cause):
    assert cause in one(f"Weapon|Damage|{header}", f"Thing|1d6|{cell}", "land-around")


def test_counts_and_repeated_names_make_names_of_their_own():
    fighters, _, _ = imported("Name,Qty,Side\nRat,2,Pests\nRat 2,1,pests.\nrat,1,PESTS\nCat,1,\n")
    assert [(each["name"], each.get("side")) for each in fighters] == [
        ("Rat 1", "Pests"), ("Rat 3", "Pests"), ("Rat 2", "Pests"), ("rat 4", "Pests"), ("Cat", None),
    ]  # fmt: skip


def test_headings_totals_and_stray_quotes_are_reported_by_row():
    table = 'Foes, by "Ann"; v2\n\nName,HP,AC\nUndead\n"Ghoul,9,12\nWight,"20",14\n,3,4\n'
    table += 'Name,HP,AC\n"Mad" Jo,5,9\nTotal,34,35\n'
    fighters, _, problems = imported(table)
    assert [each["name"] for each in fighters] == ["Wight", "Mad Jo"]
    assert list(problems) == [4, 5, 7, 10]
    assert "quotation mark" in problems[5]


def test_what_is_passed_over_or_assumed_is_said():
    notices = " ".join(reading_of("Bestiary\nMonster,Hit Pionts,AC,STR\nOgre,50,,19\n").notices)
    for words in ("title: row 1", "not used: Hit Pionts", "each has 10", "AC is empty in row 3", "ability scores"):
        assert words in notices


def test_nothing_is_said_to_be_assumed_for_a_row_that_is_left_out():
    assert reading_of("Name,HP,AC\nRat,3,11\n,,12\n").notices == []


@pytest.mark.parametrize("comment", ["// My foes\n", "# My foes\r\n# v2\r\n", "/* My foes,\n by name */ "])
def test_json_under_a_comment_is_still_json(comment):
    assert imported(comment + json.dumps([{"name": "Rat", "hp": 3}], indent=1))[0] == [{"name": "Rat", "max_hp": 3}]


def test_names_down_the_side_need_no_header():
    assert imported(",HP,AC\nRat,3,11\n")[0] == [{"name": "Rat", "max_hp": 3, "ac": 11}]


def test_a_list_of_names_is_a_table():
    assert imported("Monsters\nRat\nCat\n")[0] == [{"name": "Rat"}, {"name": "Cat"}]


RAT = {"name": "Rat", "HP": 3, "dex": 2}


@pytest.mark.parametrize(
    "document",
    [
        [RAT],
        RAT | {"actions": [{"name": "Bite", "damage": "1d4"}]},
        {"name": "My bestiary", "count": 1, "data": {"results": [RAT]}, "spells": [{"name": "Light"}]},
        {"Rat": {"hp": 3, "dex": 2}},
        {"monsters": {"rat-01": RAT}},
        [["Name", "HP", "DEX"], ["Rat", 3.0, "+2"]],
        [{"name": "Rat", "hitPoints": {"average": 3, "formula": "1d6"}, "stats": {"dex": 2}, "ac": None}],
    ],
)
def test_shapes_of_json(document):
    assert imported(json.dumps(document)) == ([{"name": "Rat", "max_hp": 3, "dex": 2}], [], {})


def test_json_entries_are_numbered_from_one():
    fighters, _, problems = imported(
        '{"name": "A", "hp": 2}\n7\n{"name": "C", "hp": 1, "hp": 2}\n{"name": "D", "hp": true}'
    )
    assert (len(fighters), list(problems)) == (1, [2, 3, 4])


@pytest.mark.parametrize("write", [xlsx, ods])
def test_fighters_carry_the_weapons_of_another_sheet(write, tmp_path):
    foes = [[], [None, "Name", "HP", "Weapons"], [None, "Duellist", 12.0, "sabre"], [None, "Imp", 2.5, None]]
    (tmp_path / "book").write_bytes(write({"Foes": foes, "Arms": [["Name", "Damage"], ["Sabre", "1d8"]]}))
    fighters, weapons, problems = imported(tmp_path / "book")
    assert fighters == [{"name": "Duellist", "max_hp": 12, "weapons": ["Sabre"]}]
    assert (weapons[0]["name"], list(problems)) == ("Sabre", [4])


def test_a_workbooks_failed_formulas_dates_merged_cells_and_hidden_sheets(tmp_path):
    def finish(book):
        book["Foes"].merge_cells("A2:A3")
        book["Old"].sheet_state = "hidden"

    rows = [["Side", "Name", "HP"], ["Cult", "A", 1], [None, "B", 2], ["X", "C", "#REF!"], ["X", "D", "=1+1"]]
    rows.append(["X", "E", datetime.date(2024, 1, 2)])
    (tmp_path / "b.xlsx").write_bytes(xlsx({"Foes": rows, "Old": [["Name", "HP"], ["Z", 1]]}, finish))
    fighters, _, problems = imported(tmp_path / "b.xlsx")
    assert [(each["name"], each["side"]) for each in fighters] == [("A", "Cult"), ("B", "Cult")]
    assert ("#REF!" in problems[4], "NOT-CALCULATED" in problems[5], "2024-01-02" in problems[6]) == (True,) * 3
    assert "hidden sheet “Old”" in open_file(tmp_path / "b.xlsx").notices[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Name,HP\n", "no rows"),
        (b"Rat,3\nCat,4\n", "no column is headed Name"),
        (b"Side,HP,Weapons\nCult,3,Knife\n", "no column is headed Name"),
        (b"Name;Ann;Bob\nHP;12;14\nAC;13;15\n", "transpose"),
        (b"Stat,Ann,Bob\nHP,12,14\nAC,13,15\n", "transpose"),
        (b"\0\1\2" * 50, "not text"),
        (b"PK\3\4 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", "damaged"),
        (b'[{"name": "Rat",}]', "not valid JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b"Name,HP\n" + b"a,1\n" * (MAX_ROWS + 1), "limit of 100,000 rows"),
        (b"Name" + b",x" * 600, "limit of 500 columns"),
        (xlsx({"S": [["Name"]]}, lambda book: book["S"].cell(1_000_000, 16_000, "x")), "past the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, cause, tmp_path):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(BadInputError, match=cause):
        imported(tmp_path / "file")


def test_the_game_is_guessed_from_the_columns_and_a_tie_keeps_the_usual_one():
    ludo = GAMES["ludo"]
    assert guess_game(open_text("Name,END,Shield\nA,1,1"), ludo).id == "land-around"
    assert guess_game(open_text("Name,HP\nA,1"), GAMES["secret-wars"]).id == "secret-wars"


def test_the_game_is_guessed_from_its_weapons_and_one_column_does_not_change_it():
    assert guess_game(open_text("Name,HP,AC,Weapons\nA,1,9,Pocket pistol"), None).id == "secret-wars"
    assert guess_game(open_text("Name,HP,AC,Weapons\nA,1,9,Bola"), None).id == "land-around"
    assert guess_game(open_text("Name,HP,AC,STR\nA,1,9,2"), GAMES["land-around"]).id == "land-around"


@pytest.mark.parametrize("system", GAMES)
def test_every_row_of_a_mangled_table_is_read_or_reported(system):
    rng, game = Random(6), GAMES[system]
    headers = ["HP", "Max HP", "AC", "Weapons", "Traits", "Damage", "Range", "Type", "Count", "Conditions", "Ammo",
               "Spaces", "Hands", "Bulk", "Weapon figures", "Looted", "Notes", "Feats", "Group", "Crit"]  # fmt: skip
    cells = [
        "",
        "",
        "1",
        "2",
        "-3",
        "1d6",
        "x",
        "[1]",
        "[{}]",
        '[{"name": 3}]',
        "[[1]]",
        "[null]",
        "—",
        "Sling",
        "\0",
        "é,",
        "(",
    ]
    for _ in range(120):
        chosen = ["Name", *rng.sample(headers, 3)]
        rows = [[f"N{number}", *rng.choices(cells, k=3)] for number in range(12)]
        source = open_text("\n".join("\t".join(row) for row in [chosen, *rows]))
        reading = read_tables(find_tables(source, game), game)
        assert sorted(each.row for each in (*reading.fighters, *reading.weapons, *reading.problems)) == [*range(2, 14)]


@pytest.mark.parametrize("system", ["land-around", "secret-wars"])
def test_a_weapon_with_its_dice_is_made_and_two_of_a_name_stay_apart(system):
    text = "Name\tHP\tWeapons\nA\t5\tSting 1d6+2, Knife\nB\t5\tsting (1d6+2)\nC\t5\tSting: 2d8\nD\t5\tCrossgun d8"
    reading = read_tables(find_tables(open_text(text), GAMES[system]), GAMES[system])
    assert [each.sheet["weapons"] for each in reading.fighters] == [["Sting", "Knife"], ["Sting"], ["Sting 2d8"]]
    assert [each.figures[0].damage for each in reading.fighters] == ["1d6+2", "1d6+2", "2d8"]
    assert [each.row for each in reading.problems] == [5]
    assert "Sting is made as a melee weapon, for 1d6+2, in row 2." in reading.notices


def test_a_book_s_weapon_with_its_own_dice_is_that_weapon():
    assert one("Name|Weapons", "A|Axe 1d8, Bow and arrow (1d6)", "land-around") == {"weapons": ["Axe", "Bow and arrow"]}
    assert "did you mean “Axe”" in one("Name|Weapons", "A|Battle axe", "land-around")
    assert "did you mean “Knife”" in one("Name|Weapons", "A|dagger", "land-around")  # and not Dart


@pytest.mark.parametrize(
    ("text", "total"),
    [("Name,#,HP\nA,4,5\nB,2,5", 6), ("#,Name,HP\n4,A,5\n2,B,5", 2), ("Name,#,HP\nA,1,5\nB,2,5\nC,3,5", 3)],
)
def test_a_number_sign_is_a_count_unless_it_numbers_the_rows(text, total):
    assert len(imported(text, "land-around")[0]) == total


def test_secret_wars_own_headers_and_a_missing_feat():
    assert one("Name|Vitality|Wounds|Fort|Ref|Will", "A|20|8|+2|4|−1") == {
        "max_hp": 20,
        "max_wounds": 8,
        "saves": "fortitude +2, reflex +4, will -1",
    }
    game = GAMES["secret-wars"]
    tables = find_tables(open_text("Name,HP,Weapons,Feats\nA,5,Rapier,\nB,5,Rapier,advanced-weapons"), game)
    (notice,) = read_tables(tables, game).notices
    assert notice.startswith("Rapier is used without proficiency") and notice.endswith("row 2.")


def test_a_stray_weapon_and_column_do_not_take_a_table_from_the_game_in_play():
    text = "Name,HP,Str,Weapons\nA,9,1,Spear\nB,9,1,Glaive hook\nC,9,1,Bite 1d6"
    assert guess_game(open_text(text), GAMES["land-around"]).id == "land-around"


def test_a_stat_blocks_abilities_do_not_take_a_table_from_the_game_in_play():
    text = "Monster,HP,AC,STR,DEX,CON,Speed\nBandit,7,11,+1,+1,0,30"
    assert guess_game(open_text(text), GAMES["land-around"]).id == "land-around"
    assert guess_game(open_text(text), None).id == "secret-wars"


@pytest.mark.parametrize("cell", ["Bite 1d6+1 piercing", "Bite (1d6 + 1 piercing)", "Bite 1d6+1 piercing damage"])
def test_an_attack_column_of_names_gives_weapons_as_a_stat_block_writes_them(cell):
    (hound,), (bite,), problems = imported(f"Name,HP,Attack\nHound,9,{cell}", "land-around")
    assert (hound["weapons"], "1d6+1" in bite.values(), problems) == (["Bite"], True, {})


def test_an_attack_column_of_bonuses_gives_no_weapons_and_dice_are_not_split_at_their_plus():
    assert "weapons" not in one("Name|HP|Attack", "Hound|9|+4", "land-around")
    assert "“Breath 1d6+1 fire”" in one("Name|HP|Weapons", "Hound|9|Breath 1d6+1 fire", "land-around")


@pytest.mark.parametrize(
    ("system", "name", "meant"),
    [("land-around", "Shortbow", "Bow and arrow"), ("land-around", "Battleaxe", "Axe"),
     ("land-around", "Greatclub", None), ("land-around", "Elbow", None), ("secret-wars", "Longbow", "Bow"),
     ("secret-wars", "Light repeating crossbow", "Crossbow"), ("secret-wars", "Silver daggers", "Knife"),
     ("land-around", "Javelin", "Short spear"), ("ludo", "Revolver", "Pistol")],
)  # fmt: skip
def test_an_unknown_weapon_is_told_its_kin(system, name, meant):
    problem = one("Name|Weapons", f"A|{name}", system)
    assert f"did you mean “{meant}”" in problem if meant else "put its dice after it" in problem


def test_a_bow_with_its_dice_shoots_like_the_game_s_and_no_advice_leads_to_a_refusal():
    reading = reading_of("Name,HP,Weapons\nA,5,Longbow 1d8\nB,5,Musket\nC,5,Musket; Dagger; Flail", "land-around")
    (bow,) = reading.fighters[0].figures
    assert (bow.name, bow.damages(), bow.projectile_detriment) == ("Longbow", {"projectile": "1d8"}, "Piercing 2")
    assert "Longbow is made like Bow and arrow, for 1d8, in row 2." in reading.notices
    assert [each.message for each in reading.problems] == [
        "Weapons: unknown weapon “Musket”; make or import it first",
        "Weapons: unknown weapon “Musket”; make or import it first (also unknown: “Dagger”, “Flail”)",
    ]


def test_a_note_repeats_no_unit_and_no_hp():
    assert one("Name|HP|Speed", "A|7 hp|30 ft.") == {"max_hp": 7, "speed": 30}
    assert one("Name|HP|Speed", "A|15 (2d8 + 6)|30'") == {"max_hp": 15, "speed": 30, "note": "HP dice: 2d8 + 6"}


def test_the_land_around_says_that_dex_is_added_to_a_table_s_ac():
    def said(table):
        return [each for each in reading_of(table, "land-around").notices if "DEX is added" in each]

    assert said("Name,HP,AC,DEX\nA,5,13,+2\nB,5,13,0\nC,5,,+1") == [
        "DEX is added to the AC given, to make the to-Hit, in row 2."
    ]
    assert said("Name,HP,Armor,DEX\nA,5,3,+2") == []


def test_a_row_with_a_stray_quotation_mark_is_read_once_that_is_corrected():
    game, source = GAMES["secret-wars"], open_text('Name,HP\n"Ana,5\nBo,6')
    (table,) = find_tables(source, game)
    correct(source, table, 0, 1, "7")
    assert [each.row for each in read_tables([table], game).problems] == [2]
    correct(source, table, 0, 0, "Ana")
    assert read_tables([table], game).fighters[0].sheet == {"name": "Ana", "max_hp": 7}
