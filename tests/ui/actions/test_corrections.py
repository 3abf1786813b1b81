"""Amending and striking entries of the log, and the way back to dropped steps."""

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from fracas.gameplay.replay import command_of
from fracas.session import file
from fracas.session.session import Session
from support.commands import EXAMPLES, example, wander


def attack(gm, dice, target, *faces):
    dice += faces
    gm.pick(target)
    gm.key("Return")


def preview(gm):
    return gm.dialog.preview.toPlainText()


@pytest.mark.parametrize(
    ("change", "hp"),
    [
        ({"Your modifier to the roll": 1}, (8, 9)),
        ({"Target": "Raider 2"}, (11, 6)),
        ({"Ailín attacks to-Hit 12: 1d20": 12}, (8, 9)),
    ],
)
def test_the_last_attack_is_amended_as_one_step(gm, dice, change, hp):
    gm.example("land-around")
    attack(gm, dice, "Rider", 11, *[3] * 9)
    missed = gm.fight
    gm.press("Amend")
    gm.fill(**change)
    gm.key("Return")
    assert (gm.who("Rider").hp, gm.who("Raider 2").hp) == hp
    assert (len(gm.log), gm.last.amended, gm.last.outcome) == (1, True, "hit")
    gm.key("Ctrl+Z")
    assert gm.fight == missed


def test_amending_refuses_a_bad_die_and_says_when_there_is_no_entry(gm):
    gm.example("ludo")
    gm.key("Ctrl+Shift+A")
    assert gm.notices == ["The log has no entry to correct yet."]
    gm.key("T", "Return", "Ctrl+Shift+A")
    before = gm.fight
    gm.fill(**{"Red 1 attacks: 1d20": 25})
    gm.key("Return")
    assert "A d20 has no face 25." in gm.reads()
    assert gm.fight is before


def test_an_earlier_miss_becomes_a_knockout_after_the_gm_has_seen_what_it_undoes(gm, dice):
    gm.example("land-around")
    attack(gm, dice, "Rider", 11)
    gm.key("E")
    attack(gm, dice, "Sayen", 19, 3)
    gm.key("E")
    played = gm.fight
    gm.log_row("Ailín misses")
    gm.press("Amend")
    dice += [4]
    gm.fill(Your_modifier_to_the_roll=1, Your_modifier_to_damage=9)
    lost = preview(gm).partition("Can no longer have happened")[2]
    assert ("Rider hits Sayen" in lost, "Sayen: 5 → 8 HP" in preview(gm), gm.fight) == (True, True, played)
    gm.key("Return")
    assert (gm.who("Rider").out, gm.who("Sayen").hp, gm.fight.turn) == (True, 8, played.turn)
    assert "hits Rider for 13" in gm.card.result.details.toPlainText()
    assert not any("Sayen" in line for line in gm.log_lines)
    gm.key("Ctrl+Z")
    assert (gm.fight, gm.log_lines[-1]) == (played, "Rider: hits Sayen for 3 (Long spear)")


def test_the_only_entry_is_struck_from_the_logs_own_menu(gm, dice):
    gm.example("land-around")
    start = gm.fight
    attack(gm, dice, "Rider", 19, 3)
    table = gm.space.log.table
    point = table.visualRect(table.log.index(1, 0)).center()
    QApplication.sendEvent(table.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    gm.choose(QApplication.activePopupWidget(), "Strike: Ailín hits Rider")
    assert "Rider: 8 → 11 HP" in preview(gm)
    gm.key("Return")
    assert (gm.fight, gm.log, gm.log_lines) == (start, [], [])
    assert gm.controller.undo_name.startswith("Strike: Ailín hits Rider")
    assert file.decode(file.encode(gm.controller.session)).current.fight == start


def test_damage_that_was_typed_is_amended_and_the_players_see_only_that(gm):
    gm.example("land-around")
    gm.key("V")
    gm.type("-7")
    gm.key("Return", "E", "Ctrl+Shift+A")
    gm.type("2")
    sent = []
    gm.window.tools.broadcast.projected.connect(sent.append)
    gm.key("Return")
    assert gm.who("Ailín").hp == 8
    assert ("2 damage" in str(sent[-1]), "7 damage" in str(sent[-1]), "amended" in str(sent[-1])) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_kind_of_entry_opens_in_the_dialog_and_unchanged_changes_nothing(gm, path):
    encounter = example(path)
    list(wander(encounter, 1, 120))
    gm.controller.load(Session(encounter))
    kinds = {type(command_of(encounter.game, entry.record)): entry for entry in encounter.history.log}
    assert len(kinds) > 10
    for entry in kinds.values():
        gm.space.corrections.correct(entry, strike=False)
        dialog = gm.dialog
        assert (dialog.ok.text(), dialog.error.text()) == ("Amend", ""), dialog.heading.text()
        assert preview(gm).endswith("Nothing in it changes."), dialog.heading.text()
        dialog.reject()


def test_the_dialog_steps_to_an_earlier_entry(gm, dice):
    gm.example("land-around")
    attack(gm, dice, "Rider", 19, 3)
    gm.select("Rider")
    gm.type("-1")
    gm.key("Return", "Ctrl+Shift+X")
    gm.click(gm.dialog.earlier)
    assert not gm.dialog.earlier.isEnabled()
    gm.press("Strike")
    assert (gm.log, gm.who("Rider").hp) == (["1 damage to Rider"], 10)


def test_acting_after_several_undos_offers_a_way_back(gm, dice):
    gm.example("land-around")
    attack(gm, dice, "Rider", 19, 3)
    gm.key(*"EEE")
    far, log = gm.fight, gm.log
    gm.key(*["Ctrl+Z"] * 3, "Esc")
    gm.type("-1")
    gm.key("Return")
    other = gm.fight
    assert gm.notices == ["The 3 steps that you undid are dropped."]
    gm.press("Go back to them")
    assert (gm.fight, gm.log) == (far, log)
    gm.menu("Edit", "Go back to dropped steps", "1 step, up to")
    assert gm.fight == other
    gm.key("Ctrl+Z", "E")
    assert gm.notices == []
    gm.menu("Edit", "Go back to dropped steps", "3 steps")
    assert (gm.fight, gm.controller.stack.index()) == (far, 4)
