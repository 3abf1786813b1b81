import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from fracas.narration.projection import Aim, project
from fracas.narration.turn_lines import turn_lines
from fracas_ui.map import sprites
from fracas_ui.map.canvas import MapCanvas
from fracas_ui.platform import theme
from fracas_ui.player_screen.canvas import Canvas
from fracas_ui.player_screen.screen import PlayerScreen
from support.logs import CLUB, END, HOSTILE, alley, fought, hit, played
from support.tables_at_play import ludo_evening


@pytest.fixture
def showing(qtbot):
    def show(encounter, size=(1280, 720)):
        screen = PlayerScreen()
        qtbot.addWidget(screen)
        screen.resize(*size)
        screen.show()
        screen.present(project(encounter))
        return screen

    return show


def crowd(names):
    sheets = [{"name": name, "side": "AB"[index % 2], "weapons": ["Axe"]} for index, name in enumerate(names)]
    return fought(played({"system": "land-around", "combatant": sheets}), most=12)


FIGHTS = {
    "nobody": lambda: played({"system": "land-around"}),
    "twelve": lambda: crowd([f"Father Emmanuel Okoye-Whitfield the {letter}" for letter in "ABCDEFGHIJKL"]),
    "forty": lambda: crowd([f"Raider {one}{other}" for one in "ABCDE" for other in "abcdefgh"]),
    "mob": lambda: crowd([f"Raider {number}" for number in range(1, 41)]),
    "ludo": lambda: ludo_evening(2),
}


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768)])
@pytest.mark.parametrize("fight", FIGHTS)
def test_everything_is_in_sight_and_large(showing, drawn, fight, size):
    encounter = FIGHTS[fight]()
    screen = showing(encounter, size)
    texts = drawn(screen)
    assert [text for text, box, _ in texts if not QRectF(screen.rect()).contains(box)] == []
    assert min(pixels for _, _, pixels in texts) >= size[0] / 100
    carded = [each.name for card in screen.layout_now.cards for each in card.fighters]
    assert sorted(carded) == ([] if fight == "ludo" else sorted(each.name for each in encounter.fight.fighters))


def test_the_largest_words_say_whose_turn_it_is_and_then_who_has_won(showing, drawn):
    def largest(encounter):
        return max(drawn(showing(encounter)), key=lambda each: each[2])[0]

    assert largest(alley(END)) == "Bob"
    assert largest(alley({"do": "damage", "target": "Bob", "amount": 20})) == "Victory to Heroes"


def test_badly_wounded_does_not_look_like_unhurt(showing):
    screen = showing(alley({"do": "damage", "target": "Bob", "amount": 17}))
    image, danger = screen.grab().toImage(), QColor(theme.colours().danger).rgb()

    def alarming(card):
        box = card.box.toRect()
        return any(image.pixel(box.left() + 40, y) == danger for y in range(box.top(), box.bottom()))

    assert [(card.fighters[0].name, alarming(card)) for card in screen.layout_now.cards] == [
        ("Ann", False),
        ("Bob", True),
    ]


def test_one_stunned_piece_does_not_stun_its_party(showing, read):
    parties = [{"name": "Red", "pieces": [{"space": 3}]}, {"name": "Blue"}]
    text = read(
        showing(played({"system": "ludo", "party": parties}, {"do": "condition", "target": "Red 2", "add": "stunned"}))
    )
    assert text.count("Stunned") == text.count("Stunned: 2") == 1


def test_ludo_has_its_sky(showing, read):
    assert "Wind  −2 Weather  +1 Annustar  0/20" in read(
        showing(played({"system": "ludo", "wind": -2, "weather": 1, "party": [{"name": "Red"}, {"name": "Blue"}]}))
    )


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_stays_text(showing, drawn, name):
    assert name in [text for text, _, _ in drawn(showing(alley(hit(name, "Bob", 5), ann=name)))]


def test_of_a_foe_s_weapons_only_the_one_in_hand_is_shown(showing, read):
    sheets = [{"name": name, "player": name == "Ana", "weapons": ["Axe", "Knife"]} for name in ("Ana", "Ogre")]
    assert "Ana 10/10 Axe, Knife Ogre Unhurt Axe Before" in read(
        showing(played({"system": "land-around", "combatant": sheets}))
    )


def test_a_race_shows_its_victory_goes_on_and_ends_with_the_standings(showing, read):
    parties = [{"name": name, "pieces": [{"space": "home-4"}]} for name in ("Red", "Green", "Blue")]
    race = {"system": "ludo", "rulings": {"pieces_to_win": 1}, "party": parties}
    red, green = ({"do": "move", "by": f"{name} 1", "dice": {"move": [2]}} for name in ("Red", "Green"))
    assert "Round 1: Victory to Red" in read(showing(played(race, red)))
    assert "Round 1: Green" in read(showing(played(race, red, END)))
    last = read(showing(played(race, red, END, green)))
    assert "Round 1: Victory to Red" in last
    assert "First Red Second Green Third Blue" in last
    assert "Round 1: Blue" in read(showing(played(race, red, END, green, END)))
    assert "Captured" not in last


@pytest.mark.parametrize(
    ("foes", "hp", "shown"),
    [(1, 2, "Brick Vit 2 · Wd 3 Wounded"), (1, 0, "Brick Wounds 3 Wounded"), (40, 2, "5 Wounded Brick")],
)
def test_a_player_s_two_tracks_fit_its_card(showing, read, foes, hp, shown):
    brick = {"name": "Brick", "player": True, "max_hp": 40, "hp": hp, "max_wounds": 10, "wounds": 3}
    others = [{"name": f"Foe{number}x", "side": "Cult"} for number in range(foes)]
    assert shown in read(showing(played({"system": "secret-wars", "combatant": [brick, *others]})))


def test_a_fight_from_a_file_has_no_round_until_it_has_an_order(gm, showing, read):
    gm.start('system = "secret-wars"\ncombatant = [{ name = "Ana" }, { name = "Ogre" }]')
    assert "Get ready" in read(showing(gm.controller.encounter))
    assert "Setting up · Ana goes first" in gm.reads()
    gm.key("I")
    assert "Round 1 · " in gm.reads()
    assert "ROUND 1" in read(showing(gm.controller.encounter))


def test_an_action_spent_on_nothing_leaves_the_last_blow_on_the_screen(gm, showing, read):
    gm.start(
        'system = "secret-wars"\ncombatant = [{ name = "Ana", initiative = 9 }, { name = "Ogre", initiative = 1 }]'
    )
    gm.pick("Ogre")
    gm.key("Return")
    blow = project(gm.controller.encounter).moment
    gm.key("Q")
    assert gm.log[-1] == "Ana spends an action"
    assert blow and project(gm.controller.encounter).moment == blow


@pytest.mark.parametrize(("count", "named"), [(2, True), (9, False)])
def test_a_powers_saves_are_all_shown_or_none_is(showing, drawn, count, named):
    rats = [f"Rat {number}" for number in range(1, count + 1)]
    everyone = [{"name": "Wen"}, *({"name": name, "side": "Rats", "max_hp": 99} for name in rats)]
    power = {"name": "Fireball", "damage": "4d6", "save": "reflex", "dc": 16}
    use = {"do": "use", "by": "Wen", "power": power, "targets": rats}
    texts = [text for text, *_ in drawn(showing(played({"system": "secret-wars", "combatant": everyone}, use)))]
    assert ("Damage" in texts, "Used" in texts) == (True, False)
    assert texts.count("Rat 2") == 2 + named  # it has a card, and comes after the next


def test_a_fallen_friend_is_named_on_the_map_and_not_after_what_lies_there(showing):
    ogre = {"name": "Ogre", "at": [3, 3], "weapons": ["Knife"]}
    party = [{"name": name, "player": True, "at": [x, 2]} for name, x in (("Ines", 2), ("Wen", 7))]
    fight = {"system": "secret-wars", "map": {"width": 10, "height": 8}, "combatant": [ogre, *party]}
    throw = {"do": "attack", "by": "Ogre", "target": "Ines", "mode": "thrown", "dice": {"attack": [2]}}
    steps = throw, {"do": "damage", "target": "Ines", "amount": 99}
    canvas = showing(played(fight, *steps)).findChild(MapCanvas)
    assert [each.at for each in canvas.view.weapons] == [(2, 2)]
    assert {key[2] for key in canvas._items if key[0] == "name"} == {"Ines", "Wen", "Ogre"}


@pytest.mark.parametrize(("die", "shown"), [(1, "Natural 1 1 −10 +4 = −6"), (20, "Natural 20 20 30 +4 = 34")])
def test_a_natural_shows_what_it_counts_as(showing, read, die, shown):
    ann = {"name": "Ann", "str": 4, "feats": ["simple-weapons"], "weapons": ["Cudgel"]}
    fight = {"system": "secret-wars", "weapon": [CLUB], "combatant": [ann, {"name": "Bob"}]}
    assert shown in read(
        showing(played(fight, {"do": "attack", "by": "Ann", "target": "Bob", "dice": {"attack": [die]}}))
    )


def test_beside_a_map_a_card_names_its_condition_and_a_token_has_its_whole_name(showing, drawn, monkeypatch):
    names, name = [], sprites.name
    monkeypatch.setattr(sprites, "name", lambda text, *looks: names.append(text) or name(text, *looks))
    party = [{"name": each, "side": "Us", "player": True} for each in ("Marisol Quintero", "Bo", "Cy", "Di")]
    party[0]["conditions"] = ["restrained"]
    foes = [{"name": f"Thug {number}", "side": "Them"} for number in range(1, 9)]
    foes.append({"name": "Syndicate Gunman 2", "side": "Them", "at": [9, 4]})
    screen = showing(played({"system": "secret-wars", "map": {"width": 20, "height": 12}, "combatant": party + foes}))
    assert "Restrained" in [text for text, _, _ in drawn(screen)]
    assert not any(card.full for card in screen.layout_now.cards)
    assert "Syndicate Gunman 2" in names


def test_while_a_trap_is_saved_against_the_moves_are_no_longer_offered(showing, drawn):
    parties = [{"name": "Ann", "pieces": [{"space": 0}, {"space": 5}]}, {"name": "Bo"}]
    encounter = played({"system": "ludo", "party": parties}, {"do": "roll-move", "dice": {"move": [2]}})
    screen = showing(encounter)
    assert "to 7" in [text for text, _, _ in drawn(screen)]
    screen.present(project(encounter, aim=Aim(by="Ann", side="Ann", cause="Ann 1 springs Pit")))
    assert "to 7" not in [text for text, _, _ in drawn(screen)]


@pytest.mark.parametrize("asked", ["Ann: roll 1d6 to move", "Marguerite: roll 1d20 for your dexterity save"])
def test_a_call_for_dice_fills_its_banner(showing, drawn, asked):
    encounter = played({"system": "ludo", "party": [{"name": "Ann"}, {"name": "Bo"}]})
    screen = showing(encounter)
    screen.present(
        project(encounter, aim=Aim(by="Ann", side="Ann", asked=asked, thrower=screen.shown.fight.fighters[0].id))
    )
    lines = [(text, box) for text, box, _ in drawn(screen) if " " in text and text in asked]
    assert " ".join(text for text, _ in lines) == asked
    image, first, last = screen.grab().toImage(), lines[0][1], lines[-1][1]
    heights = first.top() - 12, first.top() - 3, last.bottom() + 3, last.bottom() + 12
    above, head, foot, under = (image.pixel(int(first.center().x()), int(each)) for each in heights)
    assert above == under != head == foot


def test_a_line_is_not_broken_between_a_number_and_its_word(qapp):
    paper = QImage(10, 10, QImage.Format.Format_RGB32)
    with QPainter(paper) as painter:
        lines = Canvas(painter, {}).lines("burns Rat 2: 3 save; 12 Rats fall", 20, 1, 9)
    assert lines == ["burns", "Rat 2:", "3 save;", "12 Rats", "fall"]


def test_one_who_walks_up_is_shown_there_while_its_dice_are_awaited(gm):
    gm.start("""
system = "land-around"
map = { width = 12, height = 1 }
combatant = [
    { name = "Ana", side = "A", at = [0, 0], weapons = ["Axe"], real_dice = true, initiative = 9 },
    { name = "Bo", side = "B", at = [4, 0], initiative = 1 },
]
""")
    gm.key("V")
    (screen,) = [each for each in QApplication.topLevelWidgets() if isinstance(each, PlayerScreen) and each.isVisible()]

    def squares():
        QApplication.processEvents()
        return [each.at for each in screen.shown.fight.scene.tokens]

    gm.key("Y")
    assert (squares(), screen.shown.aim.asked) == ([(3, 0), (4, 0)], "Roll 1d20 for attack")
    gm.key("Escape")
    assert squares() == [(0, 0), (4, 0)]


def test_a_long_turn_is_told_whole(showing, read):
    rats = [{"name": f"{kind} Rat of the Drowned Cellars", "side": "Rats", "max_hp": 1} for kind in ("Grey", "Black")]
    ann = {"name": "Ann", "feats": ["simple-weapons"], "weapons": ["Cudgel"]}
    fight = {"system": "secret-wars", "weapon": [CLUB], "combatant": [ann, *rats, {"name": "Bo", "side": "Rats"}]}
    encounter = played(fight, *(hit("Ann", each["name"], 3) for each in rats), hit("Ann", "Bo", 2))
    assert str(turn_lines(encounter.history.log)[0]) in read(showing(encounter))


def test_beside_a_map_a_crowd_leaves_the_cards_large_enough_to_read(showing, read):
    party = [{"name": name, "side": "Us", "player": True} for name in ("Ann", "Bo", "Cy", "Sister Marguerite Ash")]
    party[-1]["conditions"] = ["cut"]
    kinds = {"Wrecker": 11, "Archer": 4, "Hound": 3, "Rat": 3}
    foes = [{"name": f"{kind} {n + 1}", "side": "Them"} for kind, count in kinds.items() for n in range(count)]
    foes[0]["hp"] = foes[-1]["hp"] = foes[-2]["hp"] = foes[-3]["hp"] = 0
    everyone = [each | {"at": [index % 12, index // 12]} for index, each in enumerate(party + foes)]
    screen = showing(played({"system": "land-around", "map": {"width": 20, "height": 14}, "combatant": everyone}))
    assert min(card.unit for card in screen.layout_now.cards) >= 18
    assert "Cut Marguerite ×10 Wreckers ×4 Archers ×3 Hounds Down Rats" in read(screen)


def blasted(*steps, hp):
    foes = [{"name": f"Gunman {n}", "side": "B", "at": [2, n - 1], "max_hp": hp, "ac": 5} for n in (1, 2)]
    nadia = {"name": "Nadia", "side": "A", "at": [0, 0], "weapons": ["Shotgun"], "feats": ["longarms"]}
    last = {"name": "Vesna", "side": "B", "at": [0, 2], "max_hp": 99}
    table = {"system": "secret-wars", "map": {"width": 4, "height": 3}, "combatant": [nadia, *foes, last]}
    return played(table, *steps)


BLAST = {"do": "attack", "by": "Nadia", "target": "Gunman 1", "dice": {"attack": [12, 12], "damage": [4, 4]}}


def test_a_fall_is_headed_by_who_fell(showing, drawn):
    def texts(encounter):
        return [text for text, _, _ in drawn(showing(encounter))]

    assert {"Gunman 1 and Gunman 2 fall", "2 fall"} & {*texts(blasted(BLAST, hp=8))}
    hurt = {"do": "damage", "target": "Gunman 1", "amount": 8}
    assert "Gunman 1 falls" in texts(blasted(hurt, BLAST, hp=12))
    assert "Down" in texts(blasted(hurt, hp=8))  # nobody did it, so nobody else is named under it


def test_a_fall_is_headed_by_the_alias():
    mask = {"do": "edit", "target": "Gunman 1", "changes": {"alias": "Stranger"}}
    moment = project(blasted(mask, BLAST, hp=8)).moment
    assert sorted(moment.fallen) == sorted(moment.fallen_in_turns) == ["Gunman 2", "Stranger"]


def test_a_cone_that_needs_a_walk_is_shown_where_it_will_fall(gm):
    gm.start("""
system = "secret-wars"
map = { width = 12, height = 1 }
combatant = [
    { name = "Ana", side = "A", at = [0, 0], weapons = ["Shotgun"], initiative = 9 },
    { name = "Bo", side = "B", at = [8, 0], initiative = 1 },
]
""")
    gm.key("V")
    (screen,) = [each for each in QApplication.topLevelWidgets() if isinstance(each, PlayerScreen) and each.isVisible()]
    gm.key("T")
    QApplication.processEvents()
    assert sorted(screen.shown.aim.area) == [(6, 0), (7, 0), (8, 0)]


def test_the_damage_of_a_blast_is_not_added_up_under_its_die(showing, drawn):
    assert [text for text, _, _ in drawn(showing(blasted(BLAST, hp=50))) if text in ("= 8", "16 in all")] == ["= 8"]


def test_turns_summed_up_beside_a_map_are_headed_by_who_fell(showing, drawn):
    encounter = blasted({"do": "auto", "dice": {"attack": [19] * 9, "damage": [4] * 9}}, hp=14)
    screen = showing(encounter)
    assert screen.shown.moment.turns
    assert sorted(screen.shown.moment.fallen_in_turns) == ["Gunman 1", "Gunman 2"]
    assert {"Gunman 1 and Gunman 2 fall", "2 fall"} & {text for text, _, _ in drawn(screen)}


def test_the_whole_of_a_critical_hit_s_damage_stands_under_its_last_dice(showing, drawn):
    tom = {"name": "Tom", "side": "A", "weapons": ["Greatsword"], "str": 4}
    table = {"system": "secret-wars", "combatant": [tom, {"name": "Ghoul", "side": "B", "max_hp": 50}]}
    dice = {"attack": [20], "damage": [8, 6], "critical": [1, 4]}
    texts = drawn(showing(played(table, {"do": "attack", "by": "Tom", "target": "Ghoul", "dice": dice})))
    assert [text for text, _, _ in texts if text in ("= 14", "= 5", "23 in all")] == ["= 14", "23 in all"]


@pytest.mark.parametrize(("hp", "ground"), [(0, "window"), (5, "base")])
def test_a_kind_that_has_all_fallen_is_greyed_as_one_who_has_is(showing, hp, ground):
    rats = [{"name": f"Rat {number}", "side": "B", "hp": hp} for number in range(1, 41)]
    screen = showing(played({"system": "land-around", "combatant": [{"name": "Ann", "side": "A"}, *rats]}))
    (card,) = (each for each in screen.layout_now.cards if each.fighters[1:])
    box = card.box.toRect()
    assert screen.grab().toImage().pixelColor(box.center().x(), box.top() + 3) == QColor(
        getattr(theme.colours(), ground)
    )


def test_a_crowd_s_small_card_is_ringed_when_one_of_them_is_aimed_at(showing):
    kinds = {"Wrecker": 11, "Archer": 8, "Hound": 6, "Rat": 6}
    foes = [{"name": f"{kind} {n + 1}", "side": "Them"} for kind, count in kinds.items() for n in range(count)]
    party = [{"name": name, "side": "Us", "player": True} for name in ("Ann", "Bo", "Cy", "Di")]
    everyone = [each | {"at": [index % 12, index // 12]} for index, each in enumerate(party + foes)]
    screen = showing(played({"system": "land-around", "map": {"width": 20, "height": 14}, "combatant": everyone}))
    ids = {each.name: each.id for each in screen.shown.fight.fighters}
    aim = Aim(by="Ann", side="Us", targets=("Wrecker 3",), bodies=(ids["Ann"], ids["Wrecker 3"]))
    screen.present(replace(screen.shown, aim=aim))
    image, danger = screen.grab().toImage(), QColor(theme.colours().danger).rgb()

    def ringed(card):
        box = card.box.toRect()
        return any(image.pixel(box.center().x(), box.top() + dy) == danger for dy in range(-2, 3))

    assert [(card.fighters[0].name, card.tiled) for card in screen.layout_now.cards if ringed(card)] == [
        ("Wrecker 1", False)
    ]
