import re
from xml.etree import ElementTree

import pytest

from fracas.core.gm_commands import Damage
from fracas.formats.encounter_file import read
from fracas.formats.export import render
from fracas.formats.export.accounting import account_of
from fracas.gameplay.pending import PendingAction
from fracas.narration.projection import project
from fracas.narration.recap import MOST_TURNING_POINTS
from fracas.session.session import Encounter
from support.logs import CLUB, END, HOSTILE, alley, hit, played
from support.tables_at_play import ludo_evening


def points(encounter):
    return [each.text for each in account_of(encounter, recap=True).recap.turning_points]


def test_the_recap_of_a_short_fight():
    steps = hit("Ann", "Bob", 2), END, END, END
    encounter = alley(*steps, hit("Ann", "Bob", 6), {"do": "damage", "target": "Bob", "amount": 20})
    text = render([encounter], "txt", players=True, recap=True)
    assert "Secret Wars. Victory to Heroes, in round 2." in text
    assert (
        """
Turning points
--------------
  Round 1: First blood: Ann hits Bob for 2 (Cudgel)
  Round 2: Hardest blow: Ann hits Bob for 6 (Cudgel)
  Round 2: Bob falls

Round 1
-------
  Ann: hits Bob for 2 (Cudgel)

Round 2
-------
  Ann: hits Bob for 6 (Cudgel)
  20 damage to Bob; Bob falls; victory to Heroes
"""
        in text
    )
    assert "GM's copy" in render([encounter], "txt", recap=True)


def test_of_a_numbered_kind_only_the_last_fall_is_a_turning_point():
    rats = [{"name": f"Rat {number}", "side": "Rats", "max_hp": 1} for number in (1, 2)]
    ann = {"name": "Ann", "feats": ["simple-weapons"], "weapons": ["Cudgel"]}
    steps = hit("Ann", "Rat 1", 3), hit("Ann", "Rat 2", 2, 19)
    encounter = played({"system": "secret-wars", "weapon": [CLUB], "combatant": [ann, *rats]}, *steps)
    assert points(encounter) == [
        "Hardest blow: Ann hits Rat 1 for 3 (Cudgel)",
        "Ann fells the last of the Rats (Cudgel)",
    ]
    assert "0 of 2 standing" in render([encounter], "html", recap=True)


def test_the_steps_from_home_are_not_listed_as_one_more_captive():
    parties = [{"name": name, "pieces": [{"space": space}]} for name, space in (("Red", 3), ("Bo", 7), ("Cy", 7))]
    encounter = played({"system": "ludo", "party": parties}, {"do": "move", "by": "Red 1", "dice": {"move": [4]}})
    assert points(encounter) == ["Red 1 captures Bo 1, Cy 1 (10 steps from home)"]


def test_ludo_has_its_board_its_captures_and_its_pieces_home():
    parties = [
        {"name": "Red", "pieces": [{"space": 3}, {"space": "home"}]},
        {"name": "Blue", "pieces": [{}, {"space": 7}]},
    ]
    encounter = played({"system": "ludo", "party": parties}, {"do": "move", "by": "Red 1", "dice": {"move": [4]}})
    assert points(encounter) == ["Red 1 captures Blue 2, 10 steps from home"]
    text = render([encounter], "txt", recap=True)
    assert re.search(r"^ {18}R1 g  \.$", text, re.M)
    head, red = (re.split(r"  +", line) for line in text.partition("Totals for each side")[2].splitlines()[2:4])
    assert [dict(zip(head, red, strict=True))[key] for key in ("Side", "Captures", "Pieces home")] == ["Red", "1", "1"]


def test_a_long_game_has_few_turning_points_and_no_idle_turn():
    recap = account_of(ludo_evening(30), recap=True).recap
    rounds = [each.round for each in recap.turning_points]
    assert (len(rounds), rounds) == (MOST_TURNING_POINTS, sorted(rounds))
    assert [line for line in recap.lines if re.search("ends the turn|rolls", line.text)] == []


def test_of_too_many_turning_points_the_weightiest_are_kept():
    late = [{"do": "join", "combatant": {"name": f"Rat {n}", "side": "Thugs"}} for n in range(MOST_TURNING_POINTS)]
    told = points(
        alley(hit("Ann", "Bob", 2), hit("Ann", "Bob", 6, 19), *late, {"do": "damage", "target": "Bob", "amount": 20})
    )
    assert (len(told), told[0], told[-1]) == (
        MOST_TURNING_POINTS,
        "Hardest blow: Ann hits Bob for 6 (Cudgel)",
        "Bob falls",
    )


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_stays_text(name, qapp):
    from PySide6.QtGui import QTextDocument

    def exported(name, format):
        parties = [{"name": name, "pieces": [{"space": 3}]}, {"name": "Blue", "pieces": [{"space": 7}]}]
        move = {"do": "move", "by": f"{name} 1", "dice": {"move": [4]}}
        return render([played({"system": "ludo", "party": parties}, move)], format, recap=True)

    def shown(name):
        document = QTextDocument()
        document.setMarkdown(exported(name, "md"))
        return document.toPlainText()

    assert shown(name) == shown("Zed").replace("Zed", name)
    page = exported(name, "html")
    assert set(re.findall(r"<(\w+)", page)) == set(re.findall(r"<(\w+)", exported("Zed", "html")))
    assert any(
        name[:10] in text for text in ElementTree.fromstring(re.search(r"<svg.*</svg>", page, re.S)[0]).itertext()
    )


def test_weight_and_colour_follow_what_happened():
    miss = {"do": "attack", "by": "Ann", "target": "Bob", "dice": {"attack": [5]}}
    heal, kill = ({"do": do, "target": "Bob", "amount": amount} for do, amount in (("heal", 2), ("damage", 20)))
    page = render([alley(hit("Ann", "Bob", 5), miss, heal, kill)], "html")
    assert re.findall(r'class="summary (\w+)"', page) == ["hit", "miss", "healing", "fall"]
    assert re.findall(r'class="(gained|lost)"', page) == ["lost", "gained", "lost"]


@pytest.mark.parametrize(("format", "drawn"), [("txt", "1 . # .\n"), ("html", "<title>Well</title>")])
def test_the_map_is_drawn_the_same_whatever_is_hidden_on_it(format, drawn):
    def recap(combatants=(), markers=()):
        ann, bob = {"name": "Ann", "at": [0, 0]}, {"name": "Bob", "at": [1, 2]}
        top = {"system": "land-around", "map": {"width": 4, "height": 3, "walls": [[2, 0]]}}
        top |= {"combatant": [ann, bob, *combatants], "marker": [{"name": "Well", "at": [0, 2]}, *markers]}
        return render([played(top, END)], format, players=True, recap=True)

    unseen = {"name": "Lurker", "at": [1, 0], "hidden": True}, {"name": "Late", "at": [3, 0], "reserve": True}
    assert drawn in recap()
    assert recap(unseen, [{"name": "Pit", "at": [1, 1], "hidden": True}]) == recap()


def test_the_end_of_each_fighter_is_told_without_repeats():
    two_tracks = {"max_hp": 10, "max_wounds": 10}
    fighters = [{"name": "Ann", "hp": 0, "wounds": 2}, {"name": "Bob", "conditions": ["prone"]}]
    document = {"system": "secret-wars", "combatant": [each | two_tracks for each in fighters]}
    encounter = Encounter.new("Fight", read(document).start)
    encounter.history.push(PendingAction.of(encounter, [Damage(target="c2", amount=50)]).advance())
    roster = account_of(encounter, players=True, recap=True).roster()
    assert roster.columns["At the end"] == ["badly wounded", "defeated"]
    assert account_of(encounter, recap=True).roster().columns["At the end"][1] == "0/10 Vitality, 0/10 Wounds, defeated"
    assert "Bob is wounded" not in render([encounter], "txt")


def rats_against_ann():
    rats = [{"name": f"Rat {number}", "side": "Rats", "max_hp": 1, "weapons": ["Rapier"]} for number in (1, 2, 3)]
    ann = {"name": "Ann", "player": True, "feats": ["simple-weapons"], "weapons": ["Cudgel", "Pistol"]}
    boss = {"name": "Vane", "side": "Rats", "feats": ["simple-weapons"], "weapons": ["Shotgun", "Cudgel"]}
    steps = hit("Ann", "Rat 1", 3), END, hit("Vane", "Ann", 1, 19) | {"weapon": "Cudgel"}
    return played({"system": "secret-wars", "weapon": [CLUB], "combatant": [ann, boss, *rats]}, *steps)


def test_a_numbered_kind_shares_a_row_of_the_recap():
    rows = account_of(rats_against_ann(), recap=True).roster().rows
    assert rows[2:] == [["Rats", "Rats", "Rapier", "2 of 3 standing"]]


def test_the_players_learn_only_of_the_weapons_that_a_foe_has_used():
    encounter = rats_against_ann()
    account = account_of(encounter, players=True, recap=True)
    assert account.roster().columns["Weapons"] == ["Cudgel, Pistol", "Cudgel", "none seen"]
    for kind, recap in (("md", True), ("html", True), ("txt", False), ("json", False)):
        assert not re.search("Rapier|Shotgun", render([encounter], kind, players=True, recap=recap))


def test_a_map_in_letters_explains_the_signs_that_it_uses():
    combatants = [{"name": "Ann", "at": [0, 0]}, {"name": "Bob", "at": [2, 0]}]
    setting = {"system": "land-around", "map": {"width": 4, "height": 2, "walls": [[1, 1]]}, "combatant": combatants}
    text = render([played(setting, {"do": "damage", "target": "Bob", "amount": 99})], "txt", recap=True)
    assert re.findall(r"^ *(\S: .*)", text, re.MULTILINE) == ["1: Ann", "x: fallen", "#: a wall"]


@pytest.mark.parametrize(("recap", "names"), [(True, ["Orcs", "Ann", "Cy"]), (False, ["Orc 10", "Ann", "Orc 2", "Cy"])])
def test_who_fought_is_by_side_in_a_recap_and_in_turn_order_in_the_log(recap, names):
    order = [("Orc 10", "Foes"), ("Ann", "Party"), ("Orc 2", "Foes"), ("Cy", "Party")]
    encounter = played({"system": "land-around", "combatant": [{"name": name, "side": side} for name, side in order]})
    assert account_of(encounter, recap=recap).roster().columns["Name"] == names


@pytest.mark.parametrize("format", ["txt", "html"])
def test_one_with_wounds_has_vitality(format):
    brick = {"name": "Brick", "max_hp": 40, "hp": 12, "max_wounds": 10}
    text = render([played({"system": "secret-wars", "combatant": [brick]})], format, recap=True)
    assert ("12/40 Vitality, 10/10 Wounds" if format == "txt" else "Vitality 12 · Wounds 10") in text
    assert " HP" not in text


def test_reinforcements_are_a_turning_point_when_they_come():
    wait = hit("Ann", "Bob", 2), {"do": "join", "combatant": {"name": "Ogre", "side": "Thugs", "reserve": True}}
    assert points(alley(*wait))[1:] == []
    assert points(alley(*wait, {"do": "enter", "targets": ["Ogre"]}))[1:] == ["Ogre enters the fight"]


def test_a_blow_from_hiding_on_one_with_wounds_is_not_told_in_hp():
    ann = {"name": "Ann", "player": True, "max_hp": 4, "max_wounds": 10}
    vex = {"name": "Vex", "hidden": True, "feats": ["simple-weapons"], "weapons": ["Cudgel"]}
    fight = {"system": "secret-wars", "weapon": [CLUB], "combatant": [ann, vex, {"name": "Bob"}]}
    text = render([played(fight, END, hit("Vex", "Ann", 6))], "txt", players=True, recap=True)
    assert ("Ann takes 6 damage" in text, " HP" in text) == (True, False)


def test_a_foe_who_never_struck_has_no_weapon_seen():
    armed = {"feats": ["simple-weapons"], "weapons": ["Cudgel"]}
    everyone = [{"name": "Ann", "side": "Us", "player": True, **armed}, {"name": "Bob", "side": "Them", **armed}]
    encounter = played({"system": "secret-wars", "weapon": [CLUB], "combatant": everyone}, hit("Ann", "Bob", 2))
    assert "| Bob | Them | none seen |" in render([encounter], "md", players=True, recap=True)
    assert "none seen" not in render([encounter], "md", players=True) + render([encounter], "md", recap=True)


def test_a_power_can_deal_the_hardest_blow():
    zap = {"do": "use", "by": "Ann", "power": {"name": "Zap", "damage": "11", "cost": "free"}, "target": "Bob"}
    assert points(alley(hit("Ann", "Bob", 2), zap))[1] == "Hardest blow: Ann hits Bob for 11 (Zap)"


def test_reserves_of_a_kind_are_counted_in_the_recap_and_on_the_player_screen():
    rats = [{"name": f"Rat {number}", "side": "Rats", "reserve": True} for number in (1, 2)]
    everyone = [{"name": "Ann"}, {"name": "Bob", "side": "Rats"}, *rats]
    encounter = played(
        {"system": "land-around", "combatant": everyone}, END, {"do": "enter", "targets": ["Rat 1", "Rat 2"]}
    )
    assert points(encounter) == [project(encounter).moment.text] == ["2 Rats enter the fight"]


def guise(alias, **changes):
    return {"do": "edit", "target": "Bob", "changes": {"alias": alias, **changes}}


def test_an_alias_that_is_cleared_is_news_on_the_screen_and_in_the_recap():
    encounter = alley(guise("The Stranger"), hit("Ann", "Bob", 2), guise(""))
    news = "The Stranger is revealed as Bob"
    recap = account_of(encounter, players=True, recap=True).recap
    assert project(encounter).moment.text == str(recap.lines[-1]) == recap.turning_points[-1].text == news
    assert "revealed" not in render([encounter], "txt", players=True)


@pytest.mark.parametrize(
    "steps",
    [[guise("A guard")], [guise(""), guise("A guard")], [guise("", hidden=True)], [guise("", hidden=True), END]],
    ids=["another alias", "disguised again", "hidden", "hidden, and later"],
)
def test_nothing_is_revealed_of_one_who_is_still_a_secret(steps):
    encounter = alley(guise("The Stranger"), hit("Ann", "Bob", 2), *steps)
    told = render([encounter], "txt", players=True, recap=True) + repr(project(encounter))
    assert "revealed" not in told
    assert "Bob" not in told


def test_the_fall_of_those_with_names_outweighs_that_of_mooks():
    kinds = [[f"{kind} {number}" for number in (1, 2)] for kind in ("Rat", "Bat", "Cat")]
    foes = ["Maud", "Grukk", *(name for kind in kinds for name in kind), "Ogre"]
    everyone = [{"name": name, "side": "Foes" if name in foes else "Us"} for name in ("Ann", "Bo", "Cy", *foes)]
    waves = [["Bo"], ["Maud"], ["Cy"], ["Grukk"], *kinds, ["Ogre"]]
    steps = ({"do": "damage", "targets": each, "amount": 99} for each in waves)
    encounter = played({"system": "land-around", "combatant": everyone}, END, *steps)
    named = [f"{name} falls" for name in ("Bo", "Maud", "Cy", "Grukk")]
    assert points(encounter) == [*named, "Cat 1 and Cat 2 fall", "Ogre falls"]


@pytest.mark.parametrize(
    ("gone", "fate"), [((1,), "2 of 2 standing, 1 left the fight"), ((1, 2, 3), "| 3 left the fight")]
)
def test_those_who_ran_are_not_counted_among_the_fallen(gone, fate):
    rats = [{"name": f"Rat {number}", "side": "Rats"} for number in (1, 2, 3)]
    steps = [{"do": "remove", "target": f"Rat {number}"} for number in gone]
    encounter = played({"system": "land-around", "combatant": [{"name": "Ann"}, *rats]}, END, *steps)
    assert fate in render([encounter], "md", recap=True)


@pytest.mark.parametrize("players", [True, False])
def test_the_players_side_comes_first(players):
    everyone = [{"name": "Rat", "side": "Rats"}, {"name": "Ann", "side": "Heroes", "player": True}]
    account = account_of(played({"system": "land-around", "combatant": everyone}), players=players, recap=True)
    assert [[row[0] for row in table.rows] for table in (account.roster(), account.sides())] == [
        ["Ann", "Rat"],
        ["Heroes", "Rats"],
    ]


def test_healing_that_finds_nothing_to_heal_is_left_out():
    mending = {"do": "condition", "target": "Bob", "add": "Mending", "own": True, "regain": "2"}
    lines = [
        [str(line) for line in account_of(alley(*steps, mending, END), recap=True).recap.lines if "heals" in line.text]
        for steps in ([], [hit("Ann", "Bob", 1)])
    ]
    assert lines == [[], ["Mending heals Bob for 1 of 2"]]
