"""Play it for me, Suggest, and those who play themselves."""

import pytest
from PySide6.QtTest import QTest
from shiboken6 import isValid

from fracas.narration.turn_lines import turn_lines
from fracas_ui.controller.pacer import PACE, PACES
from support.crowds import crowd
from support.gm import settle

PLAYERS = "player = true"
CASTER = """
system = "land-around"
map = { width = 24, height = 10 }
power = [{ name = "Fireball", damage = "4d6", area = "burst", size = 10, range = 60, uses = 1 }]
combatant = [
    { name = "Witch", side = "Bog", at = [2, 5], powers = ["Fireball"], initiative = 4 },
    { name = "Troll", side = "Bog", at = [9, 5], weapons = ["Axe"], initiative = 3, max_hp = 30 },
    { name = "Ana", side = "Us", at = [10, 4], weapons = ["Axe"], initiative = 2, max_hp = 40 },
    { name = "Ben", side = "Us", at = [11, 6], weapons = ["Axe"], initiative = 1, max_hp = 40 },
]
"""
BOARD = """
system = "ludo"
party = [
    { name = "Red", weapons = ["Sling"], pieces = [{ space = 3 }, { space = 20 }] },
    { name = "Blue", pieces = [{ space = 1 }] },
]
"""


def holder(gm):
    return gm.fight.fighter(gm.fight.turn).name


def on_card(gm):
    return gm.card.result.details.toPlainText()


def test_six_mooks_round_is_one_key_and_one_undo_step_that_opens_to_its_dice(gm, dice):
    gm.start(crowd(10, PLAYERS))
    gm.key("E", "E", "E")
    gm.inputs = 0
    gm.key("E")
    before = gm.fight
    dice += [15, 2, *[1] * 17]
    gm.key("Shift+Y")
    assert (gm.inputs, holder(gm), gm.fight.round) == (2, "Voss", 2)
    assert on_card(gm).strip() == gm.log_lines[-1] == gm.controller.undo_name == "Cultists: 1 hit, 2 on Voss; 17 misses"
    gm.press("Show the dice")
    assert on_card(gm).count("Cultist 6") >= 3
    gm.key("Ctrl+Z")
    assert gm.fight == before


def test_one_key_plays_the_present_turn_and_playing_on_leaves_a_players_alone(gm):
    gm.start(crowd(10, PLAYERS))
    gm.key("Shift+Y")
    assert (gm.notices, gm.log) == (["It is Voss's turn, and that is a player's."], [])
    gm.key("Y")
    assert (holder(gm), gm.controller.stack.count()) == ("Okafor", 1)


def test_it_stops_for_real_dice_and_cancelling_loses_nothing(gm):
    gm.start(crowd(10, "real_dice = true"))
    gm.press("Play it for me")
    assert (gm.controller.pending.question.purpose, gm.log) == ("attack", [])
    gm.key("Esc")
    assert (gm.controller.pending, gm.log) == (None, [])
    gm.key("Y")
    for _ in range(3):
        gm.type("1")
        gm.key("Return")
    assert (holder(gm), gm.controller.stack.count()) == ("Okafor", 1)


def test_suggest_sets_the_card_up_says_why_and_leaves_enter_to_the_gm(gm):
    gm.start(crowd(10).replace('"Cultist 4"', '"Cultist 4"\nhp = 5\nmelee = 12'))
    gm.press("Suggest")
    assert (gm.card.attack.proposal.deed.target, gm.log) == (gm.who("Cultist 4").id, [])
    assert "Suggested. It may well finish Cultist 4." in gm.reads()
    suggested = gm.card.attack.proposal.deed
    gm.key("Return")
    assert (gm.last.weapon, gm.last.targets) == (suggested.weapon, (suggested.target,))
    assert "Suggested" not in gm.reads()


def test_suggest_aims_an_area_and_shows_a_walk(gm):
    gm.start(CASTER)
    gm.key("B")
    assert "It catches 2 foes and no friend." in gm.reads()
    gm.key("Return")
    assert [gm.who(name).hp < gm.who(name).max_hp for name in ("Troll", "Ana", "Ben")] == [False, True, True]
    gm.key("B")
    assert gm.buttons("End turn (Enter)")
    gm.key("Return", "E", "E", "B")
    assert gm.buttons("Walk 5 ft (Enter)")
    assert gm.space.map_tab.panel.map.overlay != gm.space.map_tab.panel.map.pointing.at_rest
    gm.key("Return")
    assert gm.who("Ben").walked


def test_suggest_turns_a_piece_and_then_puts_its_shot_on_the_card(gm):
    gm.start(BOARD)
    gm.key("B")
    assert gm.buttons("Red 1: turn about (Enter)")
    gm.key("Return")
    assert gm.card.attack.proposal.deed.weapon == "Sling"
    assert "Suggested." in gm.reads()


def test_suggest_keeps_a_double_shot(gm):
    gm.start(BOARD.replace("{ space = 3 }, { space = 20 }", "{ space = 0 }, { space = 0 }"))
    gm.key("B")
    assert gm.card.attack.proposal.deed.partner


@pytest.fixture
def left(gm):
    """The cultists are left to the app, and the last of the Night Watch has the turn."""
    gm.start(crowd(6, PLAYERS))
    gm.select("Cultist 1", "Cultist 2")
    gm.menu("Selected", "Plays itself")
    gm.key("E", "E", "E")
    return gm


def test_those_left_to_the_app_play_a_turn_at_a_time(left, qtbot):
    PACE.set(20)
    steps = left.controller.stack.count()
    left.key("E")
    qtbot.waitUntil(lambda: holder(left) == "Voss")
    assert left.controller.stack.count() == steps + 3
    left.key("Ctrl+Z")
    QTest.qWait(100)
    assert holder(left) == "Cultist 2"
    assert "Paused. Cultist 2 plays itself." in left.reads()


def test_any_key_pauses_and_does_nothing_else_and_enter_goes_on(left):
    left.key("E")
    assert "Cultist 1 plays itself. Any key pauses." in left.reads()
    left.key("E")
    assert (holder(left), left.space.tactic_actions.pacer.running) == ("Cultist 1", False)
    left.key("Return")
    assert (holder(left), left.space.tactic_actions.pacer.running) == ("Cultist 2", True)


def test_aiming_pauses(left):
    PACE.set(PACES["Slow"])
    left.key("E")
    assert left.space.tactic_actions.pacer.running
    left.pick("Voss")
    assert (holder(left), left.space.tactic_actions.pacer.running) == ("Cultist 1", False)


def test_it_plays_nothing_in_an_encounter_that_the_gm_has_left(left):
    first = left.controller.encounter
    left.key("E")
    pacer = left.space.tactic_actions.pacer
    left.example("ludo")
    settle()
    left.key("E")  # it is not taken for a pause
    assert (first.fight.fighter(first.fight.turn).name, len(left.log), isValid(pacer)) == ("Cultist 1", 1, False)


def test_a_game_of_ludo_against_the_computer(gm, qtbot, dice):
    PACE.set(10)
    gm.do("New Ludo game")
    gm.press("2 players")
    gm.fill(Yellow_computer=True, Red_computer=True)
    gm.key("Return")
    assert "goes first, and plays itself" in gm.reads()
    gm.key("Return")
    qtbot.waitUntil(lambda: gm.fight.round > 3, timeout=20_000)
    gm.key("Space")
    assert "Paused" in gm.reads()


def test_one_who_is_added_in_the_window_is_smart_and_one_from_a_file_is_simple(gm):
    gm.start(crowd(4))
    gm.key("Ins")
    gm.fill(Name="Ghoul")
    gm.key("Return")
    assert (gm.who("Ghoul").tactics, gm.who("Voss").tactics) == ("smart", "simple")


def test_leaving_several_to_the_app_is_one_line_of_the_log(left):
    told = [str(each) for each in turn_lines(left.controller.encounter.history.log)]
    assert told == ["Cultist 1 and Cultist 2 are left to the app"]
