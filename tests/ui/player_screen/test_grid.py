"""Where the cards of a crowd go."""

from PySide6.QtCore import QRectF

from fracas.narration.projection import project
from fracas_ui.player_screen import grid
from support.logs import played


def crowd(numbers, rats_hp=5):
    party = [{"name": name, "side": "Party", "player": True} for name in ("Ann", "Bob", "Cy", "Di")]
    orcs = [{"name": f"Orc {number}", "side": "Foes"} for number in numbers]
    rats = [{"name": f"Rat {number}", "side": "Foes", "hp": rats_hp} for number in range(1, 12)]
    shown = project(played({"system": "land-around", "combatant": [*party, *orcs, *rats]}))
    return {card.fighters[0].name: card for card in grid.cards(shown.fight, QRectF(0, 0, 420, 200))}


def test_tiles_keep_to_their_numbers_whatever_the_turn_order():
    assert [each.name for each in crowd([2, 10, 9, 1])["Orc 1"].fighters] == ["Orc 1", "Orc 2", "Orc 9", "Orc 10"]


def test_a_kind_that_has_all_fallen_gives_up_its_tiles_room():
    fighting, fallen = crowd([1, 2, 3]), crowd([1, 2, 3], rats_hp=0)
    assert fallen["Rat 1"].box.height() < fighting["Rat 1"].box.height()
    assert fallen["Ann"].unit > fighting["Ann"].unit
