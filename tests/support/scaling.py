"""How time and memory grow with ten times the work."""

import gc
import tracemalloc
from statistics import mean
from time import process_time


def _seconds(work):
    gc.collect()
    start = process_time()
    work()
    return process_time() - start


def times(small, large, rounds=3):
    """The CPU time of each, from the round with the median ratio.

    A round is five small runs, the large one, and five more: equal work, so a machine whose speed drifts treats both
    alike. The least of several runs would favour the small one, which fits more easily into a quick spell.
    """
    found = []
    for _ in range(rounds):
        before = [_seconds(small) for _ in range(5)]
        long = _seconds(large)
        found.append((mean(before + [_seconds(small) for _ in range(5)]), long))
    return sorted(found, key=lambda pair: pair[1] / pair[0])[rounds // 2]


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
