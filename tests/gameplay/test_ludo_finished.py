"""What becomes of a party that has finished, and of pieces in a safe place."""

import pytest

from fracas.gameplay.ludo import keyed
from fracas.gameplay.selection import Selection
from support.logs import played

FROST = {"name": "Frost", "damage": "2d6"}


def game(*steps, ann=None, ally_home=True, **rulings):
    """Bo has finished, and its two spare pieces stand just ahead of Ann."""
    home = [{"space": "home"}] * 2
    parties = [
        {"name": "Ann", "pieces": [{"space": 0}], "weapons": ["Longbow"]} | (ann or {}),
        {"name": "Bo", "side": "Foxes", "pieces": [*home, *[{"space": 1, "facing": "back"}] * 2]},
        {"name": "Cy", "side": "Foxes", "pieces": home if ally_home else []},
    ]
    top = {"system": "ludo", "party": parties, "power": [FROST], "rulings": {"pieces_to_win": 2, **rulings}}
    return played(top, *steps)


def test_its_spare_pieces_bar_nobody():
    fight = game({"do": "move", "by": "Ann 1", "dice": {"move": [3]}}).fight
    assert fight.token("c1.1").piece.space == 3


@pytest.mark.parametrize("tactics", ["simple", "smart"])
def test_the_last_side_to_play_on_only_races(tactics):
    log = game(
        {"do": "auto", "dice": {"move": [3]}},
        ann={"tactics": tactics, "powers": ["Frost"], "pieces": [{"space": 0}, {"space": 20}]},
    ).history.log
    assert [roll.purpose for entry in log for roll in entry.rolls] == ["move"]


@pytest.mark.parametrize(
    ("keys", "offered"),
    [({}, []), ({"ally_home": False}, ["A", "R"]), ({"ally_home": False, "knockout_wins": False}, [])],
)
def test_blows_are_offered_only_while_a_knockout_can_win(keys, offered):
    fight = game(**keys).fight
    assert [each.key for each in keyed(fight, Selection.of(fight))] == offered


def test_a_power_goes_from_and_to_pieces_on_the_track():
    ann = {"weapons": [], "powers": ["Frost"], "pieces": [{}, {"space": 20}]}
    assert Selection.of(game(ann=ann).fight).usual_user == "c1.2"
    step = {"do": "auto", "dice": {"damage": [1, 1], "move": [3]}}
    assert game(step, ann=ann, ally_home=False).history.log[0].record.targets == ("c2.3",)
