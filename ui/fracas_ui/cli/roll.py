"""`fracas roll`."""

import argparse
import json
from random import Random

from fracas.dice.notation import parse
from fracas.dice.sources import Recorder, Rolled
from fracas.dice.table import Roll


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="dice, such as 2d6+1")
    parser.add_argument("--json", action="store_true", help="print the formula, its total and its range as JSON")
    parser.add_argument("--seed", type=int, metavar="N", help="roll the same dice each time")


def run(arguments: argparse.Namespace) -> int:
    dice, table = parse(" ".join(arguments.text)), Recorder(Random(arguments.seed))
    total = table.total(Roll("roll", "Roll", "", dice))
    rolls = [line for line in table.lines if isinstance(line, Rolled)]
    if arguments.json:
        faces = [face for rolled in rolls for face in rolled.faces]
        print(
            json.dumps({"formula": str(dice), "total": total, "min": dice.lowest, "max": dice.highest, "faces": faces})
        )
    else:
        print(rolls[0].arithmetic if rolls else total)
    return 0
