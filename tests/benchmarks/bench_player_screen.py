"""What the player screen adds to an input. Run: python tests/benchmarks/bench_player_screen.py

A fight is played on by attacks and ends of turns. After each, the projection is made and then painted at 1920 by 1080.
Both are timed in CPU time, and given as medians.
"""

import os
import sys
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))
STEPS = 150


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    import tomllib

    from PySide6.QtWidgets import QApplication

    from fracas.narration.projection import project
    from fracas.session.session import Session
    from fracas_ui.platform import theme
    from fracas_ui.player_screen.screen import PlayerScreen
    from support.crowds import crowd
    from support.logs import attack_or_pass, played
    from support.tables_at_play import ludo_evening

    theme.apply(QApplication(["fracas", *theme.QT_ARGUMENTS]), "dark")
    fights = {
        f"{size} combatants": played(tomllib.loads(crowd(size).replace("max_hp = ", "max_hp = 9"))) for size in (4, 40)
    }
    for name, encounter in (fights | {"Ludo": ludo_evening(4)}).items():
        screen, session, rng, times = PlayerScreen(), Session(encounter), Random(1), []
        screen.resize(1920, 1080)
        for _ in range(STEPS):
            attack_or_pass(encounter, rng)
            start = process_time()
            shown = project(encounter, session)
            projected = process_time()
            screen.present(shown)
            screen.grab()
            times.append((projected - start, process_time() - projected))
        projecting, painting = (1000 * median(each) for each in zip(*times, strict=True))
        print(f"{name:14} {projecting:5.1f} ms to project, {painting:5.1f} ms to paint")


if __name__ == "__main__":
    main()
