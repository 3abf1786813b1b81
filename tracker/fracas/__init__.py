"""The Fracas engine: rules, odds, sessions and files, with no window.

The names in `__all__` are the public API, and every module below is internal. Each function does what the command of
its name does, and raises FracasError where that would exit with 2. The engine is imported only when one is called.
"""

from operator import index
from os import PathLike, fsencode
from pathlib import Path
from typing import Any

from fracas.errors import BadInputError, FracasError

__all__ = ["FracasError", "balance", "export", "play", "roll", "simulate"]

_File = str | PathLike[str]


def play(file: _File, *, seed: int | None = None, save: _File | None = None) -> dict[str, Any]:
    """Play an encounter file, and give what each step did and how the fight stands. `save` writes it as a session."""
    import json

    from fracas.formats.play import play_file
    from fracas.session import file as session_file
    from fracas.session.session import Session

    played = play_file(_path(file, "file"), _seed(seed))
    if save is not None:
        session_file.save(Session(played.encounter), _path(save, "save"))
    report: dict[str, Any] = json.loads(json.dumps(played.report()))  # lists for the engine's tuples
    return report


def simulate(
    file: _File, *, fights: int = 1000, seed: int | None = None, workers: int = 1, tactics: str | None = None
) -> dict[str, Any]:
    """Play an encounter file's or a session's fight to its end many times, and count each side's wins.

    `tactics`, "simple" or "smart", sets everyone's. More than one worker starts new processes, which import the
    caller's main module.
    """
    from fracas.analysis import workers as pool
    from fracas.analysis.simulation import any_seed
    from fracas.analysis.tactics import with_tactics
    from fracas.formats.position import fight_in

    seed, fights, workers = _seed(seed), _whole(fights, "fights"), _whole(workers, "workers")
    seed = any_seed() if seed is None else seed
    fight = fight_in(_path(file, "file"), seed)
    if tactics is not None:
        fight = with_tactics(fight, _text(tactics, "tactics"))
    return pool.simulate(fight, fights, seed, workers).report()


def balance(
    file: _File, side: str, win: float, *, seed: int | None = None, workers: int = 1, output: _File | None = None
) -> str:
    """The encounter file of a fight that `side` wins `win` percent of the time. Its first lines say what was changed.

    `output` writes it too. More than one worker starts new processes, which import the caller's main module.
    """
    from fracas.formats.balance import balance as tuned

    if not isinstance(win, int | float):
        raise BadInputError(f"{win!r:.80} is not a number", "win")
    target = None if output is None else _path(output, "output")
    return tuned(_path(file, "file"), _text(side, "side"), win, _seed(seed), _whole(workers, "workers"), target)[0]


def export(
    session: _File,
    format: str = "md",
    *,
    brief: bool = False,
    players: bool = False,
    recap: bool = False,
    encounter: int | str | None = None,
) -> str:
    """A session's log as md, txt, html, csv or json. `encounter` picks one, by its number from 1 or its title.

    A `recap` has the result, the turning points and a line for each turn, and is md, txt or html.
    """
    from fracas.formats.export import chosen, render
    from fracas.session.file import load

    loaded = load(_path(session, "session"))
    encounters = chosen(loaded, None if encounter is None else str(encounter))
    format = _text(format, "format")
    return render(encounters, format, brief=brief, players=players, recap=recap, session=loaded)


def roll(text: str, *, seed: int | None = None) -> dict[str, Any]:
    """Roll dice such as "2d6+1", and give the formula, its total, its range and the faces."""
    from random import Random

    from fracas.dice.notation import parse
    from fracas.dice.sources import Generator

    dice = parse(_text(text, "text"))
    faces = Generator(Random(_seed(seed))).throw(dice)
    return {
        "formula": str(dice),
        "total": dice.total(faces),
        "min": dice.lowest,
        "max": dice.highest,
        "faces": list(faces),
    }


def _path(given: _File, name: str) -> Path:
    try:
        if b"\0" not in fsencode(path := Path(given)):
            return path
    except (TypeError, ValueError):
        pass
    raise BadInputError(f"{given!r:.80} is not a file's name", name)


def _whole(given: int, name: str) -> int:
    try:
        return index(given)
    except TypeError:
        raise BadInputError(f"{given!r:.80} is not a whole number", name) from None


def _text(given: object, name: str) -> str:
    if not isinstance(given, str):
        raise BadInputError(f"{given!r:.80} is not text", name)
    return given


def _seed(given: Any) -> Any:
    return given if given is None or isinstance(given, str | float) else _whole(given, "seed")
