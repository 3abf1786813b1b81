"""The list of encounters, the history, and files."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from fracas.formats.play import play_file
from fracas.games import GAMES
from fracas_ui.app.main_window import MainWindow
from support.gm import LEFT
from support.library import answering, file_named


def titles(gm):
    return [each.title for each in gm.controller.session.encounters]


def test_encounters_are_renamed_duplicated_reordered_deleted_and_taken_back(gm):
    gm.example("ludo")
    gm.key("T", "Return")
    fought = gm.fight
    gm.example("secret-wars")
    gm.key("F2")
    gm.type("Raid")
    gm.key("Return")
    assert gm.log == []
    gm.menu("Encounter", "Duplicate")
    gm.menu("Encounter", "Move up")
    assert titles(gm) == ["Skirmish on the red straight", "Raid (copy)", "Raid"]
    table = gm.space.encounters.table
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 0)).center())
    assert gm.fight == fought
    gm.menu("Encounter", "Delete")
    assert titles(gm) == ["Raid (copy)", "Raid"]
    gm.press("Take it back")
    assert gm.fight == fought
    gm.key("Ctrl+Z")
    assert gm.log == []


def test_deleting_the_last_encounter_shows_the_welcome_and_can_be_taken_back(gm):
    gm.example("land-around")
    gm.menu("Encounter", "Delete")
    assert gm.window.welcome.isVisible()
    gm.key("E", "T", "Esc", "Ctrl+Z")
    gm.press("Take it back")
    assert gm.space.stage.isVisible()


@pytest.mark.parametrize("rested", [False, True])
def test_the_next_encounter_carries_the_chosen_over(gm, rested):
    gm.example("land-around")
    gm.type("-4")
    gm.key("Return", "Ctrl+Shift+N")
    gm.fill(Title="The camp", Who_comes=gm.who("Ailín").side, Rest_on_the_way="A long rest" if rested else "None")
    gm.key("Return")
    assert titles(gm)[1] == "The camp"
    assert [(each.name, each.hp) for each in gm.fight.order] == [
        ("Ailín", 10 if rested else 6),
        ("Nahuel", 9),
        ("Sayen", 8),
    ]
    assert "A fight needs two sides" in gm.reads()


def test_the_log_is_grouped_filtered_opened_and_rewound(gm, dice):
    gm.example("land-around")
    for target in ("Rider", "Sayen"):
        dice += [19, 3]
        gm.pick(target)
        gm.key("Return", "E")

    def rows():
        return [row.text.partition(" (")[0] for row in gm.space.log.model.rows]

    assert gm.log_lines == ["Round 1", "Ailín: hits Rider for 3 (Axe)", "Rider: hits Sayen for 3 (Long spear)"]
    gm.key("Ctrl+F")
    gm.type("spear")
    assert rows() == ["Round 1", gm.log[2]]
    gm.fill(Search_the_log="", Show_the_entries_of="Ailín")
    assert rows() == ["Round 1", *gm.log[:2]]
    gm.key("Ctrl+F")

    gm.log_row("Ailín hits")
    assert "19" in gm.card.result.details.toPlainText()
    gm.press("Show the fight then")
    assert "Looking back" in gm.reads()
    assert "8/8" in gm.facts("Sayen")
    gm.key("E")
    assert "looking back" in gm.notices[0]
    gm.key("Esc")
    assert "5/8" in gm.facts("Sayen")
    gm.log_row("Ailín hits")
    gm.press("Rewind to here")
    assert (len(gm.log), gm.who("Sayen").hp) == (1, 8)
    assert gm.space.top_bar.redo.isEnabled()


def test_the_dice_box_logs_its_rolls_and_names_what_it_cannot_read(gm, dice):
    gm.example("ludo")
    dice += [2, 5]
    gm.key("Ctrl+R")
    gm.type("2d6+1")
    gm.key("Return")
    assert gm.log == ["Rolled 2d6+1: 8"]
    gm.type("2d6 banana")
    gm.key("Return")
    assert "banana" in gm.space.log.error.text()
    assert len(gm.log) == 1


@pytest.mark.parametrize("position", ["As it started", "As it stands"])
def test_an_encounter_exports_as_a_file_that_opens_the_same(gm, position):
    gm.example("ludo", 1)
    start = gm.fight
    gm.key("Return", "Return", "E")
    with answering(file_named(path := gm.folder / "brawl.toml")):
        gm.menu("File", "Export as an encounter file", position)
    wanted, report = start if position == "As it started" else gm.fight, gm.controller.game.report
    assert report(play_file(path).encounter.fight) == report(wanted)


def test_a_bad_file_is_named_and_the_fight_is_untouched(gm):
    gm.example("ludo")
    gm.key("Return", "Return")
    before, said = gm.fight, []
    (bad := gm.folder / "bad.fracas").write_text("{")

    with answering(lambda box: said.append(box.text())):
        gm.window.open(bad)
    assert "could not be opened" in said[0]
    assert gm.fight is before


def test_closing_asks_before_unsaved_work_is_dropped(gm):
    gm.example("ludo")
    assert not gm.window.isWindowModified()  # an example that was only looked at is no work
    gm.key("E")
    assert gm.window.isWindowModified()
    with answering(lambda box: box.reject()):
        assert not gm.window.close()
    assert gm.window.isVisible()


def test_an_imported_table_fights_with_a_homebrew_weapon_and_reopens_with_an_empty_library(
    gm, new_gm, dice, monkeypatch
):
    gm.key("Ctrl+N")
    gm.fill(Game="The Land Around")
    gm.key("Return")
    table = gm.folder / "band.csv"
    table.write_bytes("Name;Side;Max HP;Weapons\r\nÑancu;Us;12;Axe\r\nOgre;Them;20;Mace\r\n".encode("cp1252"))
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(table))])
    gm.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, dropped, LEFT, Qt.KeyboardModifier(0)))
    gm.click(gm.dialog.import_button)
    assert [each.name for each in gm.fight.order] == ["Ñancu", "Ogre"]
    assert gm.controller.stack.count() == 1

    def forge(editor):
        gm.fill(Name="Moonblade", Damage="3d4")
        gm.key("Return")

    gm.key("Ctrl+2")
    with answering(forge):
        gm.press("New…")
    assert [weapon.name for weapon in gm.window.library_controller.armoury(gm.controller.game)] == ["Moonblade"]
    gm.key("Ctrl+1", "Ctrl+Shift+E")
    gm.fill(Search_the_weapons="moonblade")
    gm.key("Return")
    gm.press("Save")
    gm.pick("Ogre")
    gm.press("Moonblade")
    dice += [19, 4, 4, 4]
    gm.key("Return")
    assert gm.who("Ogre").hp == 8
    with answering(file_named(path := gm.folder / "homebrew.fracas")):
        gm.key("Ctrl+S")
    saved = gm.fight
    gm.window.close()

    monkeypatch.setenv("FRACAS_HOME", str(gm.folder / "another laptop"))
    other = new_gm()
    with answering(file_named(path)):
        other.key("Ctrl+O")
    assert other.window.library_controller.armoury(other.controller.game) == []
    assert other.fight == saved
    other.key("E", "E")
    other.pick("Ogre")
    assert other.card.attack.proposal.deed.weapon == "Moonblade"


def test_at_the_start_the_window_is_painted_and_then_furnished(qtbot):
    steps = []
    window = MainWindow(then=lambda: steps.append(window.loaded))
    qtbot.addWidget(window)
    assert (window.windowTitle(), window.loaded) == ("Fracas", False)
    window.show()
    qtbot.waitUntil(lambda: len(window.welcome.examples) == sum(len(game.examples()) for game in GAMES.values()))
    assert steps == [True]
    assert "encounter" in window.menus.menus


@pytest.mark.parametrize("keys", [("F2", "R", "Return"), ("F2", "Escape"), ()])
def test_enter_is_the_cards_after_the_open_encounter_is_clicked_or_renamed(gm, keys):
    gm.example("secret-wars")
    table = gm.space.encounters.table
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 0)).center())
    gm.key(*keys, "T", "Return")
    assert gm.log
