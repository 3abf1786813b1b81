import pytest

from fracas.core.gm_commands import RollDice, SetCondition

AMBUSH = """
    system = "land-around"
    title = "The Assassin strikes"
    [[combatant]]
    name = "Ana"
    side = "Us"
    max_hp = 37
    weapons = ["Axe"]
    [[combatant]]
    name = "Grey Assassin"
    side = "Guild"
    hidden = true
    weapons = ["Knife"]
    [[combatant]]
    name = "Ogre"
    max_hp = 43
"""


def opened(gm):
    gm.key("Ctrl+Shift+P")
    return gm.window.tools.open_windows["players"]


def test_it_shows_the_turn_and_the_last_attacks_dice(gm, dice, read):
    gm.start(AMBUSH)
    screen = opened(gm)
    dice += [17, 6]
    gm.pick("Ogre")
    gm.key("Return")
    assert all(part in read(screen) for part in ("ROUND 1 Ana", "Next Ogre", "Hit for 6", "Attack 17 Damage 6"))
    gm.key("Ctrl+Z")
    gm.controller.submit(RollDice(formula="1d20"))
    assert "Nothing has happened yet" in read(screen)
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
    gm.window.tools.broadcast.put_live()
    assert "Werewolf" in read(screen)
    gm.do("Delete")
    assert read(screen).strip() == "Fracas"


def test_it_leaves_a_hidden_party_off_the_board(gm, read):
    gm.example("ludo", 1)
    screen = opened(gm)
    assert len(screen.scene.widget.pieces.rows) == 16
    gm.choose(gm.right_click("Yellow 1"), "Hidden")
    assert "Yellow" not in read(screen)
    assert {row.colour for row in screen.scene.widget.pieces.rows} == {"red", "green", "blue"}
