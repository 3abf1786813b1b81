"""The weapon editor of each game, by clicks and keys."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox

from fracas.core.roster import Edit
from fracas.core.schema import fields, sheet_of
from fracas.core.sheets import read_weapon
from fracas.games import GAMES
from fracas.narration.wording import words
from fracas.session.library import LibraryEntry
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.library.weapon_editor import WeaponEditor, edit_weapon
from support.library import Key, answering, choose, click, playing, retype, shown, tick

EVERYTHING = {
    "ludo": {
        "level": 3, "hands": 2, "melee_damage": "1d6", "melee_range": 2, "far_damage": "1d8", "thrown_damage": "1d4",
        "thrown_range": 3, "ranged_damage": "2d6+1", "ranged_range": 5, "stun": -1, "ammo_type": "Bolts", "max_ammo": 6,
        "regeneration": 2, "unreliable": 4, "unstable": 1, "traits": ["bullets", "slow"],
    },
    "land-around": {
        "damage": "1d6", "detriment": "Slashing 2", "projectile_damage": "1d4",
        "projectile_detriment": "Piercing 1 / Grappling 2", "reach": 10, "making": "improvised",
    },
    "secret-wars": {
        "kind": "ranged", "group": "longarms", "damage": "2d8", "critical": "1d8", "bulk": "L", "size": 6, "range": 80,
        "reach": 15, "traits": ["blast", "concealed"],
    },
}  # fmt: skip
SHARED = {"name": "Oddity", "damage_type": "fire", "note": "<b>Loud</b>"}


@pytest.fixture
def opened(qtbot):
    return lambda system: shown(qtbot, WeaponEditor(GAMES[system], GAMES[system].weapons))


def fill(editor, **sheet):
    for key, value in sheet.items():
        widget = editor.form.editors[key].widget
        if isinstance(value, list):
            ticks = {box.text(): box for box in widget.findChildren(QCheckBox)}
            for word in value:
                tick(ticks[words(word)])
        elif isinstance(widget, QComboBox):
            choose(widget, words(value))
        else:
            retype(widget, str(value))


@pytest.mark.parametrize("system", GAMES)
def test_every_attribute_can_be_typed(opened, system):
    sheet, editor, saved = EVERYTHING[system] | SHARED, opened(system), []
    assert set(sheet) == set(fields(GAMES[system].fight_type.weapon_type)) - {"sample"}
    editor.save = saved.append
    fill(editor, **sheet)
    click(editor.save_button)
    assert (saved, editor.isVisible()) == ([sheet], False)


@pytest.mark.parametrize("system", GAMES)
def test_starting_from_any_bundled_weapon_gives_its_figures(opened, system):
    editor = opened(system)
    for weapon in sorted(GAMES[system].weapons, key=lambda each: each.name.casefold()):
        QTest.keyClick(editor.start, Key.Key_Down)
        figures = {key: value for key, value in sheet_of(weapon).items() if key not in ("note", "sample")}
        made = read_weapon(type(weapon), editor.sheet())
        assert made == read_weapon(type(weapon), figures | {"name": f"{weapon.name} (homebrew)"})
        assert editor.save_button.isEnabled()


def test_a_typed_name_outlasts_a_change_of_model(opened):
    editor = opened("ludo")
    fill(editor, name="Old Faithful")
    assert editor.form.error("melee_damage") == ""
    choose(editor.start, "Longbow")
    assert (editor.sheet()["name"], editor.sheet()["ammo_type"]) == ("Old Faithful", "Arrows")
    choose(editor.start, "Nothing")
    assert (editor.form.sheet()["ranged_damage"], editor.save_button.isEnabled()) == ("", False)


@pytest.mark.parametrize(
    ("system", "wrong", "key", "cause", "right"),
    [
        ("ludo", {"melee_damage": "4d6d1"}, "melee_damage", "“d1”", {"melee_damage": "4d6kh3"}),
        ("ludo", {"melee_damage": "d4", "thrown_damage": "d4"}, "thrown_range", "needs this", {"thrown_range": 3}),
        ("ludo", {"ranged_damage": "d6", "ranged_range": 4}, "ammo_type", "ammo-less", {"traits": ["ammo-less"]}),
        ("land-around", {"detriment": "Slashng 2"}, "detriment", "did you mean", {"detriment": "slashing 2"}),
        ("secret-wars", {"damage": "d6", "critical": "1d6+"}, "critical", "should follow", {"critical": "1d6+1"}),
    ],
)
def test_it_checks_as_one_types(qtbot, opened, system, wrong, key, cause, right):
    editor = opened(system)
    fill(editor, name="Oddity", **wrong)
    assert cause in editor.form.error(key)
    qtbot.keyClick(editor.form.editors["name"].widget, Key.Key_Return)
    assert (editor.isVisible(), editor.save_button.isEnabled()) == (True, False)
    fill(editor, **right)
    assert (editor.form.error(key), editor.save_button.isEnabled()) == ("", True)


def test_the_name_is_needed_and_a_bundled_one_is_pointed_out(opened):
    editor = opened("secret-wars")
    fill(editor, damage="1d4")
    assert (editor.warning.text(), editor.save_button.isEnabled()) == ("Give it a name.", False)
    fill(editor, name="knife")
    assert (editor.warning.text(), editor.save_button.isEnabled()) == ("This takes the place of the Knife.", True)


def test_the_curve_follows_the_dice(opened, monkeypatch):
    editor, curves = opened("secret-wars"), []
    draw = editor.chart.show_damage
    monkeypatch.setattr(editor.chart, "show_damage", lambda chances: (curves.append(chances), draw(chances)))
    fill(editor, damage="2d6", critical="1d4")
    assert [chance * 36 for _, chance in sorted(curves[-1].items())] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    choose(editor.uses, "Critical hit: 2d6+1d4")
    assert editor.spread.text() == "From 3 to 16, 9.5 on average, before any bonus."
    fill(editor, damage="2d")
    assert curves[-1] == {}


def test_dice_too_large_for_a_curve_can_still_be_saved(opened):
    editor = opened("land-around")
    editor.form.set_sheet({"name": "Meteor", "damage": "900d1000"})
    assert ("too large" in editor.spread.text(), editor.save_button.isEnabled()) == (True, True)


def test_a_damaged_weapon_of_the_library_is_not_offered(qapp):
    def look(editor):
        assert (editor.start.findText("Sabre"), editor.start.findText("Foil") > 0) == (-1, True)

    sheets, library_controller = [{"name": "Sabre", "range": "n/a"}, {"name": "Foil"}], LibraryController()
    library_controller.put([LibraryEntry("secret-wars", "weapon", sheet) for sheet in sheets], "add")
    with answering(look):
        edit_weapon(playing("secret-wars"), library_controller, None)


@pytest.mark.parametrize("system", GAMES)
def test_it_fits_a_small_screen(opened, system):
    editor = opened(system)
    fill(editor, **EVERYTHING[system], name="W" * 81)
    QApplication.processEvents()
    assert "at most 80" in editor.form.error("name")
    assert (editor.width() <= 1280, editor.height() <= 680) == (True, True)


@pytest.mark.parametrize("kept", [True, False])
@pytest.mark.parametrize("system", GAMES)
def test_a_new_weapon_joins_the_fight_in_one_step_and_the_library_if_wanted(qapp, system, kept):
    def make(editor):
        fill(editor, name="Oddity", **EVERYTHING[system])
        if not kept:
            tick(editor.keep)
        click(editor.save_button)

    controller, library_controller, sheet = (
        playing(system),
        LibraryController(),
        EVERYTHING[system] | {"name": "Oddity"},
    )
    with answering(make):
        edit_weapon(controller, library_controller, None)
    shelved = [sheet_of(weapon) for weapon in library_controller.armoury(controller.game)]
    assert (sheet_of(controller.fight.weapon("Oddity")), shelved) == (sheet, [sheet] * kept)
    controller.stack.undo()
    assert controller.fight.armoury == controller.game.weapons


def test_saving_a_weapon_untouched_is_no_step(qapp):
    controller = playing("secret-wars")
    sample = next(weapon for weapon in controller.game.weapons if weapon.sample)
    with answering(lambda editor: click(editor.save_button)):
        edit_weapon(controller, LibraryController(), None, sample.name)
    assert controller.stack.count() == 0


def test_figures_that_its_carrier_could_not_use_are_refused_in_the_editor(qapp):
    def change(editor):
        fill(editor, level=9)
        click(editor.save_button)
        assert ("Ann could not carry that" in editor.form.error(), editor.isVisible()) == (True, True)

    controller = playing("ludo")
    controller.submit(Edit(target=controller.fight.fighters[0].id, changes={"weapons": ["Dagger"]}))
    with answering(change):
        edit_weapon(controller, LibraryController(), None, "Dagger")
    assert controller.fight.weapon("Dagger").level == 1
