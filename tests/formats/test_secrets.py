"""What stays hidden after a hidden fighter has gone, and what stays in sight beside one."""

import tomllib

import msgspec
import pytest

from fracas.analysis.audience import RECENT, Audience
from fracas.errors import BadInputError
from fracas.formats import encounter_file
from fracas.formats.export import render
from fracas.formats.export.account import Account
from fracas.formats.telling import tell
from fracas.session.new_fight import sequel
from fracas.session.session import Encounter
from support.logs import END, alley, hit, played

MARK = {"do": "condition", "target": "Ann", "add": "Marked by Lord Vex", "own": True}
LEAVE = {"do": "remove", "target": "Lord Vex"}


def edit(target, **changes):
    return {"do": "edit", "target": target, "changes": changes}


def shown(encounter):
    """All that the player screen is given, and the players' exports."""
    view = msgspec.json.encode(Audience.players(encounter).view(encounter.fight)).decode()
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
        fight = sequel(fight, {"c1"}, rested=False)
        assert fight.fighter("c1").conditions
        assert "Vex" not in shown(Encounter.new("Next", fight))


def test_a_name_is_no_secret_once_somebody_has_borne_it_in_the_open():
    back = {"do": "join", "combatant": {"name": "Lord Vex"}}
    for steps in ([LEAVE, back], [LEAVE, back, LEAVE], [edit("Lord Vex", hidden=False), LEAVE]):
        encounter = alley(MARK, *steps)
        assert Audience.players(encounter).view(encounter.fight).fighter("c1").conditions


def test_the_player_screen_forgets_the_attacks_of_one_hidden_and_then_removed():
    encounter = alley(END, hit("Bob", "Ann", 1), edit("Bob", hidden=True), {"do": "remove", "target": "Bob"})
    assert tell(encounter.history.log[1], Audience.players(encounter)).summary == "Ann takes damage"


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
    fight = played({"system": "ludo", "party": [red, green, {"name": "Yellow", "pieces": [{"space": 2}]}]}).fight
    assert [each.space for each in Audience.players(fight).view(fight).fighter("c1").thrown] == lying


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
    account = Account(encounter, players=True)
    ((_, told),) = account.events()
    assert (told.summary, told.targets, told.degrees, told.lines) == (summary, ("Bob",), (degree,), ())
    assert (account.statistics.tallies[0].attacks, account.statistics.tallies[0].dealt) == (1, dealt)


def test_a_missed_shot_that_flew_on_to_a_hidden_piece_is_still_a_miss():
    red = {"name": "Red", "weapons": ["Longbow"], "pieces": [{"space": 0}]}
    others = [{"name": "Green", "pieces": [{"space": 2}]}, {"name": "Zq", "hidden": True, "pieces": [{"space": 3}]}]
    shot = {"do": "attack", "by": "Red 1", "target": "Green 1", "dice": {"attack": [10], "defense": [19, 2]}}
    encounter = played({"system": "ludo", "party": [red, *others]}, shot)
    assert "Zq 1" in encounter.history.log[0].record.summary
    ((_, told),) = Account(encounter, players=True).events()
    assert (told.summary, told.outcome) == ("Red 1 attacks Green 1 (miss) with the Longbow", "miss")


def test_what_befell_in_a_hidden_turn_is_not_filed_under_the_one_before():
    text = render([alley(END, END, hit("Lord Vex", "Ann", 6))], "md", players=True)
    assert "- Bob ends the turn\n\n### Between turns\n\n- Ann takes damage" in text
