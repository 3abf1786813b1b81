"""What correcting the first of 1,000 entries costs. Run: python tests/benchmarks/bench_corrections.py

The first entry is 1 damage, and is amended to 2 or struck. The baseline plays the same 1,000 commands with the same
dice into a session, without choosing them and without a window. A correction is timed with its preview, until the
session has taken it. Each figure is the least CPU time of five, taken in turn. The limit is 2.
"""

import sys
from functools import partial
from pathlib import Path
from random import Random
from time import process_time

from msgspec.structs import replace

from fracas.core.gm_commands import Damage
from fracas.gameplay.amendment import Amendment, Preview
from fracas.games import GAMES
from fracas.session.session import Encounter, Push, Session

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.evenings import example, next_command, play

ENTRIES = 1_000


def played(game):
    """Everyone has HP to spare, so that the first entry makes a difference to the very end."""
    start = example(game).fight
    for each in start.fighters:
        start = start.put(replace(each, hp=9_000, max_hp=9_000))
    session, tactics, dice = Session(Encounter.new("Long", start)), Random(1), Random(2)
    commands = [Damage(target=start.fighters[0].id, amount=1)]
    play(session, commands[0], dice)
    while len(session.current.history.log) < ENTRIES:
        commands.append(next_command(session.current, tactics))
        play(session, commands[-1], dice)
    return session, commands


def play_again(session, commands):
    again, dice = Session(Encounter.new("Again", session.current.history.start)), Random(2)
    for command in commands:
        play(again, command, dice)
    assert again.current.fight == session.current.fight


def correct(session, changes):
    encounter = session.current
    record = Amendment(encounter, 0).resolved(changes) if changes else None
    correction = Preview.of(encounter, 0, record, keep_turns=True, seed=1).correction
    session.apply(Push(encounter.id, correction.step))
    assert sum(old is not new for old, new in correction.played) + len(correction.dropped) >= ENTRIES - 1
    encounter.history.seek(encounter.history.cursor - 1)


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


def main():
    for game in GAMES:
        session, commands = played(game)
        works = (
            partial(play_again, session, commands),
            partial(correct, session, {"amount": 2}),
            partial(correct, session, None),
        )
        playing, amending, striking = map(min, zip(*([*map(seconds, works)] for _ in range(5)), strict=True))
        print(f"{game:12} play {playing:.3f} s, amend {amending / playing:.2f}x, strike {striking / playing:.2f}x")


if __name__ == "__main__":
    main()
