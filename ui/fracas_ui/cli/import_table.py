"""`fracas import`."""

import argparse
import json
import sys
from pathlib import Path

from fracas.core.schema import Sheet
from fracas.errors import BadInputError, at
from fracas.formats import encounter_file
from fracas.formats.imports import results
from fracas.formats.imports.reading import NoNamesError, Problem, read_tables
from fracas.formats.imports.sources import open_file
from fracas.formats.imports.tables import find_tables
from fracas.games import GAMES
from fracas.session.disk import write_atomic
from fracas_ui.cli.streams import complain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV, TXT, Markdown, XLSX, ODS or JSON file")
    parser.add_argument("--system", required=True, metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--json", action="store_true", help="print what was read and its problems as JSON")
    parser.add_argument(
        "--scores", action="store_true", help="convert ability scores such as 16 to modifiers such as +3"
    )
    parser.add_argument(
        "--column",
        action="append",
        type=_assignment,
        default=[],
        metavar="HEADER=KEY",
        help="read the column of this header or letter as this field, or with no KEY pass over it; may be repeated",
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="write here, and not to standard output")


def _assignment(text: str) -> tuple[str, str]:
    header, _, key = text.rpartition("=")
    if not header.strip():
        raise argparse.ArgumentTypeError(f"write “{text}” as HEADER=KEY, as in PV=max_hp")
    return header.strip(), key


def run(arguments: argparse.Namespace) -> int:
    game = encounter_file.find_game(arguments.system)
    with at(arguments.file.name):
        source = open_file(arguments.file)
        tables, progress = find_tables(source, game, dict(arguments.column)), _progress if sys.stderr.isatty() else None
        try:
            reading = read_tables(tables, game, progress=progress, scores=arguments.scores)
        except NoNamesError as error:
            raise BadInputError(f"{error.problem}; or say which holds them, as in --column A=name") from None
        document = results.document(reading)
    notices = [*source.notices, *reading.notices, *results.repeats(reading)]
    if arguments.json:
        text = json.dumps(document | {"problems": list(map(_reported, reading.problems))}) + "\n"
    else:
        document = {"system": game.id} | {key: sheets for key, sheets in document.items() if sheets}
        text = encounter_file.text_of(document)
        left_out = [f"left out {problem}" for problem in reading.problems]
        notices = [*left_out, *notices, *_unplayable(document, game.fighter_key)]
    if arguments.output is None:
        print(text, end="")
    elif arguments.output.exists() and arguments.output.samefile(arguments.file):
        raise BadInputError(f"“{arguments.output.name}” is the table itself; give the output another name")
    else:
        write_atomic(arguments.output, text.encode())
    for notice in notices:
        complain(notice)
    return 0


def _reported(problem: Problem) -> Sheet:
    sheet = {"sheet": problem.table.sheet} if problem.table.sheet else {}
    return {"row": problem.row, "message": problem.message} | sheet


def _unplayable(document: Sheet, fighter_key: str) -> list[str]:
    """Rows that are each right may still be too many for one fight, or too few."""
    carried = {name for sheet in document.get(fighter_key, ()) for name in sheet.get("weapons", ())}
    weapons = document.get("weapon", [])
    needed = weapons if len(weapons) < 1000 else [sheet for sheet in weapons if sheet["name"] in carried]
    try:
        encounter_file.read(document | {"weapon": needed})
    except BadInputError as error:
        return [f"This needs editing before it can be played: {error}."]
    return []


def _progress(done: int, total: int) -> None:
    if total >= 5_000:
        line = f"{done:,} of {total:,} rows"
        print(f"\r{line}" if done < total else f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
