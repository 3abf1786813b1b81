import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from fracas.games.ludo.board import COLOURS, HOME_RUN, TRACK
from fracas_ui.games.ludo import geometry
from support.gm import LEFT, settle
from support.library import answering, file_named


def duel(red='weapons = ["Longbow", "War-Sword"]', blue='weapons = ["Axe", "Axe"]', reds="{ space = 1 }", top=""):
    return f"""
        system = "ludo"
        {top}
        [[party]]
        name = "Red"
        {red}
        pieces = [{reds}]
        [[party]]
        name = "Blue"
        colour = "blue"
        {blue}
        pieces = [{{ space = 2, facing = "back" }}, {{ space = 7 }}]
    """


def test_a_fight_is_played_to_its_end_then_undone_saved_reopened_redone_and_exported(gm, new_gm, dice):
    assert "Fracas" in gm.window.windowTitle()
    gm.press("Skirmish on the red straight")
    dice += [15, 5, 6, 18, 3]  # attack, defense, damage, stun, resist
    gm.pick("Red 1", "Blue 1")
    gm.key("Return")
    assert (gm.who("Blue").hp, gm.who("Red").ammo[0], gm.conditions("Blue 1")) == (11, 9, ["stunned"])
    assert "9/10" in gm.sheet("Red")
    result = gm.card.result.details.toPlainText().replace("\xa0", " ")
    assert all(part in result for part in ("+1 accuracy", "+1 dexterity", "17", "Blue: 18 → 11 HP"))

    for _ in range(40):  # nobody moves, so the pieces stay face to face
        if gm.fight.winner():
            break
        while (option := next(gm.controller.game.attacks(gm.fight), None)) and not gm.fight.winner():
            gm.pick(*(gm.fight.body(each).name for each in (option.deed.by, option.deed.target)))
            gm.key("Return")
        if not gm.fight.winner():
            gm.press("End turn")
    end, story = gm.fight, gm.log
    assert f"Victory to {end.winner()}" in gm.reads()

    assert story[-1].startswith(gm.space.top_bar.undo.text().removeprefix("Undo: ").rstrip("…"))
    gm.key("Ctrl+Z")
    assert gm.fight.winner() is None
    with answering(file_named(path := gm.folder / "evening.fracas")):
        gm.key("Ctrl+S")
    assert not gm.window.isWindowModified()
    gm.window.close()

    later = new_gm()
    later.press("evening")
    assert (later.window.files.path, later.log) == (path, story[:-1])
    later.press("Redo")
    assert later.fight == end
    later.key("Ctrl+E")
    later.dialog.players.click()  # the GM's own log
    with answering(file_named(exported := gm.folder / "log.md")):
        later.press("Save")
    text = exported.read_text(encoding="utf-8")
    assert all(summary.partition(" (")[0] in text for summary in story)
    assert "1d20 \\[15\\]" in text or "1d20 [15]" in text


def test_two_parties_are_set_up_from_nothing(gm):
    gm.press("New encounter")
    gm.fill(Title="Bridge", Game="Ludicrous Ludo")
    gm.key("Return")
    gm.press("Arm Red")
    gm.fill(Name="Crimson", Level=3, Max_HP=20, Dexterity=2, Search_the_weapons="longbow")
    gm.key("Return")
    assert "proficient" in gm.dialog.picker.note.text()
    gm.fill(Search_the_weapons="laser pistol")
    gm.key("Return")
    assert gm.dialog.picker.error.text() == "The Laser Pistol is locked until level 6."
    gm.press("Random")
    drawn = gm.dialog.picker.carried[1]
    assert drawn.level <= 3
    gm.press("Random")
    assert "Both slots are full" in gm.reads()
    gm.press("Save")
    party = gm.who("Crimson")
    assert (party.hp, party.max_hp, party.dexterity, party.weapons) == (20, 20, 2, ("Longbow", drawn.name))

    gm.press("Add a party")
    gm.fill(Colour="Red")
    for _ in range(2):
        gm.fill(Search_the_weapons="dagger")
        gm.key("Return")
    assert "Dual-wielding" in gm.dialog.picker.note.text()
    gm.press("Add")
    assert gm.dialog.form.error("colour") == "Another party is already red."
    assert len(gm.fight.fighters) == 2
    gm.fill(Colour="Yellow")
    gm.press("Add")
    gm.pick("Yellow 1")
    gm.menu("Turn", "The selected goes first")
    assert "Setting up · Yellow goes first" in gm.reads()
    gm.drag("Yellow 1", gm.space_of(3))
    gm.drag("Green 2", gm.space_of(4))
    gm.pick("Yellow 1", "Green 2")
    gm.key("Return")
    assert gm.last.weapon == "Dagger"
    assert "Round 1 · Yellow's turn" in gm.reads()


def test_picking_a_piece_lights_its_targets_and_hovering_gives_the_chance(gm):
    gm.start(duel())
    board = gm.space.stage
    assert board.targets == {gm.body("Blue 1").id}
    gm.pick("Red 1")
    assert gm.window.context.selection.legal_targets == [gm.body("Blue 1").id]
    QTest.mouseMove(board.viewport(), gm.place_of("Blue 1"))
    assert board.hover[1] == "52% to land"  # 190 of the 400 pairs of dice win, and 19 tie or are two twenties
    gm.click_at(gm.space_of(20))
    assert gm.window.context.selection.by == ""


def test_what_is_illegal_says_why_and_only_a_deliberate_override_does_it(gm):
    gm.start(duel())
    gm.pick("Red 1", "Blue 2")
    assert gm.card.attack.reason.text() == "Blue 2 is across a great divide (19.11)."
    gm.key("Return")
    assert gm.log == []
    gm.press("Override")
    assert gm.controller.encounter.history.log[-1].overridden
    assert "overrid" in gm.space.log.model.index(1, 0).data().lower()


def test_the_card_follows_the_weapon_and_the_gms_own_modifiers(gm, dice):
    gm.start(duel(top="wind = -2"))
    gm.pick("Red 1", "Blue 1")
    proposal = gm.card.attack.proposal
    assert gm.options == ["Longbow", "War-Sword", "Punch"]
    assert "−2\xa0wind\xa0(our\xa0ruling)".replace("\xa0", " ") in proposal.sums.toPlainText().replace("\xa0", " ")
    odds = proposal.odds.toPlainText()
    gm.press("War-Sword")
    assert "wind" not in proposal.sums.toPlainText()
    gm.fill(Your_modifier_to_the_roll=3, Your_modifier_to_damage=2)
    assert proposal.odds.toPlainText() != odds
    dice += [8, 10, 1, 1]
    gm.key("Return")
    assert (gm.last.outcome, gm.last.weapon, gm.who("Blue").hp) == ("hit", "War-Sword", 26)


def test_a_double_shot_a_bonus_attack_and_a_reaction(gm, dice):
    gm.start(duel(reds="{ space = 1 }, { space = 1 }"))
    gm.pick("Red 2", "Blue 1")
    gm.press("Double shot")
    dice += [3, 4, 15]
    gm.key("Return")
    assert gm.who("Red").ammo[0] == 8

    gm.pick("Red 1", "Blue 1")
    gm.press("Swap")
    assert gm.card.attack.proposal.extras.reaction.isChecked()
    dice += [3, 15]
    gm.key("Return")
    assert gm.who("Blue").spent.reaction
    assert gm.log == ["Red 2 misses Blue 1, in a double shot", "Blue 1 misses Red 1, as a reaction"]

    gm.press("End turn")
    for bonus in (False, True):
        gm.pick("Blue 1", "Red 1")
        assert gm.card.attack.proposal.extras.bonus.isChecked() == bonus
        dice += [3, 15]
        gm.key("Return")
    assert gm.who("Blue").spent.bonus


def test_real_dice_are_typed_on_the_card_and_cancelling_changes_nothing(gm, dice):
    gm.start(duel(red='weapons = ["Pistol", "Dagger"]\nreal_dice = true', top='rulings = { stun = "never" }'))
    start = gm.fight
    gm.pick("Red 1", "Blue 1")
    gm.key("Return")
    while "attacks" not in gm.reads(gm.card.question):  # the Pistol's Unreliable roll, if it has one
        gm.type("20")
        gm.key("Return")
    gm.type("21")
    gm.key("Return")
    assert "A d20 has no face 21." in gm.reads()
    gm.key("Esc")
    assert (gm.fight, gm.log, gm.dialog) == (start, [], None)

    gm.key("Return")
    while "attacks" not in gm.reads(gm.card.question):
        gm.type("20")
        gm.key("Return")
    dice += [4]
    gm.type("17")
    gm.key("Return")
    assert "Hit: Damage dice\n2d8" in gm.reads()
    gm.type("11")
    gm.key("Return")
    assert gm.who("Blue").hp == 19
    assert [(each.natural, each.real) for each in gm.controller.encounter.history.log[0].rolls[-3:]] == [
        (17, True),
        (4, False),
        (11, True),
    ]


def test_a_blank_real_die_is_rolled(gm, dice):
    gm.start(duel())
    gm.choose(_opened(gm.space.top_bar.dice.menu()), "Everyone rolls real")
    assert gm.space.top_bar.dice.text().strip() == "Dice: real"
    gm.key("M")
    dice += [3]
    gm.key("Return")
    assert gm.log[1] == "Red rolls 3 to move"


def _opened(menu):
    menu.popup(menu.pos())
    return menu


def test_a_roll_lights_the_moves_and_a_click_on_the_landing_captures(gm, dice):
    gm.start(duel(reds="{ space = 1 }, { space = 20 }"))
    dice += [6]
    gm.press("Roll to move")
    assert {gm.fight.body(each.row.id).name: each.space for each in gm.space.stage.landings} == {
        "Red 1": 7,
        "Red 2": 26,
        "Red 3": 0,
        "Red 4": 0,
    }
    gm.click_at(gm.space_of(7))
    assert gm.log[-1] == "Red 1 moves to space 7 and captures Blue 2"
    dice += [2]
    gm.key("Return", "3")
    assert gm.notices == ["Red 3 needs a 6 to leave the yard."]
    gm.pick("Red 2")
    assert gm.who("Red").pieces[1].space == 22
    assert "Blue's turn" in gm.reads()


def test_pieces_are_turned_and_dragged_anywhere(gm):
    gm.start(duel())
    gm.pick("Red 1")
    QTest.mouseDClick(gm.space.stage.viewport(), LEFT, pos=gm.place_of("Red 1"))
    settle()
    assert gm.who("Red").pieces[0].facing == "back"
    for space in (30, "home-2", "home", "yard"):
        gm.drag("Blue 1", gm.space_of(space, "blue"))
        assert gm.who("Blue").pieces[0].space == space
    gm.drag("Blue 1", gm.space_of("home-2", "red"))
    assert gm.who("Blue").pieces[0].space == "yard"
    gm.pick("Red 2")
    gm.key("P")
    gm.fill(Space="12", Facing="Back")
    gm.key("Return")
    assert gm.log[-1] == "Red 2 is placed at space 12, facing back"


def test_the_gms_hand(gm):
    gm.start(duel())
    gm.choose(gm.right_click("Blue 1"), "Conditions", "Blue 1: Prone")
    assert gm.conditions("Blue 1") == ["prone"]
    assert "(19.9)" in gm.space.stage.help_at(gm.place_of("Blue 1"))
    gm.type("-7")
    gm.key("Return")
    gm.type("+3")
    gm.key("Return")
    assert gm.who("Blue").hp == 26
    gm.choose(gm.right_click("Red 1"), "Set ammunition")
    gm.type("2")
    gm.key("Return")
    gm.choose(gm.right_click("Red 1"), "Supply", "Longbow")
    assert gm.who("Red").ammo[0] == 2 + gm.fight.weapon("Longbow").regeneration
    gm.fill(Annustar=20)
    gm.key("Return")
    assert "The Annustar has reached 20" in gm.notices[0]
    gm.key("N")
    gm.type("A storm gathers")
    gm.key("Return")
    assert gm.log[-1] == "Private note: A storm gathers"
    gm.key(*["Ctrl+Z"] * len(gm.log))
    assert gm.fight == gm.controller.encounter.history.start


def test_reminders_come_after_the_deed_and_can_be_turned_off(gm):
    gm.start(duel(red='weapons = ["Longbow"]\nammo = [1]'))
    gm.key("E")
    assert gm.notices == ["Red has not made its move."]
    gm.menu("Fight", "Reminders")
    gm.key("E", "E")
    assert gm.notices == []


def test_an_unconscious_piece_is_looted(gm):
    gm.start(duel(blue='weapons = ["Crossbow"]\nhp = 0'))
    gm.pick("Red 1", "Blue 1")
    gm.key("Return")
    assert gm.who("Red").looted == "Crossbow"
    assert "Crossbow" in gm.sheet("Red")


def test_a_ruling_is_changed_on_its_page(gm):
    gm.start(duel())
    gm.key("Ctrl+3")
    assert "They are ours, not the book's." in gm.reads()
    gm.press("Capture")
    assert not gm.fight.rulings.capture
    gm.key("Ctrl+Z")
    assert gm.buttons("Capture")[0].isChecked()


def test_the_board_is_laid_out_as_the_ruling_says():
    cells = {0: (1, 6), 4: (5, 6), 5: (6, 5), 10: (6, 0), 12: (8, 0), 13: (8, 1), 51: (0, 6)}
    for space, (column, row) in cells.items():
        assert geometry.centre(space) == QPointF(column + 0.5, row + 0.5) * geometry.CELL


@pytest.mark.parametrize("colour", COLOURS)
def test_each_space_is_found_where_it_is_drawn(colour):
    for space in ("yard", *range(TRACK), *HOME_RUN):
        assert geometry.space_at(geometry.centre(space, colour), colour) == space


def test_a_prone_piece_that_moves_can_be_stood_up_in_a_click(gm, dice):
    gm.start(duel(reds='{ space = 20, conditions = ["prone"] }'))
    dice += [3]
    gm.key("M")
    assert (gm.who("Red").pieces[0].space, gm.notices) == (23, ["Red 1 is still prone, until you end that."])
    gm.press("Stand it up")
    assert (gm.conditions("Red 1"), gm.notices) == ([], [])
