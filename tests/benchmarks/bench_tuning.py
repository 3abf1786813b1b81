"""Tunes ten varied fights to 30, 60 and 85%, and simulates each afresh. Run: python tests/benchmarks/bench_tuning.py

Everyone plays the smart tactic. Each fight is tuned as `fracas balance` does it, on two workers, and the file that it
writes is played 2,000 times with other dice, which measures it to about 2 points. Times are by the clock and include
starting the workers. "Work" is the tuning's CPU time over that of 1,000 of those fights, which a forecast plays.
Words after the command pick the fights whose names have them.
"""

import resource
import sys
import tomllib
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import tomli_w

import fracas
from fracas.analysis.tuning import TOLERANCE
from fracas_resources import ROOT

GOALS, AFRESH, WORKERS = (30, 60, 85), 2_000, 2


def example(game, name):
    (path,) = (ROOT / "games" / game / "examples").glob(f"*-{name}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


def foes(name, count, weapons, max_hp, **keys):
    sheet = {"side": "Foes", "weapons": weapons, "max_hp": max_hp} | keys
    return [{"name": f"{name} {number}" if count > 1 else name} | sheet for number in range(1, count + 1)]


def party(system, sheets, *others, **top):
    return {"system": system, "combatant": [{"side": "Party"} | each for each in sheets] + [*others], **top}


WANDERERS = [
    {"name": "Ailín", "weapons": ["Axe", "Sling"], "max_hp": 14, "armor": 1, "shield": 1},
    {"name": "Nahuel", "weapons": ["Mace"], "max_hp": 13, "armor": 1, "end": 2},
    {"name": "Sayen", "weapons": ["Bow and arrow", "Knife"], "max_hp": 10, "dex": 2},
    {"name": "Rayén", "weapons": ["Long spear"], "max_hp": 12, "armor": 1},
]
AGENTS = [
    {"name": "Voss", "weapons": ["Pistol", "Knife"], "max_hp": 22, "ac": 15, "dex": 3, "ranged": 4},
    {"name": "Okafor", "weapons": ["Sledgehammer"], "max_hp": 26, "ac": 16, "str": 3, "melee": 4},
    {"name": "Juno", "weapons": ["Baton", "Knife"], "max_hp": 20, "ac": 14, "str": 2, "melee": 3},
    {"name": "Marguerite", "weapons": ["Pocket pistol"], "max_hp": 16, "ac": 13, "dex": 2, "ranged": 3},
]
CULTISTS = foes("Cultist", 6, ["Baton", "Knife"], 14, ac=13, str=2, melee=3)
POWERS = [
    {"name": "Firebomb", "actions": 2, "uses": 1, "damage": "2d6", "save": "reflex", "dc": 14},
    {"name": "First aid", "uses": 2, "heal": "2d6"},
]
FIGHTS = {
    "4 against 6, The Land Around": party("land-around", WANDERERS, *foes("Raider", 6, ["Wooden Club"], 9, armor=1)),
    "4 against 6, Secret Wars": party("secret-wars", AGENTS, *CULTISTS),
    "One great foe": party("secret-wars", AGENTS, *foes("Werewolf", 1, ["Claws"], 90, ac=15, str=7, unarmed=6)),
    "A swarm": party("land-around", WANDERERS[:3], *foes("Dog", 8, ["Knife"], 3)),
    "Powers": party(
        "secret-wars",
        [AGENTS[0] | {"powers": ["Firebomb"]}, AGENTS[1], AGENTS[3] | {"powers": ["First aid"]}],
        *CULTISTS[:4],
        *foes("Priest", 1, ["Knife"], 18, powers=["Firebomb", "First aid"]),
        power=POWERS,
    ),
    "A rider and raiders": example("land-around", "ambush"),
    "A mixed cult": example("secret-wars", "warehouse"),
    "A map, The Land Around": example("land-around", "corral"),
    "A map, Secret Wars": example("secret-wars", "loading-dock"),
    "Ludo": example("ludo", "skirmish"),
}


def cpu_time():
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + workers.ru_utime + workers.ru_stime


def measure(name, document, folder):
    """Each goal's miss in points, seconds and work. The side is the first one's."""
    sheets = document.get("combatant") or document["party"]
    for sheet in sheets:
        sheet["tactics"] = "smart"
    side, path, tuned = sheets[0].get("side", sheets[0]["name"]), folder / "fight.toml", folder / "tuned.toml"
    path.write_text(tomli_w.dumps(document), encoding="utf-8")
    for goal in GOALS:
        start, used = perf_counter(), cpu_time()
        try:
            text = fracas.balance(path, side, goal, seed=goal, workers=WORKERS, output=tuned)
        except fracas.FracasError as error:
            print(f"{name}, {goal}%: {error}", flush=True)
            continue
        seconds, between = perf_counter() - start, cpu_time()
        won = 100 * fracas.simulate(tuned, fights=AFRESH, seed=1, workers=WORKERS)["wins"][side] / AFRESH
        work = (between - used) / (cpu_time() - between) * AFRESH / 1000
        changes = "; ".join([line[2:] for line in text.splitlines() if line.startswith("# ")][:-1])
        cost = f"{seconds:.1f} s ({between - used:.1f} s of CPU), work {work:.1f}"
        print(f"{name}, {goal}%: {won:.1f}% afresh, {cost}. {changes}", flush=True)
        yield abs(won - goal), seconds, work


if __name__ == "__main__":
    chosen = {name: each for name, each in FIGHTS.items() if all(word in name for word in sys.argv[1:])}
    with TemporaryDirectory() as folder:
        results = [result for name, each in chosen.items() for result in measure(name, each, Path(folder))]
    misses, times, works = zip(*results, strict=True)
    print(
        f"{sum(miss <= 100 * TOLERANCE for miss in misses)} of {len(chosen) * len(GOALS)} are within 5 points;"
        f" the mean miss is {mean(misses):.1f} and the worst {max(misses):.1f}."
        f" Median {median(times):.1f} s, longest {max(times):.1f} s; median work {median(works):.1f}."
    )
