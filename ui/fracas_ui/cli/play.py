"""`fracas play`."""

import argparse
import json
from pathlib import Path

from fracas.errors import FracasError
from fracas.formats.play import Played, play_file
from fracas.session import file
from fracas.session.session import Session
from fracas_ui.cli import BAD_INPUT, complain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="an encounter file")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument("--seed", type=int, metavar="N", help="roll the same dice each time")
    parser.add_argument("--save", type=Path, metavar="SESSION", help="save the encounters as a session")


def run(arguments: argparse.Namespace) -> int:
    encounters = []
    for path in arguments.files:
        try:
            played = play_file(path, arguments.seed)
        except FracasError as error:
            if arguments.json:
                print(json.dumps({"error": str(error)}))
            else:
                complain(error)
            continue
        print(json.dumps(played.report()) if arguments.json else _log(played))
        encounters.append(played.encounter)
    if arguments.save and encounters:
        file.save(Session(*encounters), arguments.save)
    return 0 if len(encounters) == len(arguments.files) else BAD_INPUT


def _log(played: Played) -> str:
    from fracas.formats.export.playback import playback  # --json has no need of the exports

    return playback(played)
