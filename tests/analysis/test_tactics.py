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
