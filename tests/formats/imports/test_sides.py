"""A bestiary names no sides, and may not call its figures as the game does."""

from functools import reduce

import pytest

from fracas.formats.imports import results
from fracas.session.new_fight import after
from support.arenas import secret
from support.tables import reading_of

TABLE = "Name,HP,Qty,Player\nThug,8,2,\nBoss,30,1,\nInes,20,1,yes"
WATCH = {"name": "Ann", "side": "Watch", "player": True}


@pytest.mark.parametrize(
    ("there", "foes", "party"),
    [
        ([], "Foes", "Party"),
        ([WATCH], "Foes", "Watch"),
        ([WATCH, {"name": "Vex", "side": "Cult"}], "Cult", "Watch"),
        ([WATCH | {"side": "Foes"}], "Enemies", "Foes"),
    ],
)
def test_rows_with_no_side_do_not_fight_each_other(there, foes, party):
    reading = reading_of(TABLE, "secret-wars")
    fight = secret({"name": "Bystander"}, *there)
    joined = reduce(after, results.commands(reading, fight), fight).fighters[-4:]
    assert [each.team for each in joined] == [foes, foes, foes, party]
    assert results.sides_given(reading, fight) == [f"Rows with no side join “{foes}” and “{party}”."]


def test_the_library_keeps_them_on_a_side():
    assert [each.sheet["side"] for each in results.entries(reading_of(TABLE, "secret-wars"))] == [
        "Foes",
        "Foes",
        "Party",
    ]


@pytest.mark.parametrize(("header", "told"), [("Defense", True), ("AC", False)])
def test_a_defense_with_no_ac_is_pointed_out(header, told):
    notices = reading_of(f"Name,HP,{header}\nThug,8,13", "secret-wars").notices
    assert any("No column gives AC" in each for each in notices) == told


@pytest.mark.parametrize("header", ["Player", "Player name", "Played by"])
def test_one_with_a_persons_name_beside_it_is_of_the_party(header):
    reading = reading_of(f"Character,{header},HP\nIlse,Anna,24\nGuide,GM,9\nRat,,2", "land-around")
    sheets = [each.sheet for each in results.entries(reading)]
    assert [(each["side"], each.get("player", False)) for each in sheets] == [("Party", True), *[("Foes", False)] * 2]
