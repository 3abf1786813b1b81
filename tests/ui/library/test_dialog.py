"""The library's window, by clicks and keys."""

import json

import pytest
import shiboken6
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from fracas.games import GAMES
from fracas.session.library import Library, LibraryEntry
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.session_controller import Controller
from fracas_ui.library.dialog import LibraryDialog
from fracas_ui.library.importer import ImportDialog
from fracas_ui.library.listing import Listing
from support.library import (
    CONTROL,
    LEFT,
    Key,
    answering,
    choose,
    click,
    click_row,
    file_named,
    names,
    playing,
    retype,
    shown,
)

WARS = "secret-wars"
SABRE = {"name": "Sabre", "damage": "1d8", "traits": ["finesse"]}
ENTRIES = [
    LibraryEntry(WARS, "fighter", {"name": "Bandit", "max_hp": 9, "weapons": ["Sabre"], "side": "Gang"}, (SABRE,)),
    LibraryEntry(WARS, "fighter", {"name": "Guard 10", "max_hp": 100, "note": "Takes bribes"}),
    LibraryEntry(WARS, "fighter", {"name": "Guard 2", "max_hp": 20}),
    LibraryEntry(WARS, "fighter", {"name": "Ñancu", "max_hp": 12, "side": "Gang"}),
    LibraryEntry(WARS, "weapon", SABRE),
    LibraryEntry("ludo", "fighter", {"name": "Owls", "colour": "blue"}),
]
LISTED = ["Bandit", "Guard 2", "Guard 10", "Ñancu", "Sabre"]


@pytest.fixture
def library_controller(qapp):
    library_controller = LibraryController()
    library_controller.put(ENTRIES, "fill")
    library_controller.stack.clear()
    return library_controller


@pytest.fixture
def controller(qapp):
    return playing(WARS)


@pytest.fixture
def dialog(qtbot, controller, library_controller):
    return shown(qtbot, LibraryDialog(controller, library_controller))


def listed(dialog):
    model = dialog.browser.model
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def chosen(dialog):
    return [entry.name for entry in dialog.browser.chosen]


def on_disk():
    library = Library()
    library.refresh()
    return {entry.name: entry for entry in library.entries.values()}


def go_to(dialog, name, *modifier):
    click_row(dialog.browser.view, listed(dialog).index(name), *modifier)


def test_the_model_is_sound(dialog, qtmodeltester):
    qtmodeltester.check(dialog.browser.model)
    assert listed(dialog) == LISTED


@pytest.mark.parametrize(
    ("typed", "found"),
    [("nancu", ["Ñancu"]), ("GANG", ["Bandit", "Ñancu"]), ("gang sab", ["Bandit"]), ("bribe", ["Guard 10"])],
)
def test_typing_searches_names_sides_weapons_and_notes(qtbot, dialog, typed, found):
    qtbot.keyClicks(QApplication.focusWidget(), typed)
    assert (listed(dialog), chosen(dialog)) == (found, found[:1])


def test_a_search_that_finds_nothing_says_so_and_enter_adds_nothing(qtbot, dialog, controller):
    qtbot.keyClicks(dialog.browser.search, "dragon\r")
    assert dialog.browser.empty.isVisible()
    assert (dialog.browser.empty.text(), names(controller)) == ("Nothing here matches.", ["Ann", "Bob"])


def test_it_lists_one_game_and_one_kind(dialog):
    choose(dialog.browser.kinds, "Weapons")
    assert listed(dialog) == ["Sabre"]
    choose(dialog.browser.games, "Ludicrous Ludo")
    choose(dialog.browser.kinds, "Parties")
    assert (listed(dialog), dialog.new_fighter.text()) == (["Owls"], "New party…")


def test_sorting_keeps_the_chosen_entry(qtbot, dialog):
    go_to(dialog, "Ñancu")
    header = dialog.browser.view.horizontalHeader()
    hp = QPoint(header.sectionViewportPosition(2) + 15, 8)
    qtbot.mouseClick(header.viewport(), LEFT, pos=hp)
    assert listed(dialog) == ["Sabre", "Bandit", "Ñancu", "Guard 2", "Guard 10"]
    qtbot.mouseClick(header.viewport(), LEFT, pos=hp)
    assert (listed(dialog)[0], dialog.browser.sorting.currentText()) == ("Guard 10", "By HP")
    choose(dialog.browser.sorting, "By name")
    assert (listed(dialog), chosen(dialog)) == (LISTED, ["Ñancu"])


def test_four_bandits_are_numbered_armed_and_one_undo_step(qtbot, dialog, controller):
    retype(dialog.count, "4")
    qtbot.keyClicks(dialog.browser.search, "band\r")
    assert names(controller) == ["Ann", "Bob", "Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4"]
    assert controller.fight.weapon("Sabre").damage == "1d8"
    controller.stack.undo()
    assert names(controller) == ["Ann", "Bob"]
    assert controller.fight.armoury == GAMES[WARS].weapons


def test_the_arrow_keys_lead_from_the_search_to_the_list(qtbot, dialog, controller):
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Return):
        qtbot.keyClick(QApplication.focusWidget(), key)
    assert names(controller) == ["Ann", "Bob", "Guard 2"]


def test_a_party_starts_an_encounter_of_its_own_game(dialog, controller):
    choose(dialog.browser.games, "Ludicrous Ludo")
    assert dialog.add_button.text() == "Start an encounter"
    click(dialog.add_button)
    assert (controller.game.id, names(controller)) == ("ludo", ["Owls", "Red"])
    retype(dialog.count, "3")
    click(dialog.add_button)
    assert ("room for 4" in dialog.status.text(), names(controller)) == (True, ["Owls", "Red"])


def test_duplicate(dialog):
    click(dialog.duplicate_button)
    assert chosen(dialog) == ["Bandit (2)"]
    assert on_disk()["Bandit (2)"] == ENTRIES[0].renamed("Bandit (2)")


def test_delete_undo_and_redo_reach_the_disk(qtbot, dialog):
    before = on_disk()
    go_to(dialog, "Guard 2")
    go_to(dialog, "Sabre", CONTROL)
    qtbot.keyClick(dialog.browser.view, Key.Key_Delete)
    assert listed(dialog) == ["Bandit", "Guard 10", "Ñancu"]
    assert set(before) - set(on_disk()) == {"Guard 2", "Sabre"}
    qtbot.keyClick(dialog.browser.view, Key.Key_Z, CONTROL)
    assert (listed(dialog), on_disk()) == (LISTED, before)
    click(dialog.redo_button)
    assert "Sabre" not in on_disk()


def test_what_is_kept_from_elsewhere_shows_at_once_and_can_be_undone(dialog, library_controller):
    library_controller.keep_weapon(GAMES[WARS], {"name": "Axe"})
    assert listed(dialog)[0] == "Axe"
    click(dialog.undo_button)
    assert (listed(dialog), dialog.status.text()) == (LISTED, "Undone: keep Axe.")


def test_the_shelf_can_go_before_its_window_as_it_does_on_quitting(qtbot, dialog, library_controller):
    click(dialog.duplicate_button)
    with qtbot.captureExceptions() as raised:
        shiboken6.delete(library_controller)
    assert raised == []


def test_an_undo_never_overwrites_another_windows_work(dialog):
    click(dialog.delete_button)
    LibraryController().put([theirs := LibraryEntry(WARS, "fighter", {"name": "Bandit", "max_hp": 50})], "add")
    click(dialog.undo_button)
    assert "changed in another window" in dialog.status.text()
    assert on_disk()["Bandit"] == theirs


def test_editing_a_combatant_can_be_undone_and_leaves_the_fight_alone(dialog, controller):
    def edit(editor):
        retype(editor.form.editors["name"].widget, "Guard 2")
        click(editor.ok)
        assert "already has" in editor.form.error("name")
        retype(editor.form.editors["name"].widget, "Brigand")
        retype(editor.form.editors["max_hp"].widget, "15")
        click(editor.ok)

    click(dialog.add_button)
    fight = controller.fight
    with answering(edit):
        click(dialog.edit_button)
    kept = on_disk()
    assert kept["Brigand"] == LibraryEntry(
        WARS, "fighter", ENTRIES[0].sheet | {"name": "Brigand", "max_hp": 15}, (SABRE,)
    )
    assert ("Bandit" in kept, chosen(dialog), controller.fight) == (False, ["Brigand"], fight)
    click(dialog.undo_button)
    assert (listed(dialog), on_disk()["Bandit"]) == (LISTED, ENTRIES[0])


@pytest.mark.parametrize("system", GAMES)
def test_a_new_fighter_is_kept_and_shown_though_the_search_would_hide_it(qtbot, dialog, system):
    def fill(editor):
        retype(editor.form.editors["name"].widget, "Scout")
        retype(editor.form.editors["max_hp"].widget, "17")
        assert not editor.form.editors["hp"].widget.isEnabled()
        click(editor.ok)

    choose(dialog.browser.games, GAMES[system].title)
    qtbot.keyClicks(dialog.browser.search, "bandit")
    with answering(fill):
        click(dialog.new_fighter)
    scout = on_disk()["Scout"]
    assert (scout.game, scout.sheet["max_hp"], chosen(dialog)) == (system, 17, ["Scout"])


def test_editing_a_weapon_leaves_the_fight_alone(dialog, controller):
    def edit(editor):
        retype(editor.form.editors["damage"].widget, "3d6")
        click(editor.save_button)

    go_to(dialog, "Sabre")
    click(dialog.add_button)
    with answering(edit):
        click(dialog.edit_button)
    assert (on_disk()["Sabre"].sheet, controller.fight.weapon("Sabre").damage) == (SABRE | {"damage": "3d6"}, "1d8")


def test_a_new_weapon_cannot_take_a_kept_name(dialog):
    def fill(editor):
        retype(editor.form.editors["damage"].widget, "d4")
        retype(editor.form.editors["name"].widget, "sabre")
        assert ("already has" in editor.form.error("name"), editor.save_button.isEnabled()) == (True, False)
        retype(editor.form.editors["name"].widget, "Foil")
        click(editor.save_button)

    with answering(fill):
        click(dialog.new_weapon)
    assert on_disk()["Foil"].sheet == {"name": "Foil", "damage": "1d4"}


def test_an_encounter_is_kept_renamed_and_opened(qtbot, dialog, controller, library_controller):
    def rename(prompt):
        retype(prompt.findChild(QLineEdit), "Docks\r")

    library_controller.keep_encounter("Alley", controller.fight)
    go_to(dialog, "Alley")
    with answering(rename):
        click(dialog.edit_button)
    go_to(dialog, "Bandit", CONTROL)
    click(dialog.add_button)
    assert "choose it alone" in dialog.status.text()
    go_to(dialog, "Docks")
    click(dialog.add_button)
    assert [each.title for each in controller.session.encounters] == ["Alley", "Docks"]
    assert (names(controller), dialog.isVisible()) == (["Ann", "Bob"], False)


def test_keeping_twice_never_replaces(controller, library_controller):
    ann = controller.fight.fighters[0].id
    assert library_controller.keep_fighter(controller.fight, ann) == "Ann is kept in the library."
    assert library_controller.keep_fighter(controller.fight, ann) == "Ann is already in the library."
    assert library_controller.keep(LibraryEntry(WARS, "fighter", {"name": "Ann", "ac": 3})).endswith("as Ann (2).")


def test_an_export_imports_back_the_same(qtbot, dialog, library_controller, tmp_path):
    def confirm(importer):
        assert isinstance(importer, ImportDialog)
        click(importer.import_button)

    library_controller.put(
        [LibraryEntry(WARS, "fighter", {"name": name}) for name in ("=1+1", "007", "<b>A&B</b>")], "add"
    )
    before = on_disk()
    with answering(file_named(tmp_path / "all.csv")):
        click(dialog.export_button)
    qtbot.keyClick(dialog.browser.view, Key.Key_A, CONTROL)
    click(dialog.delete_button)
    assert list(on_disk()) == ["Owls"]
    with answering(file_named(tmp_path / "all.csv"), confirm):
        click(dialog.import_button)
    assert on_disk() == before
    assert dialog.status.text() == "Imported 7 combatants and 1 weapon into the library."


def test_an_empty_library_says_where_to_begin(qtbot):
    dialog = shown(qtbot, LibraryDialog(Controller(), LibraryController()))
    assert "import a table" in dialog.browser.empty.text()
    assert not any(each.isEnabled() for each in (dialog.add_button, dialog.edit_button, dialog.export_button))


def test_a_damaged_library_is_explained_and_left_alone(qtbot, controller, library_controller):
    Library().path.write_text('{"format": "fracas-library", "version": 99}')
    dialog = shown(qtbot, LibraryDialog(controller, library_controller))
    assert "newer version" in dialog.browser.empty.text()
    assert not any(each.isEnabled() for each in (dialog.new_fighter, dialog.new_weapon, dialog.import_button))
    assert "99" in Library().path.read_text()


@pytest.mark.parametrize(("name", "key"), [("Bandit", "ac"), ("Sabre", "range")])
@pytest.mark.parametrize("value", ["n/a", [1], None])
def test_an_entry_spoilt_by_hand_is_explained(qtbot, controller, library_controller, name, key, value, tmp_path):
    file = json.loads(Library().path.read_bytes())
    next(each for each in file["entries"] if each["sheet"]["name"] == name)["sheet"][key] = value
    Library().path.write_text(json.dumps(file))
    dialog = shown(qtbot, LibraryDialog(controller, library_controller))
    go_to(dialog, name)
    for button in (dialog.edit_button, dialog.add_button):
        with answering():
            click(button)
        assert "expected a whole number" in dialog.status.text()
    with answering(file_named(tmp_path / "all.csv")):
        click(dialog.export_button)
    assert name in (tmp_path / "all.csv").read_text("utf-8")


def test_long_names_stay_text_and_fit_a_small_screen(dialog, library_controller):
    name = "<b>" + "W" * 77
    library_controller.put([LibraryEntry(WARS, "fighter", {"name": name})], "add")
    go_to(dialog, name)
    assert dialog.browser.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole).startswith("<qt>&lt;b&gt;")
    click(dialog.add_button)
    QApplication.processEvents()
    assert (dialog.width() <= 1280, dialog.height() <= 680) == (True, True)


def test_a_name_wins_over_a_note_and_a_second_of_a_kind_numbers_the_first(gm):
    gm.example(WARS)
    entries = [{"name": "Crypt keeper", "note": "Feeds the ghoul"}, {"name": "Ghoul king"}, {"name": "Ghoul"}]
    gm.window.library_controller.put([LibraryEntry(WARS, "fighter", each) for each in entries], "fill")
    gm.key("Ctrl+L")
    gm.type("ghoul")
    gm.key("Return")
    gm.fill(How_many=2)
    gm.key("Return")
    assert [each.name for each in gm.fight.fighters][-3:] == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]
    assert gm.dialog.count.value() == 1


def test_a_fighter_s_saves_are_listed_and_searched(qapp):
    listing = Listing(GAMES[WARS])
    listing.fill(GAMES[WARS], [LibraryEntry(WARS, "fighter", {"name": "Imp", "saves": {"reflex": 3, "will": -1}})])
    listing.narrow("reflex", "")
    assert list(map(listing.details, listing.shown)) == ["Saves reflex +3, will -1"]
