"""Ten times the rows must take at most 12 times as long. Run: python tests/benchmarks/bench_import.py"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import scaling
from support.tables import imported, xlsx

SMALL, LARGE, LIMIT = 5_000, 50_000, 12


def foes(count):
    rows = [[f"Foe {n}", "Cult", f"{n % 90 + 1} (2d8)", 10 + n % 9, n % 5 - 2, "Knife, Pistol"] for n in range(count)]
    return [["Creature", "Side", "Hit Points", "Armor Class", "DEX", "Weapons"], *rows]


def armed(count):
    """Half weapons and half fighters who carry them, with every tenth row a problem."""
    weapons = [[f"Blade {n}", f"{n % 9 + 1}d6"] for n in range(count // 2)]
    fighters = [[f"Foe {n}", 9, f"Blade {n}" if n % 5 else f"Blode {n}"] for n in range(count // 2)]
    return [["Weapon", "Damage"], *weapons, ["Name", "HP", "Weapons"], *fighters]


def tsv(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows).encode()


def records(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]).encode()


FILES = {
    "TSV": lambda count: tsv(foes(count)),
    "JSON": lambda count: records(foes(count)),
    "XLSX": lambda count: xlsx({"Foes": foes(count)}),
    "TSV with homebrew": lambda count: tsv(armed(count)),
}


def read(path, count):
    assert sum(map(len, imported(path))) == count


def main():
    worst = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, make in FILES.items():
            small, large = Path(folder, "small"), Path(folder, "large")
            small.write_bytes(make(SMALL))
            large.write_bytes(make(LARGE))
            times = scaling.times(partial(read, small, SMALL), partial(read, large, LARGE), rounds=1)
            worst = max(worst, ratio := times[1] / times[0])
            print(f"{name:18} {SMALL:,} rows {times[0]:.2f} s, {LARGE:,} rows {times[1]:.2f} s: {ratio:.1f} times")
    print(f"worst {worst:.1f} times; the limit is {LIMIT}")
    return worst > LIMIT


if __name__ == "__main__":
    sys.exit(main())
