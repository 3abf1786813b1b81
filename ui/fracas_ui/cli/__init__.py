"""The `fracas` command. Each subcommand is a module with `add_arguments` and `run`, imported only when it is used."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from fracas.errors import FracasError
from fracas_ui.cli import streams

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
COMMANDS = {
    "play": ("play", "play encounter files, and print the combat log"),
    "roll": ("roll", "roll dice"),
    "export": ("export", "write a session's combat log"),
    "simulate": ("simulate", "play a fight many times, and report who wins"),
    "balance": ("balance", "change the foes until a side wins as often as you want"),
    "import": ("import_table", "read a table of combatants or weapons"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        with streams.checked():
            return _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except FracasError as error:
        streams.complain(error)
        return BAD_INPUT


def _run(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        module, summary = COMMANDS[name]
        parser = argparse.ArgumentParser(prog=f"fracas {name}", description=f"{summary.capitalize()}.")
    else:
        module, listing = "window", "".join(f"\n  {name:10}{summary}" for name, (_, summary) in COMMANDS.items())
        parser = argparse.ArgumentParser(
            prog="fracas",
            description="A combat tracker. With no command, it opens the window.",
            epilog=f"commands (each has its own --help):{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = import_module(f"fracas_ui.cli.{module}")
    command.add_arguments(parser)
    parse = parser.parse_args if "--" in words else parser.parse_intermixed_args  # the second does not honour "--"
    return int(command.run(parse(words)))
