"""What holds in every game, whatever the GM tries."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from fracas.core.command import Refusal, resolve
from fracas.core.conditions import find
from fracas.dice.sources import Generator
from fracas.session import file
from fracas.session.records import Record
from fracas.session.session import Session
from support.commands import EXAMPLES, example, wander

pytestmark = pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
SEEDS = range(4)


def check_bounds(fight):
    for fighter in fight.fighters:
        assert 0 <= fighter.hp <= fighter.max_hp
        assert 0 <= fighter.wound_track[0] <= fighter.wound_track[1] and fighter.temp_hp >= 0
        assert not fighter.drained or all(find(body.conditions, fighter.down) for body in fighter.bodies())
        for name, count in zip(fighter.carried, getattr(fighter, "ammo", ()), strict=hasattr(fighter, "ammo")):
            assert 0 <= count <= fight.weapon(name).capacity
    for body in fight.bodies():
        assert len({condition.name for condition in body.conditions}) == len(body.conditions)
    assert 0 <= getattr(fight, "annustar", 0) <= 20


def test_figures_stay_in_bounds_and_a_refusal_changes_nothing(path):
    done, refused = set(), 0
    for seed in range(60):
        encounter = example(path)
        if seed >= 10 and len(done) == len(encounter.game.commands):
            break  # the further seeds are for a command that the rules seldom allow
        for before, command, result in wander(encounter, seed, 150):
            if isinstance(result, Record):
                done.add(type(command))
                check_bounds(encounter.fight)
                assert command.force or b"overridden" not in bytes(result.events)
            else:
                refused += 1
                assert encounter.fight is before
    assert refused
    assert done == set(encounter.game.commands.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_refusal_says_truly_whether_it_can_be_overridden(path, seed):
    for before, command, result in wander(example(path), seed, 100):
        if isinstance(result, Refusal):
            assert result.reason
            forced = resolve(before, replace(command, force=True), Generator(Random(seed)))
            if isinstance(forced, Refusal):
                assert not forced.overridable
            else:
                assert result.overridable


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_and_redo_pass_through_every_position(path, seed):
    encounter = example(path)
    positions = [encounter.fight]
    positions += [encounter.fight for _, _, result in wander(encounter, seed, 100) if isinstance(result, Record)]
    for cursor in [*reversed(range(len(positions))), *range(len(positions))]:
        encounter.history.seek(cursor)
        assert encounter.fight == positions[cursor]
    assert positions[0] == example(path).fight


@pytest.mark.parametrize("seed", SEEDS)
def test_saving_then_loading_gives_the_same_state(path, seed):
    encounter = example(path)
    list(wander(encounter, seed, 100))
    history = encounter.history
    history.seek(history.cursor // 2)
    loaded = file.decode(file.encode(Session(encounter))).current
    assert loaded.fight == encounter.fight
    for each in (history, loaded.history):
        each.seek(len(history.steps))
    assert loaded.fight == encounter.fight
    assert msgspec.json.decode(msgspec.json.encode(encounter.fight), type=type(encounter.fight)) == encounter.fight
