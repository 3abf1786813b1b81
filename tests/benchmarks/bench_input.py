"""From an input to the painted result, with 40 combatants against 4. Run: python tests/benchmarks/bench_input.py

Two windows of 1280 by 720 take turns at the same inputs: a click on an enemy, Enter to attack, and E to end the turn.
Each is timed in CPU time until nothing is left to paint. The limit for the ratio is 1.5, and the goal is 16 ms.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))
ROUNDS = 60


def main(folder):
    from fracas_ui.platform.settings import ANIMATIONS
    from support.crowds import crowd
    from support.gm import Gm
    from support.timed_window import start_application

    start_application(folder)
    ANIMATIONS.set(False)  # or one window's animation would be painted on the other's time
    gms, times = {size: Gm(folder) for size in (4, 40)}, defaultdict(list)
    for size, gm in gms.items():
        gm.start(crowd(size).replace("max_hp = 12", "max_hp = 900").replace("max_hp = 30", "max_hp = 900"))
    for _ in range(ROUNDS):
        for size, gm in gms.items():
            gm.front()
            holder = gm.fight.fighter(gm.fight.turn)
            place = gm.place_of(next(each.name for each in gm.fight.fighters if each.team != holder.team))
            inputs = ("Aim", gm.click_at, place), ("Attack", gm.key, "Return"), ("End the turn", gm.key, "E")
            for name, act, argument in inputs:
                start = process_time()
                act(argument)
                times[name, size].append((process_time() - start) * 1000)
    for name in dict.fromkeys(name for name, _ in times):
        few, many = median(times[name, 4]), median(times[name, 40])
        print(f"{name:13} {few:5.1f} ms with 4, {many:5.1f} ms with 40: {many / few:.2f}x (limit 1.5)")
    for gm in gms.values():
        gm.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(home)
