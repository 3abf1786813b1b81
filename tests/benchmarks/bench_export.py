"""Ten times the log must take at most 12 times the time and memory to export.

python tests/benchmarks/bench_export.py [ENTRIES]

The Secret Wars example is fought with endless HP, and one combatant hidden, for ENTRIES actions (50,000) and for a
tenth of that. Each is exported to memory. Time is CPU time, as `support.scaling` takes it. Memory is
the peak that tracemalloc sees in one more run, so it leaves out what Qt allocates.
"""

import sys
from functools import partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from fracas.core.roster import Edit
from fracas.formats.export import FORMATS, render
from fracas_ui.platform import pdf
from support import scaling
from support.logs import attack_or_pass, do, example


def long_fight(entries):
    encounter, rng = example("secret-wars"), Random(1)
    for index, fighter in enumerate(encounter.fight.fighters):
        do(encounter, Edit(target=fighter.id, changes={"max_hp": 99_999, "hp": 99_999, "hidden": index == 0}), rng)
    while len(encounter.history.log) < entries:
        attack_or_pass(encounter, rng)
    return encounter


def main(entries):
    fights = long_fight(entries // 10), long_fight(entries)
    print(f"| export | {entries // 10:,} entries | {entries:,} entries | time ratio | memory ratio |")
    print("|---|---|---|---|---|")
    writers = {name: pdf.render if name == "pdf" else partial(render, format=name) for name in FORMATS}
    writers["md, for players"] = partial(render, format="md", players=True)
    writers["recap, for players"] = partial(render, format="html", players=True, recap=True)
    for name, write in writers.items():
        works = [partial(write, [each]) for each in fights]
        short, long = scaling.times(*works, rounds=1 if name == "pdf" else 3)
        small, large = map(scaling.peak_memory, works)
        print(f"| {name} | {short:.2f} s | {long:.2f} s | {long / short:.1f} | {large / small:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50_000)
