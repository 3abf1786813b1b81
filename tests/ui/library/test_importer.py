"""The import preview, by clicks and keys."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from fracas.formats.imports.grid import MAX_ROWS
from fracas.games import GAMES
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.session_controller import Controller
from fracas_ui.library.import_parts import Findings
from fracas_ui.library.importer import ImportDialog
from support.library import Key, answering, choose, click, click_row, file_named, names, playing, shown, tick
from support.tables import reading_of, xlsx

SAMPLES = Path(__file__).parents[2] / "formats" / "imports" / "samples"
FOES, WARS = SAMPLES / "foes-statblock.csv", GAMES["secret-wars"]
LONG = "Name\tHP\n" + "".join(f"Cultist number {number}\t9\n" for number in range(3_000))


@pytest.fixture
def controller(qapp):
    return playing(WARS.id)


@pytest.fixture
def library_controller(qapp):
    return LibraryController()


@pytest.fixture
def opened(qtbot, controller, library_controller):
    def open_on(given, controller=controller):
        return shown(
            qtbot, ImportDialog(controller, library_controller, **{"text" if isinstance(given, str) else "path": given})
        )

    return open_on


def read_as(dialog):
    return [chooser.currentText() for chooser in dialog.preview.choosers]


def results(dialog):
    model = dialog.preview.model
    rows = range(1, model.rowCount())
    return {int(model.headerData(row, Qt.Orientation.Vertical)): model.index(row, 0).data() for row in rows}


def findings(dialog):
    return [dialog.findings.item(row).text() for row in range(dialog.findings.count())]


@pytest.mark.parametrize("given", [FOES, "Rat\t3", ""], ids=["sample", "no headers", "nothing"])
def test_the_model_is_sound(opened, qtmodeltester, given):
    dialog = opened(given)
    qtmodeltester.check(dialog.preview.model)
    assert dialog.import_button.isEnabled() == (given is FOES)


def test_the_preview_shows_the_columns_and_each_rows_result(opened):
    dialog = opened(FOES)
    assert read_as(dialog) == ["Name", "Not used", "AC", "Max HP", "STR", "DEX", "Count", "Note"]
    assert results(dialog) == {2: "Read, × 3", 3: "Read", 4: "Left out"}
    assert findings(dialog) == [
        "Columns not used: Type.",
        "Rows with no side join “Foes”.",
        "Row 4 is left out. Armor Class: “VARIES” is not a whole number.",
    ]
    click_row(dialog.findings, 2)
    assert dialog.preview.view.currentIndex().data() == "VARIES"


def test_an_import_is_one_undo_step(qtbot, opened, controller):
    before = controller.fight
    dialog = opened("Weapon\tDamage\nSabre\t1d8\n\nName\tHP\tWeapons\tQty\nDuellist\t12\tsabre\t2\nImp\t2d4\n")
    assert controller.fight is before
    qtbot.keyClick(dialog, Key.Key_Return)
    assert dialog.outcome == "Imported 2 combatants and 1 weapon into this fight. Left out: 1 row."
    assert (names(controller)[2:], controller.fight.weapon("Sabre").damage) == (["Duellist 1", "Duellist 2"], "1d8")
    assert controller.stack.count() == 1
    controller.stack.undo()
    assert controller.fight == before


def test_cancelling_changes_nothing(qtbot, opened, controller, library_controller):
    dialog = opened(FOES)
    qtbot.keyClick(dialog, Key.Key_Escape)
    assert (dialog.isVisible(), dialog.outcome, controller.stack.count(), library_controller.entries(WARS)) == (
        False,
        "",
        0,
        [],
    )


def test_reassigning_columns_reads_the_rows_again(opened, controller):
    dialog = opened(FOES)
    choose(dialog.preview.choosers[1], "Side")
    choose(dialog.preview.choosers[4], "AC")
    assert read_as(dialog)[:5] == ["Name", "Side", "Not used", "Max HP", "AC"]
    assert results(dialog)[4] == "Read"
    click(dialog.import_button)
    hound = controller.fight.fighters[5]
    assert (hound.name, hound.side, hound.ac, hound.strength) == ("Marsh hound", "Beast", 3, 0)


def test_scrolling_over_a_column_does_not_reassign_it(opened):
    dialog, spot = opened(FOES), QPointF(5, 5)
    held = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    wheel = QWheelEvent(spot, spot, QPoint(), QPoint(0, -120), *held, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(dialog.preview.choosers[0], wheel)
    assert read_as(dialog)[0] == "Name"


def test_a_weapon_of_this_fight_alone_is_unknown_elsewhere(opened):
    click(opened("Weapon\tDamage\nSabre\t1d8").import_button)
    dialog = opened("Name\tWeapons\nDuellist\tSabre")
    assert results(dialog) == {2: "Read"}
    choose(dialog.settings.places, "A new encounter")
    assert results(dialog) == {2: "Left out"}


def test_cells_pasted_without_headers_are_assigned_by_hand(opened, controller):
    dialog = opened("Rat\t3\r\nCat\t7\r\n")
    assert ("Pick “Name”" in dialog.status.text(), dialog.import_button.isEnabled()) == (True, False)
    choose(dialog.preview.choosers[0], "Name")
    choose(dialog.preview.choosers[1], "Max HP")
    click(dialog.import_button)
    assert [(each.name, each.hp) for each in controller.fight.fighters[2:]] == [("Rat", 3), ("Cat", 7)]


def test_a_table_can_be_read_as_weapons(opened, controller):
    dialog = opened("Name\tWürfel\nSabre\t1W8")
    choose(dialog.settings.kinds, "Weapons")
    choose(dialog.preview.choosers[1], "Damage")
    click(dialog.import_button)
    assert (controller.fight.weapon("Sabre").damage, names(controller)) == ("1d8", ["Ann", "Bob"])


@pytest.mark.parametrize(
    ("name", "encoding", "title"),
    [("Волк", "cp1251", "Cyrillic (Windows-1251)"), ("Łowca", "cp1250", "Central European (Windows-1250)")],
)
def test_another_encoding_can_be_picked(opened, controller, tmp_path, name, encoding, title):
    (tmp_path / "t.csv").write_bytes(f"Name;HP\n{name};9\n".encode(encoding))
    dialog = opened(tmp_path / "t.csv")
    assert "Windows-1252: check the accents" in findings(dialog)[0]
    choose(dialog.settings.encodings, "UTF-8")
    assert (dialog.status.text(), dialog.import_button.isEnabled()) == ("This is not UTF-8 text.", False)
    choose(dialog.settings.encodings, title)
    click(dialog.import_button)
    assert names(controller)[2:] == [name]


def test_a_workbooks_sheets_are_seen_and_left_out_one_by_one(opened, controller, tmp_path):
    sheets = {"Cult": [["Name", "HP"], ["Priest", 9]], "Beasts": [["Name", "HP"], ["Rat", 3], ["Ooze", "lots"]]}
    (tmp_path / "book.xlsx").write_bytes(xlsx(sheets))
    dialog = opened(tmp_path / "book.xlsx")
    assert not dialog.settings.encodings.isVisible()
    click_row(dialog.findings, 1)
    assert (dialog.settings.tables.currentText(), results(dialog)) == ("Beasts", {2: "Read", 3: "Left out"})
    tick(dialog.settings.wanted)
    assert findings(dialog) == ["Not read: “Beasts”.", "Rows with no side join “Foes”."]
    choose(dialog.settings.tables, "Cult")
    tick(dialog.settings.wanted)
    assert dialog.status.text() == "No table is chosen for import."
    tick(dialog.settings.wanted)
    click(dialog.import_button)
    assert names(controller)[2:] == ["Priest"]


def test_a_table_for_another_game_says_so_and_starts_an_encounter(opened):
    controller = playing("ludo")
    dialog = opened(SAMPLES / "band-excel.csv", controller)
    assert findings(dialog)[0] == "This is read as a table for The Land Around, not Ludicrous Ludo."
    click(dialog.import_button)
    assert (controller.encounter.title, names(controller)) == ("band-excel", ["Ñancu", "Inés de Solís", "Peuco"])
    controller.list_stack.undo()
    assert names(controller) == ["Ann", "Bob"]


def test_the_game_can_be_changed_with_no_fight_open(opened):
    controller = Controller()
    dialog = opened("Name\tHP\tAC\nRat\t3\t12", controller)
    choose(dialog.settings.games, "Ludicrous Ludo")
    assert read_as(dialog) == ["Name", "Max HP", "Not used"]
    click(dialog.import_button)
    assert (controller.game.id, names(controller)[0]) == ("ludo", "Rat")


def test_too_many_for_the_fight_go_to_the_library_in_one_step(opened, library_controller):
    dialog = opened("Party\tHP\nOwls\t20\nBats\t21\nCats\t22", playing("ludo"))
    assert ("room for 2 more" in dialog.status.text(), dialog.import_button.isEnabled()) == (True, False)
    choose(dialog.settings.places, "The library")
    click(dialog.import_button)
    assert [entry.name for entry in library_controller.entries(GAMES["ludo"])] == ["Owls", "Bats", "Cats"]
    library_controller.stack.undo()
    assert library_controller.entries(GAMES["ludo"]) == []


def test_rows_may_name_the_librarys_weapons_and_replacing_one_is_announced(opened, controller, library_controller):
    library_controller.keep_weapon(WARS, {"name": "Sabre", "damage": "1d8"})
    click(opened("Name\tWeapons\nDuellist\tSabre").import_button)
    assert controller.fight.weapon("Sabre").damage == "1d8"
    dialog = opened("Weapon\tDamage\nSabre\t2d6")
    assert findings(dialog) == ["These take the place of weapons in the fight: Sabre."]
    choose(dialog.settings.places, "The library")
    assert findings(dialog) == ["These take the place of entries in the library: Sabre."]


def test_with_no_file_it_asks_for_one(qtbot, controller, library_controller):
    with answering(file_named(FOES)):
        dialog = ImportDialog(controller, library_controller)
        qtbot.addWidget(dialog)
        dialog.show()
        qtbot.waitUntil(dialog.import_button.isEnabled)
    assert dialog.heading.text() == FOES.name


def test_a_file_that_cannot_be_read_says_why(opened, tmp_path):
    dialog = opened(tmp_path / "gone.csv")
    assert ("could not be read" in dialog.status.text(), dialog.import_button.isEnabled()) == (True, False)


def test_a_file_past_the_limit_is_refused(qtbot, opened):
    dialog = opened("Name,HP\n" + "a,1\n" * (MAX_ROWS + 5_000))
    qtbot.waitUntil(lambda: "limit of 100,000 rows" in dialog.status.text(), timeout=60_000)
    assert not dialog.import_button.isEnabled()


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_long_table_shows_its_progress_and_can_be_cancelled(qtbot, controller, library_controller, cancelled):
    dialog, seen = ImportDialog(controller, library_controller, text=LONG), []
    qtbot.addWidget(dialog)

    def watch(percent):
        seen.append((percent, dialog.progress.isVisible()))
        if cancelled and percent >= 50:
            qtbot.keyClick(dialog, Key.Key_Escape)

    dialog.progress.valueChanged.connect(watch)
    dialog.show()
    qtbot.waitUntil(lambda: bool(seen), timeout=60_000)
    assert (seen == sorted(seen), seen[-1]) == (True, (50 if cancelled else 91, True))
    assert (dialog.reading is None, dialog.progress.isVisible()) == (cancelled, False)


def test_long_names_fit_a_small_screen(opened, tmp_path):
    wide = "W" * 200
    (path := tmp_path / f"{wide}.csv").write_text(f"Name,HP,{wide}\n{wide},{wide}\nWeapon,Damage\n{wide},1d6\n")
    dialog = opened(path)
    QApplication.processEvents()
    assert (dialog.width() <= 1280, dialog.height() <= 680) == (True, True)


def test_a_tick_converts_ability_scores(qtbot, opened, controller):
    assert not opened("Name\tHP\nImp\t9\n").settings.scores.isVisible()
    dialog = opened("Name\tHP\tDexterity\nImp\t9\t16\n")
    assert "may hold ability scores" in findings(dialog)[0]
    tick(dialog.settings.scores)
    assert findings(dialog) == ["Rows with no side join “Foes”."]
    qtbot.keyClick(dialog, Key.Key_Return)
    assert controller.fight.fighters[-1].dex == 3


def test_a_cell_is_corrected_in_the_preview(qtbot, opened, controller):
    dialog = opened("Name\tHP\tWeapons\nRat\t3\tshiv")
    assert results(dialog) == {2: "Left out"} and dialog.hint.isVisible()
    view = dialog.preview.view
    point = view.visualRect(dialog.preview.model.index(1, 3)).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    qtbot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    qtbot.keyClicks(view.focusWidget(), "Knife")
    qtbot.keyClick(view.focusWidget(), Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: results(dialog) == {2: "Read"})
    assert dialog.isVisible() and not dialog.hint.isVisible()
    dialog.import_button.click()
    assert controller.fight.fighters[-1].weapons == ("Knife",)


def test_import_takes_a_correction_that_is_still_being_typed(qtbot, opened, controller):
    dialog = opened("Name\tHP\nRat\tfew\nBat\t2")
    view, index = dialog.preview.view, dialog.preview.model.index(1, 2)
    view.setCurrentIndex(index)
    qtbot.keyClick(view, Qt.Key.Key_F2)
    qtbot.keyClicks(view.indexWidget(index), "3")
    dialog.import_button.click()
    assert [(each.name, each.hp) for each in controller.fight.fighters[-2:]] == [("Rat", 3), ("Bat", 2)]


def test_the_first_problem_is_in_sight_under_many_notices(opened):
    dialog = opened("Name\tHP\nRat\t2\nImp\tVARIES")
    findings = dialog.findChild(Findings)
    findings.fill(reading_of("Name,HP\nImp,VARIES", "secret-wars").problems, [f"Notice {each}" for each in range(9)])
    problem = findings.item(findings.count() - 1)
    assert "left out" in problem.text()
    assert findings.viewport().rect().contains(findings.visualItemRect(problem).center())
