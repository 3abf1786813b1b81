"""Fights with a log, for the tests of what is told of them."""

from random import Random

from fracas.core.command import Refusal
from fracas.core.gm_commands import EndTurn
from fracas.dice.sources import Recorder
from fracas.formats import encounter_file
from fracas.formats.play import play
from fracas.games import GAMES
from fracas.session.history import perform
from fracas.session.records import Step
from support import commands

HOSTILE = ("=1+1 <b>Ñu</b>", "*a|b*", "A&B [x](y) `z`", "1. <script>alert(1)</script>")


def played(document, *steps):
    """The encounter of a file's tables, after steps of which none is refused."""
    result = play(encounter_file.read({**document, "step": list(steps)}), seed=1)
    assert [step for step in result.steps if step["outcome"] == "refused"] == []
    return result.encounter


def do(encounter, command, rng):
    record = perform(encounter.fight, command, Recorder(rng))
    if not isinstance(record, Refusal):
        encounter.history.push(Step((record,)))


def attack_or_pass(encounter, rng):
    options = list(encounter.game.attacks(encounter.fight))
    do(encounter, rng.choice(options).deed if options else EndTurn(), rng)


def example(system, index=-1):
    return commands.example(GAMES[system].examples()[index])


def fought(encounter, seed=1, most=60):
    rng = Random(seed)
    for _ in range(most):
        if not encounter.fight.winner():
            attack_or_pass(encounter, rng)
    return encounter


CLUB = {"name": "Cudgel", "damage": "1d6", "critical": "1d6"}
FANG = {"name": "Zqfang", "damage": "1d7", "critical": "1d7"}


def alley(*steps, title="The alley", ann="Ann", bob="Bob", **settings):
    """Ann against Bob, and Lord Vex, who is hidden. The turn goes in that order."""
    common = {"max_hp": 20, "feats": ["simple-weapons"]}
    combatants = [
        {"name": ann, "side": "Heroes", "weapons": ["Cudgel"], "note": "Owes the guild", **common},
        {"name": bob, "side": "Thugs", "weapons": ["Cudgel"], **common},
        {"name": "Lord Vex", "side": "Zqcult", "weapons": ["Zqfang"], "hidden": True, **common},
    ]
    document = {"system": "secret-wars", "title": title, "weapon": [CLUB, FANG], "combatant": combatants}
    return played(document | settings, *steps)


def hit(by, target, damage, die=12, **more):
    return {"do": "attack", "by": by, "target": target, "dice": {"attack": [die], "damage": [damage]}, **more}


END = {"do": "end-turn"}
