"""The panel that follows play, in a Secret Wars fight with long names and real dice."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLabel

from fracas.narration.projection import Moment, project
from fracas.narration.recap import StoryLine
from support.logs import played

CHAPEL = """
system = "secret-wars"
map = { width = 12, height = 8 }
combatant = [
  { name = "Tomás O'Rourke", side = "Us", player = true, real_dice = true, at = [1, 2], weapons = ["Shotgun"] },
  { name = "Bartholomew Fitzwilliam", side = "Us", player = true, real_dice = true, at = [1, 6], max_hp = 900 },
  { name = "Tide Cultist 7", side = "Them", at = [2, 2], weapons = ["Pistol"], ranged = 30, max_hp = 99 },
  { name = "Tide Cultist 8", side = "Them", at = [3, 2], weapons = ["Pistol"], ranged = 30, max_hp = 99 },
]
"""
WITHOUT_A_MAP = re.sub(r"map = .*| at = \[.*?\],", "", CHAPEL)


@pytest.fixture
def texts(gm, drawn):
    return lambda: [text for text, _, _ in drawn(gm.window.tools.open_windows["players"])]


def live(gm, text=CHAPEL):
    gm.start(text)
    gm.key("Ctrl+Shift+P")
    return gm.window.tools.open_windows["players"]


@pytest.mark.parametrize(
    ("second", "shown"),
    [("Tide Cultist 8", "Tide Cultists 7 and 8"), ("Bo", "Tide Cultist 7 and Bo"), ("The Veiled Abbess", "2 targets")],
)
def test_two_targets_are_never_cut_short(gm, texts, second, shown):
    live(gm, CHAPEL.replace("Tide Cultist 8", second))
    gm.key("T")
    assert shown in texts()


def test_a_friend_who_is_asked_to_save_can_read_which_save(gm, drawn):
    screen = live(gm, WITHOUT_A_MAP)
    gm.key("0")
    gm.type("4d6 fire reflex 16")
    gm.pick("Bartholomew Fitzwilliam")
    gm.key("Return")
    gm.type("15")
    gm.key("Return")
    asked, found = "Bartholomew Fitzwilliam: roll 1d20 for your reflex save", drawn(screen)
    lines = [(text, box) for text, box, _ in found if text in asked and (":" in text or "save" in text)]
    assert " ".join(text for text, _ in lines) == asked
    assert lines[-1][1].bottom() <= next(box for text, box, _ in found if text == "Damage").top()


def test_a_blast_shows_the_die_that_was_called_last(gm, texts):
    more = "".join(f'{{ name = "Rat {y}", side = "Them", at = [3, {y}] }},' for y in (1, 3))
    live(gm, CHAPEL.replace("},\n]", f"}},{more}]"))
    gm.key("T", "Return")
    for die in ("13", "14", "15", "16"):
        gm.type(die)
        gm.key("Return")
    assert [each for each in texts() if each in ("13", "14", "15", "16")] == ["14", "15", "16"]


def test_an_escape_is_not_called_an_attack(gm, texts):
    live(gm, CHAPEL.replace('["Shotgun"]', '["Shotgun"], conditions = ["grabbed"]'))
    gm.key("Q")
    gm.press("Escape the hold")
    assert "1d20 to escape" in " ".join(texts())


@pytest.mark.parametrize("mapped", [True, False])
def test_all_the_harm_of_several_turns_on_one_key_is_told(gm, texts, mapped):
    text = (CHAPEL if mapped else WITHOUT_A_MAP).replace(", max_hp = 900", "")
    live(gm, text.replace("player = true", "player = true, max_hp = 900, defense = 99"))
    gm.key("E", "E", "Shift+Y")
    hurt = [each for each in gm.fight.fighters if each.player and each.hp < each.max_hp]
    shown = " ".join(texts())
    assert hurt
    assert all(f"{each.max_hp - each.hp} on {each.name}" in shown for each in hurt)
    assert ("Attack" in shown) != mapped  # with cards there is room for one deed's dice too


def test_the_dice_button_says_that_the_players_throw(gm):
    gm.start(CHAPEL)
    assert gm.space.top_bar.dice.text().strip() == "Dice: players"


@pytest.mark.parametrize(("line", "rises"), [("heal 2d8", False), ("heal 2d8 wounds", True)])
def test_the_card_says_when_healing_would_leave_one_down(gm, line, rises):
    gm.start(WITHOUT_A_MAP.replace("max_hp = 900", "max_hp = 9, hp = 0, max_wounds = 5, wounds = 0"))
    gm.key("0")
    gm.type(line)
    gm.pick("Bartholomew Fitzwilliam")
    hints = [each.text() for each in gm.card.findChildren(QLabel) if each.isVisible()]
    assert any("Bartholomew Fitzwilliam would stay down" in each for each in hints) != rises
    gm.key("Return", "Return")
    assert gm.who("Bartholomew Fitzwilliam").out != rises


def test_a_critical_called_as_one_total_shows_no_die_that_was_not_thrown(gm, texts):
    live(gm, CHAPEL.replace('["Shotgun"]', '["Pistol"]'))
    gm.key("T", "Return")
    for called in ("20", "14"):
        gm.type(called)
        gm.key("Return")
    shown = texts()
    assert "Critical hit for 14" in shown
    assert shown[shown.index("Damage") + 1] == "14"
    assert "Critical" not in shown


@pytest.mark.parametrize("others", [0, 6, 12])
@pytest.mark.parametrize("mapped", [True, False])
def test_further_conditions_are_not_counted_like_a_bonus(gm, texts, mapped, others):
    more = "".join(f'{{ name = "{name}ob", side = "Them" }},' for name in "BCDFGHJKLMNP"[:others])
    text = (CHAPEL if mapped else WITHOUT_A_MAP).replace("},\n]", f"}},{more}]")
    live(gm, text.replace('["Shotgun"]', '["Shotgun"], conditions = ["prone", "grabbed", "flat-footed"]'))
    assert "Tomás" in " ".join(texts())
    assert not [each for each in texts() if re.search(r"\+\d", each)]


def test_a_weapon_on_a_card_is_whole_or_left_out(gm, texts):
    more = "".join(f'{{ name = "{name}ob", side = "Them" }},' for name in "BCDF")
    text = WITHOUT_A_MAP.replace("},\n]", f"}},{more}]")
    screen = live(gm, text.replace('["Shotgun"]', '["Rapier"], max_hp = 24, hp = 20, max_wounds = 10'))
    for size in ((1120, 630), (1280, 720), (1024, 768)):
        screen.resize(*size)
        assert {each for each in texts() if each.startswith("Ra")} <= {"Rapier"}


def test_a_dropped_die_does_not_look_like_the_one_that_counts(gm, dice, drawn):
    screen = live(
        gm,
        """
        system = "ludo"
        party = [
          { name = "Red", weapons = ["Shortbow"], pieces = [{ space = 1 }] },
          { name = "Blue", pieces = [{ space = 3, conditions = ["prone"] }] },
        ]
        """,
    )
    dice += [17, 14, 19]
    gm.key("A", "Return")
    boxes = {text: box for text, box, _ in drawn(screen)}  # the dice are drawn after the board's numbers
    image = screen.grab().toImage()

    def is_red(face):
        box = boxes[face]
        colour = image.pixelColor(int(box.center().x()), int(box.top() + box.height() * 0.2))
        return colour.red() > colour.green() + 60

    assert (is_red("14"), is_red("17")) == (True, False)


def test_a_long_summing_up_is_set_smaller_and_not_cut(gm, drawn):
    screen = live(gm)
    told = "6 hits, 30 on Priya Raman, 17 on Tom O'Rourke; 10 misses; Tide Cultist 6 fights defensively; Priya falls"
    line = StoryLine(1, "Tide Cultists", told, "Them", "fall")
    moment = Moment(round=1, text="", side="Them", name="", tone="fall", outcome="", damage=0, rolls=(), health=())
    screen.present(replace(screen.shown, aim=None, moment=replace(moment, turns=(line,))))
    assert f"Tide Cultists: {told}" in " ".join(text for text, _, _ in drawn(screen)).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("weapon", "told"), [({}, "Hound grabs Inés"), ({"weapon": "Chain"}, "Hound grabs Inés (Chain)")]
)
def test_a_manoeuvre_names_only_a_real_weapon(weapon, told):
    hound = {"name": "Hound", "weapons": ["Claws", "Chain"], "feats": ["advanced-weapons"]}
    grab = {"do": "grapple", "by": "Hound", "target": "Inés", "dice": {"attack": [12]}, **weapon}
    assert project(played({"system": "secret-wars", "combatant": [hound, {"name": "Inés"}]}, grab)).moment.text == told


def test_nobody_has_the_turn_while_initiative_is_being_thrown(gm, texts):
    live(gm)
    gm.key("I")
    assert "Get ready" in texts()
    assert "for initiative" in " ".join(texts())
    assert "Next" not in texts()
