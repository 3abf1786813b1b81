"""Fights on a map, by real clicks, drags and keys."""

import os
import random
import re

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QAccessible

from fracas.core.grid import distance
from fracas.core.walking import Walker
from fracas.dice.roller import bonus, signed
from fracas.gameplay.option_list import on_offer
from fracas.gameplay.selection import Selection
from fracas_ui.map import overlay
from fracas_ui.widgets.motion import pill_size
from fracas_ui.widgets.rich import RichText
from support.gm import CTRL, PLAIN, SHIFT
from support.mapping import Hands

YARD = """
system = "secret-wars"
map = { width = 20, height = 9, walls = [[3, 0], [3, 1]] }
power = [
  { name = "Fireball", damage = "2", save = "reflex", dc = 15, range = 60, area = "burst", size = 10 },
  { name = "Jaws", damage = "3" },
]
marker = [{ name = "Pit", at = [0, 8], power = "Jaws", hidden = true }]
combatant = [
  { name = "Voss", side = "Us", at = [0, 4], weapons = ["Pistol", "Shotgun", "Baton"], powers = ["Fireball"] },
  { name = "Pal", side = "Us", at = [1, 5] },
  { name = "Ghoul 1", side = "Them", at = [10, 4], max_hp = 99 }, { name = "Ghoul 2", side = "Them", at = [11, 4] },
  { name = "Ghoul 3", side = "Them", at = [10, 5] }, { name = "Ghoul 4", side = "Them", at = [11, 5] },
  { name = "Lurker", side = "Them", at = [5, 0] }, { name = "Late", side = "Them", at = [19, 0], reserve = true },
]
"""


@pytest.fixture
def hands(gm):
    gm.start(YARD)
    gm.inputs = 0
    return Hands(gm)


def steps(gm):
    return len(gm.controller.encounter.history.steps)


def test_one_click_gives_a_map_with_the_sides_facing_and_undo_takes_it_away(gm):
    gm.example("secret-wars")
    gm.press("Add a map")
    tabs = gm.space.tabs
    assert (gm.inputs, tabs.tabText(tabs.currentIndex()), tabs.tabText(1)) == (1, "Map", "Combatants")
    assert {(each.side, each.at[0]) for each in gm.fight.fighters} == {("Agency", 4), ("Cult", 13)}
    gm.key("Ctrl+D")
    assert all(each.at for each in gm.fight.fighters)
    gm.key("M")
    assert tabs.currentWidget() is gm.space.stage
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert (tabs.tabText(0), len(gm.buttons("Add a map"))) == ("Combatants", 1)


def test_ludo_is_offered_no_map(gm):
    gm.example("ludo")
    assert gm.buttons("Add a map") == []


def test_the_range_of_a_shot_costs_no_input(gm, hands):
    assert hands.hover("Ghoul 1") == "45% to land · 50 ft"
    assert hands.hover("Lurker") == "55% to land · after a walk of 5 ft"
    hands.click("Ghoul 1")
    assert "ranged, 50 ft" in gm.reads()
    assert "−2 range" in gm.card.attack.proposal.sums.toPlainText().replace("\N{NO-BREAK SPACE}", " ")
    gm.key("Return")
    assert (gm.inputs, gm.last.weapon) == (2, "Pistol")


def test_without_a_map_the_distance_is_remembered_both_ways(gm):
    gm.start("""system = "secret-wars"
        combatant = [{ name = "Ada", weapons = ["Pistol"] }, { name = "Bo", weapons = ["Pistol"], max_hp = 99 },
                     { name = "Cy" }]""")
    gm.pick("Bo")
    gm.fill(Distance_in_feet=90)
    gm.press("Roll")
    gm.pick("Cy")
    assert gm.card.attack.proposal.deed.distance == 0
    gm.key("Esc", "E")
    gm.pick("Ada")
    assert gm.card.attack.proposal.deed.distance == 90


def test_a_drag_of_several_walks_is_one_step_and_shows_its_cost(gm, hands):
    assert hands.drag("Voss", (4, 4), (8, 4)) == "40 ft · 2 actions"
    assert (gm.who("Voss").at, gm.who("Voss").actions_left, steps(gm)) == ((8, 4), 1, 1)
    assert set(dict(hands.live.view.lit).values()) == {1}
    assert hands.drag("Voss", (1, 4)) == "35 ft · too far"
    assert gm.who("Voss").at == (8, 4)
    gm.press("Override")
    assert gm.who("Voss").at == (1, 4)


def test_escape_drops_a_drag(gm, hands):
    hands.hold("Voss", (4, 4))
    gm.key("Esc")
    assert (steps(gm), hands.live.overlay.route) == (0, None)


def test_a_click_on_the_floor_walks_only_after_a_click_on_the_walker(gm, hands):
    hands.click((2, 3))
    assert steps(gm) == 0
    hands.click("Voss")
    hands.click((2, 3))
    assert gm.who("Voss").at == (2, 3)


def test_the_gm_places_anyone_anywhere_for_nothing(gm, hands):
    hands.drag("Ghoul 1", (19, 8))
    hands.drag("Voss", (18, 8), modifier=SHIFT)
    hands.drag((19, 0), (17, 0))
    assert [each.at for each in (gm.who("Ghoul 1"), gm.who("Voss"), *gm.fight.reserves)] == [(19, 8), (18, 8), (17, 0)]
    assert gm.who("Voss").actions_left == 3
    hands.drag("Pal", (3, 0))
    assert "is a wall" in gm.reads()
    hands.click((17, 0))
    gm.press("Bring it in")
    assert gm.who("Late").at == (17, 0)


def test_out_of_reach_the_card_walks_up_and_attacks_in_one_go(gm, hands):
    gm.key("3")
    hands.click("Ghoul 1")
    assert gm.card.attack.roll.text().startswith("Walk 45 ft and roll")
    assert hands.live.overlay.route.way[-1] == (9, 4)
    gm.key("Return")
    assert (gm.who("Voss").at, gm.who("Voss").actions_left, gm.last.weapon, steps(gm)) == ((9, 4), 0, "Baton", 1)
    assert not gm.card.proposing and gm.card.result.isVisible()
    assert "Ghoul 1" in gm.controller.undo_name


def test_one_walk_with_the_weapon_in_hand_comes_before_throwing_it_away(gm):
    gm.start("""system = "secret-wars"
        map = { width = 12, height = 3 }
        combatant = [{ name = "Ada", at = [0, 0], weapons = ["Knife", "Pistol"] }, { name = "Near", at = [2, 0] },
                     { name = "Far", at = [8, 0] }]""")
    modes = []
    for name in ("Near", "Far"):
        Hands(gm).click(name)
        modes.append(gm.card.attack.proposal.deed.mode)
        gm.key("Esc")
    assert modes == ["melee", "ranged"]


def test_a_hidden_trap_stops_a_drag_and_its_later_walks(gm, hands):
    hands.drag("Pal", (9, 0))
    gm.key("Ctrl+Z")
    assert hands.drag("Voss", (0, 8)) == "20 ft · 1 action · stops on Pit"
    assert (gm.who("Voss").hp, gm.fight.markers) == (7, ())


def test_a_blast_follows_the_pointer_and_warns_of_friends(gm, hands):
    hands.drag("Ghoul 1", (2, 4))
    gm.key("2")
    assert "Point to aim, and click." in gm.reads()
    assert hands.hover((9, 4)) == "25%, 25%"
    assert hands.live.rings == {gm.who("Pal").id: "friend", gm.who("Ghoul 1").id: "target"}
    assert hands.hover((4, 2)) == "25%"
    hands.click((4, 2))
    hands.hover((9, 4))
    gm.key("Return")
    assert (gm.last.outcome, gm.last.targets) == ("blast", (gm.who("Ghoul 1").id,))


def test_a_blast_at_an_enemy_beyond_its_cone_walks_up_first(gm, hands):
    gm.key("2")
    assert "after a walk of" in hands.hover("Ghoul 1")
    hands.click("Ghoul 1")
    assert gm.card.attack.roll.text().startswith("Walk")
    (offered,) = [each.figures for each in on_offer(gm.window.context.selection) if each.option.label == "Shotgun"]
    gm.key("Return")
    assert (gm.last.weapon, gm.last.targets[0]) == ("Shotgun", gm.who("Ghoul 1").id)
    attack = next(each for each in gm.controller.encounter.history.log[-1].rolls if each.purpose == "attack")
    assert offered.startswith(f"{signed(bonus(attack.modifiers))} ")


def test_a_kept_fireball_on_four_costs_three_inputs(gm, hands):
    gm.key("4")
    assert hands.hover((10, 4)) == "70%, 70%, 70%, 70%"
    hands.click((10, 4))
    gm.key("Return")
    assert (gm.inputs, steps(gm)) == (3, 1)
    assert {each.name for each in gm.fight.fighters if each.hp < each.max_hp} == {f"Ghoul {n}" for n in (1, 2, 3, 4)}


def test_a_click_does_not_move_an_area_that_waits_for_its_dice(gm):
    gm.start(YARD.replace('damage = "2"', 'damage = "2d6"').replace('"Voss",', '"Voss", real_dice = true,'))
    hands = Hands(gm)
    gm.key("4")
    hands.click("Ghoul 1")
    gm.key("Return")
    drawn = hands.live.overlay.squares, hands.live.rings
    assert gm.controller.pending and drawn[0]
    hands.click("Pal")
    assert (hands.live.overlay.squares, hands.live.rings) == drawn
    assert gm.window.context.selection.fighter.name == "Pal"
    assert "Answer the card, or press Esc." in gm.reads()
    gm.key("Esc")
    assert hands.live.pointing.selection.chosen == gm.window.context.selection.chosen
    assert "Answer the card, or press Esc." not in gm.reads()


def test_those_in_an_area_are_listed_by_kind_and_number(gm, hands):
    def named():
        shown = " ".join(each.toPlainText() for each in gm.card.findChildren(RichText) if each.isVisible())
        return "".join(re.findall(r"Ghoul\s(\d)", shown))

    gm.key("4")
    hands.click(gm.who("Ghoul 4").at)
    assert named() == "1234"
    gm.key("Return")
    assert named().startswith("1234" * 3)  # the headline, what came of it, and who was in the area


def test_a_fireball_beyond_its_range_walks_up_first(gm, hands):
    hands.drag("Ghoul 1", (15, 4))
    gm.key("4")
    assert "after a walk of 15 ft" in hands.hover("Ghoul 1")
    hands.click("Ghoul 1")
    gm.press("Walk 15 ft and use it")
    assert (gm.who("Voss").at, gm.last.targets) == ((3, 4), (gm.who("Ghoul 1").id,))


def test_several_are_selected_by_a_band_and_by_ctrl(gm, hands):
    hands.drag((9, 3), (12, 6))
    hands.click("Ghoul 1", CTRL)
    gm.type("-2")
    gm.key("Return")
    assert [gm.who(f"Ghoul {number}").hp for number in (1, 2, 3, 4)] == [99, 8, 8, 8]


def test_a_band_leaves_out_the_fallen(gm):
    gm.start(YARD.replace("at = [11, 4]", "at = [11, 4], hp = 0"))
    Hands(gm).drag((9, 3), (12, 6))
    assert [each.name for each in gm.window.context.selection.fighters] == ["Ghoul 1", "Ghoul 3", "Ghoul 4"]


def test_the_map_is_played_by_keyboard(gm, hands):
    gm.key("Right", "Right", "Up")
    assert str(hands.live.overlay) == "10 ft · 1 action"
    gm.key("Return")
    assert gm.who("Voss").at == (2, 3)
    gm.key("Down", *["Right"] * 8, "Return", "Return")
    assert gm.last.targets == (gm.who("Ghoul 1").id,)
    gm.key("Down", "Shift+Space")
    assert (gm.who("Voss").at, gm.who("Voss").actions_left) == ((2, 4), 1)
    cell = hands.live.cell
    gm.key("PgUp")
    assert hands.live.cell > cell
    gm.key("Home")
    assert hands.live.cell == cell


def test_a_screen_reader_finds_each_token_by_name(gm, hands):
    viewport = QAccessible.queryAccessibleInterface(hands.live.viewport())
    names = [viewport.child(index).text(QAccessible.Text.Name) for index in range(viewport.childCount())]
    assert len(names) == 8
    assert "Voss, Us, 10/10 HP, has the turn, at 0, 4" in names


@pytest.mark.parametrize("game", ["land-around", "secret-wars"])
def test_a_mapped_example_is_fought_to_its_end_by_clicks_and_drags(gm, game):
    gm.example(game, 1)
    hands, drags = Hands(gm), 0
    for foe in [each for each in gm.fight.fighters if each.side != gm.fight.fighters[0].side]:
        gm.window.context.selector.choose([foe.id])
        gm.type(f"-{foe.hp - 1}")
        gm.key("Return", "Esc")
    for _ in range(300):
        fight = gm.fight
        if fight.winner():
            break
        by, walker = fight.fighter(fight.turn), Walker(fight, fight.turn)
        foes = [each for each in fight.fighters if each.side != by.side and not each.out]
        if targets := Selection.of(fight).legal_targets:
            hands.click(fight.fighter(targets[0]).at)
            gm.key("Return")
            while gm.controller.pending:
                gm.click(gm.card.question.answers[0])
        elif walker.walks_left and (to := walker.towards(lambda at: any(distance(at, each.at) <= 5 for each in foes))):  # noqa: B023
            hands.drag(by.at, to)
            drags += 1
        else:
            gm.key("E")
        assert gm.fight is not fight
    assert gm.fight.winner()
    assert drags


@pytest.mark.parametrize("seed", range(int(os.environ.get("FRACAS_RANDOM_SEEDS", "2"))))
def test_random_gestures_raise_nothing_and_put_no_two_on_a_square(gm, hands, seed):
    rng = random.Random(seed)
    keys = ("1", "2", "3", "4", "4", "5", "0", "K", "T", "E", "Esc", "Return", "Return", "Space", "Right", "Ctrl+Z")
    gm.key("V")

    def place():
        anywhere = rng.randrange(20), rng.randrange(9)
        return rng.choice([each.at for each in gm.fight.everyone]) if rng.random() < 0.6 else anywhere

    gestures = (
        lambda: hands.hover(place()),
        lambda: hands.click(place(), rng.choice([PLAIN, PLAIN, PLAIN, CTRL])),
        lambda: hands.drag(place(), place()),
        lambda: gm.key(rng.choice(keys)),
    )
    for gesture in rng.choices(gestures, (3, 3, 1, 4), k=80):
        hands.live.setFocus()
        gesture()
        squares = [each.at for each in gm.fight.fighters if not each.out]
        assert len(set(squares)) == len(squares)
        assert all(map(gm.fight.map.is_floor, squares))


@pytest.mark.parametrize("cell", [20, 26])
def test_on_small_squares_an_areas_chances_cover_neither_each_other_nor_a_token(gm, hands, cell):
    live = hands.live
    gm.window.resize(1280, 720)
    live._set_cell(cell)
    gm.key("4")
    hands.hover((10, 4))
    pills = []
    for tag, middle in overlay.tag_places(live, live.overlay.tags):
        pills.append(QRectF(QPointF(), pill_size(tag.text, overlay.tag_font(live))))
        pills[-1].moveCenter(middle)
    tokens = [QRectF(live.rect_of(each.at)).adjusted(4, 4, -4, -4) for each in live.view.tokens]
    assert (len(pills), live.named) == (4, False)
    assert not any(one.intersects(other) for n, one in enumerate(pills) for other in (*pills[:n], *tokens))
    gm.key("Esc")
    assert live.named


MELEE = """
system = "secret-wars"
map = { width = 12, height = HEIGHT }
combatant = [
  { name = "Voss", side = "Us", at = [0, 0], weapons = ["Shotgun"], initiative = 9 },
  { name = "Pal", side = "Us", at = [7, 0], initiative = 5 },
  { name = "Ghoul", side = "Them", at = [8, 0], initiative = 1 },
]
"""


def test_a_blast_walks_up_to_where_it_spares_friends_and_shows_its_cone(gm):
    gm.start(MELEE.replace("HEIGHT", "4"))
    hands = Hands(gm)
    hands.click("Ghoul")
    assert hands.live.overlay.route
    assert (8, 0) in hands.live.overlay.squares
    assert "friend" not in gm.card.attack.roll.text()
    gm.key("Return")
    assert gm.last.targets == (gm.who("Ghoul").id,)


def test_a_blast_that_cannot_spare_a_friend_says_so(gm):
    gm.start(MELEE.replace("HEIGHT", "1").replace("12", "9"))
    hands = Hands(gm)
    hands.click("Ghoul")
    assert gm.card.attack.roll.text() == "Walk 25 ft and roll (Enter) · catches 1 friend"
    assert "Pal friend:" in gm.card.attack.proposal.odds.toPlainText()
    assert hands.live.rings[gm.who("Pal").id] == "friend"
