"""`fracas roll`."""

import argparse
import json
from random import Random

import fracas
from fracas.dice.notation import parse
from fracas.dice.roller import Label, Roll
from fracas.dice.sources import Recorder, Rolled
from fracas.ids import NOBODY


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="dice, such as 2d6+1")
    parser.add_argument("--json", action="store_true", help="print the formula, its total and its range as JSON")
    parser.add_argument("--seed", type=int, metavar="N", help="roll the same dice each time")


def run(arguments: argparse.Namespace) -> int:
    text = " ".join(arguments.text)
    if arguments.json:
        print(json.dumps(fracas.roll(text, seed=arguments.seed)))
    else:
        roller = Recorder(Random(arguments.seed))
        total = roller.total(Roll("roll", Label("roll"), NOBODY, parse(text)))
        print(next((line.arithmetic for line in roller.lines if isinstance(line, Rolled)), total))
    return 0
