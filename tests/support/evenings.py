"""Seeded sessions for the tests of saving, the journal and the benchmarks."""

from random import Random

from fracas.core.command import Refusal
from fracas.core.gm_commands import Damage, EndTurn, Heal, Note, RollDice, SetCondition
from fracas.core.options import commands_of
from fracas.core.roster import Edit, Join, Remove, RollInitiative
from fracas.core.skirmish import Retrieve, Stand
from fracas.dice.sources import Recorder
from fracas.gameplay.corrections import corrected
from fracas.games import GAMES
from fracas.narration.log_text import summary
from fracas.session.history import perform
from fracas.session.records import Step
from fracas.session.session import Push, Session
from support import commands

AWKWARD = "=1+1 <b>Ñu</b> *a|b* A&B"


def example(game_id):
    return commands.example(GAMES[game_id].examples()[0])


def push_of(encounter, command, rng=None):
    """The change that plays a command, or None if it is refused."""
    record = perform(encounter.fight, command, Recorder(rng or Random(0)))
    return None if isinstance(record, Refusal) else Push(encounter.id, Step((record,)))


def note(session, text):
    """Add a note to the current encounter, and return the change."""
    change = push_of(session.current, Note(text=text))
    session.apply(change)
    return change


def next_command(encounter, rng):
    """An attack where there is one, in a fight that healing keeps going."""
    fight = encounter.fight
    if fallen := [fighter for fighter in fight.fighters if not fighter.hp]:
        return Heal(target=fallen[0].id, amount=99)
    if bled := [fighter for fighter in fight.fighters if fighter.wound_track[1] and not fighter.wound_track[0]]:
        return Edit(target=bled[0].id, changes={"wounds": bled[0].wound_track[1]})
    if maimed := [fighter for fighter in fight.fighters if fighter.out]:
        return SetCondition(target=maimed[0].id, remove=maimed[0].down)
    attacks = list(encounter.game.attacks(fight))
    if attacks:
        return rng.choice(attacks).deed
    legal = commands_of(encounter.game.legal_commands(fight, fight.turn, kinds=("untargeted",)))
    return next((command for command in legal if isinstance(command, Retrieve | Stand)), EndTurn())


def play(session, command, rng):
    if change := push_of(session.current, command, rng):
        session.apply(change)


def evening(seed=1, steps=8):
    """All three games, with attacks, the GM's hand, an amendment, and a step that is left to redo."""
    rng = Random(seed)
    session = Session(*map(example, ("ludo", "land-around", "secret-wars")))
    for encounter in session.encounters:
        session.current = encounter
        first = encounter.fight.fighters[0].id
        body = encounter.fight.fighter(first).bodies()[0].id
        newcomer = Join(combatant=encounter.game.newcomer(encounter.fight) | {"name": "Latecomer"})
        for command in (RollInitiative(), newcomer, Edit(target=first, changes={"name": AWKWARD})):
            play(session, command, rng)
        play(session, SetCondition(target=body, add="blessed", own=True, attack=1, rounds=2), rng)
        for _ in range(steps):
            play(session, next_command(encounter, rng), rng)
        index = max(n for n, entry in enumerate(encounter.history.log) if entry.rolls and entry.record.targets)
        session.apply(Push(encounter.id, corrected(encounter, index, encounter.history.log[index].record).step))
        last = encounter.fight.fighters[-1].id
        for command in (Remove(target=last), RollDice(formula="2d6+1"), Note(text=f"{AWKWARD}\nsecond line")):
            play(session, command, rng)
        play(session, Damage(target=first, amount=1), rng)
        encounter.history.seek(encounter.history.cursor - 1)
    return session


def state_of(session):
    """All that a GM could tell two sessions apart by."""
    return session.current and session.current.id, [
        (each.id, each.title, len(each.history.steps), each.history.start, _log(each)) for each in session.encounters
    ]


def _log(encounter):
    return [(entry.step, summary(entry), entry.details, entry.after) for entry in encounter.history.log]
