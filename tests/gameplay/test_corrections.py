"""Amending and striking entries of the log: everyone's dice stand, and what followed is played again."""

from random import Random

import pytest
from msgspec.structs import replace

from fracas.formats import encounter_file, export
from fracas.formats.play import play
from fracas.gameplay.corrections import corrected
from fracas.gameplay.replay import Throw, command_of, replayed
from fracas.narration.log_text import summary
from fracas.session import file
from fracas.session.records import Record
from fracas.session.session import Session
from support.commands import EXAMPLES, attempt, example, wander

END = {"do": "end-turn"}


def played(document, *steps):
    return play(encounter_file.read(document | {"step": list(steps)}), seed=1).encounter


def duel(*steps):
    combatants = [{"name": "Ana", "weapons": ["Axe", "Mace"]}, {"name": "Beto", "weapons": ["Mace"], "armor": 2}]
    return played({"system": "land-around", "combatant": combatants}, *steps)


def trio(*steps):
    combatants = [{"name": name, "weapons": ["Mace"]} for name in ("Ana", "Beto", "Cata")]
    return played({"system": "land-around", "combatant": combatants}, *steps)


def attack(by, target, die, damage=None, **keys):
    dice = {"attack": [die]} | ({"damage": [damage]} if damage else {})
    return {"do": "attack", "by": by, "target": target, "dice": dice} | keys


def amend(encounter, index, keep_turns=False, **changes):
    entry = encounter.history.log[index]
    command = replace(command_of(encounter.game, entry.record), **changes)
    record, _ = replayed(entry.before, command, list(map(Throw.of, entry.rolls)), entry.record.choices, Random(1))
    correction = corrected(encounter, index, record, keep_turns=keep_turns)
    encounter.history.push(correction.step)
    return correction


def health(encounter):
    return [fighter.hp for fighter in encounter.fight.order]


def dropped(correction):
    return [summary(entry) for entry, _ in correction.dropped]


def test_a_forgotten_penalty_turns_a_hit_into_a_miss():
    encounter = duel(attack("Ana", "Beto", 12, 5))
    assert amend(encounter, 0, modifier=-1).label == "Amend: Ana misses Beto"
    (entry,) = encounter.history.log
    assert (entry.record.outcome, entry.record.amended, entry.rolls[0].faces) == ("miss", True, (12,))
    assert health(encounter) == [10, 10]


def test_a_miss_that_becomes_a_hit_rolls_only_its_damage():
    encounter = duel(attack("Ana", "Beto", 11))
    amend(encounter, 0, modifier=1)
    roll, damage = encounter.history.log[0].rolls
    assert roll.faces == (11,)
    assert health(encounter) == [10, 10 - damage.total]


def test_later_steps_are_played_again_with_their_dice():
    heal = {"do": "heal", "target": "Beto", "amount": 2}
    encounter = duel(attack("Ana", "Beto", 12, 5), END, heal, {"do": "roll", "formula": "9d20"})
    rolled = encounter.history.log[-1].rolls
    amend(encounter, 0, damage_modifier=3)
    assert health(encounter) == [10, 4]
    assert [entry.record.amended for entry in encounter.history.log] == [True, False, False, False]
    assert encounter.history.log[-1].rolls == rolled


def test_an_entry_stays_marked_as_amended_when_an_earlier_one_is_corrected():
    encounter = duel(attack("Ana", "Beto", 15, 5), END, attack("Beto", "Ana", 15, 3))
    amend(encounter, 2, modifier=1)
    encounter.history.push(corrected(encounter, 0).step)
    assert [entry.record.amended for entry in encounter.history.log] == [False, True]


def test_an_amended_attack_can_be_amended_again():
    encounter = duel(attack("Ana", "Beto", 12, 5), END)
    amend(encounter, 0, damage_modifier=1)
    amend(encounter, 0, weapon="Mace")
    assert (encounter.history.log[0].record.weapon, health(encounter)) == ("Mace", [10, 4])
    assert len(encounter.history.log) == 2


def test_the_players_are_told_only_the_corrected_story():
    encounter = duel(attack("Ana", "Beto", 12, 5), END)
    amend(encounter, 0, damage_modifier=2)
    straight = duel(attack("Ana", "Beto", 12, 5, damage_modifier=2), END)
    assert "amended" in export.render([encounter], "txt")
    for format in ("txt", "json", "html"):
        assert export.render([encounter], format, players=True) == export.render([straight], format, players=True)


ROUND = (attack("Beto", "Ana", 15, 2), END, attack("Cata", "Ana", 15, 3), END)


def test_a_turn_that_no_longer_comes_does_not_use_up_the_next():
    encounter = trio(attack("Ana", "Beto", 15, 5), END, *ROUND)
    correction = amend(encounter, 0, keep_turns=True, damage_modifier=5)
    assert dropped(correction) == ["Beto hits Ana for 2", "Beto ends the turn"]
    assert (health(encounter), encounter.fight.turn, encounter.fight.round) == ([7, 0, 10], "c1", 2)


def test_played_word_for_word_the_end_of_that_turn_ends_the_next():
    encounter = trio(attack("Ana", "Beto", 15, 5), END, *ROUND)
    assert dropped(amend(encounter, 0, damage_modifier=5)) == ["Beto hits Ana for 2", "Cata hits Ana for 3"]


def test_a_turn_that_comes_anew_passes_with_nothing_done():
    encounter = trio(attack("Ana", "Beto", 15, 5, damage_modifier=5), END, *ROUND[2:])
    correction = amend(encounter, 0, keep_turns=True, damage_modifier=0)
    assert (dropped(correction), health(encounter)) == ([], [7, 5, 10])
    assert [summary(new) for old, new in correction.played if old is None] == ["Beto ends the turn"]


def test_each_keeps_its_own_die_when_another_no_longer_rolls():
    join = {"do": "join", "combatant": {"name": "Wolf", "initiative": 9}}
    encounter = duel(join, {"do": "initiative", "dice": {"initiative": [20, 3, 7]}})
    fight = corrected(encounter, 0).fight
    assert [(each.name, fight.initiative_of(each.id)) for each in fight.order] == [("Beto", 7), ("Ana", 3)]


def test_a_new_target_takes_the_dice_of_the_old():
    encounter = trio(attack("Ana", "Beto", 15, 5))
    amend(encounter, 0, target="c3")
    assert (health(encounter), encounter.history.log[0].rolls[0].faces) == ([10, 10, 5], (15,))


def test_a_double_shot_keeps_the_first_die_and_pays_for_the_second():
    parties = [
        {"name": "Red", "weapons": ["Longbow"], "pieces": [{"space": 0}, {"space": 0}]},
        {"name": "Blue", "pieces": [{"space": 2}]},
    ]
    step = attack("Red 1", "Blue 1", 7) | {"dice": {"attack": [7], "defense": [19]}}
    encounter = played({"system": "ludo", "party": parties}, step)
    amend(encounter, 0, partner=encounter.fight.order[0].piece_id(2))
    shot, defence, *_ = encounter.history.log[0].rolls
    assert (shot.faces[0], len(shot.faces), defence.faces) == (7, 2, (19,))
    assert encounter.fight.order[0].ammo == (8,)


def wandered(path, seed):
    """An encounter after random play, and the command of each entry."""
    encounter = example(path)
    return encounter, [command for _, command, result in wander(encounter, seed, 70) if isinstance(result, Record)]


class Loaded(Random):
    """Every die of one size falls alike, so that a step's own dice are the same however it is played."""

    def __init__(self, share):
        super().__init__()
        self.random = lambda: share


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_striking_a_step_gives_the_fight_that_was_played_without_it(path, seed):
    def playing(commands):
        encounter = example(path)
        done = [each for each in commands if isinstance(attempt(encounter, each, dice), Record)]
        return encounter, done

    rng, dice = Random(seed), Loaded((0.3, 0.6, 0.85)[seed])
    encounter, commands = playing(wandered(path, seed)[1])
    log = encounter.history.log
    # Commands name ids, which a join less would shift. Worked cases strike joins.
    last_join = max((place for place, each in enumerate(log) if each.after.joined != each.before.joined), default=-1)
    checked = 0
    for index in rng.sample(range(len(log)), 12):
        correction = corrected(encounter, index, rng=dice)
        gone = [log[index], *(entry for entry, _ in correction.dropped)]
        if index > last_join or all(entry.after.joined == entry.before.joined for entry in gone):
            without, done = playing(commands[:index] + commands[index + 1 :])
            assert correction.fight == without.fight, commands[index]
            assert len(done) == len(commands) - len(gone)
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("keep_turns", [False, True])
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_corrections_survive_saving_and_each_is_one_undo_step(path, keep_turns):
    (encounter, _), rng = wandered(path, 5), Random(5)
    history, cursor = encounter.history, encounter.history.cursor
    logs = [[entry.after for entry in history.log]]
    for _ in range(8):
        history.push(corrected(encounter, rng.randrange(len(history.log)), keep_turns=keep_turns, rng=rng).step)
        assert all(one.after == other.before for one, other in zip(history.log, history.log[1:], strict=False))
        logs.append([entry.after for entry in history.log])
    loaded = file.decode(file.encode(Session(encounter))).current.history
    for count in [*reversed(range(len(logs))), *range(len(logs))]:
        loaded.seek(cursor + count)
        assert [entry.after for entry in loaded.log] == logs[count]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_any_entry_played_again_with_its_own_dice_is_the_same(path):
    encounter, commands = wandered(path, 7)
    for entry, command in zip(encounter.history.log, commands, strict=True):
        record, _ = replayed(entry.before, command, list(map(Throw.of, entry.rolls)), entry.record.choices, Random())
        assert replace(record, choices=()) == replace(entry.record, choices=())
