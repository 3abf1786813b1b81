"""What the smart tactic chooses, and that it wins. The benchmark has the whole ladder."""

from random import Random

import pytest

import fracas
from fracas.analysis.simulation import play_out
from fracas.analysis.workers import simulate
from fracas.core.command import prepare
from fracas.core.grid import FEET, distance
from fracas.gameplay.autoplay import suggestion
from fracas.games.secret_wars.escape import possible_holders
from fracas.games.secret_wars.tactic import simple_turn
from support.arenas import land, ludo, secret
from support.ladder import LADDER, POWERS, agent, forget_the_odds, one

FIELD = {"map": {"width": 30, "height": 12}, "power": POWERS}
US, THEM = {"side": "us"}, {"side": "them"}


def choice(fight):
    return suggestion(fight).command


def does(fight):
    return choice(fight).__struct_config__.tag


def caught(fight):
    return sorted(each.id for each in prepare(fight, choice(fight)).targets)


def test_the_fragile_hard_hitter_comes_before_the_armoured_weakling():
    wish = suggestion(land(one(20, "Axe"), one(6, "Stone", armor=7) | THEM, one(12, "Axe") | THEM))
    assert (wish.command.target, wish.reason) == ("c3", "N3 is the most dangerous for how soon it can be felled")


def test_it_does_not_strike_one_who_is_immune():
    assert choice(land(one(9, "Axe"), one(3, "Axe", immune=["normal"]) | THEM, one(30, "Axe") | THEM)).target == "c3"


@pytest.mark.parametrize(("attacks", "weapon"), [(0, "Spear"), (2, "Claws")])
def test_an_agile_weapon_pays_late_in_the_turn(attacks, weapon):
    by = agent(30, 14, "Spear", "Claws", spent={"actions": 2, "attacks": attacks})
    assert choice(secret(by, agent(90, 12, "Fist", defense=30))).weapon == weapon


def test_a_wrestler_grapples_a_rifleman_and_not_a_boxer():
    wrestler = agent(30, 14, "Fist", skill=8)
    assert does(secret(wrestler, agent(40, 18, "Rifle", defense=10))) == "grapple"
    assert does(secret(wrestler, agent(3, 10, "Fist", defense=18))) == "attack"


@pytest.mark.parametrize(("weapon", "deed"), [("Rifle", "escape"), ("Fist", "attack")])
def test_one_who_is_held_escapes_if_that_frees_a_weapon(weapon, deed):
    held = agent(30, 14, weapon, conditions=["restrained"])
    assert does(secret(held, agent(3, 10, "Fist"))) == deed


def test_with_no_map_a_gunman_keeps_his_distance():
    assert does(secret(agent(30, 14, "Pistol"), agent(40, 14, "Rifle", defense=5))) == "attack"


@pytest.mark.parametrize(("keys", "deed"), [({"conditions": ["prone"]}, "stand"), ({"dropped": ["Axe"]}, "retrieve")])
def test_it_gets_ready_to_fight(keys, deed):
    assert does(land(one(20, "Axe") | keys, one(20, "Axe"))) == deed


@pytest.mark.parametrize(("feet", "weapon"), [(20, "Snub"), (25, "Long")])
def test_the_harder_hitting_gun_is_used_to_the_very_end_of_its_first_range_increment(feet, weapon):
    guns = [
        {"name": name, "kind": "ranged", "group": "handguns", "damage": dice, "critical": dice, "range": reach}
        for name, dice, reach in (("Snub", "1d6+11", 20), ("Long", "1d6+10", 100))
    ]
    by = agent(30, 14, "Snub", "Long", at=[0, 0], speed=0, spent={"actions": 2})
    assert choice(secret(by, agent(400, 16, "Pistol", at=[feet // FEET, 0]), weapon=guns, **FIELD)).weapon == weapon


def test_a_burst_is_aimed_past_a_friend():
    foes = [one(12, "Axe", at=[10, y]) | THEM for y in (5, 6)]
    fight = land(one(9, powers=["Fireball"], at=[2, 5]) | US, one(9, "Axe", at=[9, 5]) | US, *foes, **FIELD)
    assert (caught(fight), suggestion(fight).reason) == (["c3", "c4"], "It catches 2 foes and no friend")


def test_a_blast_is_turned_to_spare_a_friend():
    by = agent(30, 14, "Shotgun", at=[2, 5], speed=0) | US
    assert caught(secret(by, agent(9, 9, at=[4, 4]) | US, agent(20, 12, "Pistol", at=[5, 5]), **FIELD)) == ["c3"]


def test_a_healer_raises_the_fallen_and_keeps_its_uses_from_a_scratch():
    def party(hp):
        return land(
            one(9, "Stone", powers=["Mend"]) | US, one(20, "Axe") | {"hp": hp} | US, one(40, "Axe"), power=POWERS
        )

    assert (choice(party(0)).power, choice(party(0)).target, does(party(19))) == ("Mend", "c2", "attack")


def test_a_long_spear_stops_at_its_reach():
    walk = choice(land(one(9, "Long spear", at=[2, 5]), one(9, "Axe", at=[8, 5]), **FIELD))
    assert walk.to[0] == 6


def test_an_archer_who_has_shot_steps_out_of_a_charge():
    walk = choice(land(one(9, "Sling", at=[12, 5], spent=True), one(9, "Axe", at=[16, 5]), **FIELD))
    assert distance(walk.to, (16, 5)) > 35


def test_a_gunman_walks_into_a_better_range():
    walk = choice(secret(agent(30, 14, "Pistol", at=[2, 5]), agent(30, 16, "Pistol", at=[12, 5]), **FIELD))
    assert distance(walk.to, (12, 5)) <= 40


@pytest.mark.parametrize("dice", ["500d6", "30d20kh15"])
def test_dice_too_large_for_odds_are_still_used(dice):
    fight = land(one(9, "Stone", "Moon"), one(999, "Axe"), weapon=[{"name": "Moon", "damage": dice}])
    assert choice(fight).weapon == "Moon"


def moving(roll, own, theirs, red=(), blue=(), **top):
    red = {"pieces": [{"space": each} for each in own], "spent": {"phase": "move", "roll": roll}} | dict(red)
    return choice(ludo(red, {"pieces": [{"space": each} for each in theirs]} | dict(blue), **top)).by


def test_in_ludo_it_captures_escapes_and_stays_out_of_fire():
    assert moving(2, [30, 20], [22]) == "c1.2"
    assert moving(4, [44, 30], [25]) == "c1.2"
    assert moving(1, [30, 3], [36], blue={"weapons": ["Pistol"]}) == "c1.2"


def test_in_ludo_it_shuns_a_trap_that_it_can_see_and_no_other():
    def mover(hidden):
        marker = {"name": "Pit", "space": 32, "power": {"name": "Fall", "damage": "2d6"}, "hidden": hidden}
        return moving(2, [30, 3], ["yard"], marker=[marker])

    assert [mover(False), mover(True)] == ["c1.2", "c1.1"]


def test_in_ludo_it_turns_to_shoot_and_to_loot():
    red = {"weapons": ["Sling"], "pieces": [{"space": 3}]}
    wish = suggestion(ludo(red))
    assert ([each.by for each in wish.first], wish.command.weapon) == (["c1.1"], "Sling")
    wish = suggestion(ludo({"pieces": [{"space": 2}]}, {"hp": 0, "weapons": ["Pistol"]}, {"name": "Green"}))
    assert (len(wish.first), wish.command.weapon, wish.command.take) == (1, "Pistol", "both")


@pytest.mark.parametrize(("name", "least"), [("Land: warband", 70), ("Secret Wars: squad", 70), ("Ludo: two axes", 55)])
def test_it_beats_the_simple_tactic(name, least):
    assert LADDER[name].duel(100)[0] >= least


@pytest.mark.parametrize("name", ["Land: coven, doorway", "Secret Wars: brawlers", "Ludo: powers"])
def test_a_fight_is_the_same_whatever_was_worked_out_before(name):
    fight, seeds = LADDER[name].fight("smart", "smart"), range(4)
    warm = [play_out(fight, Random(seed)) for seed in (*seeds, *seeds)][4:]
    assert warm == [forget_the_odds() or play_out(fight, Random(seed)) for seed in seeds]


def test_the_same_seed_gives_the_same_result_on_any_number_of_workers():
    fight = LADDER["Land: coven, powers"].fight("smart", "simple")
    assert simulate(fight, 60, 5, 1) == simulate(fight, 60, 5, 2)


def test_simulate_sets_everyones_tactics_or_leaves_each_its_own(tmp_path):
    def wins(own, **asked):
        path = tmp_path / "duel.toml"
        path.write_text(f"""
            system = "land-around"
            weapon = [{{ name = "Torch", damage = "1d12", damage_type = "fire" }}]
            combatant = [
                {{ name = "Ana", weapons = ["Torch", "Knife"], max_hp = 999, tactics = "{own}" }},
                {{ name = "Imp", immune = ["fire"] }},
            ]""")
        return fracas.simulate(path, fights=3, seed=1, **asked)["wins"]["Ana"]

    assert [wins("simple"), wins("smart"), wins("simple", tactics="smart"), wins("smart", tactics="simple")] == [
        0,
        3,
        3,
        0,
    ]
    with pytest.raises(fracas.FracasError, match="clever"):
        wins("simple", tactics="clever")


def test_it_does_not_walk_away_from_one_whom_it_holds():
    def first(*conditions):
        shooter = agent(4, 12, "Pistol", at=[5, 5], spent={"actions": 2, "attacks": 2}) | US
        brute = agent(40, 22, "Greatsword", at=[6, 5], conditions=list(conditions), speed=5, str=4) | THEM
        return does(secret(shooter, brute, **FIELD))

    assert first() == "walk"
    assert "walk" not in (first("grabbed"), first("restrained"))


@pytest.mark.parametrize(("weapon", "holds"), [("Chain", True), ("Pistol", False)])
def test_a_hold_is_kept_from_as_far_as_an_escape_would_be_rolled_against(weapon, holds):
    chain = {"name": "Chain", "damage": "1", "reach": 10, "traits": ["grapple"]}
    shooter = agent(4, 12, "Pistol", weapon, at=[5, 5], spent={"actions": 2, "attacks": 2}) | US
    brute = agent(40, 22, "Halberd", at=[7, 5], conditions=["grabbed"], speed=5, str=4) | THEM
    fight = secret(shooter, brute, weapon=[chain], **FIELD)
    assert bool(possible_holders(fight, fight.fighter("c2"))) == holds
    assert (does(fight) != "walk") == holds


def test_the_simple_tactic_spares_a_friend_far_down_a_blast_that_has_no_range():
    def wishes(friend_at):
        gun = {"name": "Ray", "kind": "ranged", "damage": "1d6", "traits": ["blast"]}
        by = {"weapons": ["Ray"], "at": [1, 5]} | US
        fight = secret(by, {"at": [4, 5]} | THEM, {"at": friend_at} | US, weapon=[gun], **FIELD)
        return [wish.command.__struct_config__.tag for wish in simple_turn(fight)]

    assert "attack" in wishes([0, 5])
    assert "attack" not in wishes([9, 5])
