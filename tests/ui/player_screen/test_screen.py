import re

import pytest
from msgspec.structs import replace

from fracas.core.gm_commands import Damage, Heal, RollDice, SetCondition
from fracas_ui.actions.tool_windows import ToolWindows
from fracas_ui.platform import screens
from fracas_ui.platform.settings import settings
from support.mapping import Hands

AMBUSH = """
    system = "land-around"
    title = "The Assassin strikes"
    [[combatant]]
    name = "Ana"
    side = "Us"
    initiative = 3
    max_hp = 37
    weapons = ["Axe"]
    [[combatant]]
    name = "Grey Assassin"
    side = "Guild"
    initiative = 2
    hidden = true
    weapons = ["Knife"]
    [[combatant]]
    name = "Ogre"
    initiative = 1
    max_hp = 43
"""


def opened(gm):
    gm.key("Ctrl+Shift+P")
    return gm.window.tools.open_windows["players"]


def tv(gm):
    return gm.buttons("TV")[0].text().strip()


def test_it_shows_the_turn_and_the_last_attacks_dice(gm, dice, read):
    gm.start(AMBUSH)
    screen = opened(gm)
    dice += [17, 6]
    gm.pick("Ogre")
    gm.key("Return")
    assert all(part in read(screen) for part in ("ROUND 1 Ana", "Next Ogre", "Hit for 6", "Attack 17 Damage 6"))
    gm.key("Ctrl+Z")
    gm.controller.submit(RollDice(formula="1d20"))
    assert "The order of play Ana Ogre" in read(screen)
    gm.key("Ctrl+Shift+P")
    assert not screen.isVisible()


def test_whoever_is_hidden_leaks_nowhere(gm, dice, read):
    gm.start(AMBUSH)
    screen = opened(gm)
    gm.controller.submit(SetCondition(target="c1", add="Marked by the assassin", own=True, rounds=2))
    seen = [read(screen)]
    gm.key("E")
    assert read(screen) == seen[0]
    for target, keys in (("Ana", ("E", "E")), ("Grey Assassin", ())):
        dice += [19, 2]
        gm.pick(target)
        seen.append(read(screen))
        for key in ("Return", *keys):
            gm.key(key)
            seen.append(read(screen))
    assert "Ana takes damage" in seen[2]
    assert not any(word in "".join(seen).lower() for word in ("assassin", "guild", "knife"))
    gm.choose(gm.right_click("Grey Assassin"), "Hidden")
    assert "Grey Assassin" in read(screen)


@pytest.mark.parametrize(
    ("choice", "shown", "withheld"),
    [("As numbers", ["37/43"], ["hurt"]), ("As words", ["hurt"], ["43"]), ("Not at all", [], ["43", "hurt"])],
)
def test_health_is_shown_as_the_gm_chooses(gm, dice, read, choice, shown, withheld):
    gm.start(AMBUSH)
    screen = opened(gm)
    gm.do(f"players see {choice}")
    dice += [17, 6]
    gm.pick("Ogre")
    gm.key("Return")
    text = read(screen)
    assert [word for word in shown + withheld if word in text] == shown


def test_a_prepared_encounter_is_not_shown_until_it_is_put_live(gm, read):
    gm.start(AMBUSH)
    screen = opened(gm)
    before = read(screen)
    gm.example("secret-wars")
    gm.key("E")
    assert read(screen) == before
    assert tv(gm) == "TV: elsewhere"
    assert [row.live for row in gm.space.encounters.model.rows] == [True, False]
    gm.key("V")
    assert tv(gm) == "TV: live"
    assert [row.live for row in gm.space.encounters.model.rows] == [False, True]
    assert "Werewolf" in read(screen)
    gm.do("Delete")
    assert read(screen).strip() == "Fracas"


def test_what_the_gm_aims_in_another_encounter_is_not_shown(gm):
    gm.start(AMBUSH)
    screen = opened(gm)
    before = screen.shown
    gm.start(AMBUSH.replace("Ogre", "Dragon"))
    gm.pick("Dragon")
    assert (gm.card.attack.proposal.deed.target, screen.shown) == (gm.who("Dragon").id, before)


def test_it_leaves_a_hidden_party_off_the_board(gm, read):
    gm.example("ludo", 1)
    screen = opened(gm)
    assert len(screen.scene.widget.pieces.rows) == 16
    gm.choose(gm.right_click("Yellow 1"), "Hidden")
    assert "Yellow" not in read(screen)
    assert {row.colour for row in screen.scene.widget.pieces.rows} == {"red", "green", "blue"}


def test_one_key_holds_the_screen_and_one_blanks_it(gm, read):
    gm.start(AMBUSH)
    assert tv(gm) == "TV: off"
    gm.key("V")
    screen = gm.window.tools.open_windows["players"]
    before = read(screen)
    gm.key("H", "E", "E")
    assert (read(screen), tv(gm)) == (before, "TV: held")
    gm.key("H")
    assert "Round 1: Ogre" in read(screen)
    gm.key(".")
    assert (read(screen).strip(), tv(gm)) == ("Fracas", "TV: blank")
    gm.key(".")
    assert "Round 1: Ogre" in read(screen)
    screen.close()
    assert tv(gm) == "TV: off"


def test_it_follows_the_aim_and_the_real_dice(gm, read):
    gm.start(AMBUSH.replace("max_hp = 37", "max_hp = 37\nreal_dice = true\nplayer = true"))
    screen = opened(gm)
    gm.pick("Ogre")
    assert "Ana aims at Ogre Axe 1d20 to hit" in read(screen)
    assert "%" not in read(screen)
    gm.menu("Players", "Players know")
    assert "% chance" in read(screen)
    gm.key("Return")
    assert "Roll 1d20 for attack" in read(screen)
    gm.key("Esc", "Esc")
    assert "aims" not in read(screen)


def test_it_shows_the_movement_roll_and_the_legal_moves(gm, dice, read):
    gm.start("""
        system = "ludo"
        party = [{ name = "Red", pieces = [{space = 3}, {space = 20}] }, { name = "Blue", pieces = [{ space = 7 }] }]
    """)
    screen = opened(gm)
    dice += [4]
    gm.key("M")
    assert all(part in read(screen) for part in ("Move 4", "to 7: captures Blue 1", "to 24"))


def test_health_is_set_apart_for_the_players_and_their_foes(gm, read):
    gm.start(AMBUSH)
    screen = opened(gm)
    gm.inputs = 0
    gm.menu("Players", "The players' side", "Us")
    assert gm.inputs == 3
    assert "Ana, 37/37 HP. Ogre, unhurt" in read(screen)
    gm.menu("Players", "Players see health", "Their foes' not at all")
    assert read(screen).endswith("Ana, 37/37 HP. Ogre")


def test_an_alias_is_given_in_three_inputs_and_revealed_in_one(gm, read):
    gm.start(AMBUSH)
    screen = opened(gm)
    gm.pick("Ogre")
    gm.key("U")
    gm.type("Stranger")
    gm.key("Return")
    assert "Stranger" in read(screen)
    assert "Ogre" not in read(screen)
    assert "known to the players as Stranger" in gm.facts("Ogre")
    gm.key("U")
    assert "Next Ogre" in read(screen)


def test_a_note_is_the_gm_s_own_unless_it_is_shared(gm, read):
    gm.start(AMBUSH)
    screen = opened(gm)
    gm.key("N")
    gm.type("The bell is a fake")
    gm.key("Return")
    assert gm.log[-1].endswith("The bell is a fake")
    assert "bell" not in read(screen)


def test_an_aimed_shot_is_drawn_on_the_board(gm, read):
    gm.example("ludo")
    screen = opened(gm)
    read(screen)
    plain = screen.scene.widget.grab().toImage()
    gm.pick("Red 1", "Blue 1")
    assert "Red 1 aims at Blue 1" in read(screen)
    assert screen.scene.widget.grab().toImage() != plain


@pytest.mark.parametrize(("keys", "back"), [(["V"], True), (["V", "."], False), (["V", "H"], False), ([], False)])
def test_after_a_crash_it_comes_back_only_if_it_was_following_play(gm, keys, back):
    gm.start('system = "secret-wars"\ncombatant = [{ name = "Ada" }, { name = "Bo" }]')
    gm.key(*keys)
    after = ToolWindows(gm.controller, gm.window.library_controller, gm.window)
    after.resume_player_screen()
    assert after.players_watching() is back
    after.close()


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (["Ada", *(f"Rat {number}" for number in range(1, 7)), "Bo"], "The order of play Ada Rats ×6 Bo"),
        (list("ABCDEFG"), "The order of play A B C D E and 2 more"),
    ],
)
def test_the_order_of_play_leaves_nobody_out_in_silence(gm, read, names, told):
    gm.start(
        'system = "land-around"\n'
        + "".join(f'[[combatant]]\nname = "{name}"\nside = "{name[0]}"\ninitiative = 1\n' for name in names)
    )
    assert told in read(opened(gm))


def test_after_a_crash_it_comes_back_where_it_was(gm, qtbot):
    gm.start('system = "secret-wars"\ncombatant = [{ name = "Ada" }, { name = "Bo" }]')
    gm.key("V")
    screen = gm.window.tools.open_windows["players"]
    screen.setGeometry(90, 120, 640, 360)
    qtbot.waitUntil(lambda: settings().value("players/geometry") == screen.saveGeometry())
    after = ToolWindows(gm.controller, gm.window.library_controller, gm.window)
    after.resume_player_screen()
    assert after.open_windows["players"].geometry() == screen.geometry()
    after.close()


@pytest.mark.parametrize("same_displays", [True, False])
def test_next_week_it_opens_where_it_was_left_if_the_displays_are_the_same(new_gm, qtbot, monkeypatch, same_displays):
    def screen():
        gm = new_gm()
        gm.start('system = "secret-wars"\ncombatant = [{ name = "Ada" }, { name = "Bo" }]')
        return opened(gm)

    (first := screen()).setGeometry(90, 120, 640, 360)
    qtbot.waitUntil(lambda: settings().value("players/geometry") == first.saveGeometry())
    if not same_displays:
        monkeypatch.setattr(screens, "arrangement", lambda: "with a TV")
    assert (screen().geometry() == first.geometry()) is same_displays


def test_nobody_has_the_turn_until_the_order_is_known(gm, dice, read):
    gm.start(re.sub(r"initiative = \d", "", AMBUSH))
    gm.controller.add_encounter("Next", replace(gm.fight, setting_up=True, unplayed=False))
    gm.key("M")
    screen = opened(gm)
    assert "BEFORE THE FIGHT Get ready Who is here Ana Ogre" in read(screen)
    assert not any(word in read(screen) for word in ("ROUND", "Next", "order of play"))
    assert not any(each.has_turn for each in screen.shown.fight.scene.tokens)
    dice += [3, 2, 18]
    gm.key("I")
    assert "ROUND 1 Ogre" in read(screen)
    assert screen.shown.fight.scene.lit


def test_no_squares_are_lit_once_the_fight_is_won(gm):
    gm.start(
        'system = "land-around"\nmap = { width = 6, height = 6 }\ncombatant = ['
        '{ name = "Ana", at = [0, 0], initiative = 9 }, { name = "Bo", at = [3, 3], initiative = 2 }]'
    )
    screen = opened(gm)
    assert screen.shown.fight.scene.lit
    Hands(gm).click("Bo")
    gm.type("-99")
    gm.key("Return")
    assert (screen.shown.fight.winner, screen.shown.fight.scene.lit) == ("Ana", ())


def test_many_targets_are_counted_so_that_no_count_reads_as_a_name(gm, read):
    rats = "".join(f', {{ name = "Rat {number}", side = "Rats" }}' for number in (1, 2, 3))
    gm.start(f'system = "land-around"\ncombatant = [{{ name = "Ada" }}{rats}]')
    screen = opened(gm)
    gm.key("0")
    gm.type("2d6 fire")
    gm.pick_side("Rats")
    assert "Ada aims at 3 targets" in read(screen)


@pytest.mark.parametrize(
    ("amount", "faces", "shown"),
    [("2d4+2", [2, 3], "2 3 +2 = 7"), ("1d8-1", [8], "8 −1 = 7"), ("4d6+3", [1, 2, 3, 4], "10 +3 = 13")],
)
def test_the_flat_part_of_dice_is_shown_as_added(gm, dice, read, amount, faces, shown):
    gm.start(AMBUSH)
    screen = opened(gm)
    dice += faces
    gm.controller.submit(Heal(target="c1", amount=amount))
    assert f"Healing {shown}" in read(screen)


def test_damage_to_several_passes_over_those_who_were_down(gm, read):
    gm.start(AMBUSH)
    screen = opened(gm)
    gm.key("E")
    gm.controller.submit(Damage(target="c3", amount=99))
    gm.controller.submit(Damage(targets=("c1", "c3"), amount=3))
    assert "3 damage to Ana" in read(screen)
    assert "Ana, Ogre" not in read(screen)
