"""Ten times the log must take at most 12 times the time and memory to export.

python tests/benchmarks/bench_export.py [ENTRIES]
"""

import gc
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from fracas.core.roster import Edit
from fracas.formats.export import FORMATS, render
from fracas_ui import pdf
from support.logs import attack_or_pass, do, example


def long_fight(entries):
    encounter, rng = example("secret-wars"), Random(1)
    for index, fighter in enumerate(encounter.fight.fighters):
        do(encounter, Edit(target=fighter.id, changes={"max_hp": 99_999, "hp": 99_999, "hidden": index == 0}), rng)
    while len(encounter.history.log) < entries:
        attack_or_pass(encounter, rng)
    return encounter


def cost(work, repeats):
    """The least processor time, and the peak of what Python allocates."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def main(entries):
    fights = long_fight(entries // 10), long_fight(entries)
    print(f"| export | {entries // 10:,} entries | {entries:,} entries | time ratio | memory ratio |")
    print("|---|---|---|---|---|")
    writers = {name: pdf.render if name == "pdf" else partial(render, format=name) for name in FORMATS}
    writers["md, for players"] = partial(render, format="md", players=True)
    for name, write in writers.items():
        (short, small), (long, large) = (cost(partial(write, [each]), 1 if name == "pdf" else 3) for each in fights)
        print(f"| {name} | {short:.2f} s | {long:.2f} s | {long / short:.1f} | {large / small:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50_000)
