"""`fracas balance`."""

import argparse
import sys
from pathlib import Path

from fracas.analysis.tuning import Tuning
from fracas.analysis.workers import usual_workers
from fracas.formats.balance import balance


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="an encounter file (.toml) or a session")
    parser.add_argument("--side", required=True, metavar="SIDE", help="the side that stays as it is")
    parser.add_argument("--win", required=True, type=percentage, metavar="PERCENT", help="how often it should win")
    parser.add_argument("--seed", type=int, metavar="N", help="find the same fight each time")
    parser.add_argument("--workers", type=int, metavar="K", help="processes to use (default: one a core, up to 8)")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write here, and not to standard output")


def percentage(text: str) -> float:
    return float(text.removesuffix("%"))


def run(arguments: argparse.Namespace) -> int:
    workers = usual_workers() if arguments.workers is None else arguments.workers
    progress = _progress if sys.stderr.isatty() else None
    try:
        text, told = balance(
            arguments.file, arguments.side, arguments.win, arguments.seed, workers, arguments.output, progress
        )
    finally:
        if progress:
            print(" " * 30, end="\r", file=sys.stderr)
    if arguments.output is None:
        print(text, end="")
    print(*told, sep="\n", file=sys.stderr)
    return 0


def _progress(tuning: Tuning) -> None:
    print(f"{tuning.fights:,} fights played", end="\r", file=sys.stderr, flush=True)
