"""Selecting several, and what then acts on them."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from fracas_ui.panels.fighter_painting import chip_boxes
from support.crowds import crowd
from support.gm import LEFT, SHIFT, settle


def selected(gm):
    return [each.name for each in gm.window.context.selection.fighters]


def hurt(gm):
    return [each.name for each in gm.fight.fighters if each.hp < each.max_hp]


def test_only_those_who_are_shown_as_selected_are_damaged(gm):
    gm.start(crowd(11))
    gm.pick("Cultist 6")
    gm.pick("Cultist 1")
    gm.select("Cultist 2")
    gm.type("-3")
    assert "2: Cultist 1, Cultist 2" in gm.reads()
    gm.key("Return")
    assert (hurt(gm), len(gm.log)) == (["Cultist 1", "Cultist 2"], 1)


def test_shift_a_rubber_band_and_a_sides_name_select_several(gm):
    gm.start(crowd(9))
    gm.pick("Cultist 1")
    gm.click_at(gm.place_of("Cultist 3"), SHIFT)
    assert selected(gm) == ["Cultist 1", "Cultist 2", "Cultist 3"]
    assert not gm.card.proposing
    gm.pick_side("Night Watch")
    assert selected(gm) == ["Voss", "Okafor", "Marguerite", "Juno"]
    stage = gm.space.stage.viewport()
    QTest.mousePress(stage, LEFT, pos=gm.place_of("Cultist 5") + QPoint(gm.space.stage.card_size.width, 0))
    for name in ("Cultist 5", "Cultist 4"):
        QTest.mouseMove(stage, gm.place_of(name))
    QTest.mouseRelease(stage, LEFT, pos=gm.place_of("Cultist 4"))
    settle()
    assert sorted(selected(gm)) == ["Cultist 4", "Cultist 5"]
    assert [row.name for row in gm.space.roster.model().rows if row.selected] == ["Cultist 4", "Cultist 5"]


@pytest.mark.parametrize("name", ["Okafor", "Cultist 1"])
def test_healing_leaves_no_attack_under_enter(gm, name):
    gm.start(crowd(6))
    gm.pick(name)
    gm.type("+9")
    gm.key("Return")
    assert not gm.card.proposing
    assert selected(gm) == [name]


def test_a_check_made_while_aiming_shows_its_dice(gm, dice):
    gm.start(crowd(6))
    gm.pick("Cultist 1")
    dice += [13]
    gm.key("Shift+K", "Return")
    assert gm.card.result.details.isVisible()
    assert "13" in gm.card.result.details.toPlainText()


def test_a_condition_is_given_to_a_side_in_one_step_and_its_chip_removes_it(gm):
    gm.start(crowd(6))
    gm.pick_side("Cult")
    gm.key("C")
    gm.press("Prone")
    assert [gm.conditions(f"Cultist {n}") for n in (1, 2)] == [["prone"], ["prone"]]
    assert gm.controller.undo_name == "Prone on 2"
    order = gm.space.roster
    index = order.model().index_of(gm.who("Cultist 2").id)
    box = order.chips_box(order.visualRect(index).toRectF())
    [(_, text, place)] = chip_boxes(order.fighter_at(index), box, order.font(), removable=True)
    QTest.mouseClick(order.viewport(), LEFT, pos=place.center().toPoint())
    assert (text, gm.conditions("Cultist 1"), gm.conditions("Cultist 2")) == ("Prone", ["prone"], [])


def test_several_are_edited_together(gm):
    gm.start(crowd(6))
    gm.pick_side("Cult")
    gm.key("Ctrl+Shift+E")
    gm.fill(AC=17)
    gm.key("Return")
    assert [each.ac for each in gm.fight.fighters] == [15, 15, 15, 15, 17, 17]
    assert gm.controller.stack.count() == 1


def test_weapons_keep_their_numbers_whichever_is_in_hand(gm):
    gm.start(crowd(6))
    before = gm.options
    gm.key("2")
    gm.pick("Cultist 1")
    gm.key("Return")
    assert (gm.last.weapon, gm.who("Voss").in_hand, gm.options) == ("Knife", "Knife", before)


def test_the_sheet_has_each_weapons_figures_and_the_note_in_full(gm):
    gm.start(crowd(6))
    sheet = gm.sheet("Okafor")
    assert all(part in sheet for part in ("AC 15", "Pistol in hand", "+7 · 1d10", "Afraid of deep water."))


def test_the_fallen_shrink_and_no_card_moves(gm):
    gm.start(crowd(6))
    order, places = gm.space.roster, [gm.place_of(each.name) for each in gm.fight.fighters]
    gm.pick("Cultist 1")
    gm.type("-99")
    gm.key("Return", "E")
    heights = [order.visualRect(order.model().index_of(gm.who(f"Cultist {n}").id)).height() for n in (1, 2)]
    assert heights[0] < heights[1]
    assert [gm.place_of(each.name) for each in gm.fight.fighters] == places
    assert gm.space.moments.text == ""
    gm.key("Ctrl+Z", "Ctrl+Z")
    gm.pick("Cultist 1")
    gm.type("-99")
    gm.key("Return")
    assert (gm.space.moments.text, gm.space.moments.isVisible()) == ("Cultist 1 falls", True)
    assert gm.space.moments.geometry().bottom() < gm.space.stage.mapTo(gm.space.tabs, QPoint()).y()


def test_a_detriment_is_announced_by_its_own_name(gm, dice):
    gm.start('system = "land-around"\ncombatant = [{ name = "Ana", weapons = ["Axe"] }, { name = "Ogre" }]')
    dice += [1, 2]
    gm.pick("Ogre")
    gm.key("Return", "Return")
    assert gm.space.moments.text == "Detriment!"
