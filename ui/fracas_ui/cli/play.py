"""`fracas play`."""

import argparse
import glob
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from fracas.errors import FracasError
from fracas.formats.play import Played, play_file
from fracas.session import file
from fracas.session.session import Session
from fracas_ui.cli import BAD_INPUT
from fracas_ui.cli.streams import complain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="an encounter file, or a pattern such as *.toml"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument("--seed", type=int, metavar="N", help="roll the same dice each time")
    parser.add_argument("--save", type=Path, metavar="SESSION", help="save the encounters as a session")


def run(arguments: argparse.Namespace) -> int:
    paths, encounters = list(_expanded(arguments.files)), []
    held: list[str] = []  # until the session is saved, which a closed pipe must not prevent
    show: Callable[[str], None] = held.append if arguments.save else print
    for path in paths:
        try:
            played = play_file(path, arguments.seed)
        except FracasError as error:
            if arguments.json:
                show(json.dumps({"error": str(error)}))
            else:
                complain(error)
            continue
        show(json.dumps(played.report()) if arguments.json else _log(played))
        encounters.append(played.encounter)
    failed = len(encounters) < len(paths)
    if arguments.save and encounters:
        try:
            file.save(Session(*encounters), arguments.save)
        except FracasError as error:
            complain(error)
            failed = True
    for text in held:
        print(text)
    return BAD_INPUT if failed else 0


def _expanded(paths: list[Path]) -> Iterator[Path]:
    """Windows' shells leave patterns to the program."""
    for path in paths:
        pattern = str(path).replace("[", "[[]")
        found = [] if os.path.lexists(path) else sorted(glob.glob(pattern))  # noqa: PTH207 - it may be absolute
        yield from [Path(each) for each in found] or [path]


def _log(played: Played) -> str:
    from fracas.formats.export.playback import playback  # --json has no need of the exports

    return playback(played)
