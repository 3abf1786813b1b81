"""What macOS and small screens need of the window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QFileOpenEvent, QFont
from PySide6.QtWidgets import QWidget

from fracas_ui.platform import keys, screens, theme
from fracas_ui.platform.documents import Documents

FIGHT = 'system = "land-around"\ncombatant = [{ name = "Walkabout" }, { name = "Bob" }, { name = "Cy" }]'


@pytest.mark.parametrize("mac", [True, False])
def test_a_mac_binds_no_hint_and_deletes_with_backspace(new_gm, monkeypatch, mac):
    monkeypatch.setattr(keys, "IS_MAC", mac)
    gm = new_gm()
    gm.start(FIGHT)
    actions = [each for menu in gm.window.menus.menus.values() for each in menu.actions()]
    assert any("\t" in each.text() for each in actions) != mac
    gm.space.stage.setFocus()
    gm.key("Backspace")
    assert len(gm.fight.fighters) == (2 if mac else 3)


def test_only_about_and_quit_move_to_a_macs_own_menu(gm):
    gm.start(FIGHT)
    actions = [each for menu in gm.window.menus.menus.values() for each in menu.actions() if not each.isSeparator()]
    assert [each.text() for each in actions if each.menuRole() != QAction.MenuRole.NoRole] == ["Quit", "About Fracas"]


def test_lists_and_menus_have_our_font_where_the_system_gives_them_its_own(gm, qapp, monkeypatch):
    def set_style_sheet(sheet, real=qapp.setStyleSheet):
        real(sheet)
        qapp.setFont(QFont("Serif", 7), "QAbstractItemView")

    with monkeypatch.context() as patch:
        patch.setattr(qapp, "setStyleSheet", set_style_sheet)
        theme.apply(qapp, "dark")
    assert qapp.font("QAbstractItemView") == qapp.font()


def test_files_that_a_mac_sends_wait_for_the_window(qapp):
    documents, opened = Documents(), []
    assert documents.hear(QFileOpenEvent("early.fracas"))
    documents.open_with(opened.append)
    assert documents.hear(QFileOpenEvent("late.toml"))
    assert opened == [Path("early.fracas"), Path("late.toml")]


def test_a_window_is_fitted_to_its_screen_with_its_frame_and_then_left_alone(qtbot):
    qtbot.addWidget(widget := QWidget())
    room = widget.screen().availableGeometry()
    widget.setGeometry(90, 0, 300, room.height())
    widget.show()
    screens.keep_on_screen(window := widget.windowHandle())
    assert room.contains(window.frameGeometry())
    assert (window.x(), window.width()) == (90, 300)
    window.setPosition(-100, 50)
    screens.keep_on_screen(window)
    assert window.x() < 0


def test_on_wayland_the_player_screen_fills_the_other_screen_and_hands_the_keyboard_back(qtbot, qapp, monkeypatch):
    class OnAnotherScreen(QWidget):
        def screen(self):
            return None

    monkeypatch.setattr(screens, "_is_wayland", lambda: True)
    qtbot.addWidget(gm_window := OnAnotherScreen())
    qtbot.addWidget(players := QWidget())
    gm_window.show()
    screens.send_to_other_screen(players, gm_window)
    players.show()
    assert players.isFullScreen()
    for dialogs in (1, 0):  # the second time, the GM has clicked it
        qapp.sendEvent(players, QEvent(QEvent.Type.WindowActivate))
        assert len(gm_window.findChildren(QWidget)) == dialogs
        qtbot.waitUntil(lambda: not gm_window.findChildren(QWidget))
