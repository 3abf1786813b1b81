"""`fracas export`."""

import argparse
import sys
from pathlib import Path

from fracas.errors import BadInputError
from fracas.formats import export
from fracas.session import file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("session", type=Path, metavar="SESSION", help="a saved session")
    parser.add_argument(
        "--format", type=str.lower, choices=export.FORMATS, help="by default that of the output's suffix, or else md"
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="write here, and not to standard output")
    parser.add_argument("--brief", action="store_true", help="leave out the dice")
    parser.add_argument(
        "--recap",
        action="store_true",
        help="the result, the turning points and a line for each turn",
    )
    parser.add_argument("--players", action="store_true", help="leave out all that is hidden from the players")
    parser.add_argument("--encounter", metavar="NAME_OR_NUMBER", help="export this one, and not all; the first is 1")


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    suffix = output.suffix[1:].lower() if output else ""
    format = arguments.format or (suffix if suffix in export.FORMATS else "md")
    if format == "pdf" and output is None and sys.stdout.isatty():
        raise BadInputError("a PDF cannot be shown here; name a file for it with --output")
    session = file.load(arguments.session)
    encounters = export.chosen(session, arguments.encounter)
    options = {key: getattr(arguments, key) for key in ("brief", "players", "recap")}
    if format == "pdf":
        from fracas_ui.platform import qt_libraries

        qt_libraries.check(window=False)
        from fracas_ui.platform import pdf

        content = pdf.render(encounters, session=session, **options)
    else:
        content = export.render(encounters, format, session=session, **options).encode()
    if output:
        export.save(content, output, arguments.session)
    else:
        sys.stdout.buffer.write(content)  # as bytes, so that no platform changes a CSV's line ends
        sys.stdout.buffer.flush()
    return 0
