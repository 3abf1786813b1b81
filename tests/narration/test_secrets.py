"""What stays hidden after a hidden fighter has gone, and what stays in sight beside one."""

import tomllib
from pathlib import Path

import msgspec
import pytest

from fracas.errors import BadInputError
from fracas.formats import encounter_file
from fracas.formats.export import render
from fracas.formats.export.accounting import account_of
from fracas.formats.play import play_file
from fracas.narration.log_text import log_line
from fracas.narration.projection import RECENT, project
from fracas.session.new_fight import sequel
from fracas.session.session import Encounter, Session
from support.logs import END, alley, hit, played

MARK = {"do": "condition", "target": "Ann", "add": "Marked by Lord Vex", "own": True}
LEAVE = {"do": "remove", "target": "Lord Vex"}


def edit(target, **changes):
    return {"do": "edit", "target": target, "changes": changes}


def shown(encounter):
    """All that the player screen is given, and the players' exports."""
    view = msgspec.json.encode(project(encounter)).decode()
    return view + "".join(render([encounter], format, players=True) for format in ("md", "html", "csv", "json"))


@pytest.mark.parametrize(
    "steps",
    [[LEAVE], [edit("Lord Vex", name="Stranger")], [edit("Lord Vex", name="Stranger", hidden=False)]],
    ids=["removed", "renamed", "revealed under another name"],
)
def test_a_hidden_name_stays_secret_however_long_ago_it_went(steps):
    encounter = alley(MARK, *steps, *[END] * (RECENT + 5))
    assert "Vex" not in shown(encounter)
    assert "Vex" not in shown(Encounter.of(encounter.record()))
    document = tomllib.loads(encounter_file.text_of(encounter_file.document_of("Kept", encounter.fight)))
    assert "Vex" not in shown(played(document))


@pytest.mark.parametrize("steps", [[], [LEAVE]], ids=["left behind", "removed"])
def test_a_hidden_name_stays_secret_in_the_next_encounters(steps):
    fight = alley(MARK, *steps).fight
    for _ in range(2):
        fight = sequel(fight, {"c1"})
        assert fight.fighter("c1").conditions
        assert "Vex" not in shown(Encounter.new("Next", fight))


def test_a_name_is_no_secret_once_somebody_has_borne_it_in_the_open():
    back = {"do": "join", "combatant": {"name": "Lord Vex"}}
    for steps in ([LEAVE, back], [LEAVE, back, LEAVE], [edit("Lord Vex", hidden=False), LEAVE]):
        encounter = alley(MARK, *steps)
        assert project(encounter).fight.fighters[0].conditions


def test_the_player_screen_forgets_the_attacks_of_one_hidden_and_then_removed():
    encounter = alley(END, hit("Bob", "Ann", 1), edit("Bob", hidden=True), {"do": "remove", "target": "Bob"})
    assert project(encounter).moment.text == "Ann takes damage"


def test_secrets_are_no_setting_and_must_be_names():
    with pytest.raises(BadInputError, match="secrets"):
        alley({"do": "set", "changes": {"secrets": {}}})
    with pytest.raises(BadInputError, match="a list of names"):
        alley(secrets="Lord Vex")


@pytest.mark.parametrize(("hidden", "lying"), [(False, [1, 2, 9]), (True, [2])])
def test_a_thrown_weapon_does_not_give_a_hidden_piece_away(hidden, lying):
    thrown = [{"slot": slot, "space": space} for slot, space in enumerate((1, 2, 9))]
    red = {"name": "Red", "weapons": ["Axe", "Axe"], "looted": "Axe", "thrown": thrown, "pieces": [{"space": 0}]}
    green = {"name": "Green", "hidden": hidden, "pieces": [{"space": 1}]}
    fight = played({"system": "ludo", "party": [red, green, {"name": "Yellow", "pieces": [{"space": 2}]}]})
    assert list(project(fight).fight.scene.parties[0].lying) == lying


@pytest.mark.parametrize(("hidden", "markers"), [(False, ["Pit"]), (True, [])])
def test_a_lasting_trap_comes_to_light_only_if_the_players_saw_it_spring(hidden, markers):
    pit = {"name": "Pit", "at": [1, 0], "power": {"name": "Jaws", "damage": "3"}, "hidden": True, "once": False}
    pair = [{"name": "Vex", "at": [0, 0], "hidden": hidden}, {"name": "Ann", "at": [3, 0]}]
    document = {"system": "land-around", "map": {"width": 4, "height": 1}, "marker": [pit], "combatant": pair}
    encounter = played(document, {"do": "walk", "by": "Vex", "to": [1, 0]})
    assert encounter.fight.fighters[0].hp == 7
    assert [each.name for each in project(encounter).fight.scene.markers] == markers


@pytest.mark.parametrize(("hidden", "lying"), [(False, [(2, 0)]), (True, [])])
def test_a_thrown_weapon_does_not_give_a_hidden_ones_square_away(hidden, lying):
    pair = [{"name": "Ann", "at": [0, 0], "weapons": ["Knife"]}, {"name": "Vex", "at": [2, 0], "hidden": hidden}]
    document = {"system": "secret-wars", "map": {"width": 4, "height": 1}, "combatant": pair}
    encounter = played(document, hit("Ann", "Vex", 1, mode="thrown"))
    assert [each.at for each in encounter.fight.fighters[0].lying] == [(2, 0)]
    assert [each.at for each in project(encounter).fight.scene.weapons] == lying


@pytest.mark.parametrize(
    ("die", "summary", "degree", "dealt"),
    [
        (9, "Ann attacks Bob (miss) with the Shotgun", "miss", 0),
        (17, "Ann attacks Bob (hit) with the Shotgun; Bob takes damage", "hit", 5),
    ],
)
def test_a_blast_that_caught_a_hidden_one_is_told_for_the_others(die, summary, degree, dealt):
    blast = {"do": "attack", "by": "Ann", "target": "Lord Vex", "targets": ["Bob"]}
    dice = {"attack": [17, die], "damage": [2, 3]}
    encounter = alley(edit("Ann", weapons=["Shotgun"]), blast | {"dice": dice})
    account = account_of(encounter, players=True)
    (told,) = account.lines
    assert (told.summary, told.targets, told.degrees, told.lines) == (summary, ("Bob",), (degree,), ())
    assert (account.statistics.tallies[0].attacks, account.statistics.tallies[0].dealt) == (1, dealt)


def test_a_missed_shot_that_flew_on_to_a_hidden_piece_is_still_a_miss():
    red = {"name": "Red", "weapons": ["Longbow"], "pieces": [{"space": 0}]}
    others = [{"name": "Green", "pieces": [{"space": 2}]}, {"name": "Zq", "hidden": True, "pieces": [{"space": 3}]}]
    shot = {"do": "attack", "by": "Red 1", "target": "Green 1", "dice": {"attack": [10], "defense": [19, 2]}}
    encounter = played({"system": "ludo", "party": [red, *others]}, shot)
    assert "Zq 1" in log_line(encounter.history.log[0]).summary
    (told,) = account_of(encounter, players=True).lines
    assert (told.summary, told.outcome) == ("Red 1 attacks Green 1 (miss) with the Longbow", "miss")


def test_a_hidden_turn_looks_like_the_one_before_still_going_on():
    assert project(alley(END, END)) == project(alley(END))
    text = render([alley(END, END, hit("Lord Vex", "Ann", 6), END)], "md", players=True)
    assert (
        "### Bob's turn\n\n- Ann takes damage\n  - Ann: unhurt → hurt\n- Bob ends the turn\n  - Round 1 ends." in text
    )


def sample(name):
    return play_file(Path(__file__).parent / "secrets" / f"{name}.toml", seed=1).encounter


def test_a_hidden_turn_after_the_first_keeps_the_marker_where_it_was():
    fight = project(sample("hidden-turn")).fight
    assert [each.name for each in fight.fighters if each.id == fight.turn] == ["Odo"]


def test_a_hidden_one_who_goes_first_does_not_hold_the_turn_or_the_round():
    everyone = {"name": "Imp", "hidden": True}, {"name": "Odo"}, {"name": "Pim"}
    lair = {"system": "secret-wars", "combatant": [each | {"initiative": 1} for each in everyone]}
    shown = [project(played(lair, *[END] * count)).fight for count in range(5)]
    assert [(each.round, each.turn) for each in shown] == [(1, "p1"), (1, "p1"), (1, "p2"), (1, "p2"), (2, "p1")]


def test_a_name_that_is_secret_in_one_encounter_is_secret_in_the_whole_session():
    session = [sample("secret-a"), sample("secret-b")]
    assert "Vex" in render(session[:1], "txt", players=True)
    assert "Vex" not in render(session, "txt", players=True)
    assert "Vex" not in render(session[:1], "txt", players=True, session=Session(*session))
    assert "Vex" not in str(project(session[0], Session(*session)))


@pytest.mark.parametrize("word", ["Vex", "Xu", "Zoe", "wolves", "Assassin", "Marked"])
def test_free_text_is_caught_whatever_its_accents_length_or_plural(word):
    encounter = sample("secret-b")
    assert word in render([encounter], "txt")
    assert word not in shown(encounter)


def test_a_secret_condition_s_modifier_is_the_gm_s():
    assert "−2 GM" in render([sample("secret-b")], "txt", players=True)


def test_a_hidden_name_censors_no_weapon_and_no_number():
    encounter = sample("secret-c")
    lines = account_of(encounter, players=True).lines
    assert [line.summary for line in lines] == [line.summary for line in account_of(encounter).lines]
    assert (lines[0].weapon, len(lines[0].rolls)) == ("Sniper Rifle", 2)


def test_the_players_hear_that_hp_bot_fell():
    encounter = alley({"do": "damage", "target": "HP Bot", "amount": 20}, bob="HP Bot")
    assert "HP Bot is defeated." in account_of(encounter, players=True).lines[0].lines


def test_an_alias_stands_for_the_name_until_it_is_cleared():
    steps = [edit("Bob", alias="Hooded figure"), hit("Ann", "Bob", 3), {"do": "note", "text": "Bob smiles"}]
    assert "Bob" not in shown(alley(*steps))
    lines = account_of(alley(*steps, edit("Bob", alias=""), hit("Ann", "Bob", 2, 19)), players=True).lines
    assert [lines[0].targets, lines[-1].targets] == [("Hooded figure",), ("Bob",)]


def test_a_secret_note_is_the_gm_s_alone():
    encounter = alley({"do": "note", "text": "The floor is false", "secret": True})
    assert "floor is false" in render([encounter], "txt")
    assert "floor is false" not in shown(encounter)


def test_health_and_defences_are_set_apart_for_the_players_side():
    steps = [edit("Ann", player=True), hit("Ann", "Bob", 5), END, hit("Bob", "Ann", 4)]
    first, _, second = account_of(alley(*steps, players_see_own="numbers"), players=True).lines
    assert (first.hp, first.rolls[0].label) == (("Bob: unhurt → hurt",), "Ann attacks Bob")
    assert (second.hp, second.rolls[0].label) == (("Ann: 20 → 16 HP",), "Bob attacks Ann, AC 10")
    told = account_of(alley(*steps, players_see_defences=True), players=True).lines[0]
    assert told.rolls[0].label == "Ann attacks Bob, AC 10"


def test_where_health_is_told_in_words_a_bar_tells_no_more_than_the_word():
    bobs = [project(alley(edit("Bob", hp=hp))).fight.fighters[1] for hp in (19, 11, 10)]
    assert bobs[0] == bobs[1]
    assert bobs[1].share > bobs[2].share


def test_a_hidden_side_leaves_no_gap_in_the_colours_and_an_alias_changes_none():
    def places(*steps):
        session = Session(alley())
        session.side_colours.learn((encounter := alley(*steps)).fight)
        return {each.name: each.place for each in project(encounter, session).fight.fighters}

    late = {"do": "join", "combatant": {"name": "Cy"}}
    assert places(late) == {"Ann": 0, "Bob": 1, "Cy": 2}
    assert places(late, edit("Cy", alias="Stranger"))["Stranger"] == 2
