"""The start and the memory of `fracas`, against an empty PySide6 window. Run: python tests/benchmarks/bench_start.py

Time runs from starting the process to the end of its window's first paint (limit 2, goal 1.5), and on to when the
engine, the menus and an example fight have loaded and it takes input (limit 3, goal 2). Memory is the peak size
two seconds later (limit 3). All Python is compiled beforehand, as it is from a user's second start. It uses the display
if there is one. Linux only.
"""

import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter

from fracas.games import GAMES

RUNS = 31
# Both programs get this watcher, which only wakes once the event loop is about to run.
WATCHER = """
import os, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, painted)
        return False

def painted():
    print("painted", flush=True)
    QTimer.singleShot(0, ready)

def ready():
    print("ready", flush=True)
    QTimer.singleShot(int(os.environ["LINGER"]), weigh)

def weigh():
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)

def watched_exec(*_, run=QApplication.exec):
    [window] = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    window.installEventFilter(Watcher(window))
    window.update()
    return run()

QApplication.exec = watched_exec
"""
EMPTY = """
from PySide6.QtWidgets import QMainWindow
application = QApplication([])
window = QMainWindow()
window.resize(1280, 720)
window.show()
QApplication.exec()
"""
FRACAS = """
from fracas_ui.cli import main
main()
"""


def start(program, *arguments, linger=0):
    """Milliseconds to the first paint and to being ready, and megabytes."""
    with tempfile.TemporaryDirectory() as home:
        settings = dict(os.environ, FRACAS_HOME=home, LINGER=str(linger), PYTHONDONTWRITEBYTECODE="")
        command, began = [sys.executable, "-c", WATCHER + program, *map(str, arguments)], perf_counter()
        with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout.readline() == "painted\n"
            painted = (perf_counter() - began) * 1000
            assert process.stdout.readline() == "ready\n"
            return painted, (perf_counter() - began) * 1000, int(process.stdout.readline()) / 1000


def main():
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    examples = {game.id: game.examples()[0] for game in GAMES.values()}
    for example in examples.values():
        start(FRACAS, example)
    runs = [
        (start(EMPTY)[0], *start(FRACAS)[:2], *(start(FRACAS, example)[1] for example in examples.values()))
        for _ in range(RUNS)
    ]
    empty, *times = map(median, zip(*runs, strict=True))
    print(f"An empty window, median of {RUNS}: {empty:.0f} ms")
    for name, time in zip(("First paint", "The welcome page", *examples), times, strict=True):
        print(f"{name:18} {time:.0f} ms: {time / empty:.2f}x")
    *_, light = start(EMPTY, linger=2000)
    for name, example in examples.items():
        *_, heavy = start(FRACAS, example, linger=2000)
        print(f"{name:18} {heavy:.0f} MB against {light:.0f} MB: {heavy / light:.2f}x")


if __name__ == "__main__":
    main()
