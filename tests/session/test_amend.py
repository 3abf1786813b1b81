"""Amending an attack: its dice stand, and what was done after it is played again."""

from random import Random

from msgspec.structs import replace

from fracas.core.command import Refusal
from fracas.dice.sources import Tape
from fracas.formats import encounter_file
from fracas.formats.play import play
from fracas.gameplay import amend
from fracas.session import file
from fracas.session.history import perform
from fracas.session.session import Session

END = {"do": "end-turn"}


def duel(*steps):
    combatants = [{"name": "Ana", "weapons": ["Axe", "Mace"]}, {"name": "Beto", "weapons": ["Mace"], "armor": 2}]
    document = {"system": "land-around", "combatant": combatants, "step": list(steps)}
    return play(encounter_file.read(document), seed=1).encounter


def attack(by, target, die, damage=None, **keys):
    dice = {"attack": [die]} | ({"damage": [damage]} if damage else {})
    return {"do": "attack", "by": by, "target": target, "dice": dice} | keys


def amend_last(encounter, **changes):
    index, deed = amend.last_attack(encounter)
    entry = encounter.history.log[index]
    tape = Tape(amend.dice_of(entry.details), entry.record.choices, rng=Random(1))
    step = amend.amended(encounter, index, perform(entry.before, replace(deed, **changes), tape))
    if not isinstance(step, Refusal):
        encounter.history.push(step)
    return step


def health(encounter):
    return [fighter.hp for fighter in encounter.fight.order]


def test_a_forgotten_penalty_turns_a_hit_into_a_miss():
    encounter = duel(attack("Ana", "Beto", 12, 5))
    step = amend_last(encounter, modifier=-1)
    (entry,) = encounter.history.log
    assert (entry.record.outcome, entry.record.amended, entry.rolls[0].faces) == ("miss", True, (12,))
    assert health(encounter) == [10, 10]
    assert step.label == "Amend: Ana misses Beto"


def test_a_miss_that_becomes_a_hit_rolls_only_its_damage():
    encounter = duel(attack("Ana", "Beto", 11))
    amend_last(encounter, modifier=1)
    roll, damage = encounter.history.log[0].rolls
    assert roll.faces == (11,)
    assert health(encounter) == [10, 10 - damage.total]


def test_later_steps_are_played_again_with_their_dice():
    encounter = duel(
        attack("Ana", "Beto", 12, 5),
        END,
        {"do": "heal", "target": "Beto", "amount": 2},
        {"do": "roll", "formula": "9d20"},
    )
    rolled = encounter.history.log[-1].rolls
    amend_last(encounter, damage_modifier=3)
    assert health(encounter) == [10, 4]
    assert encounter.fight.fighter(encounter.fight.turn).name == "Beto"
    assert [entry.record.amended for entry in encounter.history.log] == [True, False, False, False]
    assert encounter.history.log[-1].rolls == rolled


def test_it_is_one_undo_step_and_survives_saving():
    encounter = duel(attack("Ana", "Beto", 12, 5), END)
    log = list(encounter.history.log)
    amend_last(encounter, damage_modifier=1)
    loaded = file.decode(file.encode(Session(encounter))).current
    assert health(loaded) == [10, 4]
    for each in (encounter, loaded):
        each.history.seek(2)
        assert [entry.after for entry in each.history.log] == [entry.after for entry in log]
        each.history.seek(3)
        assert health(each) == [10, 4]


def test_an_amended_attack_can_be_amended_again():
    encounter = duel(attack("Ana", "Beto", 12, 5), END)
    amend_last(encounter, damage_modifier=1)
    amend_last(encounter, weapon="Mace")
    assert (encounter.history.log[0].record.weapon, health(encounter)) == ("Mace", [10, 4])
    assert len(encounter.history.log) == 2


def test_it_is_refused_when_a_later_step_could_not_have_happened():
    prone = {"do": "condition", "target": "Beto", "add": "prone"}
    encounter = duel(prone, attack("Ana", "Beto", 12, 5), END, {"do": "stand", "by": "Beto"})
    before = encounter.fight
    refusal = amend_last(encounter, damage_modifier=5)
    assert "Beto stands up" in refusal.reason
    assert encounter.fight is before


def test_it_is_refused_when_somebody_else_would_have_ended_a_turn():
    encounter = duel(attack("Ana", "Beto", 12, 5), END, END)
    assert "Beto ends the turn" in amend_last(encounter, damage_modifier=5).reason


def test_only_a_recent_attack_that_stands_can_be_amended():
    assert amend.last_attack(duel(END)) is None
    assert amend.last_attack(duel(attack("Ana", "Beto", 5), {"do": "undo"})) is None
    assert amend.last_attack(duel(attack("Ana", "Beto", 5), *[END] * amend.REACH)) is None
    assert amend.last_attack(duel(attack("Ana", "Beto", 5), END, attack("Beto", "Ana", 5), END))[0] == 2


def test_a_double_shot_keeps_the_first_die_and_pays_for_the_second():
    parties = [
        {"name": "Red", "weapons": ["Longbow"], "pieces": [{"space": 0}, {"space": 0}]},
        {"name": "Blue", "pieces": [{"space": 2}]},
    ]
    step = attack("Red 1", "Blue 1", 7) | {"dice": {"attack": [7], "defense": [19]}}
    encounter = play(encounter_file.read({"system": "ludo", "party": parties, "step": [step]}), seed=1).encounter
    amend_last(encounter, partner=encounter.fight.order[0].piece_id(2))
    shot, defence, *_ = encounter.history.log[0].rolls
    assert (shot.faces[0], len(shot.faces), defence.faces) == (7, 2, (19,))
    assert encounter.fight.order[0].ammo == (8,)
