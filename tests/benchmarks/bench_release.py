"""Odds, an attack and a simulation, beside the first release's. Run: python tests/benchmarks/bench_release.py

The first release is taken from git. Each engine runs in a process of its own, on that release's example fights and with
the simple tactic, and the two take turns at each task. A figure is the least CPU time of 9. The limit is 1.25.
"""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random
from time import process_time

FIRST_RELEASE, BATCHES = "fa33eda", 9
CHECKOUT = Path(__file__).parents[2]


def works(release):
    """What is timed, by name. The imports are here because the parent process has chosen the engine."""
    from fracas.analysis.odds import odds
    from fracas.analysis.simulation import play_out
    from fracas.core.command import resolve
    from fracas.dice.sources import Generator
    from fracas.formats.encounter_file import load, read
    from fracas.games import land_around, ludo, secret_wars

    def duel(system, weapon):
        pair = [{"name": side, "weapons": [weapon], "max_hp": 999, "side": side} for side in "AB"]
        return read({"system": system, "combatant": pair}).start

    red = {"name": "Red", "weapons": ["Pistol", "Sling"], "pieces": [{"space": 0}]}
    board = read({"system": "ludo", "party": [red, {"name": "Blue", "pieces": [{"space": 1}]}]}).start
    attacks = {
        "Ludo": (board, ludo.attack.Attack(by="c1.1", target="c2.1", weapon="Pistol")),
        "The Land Around": (duel("land-around", "Axe"), land_around.attack.Attack(by="c1", target="c2")),
        "Secret Wars": (duel("secret-wars", "Pistol"), secret_wars.attack.Attack(by="c1", target="c2")),
    }
    found = {}
    for game, pair in attacks.items():
        found[f"Odds, {game}"] = lambda pair=pair: [odds(*pair) for _ in range(10)]
        found[f"Attack, {game}"] = lambda pair=pair: [resolve(*pair, dice) for dice in [Generator(Random(1))] * 500]
    for path in sorted(release.glob("resources/fracas_resources/games/*/examples/*.toml")):
        start = load(path).start
        found[f"Simulation, {path.stem}"] = lambda start=start: [play_out(start, Random(seed)) for seed in range(150)]
    return found


def serve(release):
    found = works(release)
    print("|".join(found), flush=True)
    for name in sys.stdin:
        began = process_time()
        found[name.strip()]()
        print(process_time() - began, flush=True)


def engine(root, release):
    settings = dict(os.environ, PYTHONPATH=os.pathsep.join(str(root / each) for each in ("tracker", "resources")))
    command = [sys.executable, __file__, str(release)]
    return subprocess.Popen(command, env=settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def seconds(process, name):
    print(name, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main():
    with tempfile.TemporaryDirectory() as folder:
        packed = subprocess.check_output(["git", "archive", "--format=zip", FIRST_RELEASE], cwd=CHECKOUT)
        zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
        with engine(Path(folder), folder) as old, engine(CHECKOUT, folder) as new:
            old.stdout.readline()
            for name in new.stdout.readline().strip().split("|"):
                times = [(seconds(new, name), seconds(old, name)) for _ in range(BATCHES)]
                ours, theirs = map(min, zip(*times, strict=True))
                print(f"{name:28} {ours * 1000:6.1f} ms against {theirs * 1000:6.1f} ms: {ours / theirs:.2f}x")


if __name__ == "__main__":
    serve(Path(sys.argv[1])) if sys.argv[1:] else main()
