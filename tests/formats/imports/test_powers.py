"""Tables of powers, as a GM keeps them."""

import pytest

from fracas.formats import encounter_file
from fracas.formats.imports import results
from fracas.narration.power_text import power_text
from support.tables import reading_of

TABLE = """Power,Cost,Uses,Damage,Save,Heals,Condition
Fireball,2 actions,2/day,4d6 fire,reflex 16,,Burning 1d6 fire 2 rounds
Mend,action,at will,-,,1d8+2,
Hex,reaction,1,,will,,prone

Name,HP,Powers
Juno,20,"fireball, Mend"
"""


def test_powers_are_read_and_given_and_a_bad_row_is_named():
    reading = reading_of(TABLE)
    fight = encounter_file.read({"system": "secret-wars"} | results.document(reading)).start
    assert [power_text(each) for each in fight.powers] == [
        "4d6 fire, reflex 16 half, 2 actions, 2 uses, gives Burning 1d6 fire 2 rounds",
        "heal 1d8+2",
    ]
    assert fight.fighters[0].powers == ("Fireball", "Mend")
    assert [(each.row, "needs its DC" in each.message) for each in reading.problems] == [(4, True)]


@pytest.mark.parametrize("word", ["none", "None.", "\uff4e\uff4f\uff4e\uff45"])
def test_a_choice_is_read_whatever_its_case_width_or_full_stop(word):
    [power] = results.document(reading_of(f"Power,Damage,Save,DC,On a save\nZap,1d6,will,12,{word}\n"))["power"]
    assert power["on_save"] == "none"
