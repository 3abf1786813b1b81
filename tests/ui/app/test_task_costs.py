"""What each common task costs in clicks and keys. A typed word or number counts as one."""

from support.crowds import crowd


def test_an_attack_with_the_apps_dice(gm):
    gm.start(crowd(10))
    gm.pick("Cultist 1")
    gm.key("Return")
    assert (gm.last.weapon, gm.inputs) == ("Pistol", 2)
    gm.pick("Cultist 2")
    gm.key("2", "Return")
    assert (gm.last.weapon, gm.inputs) == ("Knife", 2 + 3)


def test_a_players_attack_called_as_totals(gm):
    gm.start(crowd(10, "real_dice = true\nstr = 3\nmelee = 9").replace("ac = 12", "ac = 18"))
    gm.key("2")
    gm.inputs = 0
    gm.pick("Cultist 1")
    gm.key("Return")
    for total in ("24", "6"):
        gm.type(total)
        gm.key("Return")
    rolls = gm.controller.encounter.history.log[-1].rolls
    assert ([each.natural for each in rolls], gm.who("Cultist 1").hp, gm.inputs) == ([12, 3], 6, 6)
