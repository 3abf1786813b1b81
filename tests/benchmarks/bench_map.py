"""A frame on a full map against an empty one, and ten times the squares. Run: python tests/benchmarks/bench_map.py

The full map is 60 by 40, with 40 tokens, a wall on one square in ten and a picture 4,000 pixels wide. The empty one is
as large, and has only the one who walks and aims. Two windows of 1920 by 1080 take turns. A frame is a move of the
mouse to another square, timed in CPU time until nothing is left to paint. The limit for the ratio is 2, and the goal
is 16 ms.

Ten times the squares is 190 by 126, with walls as dense. In the window, the work is opening the file, a drag to the far
corner, and an aimed cone. The part that grows most, finding that way, is also timed alone. The limit is 12 times the
CPU time, and 12 times Python's peak memory.
"""

import sys
import tempfile
import tomllib
from collections import defaultdict
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from msgspec import convert
from msgspec.structs import replace

from fracas.core.grid import Map
from fracas.core.ways import Spread

sys.path.insert(0, str(Path(__file__).parents[1]))
WIDTH, HEIGHT, START = 60, 40, (30, 20)
LARGE = 190, 126
ROUNDS = 5


def around(reach):
    offsets = range(-reach, reach + 1)
    return [(START[0] + dx, START[1] + dy) for dx in offsets for dy in offsets if dx or dy]


def encounter(width=WIDTH, height=HEIGHT, *, full=True):
    rng, near = Random(1), around(9)
    foes = rng.sample(near, 39) if full else []
    free = sorted({(x, y) for x in range(width - 1) for y in range(height - 1)} - {START, *foes})
    walls = [list(each) for each in rng.sample(free, width * height // 10)] if full else []
    picture = ', picture = "field.jpg"' if full else ""
    lines = [
        'system = "secret-wars"',
        f"map = {{ width = {width}, height = {height}, walls = {walls}{picture} }}",
        f'[[combatant]]\nname = "Voss"\nweapons = ["Shotgun"]\nat = {list(START)}',
    ]
    lines += [f'[[combatant]]\nname = "Ghoul {n}"\nside = "Them"\nat = {list(at)}' for n, at in enumerate(foes, 1)]
    return "\n".join(lines)


def draw_picture(path):
    from PySide6.QtGui import QImage

    noise = Random(1).randbytes(300 * 200 * 3)
    assert QImage(noise, 300, 200, QImage.Format.Format_RGB888).scaledToWidth(4000).save(str(path))


def frames(gm, gesture, squares):
    """The milliseconds of each frame."""
    from support.gm import LEFT, settle
    from support.mapping import Hands

    hands, found = Hands(gm), []
    if gesture == "A drag":
        hands.hold("Voss", (START[0] + 1, START[1]))
        move = partial(hands.hover, buttons=LEFT)
    else:
        gm.key("1")
        move = hands.hover
    for square in squares:
        start = process_time()
        move(square)
        settle()
        found.append((process_time() - start) * 1000)
    assert hands.live.overlay.squares or hands.live.overlay.tags
    gm.key("Esc", "Esc")
    return found


def compare_frames(gms):
    times, rng = defaultdict(list), Random(2)
    for name, gm in gms.items():
        gm.start(encounter(full=name == "full"))
    for _ in range(ROUNDS):
        squares = rng.sample(around(14), 60)
        for gesture in ("A drag", "An aimed cone"):
            for name, gm in gms.items():
                times[gesture, name] += frames(gm, gesture, squares)
    for gesture in ("A drag", "An aimed cone"):
        full, empty = times[gesture, "full"], times[gesture, "empty"]
        print(
            f"{gesture:14} {median(full):5.1f} ms full, {median(empty):5.1f} ms empty: "
            f"{median(full) / median(empty):.2f}x (limit 2); 19 in 20 within {sorted(full)[-len(full) // 20]:.1f} ms"
        )


def play(gm, text, corner):
    gm.start(text)
    frames(gm, "A drag", [*around(1), corner])
    frames(gm, "An aimed cone", around(1))


def find_way(grid, corner, fresh):
    """Each run has a map of another name, so that nothing is remembered from the last."""
    assert Spread(replace(grid, picture=str(next(fresh))), [START], ()).way(corner)


def compare_sizes(gm):
    from support import scaling

    works, fresh = defaultdict(list), count()
    for width, height in ((WIDTH, HEIGHT), LARGE):
        text, corner = encounter(width, height), (width - 1, height - 1)
        works["in the window"].append(partial(play, gm, text, corner))
        works["the way alone"].append(partial(find_way, convert(tomllib.loads(text)["map"], Map), corner, fresh))
    for name, (small, large) in works.items():
        short, long = scaling.times(small, large)
        memory = scaling.peak_memory(large) / scaling.peak_memory(small)
        print(f"Ten times the squares, {name}: {long:.2f} s, {long / short:.1f}x the time, {memory:.1f}x the memory")


def main(folder):
    from support.gm import Gm
    from support.timed_window import start_application

    start_application(folder)
    draw_picture(Path(folder, "field.jpg"))
    gms = {name: Gm(folder) for name in ("full", "empty")}
    for gm in gms.values():
        gm.window.resize(1920, 1080)
    compare_frames(gms)
    compare_sizes(gms["full"])
    for gm in gms.values():
        gm.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(home)
