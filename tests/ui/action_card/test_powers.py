"""Powers in the real window: kept, improvised, with real dice, on the board, and what each costs in inputs."""

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

import fracas
from fracas.analysis.statistics import statistics
from fracas.games import GAMES
from fracas_ui.library.dialog import LibraryDialog
from support.crowds import crowd
from support.library import answering, click, file_named, retype

POWERS = """
[[power]]
name = "Fireball"
actions = 2
uses = 2
damage = "4d6"
damage_type = "fire"
save = "reflex"
dc = 16
condition = { name = "Burning", ongoing = "1d6", damage_type = "fire", rounds = 2 }

[[power]]
name = "Blessing"
condition = { name = "Blessed", attack = 1, rounds = 3 }
"""
CULTISTS = [f"Cultist {number}" for number in range(1, 5)]
WATCH = ["Voss", "Okafor", "Marguerite", "Juno"]


@pytest.fixture
def mage(gm):
    gm.start(crowd(10, 'powers = ["Fireball", "Blessing"]', POWERS))
    return gm


def key_of(gm, label):
    return str(gm.options.index(label) + 1)


def odds_rows(gm):
    return " ".join(gm.card.power.odds.toPlainText().split())


def hp(gm, names=CULTISTS):
    return [gm.who(name).hp for name in names]


def test_a_kept_fireball_on_four_takes_six_inputs_and_is_one_step(mage, dice):
    gm, start = mage, mage.fight
    gm.key(key_of(gm, "Fireball"))
    gm.pick(*CULTISTS)
    assert odds_rows(gm).count("25%") == 4
    dice += [1, 2, 3, 2, 17, 10, 20, 10]
    gm.key("Return")
    assert (gm.inputs, hp(gm), len(gm.log)) == (6, [8, 4, 12, 4], 1)
    assert [gm.conditions(name) for name in CULTISTS] == [[], ["Burning"], [], ["Burning"]]
    assert "Cultist 1 saves and takes 4 fire." in gm.card.result.details.toPlainText()
    assert "Fireball\n4d6 · 1/2" in gm.sheet("Voss")
    assert gm.log_lines[-1].endswith("Voss: uses Fireball on 4 targets for 0 to 8 fire: 2 of them save")
    gm.key("Ctrl+Z")
    assert gm.fight == start


def test_an_improvised_fireball_on_four_takes_ten_inputs(mage, dice):
    gm = mage
    gm.key("0")
    gm.type("4d6 fire reflex 16")
    gm.pick(*CULTISTS)
    dice += [1, 2, 3, 2, 17, 10, 20, 10]
    gm.key("Return")
    assert (gm.inputs, hp(gm)) == (10, [8, 4, 12, 4])


def test_a_kept_blessing_on_the_party_takes_three_inputs(mage):
    gm = mage
    gm.press("Blessing")
    gm.pick_side("Night Watch")
    gm.key("Return")
    assert (gm.inputs, [gm.conditions(name) for name in WATCH]) == (3, [["Blessed"]] * 4)


def test_a_power_stays_in_sight_beside_many_weapons(gm):
    gm.window.resize(1280, 720)
    gm.example("secret-wars")
    assert gm.buttons("Pistol")
    assert gm.buttons("Frag grenade")


def test_real_dice_are_asked_of_whoever_throws_them(gm, dice):
    gm.start(crowd(4, 'powers = ["Fireball"]\nreal_dice = true', POWERS))
    gm.key(key_of(gm, "Fireball"))
    gm.pick("Okafor", "Cultist 1")
    assert "Okafor friend" in odds_rows(gm)
    dice += [10]
    gm.key("Return")
    gm.type("10")
    gm.key("Return")
    gm.type("12")
    gm.key("Tab", "Ctrl+A")
    gm.type("18")  # the player adds more than Fracas knows of
    gm.key("Return")
    assert hp(gm, ["Okafor", "Cultist 1"]) == [25, 2]


def test_burning_burns_and_the_turns_line_says_so(mage, dice):
    gm = mage
    gm.key(key_of(gm, "Fireball"))
    gm.pick("Okafor")
    dice += [1, 1, 1, 1, 10, 5]
    gm.key("Return", "E")
    assert gm.who("Okafor").hp == 30 - 4 - 5
    assert "Burning deals 5 damage to Okafor" in " ".join(gm.log_lines)


def test_a_bad_line_or_field_is_named_and_changes_nothing(mage):
    gm = mage
    gm.key("0")
    gm.pick("Cultist 1")
    gm.fill(The_power_in_one_line="4d6 fire reflex 16 hlaf")
    gm.key("Return")
    assert "Could not read “hlaf”" in gm.reads()
    gm.fill(The_power_in_one_line="4d6 fire reflex 16", DC="")
    gm.key("Return")
    assert (gm.card.power.form.fields.error("dc"), gm.log) == ("A save needs its DC.", [])


def test_an_improvised_power_is_kept_for_its_user_or_in_the_library(mage):
    gm = mage
    gm.key("0")
    gm.type("Zap: 1d6 lightning, 1 use")
    gm.press("Keep in the library")
    assert [each["name"] for each in gm.window.context.kept_powers()] == ["Zap"]
    gm.press("Keep for Voss")
    gm.pick("Cultist 1")
    gm.key("Return")
    assert gm.who("Voss").uses_left(gm.fight.power("Zap")) == 0
    gm.key(key_of(gm, "Zap"))
    gm.pick("Cultist 1")
    gm.key("Return")
    assert "Voss has no use of Zap left." in gm.reads()
    gm.menu("Fight", "Rest", "Long rest for everyone")
    assert (gm.who("Voss").uses_left(gm.fight.power("Zap")), hp(gm)) == (1, [12] * 4)


def test_dice_damage_and_heal_whoever_is_selected(mage, dice):
    gm = mage
    gm.select("Cultist 1", "Cultist 2")
    dice += [3, 4, 8]
    for line, left in (("-2d6", 5), ("+1d8", 12)):
        gm.type(line)
        gm.key("Return")
        assert hp(gm) == [left, left, 12, 12]
    assert gm.log[-1] == "8 healing to Cultist 1, Cultist 2: 14 regained in all"


@pytest.mark.parametrize("game", GAMES)
def test_every_game_spends_an_action_by_one_key_and_has_a_plain_save(gm, dice, game):
    gm.example(game)
    before = gm.fight.fighter(gm.fight.turn)
    gm.key("Q")
    assert gm.fight.fighter(before.id).spent != before.spent
    name = before.bodies()[0].name
    gm.select(name)
    gm.key("K")
    gm.type("will 14")
    dice += [14]
    gm.key("Return")
    assert gm.log[-1] == f"Will save: {name} saves"


def test_a_condition_is_offered_again_with_its_figures(mage):
    gm = mage
    gm.select("Cultist 1")
    gm.key("C")
    gm.fill(Condition="Acid", Takes_each_turn="1d4", Defense=-2, Rounds=2)
    gm.key("Return", "Escape")
    gm.select("Cultist 2")
    gm.key("C")
    gm.press("Acid")
    (again,) = gm.who("Cultist 2").conditions
    assert (again.name, again.ongoing, again.defense, again.turns) == ("Acid", "1d4", -2, 2)


def test_a_condition_from_a_power_is_offered_again(mage):
    gm = mage
    gm.select("Cultist 2")
    gm.key("C")
    gm.press("Burning")
    (burning,) = gm.who("Cultist 2").conditions
    assert (burning.ongoing, burning.damage_type, burning.turns) == ("1d6", "fire", 2)


def test_the_editor_shows_the_odds_and_changes_a_power_for_all(mage):
    gm = mage
    gm.key(key_of(gm, "Fireball"))
    gm.press("Change its figures")
    gm.fill(DC=11, Name="Blaze")
    assert "Success: 45%" in gm.reads()
    gm.press("Save")
    assert (gm.who("Juno").powers, gm.fight.power("Blaze").dc) == (("Blaze", "Blessing"), 11)


def test_a_combatants_form_takes_a_sample_and_resistances(mage):
    gm = mage
    gm.select("Cultist 1")
    gm.key("Ctrl+Shift+E")
    gm.fill(Resist="Fire, cold", Saves="reflex +3")
    gm.press("Save")
    gm.menu("Selected", "Give a power", "Samples", "Mend")
    cultist = gm.who("Cultist 1")
    assert (cultist.resist, cultist.powers, gm.fight.power("Mend").sample) == (("fire", "cold"), ("Mend",), True)
    assert "Reflex +3" in gm.sheet("Cultist 1")


def test_vitality_and_wounds_are_two_bars(gm):
    gm.example("secret-wars")
    gm.select("Agent Okafor")
    gm.type("-37")
    gm.key("Return")
    (row,) = (each for each in gm.space.roster.model().rows if each.name == "Agent Okafor")
    assert [bar.share for bar in row.bars] == [0.5, 0]
    assert gm.conditions("Agent Okafor") == ["wounded"]


def test_a_ludo_partys_item_is_a_power(gm, dice):
    gm.start(
        'system = "ludo"\nparty = [{ name = "Red", max_hp = 20, hp = 15, pieces = [{ space = 1 }] }, { name = "Blue" }]'
    )
    gm.select("Red 1")
    gm.key("Ctrl+Shift+E")
    gm.fill(Combat_item="Healing draught")
    gm.press("Save")
    gm.press("Healing draught")
    dice += [1, 1]
    gm.key("Return")
    assert gm.who("Red").hp == 19


def test_a_hidden_marker_is_put_on_a_space_and_is_the_gms_alone_until_it_springs(gm, dice):
    def told():
        with answering(file_named(path := gm.folder / "pit.fracas")):
            gm.key("Ctrl+S")
        return "".join(fracas.export(path, form, players=True) for form in ("html", "txt", "json"))

    gm.start('system = "ludo"\nparty = [{ name = "Red", pieces = [{ space = 1 }] }, { name = "Blue" }]')
    viewport, point = gm.space.stage.viewport(), gm.space_of(4)
    QApplication.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
    )
    gm.choose(QApplication.activePopupWidget(), "Put a marker here")
    (chooser,) = gm.buttons("Choose a power")
    chooser.menu().popup(chooser.mapToGlobal(point * 0))
    gm.choose(chooser.menu(), "Samples", "Pit")
    gm.fill(Hidden=True)
    gm.press("Put it down")
    assert [(each.name, each.space, each.hidden) for each in gm.space.stage.shown.markers] == [("Pit", 4, True)]
    assert "Pit" not in told()
    dice += [3, 2, 2, 5]
    gm.key("Return", "Return")
    assert (gm.conditions("Red 1"), gm.fight.markers) == (["prone"], ())
    assert "springs Pit" in " ".join(gm.log_lines)
    assert "Pit" in fracas.export(gm.folder / "pit.fracas", "txt")


def test_a_traps_power_with_no_name_takes_the_traps(gm):
    gm.start('system = "ludo"\nparty = [{ name = "Red" }, { name = "Blue" }]')
    for space, name, line in ((4, "Bear trap", "2d6 piercing"), (6, "Spikes", "1d4 piercing"), (7, "Rune", "Zap: 1d8")):
        viewport, point = gm.space.stage.viewport(), gm.space_of(space)
        QApplication.sendEvent(
            viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
        )
        gm.choose(QApplication.activePopupWidget(), "Put a marker here")
        gm.fill(Name=name)
        (chooser,) = gm.buttons("Choose a power")
        chooser.menu().popup(chooser.mapToGlobal(point * 0))
        gm.choose(chooser.menu(), "New power")
        gm.type(line)
        gm.press("Save")
        gm.press("Put it down")
    powers = [gm.fight.power(each.power) for each in gm.fight.markers]
    assert [(each.name, str(each.damage)) for each in powers] == [
        ("Bear trap", "2d6"),
        ("Spikes", "1d4"),
        ("Zap", "1d8"),
    ]


def test_a_power_is_credited_to_its_user_and_can_be_amended(mage, dice):
    gm = mage
    gm.key("0")
    gm.type("2d6 fire")
    gm.pick("Cultist 1", "Cultist 2")
    dice += [3, 4]
    gm.key("Return")
    dealt = {each.fighter.name: each.dealt for each in statistics(gm.controller.encounter.history).tallies}
    assert dealt["Voss"] == 14
    gm.press("Amend")
    gm.click(gm.buttons("Cultist 2")[0])
    gm.click(gm.buttons("Cultist 3")[0])
    gm.click(gm.dialog.ok)
    assert hp(gm) == [5, 12, 5, 12]


def test_the_gm_grants_advantage_in_ludo(gm):
    gm.example("ludo")
    gm.pick("Red 1", "Blue 1")
    plain = gm.card.attack.proposal.odds.toPlainText()
    gm.press("Advantage")
    assert (gm.card.attack.proposal.deed.edge, gm.card.attack.proposal.odds.toPlainText() != plain) == (
        "advantage",
        True,
    )


def test_a_power_is_made_in_the_library_and_given_from_it(mage):
    def make(editor):
        retype(editor.form.line, "Zap: 1d6 lightning")
        click(editor.ok)

    gm = mage
    library = LibraryDialog(gm.controller, gm.window.library_controller, gm.window)
    library.show()
    with answering(make):
        click(library.new_power)
    library.close()
    gm.select("Cultist 1")
    gm.menu("Selected", "Give a power", "From the library", "Zap")
    assert gm.who("Cultist 1").powers == ("Zap",)


def test_a_power_s_card_says_at_its_top_who_fell(mage, dice):
    mage.key(key_of(mage, "Fireball"))
    mage.pick(*CULTISTS)
    dice += [6, 6, 1, 1, 17, 10, 20, 10]
    mage.key("Return")
    assert mage.card.result.details.toPlainText().splitlines()[1] == "Cultist 2 and Cultist 4 fall."


def test_amending_an_improvised_power_tells_its_fields_from_those_of_its_condition(mage, dice):
    gm = mage
    gm.key("0")
    gm.type("2d6 cold, Chilled -1 attack 2 rounds")
    gm.pick("Cultist 1")
    dice += [3, 4]
    gm.key("Return")
    gm.press("Amend")
    assert "Other targets" in gm.reads()
    gm.fill(**{"Power": "Frost", "Condition": "Numb", "Condition: attack": "-2"})
    gm.click(gm.dialog.ok)
    assert (gm.last.weapon, [(each.name, each.attack) for each in gm.who("Cultist 1").conditions]) == (
        "Frost",
        [("Numb", -2)],
    )
