"""A game of Ludo in teams, in the window and on the player screen."""

from PySide6.QtGui import QColor

from fracas_ui.controller.pacer import PACE
from fracas_ui.panels.option_bar import OptionBar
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
    melee, ranged, *_ = gm.window.findChild(OptionBar).buttons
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
