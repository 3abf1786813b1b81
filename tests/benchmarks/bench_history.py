"""What a long log costs. Run: python tests/benchmarks/bench_history.py [--largest]

An attack in the window, journal and painting included, at 50,000 log entries against 50 (limit 1.2). Then ten times
the log against the time and memory to play, save and open it (limit 12). --largest tries 200,000 actions.
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from fracas.core.command import Deed
from fracas.formats import export
from fracas.games import GAMES
from fracas.session import file
from fracas.session.session import Encounter, Session

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import scaling
from support.evenings import example, next_command, play


def played(game, entries):
    session, rng = Session(example(game)), Random(1)
    history = session.current.history
    while len(history.log) < entries:
        play(session, next_command(session.current, rng), rng)
    return session


def with_log(session, entries):
    """A session that ends in the same position, with only the last of the log behind it."""
    history = session.current.history
    short = Encounter.new(session.current.title, history.log[-entries].before)
    for step in history.steps[-entries:]:
        short.history.push(step)
    return Session(short)


def attack_in_window(game, attacks=150):
    """Two windows take turns at the same attack from the same position, so that both meet the same noise."""
    from PySide6.QtWidgets import QApplication

    from fracas_ui.app.main_window import MainWindow
    from fracas_ui.controller.forecaster import IN_SET_UP
    from fracas_ui.platform import theme
    from fracas_ui.platform.settings import ANIMATIONS

    application = QApplication.instance() or QApplication(["fracas", *theme.QT_ARGUMENTS])
    theme.apply(application, "light")
    IN_SET_UP.set(False)  # its workers would take the other core
    ANIMATIONS.set(False)  # or one window's animation would be painted on the other's time
    long, rng = played(game, 50_000), Random(2)
    while not isinstance(attack := next_command(long.current, rng), Deed):
        play(long, attack, rng)
    windows, times = [MainWindow(), MainWindow()], ([], [])
    for window, session in zip(windows, (with_log(long, 50), long), strict=True):
        window.controller.load(session)
        window.show()
    for _ in range(attacks):
        for window, taken in zip(windows, times, strict=True):
            controller = window.controller
            application.processEvents()
            entries, start = len(controller.encounter.history.log), perf_counter()
            controller.submit(attack)
            while controller.pending:
                controller.answer(controller.pending.question.options[0])
            application.processEvents()
            taken.append(perf_counter() - start)
            assert len(controller.encounter.history.log) == entries + 1
            controller.stack.undo()
    for window in windows:
        window.controller.mark_saved()
        window.close()
    short, long = (median(taken) * 1000 for taken in times)
    print(f"{game:12} {short:6.1f} ms at 50, {long:6.1f} ms at 50,000: {long / short:.2f}x (limit 1.2)", flush=True)


def tasks(entries, folder):
    session, path = played("ludo", entries), folder / f"{entries}.fracas"
    file.save(session, path)

    def save():
        path.unlink()
        file.save(session, path)

    return {"play": lambda: played("ludo", entries), "save": save, "open": lambda: file.load(path)}


def growth(folder, entries=2_000):
    print(f"{entries:,} entries against {entries * 10:,}: CPU time, and peak memory (limit 12)")
    small, large = tasks(entries, folder), tasks(entries * 10, folder)
    for name in small:
        quick, slow = scaling.times(small[name], large[name])
        light, heavy = (scaling.peak_memory(each[name]) / 1e6 for each in (small, large))
        print(
            f"{name:12} {quick:6.3f} s, {slow:6.3f} s: {slow / quick:4.1f}x   "
            f"{light:5.1f} MB, {heavy:5.1f} MB: {heavy / light:4.1f}x",
            flush=True,
        )


def largest(folder, entries=200_000):
    def timed(name, task):
        start = perf_counter()
        result = task()
        print(f"{name:8} {perf_counter() - start:6.1f} s", flush=True)
        return result

    path, session = folder / "largest.fracas", timed("play", lambda: played("ludo", entries))
    timed("save", lambda: file.save(session, path))
    opened = timed("open", lambda: file.load(path))
    assert (opened.actions, opened.current.fight) == (entries, session.current.fight)
    timed("export", lambda: export.render(opened.encounters, "md"))
    print(f"{entries:,} actions take {path.stat().st_size / 1e6:.0f} MB on disk")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FRACAS_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        if "--largest" in sys.argv:
            largest(Path(folder))
            return
        growth(Path(folder))
        print("An attack in the window: the median time")
        for game in GAMES:
            attack_in_window(game)


if __name__ == "__main__":
    main()
