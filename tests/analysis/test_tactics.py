from random import Random

import pytest

from fracas.analysis.tactics import turn_of
from fracas.core import tactic
from fracas.core.command import Refusal, resolve
from fracas.dice.sources import Script
from support.arenas import land, ludo, secret

MISSES = {"attack": [5] * 9, "defense": [19] * 9, "move": [1]}
TOUGH = {"max_hp": 999}


@pytest.fixture
def turn(monkeypatch):
    """Plays one turn, and gives the commands that it was made of."""

    def play(fight, **dice):
        done = []

        def spy(fight, command, table):
            result = resolve(fight, command, table)
            if not isinstance(result, Refusal):
                assert not command.force
                done.append(command)
            return result

        monkeypatch.setattr(tactic, "resolve", spy)
        tactic.played(fight, turn_of(fight), Script(MISSES | dice, Random(1)))
        return done

    return play


def tags(commands):
    return [command.__struct_config__.tag for command in commands]


def test_a_block_turns_fires_a_double_shot_and_the_bonus_attack_and_moves(turn):
    red = {"weapons": ["Dagger", "Dagger"], "pieces": [{"space": 2}, {"space": 2}]}
    done = turn(ludo(red))
    assert tags(done) == ["face", "face", "attack", "attack", "roll-move", "move"]
    assert (done[2].partner, done[3].bonus, done[5].by) == ("c1.2", True, "c1.2")


@pytest.mark.parametrize(
    ("red", "space", "used"),
    [
        ({"weapons": ["Longbow", "War-Sword"]}, 1, ("War-Sword", "melee")),
        ({"weapons": ["Axe", "Sling"]}, 3, ("Sling", "ranged")),
        ({"weapons": ["Axe", "Sling"], "ammo": [0, 0]}, 3, ("Axe", "thrown")),
        ({"weapons": ["Dagger"], "looted": "Pistol"}, 1, ("Pistol", "ranged")),
    ],
)
def test_a_party_uses_its_best_weapon_and_throws_last(turn, red, space, used):
    attack = turn(ludo(red, {"pieces": [{"space": space}]}))[0]
    assert (attack.weapon, attack.mode) == used


def test_a_party_with_no_ammunition_punches(turn):
    assert tags(turn(ludo({"weapons": ["Longbow"], "ammo": [0]})))[0] == "punch"


def test_a_six_brings_a_piece_out_and_rolls_again_and_a_capture_comes_before_running(turn):
    done = turn(ludo({"pieces": [{"space": 30}]}, {"pieces": [{"space": 2}]}), move=[6, 2])
    assert [command.by for command in done if tags([command]) == ["move"]] == ["c1.2", "c1.2"]


def test_a_thrown_weapon_is_fetched(turn):
    red = {"weapons": ["Axe"], "thrown": [{"slot": 0, "space": 15}], "pieces": [{"space": 30}, {"space": 14}]}
    assert turn(ludo(red), move=[3])[-1].by == "c1.2"


def test_a_turn_is_taken_up_where_it_stands(turn):
    assert tags(turn(ludo({"weapons": ["Axe"], "spent": {"phase": "move", "roll": 2}}))) == ["move"]
    assert tags(turn(secret({"weapons": ["Knife"], "spent": {"actions": 2}}, TOUGH))) == ["attack"]


@pytest.mark.parametrize(
    ("sheet", "done"),
    [
        ({"weapons": ["Axe"]}, ["attack"]),
        ({"weapons": ["Axe"], "conditions": ["prone"]}, ["stand"]),
        ({"weapons": ["Axe"], "dropped": ["Axe"]}, ["retrieve"]),
        ({"weapons": ["Axe", "Knife"], "dropped": ["Axe"]}, ["attack"]),
        ({}, []),
    ],
)
def test_a_turn_in_the_land_around(turn, sheet, done):
    assert tags(turn(land(sheet, TOUGH))) == done


def test_the_largest_die_goes_for_the_weakest_enemy(turn):
    fight = land({"weapons": ["Lasso", "Axe"], "side": "us"}, {"hp": 1, "side": "us"}, {"hp": 0}, {}, {"hp": 4})
    (attack,) = turn(fight)
    assert (attack.weapon, attack.target) == ("Axe", "c5")


@pytest.mark.parametrize(
    ("sheet", "done"),
    [
        ({"weapons": ["Knife"]}, ["attack"] * 3),
        ({"weapons": ["Knife"], "dropped": ["Knife"], "conditions": ["prone"]}, ["stand", "retrieve", "attack"]),
        ({"weapons": ["Machine gun"]}, ["stabilize", "attack", "attack"]),
        ({"weapons": ["Throwing star"]}, ["attack", "retrieve", "attack"]),
        ({"weapons": ["Throwing star", "Fist"]}, ["attack"] * 3),
        ({"weapons": ["Greatsword"], "conditions": ["grabbed"]}, []),
    ],
)
def test_a_turn_in_secret_wars(turn, sheet, done):
    assert tags(turn(secret(sheet, TOUGH))) == done


def test_an_agent_moves_on_to_the_next_enemy(turn):
    done = turn(secret({"weapons": ["Knife"], "melee": 40}, {"hp": 1}, TOUGH))
    assert [attack.target for attack in done] == ["c2", "c3", "c3"]


POWERS = [
    {"name": "Mend", "heal": "1d8", "uses": 1},
    {"name": "Spark", "damage": "1d4"},
    {"name": "Bolt", "damage": "3d6", "range": 20},
    {"name": "Burst", "damage": "3d6", "area": "burst", "size": 5},
]


@pytest.mark.parametrize(
    ("power", "hp", "done"), [("Mend", 5, "use"), ("Mend", 6, "attack"), ("Spark", 9, "attack"), ("Bolt", 9, "use")]
)
def test_it_heals_a_friend_at_half_and_uses_a_power_that_outdoes_its_weapon(turn, power, hp, done):
    fight = land({"weapons": ["Axe"], "powers": [power], "side": "us"}, {"hp": hp, "side": "us"}, TOUGH, power=POWERS)
    assert tags(turn(fight)) == [done]


def test_a_power_is_used_in_every_game(turn):
    caster = {"powers": ["Bolt", "Mend"], "hp": 4}
    assert [each.power for each in turn(secret(caster, TOUGH, power=POWERS))] == ["Mend", "Bolt", "Bolt"]
    assert tags(turn(ludo(caster, power=POWERS)))[:2] == ["use", "roll-move"]


def test_on_a_map_a_caster_walks_into_range_and_catches_no_friend(turn):
    top = {"power": POWERS, "map": {"width": 20, "height": 3}}
    assert tags(turn(land({"powers": ["Bolt"], "at": [0, 1]}, {"at": [9, 1]}, **top))) == ["walk", "use"]
    caster, friend = {"powers": ["Burst"], "at": [0, 1], "side": "us"}, {"at": [8, 1], "side": "us"}
    assert turn(land(caster, friend, {"at": [9, 1]}, **top)) == []
