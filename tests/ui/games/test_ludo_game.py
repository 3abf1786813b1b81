"""A whole game of Ludo in the window, and what its turns cost in clicks and keys."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from fracas.narration.board_view import gm_board
from fracas_ui.games.ludo.pieces import _rows
from fracas_ui.panels.turn_banner import _victor
from fracas_ui.widgets.editors import suggesting
from support.race import race_to_second_place


def race(red="", reds="{ space = 3 }, { space = 20 }", blue="", blues="{ space = 40 }", top=""):
    return f"""
        system = "ludo"
        {top}
        [[party]]
        name = "Red"
        {red}
        pieces = [{reds}]
        [[party]]
        name = "Blue"
        colour = "blue"
        {blue}
        pieces = [{blues}]
    """


def spaces(gm, name):
    return [piece.space for piece in gm.who(name).pieces if piece.space != "yard"]


def turn(gm):
    return gm.fight.fighter(gm.fight.turn).name


def test_a_new_game_for_four_with_drawn_weapons(gm):
    gm.press("New Ludo game")
    gm.key("Return")
    assert gm.inputs == 2
    assert [(len(party.weapons), party.has_piece_out) for party in gm.fight.fighters] == [(2, True)] * 4
    assert (gm.fight.rulings.tries, gm.fight.rulings.pieces_to_win) == (3, 2)
    assert None not in [seat.initiative for seat in gm.fight.seats]
    assert gm.buttons("Roll to move (Enter)")


def test_the_next_game_offers_the_same_seats(gm):
    def seats():
        return [(each.colour, each.name, each.team, each.real_dice) for each in gm.fight.fighters]

    gm.press("New Ludo game")
    gm.press("3 players")
    gm.fill(Red_name="Mia", Green_name="Tom", Red_team="Owls", Yellow_team="Owls", Green_real_dice=True)
    gm.press("Start")
    first = seats()
    gm.menu("File", "New Ludo game")
    gm.press("Start")
    assert (len(gm.controller.session.encounters), seats()) == (2, first)
    assert first[1] == ("green", "Tom", "Tom", True)


def test_a_team_that_is_typed_once_is_offered_to_the_other_seats(gm):
    gm.press("New Ludo game")
    gm.fill(Red_team="The Otters", Green_team="Night Owls")
    boxes = {each.accessibleName(): each for each in gm.window.findChildren(QComboBox)}
    yellow = boxes["Yellow team"]
    assert [yellow.itemText(index) for index in range(yellow.count())] == ["The Otters", "Night Owls", "Sun", "Moon"]
    QTest.keyClick(yellow, Qt.Key.Key_Down)
    gm.press("Start")
    assert [each.team for each in gm.fight.fighters] == ["The Otters", "Night Owls", "The Otters", "Blue"]


def test_two_real_dice_can_be_typed_in_one_field(gm):
    gm.start(
        race('real_dice = true\nweapons = ["Shortbow"]', "{ space = 1 }", "", '{ space = 3, conditions = ["prone"] }')
    )
    gm.key("A", "Return")
    gm.type("17 2")
    gm.key("Return")
    assert "whole number" not in gm.reads()
    while gm.buttons("Continue (Enter)"):
        gm.key("Return")
    assert gm.controller.encounter.history.log[-1].rolls[0].faces == (17, 2)


def test_down_in_an_empty_team_offers_the_first(qtbot):
    team = suggesting(("Sun", "Moon"), "No team")
    qtbot.addWidget(team.widget)
    team.set("")
    qtbot.keyClick(team.widget, Qt.Key.Key_Down)
    assert team.get() == "Sun"


def test_a_piece_at_home_is_not_lettered_prone(gm):
    gm.start(race(reds='{ space = "home", conditions = ["prone"] }, { space = 3, conditions = ["prone"] }'))
    assert [row.pips for row in _rows(gm_board(gm.fight))[:2]] == ["", "P"]


def test_a_winning_team_has_the_colour_of_its_first_in_the_order(gm):
    home = '{ space = "home" }'
    top = "rulings = { pieces_to_win = 1 }"
    gm.start(
        race('side = "Owls"', home, 'side = "Owls"', home, top)
        + '[[party]]\nname = "Cy"\ncolour = "green"\n'
        + f"pieces = [{home}]"
    )
    turned = replace(gm.fight, seats=gm.fight.seats[::-1])
    assert [fight.fighter(_victor(fight)).name for fight in (gm.fight, turned)] == ["Red", "Blue"]


def test_only_the_winner_has_the_trophy(gm):
    home = '{ space = "home" }'
    gm.start(race(reds=home, blues=home, top="rulings = { pieces_to_win = 1 }"))
    assert len(gm.fight.standings()) == 2
    assert ["has won the race" in gm.facts(name) for name in gm.fight.standings()] == [True, False]


def test_a_new_game_by_the_book_for_three_with_a_team(gm):
    gm.press("New Ludo game")
    gm.press("3 players")
    gm.press("By the book")
    gm.fill(Red_name="Owls", Green_name="owls", Red_team="Sun", Green_team="Sun", Yellow_team="Sun")
    gm.press("Start")
    assert "each needs a name of its own" in gm.reads()
    gm.fill(Green_name="Larks")
    gm.press("Start")
    assert "A race needs at least two sides." in gm.reads()
    gm.fill(Yellow_team="")
    gm.press("Start")
    assert {party.name: party.team for party in gm.fight.fighters} == {
        "Owls": "Sun",
        "Larks": "Sun",
        "Yellow": "Yellow",
    }
    assert (gm.fight.rulings.sixes_goal, [party for party in gm.fight.fighters if party.has_piece_out]) == (10, [])


@pytest.mark.parametrize(("real", "roll"), [("false", "Return"), ("true", "4")])
def test_a_turn_with_only_a_move_is_two_inputs_or_one_with_no_choice(gm, dice, real, roll):
    gm.start(race(f"real_dice = {real}", blue=f"real_dice = {real}"))
    dice += [4, 4]
    gm.key(roll)
    gm.pick("Red 2")
    assert (spaces(gm, "Red"), turn(gm), gm.inputs) == ([3, 24], "Blue", 2)
    before = gm.fight
    gm.key(roll)
    assert (spaces(gm, "Blue"), turn(gm), gm.inputs) == ([44], "Red", 3)
    gm.key("Ctrl+Z")
    assert gm.fight == before


def test_a_face_and_a_move_are_clicked_in_the_row_under_the_board(gm):
    gm.start(race("real_dice = true", blues="{ space = 5 }"))
    gm.press("The die shows 2")
    assert gm.controller.encounter.history.log[-1].rolls[0].real
    assert gm.buttons("Piece 1 to 5: captures (Enter)")
    gm.press("Piece 1 to 5: captures Blue 1")
    assert (spaces(gm, "Red"), spaces(gm, "Blue")) == ([5, 20], [])
    assert [each.text for each in gm.space.stage.moments] == ["Captured!"]


def test_a_face_answers_the_card_that_asks_for_it(gm):
    gm.start(race("real_dice = true"))
    gm.key("Return")
    gm.press("The die shows 5")
    assert (gm.log, gm.controller.pending) == (["Red rolls 5 to move"], None)


def test_forced_moves_can_be_turned_off(gm, dice):
    gm.start(race(reds="{ space = 3 }"))
    gm.menu("Fight", "Play forced moves")
    dice += [4]
    for entry in ("Red rolls 4 to move", "Red 1 moves to space 7", "Red ends the turn"):
        gm.key("Return")
        assert gm.log[-1] == entry


def test_a_piece_dragged_to_its_landing_has_made_its_move(gm, dice):
    gm.start(race())
    dice += [4]
    gm.key("Return")
    gm.drag("Red 1", gm.space_of(7))
    assert (gm.log[1], turn(gm)) == ("Red 1 moves to space 7", "Blue")


def test_enter_moves_though_a_target_is_in_line_and_the_attack_has_its_key(gm, dice):
    gm.start(race('weapons = ["Longbow"]', "{ space = 0 }", blues="{ space = 3 }"))
    assert gm.buttons("Attack Blue 1 (A)")
    dice += [1]
    gm.key("Return")
    assert gm.log[1] == "Red 1 moves to space 1"
    gm.key("Ctrl+Z", "A", "Return")
    assert gm.last.weapon == "Longbow"


def test_looting_has_its_key(gm):
    gm.start(
        race(reds="{ space = 0 }", blue='weapons = ["Crossbow"]', blues='{ space = 2, conditions = ["unconscious"] }')
    )
    assert gm.buttons("Loot Blue 1 (L)")
    assert gm.space.stage.targets == {gm.body("Blue 1").id}
    gm.key("L", "Return")
    assert gm.who("Red").looted == "Crossbow"
    gm.key("L")
    assert gm.notices[0].startswith("There is nothing to loot")


@pytest.mark.parametrize("by_key", [False, True])
def test_a_reaction_is_three_inputs_at_most_and_moves_no_piece(gm, dice, by_key):
    gm.start(race(blue='weapons = ["Longbow"]', blues="{ space = 1 }"))
    dice += [4]
    gm.key("Return")
    gm.inputs = 0
    if by_key:
        gm.key("R")
    else:
        gm.pick("Blue 1", "Red 1")
    gm.key("Return")
    assert (gm.who("Blue").spent.reaction, gm.inputs) == (True, 2 if by_key else 3)
    assert (spaces(gm, "Red"), gm.who("Red").spent.roll) == ([3, 20], 4)


def test_a_thrown_weapon_is_handed_back(gm):
    gm.start(race('weapons = ["Axe"]\nthrown = [{ slot = 0, space = 51 }]'))
    gm.choose(gm.right_click("Red 1"), "Hand back", "Axe")
    assert (gm.who("Red").thrown, gm.log) == ((), ["Red is handed back its Axe"])


def test_the_night_card_supplies_everyone_in_a_click_and_remembers_their_choices(gm):
    gm.start(race('weapons = ["Sling", "Longbow"]\nammo = [0, 0]', blue='weapons = ["Longbow"]\nammo = [9]'))
    assert not gm.buttons("Supply everyone")
    gm.key("E", "E")
    gm.fill(Supply_for_Red="+3 Longbow")
    gm.press("Supply everyone")
    assert (gm.who("Red").ammo, gm.who("Blue").ammo, gm.buttons("Supply everyone")) == ((0, 3), (10,), [])
    gm.fill(Wind=-1)
    gm.key("Return")
    assert (gm.fight.wind, gm.log_lines[-2], turn(gm)) == (-1, "Night phase", "Red")
    gm.key("E", "E", "S")
    assert gm.who("Red").ammo == (0, 6)


def test_the_rolls_that_bring_a_piece_out_are_ticked_and_undone(gm):
    gm.start(race())
    gm.key("Ctrl+3")
    gm.press("1")
    assert sorted(gm.fight.rulings.leave_yard_on) == [1, 6]
    gm.key("Ctrl+Z")
    assert (gm.fight.rulings.leave_yard_on, gm.log, gm.buttons("1")[0].isChecked()) == ((6,), [], False)


def test_pointing_at_a_landing_says_what_the_move_would_do(gm, dice):
    gm.start(race(blue='weapons = ["Longbow"]', blues="{ space = 10 }"))
    dice += [5]
    gm.key("Return")
    board = gm.space.stage
    QTest.mouseMove(board.viewport(), gm.space_of(8))
    assert board.pointed_at == gm.body("Red 1").id
    assert board.help_at(gm.space_of(8)).startswith("Piece 1 to 8: on a star, under fire from Blue 1.")


def test_the_race_goes_on_for_second_place_with_the_players_watching(gm):
    late = "".join(
        f'[[party]]\nname = "{name}"\nreal_dice = {real}\n'
        f'pieces = [{{ space = "home" }}, {{ space = "home-{step}" }}]\n'
        for name, real, step in (("Owls", "true", 1), ("Toads", "false", 2), ("Bees", "true", 3), ("Jays", "false", 4))
    )
    gm.start(f'system = "ludo"\nrulings = {{ pieces_to_win = 2 }}\n{late}')
    gm.key("Ctrl+Shift+P")
    race_to_second_place(gm, Random(1))
    first, second = gm.fight.standings()
    card = gm.card.result.details.toPlainText()
    assert card.index(f"Victory to {first}") < card.index(second) < card.index("1 of 2 home")
    assert "The race is on for third place" in gm.reads()
    assert [each.text for each in gm.space.stage.moments] == [f"Second place: {second}"]


def test_the_sheet_gives_the_offense_and_defense_that_the_card_adds(gm):
    gm.start(race("accuracy = 3\narmor = 1\ndexterity = -2"))
    sheet = gm.sheet("Red")
    assert all(each in sheet for each in ("Offense +1", "Defense −1", "Home 0 of 4"))


def test_the_move_that_settles_the_race_leaves_the_ending_in_view_and_the_last_can_play_on(gm, dice):
    gm.start(race(reds='{ space = "home-4" }', top="rulings = { pieces_to_win = 1 }"))
    dice += [2]
    gm.key("Return")
    ending = gm.fight
    assert "Round 1 · Victory to Red" in gm.reads()
    assert gm.log_lines[-1] == "Red: gets a piece home; finishes first; victory to Red"
    details = gm.card.result.details
    assert details.document().size().height() < 12 * details.fontMetrics().height()  # no name is broken up
    gm.key("Return")
    assert gm.fight == ending
    assert ["has won the race" in gm.facts(name) for name in ("Red", "Blue")] == [True, False]
    dice += [3]
    gm.key("E", "Return")
    assert (spaces(gm, "Blue"), turn(gm)) == ([43], "Blue")


def test_the_chosen_loot_is_in_sight_in_a_full_row_and_has_no_boxes_for_an_attack(gm):
    arms = 'weapons = ["Golf Club with Golf Balls", "Baseball Bat with Baseballs"]'
    gm.start(race(arms, "{ space = 0 }", arms, '{ space = 2, conditions = ["unconscious"] }'))
    gm.key("L")
    assert [each.isChecked() for each in gm.buttons("Loot Golf Club")][:1] == [True]
    assert not gm.buttons("Double shot")


def test_a_hybrids_ammunition_stands_beside_its_shot(gm):
    gm.start(race('weapons = ["Baseball Bat with Baseballs", "Sling"]'))
    sheet = gm.sheet("Red")
    assert sheet.count("8/8") == 1
    assert sheet.index("ranged") < sheet.index("8/8") < sheet.index("Sling")
