"""Making a map in the window, and keeping it."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication

from fracas.formats.export import page, scenes
from fracas.formats.export.accounting import accounts
from fracas.session import file, journal
from fracas_ui.platform import pdf
from support.gm import LEFT, PLAIN, SHIFT
from support.mapping import Hands

ROOM = """
system = "land-around"
title = "Room"
map = { width = 12, height = 8 }
combatant = [{ name = "Ana", at = [0, 0], weapons = ["Axe"] }, { name = "Bo", at = [5, 2] }, { name = "Off" }]
"""
BLUE = QColor("#2050d0")


@pytest.fixture
def hands(gm):
    gm.start(ROOM)
    return Hands(gm)


def picture(gm, name, width=400, height=200):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(BLUE)
    assert image.save(str(gm.folder / name))
    return gm.folder / name


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    point, copy = gm.window.rect().center(), Qt.DropAction.CopyAction
    QApplication.sendEvent(gm.window, QDragEnterEvent(QPointF(point), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(gm.window, QDropEvent(QPointF(point), copy, data, LEFT, PLAIN))


def is_blue(canvas, square):
    colour = canvas.viewport().grab().toImage().pixelColor(canvas.rect_of(square).center())
    return abs(colour.blue() - BLUE.blue()) < 12 and abs(colour.red() - BLUE.red()) < 12


def test_a_stroke_paints_walls_round_whoever_is_there_and_is_one_step(gm, hands):
    gm.press("Walls")
    hands.drag((5, 0), (5, 4))
    assert gm.fight.map.walls == ((5, 0), (5, 1), (5, 3), (5, 4))
    gm.press("Erase")
    hands.click((5, 1))
    assert (5, 1) not in gm.fight.map.walls
    gm.key("Esc", "Ctrl+Z", "Ctrl+Z")
    assert (hands.live.tool, gm.fight.map.walls) == ("play", ())


def test_walls_are_painted_by_keyboard(gm, hands):
    gm.do("Paint walls")
    gm.key("Right", "Shift+Down", "Right", "Space")
    assert gm.fight.map.walls == ((1, 0), (1, 1), (2, 1))


def test_a_smaller_map_keeps_everyone(gm, hands):
    gm.press("Put 1 more on the map")
    gm.do("Resize the map")
    gm.fill(Squares_across=4)
    gm.key("Return")
    assert gm.fight.map.width == 4
    assert all(gm.fight.map.holds(each.at) for each in gm.fight.fighters)


def test_the_wheel_zooms_about_the_pointer_and_the_middle_button_pans(gm, hands):
    live, point = hands.live, QPointF(hands.point((6, 4)))
    turn = QWheelEvent(
        point, point, QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    cell = live.cell
    QApplication.sendEvent(live.viewport(), turn)
    assert live.cell > 2 * cell
    assert live.rect_of((6, 4)).contains(point.toPoint())
    before = hands.point((7, 4))
    hands.pan((7, 4), (6, 4))
    assert hands.point((7, 4)) == before - QPoint(live.cell, 0)
    gm.press("Fit the map")
    assert live.cell == cell


@pytest.mark.parametrize("name", ["cave.png", "cave.JPG", "cave.webp"])
def test_a_dropped_picture_goes_under_the_grid_and_survives_a_crash(gm, hands, name):
    drop(gm, picture(gm, name))
    gm.fill(Squares_across=20)
    gm.key("Return")
    assert (gm.fight.map.width, gm.fight.map.height) == (20, 10)
    assert is_blue(hands.live, (19, 9))
    recovered = journal.recover(journal.journals()[0]).session
    assert list(file.decode(file.encode(recovered)).pictures.values()) == [(gm.folder / name).read_bytes()]
    gm.key("Ctrl+Z")
    assert not is_blue(hands.live, (11, 7))


def test_a_picture_that_is_too_large_or_broken_is_refused_with_the_cause(gm, hands):
    cut, half = picture(gm, "cut.png"), picture(gm, "half.jpg")
    cut.write_bytes(cut.read_bytes()[:200])
    half.write_bytes(half.read_bytes()[:-500])
    (text := gm.folder / "text.png").write_text("hello", encoding="utf-8")
    causes = {picture(gm, "wide.png", 8001, 2): "8,001 by 2 pixels", cut: "damaged", text: "not a PNG", half: "damaged"}
    for path, cause in causes.items():
        drop(gm, path)
        assert path.name in gm.reads()
        assert cause in gm.reads()
    assert (gm.dialog, gm.log, gm.controller.session.pictures) == (None, [], {})


def test_an_encounter_file_plays_without_a_picture_that_cannot_be_shown_and_says_why(gm):
    picture(gm, "wide.png", 8001, 2)
    gm.start(ROOM.replace("height = 8", 'height = 8, picture = "wide.png"'))
    assert "8,001 by 2 pixels" in gm.space.map_tab.panel.hint.text()
    assert not is_blue(Hands(gm).live, (6, 0))


def test_the_library_keeps_a_map_with_its_picture(gm, hands):
    drop(gm, picture(gm, "cave.png"))
    gm.key("Return")
    hands.drag("Bo", (7, 3), modifier=SHIFT)
    gm.do("Keep the encounter")
    kept = gm.fight.map
    gm.controller.mark_saved()
    gm.do("New session")
    gm.key("Ctrl+L")
    gm.type("Room")
    gm.key("Return")
    assert (gm.fight.map, gm.who("Bo").at) == (kept, (7, 3))
    assert is_blue(hands.live, (11, 5))


def test_a_marker_that_is_renamed_is_still_one_marker(gm):
    gm.start(ROOM + 'marker = [{ name = "Well", at = [3, 3], hidden = true }]')
    gm.choose(Hands(gm).right_click((3, 3)), "Change Well")
    gm.fill(Name="Shaft")
    gm.key("Return")
    assert [(each.name, each.at, each.hidden) for each in gm.fight.markers] == [("Shaft", (3, 3), True)]
    gm.key("Ctrl+Z")
    assert [each.name for each in gm.fight.markers] == ["Well"]


def test_a_marker_is_put_down_and_taken_up_from_a_squares_menu(gm, hands):
    gm.choose(hands.right_click((3, 3)), "Put a marker here")
    gm.fill(Name="Well")
    gm.key("Return")
    assert [(each.name, each.at) for each in hands.live.view.markers] == [("Well", (3, 3))]
    gm.choose(hands.right_click((3, 3)), "Remove Well")
    gm.choose(hands.right_click((3, 3)), "Put Off here")
    assert (gm.fight.markers, gm.who("Off").at) == ((), (3, 3))


@pytest.mark.parametrize(("name", "kind"), [("cave.png", "png"), ("cave.jpg", "jpeg")])
def test_the_recap_has_the_picture_under_its_map_and_nowhere_else(gm, name, kind):
    picture(gm, name, 400, 400)
    gm.start(ROOM.replace("height = 8", f'height = 8, picture = "{name}", picture_width = 20'))
    gm.key("E")
    (account,) = accounts([gm.controller.encounter], players=True, recap=True)
    assert page.html([account]).count(f'href="data:image/{kind};base64,') == 1
    paper = QImage(720, 400, QImage.Format.Format_RGB32)
    paper.fill(Qt.GlobalColor.white)
    with QPainter(paper) as painter:
        pdf.paint(painter, scenes.standing(account))
    inside, beside, below = (paper.pixelColor(*point) for point in ((385, 250), (410, 250), (385, 280)))
    assert abs(inside.red() - BLUE.red()) < 9
    assert beside == below == QColor("white")


def test_a_picture_that_ends_within_the_last_row_leaves_no_blank_strip(gm):
    picture(gm, "cave.png", 1200, 720)
    gm.start(ROOM.replace("height = 8", 'height = 8, picture = "cave.png", picture_width = 12'))
    assert is_blue(Hands(gm).live, (11, 7))
