from random import Random

import pytest

from fracas.core.gm_commands import EndTurn, Note
from fracas.games import GAMES
from fracas.grammar import plural
from fracas.narration.audience import Audience
from fracas.narration.players_log import seen_entries
from fracas.narration.projection import _turns, project
from fracas.narration.recap import recap
from fracas.narration.turn_lines import MOST_ENTRIES, TurnLines, summed_up, turn_lines
from support.logs import CLUB, END, alley, attack_or_pass, do, example, hit, played


def told(encounter):
    return [(str(line), line.tone) for line in turn_lines(encounter.history.log)]


def cultists(*steps):
    common = {"max_hp": 12, "feats": ["simple-weapons"], "weapons": ["Cudgel"]}
    mob = [{"name": f"Cultist {number}", "side": "Cult", **common} for number in (1, 2, 3)]
    everyone = [*mob, {"name": "Okafor", "side": "Agents", **common}]
    return played({"system": "secret-wars", "weapon": [CLUB], "combatant": everyone}, *steps)


def miss(by, target):
    return {"do": "attack", "by": by, "target": target, "dice": {"attack": [5]}}


def test_a_turn_is_one_line_and_an_idle_one_is_none():
    encounter = alley(hit("Ann", "Bob", 5), END, END, END, miss("Ann", "Bob"))
    first, second = turn_lines(encounter.history.log)
    assert told(encounter) == [("Ann: hits Bob for 5 (Cudgel)", "hit"), ("Ann: misses Bob (Cudgel)", "miss")]
    assert (first.actor, first.side, first.round, first.start, first.stop) == ("c1", "Heroes", 1, 0, 2)
    assert (second.round, second.start, second.stop) == (2, 4, 5)


def test_what_the_gm_does_in_a_turn_is_not_put_down_to_its_holder():
    encounter = alley({"do": "damage", "target": "Bob", "amount": 20}, {"do": "note", "text": "A bell\nrings"})
    fall, note = turn_lines(encounter.history.log)
    assert (fall.name, fall.actor, fall.tone, fall.text.endswith("; Bob falls")) == ("", "", "fall", True)
    assert str(note) == "Note: A bell rings"


def test_bleeding_at_the_rounds_end_is_not_put_down_to_the_last_who_acted():
    both = [{"name": "Ann", "conditions": ["bleeding"]}, {"name": "Bob", "weapons": ["Axe"]}]
    encounter = played({"system": "land-around", "combatant": both}, END, miss("Bob", "Ann"), END)
    assert [line for line, _ in told(encounter)] == ["Bob: misses Ann (Axe)", "Ann bleeds for 1"]


def slingers(condition, hp=10):
    mob = [{"name": f"Slinger {number}", "side": "Foes", "weapons": ["Sling"]} for number in (1, 2)]
    chief = {"name": "Skarn", "side": "Foes", "hp": hp, "max_hp": 20, "conditions": [condition]}
    steps = miss("Slinger 1", "Wren"), END, miss("Slinger 2", "Wren"), END, END, END
    return played({"system": "land-around", "combatant": [*mob, chief, {"name": "Wren"}]}, *steps).history.log


@pytest.mark.parametrize("tell", [turn_lines, summed_up])
@pytest.mark.parametrize(
    ("condition", "text"),
    [
        ({"name": "Burning", "ongoing": "3"}, "Burning deals 3 damage to Skarn"),
        ({"name": "Mending", "regain": "3"}, "Mending heals Skarn for 3"),
        ("bleeding", "Skarn bleeds for 1"),
    ],
)
def test_what_a_condition_does_between_turns_is_nobodys_deed(tell, condition, text):
    lines = tell(slingers(condition))
    assert [(str(line), line.actor) for line in lines] == [("Slingers: 2 misses", "c1"), (text, "")]


@pytest.mark.parametrize(
    ("condition", "cause"), [({"name": "Burning", "ongoing": "3"}, "Burning"), ("bleeding", "bleeding")]
)
def test_a_turning_point_names_the_condition_that_somebody_fell_to(condition, cause):
    assert [*map(str, recap(slingers(condition, hp=1)).turning_points)] == [f"Skarn falls ({cause})"]


@pytest.mark.parametrize(
    ("others", "first", "second"),
    [("BC", "A falls", "A is back in the fight"), ("BCDEF", "A falls; A is back in round 1", "B falls")],
)
def test_a_fall_among_the_turning_points_is_not_left_without_its_return(others, first, second):
    everyone = [{"name": name} for name in ("Y", "Z", "A", *others)]
    fall, *falls = ({"do": "damage", "target": name, "amount": 99} for name in ("A", *others))
    steps = fall, {"do": "heal", "target": "A", "amount": 5}, *falls
    log = played({"system": "land-around", "combatant": everyone}, *steps).history.log
    assert [*map(str, recap(log).turning_points)][:2] == [first, second]


def test_a_fall_is_told_after_its_cause_and_before_the_victory():
    both = [{"name": "Ann", "hp": 1, "conditions": ["bleeding"]}, {"name": "Bob"}]
    encounter = played({"system": "land-around", "combatant": both}, END, END)
    assert told(encounter) == [("Ann bleeds for 1; Ann falls; victory to Bob", "victory")]


def test_a_numbered_kind_is_counted_together():
    steps = hit("Cultist 1", "Okafor", 4), END, miss("Cultist 2", "Okafor"), END, hit("Cultist 3", "Okafor", 5), END
    assert told(cultists(*steps)) == [("Cultists: 2 hits, 9 on Okafor; 1 miss", "hit")]
    steps = hit("Cultist 1", "Okafor", 6), END, hit("Cultist 2", "Okafor", 6)
    assert told(cultists(*steps)) == [("Cultists: 2 hits, 12 on Okafor; Okafor falls; victory to Cult", "victory")]


def test_a_ludo_turn_says_how_far_and_whom_it_captured():
    parties = [{"name": "Red", "pieces": [{"space": 3}]}, {"name": "Blue", "pieces": [{}, {"space": 7}]}]
    steps = {"do": "roll-move", "dice": {"move": [4]}}, {"do": "move", "by": "Red 1"}, END
    encounter = played({"system": "ludo", "party": parties}, *steps, {"do": "roll-move", "dice": {"move": [2]}})
    assert told(encounter) == [("Red: moves 4, captures Blue 2", "capture"), ("Blue: rolls 2, no move", "quiet")]


def test_for_the_players_a_hidden_turn_is_part_of_the_one_before():
    encounter = alley(END, hit("Bob", "Ann", 2), END, hit("Lord Vex", "Ann", 6), END)
    lines = turn_lines(seen_entries(encounter.history, Audience.players(encounter)))
    assert list(map(str, lines)) == ["Bob: hits Ann for 2 (Cudgel); Ann takes damage"]


def test_a_very_long_turn_goes_on_in_a_new_line():
    encounter = alley(*[miss("Ann", "Bob") | {"force": True}] * (MOST_ENTRIES + 1))
    assert [line.stop for line in turn_lines(encounter.history.log)] == [MOST_ENTRIES, MOST_ENTRIES + 1]


@pytest.mark.parametrize("system", [*GAMES, "cultists"])
def test_following_a_log_gives_the_lines_of_the_whole(system):
    rng, follower = Random(3), TurnLines()
    encounter = cultists() if system == "cultists" else example(system)
    history = encounter.history
    for _ in range(150):
        choice = rng.random()
        if choice < 0.25:
            history.seek(max(0, history.cursor - rng.randint(1, 3)))
        elif choice < 0.4:
            do(encounter, rng.choice([Note(text="Hm"), EndTurn()]), rng)
        else:
            attack_or_pass(encounter, rng)
        before = list(follower.lines)
        kept = follower.follow(history.log)
        assert follower.lines == turn_lines(history.log)
        assert follower.lines[:kept] == before[:kept]
        assert kept == len(before) or follower.lines[kept : kept + 1] != before[kept : kept + 1]


def test_plurals():
    names = "Cultist, Wolf, Harpy, Man-at-arms, Shaman, Witch, Knight of Ash, Ravens, 狼"
    several = "Cultists, Wolves, Harpies, Men-at-arms, Shamans, Witches, Knights of Ash, Ravens, 狼"
    assert list(map(plural, names.split(", "))) == several.split(", ")


def test_attacks_on_one_target_are_told_as_one_and_a_fall_has_its_own_tone():
    steps = hit("Cultist 1", "Okafor", 6), miss("Cultist 1", "Okafor"), hit("Cultist 1", "Okafor", 6)
    steps[2]["dice"]["attack"] = [20]  # a third attack needs it
    [line] = turn_lines(cultists(*steps).history.log)
    assert line.parts[0] == ("attacks Okafor: hit 6, critical miss, critical hit 7 (Cudgel)", "critical")
    assert ("Okafor falls", "fall") in line.parts


def test_those_who_fall_together_are_told_together():
    names = ["Cultist 1", "Cultist 2", "Cultist 3", "Okafor"]
    for count, end in ((2, "Cultist 1, Cultist 2; both fall"), (4, "Okafor; all fall")):
        ((text, tone),) = told(cultists({"do": "damage", "targets": names[:count], "amount": 12}))
        assert (text.endswith(end), tone) == (True, "fall")


@pytest.mark.parametrize(
    ("manoeuvre", "die", "text"),
    [
        ("grapple", 12, "grabs Okafor"),
        ("grapple", 20, "restrains Okafor"),
        ("grapple", 5, "fails to grapple Okafor"),
        ("trip", 12, "trips Okafor"),
        ("trip", 1, "fails to trip Okafor and is left prone"),
        ("disarm", 12, "loosens Okafor's grip"),
        ("disarm", 20, "disarms Okafor"),
    ],
)
def test_a_manoeuvre_is_told_by_what_came_of_it(manoeuvre, die, text):
    step = {"do": manoeuvre, "by": "Cultist 1", "target": "Okafor", "dice": {"attack": [die]}}
    assert told(cultists(step))[0][0] == f"Cultist 1: {text}"


@pytest.mark.parametrize(
    "step",
    [
        {"do": "damage", "target": "Bob", "amount": 2},
        {"do": "heal", "target": "Bob", "amount": 2},
        {"do": "condition", "target": "Bob", "add": "prone"},
        {"do": "join", "combatant": {"name": "Warg", "side": "Wolves"}},
    ],
)
def test_what_the_gm_does_after_a_deed_has_its_own_line(step):
    deed, own = turn_lines(alley(hit("Ann", "Bob", 5), step).history.log)
    assert (str(deed), own.name, own.actor) == ("Ann: hits Bob for 5 (Cudgel)", "", "")


def test_a_reserve_leaves_and_enters_on_lines_of_its_own():
    away = {"do": "edit", "target": "Cultist 3", "changes": {"reserve": True}}
    encounter = cultists(away, hit("Cultist 1", "Okafor", 4), {"do": "enter", "targets": ["Cultist 3"]})
    assert [text for text, _ in told(encounter)] == [
        "Cultist 3 waits in reserve",
        "Cultist 1: hits Okafor for 4 (Cudgel)",
        "Cultist 3 enters the fight",
    ]


@pytest.mark.parametrize(
    ("names", "ending"),
    [
        (["Rat 1", "Ogre"], "9 damage to Rat 1, Ogre; Rat 1 falls"),
        (["Rat 1", "Bat 1", "Rat 2", "Rat 3", "Imp", "Ogre"], "each of 6; Imp, 3 Rats and Bat 1 fall"),
    ],
)
def test_where_only_some_fall_the_line_says_who(names, ending):
    foes = [{"name": name, "side": "Foes", "max_hp": 99 if name == "Ogre" else 1} for name in names]
    everyone = [{"name": "Ann"}, {"name": "Boss", "side": "Foes"}, *foes]
    encounter = played(
        {"system": "secret-wars", "combatant": everyone}, {"do": "damage", "targets": names, "amount": 9}
    )
    assert told(encounter)[0][0].endswith(ending)


def test_a_turn_of_several_walks_tells_their_whole_length():
    everyone = [{"name": "Ada", "at": [0, 0]}, {"name": "Bo", "at": [19, 3]}]
    walks = [{"do": "walk", "by": "Ada", "to": [x, 0]} for x in (5, 10, 12)]
    encounter = played({"system": "secret-wars", "map": {"width": 20, "height": 4}, "combatant": everyone}, *walks)
    assert told(encounter) == [("Ada: walks 60 ft", "quiet")]


def test_those_of_a_kind_who_only_walk_are_counted():
    everyone = [{"name": name, "side": name[:3], "at": [0, y]} for y, name in enumerate(["Wolf 1", "Wolf 2", "Bo"])]
    steps = {"do": "walk", "by": "Wolf 1", "to": [3, 0]}, END, {"do": "walk", "by": "Wolf 2", "to": [4, 1]}, END
    encounter = played({"system": "land-around", "map": {"width": 9, "height": 4}, "combatant": everyone}, *steps)
    assert [*map(str, summed_up(encounter.history.log))] == ["Wolves: 2 of them walk"]


def test_a_defeat_by_a_detriment_is_told_as_a_fall():
    everyone = [{"name": "Odo", "weapons": ["Axe"]}, {"name": "Troll", "max_hp": 30}, {"name": "Rat"}]
    blow = {"do": "attack", "by": "Odo", "target": "Troll", "dice": {"attack": [1], "damage": [8]}}
    encounter = played({"system": "land-around", "combatant": everyone}, blow)
    assert told(encounter) == [("Odo: deals Troll a Detriment, dismembering (Axe); Troll falls", "fall")]


def test_those_who_fall_together_are_named_in_order():
    fire = {"do": "damage", "targets": ["Cultist 3", "Okafor", "Cultist 1"], "amount": 12}
    assert (
        "Cultist 1 and Cultist 3 fall"
        in told(cultists({"do": "edit", "target": "Okafor", "changes": {"max_hp": 30, "hp": 30}}, fire))[-1][0]
    )


def test_reserves_of_a_kind_are_counted_as_they_enter():
    late = ["Cultist 2", "Cultist 3"]
    away = [{"do": "edit", "target": name, "changes": {"reserve": True}} for name in late]
    encounter = cultists(*away, hit("Cultist 1", "Okafor", 4), {"do": "enter", "targets": late})
    assert told(encounter)[-1][0] == "2 Cultists enter the fight"


def test_three_of_a_kind_who_fall_together_are_counted():
    fire = {"do": "damage", "targets": ["Cultist 3", "Okafor", "Cultist 1", "Cultist 2"], "amount": 12}
    tough = {"do": "edit", "target": "Okafor", "changes": {"max_hp": 30, "hp": 30}}
    assert "; 3 Cultists fall" in told(cultists(tough, fire))[-1][0]


@pytest.mark.parametrize(("tries", "often"), [(1, ""), (2, " twice"), (3, " 3 times")])
def test_tries_that_fail_alike_are_counted(tries, often):
    everyone = [{"name": "Ann", "conditions": ["restrained"]}, {"name": "Bob"}]
    steps = [{"do": "escape", "by": "Ann", "dice": {"attack": [2]}}] * tries
    encounter = played({"system": "secret-wars", "combatant": everyone}, *steps)
    assert told(encounter) == [(f"Ann: fails to break free{often}", "quiet")]


@pytest.mark.parametrize(
    ("blasts", "text"),
    [
        ([[2, 9, 2]], "misses Bob, Cy, Di (Shotgun)"),
        ([[17, 9, 17]], "hits Bob and Di for 5 each; misses Cy (Shotgun)"),
        ([[17, 17, 17]], "hits Bob, Cy and Di for 5 each (Shotgun)"),
        ([[2, 9, 2], [3, 3, 3]], "attacks twice and misses Bob, Cy, Di (Shotgun)"),
        ([[2, 17, 2], [3, 3, 3]], "hits Cy for 5; misses Bob, Di (Shotgun); misses Bob, Cy, Di (Shotgun)"),
    ],
)
def test_those_whom_a_blast_treats_alike_are_named_together(blasts, text):
    ann = {"name": "Ann", "side": "Agents", "max_hp": 12, "feats": ["longarms"], "weapons": ["Shotgun"]}
    foes = [{"name": name, "side": "Cult", "max_hp": 12} for name in ("Bob", "Cy", "Di")]
    blast = {"do": "attack", "by": "Ann", "target": "Bob", "targets": ["Cy", "Di"]}
    steps = [blast | {"dice": {"attack": dice, **({"damage": [2, 3]} if 17 in dice else {})}} for dice in blasts]
    (line,) = turn_lines(played({"system": "secret-wars", "combatant": [ann, *foes]}, *steps).history.log)
    assert line.text == text


def test_damage_to_a_group_names_none_who_were_down_already():
    mob = [f"Cultist {number}" for number in (1, 2, 3)]
    encounter = cultists(END, *({"do": "damage", "targets": each, "amount": 99} for each in (mob[:1], mob, mob[:1])))
    assert [line for line, _ in told(encounter)[1:]] == [
        "99 damage to Cultist 2, Cultist 3; both fall; victory to Agents",
        "99 damage to Cultist 1",
    ]


def test_an_alias_is_told_in_the_gm_s_log_as_it_is_given_and_cleared():
    steps = ({"do": "edit", "target": "Bob", "changes": {"alias": each}} for each in ("The Stranger", ""))
    assert [line for line, _ in told(alley(*steps))] == [
        "Bob is known to the players as The Stranger",
        "The Stranger is revealed as Bob",
    ]


@pytest.mark.parametrize("wounds", [False, True])
@pytest.mark.parametrize("by_power", [False, True])
def test_healing_that_leaves_one_at_no_wounds_says_so(wounds, by_power):
    everyone = [{"name": "Priya"}, {"name": "Wen", "max_hp": 9, "hp": 0, "max_wounds": 5, "wounds": 0}]
    use = {"do": "use", "by": "Priya", "power": {"name": "Medkit", "heal": "4", "wounds": wounds}, "targets": ["Wen"]}
    heal = {"do": "heal", "target": "Wen", "amount": 4, "wounds": wounds}
    encounter = played({"system": "secret-wars", "combatant": everyone}, use if by_power else heal)
    ending = "Wen is back in the fight" if wounds else "Wen stays down, at 0 Wounds"
    assert turn_lines(encounter.history.log)[-1].text.endswith(ending)
    assert project(encounter).moment.text.endswith(ending)


def fireball(saves, targets, hidden=False):
    ours = [{"name": name, "side": "Party", "player": True, "max_hp": 30} for name in ("Ann", "Bob", "Cy", "Di")]
    ours[1]["hidden"] = hidden
    theirs = [{"name": f"Orc {number}", "side": "Foes", "max_hp": 30} for number in (1, 2)]
    power = {"name": "Fireball", "damage": "8", "save": "dex", "dc": 11}
    use = {"do": "use", "by": "Ann", "power": power, "targets": targets, "dice": {"save": saves}}
    return played({"system": "land-around", "combatant": [*ours, *theirs]}, use)


@pytest.mark.parametrize(
    ("saves", "targets", "ending"),
    [
        ([2, 19, 2], ["Orc 1", "Orc 2", "Bob"], "one saves; Bob takes 8"),
        ([2, 2, 2], ["Orc 1", "Orc 2", "Bob"], "each fails and takes 8 damage; Bob takes 8"),
        ([2, 19, 2], ["Bob", "Cy", "Di"], "one saves; Bob and Di take 8, Cy takes 4"),
        ([2, 2, 2], ["Bob", "Cy", "Di"], "each fails and takes 8 damage"),
        ([2, 19], ["Orc 1", "Bob"], "Bob saves and takes 4 damage"),
    ],
)
def test_a_power_on_a_crowd_says_what_each_players_character_took(saves, targets, ending):
    encounter = fireball(saves, targets)
    assert turn_lines(encounter.history.log)[-1].text.endswith(ending)
    assert project(encounter).moment.text.endswith(ending)


def test_a_hidden_character_in_a_crowd_is_not_named():
    assert "Bob" not in repr(project(fireball([2, 19, 2, 2], ["Orc 1", "Orc 2", "Bob", "Cy"], hidden=True)))


@pytest.mark.parametrize(
    ("bob", "said", "seen"),
    [
        ({"conditions": ["stunned"]}, True, True),
        ({"conditions": ["stunned"], "hidden": True}, True, False),
        ({"hp": 0}, False, False),
    ],
)
def test_a_lost_turn_is_told_of_one_who_still_stands(bob, said, seen):
    everyone = [{"name": "Ann", "weapons": ["Axe"]}, {"name": "Bob", **bob}, {"name": "Cy"}]
    encounter = played({"system": "land-around", "combatant": everyone}, miss("Ann", "Cy"), END)
    assert [line for line, _ in told(encounter)] == ["Ann: misses Cy (Axe)", *["Bob's turn is skipped"] * said]
    assert ("skipped" in repr(project(encounter))) == seen


def test_those_who_get_up_together_are_told_together():
    everyone = [{"name": name, "hp": 0, "side": "Us"} for name in ("Ann", "Bob")] + [{"name": "Cy", "side": "Us"}]
    encounter = played(
        {"system": "land-around", "combatant": everyone}, {"do": "heal", "targets": ["Ann", "Bob"], "amount": 2}
    )
    assert told(encounter) == [("2 healing to Ann, Bob; Ann and Bob are back in the fight", "healing")]


@pytest.mark.parametrize("with_a_hit", [True, False])
def test_the_player_screen_gives_each_detriment_of_a_crowd_its_own_line(with_a_hit):
    raiders = [{"name": f"Raider {number}", "side": "Foes", "weapons": ["Axe"]} for number in (1, 2, 3)]
    dice = [(1, 2), (2, 5), (18, 4)][: 2 + with_a_hit]
    steps = [
        step
        for raider, (attack, damage) in zip(raiders, dice, strict=False)
        for step in (
            {"do": "attack", "by": raider["name"], "target": "Odo", "dice": {"attack": [attack], "damage": [damage]}},
            END,
        )
    ]
    encounter = played({"system": "land-around", "combatant": [*raiders, {"name": "Odo", "max_hp": 30}]}, *steps)
    assert [*map(str, reversed(_turns(encounter.history.log)))] == [
        *["Raiders: 1 hit, 4 on Odo"][:with_a_hit],
        "Raider 1 deals Odo a Detriment, cutting (Axe)",
        "Raider 2 deals Odo a Detriment, bleeding (Axe)",
    ]
