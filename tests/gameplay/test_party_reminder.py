from fracas.core.characters import Character
from fracas.formats import encounter_file
from fracas.gameplay.party import reminder


def fight_of(**tobo):
    sheet = {"name": "Tobo", "player": True, "max_hp": 30} | tobo
    return encounter_file.read({"system": "land-around", "combatant": [sheet, {"name": "Rat"}]}).start


def test_one_who_is_defeated_with_hp_left_is_said_to_be():
    last = fight_of(hp=23, conditions=["defeated"])
    assert reminder(fight_of(), [Character.of(last, last.fighters[0])]) == "Out of date here: Tobo is defeated."
