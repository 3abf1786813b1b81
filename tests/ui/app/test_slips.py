"""A slip of the hand loses nothing, and never changes what it was not aimed at."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from fracas.narration.log_text import log_line
from fracas_ui.widgets.files import ask_open_path, ask_save_path
from support.gm import LEFT, settle
from support.library import answering, file_named

NO_KEY = Qt.KeyboardModifier.NoModifier


def test_an_edit_left_open_never_lands_in_another_encounter(gm):
    gm.example("land-around")
    gm.example("secret-wars")
    gm.space.roster.setFocus()
    gm.space.roster.edit(gm.space.roster.model().index(1, 0))
    gm.type("99")
    gm.controller.switch(gm.controller.session.encounters[0].id)
    settle()
    assert gm.log == []


def test_an_attack_that_waits_for_dice_survives_other_clicks_and_keys(gm):
    gm.example("land-around")
    gm.do("everyone rolls real dice")
    gm.pick("Rider")
    gm.key("Return")
    assert "Ailín → Rider, Axe" in gm.reads()
    gm.type("19")
    gm.pick("Raider 1")
    gm.press("End turn")
    assert gm.notices == ["The card is waiting for an answer. Give it one, or press Esc to cancel."]
    gm.key("Return")
    gm.type("3")
    gm.key("Return")
    assert gm.log[1:] == ["Ailín hits Rider for 3"]


def test_undo_takes_back_only_the_attack_that_waits(gm):
    gm.example("land-around")
    gm.do("everyone rolls real dice")
    gm.key("Return", "Return")
    gm.press("Undo")
    assert (gm.controller.pending, gm.log) == (None, ["Everyone rolls real dice"])


@pytest.mark.parametrize(("damage", "hp"), [(0, 60), (4, 6)])
def test_a_new_maximum_heals_only_the_unhurt(gm, damage, hp):
    gm.example("land-around")
    gm.type(f"-{damage}")
    gm.key("Return", "Ctrl+Shift+E")
    gm.fill(Max_HP=60)  # on the way, the field holds a 6
    gm.key("Return")
    assert (gm.who("Ailín").hp, gm.who("Ailín").max_hp) == (hp, 60)


def test_undoing_the_addition_of_a_played_encounter_asks_first(gm):
    gm.example("ludo")
    gm.key("E")
    with answering(lambda box: box.reject()):
        gm.menu("Encounter", "Undo a change to the list (add")
    assert gm.log == ["Red ends the turn"]


def test_a_name_typed_without_its_suffix_replaces_nothing_unasked(gm):
    gm.example("ludo")
    (mine := gm.folder / "act 1.5.toml").write_text("mine")
    with answering(file_named(gm.folder / "act 1.5"), lambda box: box.reject()):
        gm.menu("File", "Export as an encounter file", "As it stands")
    assert mine.read_text() == "mine"


def test_keys_in_the_list_of_encounters_do_not_reach_the_fight(gm):
    gm.example("ludo")
    gm.example("land-around")
    gm.key("T")
    gm.space.encounters.table.setFocus()
    gm.key("Del", "Up", "Return")
    assert gm.controller.game.id == "ludo"
    assert [each.history.steps for each in gm.controller.session.encounters] == [[], []]


def test_the_wheel_scrolls_past_a_ruling(gm):
    gm.example("ludo")
    gm.key("Ctrl+3")
    for name in ("Stun contest after", "Wake after skipped turns (0: never)"):
        for turn in (120, -120):
            wheel = (QPointF(5, 5), QPointF(), QPoint(), QPoint(0, turn), Qt.MouseButton.NoButton, NO_KEY)
            QApplication.sendEvent(gm.field(name), QWheelEvent(*wheel, Qt.ScrollPhase.NoScrollPhase, False))
    assert gm.log == []


def test_a_double_click_on_an_enemy_keeps_it_as_the_target_and_says_why_it_did_not_turn(gm):
    gm.example("ludo")
    gm.pick("Red 1", "Blue 1")
    QTest.mouseDClick(gm.space.stage.viewport(), LEFT, pos=gm.place_of("Blue 1"))
    QTest.mouseRelease(gm.space.stage.viewport(), LEFT, pos=gm.place_of("Blue 1"))
    assert gm.card.proposing
    assert gm.notices == ["It is Red's turn, not Blue's."]


def test_a_throw_is_the_default_only_when_nothing_else_reaches(gm):
    parties = (("Red", '["Axe", "Longbow"]', 1), ("Blue", "[]", 3))
    sheets = (f'[[party]]\nname = "{n}"\nweapons = {arms}\npieces = [{{ space = {at} }}]\n' for n, arms, at in parties)
    gm.start('system = "ludo"\n' + "".join(sheets))
    gm.pick("Red 1", "Blue 1")
    assert gm.card.attack.proposal.deed.weapon == "Longbow"


def test_the_card_names_every_rule_that_an_override_would_break(gm):
    gm.example("ludo")
    gm.pick("Red 1")
    gm.key("F")
    gm.pick("Blue 1")
    gm.press("War-Sword")
    reasons = gm.card.attack.reason.text()
    gm.key("Ctrl+Return")
    assert len(gm.controller.encounter.history.log[-1].overridden) == 2
    assert reasons == " ".join(gm.controller.encounter.history.log[-1].overridden)


@pytest.mark.parametrize(
    ("ticks", "faces"),
    [
        (["Cultist 2"], {"Werewolf": 6, "Cultist 1": 17}),
        (["Cultist 1"], {"Werewolf": 6, "Cultist 2": 1}),
        (["Cultist 1", "Agent Okafor"], {"Werewolf": 6, "Cultist 2": 1, "Agent Okafor": 17}),
    ],
)
def test_each_target_of_an_amended_blast_keeps_its_own_die(gm, dice, ticks, faces):
    gm.example("secret-wars")
    gm.pick("Werewolf")
    gm.press("Shotgun")
    gm.select("Cultist 1", "Cultist 2")
    dice += [6, 17, 1, 2, 2]
    gm.key("Return", "Ctrl+Shift+A")
    for name in ticks:
        gm.press(name)
    gm.press("Amend")
    rolls = log_line(gm.controller.encounter.history.log[-1]).rolls
    assert {
        each.label.split(" attacks ")[1].split(",")[0]: each.natural for each in rolls if each.purpose == "attack"
    } == faces


def test_the_current_encounter_and_the_end_of_the_log_stay_in_sight(gm):
    for _ in range(6):
        gm.example("land-around")
    gm.key(*["Return"] * 60, *["Ctrl+="] * 3)
    table, log = gm.space.encounters.table, gm.space.log.table.verticalScrollBar()
    assert table.viewport().rect().contains(table.visualRect(table.model().index(5, 0)))
    assert log.value() == log.maximum() > 0


def test_escape_closes_the_logs_filter(gm):
    gm.example("ludo")
    gm.key("M", "Ctrl+F")
    gm.type("dragon")
    assert gm.space.log.model.rowCount() == 0
    gm.key("Esc")
    assert (gm.space.log.model.rowCount(), gm.space.log.search.isVisible()) == (2, False)


def test_no_button_keeps_enter_from_the_card_after_a_click(gm):
    gm.example("land-around")
    buttons = [each for each in gm.space.findChildren(QAbstractButton) if each.isVisible() and not each.isCheckable()]
    assert any(each.text().startswith("TV") for each in buttons)
    assert [each.text() for each in buttons if each.focusPolicy() == Qt.FocusPolicy.StrongFocus] == []


def test_a_file_dialog_opens_where_the_last_one_ended_if_that_is_still_there(qapp, monkeypatch, tmp_path):
    campaign, opened_in = tmp_path / "Ñu's campaign", []
    campaign.mkdir()

    def answer(parent, title, where, kinds):
        opened_in.append(Path(where))
        return str(campaign / "foes.csv"), ""

    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, answer)
    assert ask_open_path(None, "", "") == campaign / "foes.csv"
    ask_open_path(None, "", "")
    ask_save_path(None, "", "Recap", ".csv", "")
    campaign.rmdir()
    ask_open_path(None, "", "")
    assert opened_in[1:] == [campaign, campaign / "Recap.csv", opened_in[0]]
    assert opened_in[0].is_dir()
