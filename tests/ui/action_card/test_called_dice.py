"""Real dice as players call them."""

from support.crowds import crowd

REAL = "real_dice = true"


def fields(gm):
    dice = gm.card.question.dice
    return dice.fields[0].text(), dice.total.text()


def aim(gm):
    gm.pick("Cultist 1")
    gm.key("Return")


def test_typing_either_field_fills_the_other_and_the_one_used_is_remembered(gm):
    gm.start(crowd(6, REAL))
    aim(gm)
    gm.type("2")
    assert fields(gm) == ("2", "9")
    gm.key("Backspace", "Tab")
    gm.type("11")
    assert fields(gm) == ("4", "11")
    gm.key("Return")
    aim(gm)
    assert gm.card.question.dice.total.hasFocus()
    gm.key("Esc", "E")
    aim(gm)
    assert gm.card.question.dice.fields[0].hasFocus()


def test_a_total_that_no_face_gives_asks_for_the_die_and_logs_the_difference(gm):
    gm.start(crowd(6, REAL))
    aim(gm)
    gm.key("Tab")
    gm.type("29")
    gm.key("Return")
    assert "No roll comes to 29: type what fell too." in gm.reads()
    gm.type("18")
    gm.key("Return")
    assert "Critical hit: Damage dice" in gm.reads()
    gm.type("5")  # the critical dice are in the total
    gm.key("Return")
    assert gm.controller.encounter.history.log[-1].rolls[0].arithmetic.endswith("+4 own modifier = 29 (real dice)")
    assert gm.who("Cultist 1").hp == 7


def test_the_damage_prompt_says_hit_and_what_is_added(gm):
    gm.start(crowd(6, f"{REAL}\nstr = 2"))
    gm.key("2")
    aim(gm)
    gm.type("12")
    gm.key("Return")
    assert "Hit: Damage dice" in gm.reads()
    assert "Added: +2 STR." in gm.reads()


def test_an_attack_that_waits_is_kept_while_another_encounter_is_looked_at(gm):
    gm.example("ludo")
    gm.start(crowd(6, REAL))
    aim(gm)
    for row in (0, 1):
        gm.click_in(gm.space.encounters.table, gm.space.encounters.model.index(row, 0))
        assert bool(gm.controller.pending) == bool(row)
    gm.type("2")
    gm.key("Return")
    assert gm.log == ["Voss misses Cultist 1"]


def test_a_half_typed_field_out_of_turn_shows_no_error_box(gm):
    gm.start(crowd(6))
    gm.pick("Cultist 1")
    gm.key("X")
    gm.press("Reaction")
    gm.fill(Precision_damage="1d6")
    assert (gm.dialog, gm.card.attack.proposal.deed.precision) == (None, "1d6")


def test_tab_keeps_to_the_fields_that_wait_for_dice(gm):
    gm.start(crowd(6, REAL))
    aim(gm)
    dice = gm.card.question.dice
    for key, field in (("Tab", dice.total), ("Tab", dice.fields[0]), ("Shift+Backtab", dice.total)):
        gm.key(key)
        assert field.hasFocus()


def test_one_choice_gives_the_players_real_dice_and_the_app_the_rest(gm):
    gm.start(
        'system = "land-around"\ncombatant = [{ name = "Ana", player = true }, { name = "Ben", player = true },'
        '{ name = "Ogre", real_dice = true }]'
    )
    gm.do("the players roll real dice")
    assert [each.real_dice for each in gm.fight.fighters] == [True, True, False]
    gm.key("Ctrl+Z")
    assert [each.real_dice for each in gm.fight.fighters] == [False, False, True]


def test_a_slip_in_the_total_is_selected_to_be_typed_over(gm):
    gm.start(crowd(6, REAL))
    aim(gm)
    gm.key("Tab")
    gm.type("1q")
    gm.key("Return")
    gm.type("11")
    assert fields(gm) == ("4", "11")
