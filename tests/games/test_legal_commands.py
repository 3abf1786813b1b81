"""`legal_commands` against the rules themselves, in positions reached by random play."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from fracas.core import tactic
from fracas.core.command import Refusal, resolve
from fracas.core.gm_commands import EndTurn
from fracas.core.schema import fields
from fracas.core.use import Use
from fracas.dice.sources import Generator
from fracas.errors import BadInputError
from fracas.games import GAMES, game_of
from fracas.games.ludo.movement import Move, RollMove
from fracas.ids import owner
from fracas.session.new_fight import after
from support.arenas import ludo
from support.commands import EXAMPLES, Chance, attempt, example

each_example = pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)


def positions(path, steps=48, every=4):
    """Half of the commands are legal ones, so that turns go on; the rest are anything, forced or not."""
    encounter, rng = example(path), Random(path.stem)
    for step in range(steps):
        fight = encounter.fight
        if step % every == 0:
            yield fight
        legal = list(encounter.game.legal_commands(fight, fight.turn))
        attempt(
            encounter, rng.choice(legal).command if legal and rng.random() < 0.5 else Chance(fight, rng).command(), rng
        )


def allowed(fight, command):
    try:
        return not isinstance(resolve(fight, command, Generator(Random(0))), Refusal)
    except BadInputError:
        return False


def conceivable_attacks(fight, by, target):
    """Every combination of the fields that make one attack differ from another, made without the game's options."""
    commands, fighter = game_of(fight).commands, fight.fighter(owner(by))
    flags = [key for key in ("reaction", "bonus", "looted") if key in fields(commands["attack"])]
    partners = [{}]
    if "with" in fields(commands["attack"]):
        partners += [{"partner": each.id} for each in fighter.bodies() if each.id != by]
    for name in dict.fromkeys(fighter.carried):
        for mode, ticks, partner in product(
            fight.weapon(name).modes, product((False, True), repeat=len(flags)), partners
        ):
            yield commands["attack"](
                by=by, target=target, weapon=name, mode=mode, **dict(zip(flags, ticks, strict=True)), **partner
            )
    if "punch" in commands:
        yield from (commands["punch"](by=by, target=target, reaction=reaction) for reaction in (False, True))


def unlisted_attacks(fight):
    listed = {option.command for option in game_of(fight).legal_commands(fight)}
    bodies = [body.id for body in fight.bodies()]
    attacks = (attack for by, target in product(bodies, bodies) for attack in conceivable_attacks(fight, by, target))
    return [attack for attack in attacks if allowed(fight, attack) and listed.isdisjoint(spellings(fight, attack))]


def spellings(fight, attack):
    """A party whose only such weapon is looted uses it whether or not the attack says so."""
    yield attack
    if "looted" in fields(type(attack)):
        said = replace(attack, looted=True)
        if resolve(fight, said, Generator(Random(0))) == resolve(fight, attack, Generator(Random(0))):
            yield said


@each_example
def test_every_listed_command_is_allowed_and_listed_once(path):
    kinds = set()
    for fight in positions(path):
        options = list(game_of(fight).legal_commands(fight))
        assert len({option.command for option in options}) == len(options)
        assert [each for each in options if each.command.force or not allowed(fight, each.command)] == []
        kinds |= {option.kind for option in options}
    assert {"attack", "end-turn"} <= kinds


@each_example
def test_every_allowed_attack_is_listed(path):
    for fight in positions(path):
        assert unlisted_attacks(fight) == []


def test_double_shots_and_the_bonus_attack_are_listed():
    fight = ludo({"weapons": ["Dagger", "Dagger"], "pieces": [{"space": 0}] * 3}, {"hp": 99, "max_hp": 99})
    game = game_of(fight)
    assert unlisted_attacks(fight) == []
    assert any(getattr(option.command, "partner", "") for option in game.attacks(fight))
    fight = resolve(fight, next(game.attacks(fight)).command, Generator(Random(0))).fight
    assert unlisted_attacks(fight) == []
    assert {option.command.bonus for option in game.attacks(fight)} == {True}


@pytest.mark.parametrize("path", GAMES["ludo"].examples(), ids=lambda path: path.stem)
def test_every_allowed_move_is_listed(path):
    """Before the roll, a file's `move` rolls as well. At the table that is `RollMove` and then a listed move."""
    waiting = 0
    for fight in positions(path, 200, 1):
        rolled = bool(fight.fighter(fight.turn).spent.roll)
        moves = [RollMove(), *([Move(), *(Move(by=body.id) for body in fight.bodies())] if rolled else [])]
        listed = {option.command for option in game_of(fight).legal_commands(fight, kinds=("move",))}
        assert listed == {move for move in moves if allowed(fight, move)}
        waiting += rolled
    assert waiting


@each_example
def test_narrowing_the_list_gives_a_part_of_it(path):
    fight = after(example(path).fight, EndTurn())
    game = game_of(fight)
    whole = list(game.legal_commands(fight))
    deeds = [option for option in whole if option.kind in ("attack", "manoeuvre")]
    for by, target in product(fight.bodies(), repeat=2):
        wanted = [each for each in deeds if (each.deed.by, each.deed.target) == (by.id, target.id)]
        assert list(game.legal_commands(fight, by.id, target.id, ("attack", "manoeuvre"))) == wanted
    own = list(game.legal_commands(fight, fight.turn))
    assert whole[: len(own)] == own


@each_example
def test_a_tactic_plays_only_listed_commands(path, monkeypatch):
    def watched(fight, command, roller):
        result = resolve(fight, command, roller)
        if not isinstance(result, Refusal):
            several = command.targets if isinstance(command, Use) else ()  # the list has a power on each alone
            parts = {replace(command, target=each, targets=()) for each in several} or {command}
            assert parts <= {option.command for option in game_of(fight).legal_commands(fight, fight.turn)}
            played.append(command)
        return result

    monkeypatch.setattr("fracas.core.tactic.resolve", watched)
    fight, roller, played = example(path).fight, Generator(Random(1)), []
    for _ in range(20):
        fight = resolve(tactic.played(fight, game_of(fight).simple_turn(fight), roller), EndTurn(), roller).fight
    assert played
