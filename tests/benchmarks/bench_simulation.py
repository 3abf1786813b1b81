"""1,000 fights of each example, and two workers against one. Run: python tests/benchmarks/bench_simulation.py

Times are by the clock and include starting the workers, so they need a machine that is doing nothing else.

Each example is run as the forecast runs it, with the smart tactic on two workers, and timed to its first ten fights and
to its last. The first ten are timed again after an edit, on the same workers. Memory is this process's peak after
playing 300 fights itself, and after 3,000 more. For the scaling, as many fights as take one process about ten seconds
are played in this process and then by two workers, five times in turn, and the median ratio counts. "Cores busy" is the
two workers' CPU time over their clock time. If that is well under 2, or the ratios range widely, the machine was not
quiet.
"""

import resource
from contextlib import closing
from statistics import median
from time import perf_counter, process_time

from fracas.analysis.simulation import Tally
from fracas.analysis.tactics import with_tactics
from fracas.analysis.workers import Workers, simulate
from fracas.core.roster import Edit
from fracas.formats.play import play_file
from fracas.games import GAMES
from fracas.session.new_fight import after

FIRST_FIGHTS, FIGHTS = 10, 1_000
SCALING_SECONDS, SCALING_REPEATS = 10, 5


def examples():
    return {
        f"{game.id}/{path.stem}": play_file(path, 1).encounter.fight
        for game in GAMES.values()
        for path in game.examples()
    }


def timed(workers, fight, fights):
    start, first, tally = perf_counter(), None, Tally.of(fight)
    for part in workers.play(fight, 1, range(fights)):
        tally.add(part)
        first = first or (tally.fights >= FIRST_FIGHTS and perf_counter() - start)
    return first, perf_counter() - start, tally


def as_the_window_does(name, fight):
    fight = with_tactics(fight, "smart")
    edited = after(fight, Edit(target=fight.turn, changes={"max_hp": fight.fighter(fight.turn).max_hp + 1}))
    with closing(Workers(2)) as workers:
        first, last, tally = timed(workers, fight, FIGHTS)
        again, *_ = timed(workers, edited, 5 * FIRST_FIGHTS)
    print(
        f"{name}: first figures {first:.2f} s, after an edit {again:.2f} s, all {FIGHTS:,} fights {last:.2f} s;"
        f" {tally.mean_rounds:.1f} rounds a fight, {tally.undecided} undecided"
    )


def workers_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def scaling(name, fight):
    start = process_time()
    simulate(fight, 50, seed=2)
    fights = round(SCALING_SECONDS / (process_time() - start) * 50)
    runs, tallies = {1: [], 2: []}, []
    for workers in (1, 2) * SCALING_REPEATS:
        start, used = perf_counter(), workers_time()
        tallies.append(simulate(fight, fights, seed=1, workers=workers))
        runs[workers].append((perf_counter() - start, workers_time() - used))
    assert all(tally == tallies[0] for tally in tallies)
    ratios = [one / two for (one, _), (two, _) in zip(runs[1], runs[2], strict=True)]
    print(
        f"{name}, {fights:,} fights: 2 workers are {median(ratios):.2f} times as fast as 1"
        f" ({min(ratios):.2f} to {max(ratios):.2f}; {median(used / two for two, used in runs[2]):.2f} cores busy)"
    )


def memory(name, fight):
    peaks = []
    for fights in (300, 3_000):
        simulate(fight, fights, seed=1)
        peaks.append(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:,} kB after {fights:,} fights")
    print(f"{name}, peak memory: {', '.join(peaks)}")


if __name__ == "__main__":
    fights = examples()
    for name, fight in fights.items():
        as_the_window_does(name, fight)
    name = next(name for name in fights if name.startswith("land-around"))
    memory(name, fights[name])
    scaling(name, fights[name])
