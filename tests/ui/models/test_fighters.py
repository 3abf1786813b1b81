import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtTest import QTest

from fracas.core.gm_commands import Damage
from fracas.games import GAMES
from support.gm import settle


@pytest.mark.parametrize("game", GAMES)
def test_the_views_are_told_which_row_has_changed(gm, game):
    gm.example(game)
    model, told = gm.space.roster.model(), []
    model.dataChanged.connect(lambda first, last: told.extend(range(first.row(), last.row() + 1)))
    gm.window.context.do(Damage(target=gm.fight.order[1].id, amount=1))
    assert told == [1]


CANNERY = """
system = "secret-wars"
combatant = [
    { name = "Ines Duarte", player = true, max_hp = 30, max_wounds = 10, conditions = ["grabbed"] },
    { name = "Thug 1", group = "Thugs", side = "Cult", max_hp = 12, max_wounds = 4, conditions = ["prone"] },
    { name = "Thug 2", group = "Thugs", side = "Cult", max_hp = 12, max_wounds = 4, conditions = ["prone"] },
]
"""


def hurt(gm, name, amount):
    gm.window.context.do(Damage(target=gm.who(name).id, amount=amount))
    return gm.space.roster.model().rows


def test_health_is_all_that_is_left_on_both_tracks(gm):
    gm.start(CANNERY)
    hurt(gm, "Thug 1", 8)
    ines, thugs = hurt(gm, "Ines Duarte", 30)
    assert (ines.health, ines.share, ines.tracks) == ("10/40", 0.25, "Vitality 0/30, then Wounds 10/10")
    assert [(bar.length, bar.life) for bar in ines.bars] == [(10, 0.25), (30, 0.25)]
    assert [bar.share for bar in thugs.bars] == [0.5, 1]


def test_the_fallen_wear_no_chips_until_they_are_back(gm):
    gm.start(CANNERY)
    assert hurt(gm, "Ines Duarte", 40)[0].chips == ()
    gm.key("Ctrl+Z")
    ines, _ = hurt(gm, "Ines Duarte", 38)
    assert [(chip.text, chip.fixed) for chip in ines.chips] == [("Grabbed", False), ("Wounded", True)]


def test_a_group_has_one_chip_for_a_condition_and_a_click_ends_it_for_all(gm):
    gm.start(CANNERY)
    order = gm.space.roster
    assert [chip.text for chip in hurt(gm, "Thug 2", 15)[1].chips] == ["2 × Prone", "2: Wounded"]
    settle()
    chips = order.chips_box(QRectF(order.visualRect(order.model().index(1, 0))))
    QTest.mouseClick(order.viewport(), Qt.MouseButton.LeftButton, pos=chips.topLeft().toPoint() + QPoint(8, 8))
    assert (gm.conditions("Thug 1"), gm.conditions("Thug 2")) == ([], ["wounded"])
    gm.key("Ctrl+Z")
    assert gm.conditions("Thug 1") == ["prone"]


def test_every_token_gains_its_kinds_letter_when_another_kind_joins(gm):
    gm.start(CANNERY.replace("\n]", '{ name = "Ghoul 1", side = "Cult", reserve = true },\n]'))
    assert [row.badge.mark for row in gm.space.roster.model().rows] == ["I", "1"]
    gm.press("Bring in")
    assert {row.badge.mark for row in gm.space.roster.model().rows} == {"I", "T1", "G1"}
