"""Themes, sizes, names for screen readers, and the table of actions."""

import gc
import sys
from collections import Counter

import pytest
from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSplitter,
    QWidget,
)

from fracas.games import GAMES
from fracas.games.ludo.movement import Move
from fracas_ui.games.ludo.inks import BADGES, ink_on
from fracas_ui.platform import theme
from fracas_ui.platform.settings import ANIMATIONS
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.menus import key_of
from fracas_ui.widgets.rich import RichText
from support.evenings import AWKWARD
from support.gm import settle

each_game = pytest.mark.parametrize("game", GAMES)
LONG = "Wilhelmina Montgomery-Featherstonehaugh of the Outer Marches, the Unready"


def luminance(colour):
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", ["light", "dark"])
def test_text_has_a_contrast_of_four_and_a_half_or_better(name):
    colours = theme.named(name)
    inks = (colours.text, colours.muted, colours.accent, colours.good, colours.warning, colours.danger)
    pairs = [
        (ink, ground) for ink in inks for ground in (colours.window, colours.base, colours.raised, colours.selected)
    ]
    pairs += [(colours.on_accent, ground) for ground in inks[2:]]
    pairs += [(ink_on(colour), badge.colour) for colour, badge in BADGES.items()]
    pairs += [(Badge(side, 0).ink, side) for side in colours.sides] + [(side, colours.window) for side in colours.sides]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("name", ["light", "dark"])
def test_a_disabled_button_is_plainly_fainter_and_can_still_be_read(name):
    colours = theme.named(name)
    assert 2.5 < contrast(colours.disabled, colours.window) < contrast(colours.text, colours.window) / 3


def test_parties_differ_by_shape():
    assert len({badge.shape for badge in BADGES.values()}) == len(BADGES)


def crowd(game, name=LONG):
    key, count = GAMES[game].fighter_key, min(40, GAMES[game].fight_type.most)
    weapons = [weapon.name for weapon in sorted(GAMES[game].weapons, key=lambda each: -len(each.name))[:2]]
    own = "pieces = [{{ space = {0} }}]" if game == "ludo" else 'side = "{1} {0}"'
    return f'system = "{game}"\ntitle = "{name}"\n' + "".join(
        f'[[{key}]]\nname = "{name} {n}"\nweapons = {weapons}\n{own.format(n % 4, name)}\n' for n in range(count)
    )


def cut_off(top):
    """The pages that are wider than the room that they scroll in."""
    areas = (each for each in top.findChildren(QScrollArea) if each.isVisible())
    return [each.widget() for each in areas if each.widget().width() > each.viewport().width()]


@each_game
@pytest.mark.parametrize("text_size", [100, 160])
def test_a_crowd_with_long_names_fits_1280_by_720(gm, game, text_size):
    gm.window.restyle(text_size=text_size)
    gm.start(crowd(game))
    for keys in (["T"], ["Return"], ["-"], ["Esc", "C"], ["Esc", "Ctrl+2"], ["Ctrl+3"], ["Ctrl+1", "E"]):
        gm.key(*keys)
        assert gm.window.size() == QSize(1280, 720), keys
        assert cut_off(gm.window) == [], keys
    gm.key("Esc")
    for key in ("Ctrl+Shift+E", "Ctrl+Shift+N", "Ctrl+Shift+A", "Ctrl+K", "F1"):
        gm.key(key)
        assert QSize(1280, 700).expandedTo(gm.dialog.size()) == QSize(1280, 700), key
        assert cut_off(gm.dialog) == [], key
        gm.key("Esc")


def unnamed(top):
    controls = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)
    for widget in top.findChildren(QWidget):
        part_of_another = isinstance(widget.parent(), controls) or isinstance(widget, QHeaderView)
        if widget.isVisible() and isinstance(widget, controls) and not part_of_another:
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            if not (widget.accessibleName() or text):
                yield widget


@each_game
def test_every_control_has_a_name(gm, game):
    gm.example(game)
    gm.key("Return")
    assert list(unnamed(gm.window)) == []
    gm.key("Return", "Esc")
    for key in ("Ctrl+2", "Ctrl+3", "Ctrl+F", "Esc", "Ctrl+Shift+E", "Esc", "Ctrl+1", "C", "Esc", "-", "Esc", "Ctrl+K"):
        gm.key(key)
        assert list(unnamed(gm.front())) == [], key


def test_each_piece_has_a_name(gm):
    gm.example("ludo", 1)
    pieces = gm.space.stage.model()
    assert (
        pieces.index_of(gm.body("Yellow 3").id).data(Qt.ItemDataRole.AccessibleTextRole)
        == "Yellow 3, space 41, facing forward, Prone"
    )


@each_game
def test_a_name_stays_text_in_every_label(gm, game):
    gm.start(crowd(game, AWKWARD))
    for key in ("Return", "Return", "Esc", "-", "Esc", "Ctrl+Shift+A"):
        gm.key(key)
        marked = [each for each in gm.front().findChildren(QLabel) if "<b>" in each.text()]
        assert marked
        assert {each.textFormat().name for each in marked} == {"PlainText"}
    assert AWKWARD in gm.card.result.details.toPlainText()


@each_game
def test_no_two_actions_share_a_key_and_the_sheet_lists_them_all(gm, game):
    gm.example(game)
    items = [part for menu in gm.window.menus.menus.values() for part in menu.parts if isinstance(part, QAction)]
    keys = Counter(key for item in items for key in {key_of(item), *(each.toString() for each in item.shortcuts())})
    assert [key for key, count in keys.items() if key and count > 1] == []
    gm.key("F1")
    assert {key_of(item) for item in items if key_of(item)} <= set(gm.reads().splitlines())


def test_the_palette_finds_actions_combatants_and_weapons(gm):
    gm.example("secret-wars")
    gm.do("werew")
    gm.do("shotgun")
    assert (gm.card.attack.proposal.deed.target, gm.card.attack.proposal.deed.weapon) == (
        gm.who("Werewolf").id,
        "Shotgun",
    )
    gm.do("halberd")
    assert gm.space.armoury.isVisible()
    assert gm.space.armoury.page.weapons.current == "Halberd"
    gm.do("turn end")
    assert gm.log == ["Agent Voss ends the turn"]
    gm.key("Ctrl+K")
    gm.type("zzz")
    gm.key("Return")
    assert gm.dialog.model.rowCount() == 0


def test_the_palette_gets_the_keys_that_were_on_their_way_to_the_window(gm):
    gm.example("secret-wars")
    gm.do("turn end")
    window, log = gm.window.windowHandle(), gm.log
    QTest.keyClick(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    for letter in "ye":
        QTest.keyClick(window, letter)
    assert gm.dialog.search.text() == "ye"
    for key in (Qt.Key.Key_Z, Qt.Key.Key_Z, Qt.Key.Key_N):
        QTest.keyClick(window, key, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(window, Qt.Key.Key_Escape)
    assert (gm.dialog, gm.log) == (None, log)


def test_the_theme_the_text_size_and_the_layout_are_remembered_and_reset(gm, new_gm, qapp):
    gm.example("ludo")
    small = gm.space.top_bar.title.fontMetrics().height()
    columns = gm.space.findChild(QSplitter, "layout/columns")
    usual = columns.sizes()
    gm.do("theme dark")
    gm.key("Ctrl+=", "Ctrl+=")
    assert gm.space.top_bar.title.fontMetrics().height() > small
    assert gm.window.grab().toImage().pixelColor(2, 400) == QColor(theme.named("dark").window)
    gm.key("Ctrl+0")
    columns.moveSplitter(usual[0] + 60, 1)

    theme.apply(qapp, "light")
    later = new_gm()
    later.window.restyle()
    later.example("ludo")
    columns = later.space.findChild(QSplitter, "layout/columns")
    assert (theme.colours().name, columns.sizes()[0]) == ("dark", usual[0] + 60)
    later.do("reset the layout")
    assert columns.sizes() == usual


@pytest.mark.parametrize("animated", [True, False])
def test_a_move_is_animated_unless_turned_off_and_input_never_waits(gm, dice, animated):
    gm.example("ludo")
    if not animated:
        gm.do("animations")
    assert ANIMATIONS.get() == animated
    dice += [2]
    gm.key("M")
    board = gm.space.stage
    gm.controller.submit(Move(by=gm.body("Red 1").id))
    row = board.pieces.rows[0]
    assert (board.spot_of(row) != row.spot) == animated
    assert board.indexAt(gm.space_of(3)).row() == 0


@each_game
def test_every_model_meets_the_model_tester(gm, qtmodeltester, game):
    gm.example(game)
    gm.key("Return", "Return", "Return", "E", "Ctrl+Z")
    gm.space.tabs.setCurrentWidget(gm.space.armoury)
    views = [view for view in gm.window.findChildren(QAbstractItemView) if not isinstance(view, QHeaderView)]
    models = {type(view.model()).__name__: view.model() for view in views}
    assert {"OrderModel", "LogModel", "EncounterModel", "WeaponSearch"} <= set(models)
    for model in (*models.values(), gm.space.armoury.page.model):
        qtmodeltester.check(model)


def test_a_change_of_theme_survives_widgets_that_are_garbage(gm):
    class Collector(QWidget):
        def changeEvent(self, event):
            if event.type() == QEvent.Type.StyleChange:
                gc.collect()

    collector = Collector()
    collector.ensurePolished()
    for _ in range(30):
        garbage = QWidget()
        garbage.itself = garbage
        garbage.ensurePolished()
    del garbage
    gm.do("theme dark")
    assert theme.colours().name == "dark"


@each_game
def test_every_menu_fits_a_laptops_screen(gm, game):
    gm.example(game, 1)
    heights = {menu.name: menu.sizeHint().height() for menu in gm.window.menus.menus.values()}
    assert {name: height for name, height in heights.items() if height > 640} == {}


def test_in_a_low_window_the_forecast_makes_room_for_the_attack_card(gm):
    gm.window.resize(1280, 720)
    gm.example("ludo")
    gm.pick("Red 1", "Blue 1")
    assert (gm.space.forecast.isVisible(), gm.space.forecast.details.isVisible()) == (True, False)
    gm.key("Esc")
    assert gm.space.forecast.details.isVisible()


RESERVES = (
    'system = "land-around"\n'
    + "".join(f'[[combatant]]\nname = "{name}"\nside = "{name}s"\nweapons = ["Axe"]\n' for name in ("Ann", "Orc"))
    + "".join(
        f'[[combatant]]\nname = "{name}"\nside = "Orcs"\nreserve = true\n' for name in ("Bat", "Imp", "Rat", "Warg")
    )
)


def test_a_window_built_before_the_style_sheet_looks_the_same(new_gm, qapp, qtbot):
    def built(sheet_waits):
        gm = new_gm()
        gc.collect()
        qapp.setStyleSheet("")
        qapp.setProperty("theme", None)
        theme.apply(qapp, "light", sheet_waits=sheet_waits)
        gm.start(RESERVES)
        assert bool(qapp.styleSheet()) is not sheet_waits
        gc.collect()
        theme.finish()
        qtbot.waitUntil(lambda: not any(each.isActive() for each in gm.window.findChildren(QTimer)))
        settle()
        return gm.window

    usual, late = built(sheet_waits=False).grab().toImage(), built(sheet_waits=True)
    qtbot.waitUntil(lambda: late.grab().toImage() == usual)  # its scroll bars settle in several steps


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("number", "keys"), [(0, ""), (1, "YT")])
def test_the_views_of_a_closed_encounter_raise_nothing_at_a_new_look(gm, game, number, keys):
    """PySide hides an exception that is raised while Qt restyles, and then frees a method that is still in use."""

    def watch(frame, event, argument):
        if event == "exception" and frame.f_code.co_name == "changeEvent":
            raised.append(argument[1])
        return watch

    gm.example(game, number)
    gm.key(*keys)
    gm.controller.mark_saved()
    gm.do("new session")
    raised, before = [], sys.gettrace()
    sys.settrace(watch)
    try:
        gm.window.restyle("dark", 120)
    finally:
        sys.settrace(before)
    assert (theme.colours().name, raised) == ("dark", [])


def test_text_that_was_out_of_sight_takes_the_theme_when_it_is_shown(qtbot, qapp, new_gm):
    text = RichText("Some text")
    qtbot.addWidget(text)
    text.write(lambda: theme.colours().name)
    theme.apply(qapp, "dark")
    text.show()
    assert text.toPlainText() == "dark"
