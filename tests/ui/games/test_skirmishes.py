import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from fracas.games.secret_wars.manoeuvres import Grapple
from fracas_ui.models.rows import ROOT
from fracas_ui.panels.selection_bars import ConditionBar
from support.gm import LEFT


def two_sides(system, own, foe="", more=""):
    return f"""
        system = "{system}"
        [[combatant]]
        name = "Ana"
        side = "Us"
        max_hp = 30
        {own}
        [[combatant]]
        name = "Bo"
        side = "Them"
        max_hp = 30
        {foe}
        {more}
    """


THIRD = '[[combatant]]\nname = "Cy"\nside = "Them"\nmax_hp = 30'


@pytest.mark.parametrize("game", ["land-around", "secret-wars"])
def test_a_fight_is_played_to_its_end_by_clicks(gm, game):
    gm.example(game)
    start = gm.fight
    for _ in range(400):
        if gm.fight.winner():
            break
        if option := next(gm.controller.game.attacks(gm.fight), None):
            steps = len(gm.log)
            gm.pick(gm.fight.body(option.deed.target).name)
            gm.press("Roll (Enter)")
            while gm.controller.pending:
                gm.click(gm.card.question.answers[0])
            assert len(gm.log) == steps + 1
        else:
            gm.press("End turn")
    assert f"Victory to {gm.fight.winner()}" in gm.reads()
    gm.controller.stack.setIndex(0)
    assert gm.fight == start


@pytest.mark.parametrize("title", ["Brawl", "Ambush", "Raid"])
def test_a_fight_is_played_to_its_end_with_the_keyboard_alone(gm, title):
    gm.do(f"example {title}")
    gm.key("A", "T", "W", "W", "Esc")
    while gm.fight.round == 1:
        gm.key(*["T"] * any(gm.controller.game.attacks(gm.fight)), "Return")
    assert any(entry.record.outcome == "hit" for entry in gm.controller.encounter.history.log)
    gm.key("Esc")
    team = gm.fight.fighter(gm.fight.turn).team
    for foe in [each for each in gm.fight.order if each.team != team and not each.out]:
        gm.do(foe.bodies()[0].name)
        gm.type("-99")
        gm.key("Return")
    assert f"Victory to {team}" in gm.reads()


def test_sides_are_set_up_and_initiative_is_rolled_typed_and_dragged(gm, dice):
    gm.key("Ctrl+N")
    gm.fill(Game="Secret Wars")
    gm.key("Return", "Return")
    gm.fill(Name="Voss", Side="Agency", DEX=3, Search_the_weapons="pistol")
    gm.key("Return")
    gm.press("Add")
    assert gm.who("Voss").weapons == ("Pistol", "Fist")
    gm.press("Add a combatant")
    gm.fill(Name="Bandit", Side="Gang", Initiative="fast")
    gm.press("Add")
    assert "whole number" in gm.dialog.form.error("initiative")
    gm.fill(Initiative="")
    gm.key("Return")
    gm.choose(gm.right_click("Bandit"), "Duplicate")
    gm.key("Ctrl+D")
    dice += [2, 4, 18, 11]
    gm.press("Roll initiative")

    def order():
        return [each.name for each in gm.fight.order]

    assert order() == ["Bandit 2", "Bandit 3", "Voss", "Bandit 1"]
    table = gm.space.roster
    model = table.model()
    cell = table.initiative_box(table.visualRect(model.index(3, 0)).toRectF()).center().toPoint()
    QTest.mouseClick(table.viewport(), LEFT, pos=cell)
    gm.type("25")
    gm.key("Return")
    assert order() == ["Bandit 1", "Bandit 2", "Bandit 3", "Voss"]
    assert gm.log[-1] == "Bandit 1 has initiative 25"
    model.dropMimeData(model.mimeData([model.index(3, 0)]), Qt.DropAction.MoveAction, 0, 0, ROOT)
    assert order() == ["Voss", "Bandit 1", "Bandit 2", "Bandit 3"]
    assert "Voss goes first" in gm.reads()


def test_a_detriment_asks_with_the_default_on_enter_and_takes_the_referees_words(gm, dice):
    gm.start(two_sides("land-around", 'weapons = ["Axe"]', "armor = 2\nshield = 1"))
    for own_words in ("", "Its belt snaps"):
        gm.pick("Bo")
        dice += [1, 1]
        gm.key("Return")
        assert gm.controller.pending
        assert gm.dialog is None
        assert " → Bo, Axe" in gm.reads()
        while gm.controller.pending:
            if own_words and gm.card.question.own_words:
                gm.fill(An_effect_in_your_own_words=own_words)
            gm.key("Return")
        assert gm.last.outcome == "detriment"
        assert (gm.last.effect == "own") == bool(own_words)
        assert own_words in gm.card.result.details.toPlainText()
        gm.key("Ctrl+Z")


def test_a_card_shows_the_breakdown_and_what_a_condition_does(gm):
    gm.start(two_sides("land-around", 'weapons = ["Axe"]\ndropped = ["Axe"]', "armor = 2\nshield = 1"))
    gm.choose(gm.right_click("Bo"), "Conditions", "Bo: Prone")
    bo = gm.space.roster.model().rows[1]
    assert "to-Hit 12" in gm.facts("Bo")
    sources = [line.partition(":")[0] for line in bo.defence.help.splitlines()[1:]]
    assert sources == [
        "+2 armor",
        "+1 shield",
        "−1 prone",
    ]
    assert f"Prone: {gm.controller.game.handbook.terms['prone'].text}" in bo.chips[0].help
    gm.press("Retrieve Axe")
    assert gm.who("Ana").dropped == ()
    assert "Ana's turn · ○ done" in gm.reads()


def test_three_actions_and_the_next_attacks_penalty(gm, dice):
    gm.start(two_sides("secret-wars", 'weapons = ["Pistol"]'))
    dice += [5, 5, 5]
    gm.pick("Bo")
    gm.key("Return")
    assert "2 actions, next attack −5" in gm.reads()
    gm.key("Return")
    assert "multiple" in gm.card.attack.proposal.sums.toPlainText()
    gm.key("Return", "Return", "Return")
    assert len(gm.log) == 3
    gm.pick("Bo")
    assert gm.card.attack.reason.text() == "Ana has used all three actions."


def test_a_blast_has_odds_for_each_one_selected(gm, dice):
    gm.start(two_sides("secret-wars", 'weapons = ["Shotgun"]\nfeats = ["longarms"]', more=THIRD))
    gm.pick("Bo")
    gm.select("Cy")
    odds = gm.card.attack.proposal.odds.toPlainText()
    assert "Bo: " in odds
    assert "Cy: " in odds
    assert [row.mark for row in gm.space.roster.model().rows] == ["attacker", "target", "target"]
    dice += [15, 3, 3, 15, 3, 3]
    gm.key("Return")
    assert [gm.fight.body(each).name for each in gm.last.targets] == ["Bo", "Cy"]


def test_distance_and_precision_reach_the_roll(gm):
    gm.start(two_sides("secret-wars", 'weapons = ["Pistol"]'))
    gm.pick("Bo")
    gm.fill(Distance_in_feet=gm.fight.weapon("Pistol").range + 1, Precision_damage="1d")
    assert gm.card.attack.reason.isVisible()
    gm.type("6")
    assert "−2 range" in gm.card.attack.proposal.sums.toPlainText().replace("\xa0", " ")
    assert gm.card.attack.proposal.deed.precision == "1d6"


def test_the_weapon_may_be_dropped_after_seeing_a_critical_failure(gm, dice):
    gm.start(two_sides("secret-wars", 'weapons = ["Whip"]\nfeats = ["advanced-weapons"]', "defense = 20"))
    gm.pick("Bo")
    gm.key(str(gm.options.index("Trip with Whip") + 1))
    assert "critical failure" in gm.card.attack.proposal.odds.toPlainText().replace("\xa0", " ")
    dice += [2]
    gm.key("Return")
    gm.press("Yes")
    assert (gm.who("Ana").dropped, gm.conditions("Ana")) == (("Whip",), [])


def test_a_weapon_is_resized_and_the_bulk_follows(gm):
    gm.start(two_sides("secret-wars", ""))
    gm.key("Ctrl+Shift+E")
    gm.fill(The_size_that_the_weapon_is_made_for=6, Search_the_weapons="rapier")
    gm.key("Return")
    assert "Bulk of them all: 2." in gm.dialog.picker.note.text()
    gm.press("Save")
    assert "Rapier (size 6) 1d8" in gm.facts("Ana")
    assert "Bulk 2" in gm.sheet("Ana")


def test_enter_offers_one_who_is_held_a_way_out(gm, dice):
    gm.start(two_sides("secret-wars", 'weapons = ["Rifle"]\nconditions = ["restrained"]'))
    dice += [9, 15]
    gm.key("Return")
    assert (gm.log[-1], gm.who("Ana").has("restrained")) == ("Ana fails to break free", True)
    gm.key("Return")
    assert (gm.log[-1], gm.who("Ana").conditions, gm.who("Ana").actions_left) == ("Ana breaks free", (), 1)


def test_the_card_shows_the_blow_that_ends_a_hold_and_one_undo_takes_both_back(gm, dice):
    gm.start(two_sides("secret-wars", "hp = 1", 'weapons = ["Knife"]', THIRD.replace("Them", "Us")))
    dice += [15, 15, 4]
    gm.controller.submit(Grapple(by=gm.who("Ana").id, target=gm.who("Bo").id))
    gm.key("E")
    gm.pick("Ana")
    gm.key("Return")
    assert (gm.who("Ana").out, gm.conditions("Bo")) == (True, [])
    assert "Knife" in gm.card.result.details.toPlainText()
    gm.key("Ctrl+Z")
    assert (gm.who("Ana").out, gm.conditions("Bo")) == (False, ["grabbed"])


def test_a_check_concealing_and_fighting_defensively(gm, dice):
    gm.start(two_sides("secret-wars", 'weapons = ["Knife"]\nstr = 2'))
    dice += [13, 20]
    gm.key("Shift+K")
    gm.fill(For="Escape", Ability="STR")
    gm.key("Return")
    assert gm.log[-1] == "Ana, Escape against DC 15: success"
    gm.press("Fight defensively")
    assert "AC 12, Knife 1d4, Defending 1" in gm.facts("Ana")
    gm.choose(gm.right_click("Bo"), "Conceal")
    gm.key("Return")
    assert gm.dialog.error.text() == "Bo has no weapon in hand."
    gm.key("Esc")
    gm.choose(gm.right_click("Ana"), "Conceal")
    gm.key("Return")
    assert gm.last.outcome == "critical-success"


@pytest.mark.parametrize("game", ["ludo", "land-around", "secret-wars"])
def test_the_gms_own_condition_applies_until_it_ends(gm, game):
    gm.example(game)
    if game == "ludo":
        gm.pick("Red 1")
    gm.key("C")
    bearer = gm.window.context.selection.body.name
    gm.key("Return")
    assert gm.space.findChild(ConditionBar).form.error("name") == "Pick a condition, or type a name."
    gm.fill(Condition="Bless", Lasts="For some rounds", Attack=2)
    gm.key("Return", "T")
    assert "+2 Bless" in gm.card.attack.proposal.sums.toPlainText().replace("\xa0", " ")
    gm.key(*"E" * len(gm.fight.fighters))
    assert "Bless" not in gm.conditions(bearer)


def test_several_are_damaged_at_once_and_one_is_removed_in_its_turn(gm):
    gm.start(two_sides("land-around", "", more=THIRD))
    gm.pick_side("Them")
    gm.type("-8")
    gm.key("Return")
    assert [each.hp for each in gm.fight.order] == [30, 22, 22]
    gm.key("Esc", "Del")
    assert "Bo goes first" in gm.reads()
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert [each.hp for each in gm.fight.order] == [30, 30, 30]


def test_enter_offers_to_stand_one_who_starts_its_turn_prone(gm):
    gm.start(two_sides("land-around", 'weapons = ["Axe"]\nconditions = ["prone"]\ninitiative = 9', "initiative = 1"))
    assert gm.card.result.main.text() == "Stand up (Enter)"
    gm.key("Return")
    assert (gm.conditions("Ana"), gm.card.result.main.text()) == ([], "End turn (Enter)")
    assert "○ done" in gm.reads()


def test_the_form_says_which_weapon_lacks_its_feat(gm):
    gm.start(two_sides("secret-wars", ""))
    gm.key("Ctrl+Shift+E")
    gm.fill(Search_the_weapons="rifle")
    gm.key("Return")
    assert "Rifle: see Feats" in gm.dialog.picker.note.text()
    gm.click(gm.buttons("Longarms")[0])
    assert "Rifle" not in gm.dialog.picker.note.text()
