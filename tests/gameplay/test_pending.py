import pytest

from fracas.core.command import Refusal
from fracas.core.gm_commands import Damage, Note
from fracas.dice.roller import Choice
from fracas.dice.sources import Given
from fracas.errors import BadInputError
from fracas.gameplay.pending import PendingAction
from fracas.session.session import Encounter
from support.arenas import land


@pytest.fixture
def duel():
    return Encounter.new("Duel", land({"weapons": ["Knife"], "real_dice": True}, {"max_hp": 30}))


@pytest.fixture
def attack(duel):
    return next(duel.game.attacks(duel.fight)).deed


def throw(pending, face):
    pending.answer(Given(pending.question.purpose, pending.question.dice, (face,), real=True))
    return pending.advance()


def test_it_asks_for_each_real_die_in_turn_and_changes_nothing_itself(duel, attack):
    start, pending = duel.fight, PendingAction.of(duel, [attack])
    assert (pending.advance(), pending.question.purpose) == (None, "attack")
    assert (throw(pending, 14), pending.question.purpose) == (None, "damage")
    step = throw(pending, 3)
    assert duel.fight is start
    duel.history.push(step)
    assert duel.fight.fighter("c2").hp == 27


def test_an_impossible_die_is_refused_and_the_question_stands(duel, attack):
    pending = PendingAction.of(duel, [attack])
    pending.advance()
    with pytest.raises(BadInputError):
        throw(pending, 21)
    assert throw(pending, 5).records[0].outcome == "miss"


def test_it_asks_for_the_choices_that_a_roll_leads_to(duel, attack):
    pending, asked = PendingAction.of(duel, [attack]), []
    pending.advance()
    step = throw(pending, 1)
    while step is None:
        if isinstance(pending.question, Choice):
            asked.append(pending.question.key)
            pending.answer(pending.question.options[0])
            step = pending.advance()
        else:
            step = throw(pending, 1)
    assert asked[:2] == ["detriment", "effect"]


def test_several_commands_make_one_step_or_none(duel, attack):
    pending = PendingAction.of(duel, [Damage(target="c2", amount=5), attack], "Volley")
    pending.advance()
    step = throw(pending, 5)
    assert (len(step.records), step.label) == (2, "Volley")
    assert isinstance(PendingAction.of(duel, [Note(text="x"), Damage(target="c9", amount=1)]).advance(), Refusal)


def test_a_command_meets_the_checks_of_a_file(duel):
    with pytest.raises(BadInputError):
        PendingAction.of(duel, [Damage(target="c2", amount=-5)])
