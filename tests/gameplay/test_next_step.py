from random import Random

import pytest

from fracas.core.gm_commands import Damage, SetCondition
from fracas.core.options import is_allowed
from fracas.core.skirmish import Stand
from fracas.gameplay.next_step import next_step
from fracas.gameplay.offers import END_TURN, AimAt, Do, Open
from fracas.gameplay.routes import approach
from fracas.gameplay.selection import Selection
from fracas.session.new_fight import after
from fracas.session.records import Record
from support.arenas import land, secret
from support.commands import EXAMPLES, attempt, example
from support.logs import played

ARMED = {"weapons": ["Knife"]}


def step_in(fight):
    return next_step(Selection.of(fight))


def test_a_lone_fighter_needs_an_enemy():
    assert step_in(land(ARMED)).default.intent == Open("add-fighter")


def test_an_attack_is_offered_if_there_is_one_and_else_the_end_of_the_turn():
    assert step_in(land(ARMED, {})).default.intent == AimAt("c1", "c2")
    assert step_in(land({}, {})).default == END_TURN


def test_standing_up_is_offered_to_one_who_is_prone():
    step = step_in(after(secret(ARMED, {}), SetCondition(target="c1", add="prone")))
    assert Do(Stand(by="c1")) in [offer.intent for offer in step.others]


def test_after_a_victory_enter_does_nothing():
    step = step_in(after(land(ARMED, {"max_hp": 5}), Damage(target="c2", amount=5)))
    assert (step.default, step.others[0].intent) == (None, Open("review"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_enter_alone_plays_a_fight_and_is_never_refused(path):
    encounter, rng = example(path), Random(1)
    for _ in range(80):
        fight, log = encounter.fight, encounter.history.log
        match getattr(next_step(Selection.of(fight), log[-1] if log else None).default, "intent", None):
            case Do(command):
                pass
            case AimAt(by, target):
                command = Selection.of(fight).aimed(by, target).deed
                if not is_allowed(fight, command):  # on a map, the card walks up first
                    *walks, command = approach(fight, command).commands(command)
                    assert all(isinstance(attempt(encounter, walk, rng), Record) for walk in walks)
            case _:
                assert fight.winner()
                break
        assert isinstance(attempt(encounter, command, rng), Record)
    assert encounter.fight.round > 1


def test_one_who_has_walked_and_reaches_nobody_is_not_told_that_its_attack_is_spent():
    both = [{"name": "Ann", "weapons": ["Axe"], "at": [0, 0]}, {"name": "Bob", "at": [15, 0]}]
    fight = played({"system": "land-around", "map": {"width": 16, "height": 4}, "combatant": both}).fight
    step = step_in(after(fight, step_in(fight).default.intent.command))
    assert (step.hint, step.default) == ("Nobody is within reach, and Ann can get no nearer.", END_TURN)


@pytest.mark.parametrize(("column", "how"), [(4, "click an enemy to walk up"), (15, "walk nearer")])
def test_a_click_is_suggested_only_where_a_walk_would_reach_somebody(column, how):
    both = [{"name": "Ann", "weapons": ["Axe"], "at": [0, 0]}, {"name": "Bob", "at": [column, 0]}]
    fight = played({"system": "land-around", "map": {"width": 16, "height": 4}, "combatant": both}).fight
    assert step_in(fight).hint == f"Nobody is within reach. Drag Ann, or {how}."
