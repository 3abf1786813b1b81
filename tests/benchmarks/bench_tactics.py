"""The smart tactic against the simple one. Run: python tests/benchmarks/bench_tactics.py [FIGHTS] [WORD]

For each rung of the ladder, or each whose name has WORD: the share of FIGHTS (500) mirror fights that smart wins and
loses, and the CPU time of a fight with everyone smart beside that with everyone simple. That time is of 150 fights, and
counts working out the odds afresh. The limit is 5.
"""

import sys
from pathlib import Path
from random import Random
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

from fracas.analysis.simulation import play_out
from support.ladder import LADDER, forget_the_odds

TIMED = 150


def timed(rung, fights):
    """The ratio of the times, which are taken in turn, and the share of smart's fights that nobody won."""
    starts, spent, undecided = [rung.fight(each, each) for each in ("simple", "smart")], [0, 0], 0
    forget_the_odds()
    for number in range(fights):
        for index, start in enumerate(starts):
            began = process_time()
            end = play_out(start, Random(number))[0]
            spent[index] += process_time() - began
        undecided += end.winner() is None
    return spent[1] / spent[0], undecided / fights


def main(fights="500", word=""):
    count = int(fights)
    print(f"{'':34}  wins  loses  time  undecided when all are smart")
    for name, rung in LADDER.items():
        if word.casefold() in name.casefold():
            ratio, undecided = timed(rung, min(TIMED, count))
            wins, losses = rung.duel(count)
            print(f"{name:34} {wins / count:5.0%} {losses / count:6.0%} {ratio:4.1f}x  {undecided:.0%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
