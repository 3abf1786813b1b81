"""Seeded clicks and keys in no sensible order. Any exception in a slot, or any Qt warning, fails the test."""

import os
from random import Random

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QDialog, QMenu, QWidget

from fracas.games import GAMES
from fracas_ui.models.fighters import FighterModel, health_figure
from fracas_ui.player_screen.screen import PlayerScreen
from support.gm import CTRL, LEFT, PLAIN, SHIFT, settle

SEEDS = range(int(os.environ.get("FRACAS_RANDOM_SEEDS", "1")))
KEYS = ["Return"] * 12 + [*"AATTTWXEEMFRIOC123-+", "Esc", "Esc", "Space", "Right", "Down", "Tab", "Del", "Ctrl+Return"]
KEYS += [*"0DGLVB", "Shift+I", "Shift+Space", "Ctrl+G", "Ctrl+Shift+X", "Ctrl+Shift+M", "Left", "Up"]
KEYS += ["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+D", "Ctrl+Shift+A", "Ctrl+1", "Alt+Down"]
# These wait in an event loop of their own, start other processes, or change the whole application.
LEFT_OUT = ("Open…", "Save", "New session", "Import", "Export", "Quit", "New weapon", "Theme", " text")
LEFT_OUT += (
    "Next session",
    "After the fight",
    "Compare",
    "Library",
    "Paste",
    "Put a picture",
    "Edit…",
    "New…",
    "to the list (add",
    "to the list (duplicate",
)


class Strays(QObject):
    """A widget that is shown before it has a parent flashes up as a window of its own."""

    def __init__(self):
        super().__init__()
        self.seen = []

    def eventFilter(self, watched, event):
        stray = isinstance(watched, QWidget) and event.type() == QEvent.Type.Show and watched.isWindow()
        if stray and not isinstance(watched, QDialog | QMenu | PlayerScreen) and watched.parentWidget() is None:
            self.seen.append(repr(watched))
        return False


@pytest.mark.parametrize("game", GAMES)
def test_no_widget_flashes_up_as_a_window(gm, game):
    QApplication.instance().installEventFilter(strays := Strays())
    gm.example(game)
    gm.key(
        "Return", "Return", "Return", "Esc", "Ctrl+Shift+A", "Esc", "Ctrl+Shift+E", "Esc", "C", "Esc", "Ctrl+Shift+P"
    )
    QApplication.instance().removeEventFilter(strays)
    assert strays.seen == []


def click_or_drag_anywhere(gm, rng):
    """On the map, the board, the cards or the order, whichever are in sight."""
    views = [each for each in gm.space.tabs.findChildren(QAbstractScrollArea) if each.isVisible()]
    viewport = rng.choice([*views, *views, gm.space.roster]).viewport()
    start, end = (QPoint(rng.randrange(viewport.width()), rng.randrange(viewport.height())) for _ in range(2))
    if viewport.parent() is gm.space.roster or rng.random() < 0.5:  # a drag in the order waits in a loop of its own
        end = start
    modifier = rng.choice([PLAIN, PLAIN, PLAIN, CTRL, SHIFT])
    QTest.mousePress(viewport, LEFT, modifier, start)
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, modifier, end)


def act(gm, rng):
    luck = rng.random()
    if gm.dialog:
        gm.key(*rng.choice([["Return"], ["Esc"], ["Tab", "Space"], ["2"], ["Tab", "Down"], ["Return", "Esc"]]))
    elif luck < 0.2 or not gm.controller.is_open:
        offered = [each for each in gm.window.palette_entries() if not any(word in each.id for word in LEFT_OUT)]
        rng.choice(offered).run()
    elif luck < 0.3:
        click_or_drag_anywhere(gm, rng)
    elif luck < 0.4 and (bodies := gm.window.context.fight.bodies()):
        stage = gm.space.stage
        index = stage.model().index_of(rng.choice(bodies).id, stage.modelColumn())
        gm.click_at(stage.visualRect(index).center(), rng.choice([PLAIN, PLAIN, PLAIN, CTRL, SHIFT]))
    elif luck < 0.46 and (log := gm.space.log.model).rows:
        gm.click_in(gm.space.log.table, log.index(rng.randrange(len(log.rows)), 0))
    elif luck < 0.54:
        buttons = [each for each in gm.buttons() if gm.card.isAncestorOf(each) and each.isEnabled()]
        if buttons := [each for each in buttons if not each.text().startswith(LEFT_OUT)]:
            gm.click(rng.choice(buttons))
    elif not getattr(gm.window.focusWidget(), "menu", lambda: None)():
        gm.key(rng.choice(KEYS))
    else:
        gm.key("Esc")
    settle()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_done_the_views_show_the_fight_and_undoing_gives_the_start(gm, game, seed, monkeypatch):
    monkeypatch.setattr(QDialog, "exec", lambda _: 0)  # one that would wait in a loop of its own is cancelled
    rng = Random(f"{game} {seed}")
    gm.example(game, (seed + 1) % len(GAMES[game].examples()))
    for _ in range(250):
        act(gm, rng)
        if gm.controller.is_open:
            shown = gm.controller.shown
            for model in gm.space.findChildren(FighterModel):
                assert [(row.name, row.health) for row in model.rows] == [
                    (each.name, health_figure(each)) for each in shown.order
                ]
            assert gm.controller.stack.index() == gm.controller.encounter.history.cursor
    for encounter in gm.controller.session.encounters:
        gm.controller.switch(encounter.id)
        gm.controller.stack.setIndex(0)
        assert gm.window.context.fight == encounter.history.start
