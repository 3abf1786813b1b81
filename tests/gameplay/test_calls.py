import pytest

from fracas.core.roster import SetDice
from fracas.dice.formula import D20, best_of_two
from fracas.dice.notation import parse
from fracas.dice.roller import ANY_TOTAL, Call, Label, Roll, listed
from fracas.dice.sources import Given
from fracas.errors import BadInputError
from fracas.formats.play import play_file
from fracas.gameplay import calls
from fracas.gameplay.pending import PendingAction
from fracas.games import GAMES

ATTACK = Roll("attack", Label("to-hit"), "c1", D20, listed(("skill", 7)), naturals=((20, 30),), call=ANY_TOTAL)
CRITICAL = Roll("damage", Label("damage"), "c1", parse("2d6+1"), summed=True, call=Call(listed(("STR", 2)), "", True))


def called(roll, total, *faces):
    return calls.answer(roll, Given(roll.purpose, roll.dice, faces, real=True), total)


@pytest.mark.parametrize(("total", "face"), [(24, 17), (8, 1), (27, 20), (37, 20)])
def test_a_total_gives_its_face(total, face):
    assert called(ATTACK, total) == Given("attack", D20, (face,), real=True)


def test_a_total_that_no_face_gives_needs_the_die_and_keeps_the_difference():
    with pytest.raises(BadInputError, match="type what fell too"):
        called(ATTACK, 29)
    assert called(ATTACK, 29, 18).own == 4


def test_a_critical_doubles_the_dice_alone():
    assert (calls.total_of(CRITICAL, 7), calls.fell_for(CRITICAL, 17), calls.fell_for(CRITICAL, 18)) == (17, 7, None)
    assert called(CRITICAL, 17).total == 8


def test_of_two_dice_the_total_tells_only_the_kept_one():
    roll = Roll("attack", Label("attacks"), "c1", best_of_two(20), listed(("skill", 2)), call=ANY_TOTAL)
    assert (called(roll, 15).faces, called(roll, 15).total) == ((), 13)
    with pytest.raises(BadInputError, match="both dice"):
        called(roll, 22)


def test_a_roll_that_takes_no_own_modifier_refuses_a_wrong_total():
    with pytest.raises(BadInputError, match="12 comes to 14, not 30"):
        called(Roll("initiative", Label("initiative"), "c1", D20, listed(("DEX", 2))), 30, 12)


@pytest.mark.parametrize("game", GAMES)
def test_own_modifiers_turn_a_miss_into_a_hit_and_add_to_the_damage(game):
    encounter = play_file(GAMES[game].examples()[0]).encounter
    everyone = SetDice(targets=tuple(each.id for each in encounter.fight.fighters), real=True)
    encounter.history.push(PendingAction.of(encounter, [everyone]).advance())
    pending = PendingAction.of(encounter, [next(encounter.game.attacks(encounter.fight)).command])
    while (step := pending.advance()) is None:
        roll = pending.question
        total = {"attack": roll.label.goal or 90, "damage": 7}.get(roll.purpose)
        pending.answer(called(roll, total, *[1 if roll.summed else 6] * len(roll.dice.sides)))
    encounter.history.push(step)
    entry = encounter.history.log[-1]
    assert (entry.record.outcome, [each.before - each.after for each in entry.record.hp]) == ("hit", [7])
    assert [each.purpose for each in entry.rolls if Given.of(each).own] == ["attack", "damage"]


@pytest.mark.parametrize("total", [4, 5, 17, 28])
def test_rolls_that_are_thrown_together_share_one_total(total):
    more = ("precision", parse("1d4")), ("critical", parse("1d12"))
    roll = Roll("damage", Label("damage"), "c1", parse("2d6"), summed=True, call=Call(listed(("STR", 4)), more=more))
    parts = calls.apart(roll, called(calls.together(roll), total + 4))
    for each in parts:
        each.check()
    assert [each.purpose for each in parts] == ["damage", "precision", "critical"]
    assert sum(each.total for each in parts) == total
