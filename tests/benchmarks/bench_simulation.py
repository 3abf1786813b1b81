"""1,000 fights of each example, and two workers against one. Run: python tests/benchmarks/bench_simulation.py

Times are by the clock and include starting the workers, so they need a machine that is doing nothing else.
"""

import resource
from contextlib import closing
from time import perf_counter, process_time

from fracas.analysis.workers import Simulation, simulate
from fracas.formats.play import play_file
from fracas.games import GAMES

FIGHTS = 1_000
SCALING_SECONDS = 10


def examples():
    return {
        f"{game.id}/{path.stem}": play_file(path, 1).encounter.fight
        for game in GAMES.values()
        for path in game.examples()
    }


def as_the_window_does(name, fight):
    start, first = perf_counter(), None
    with closing(Simulation(fight, FIGHTS, seed=1, workers=2)) as run:
        while run.running:
            run.advance(None)
            first = first or perf_counter() - start
    print(
        f"{name}: first figures {first:.2f} s, all {FIGHTS:,} fights {perf_counter() - start:.2f} s on 2 workers;"
        f" {run.tally.mean_rounds:.1f} rounds a fight, {run.tally.undecided} undecided"
    )


def scaling(name, fight):
    start = process_time()
    simulate(fight, 50, seed=2)
    fights = round(SCALING_SECONDS / (process_time() - start) * 50)
    seconds, tallies = [], []
    for workers in (1, 2):
        start = perf_counter()
        tallies.append(simulate(fight, fights, seed=1, workers=workers))
        seconds.append(perf_counter() - start)
    assert tallies[0] == tallies[1]
    one, two = seconds
    print(f"{name}, {fights:,} fights: 1 worker {one:.2f} s, 2 workers {two:.2f} s, {one / two:.2f} times as fast")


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
