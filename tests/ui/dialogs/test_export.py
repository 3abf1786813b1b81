import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from fracas.formats.export import render
from fracas.session.session import Session
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.export import FOR_PLAYERS, PREVIEW_ENTRIES, ExportDialog, copy_for_chat
from support.logs import END, alley, hit

LEFT = Qt.MouseButton.LeftButton


def controlling(*encounters):
    controller = Controller()
    controller.load(Session(*encounters))
    return controller


@pytest.fixture
def encounters():
    return [alley(hit("Ann", "Bob", 5), END, END, hit("Lord Vex", "Ann", 3)), alley(END, title="=1+1 <b>Ñu</b>")]


@pytest.fixture
def opened(qtbot):
    """By a GM whose last export was of the full log."""
    FOR_PLAYERS.set(False)

    def open_on(*encounters):
        dialog = ExportDialog(controlling(*encounters), None)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return open_on


def choose(qtbot, box, row):
    while box.currentIndex() < row:
        qtbot.keyClick(box, Qt.Key.Key_Down)


def save_as(qtbot, dialog, path):
    """Click Save, and type a name in the file chooser; or with no name, cancel. Gives the name that was offered."""
    offered = []

    def answer():
        chooser = QApplication.activeModalWidget()
        field = chooser.findChild(QLineEdit, "fileNameEdit")
        offered.append(field.text())
        field.setText(str(path or ""))
        qtbot.keyClick(field, Qt.Key.Key_Return if path else Qt.Key.Key_Escape)

    QTimer.singleShot(0, answer)
    qtbot.mouseClick(dialog.save_button, LEFT)
    return offered[0]


def test_the_preview_and_the_copy_follow_the_choices(qtbot, opened, encounters):
    dialog = opened(*encounters)
    assert dialog.preview.text.toPlainText() == render(encounters[:1], "md")
    assert dialog.preview.text.lineWrapMode().name == "WidgetWidth"
    choose(qtbot, dialog.format, 1)
    assert dialog.preview.text.lineWrapMode().name == "NoWrap"  # its columns are lined up
    choose(qtbot, dialog.scope, 1)
    for box in (dialog.brief, dialog.players):
        qtbot.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))
    qtbot.mouseClick(dialog.copy_button, LEFT)
    wanted = render(encounters, "txt", brief=True, players=True)
    assert dialog.preview.text.toPlainText() == QApplication.clipboard().text() == wanted
    assert not dialog.extent.isVisible()


def test_the_players_get_the_recap_in_any_format_that_has_one(qtbot, opened, encounters):
    dialog = opened(*encounters)
    qtbot.mouseClick(dialog.players, LEFT, pos=QPoint(8, dialog.players.height() // 2))
    assert dialog.preview.text.toPlainText() == render(encounters[:1], "md", players=True, recap=True)
    choose(qtbot, dialog.format, 5)
    assert not dialog.recap.isEnabled()
    assert dialog.preview.text.toPlainText() == render(encounters[:1], "json", players=True)
    qtbot.keyClick(dialog.format, Qt.Key.Key_Home)
    assert dialog.recap.isChecked()


def test_saving_adds_the_suffix(qtbot, opened, encounters, tmp_path):
    dialog = opened(*encounters)
    assert save_as(qtbot, dialog, tmp_path / "log") == "The alley.md"
    assert (tmp_path / "log.md").read_bytes() == render(encounters[:1], "md").encode()
    assert dialog.status.text() == "Saved as “log.md”."


def test_a_pdf_is_previewed_as_a_page_and_saved(qtbot, opened, encounters, tmp_path):
    dialog = opened(*encounters)
    choose(qtbot, dialog.format, 3)
    choose(qtbot, dialog.scope, 1)
    assert dialog.preview.page.isVisible()
    assert "=1+1 <b>Ñu</b>" in dialog.preview.page.toPlainText()
    assert not dialog.copy_button.isEnabled()
    save_as(qtbot, dialog, tmp_path / "log.pdf")
    assert (tmp_path / "log.pdf").read_bytes().startswith(b"%PDF")


def test_a_refused_or_cancelled_save_writes_nothing(qtbot, opened, encounters, tmp_path, monkeypatch):
    dialog = opened(*encounters)
    save_as(qtbot, dialog, None)
    assert dialog.status.text() == ""
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "gone" / "log.md"), ""))
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert "folder does not exist" in dialog.status.text()
    assert list(tmp_path.iterdir()) == []


def test_an_export_never_takes_a_session_s_name(qtbot, opened, encounters, tmp_path):
    dialog = opened(*encounters)
    dialog.players.setChecked(True)
    assert save_as(qtbot, dialog, tmp_path / "evening.fracas") == "The alley (recap).md"
    assert [path.name for path in tmp_path.iterdir()] == ["evening.fracas.md"]


def test_a_name_that_is_typed_with_another_format_s_suffix_gets_that_format(qtbot, opened, encounters, tmp_path):
    save_as(qtbot, opened(*encounters), tmp_path / "Recap.PDF")
    assert [(path.name, path.read_bytes()[:4]) for path in tmp_path.iterdir()] == [("Recap.PDF", b"%PDF")]


def test_a_long_log_is_previewed_in_part_and_copied_whole(qtbot, opened):
    dialog = opened(alley(*[END] * (PREVIEW_ENTRIES + 40)))
    assert dialog.preview.text.toPlainText().count("ends the turn") == PREVIEW_ENTRIES
    assert dialog.extent.isVisible()
    qtbot.mouseClick(dialog.copy_button, LEFT)
    assert QApplication.clipboard().text().count("ends the turn") == PREVIEW_ENTRIES + 40
    dialog.recap.click()
    assert not dialog.extent.isVisible()


def test_copy_for_chat_is_what_the_players_may_see(qapp, encounters):
    assert copy_for_chat(controlling(*encounters)).startswith("Copied")
    copied = qapp.clipboard().text()
    assert "- **Ann**: hits Bob for 5 (Cudgel)" in copied
    assert not any(part in copied for part in ("Vex", "|", "1d20"))
    assert "nothing was copied" in copy_for_chat(controlling(alley()))
    assert qapp.clipboard().text() == copied


def test_it_opens_as_it_was_left_so_that_a_second_export_tells_no_secret(opened, encounters):
    first = opened(*encounters)
    first.format.setCurrentIndex(first.format.findData("pdf"))
    first.players.click()
    again = opened(*encounters)
    assert (again.format.currentData(), again.players.isChecked(), again.recap.isChecked()) == ("pdf", True, True)


def test_the_first_export_is_the_players_recap(qtbot, encounters):
    qtbot.addWidget(dialog := ExportDialog(controlling(*encounters), None))
    assert dialog.preview.text.toPlainText() == render(encounters[:1], "md", players=True, recap=True)
