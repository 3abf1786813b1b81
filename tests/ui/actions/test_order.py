"""Initiative, groups, delays and reserves, by real clicks and keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fracas_ui.models.rows import ROOT
from support.crowds import ambush
from support.gm import CTRL, LEFT, settle


def order(gm):
    return [each.name for each in gm.fight.order]


def rows(gm):
    return [(row.name, row.initiative) for row in gm.space.roster.model().rows]


def row_of(gm, name):
    model = gm.space.roster.model()
    return model.index([row.name for row in model.rows].index(name), 0)


def turn(gm):
    return gm.fight.fighter(gm.fight.turn).name


@pytest.fixture
def rolled(gm, dice):
    gm.start(ambush())
    dice += [20, 18, 5, 15, 9]
    gm.key("I")
    assert rows(gm) == [("Voss", 20), ("Okafor", 18), ("Cultists", 15), ("Priest", 9), ("Juno", 5)]
    return gm


def test_the_players_initiatives_are_typed_down_the_list_and_the_rest_are_rolled_in_one_input(gm, dice):
    gm.start(ambush())
    gm.key("Return")
    for called in ("7", "19", "12"):
        gm.type(called)
        gm.key("Return")
    dice += [15, 2]
    gm.key("Return")
    assert rows(gm) == [("Okafor", 19), ("Cultists", 15), ("Juno", 12), ("Voss", 7), ("Priest", 2)]
    assert (turn(gm), gm.fight.begun, dice, gm.inputs) == ("Okafor", False, [], 8)


def test_a_blank_is_left_to_be_rolled_and_a_slip_is_asked_for_again(gm, dice):
    gm.start(ambush())
    gm.key("Shift+I", "Return")
    gm.type("fast")
    gm.key("Return")
    assert "whole number" in gm.notices[0]
    gm.type("19")
    gm.key("Tab", "Esc")
    dice += [3, 4, 5, 6]
    gm.key("Return")
    assert rows(gm) == [("Okafor", 19), ("Priest", 6), ("Cultists", 5), ("Juno", 4), ("Voss", 3)]


def test_typing_every_initiative_gives_the_turn_to_the_first(gm):
    gm.start(ambush().replace("player = true", ""))
    gm.key("Shift+I")
    for called in "12345":
        gm.type(called)
        gm.key("Return")
    assert (order(gm)[:3], turn(gm)) == (["Priest", "Cultist 1", "Cultist 2"], "Priest")


def test_several_come_as_a_group_with_one_roll_and_their_own_hp(rolled, dice):
    gm = rolled
    gm.key("E", "Ins")
    gm.fill(Name="Wolf", Side="Cult", How_many=3, HP_dice="1d8+2")
    dice += [4, 12, 8, 1]
    gm.press("Add")
    assert rows(gm)[3] == ("Wolves", 12)
    assert ([gm.who(f"Wolf {n}").max_hp for n in (1, 2, 3)], dice, turn(gm)) == ([6, 10, 3], [], "Okafor")
    gm.key("Ctrl+Z")
    assert "Wolf 1" not in order(gm)


def test_bad_hp_dice_are_named_and_nobody_joins(rolled):
    rolled.key("Ins")
    rolled.fill(Name="Wolf", HP_dice="lots")
    rolled.press("Add")
    assert rolled.dialog.form.error("hp_dice")
    assert "Wolf" not in order(rolled)


def test_a_groups_row_opens_selects_and_edits_its_members_together(rolled, qtmodeltester):
    gm, view = rolled, rolled.space.roster
    gm.select("Cultist 2")
    gm.type("-5")
    gm.key("Return")
    gm.click_in(view, row_of(gm, "Priest"), CTRL)
    assert [each.name for each in gm.window.context.selection.fighters] == ["Cultist 2", "Priest"]
    gm.click_in(view, row_of(gm, "Cultists"))
    gm.key("Ctrl+Shift+E")
    gm.fill(AC=16, Max_HP=20)
    gm.press("Save")
    assert [(each.ac, each.hp) for each in gm.fight.order[2:5]] == [(16, 20), (16, 7), (16, 20)]
    box = view.visualRect(row_of(gm, "Cultists"))
    QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(int(view.text_box(box.toRectF()).left()), box.center().y()))
    assert [name for name, _ in rows(gm)[2:5]] == ["Cultists", "Cultist 1", "Cultist 2"]
    qtmodeltester.check(view.model())
    view.setFocus()
    gm.key("Left")
    assert len(rows(gm)) == 5


def drag(gm, name, before):
    model = gm.space.roster.model()
    model.dropMimeData(model.mimeData([row_of(gm, name)]), Qt.DropAction.MoveAction, row_of(gm, before).row(), 0, ROOT)
    settle()


def test_a_group_is_dragged_whole_and_can_be_made_and_undone(rolled):
    gm = rolled
    drag(gm, "Cultists", "Okafor")
    assert order(gm)[:3] == ["Voss", "Cultist 1", "Cultist 2"]
    gm.select("Juno", "Okafor")
    gm.key("Ctrl+G")
    assert rows(gm)[2:] == [("Okafor and co.", 18), ("Priest", 9)]
    gm.key("Ctrl+G")
    assert rows(gm)[2:4] == [("Okafor", 18), ("Juno", 18)]


@pytest.mark.parametrize("way", ["key", "menu", "drag"])
def test_one_who_delays_acts_later_and_is_not_skipped(rolled, way):
    gm = rolled
    gm.key("E")
    if way == "key":
        gm.click_in(gm.space.roster, row_of(gm, "Cultists"))
        gm.key("D")
    elif way == "menu":
        gm.menu("Turn", "Delay until after", "Cultist 6")
    else:
        drag(gm, "Okafor", "Priest")
    assert (turn(gm), rows(gm)[2]) == ("Cultist 1", ("Okafor", 15))
    gm.key(*"EEEEEE")
    assert (turn(gm), gm.fight.round) == ("Okafor", 1)


def test_the_turn_is_given_to_another_and_comes_back(rolled):
    gm = rolled
    gm.choose(gm.right_click("Priest"), "Give the turn to Priest")
    assert turn(gm) == "Priest"
    gm.key("E")
    assert turn(gm) == "Voss"


def test_reserves_wait_unseen_and_enter_in_one_click(rolled, dice):
    gm = rolled
    gm.key("E")
    assert "Ghouls ×2" in gm.reads()
    assert not any("Ghoul" in str(row) for row in gm.space.stage.model().rows)
    dice += [10]
    gm.inputs = 0
    gm.click(gm.field("Bring in Ghouls ×2"))
    assert (rows(gm)[3], turn(gm), gm.inputs) == (("Ghouls", 10), "Okafor", 1)
    assert not gm.space.reserves.isVisible()
    gm.choose(gm.right_click("Priest"), "Put in reserve")
    assert [each.name for each in gm.fight.reserves] == ["Priest"]


def test_reserves_are_edited_and_removed_where_they_wait(rolled):
    gm = rolled

    def choose(entry):
        menu = gm.field("Edit or remove Ghouls ×2").menu()
        menu.popup(QPoint())
        gm.choose(menu, entry)

    choose("Edit")
    gm.fill(AC=17)
    gm.press("Save")
    assert [each.ac for each in gm.fight.reserves] == [17, 17]
    choose("Remove")
    assert gm.fight.reserves == ()


def test_a_newcomer_comes_unhurt_and_two_sides_of_one_kind_are_two_groups(rolled):
    for side in ("Cult", "Night Watch"):
        rolled.key("Ins")
        rolled.fill(Name="Dog", Side=side, How_many=2)
        rolled.press("Add")
    dogs = [rolled.who(f"Dog {number}") for number in range(1, 5)]
    assert [(each.group, each.hp == each.max_hp) for each in dogs] == [("Dogs", True)] * 2 + [("Dogs 2", True)] * 2


def test_those_whom_a_table_counts_come_as_a_group_and_roll_once(rolled, dice):
    gm = rolled
    QApplication.clipboard().setText("Name\tSide\tHP\tCount\nRat\tCult\t3\t4\n")
    dice += [11]
    gm.key("Ctrl+V", "Return")
    assert (rows(gm)[3], gm.who("Rat 4").group) == (("Rats", 11), "Rats")
