"""A game of Ludo in teams, in the window and on the player screen."""

import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from fracas_ui.controller.pacer import PACE
from fracas_ui.games.ludo.geometry import centre
from fracas_ui.games.ludo.move_painting import one_a_space
from fracas_ui.games.ludo.night_card import NightCard
from fracas_ui.player_screen.canvas import Canvas

TEAMS = """
system = "ludo"
party = [
    { name = "Ann", side = "Owls", weapons = ["Golf Club with Golf Balls"], pieces = [{ space = 0 }] },
    { name = "Bo", side = "Foxes", autoplay = true },
    { name = "Cy", side = "Owls" },
    { name = "Di", side = "Foxes", colour = "blue", real_dice = true, pieces = [{ space = 1 }] },
]
"""
LAST_STEPS = """
system = "ludo"
rulings = { pieces_to_win = 1 }
party = [
    { name = "Ann", pieces = [{ space = 0 }] },
    { name = "Bo", autoplay = true, pieces = [{ space = "home-5" }] },
]
"""


def test_a_player_is_asked_for_a_die_in_their_own_colour(gm, monkeypatch):
    gm.start(TEAMS)
    gm.key("Ctrl+Shift+P", "A", "Return")
    screen, grounds, fill = gm.window.tools.open_windows["players"], [], Canvas.fill
    monkeypatch.setattr(Canvas, "fill", lambda *args: (grounds.append(QColor(args[2]).name()), fill(*args)))
    screen.grab()
    assert screen.shown.aim.asked == "Di: roll 1d20 for defense"
    assert gm.fight.colour(gm.fight.fighter("c4")).lower() in grounds


def test_the_two_ways_of_a_weapon_with_a_long_name_can_be_told_apart(gm):
    gm.start(TEAMS)
    melee, ranged, *_ = gm.space.options.buttons
    assert (melee.label[-5:], ranged.label[-6:]) == ("melee", "ranged")


def test_leaving_everyone_to_the_app_passes_over_those_that_it_has(gm):
    gm.start(TEAMS)
    gm.key("Ctrl+A")
    gm.menu("Selected", "Plays itself")
    assert (len(gm.controller.encounter.history.log), all(each.autoplay for each in gm.fight.fighters)) == (3, True)


def test_the_app_stops_at_its_victory(gm, dice, qtbot):
    PACE.set(0)
    gm.start(LAST_STEPS)
    dice += [1, 1]
    gm.key("Return")
    qtbot.waitUntil(lambda: gm.fight.winner() == "Bo")
    assert (gm.fight.turn, "plays itself" in gm.reads()) == ("c2", False)


def duel(ann="", anns="{ space = 0 }", bos="{ space = 3 }"):
    return f"""
        system = "ludo"
        power = [{{ name = "Frost", damage = "2d6" }}, {{ name = "Pit", damage = "1", save = "dexterity", dc = 9 }}]
        marker = [{{ name = "Pit", space = 2, power = "Pit" }}]
        party = [
            {{ name = "Ann", {ann} weapons = ["Longbow"], powers = ["Frost"], pieces = [{anns}] }},
            {{ name = "Bo", pieces = [{bos}] }},
        ]
    """


@pytest.mark.parametrize("by_key", [False, True])
def test_one_who_throws_real_dice_has_its_powers_beside_the_faces(gm, by_key):
    gm.start(duel("real_dice = true,"))
    assert gm.buttons("Improvise") and gm.buttons("The die shows 6")
    gm.key("7") if by_key else gm.press("Frost")
    assert gm.space.stage.targets == {gm.body("Bo 1").id}
    gm.pick("Bo 1")
    gm.key("Return")
    for wrong, reason in (("3 4 5", "one number for each die"), ("3 7", "d6")):
        gm.space.card.question.dice.fields[0].setText(wrong)
        gm.key("Return")
        assert reason in gm.space.card.question.dice.error.text()
    gm.space.card.question.dice.fields[0].setText("3 4" if by_key else "3+4")
    gm.key("Return")
    assert gm.who("Bo").hp == 23


def test_the_faces_make_way_while_another_die_is_asked_for(gm):
    gm.start(duel("real_dice = true,"))
    gm.key("2")
    assert (gm.controller.pending.question.purpose, gm.buttons("The die shows")) == ("save", [])
    gm.key("Escape")
    assert gm.buttons("The die shows 2")


def test_a_block_has_one_frame_and_alike_moves_one_outline(gm, dice):
    gm.start(duel(bos="{ space = 3 }, { space = 3 }"))
    board = gm.space.stage
    assert [aimed for _, aimed in board.sights()] == [False]
    gm.key("A")
    assert board.sights()[0][0].center() == centre(3)
    assert [aimed for _, aimed in board.sights()] == [True]
    gm.start(duel(bos="{ space = 20 }"))
    dice += [6]
    gm.key("Return")
    found = gm.space.stage.landings
    assert [[each.row.number for each in one_a_space(found, at)] for at in ("", "c1.3")] == [[1, 2], [1, 3]]


def test_a_long_weapon_has_a_whole_row_of_the_night_card(gm):
    weapons = ("Sling", "Golf Club with Golf Balls", "Pistol", "Sling")
    parties = (f'{{ name = "P{n}", weapons = ["{name}"], ammo = [0] }}' for n, name in enumerate(weapons))
    gm.start(f'system = "ludo"\nparty = [{", ".join(parties)}]')
    gm.key("E", "E", "E", "E")
    QTest.qWait(1)
    lists = [each for each in gm.window.findChild(NightCard).findChildren(QComboBox) if each.isVisible()]
    assert [each.fontMetrics().horizontalAdvance(each.currentText()) + 24 < each.width() for each in lists] == [
        True
    ] * 4


def test_the_card_says_why_no_piece_moved(gm, dice):
    gm.start(
        TEAMS.replace("{ space = 0 }", '{ space = 0, conditions = ["stunned"] }').replace("autoplay = true", "hp = 30")
    )
    dice += [4]
    gm.key("Return")
    assert gm.card.result.details.toPlainText().splitlines()[:2] == [
        "Ann rolls 4, and no piece moves",
        "Ann 1 is stunned.",
    ]
