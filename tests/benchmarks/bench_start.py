"""The start and the memory of `fracas`, against an empty PySide6 window. Run: python tests/benchmarks/bench_start.py

Time runs from starting the process to the end of its window's first paint (limit 2, goal 1.5), and on to when the
engine, the menus and any file have loaded and it takes input. Memory is the peak resident size two seconds later,
 with a fight open (limit 3). It uses the display if there is one. Linux only.
"""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import fracas
import fracas_ui
from fracas.games import GAMES

RUNS = 15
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
        settings = dict(os.environ, FRACAS_HOME=home, LINGER=str(linger))
        command, began = [sys.executable, "-c", WATCHER + program, *map(str, arguments)], perf_counter()
        with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout.readline() == "painted\n"
            painted = (perf_counter() - began) * 1000
            assert process.stdout.readline() == "ready\n"
            return painted, (perf_counter() - began) * 1000, int(process.stdout.readline()) / 1000


def main():
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for package in (fracas, fracas_ui):
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    runs = [(start(EMPTY)[0], *start(FRACAS)[:2]) for _ in range(RUNS)]
    empty, painted, ready = map(median, zip(*runs, strict=True))
    print(f"First window, median of {RUNS}: {painted:.0f} ms against {empty:.0f} ms: {painted / empty:.2f}x (limit 2)")
    print(f"Ready for input: {ready:.0f} ms: {ready / empty:.2f}x")
    *_, light = start(EMPTY, linger=2000)
    for game in GAMES.values():
        _, time, heavy = start(FRACAS, game.examples()[-1], linger=2000)
        print(f"{game.id:12} {heavy:.0f} MB against {light:.0f} MB: {heavy / light:.2f}x (limit 3), in {time:.0f} ms")


if __name__ == "__main__":
    main()
