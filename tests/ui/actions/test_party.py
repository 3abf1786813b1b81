"""The party from encounter to encounter and from week to week, and the library's part, by real clicks and keys."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from fracas.analysis.statistics import statistics
from fracas.session import file
from fracas.session.library import Library
from fracas_ui.widgets import plain
from support.crowds import ambush

PARTY = ("Voss", "Okafor", "Juno")


@pytest.fixture
def saving(monkeypatch, tmp_path):
    """The names that the save dialog offered. It takes the first name that is `typed`, or else the one on offer."""

    class Saving(list):
        typed = None

    def ask(parent, title, offered, kinds):
        names.append(Path(offered).name)
        name, names.typed = names.typed or names[-1], None
        return str(tmp_path / name), ""

    names = Saving()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", ask)
    return names


def switch(gm, place):
    gm.click_in(gm.space.encounters.table, gm.space.encounters.model.index(place, 0))


def hurt(gm, name, amount):
    gm.key("Esc")
    gm.select(name)
    gm.type(f"-{amount}")
    gm.key("Return", "Esc")


def bar(gm):
    return gm.space.party_bar.text.text() if gm.space.party_bar.isVisible() else ""


def add(gm, **fields):
    gm.key("Ins")
    gm.fill(**fields)
    gm.press("Add")


def test_two_weeks(new_gm, saving, dice, monkeypatch, tmp_path):
    gm = new_gm()
    gm.start(ambush("The docks", party=()))
    gm.start(ambush("The crypt", party=()))
    gm.start(
        """system = "secret-wars"
        title = "The alley"
        weapon = [{ name = "Heirloom", damage = "1d12" }]
        combatant = [
          { name = "Voss", side = "Watch", max_hp = 30, weapons = ["Heirloom"] },
          { name = "Okafor", side = "Watch", max_hp = 30, conditions = ["prone"] },
        ]"""
    )
    add(gm, Name="Thug", Side="Gang", How_many=2, Max_HP=8)
    gm.pick_side("Watch")
    gm.menu("Selected", "Run by a player")
    gm.key("Esc", "Return")
    for called in ("12", "3"):
        gm.type(called)
        gm.key("Return")
    dice += [19]
    gm.key("Return")
    dice += [18, 3]
    gm.pick("Voss")
    gm.key("Return")
    assert gm.who("Voss").hp == 27
    gm.select("Okafor")
    gm.key("Ctrl+Shift+E")
    gm.fill(Name="Captain Okafor", AC=18)
    gm.press("Save")

    switch(gm, 0)
    assert bar(gm) == "The party is not here yet: Voss, Captain Okafor."
    gm.inputs = 0
    gm.press("Bring the party")
    okafor = gm.who("Captain Okafor")
    assert (gm.inputs, bar(gm), gm.who("Voss").hp, okafor.ac, okafor.conditions) == (1, "", 27, 18, ())
    gm.key("I", "E")
    hurt(gm, "Voss", 10)
    saving.typed = "Week 09.fracas"
    gm.key("Ctrl+S")
    first_week = (tmp_path / "Week 09.fracas").read_bytes()
    gm.menu("File", "Next session")
    assert (saving[-1], gm.controller.modified) == ("Week 10.fracas", False)
    assert gm.notices == ["The next session has 1 encounter and a party of 2."]
    assert (tmp_path / "Week 09.fracas").read_bytes() == first_week

    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "another laptop"))
    gm = new_gm()
    assert gm.window.files.open(tmp_path / "Week 10.fracas")
    assert [each.title for each in gm.controller.session.encounters] == ["The crypt"]
    gm.press("Bring the party")
    assert (gm.who("Voss").hp, gm.who("Captain Okafor").ac, gm.window.library_controller.library.entries) == (
        17,
        18,
        {},
    )
    assert str(gm.fight.weapon(gm.who("Voss").in_hand).damage) == "1d12"


@pytest.fixture
def stale(gm):
    gm.start(ambush("First"))
    gm.key("I", "E")
    hurt(gm, "Voss", 20)
    gm.start(ambush("Second"))
    return gm


def test_a_stale_copy_with_two_tracks_is_told_by_its_vitality(gm):
    first, second = (ambush(title).replace("max_hp = 30", "max_hp = 30\nmax_wounds = 9") for title in ("A", "B"))
    gm.start(first)
    gm.key("I", "E")
    hurt(gm, "Voss", 20)
    gm.start(second)
    assert bar(gm) == "Out of date here: Voss has 10 Vitality, not 30."


def test_stale_copies_are_named_and_put_right_in_one_click_that_undoes(stale):
    gm, before = stale, stale.fight
    assert bar(gm) == "Out of date here: Voss has 10 HP, not 30."
    gm.press("Bring the party")
    assert (bar(gm), gm.who("Voss").hp, len(gm.fight.fighters)) == ("", 10, len(before.fighters))
    assert not gm.space.stage.hits
    assert not any(each.taken for each in statistics(gm.controller.encounter.history).tallies)
    gm.key("Ctrl+Z")
    assert (gm.fight, bool(bar(gm))) == (before, True)
    gm.key("E")
    assert bar(gm) == ""


def test_a_rest_is_taken_on_the_way(stale):
    stale.press("After a long rest")
    assert (stale.who("Voss").hp, bar(stale), stale.controller.stack.index()) == (30, "", 1)


def test_a_new_game_of_ludo_is_given_to_the_parties(gm):
    gm.start('system = "ludo"\nparty = [{ name = "Red", player = true, weapons = ["Dagger"] }, { name = "Blue" }]')
    gm.key("E")
    hurt(gm, "Red 1", 5)
    red = gm.who("Red")
    gm.key("Ctrl+N", "Return")
    gm.press("Bring the party")
    assert (gm.who("Red").hp, gm.who("Red").weapons, len(gm.fight.fighters)) == (red.hp, red.weapons, 2)


def test_with_nobody_marked_the_gm_is_told_how(gm):
    gm.start(ambush(party=()))
    gm.menu("Fight", "Bring the party", "As it last stood")
    assert ("Run by a player" in gm.notices[0], gm.log) == (True, [])


def test_the_next_session_never_replaces_this_one(stale, saving, monkeypatch, tmp_path):
    gm, told = stale, []
    monkeypatch.setattr(plain, "tell", lambda parent, text, detail: told.append(detail))
    gm.key("Ctrl+S")
    saving.typed = "First.fracas"
    gm.menu("File", "Next session")
    assert (saving, len(told), len(gm.controller.session.encounters)) == (["First.fracas", "First 2.fracas"], 1, 2)
    assert len(file.load(tmp_path / "First.fracas").encounters) == 2


def test_a_kept_encounter_joins_a_fight_with_its_groups_and_reserves(gm, dice):
    gm.start(ambush())
    gm.menu("Encounter", "Keep the encounter")
    dice += [20, 18, 5, 15, 9]
    gm.key("I", "E", "Ctrl+L")
    before = gm.fight
    dice += [17, 1]
    gm.press("Add to the fight")
    assert "Added 9 combatants from The ambush" in gm.reads()
    gm.press("Close")
    rows = [(row.name, row.initiative) for row in gm.space.roster.model().rows]
    assert rows[2:4] + rows[-1:] == [("Cultists 2", 17), ("Cultists", 15), ("Priest 2", 1)]
    assert ([each.name for each in gm.fight.fighters if each.player], len(gm.fight.reserves)) == ([*PARTY], 4)
    gm.key("Ctrl+Z")
    assert gm.fight == before


def kept():
    library = Library()
    library.refresh()
    return {entry.name: entry.sheet.get("ac") for entry in library.entries.values()}


def test_all_who_are_selected_are_kept_and_a_group_once_under_its_kind(gm):
    gm.start("""system = "secret-wars"
        combatant = [{ name = "Ada", ac = 11 }, { name = "Bo", ac = 12 },
                     { name = "Rat 1", group = "Rats", ac = 13 }, { name = "Rat 2", group = "Rats", ac = 13 }]""")
    gm.key("Ctrl+A")
    gm.choose(gm.right_click("Ada"), "Keep or update")
    assert kept() == {"Ada": 11, "Bo": 12, "Rat": 13}
    assert "Ada, Bo, Rat are kept" in gm.reads()


def test_several_come_from_the_library_as_a_group_and_one_of_them_updates_it(gm, dice):
    gm.start(ambush())
    gm.choose(gm.right_click("Priest"), "Keep or update")
    gm.key("I", "E", "Ctrl+L")
    gm.fill(How_many=2, HP_dice="lots")
    gm.press("Add to the fight")
    assert "HP dice" in gm.dialog.status.text()
    gm.fill(HP_dice="1d6+10")
    dice += [1, 20, 6]
    gm.press("Add to the fight")
    gm.press("Close")
    assert [(each.group, each.hp) for each in map(gm.who, ("Priest 2", "Priest 3"))] == [
        ("Priests", 11),
        ("Priests", 16),
    ]
    gm.choose(gm.right_click("Priest 3"), "Edit")
    gm.fill(AC=19)
    gm.press("Save")
    for answer, library in (("Update it", {"Priest": 19}), ("Keep both", {"Priest": 12, "Priest 3": 19})):
        gm.choose(gm.right_click("Priest 3"), "Keep or update")
        gm.press(answer)
        assert kept() == library
        if answer == "Update it":
            gm.press("Take it back")


def test_a_newcomer_who_is_ticked_as_a_players_takes_the_partys_side_and_dice(gm):
    gm.start(
        'system = "secret-wars"\ncombatant = [{ name = "Mara", side = "Agents", player = true, real_dice = true }]'
    )
    gm.do("Add a combatant")
    gm.type("Brick")
    gm.press("Player's")
    gm.press("Add")
    assert (gm.who("Brick").side, gm.who("Brick").player, gm.who("Brick").real_dice) == ("Agents", True, True)


def test_the_first_characters_who_are_ticked_as_players_are_not_enemies(gm):
    gm.start('system = "land-around"\ncombatant = [{ name = "Rat" }]')
    for name in ("Ilse", "Dov"):
        gm.do("Add a combatant")
        gm.type(name)
        gm.press("Player's")
        gm.press("Add")
    assert [each.side for each in gm.fight.fighters] == ["", "Party", "Party"]


def test_enter_brings_a_party_that_is_missing(gm):
    gm.start(ambush("The docks"))
    gm.key("I", "E")
    hurt(gm, "Voss", 10)
    gm.start(ambush("The crypt", party=()))
    gm.key("Return")
    assert (gm.who("Voss").hp, bar(gm)) == (20, "")


def hurt_party(gm):
    gm.start(
        """system = "secret-wars"
        combatant = [
          { name = "Voss", side = "Watch", max_hp = 30, hp = 9, player = true, real_dice = true },
          { name = "Juno", side = "Watch", max_hp = 30, player = true, real_dice = true },
          { name = "Thug", max_hp = 8, hp = 2 },
        ]"""
    )


def test_the_next_session_offers_a_rest_once_and_asks_only_the_hurt_for_a_die(gm, saving):
    hurt_party(gm)
    assert bar(gm) == ""
    gm.key("E")
    gm.controller.mark_saved()
    gm.do("Next session")
    assert bar(gm) == "No rest since the last session: Voss has 9 of 30 HP."
    assert not gm.buttons("Bring the party")
    gm.press("Short rest")
    gm.type("4")
    gm.key("Return")
    assert (gm.controller.pending, gm.who("Voss").hp, bar(gm)) == (None, 13, "")
    gm.key("Ctrl+Z")
    gm.press("Long rest")
    assert (gm.who("Voss").hp, bar(gm)) == (30, "")


def test_the_next_session_names_the_conditions_that_last(gm, saving):
    gm.start(
        """system = "land-around"
        combatant = [
          { name = "Ann", side = "Us", max_hp = 12, hp = 7, player = true, conditions = ["bleeding", "cut"] },
          { name = "Bob", side = "Us", player = true, conditions = ["cut", "prone"] },
          { name = "Wolf" },
        ]"""
    )
    gm.key("E")
    gm.controller.mark_saved()
    gm.do("Next session")
    assert bar(gm) == "No rest since the last session: Ann has 7 of 12 HP (bleeding, cut); Bob has full health (cut)."


def test_a_rest_is_first_offered_for_the_party(gm):
    hurt_party(gm)
    gm.select("Thug")
    gm.do("long rest")
    assert (gm.who("Voss").hp, gm.who("Thug").hp) == (30, 2)


def test_where_nobody_is_marked_as_a_player_s_a_rest_is_first_offered_for_the_first_side(gm):
    sides = {"Ana": "Us", "Bo": "Us", "Ogre": "Them"}
    listed = ", ".join(f'{{ name = "{name}", side = "{side}", max_hp = 9, hp = 2 }}' for name, side in sides.items())
    gm.start(f'system = "land-around"\ncombatant = [{listed}]')
    gm.do("long rest")
    assert [gm.who(name).hp for name in sides] == [9, 9, 2]


def test_the_card_names_a_step_that_changed_several_and_the_log_opens_each(gm):
    hurt_party(gm)
    gm.select("Voss", "Juno")
    gm.do("Plays itself")
    assert gm.card.result.details.toPlainText() == "Done: Leave the 2 selected to the app"
    gm.card.open_entry(gm.controller.encounter.history.log[-1])
    assert gm.card.result.details.toPlainText().startswith("Juno is left to the app")


def test_characters_who_came_in_among_the_foes_leave_them_when_given_to_players(gm):
    rows = ", ".join(f'{{ name = "{name}", side = "Foes" }}' for name in ("Rat", "Ilse", "Dov"))
    gm.start(f'system = "land-around"\ncombatant = [{rows}]')
    gm.select("Ilse")
    gm.do("Run by a player")
    gm.choose(gm.right_click("Dov"), "Edit")
    gm.press("Player's")
    gm.press("Save")
    assert [gm.who(name).side for name in ("Ilse", "Dov", "Rat")] == ["Party", "Party", "Foes"]


MARA = '{ name = "Mara", side = "Agents", player = true }'


@pytest.mark.parametrize(
    ("present", "typed", "sides"),
    [
        (MARA, {}, ["Foes"]),
        (MARA, {"How_many": 3}, ["Foes"] * 3),
        (MARA + ', { name = "Priest", side = "Cult" }', {"How_many": 2}, ["Cult"] * 2),
        (MARA, {"Side": "Law", "How_many": 2}, ["Law"] * 2),
        (MARA, {"Side": "", "How_many": 2}, [""] * 2),
        ('{ name = "Rat" }', {"How_many": 2}, ["Foes"] * 2),
        ('{ name = "Rat" }', {}, [""]),
    ],
)
def test_newcomers_are_on_the_foes_side_unless_the_gm_says_otherwise(gm, present, typed, sides):
    gm.start(f'system = "land-around"\ncombatant = [{present}]')
    add(gm, Name="Ghoul", **typed)
    assert [each.side for each in gm.fight.fighters if each.name.startswith("Ghoul")] == sides


def test_a_tick_that_is_taken_back_leaves_a_newcomer_among_the_foes(gm):
    gm.start(f'system = "land-around"\ncombatant = [{MARA}]')
    gm.do("Add a combatant")
    gm.type("Ghoul")
    gm.press("Player's")
    gm.press("Player's")
    gm.press("Add")
    assert gm.who("Ghoul").side == "Foes"


def test_several_who_were_kept_with_no_side_are_not_each_others_enemies(gm):
    gm.start(f'system = "land-around"\ncombatant = [{MARA}, {{ name = "Ghoul" }}]')
    gm.choose(gm.right_click("Ghoul"), "Keep or update")
    gm.key("Ctrl+L")
    gm.fill(How_many=2)
    gm.press("Add to the fight")
    assert [each.side for each in gm.fight.fighters] == ["Agents", "", "Foes", "Foes"]


def test_a_ludo_party_that_is_ticked_as_a_players_joins_no_team(gm):
    gm.start('system = "ludo"\nparty = [{ name = "Red", colour = "red" }, { name = "Blue", colour = "blue" }]')
    gm.key("Ins")
    gm.fill(Name="Ben")
    gm.press("Player's")
    gm.press("Add")
    assert (gm.who("Ben").player, gm.who("Ben").side) == (True, "")
