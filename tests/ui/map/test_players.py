"""The map on the player screen."""

from support.gm import settle
from support.mapping import Hands

HALL = """
system = "secret-wars"
map = { width = 12, height = 8 }
combatant = [
  { name = "Ana", side = "Us", player = true, at = [0, 2], weapons = ["Pistol", "Shotgun"] }, MORE
  { name = "Bo", side = "Them", at = [2, 2] }, { name = "Cy", side = "Them", at = [3, 3] }, { name = "Off" },
]
"""
SECRETS = """
  { name = "Lurker", side = "Them", at = [1, 2], hidden = true }, { name = "Late", at = [2, 0], reserve = true },
"""
PLAIN_HALL = HALL.replace("MORE", "")
SECRET_HALL = HALL.replace("MORE", SECRETS) + 'marker = [{ name = "Pit", at = [0, 4], hidden = true }]'


def live(gm, text):
    gm.start(text)
    gm.key("V")
    return gm.window.tools.open_windows["players"]


def seen(screen):
    settle()
    return screen.scene.widget.grab().toImage()


def test_it_draws_the_same_map_and_the_same_cone_whatever_is_hidden_on_it(gm):
    pictures = []
    for text in (PLAIN_HALL, SECRET_HALL):
        screen = live(gm, text)
        at_rest = seen(screen)
        assert len(screen.scene.widget.view.tokens) == 3
        gm.key("2")
        Hands(gm).click((5, 2))
        pictures.append((at_rest, seen(screen), screen.shown.aim))
        assert screen.shown.aim.targets == ("Bo", "Cy")
        assert {(1, 2), (3, 3)} < set(screen.scene.widget.overlay.squares)
    assert pictures[0] == pictures[1]


def test_a_cone_does_not_point_at_one_who_is_hidden(gm):
    screen = live(gm, SECRET_HALL)
    before = seen(screen)
    Hands(gm).click("Lurker")
    gm.key("2")
    assert gm.card.attack.proposal.deed.weapon == "Shotgun"
    assert seen(screen) == before


def test_a_shot_is_drawn_until_it_is_dropped(gm):
    screen = live(gm, PLAIN_HALL)
    before = seen(screen)
    Hands(gm).click("Cy")
    assert seen(screen) != before
    gm.key("Esc")
    assert seen(screen) == before


def test_a_hidden_turn_and_its_walk_change_nothing(gm):
    screen, hands = live(gm, SECRET_HALL), Hands(gm)
    hands.drag("Ana", (0, 0))
    before = seen(screen)
    gm.key("E")
    hands.drag("Lurker", (1, 0))
    assert (gm.fight.turn, gm.who("Lurker").at) == (gm.who("Lurker").id, (1, 0))
    assert seen(screen) == before


PIER = """
system = "secret-wars"
map = { width = 24, height = 8 }
combatant = [
  { name = "Boss", side = "Them", at = [1, 2], weapons = ["Pistol"] },
  { name = "Ghoul 1", side = "Them", at = [23, 7], reserve = true },
  { name = "Thug 1", side = "Them", at = [23, 0], weapons = ["Knife"], speed = 5 },
  { name = "Syndicate Gunman 1", side = "Them", at = [20, 4], speed = 5 },
  { name = "Ana", side = "Us", player = true, at = [0, 2], max_hp = 200, ac = 1 },
]
"""


def test_of_several_turns_on_one_key_a_shot_is_shown_and_not_the_last_walk(gm):
    screen = live(gm, PIER)
    gm.key("Shift+Y")
    assert gm.fight.turn == gm.who("Ana").id
    assert gm.who("Thug 1").at != (23, 0)
    assert screen.shown.moment.name == "Boss"


def test_a_token_keeps_its_letter_when_reserves_come(gm):
    canvas = live(gm, PIER).scene.widget
    assert canvas._letters == {"Thug": "T", "Syndicate Gunman": "G"}
    gm.press("Bring in")
    settle()
    assert canvas._letters == gm.window.context.letters == {"Thug": "T", "Syndicate Gunman": "G", "Ghoul": "H"}


def test_a_fallen_friend_lies_over_a_fallen_foe_and_under_whoever_stands(gm):
    text = """
system = "land-around"
map = { width = 8, height = 8 }
combatant = [
  { name = "Ana", side = "Us", player = true, at = [0, 0] }, { name = "Orc", side = "Them", at = [2, 2] },
  { name = "Bo", side = "Us", player = true, at = [2, 2], hp = 0 }, { name = "Imp", at = [2, 2], hp = 0 },
]
"""
    canvas = live(gm, text).scene.widget
    names = {each.fighter.id: each.fighter.name for each in canvas.view.tokens}
    drawn = [names[each.key] for each in canvas._sprites(canvas.view) if each.key in names]
    assert drawn == ["Imp", "Bo", "Orc", "Ana"]
