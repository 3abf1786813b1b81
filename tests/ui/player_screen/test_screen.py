import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QLabel, QTextBrowser, QWidget

from support.gm import settle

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
ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole)


def opened(gm):
    gm.key("Ctrl+Shift+P")
    return gm.window.tools.open_windows["players"]


def everything_on(screen):
    settle()
    texts = [screen.windowTitle()]
    for widget in screen.findChildren(QWidget):
        texts += [widget.toolTip(), widget.accessibleName()]
        if isinstance(widget, QLabel):
            texts.append(widget.text())
        elif isinstance(widget, QTextBrowser):
            texts.append(widget.toPlainText())
        elif isinstance(widget, QAbstractItemView):
            model = widget.model()
            cells = [(row, column) for row in range(model.rowCount()) for column in range(model.columnCount())]
            texts += [str(model.index(*cell).data(role)) for cell in cells for role in ROLES]
    return "\n".join(texts)


def test_it_shows_the_turn_and_the_last_attacks_dice_in_large_type(gm, dice):
    gm.start(AMBUSH)
    screen = opened(gm)
    dice += [17, 6]
    gm.pick("Ogre")
    gm.key("Return")
    assert screen.title.text() == "Round 1 · Ana's turn"
    assert all(part in screen.last.toPlainText() for part in ("Ana hits Ogre for 6", "17"))
    assert screen.last.fontMetrics().height() > gm.window.fontMetrics().height()
    gm.key("Ctrl+Z", "Ctrl+R")
    gm.type("1d20")
    gm.key("Return")
    assert screen.last.toPlainText() == "The dice of each attack will be shown here."
    gm.key("Ctrl+Shift+P")
    assert not screen.isVisible()


def test_whoever_is_hidden_leaks_nowhere(gm, dice):
    gm.start(AMBUSH)
    screen, seen = opened(gm), []
    gm.controller.fight_changed.connect(lambda: seen.append(everything_on(screen)))
    gm.key("C")
    gm.fill(Condition="Marked by the assassin", Lasts="For some rounds", Rounds=2)
    gm.key("Return", "E")
    assert screen.title.text() == "Round 1 · Ana's turn"
    dice += [19, 2]
    gm.pick("Ana")
    gm.key("Return", "E", "E")
    dice += [19, 2]
    gm.pick("Grey Assassin")
    gm.key("Return")
    assert len(seen) == 6
    assert not any(word in "".join(seen).lower() for word in ("assassin", "guild", "knife"))
    gm.choose(gm.right_click("Grey Assassin"), "Hidden")
    assert "Grey Assassin" in everything_on(screen)


@pytest.mark.parametrize(
    ("choice", "shown", "withheld"),
    [("As numbers", ["37/43"], ["hurt"]), ("As words", ["hurt"], ["43"]), ("Not at all", [], ["43", "hurt"])],
)
def test_health_is_shown_as_the_gm_chooses(gm, dice, choice, shown, withheld):
    gm.start(AMBUSH)
    screen = opened(gm)
    gm.do(f"players see {choice}")
    dice += [17, 6]
    gm.pick("Ogre")
    gm.key("Return")
    text = everything_on(screen)
    assert [word for word in shown + withheld if word in text] == shown
    assert all((row.share is not None) == (choice == "As numbers") for row in screen.model.rows)


def test_it_follows_the_encounter_and_leaves_a_hidden_party_off_the_board(gm):
    screen = opened(gm)
    gm.example("ludo", 1)
    assert len(screen.scene.widget.pieces.rows) == 16
    gm.choose(gm.right_click("Yellow 1"), "Hidden")
    assert {row.colour for row in screen.scene.widget.pieces.rows} == {"red", "green", "blue"}
    assert "Yellow" not in everything_on(screen)
    gm.example("secret-wars")
    assert screen.scene is None
    assert "Werewolf" in everything_on(screen)
    gm.do("Delete")
    gm.do("Delete")
    assert "Red" not in everything_on(screen)


def test_changing_how_health_is_shown_floats_no_numbers(gm):
    gm.start(AMBUSH)
    screen = opened(gm)
    for choice in ("As numbers", "Not at all", "As numbers"):
        gm.do(f"players see {choice}")
        assert screen.cards.hits == {}
    gm.type("-2")
    gm.key("Return")
    assert list(screen.cards.hits.values()) == [-2]


def test_forty_combatants_are_all_in_sight(gm):
    gm.start('system = "land-around"\n' + "".join(f'[[combatant]]\nname = "Raider {n}"\n' for n in range(40)))
    screen = opened(gm)
    screen.resize(1280, 720)
    settle()
    screen.cards.executeDelayedItemsLayout()
    assert screen.cards.verticalScrollBar().maximum() == 0
