from msgspec.structs import replace

from fracas.dice.sources import Given
from fracas.gameplay.pending import PendingAction
from fracas.gameplay.under_way import aim_of, waiting_for
from fracas.narration.audience import Audience
from fracas.narration.projection import Aim
from support.logs import END, alley, played

ANN, BOB, VEX = "c1", "c2", "c3"


def edit(target, **changes):
    return {"do": "edit", "target": target, "changes": changes}


def deed(encounter, by, target):
    return encounter.game.options(encounter.fight, by, target)[0].deed


def aimed(encounter, by, target):
    return aim_of(encounter.fight, deed(encounter, by, target), Audience.of(encounter, players=True))


def test_the_players_get_their_own_figures_and_no_chance_that_would_tell_a_defence():
    mark = edit("Ann", player=True)
    plain = Aim(by="Ann", side="Heroes", targets=("Bob",), bodies=("p1", "p2"), weapon="Cudgel", roll="1d20")
    assert aimed(alley(mark), ANN, BOB) == plain
    assert aimed(alley(mark, players_see_defences=True), ANN, BOB) == replace(plain, chance="55%")
    assert aimed(alley(mark, END), BOB, ANN) == Aim(
        by="Bob", side="Thugs", targets=("Ann",), bodies=("p2", "p1"), weapon="Cudgel"
    )


def test_nothing_is_aimed_by_or_at_the_hidden_and_an_alias_stands():
    encounter = alley(edit("Bob", alias="Hooded figure"))
    assert aimed(encounter, ANN, VEX) is aimed(encounter, VEX, ANN) is None
    assert aimed(encounter, ANN, BOB).targets == ("Hooded figure",)


def test_real_dice_are_asked_for_and_shown_without_the_foe_s_defence():
    encounter = alley(edit("Ann", real_dice=True))
    audience, pending = Audience.of(encounter, players=True), PendingAction.of(encounter, [deed(encounter, ANN, BOB)])
    pending.advance()
    assert waiting_for(pending, audience).asked == "Roll 1d20 for attack"
    pending.answer(Given("attack", pending.question.dice, (15,), real=True))
    pending.advance()
    aim = waiting_for(pending, audience)
    assert (aim.asked, [(each.label, each.total) for each in aim.rolled]) == (
        "Roll 1d6 for damage",
        [("Ann attacks Bob", 15)],
    )


def test_the_real_dice_of_the_hidden_are_not_asked_for():
    encounter = alley(edit("Lord Vex", real_dice=True), END, END)
    pending = PendingAction.of(encounter, [deed(encounter, VEX, ANN)])
    assert pending.advance() is None
    assert waiting_for(pending, Audience.of(encounter, players=True)) is None


def test_the_severity_of_a_detriment_is_not_called_damage():
    everyone = [{"name": "Ann", "weapons": ["Knife"], "real_dice": True, "player": True}, {"name": "Bob"}]
    encounter = played({"system": "land-around", "combatant": everyone})
    audience, pending = Audience.of(encounter, players=True), PendingAction.of(encounter, [deed(encounter, ANN, BOB)])
    pending.advance()
    pending.answer(Given("attack", pending.question.dice, (1,), real=True))
    pending.advance()
    assert waiting_for(pending, audience).asked == "Roll 1d4 for severity"
    pending.answer(Given("damage", pending.question.dice, (2,), real=True))
    pending.advance()
    assert [each.purpose for each in waiting_for(pending, audience).rolled] == ["attack", "severity"]


def test_each_die_of_a_blast_is_asked_for_by_its_target_as_the_players_know_it():
    ann = {"name": "Ann", "side": "A", "at": [0, 1], "weapons": ["Shotgun"], "real_dice": True}
    foes = [{"name": "Bob"}, {"name": "Maud", "alias": "Stranger"}, {"name": "Vex", "hidden": True}]
    foes = [each | {"side": "B", "at": [index + 1, 1]} for index, each in enumerate(foes)]
    encounter = played({"system": "secret-wars", "map": {"width": 4, "height": 3}, "combatant": [ann, *foes]})
    pending, asked = PendingAction.of(encounter, [deed(encounter, ANN, BOB)]), []
    for _ in foes:
        pending.advance()
        asked.append(waiting_for(pending, Audience.of(encounter, players=True)).asked)
        pending.answer(Given("attack", pending.question.dice, (2,), real=True))
    assert asked == ["Roll 1d20 against Bob", "Roll 1d20 against Stranger", "Roll 1d20 for attack"]
