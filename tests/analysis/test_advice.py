from fractions import Fraction

import pytest

from fracas.analysis.advice import best_attacks, ranked, weigh_attacks
from fracas.analysis.compare import figure, loadouts
from fracas.analysis.odds import odds
from fracas.games.ludo.attack import Attack
from support.arenas import land, ludo, secret


def by_label(fight, bearer=""):
    return {each.label: each for each in loadouts(fight, bearer)}


def test_the_aim_decides_the_ranking():
    fight = secret({"weapons": ["Knife"], "side": "us"}, {"max_hp": 50}, {"hp": 1, "ac": 14}, {"side": "us"})
    assert [each.target for each in best_attacks(fight, "damage")] == ["N2", "N2", "N3", "N3"]
    assert [each.target for each in best_attacks(fight, "drop")] == ["N3", "N3", "N2", "N2"]


@pytest.mark.parametrize("aim", ["damage", "drop"])
def test_equally_good_attacks_keep_the_game_s_order(aim):
    weapons = [{"name": name, "damage": "1d6"} for name in "BCA"]
    found = list(weigh_attacks(land({"weapons": list("BCA")}, {}, weapon=weapons)))
    assert [each.label for each in ranked(found, aim)] == list("BCA")
    assert [each.label for each in ranked(found[::-1], aim)] == list("ACB")


def test_a_block_is_offered_its_double_shot_first_and_nothing_illegal():
    red = {"weapons": ["Longbow", "War-Sword"], "pieces": [{"space": 0}, {"space": 0}]}
    labels = [each.label for each in best_attacks(ludo(red, {"pieces": [{"space": 3}]}))]
    assert labels == ["Longbow, double shot"] * 2 + ["Longbow"] * 2


def test_an_attack_too_large_for_odds_is_listed_last():
    fight = land({"weapons": ["Moon", "Axe"]}, {}, weapon=[{"name": "Moon", "damage": "900d900"}])
    assert [(each.label, each.odds is None) for each in best_attacks(fight)] == [("Axe", False), ("Moon", True)]


def test_a_comparison_has_the_odds_of_the_same_attack_in_a_fight():
    red = {"weapons": ["Pistol"], "attack": 2, "accuracy": 1}
    fight = ludo(red, {"armor": 2, "dexterity": 1, "max_hp": 99}, wind=-3, weather=-1)
    (real,) = odds(fight, Attack(by="c1.1", target="c2.1"))
    pistol = by_label(fight, "c1")["Pistol (alone, proficient)"]
    assert figure(pistol, "attack", 3) == figure(pistol, "turn", 3) == real.expected_damage
    assert figure(pistol, "lands", 3) == real.lands
    assert figure(pistol, "effect", 3) == real.effects["stun"]
    assert figure(pistol, "drop", 3, hp=12) == sum(chance for damage, chance in real.damage.items() if damage >= 12)


def test_a_pair_attacks_twice_unless_it_is_slow_and_two_hands_make_no_pair():
    found = by_label(ludo())
    assert figure(found["Axe (dual-wielded)"], "turn", 2) == 2 * figure(found["Axe (one of two)"], "turn", 2)
    assert figure(found["Whip (dual-wielded)"], "turn", 2) == figure(found["Whip (one of two)"], "turn", 2)
    assert "Longbow (dual-wielded)" not in found
    assert figure(found["Punch"], "turn", 0) == 1


def test_three_actions_take_the_multiple_attack_penalty():
    weapons = [{"name": "Pin", "damage": "1"}, {"name": "Quick pin", "damage": "1", "traits": ["agile"]}]
    found = by_label(secret(weapon=weapons))
    assert figure(found["Pin"], "turn", 11) == Fraction(10 + 5 + 1, 20)
    assert figure(found["Quick pin"], "turn", 11) == Fraction(10 + 6 + 2, 20)


def test_nobody_in_particular_is_proficient_and_a_named_bearer_is_as_its_sheet_says():
    fight = secret({"conditions": ["prone"], "side": "Target"})
    assert figure(by_label(fight)["Rifle"], "lands", 11) == Fraction(10, 20)
    assert figure(by_label(fight, "c1")["Rifle"], "lands", 11) == Fraction(6, 20)


def test_a_lasso_deals_no_damage_and_still_drops():
    lasso = by_label(land())["Lasso"]
    assert figure(lasso, "turn", 12) == 0
    assert figure(lasso, "drop", 12) == figure(lasso, "effect", 12) / 4 > 0
