import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from fracas.core.roster import Edit
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.compare import CompareDialog
from support.arenas import land, ludo, secret

LEFT = Qt.MouseButton.LeftButton
NAME = "<b>Ñu</b> A&B"
PATIENCE = 30_000
AXE = {"weapons": ["Axe"]}


@pytest.fixture
def controller():
    return Controller()


@pytest.fixture
def opened(qtbot, controller):
    def open_dialog(kind, fight, prepare=lambda dialog: None):
        controller.add_encounter("Test", fight)
        dialog = kind(controller, None)
        qtbot.addWidget(dialog)
        prepare(dialog)
        dialog.show()
        return dialog

    return open_dialog


def texts(table, column):
    model = table.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def click_cell(qtbot, table, row):
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, 1)).center())


def click_heading(qtbot, table, column):
    header = table.horizontalHeader()
    qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(column) + 15, 8))


def settled(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.busy, timeout=PATIENCE)
    return dialog.table


def tick(qtbot, choices, text):
    (item,) = choices.findItems(text, Qt.MatchFlag.MatchExactly)
    choices.scrollToItem(item)
    option = QStyleOptionViewItem()
    option.rect, option.features = choices.visualItemRect(item), QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
    box = choices.style().subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, option, choices)
    qtbot.mouseClick(choices.viewport(), LEFT, pos=box.center())


def test_loadouts_are_found_ticked_and_sorted(qtbot, opened, qtmodeltester):
    dialog = opened(CompareDialog, ludo({"weapons": ["Sling"]}))
    assert texts(settled(qtbot, dialog), 0) == ["Sling (alone, proficient)"]
    qtbot.mouseClick(dialog.tick_none, LEFT)
    assert dialog.status.text() == "Tick the weapons to compare."
    qtbot.keyClicks(dialog.search, "dart")
    qtbot.mouseClick(dialog.tick_all, LEFT)
    tick(qtbot, dialog.choices, "Dart (one of two)")
    table = settled(qtbot, dialog)
    qtmodeltester.check(table.model())
    assert texts(table, 0) == ["Dart (alone, proficient)", "Dart (dual-wielded)"]
    assert table.model().columnCount() == 2 + 11

    click_heading(qtbot, table, 2)
    first = texts(table, 0)
    click_cell(qtbot, table, 0)
    qtbot.keyClick(table, Qt.Key.Key_Space)
    assert texts(table, 1) == sorted(texts(table, 1), key=float, reverse=True)
    qtbot.keyClick(table, Qt.Key.Key_Space)
    assert texts(table, 1) == sorted(texts(table, 1), key=float)
    assert table.currentIndex().siblingAtColumn(0).data() == first[0]


def test_the_loadouts_that_the_parties_have_are_ticked_until_the_gm_ticks_others(qtbot, opened, controller):
    green = {"name": "Green", "weapons": ["Frying Pan", "Frying Pan"], "looted": "Pistol"}
    yellow = {"name": "Yellow", "weapons": ["Boomerang"], "item": "Smoke"}
    pan = {"name": "Frying Pan", "melee_damage": "1d6", "thrown_damage": "1d4", "thrown_range": 2}
    fight = ludo(
        {"weapons": ["Axe", "Longbow"]}, {"weapons": ["Pistol"], "colour": "blue"}, green, yellow, weapon=[pan]
    )
    dialog = opened(CompareDialog, fight)
    assert dialog.ticked() == [
        "Axe (one of two)",
        "Boomerang (one of two)",
        "Frying Pan (dual-wielded)",
        "Longbow (one of two)",
        "Pistol (one of two)",
        "Pistol (alone, proficient)",
    ]
    controller.submit(Edit(target="c1", changes={"weapons": ["Axe"]}))
    assert dialog.ticked()[:2] == ["Axe (alone, proficient)", "Boomerang (one of two)"]
    qtbot.mouseClick(dialog.tick_none, LEFT)
    controller.stack.undo()
    assert dialog.ticked() == []


def test_with_nobody_armed_a_few_weapons_are_ticked(opened):
    assert len(opened(CompareDialog, ludo()).ticked()) == 5


def test_a_comparison_follows_its_measure_its_bearer_and_the_game(qtbot, opened, controller):
    moon = [{"name": NAME, "damage": "900d900"}]
    dialog = opened(CompareDialog, secret({"weapons": ["Knife", NAME], "melee": 5}, weapon=moon))
    qtbot.keyClicks(dialog.measure, "Chance to l")
    assert texts(settled(qtbot, dialog), 0)[:2] == [NAME, "Knife"]
    assert (texts(dialog.table, 1)[0], texts(dialog.table, 2)[1]) == ("too large", "55%")
    qtbot.keyClick(dialog.bearer, Qt.Key.Key_Down)
    assert texts(settled(qtbot, dialog), 2)[1] == "80%"
    controller.add_encounter("Other", land(AXE))
    assert texts(settled(qtbot, dialog), 0)[0] == "Axe"
    assert dialog.chart.labels["bottom"] == "to-Hit"
