"""Where the fight in a file stands, whichever kind of file it is."""

from pathlib import Path

from fracas.core.fight import AnyFight
from fracas.errors import BadInputError
from fracas.formats import encounter_file
from fracas.formats.play import play_file
from fracas.session import file
from fracas.session.session import Encounter


def encounter_in(path: Path, seed: int) -> Encounter:
    """An encounter file after its steps, or a session's current encounter where it stands."""
    if path.suffix.lower() == encounter_file.SUFFIX:
        return play_file(path, seed).encounter
    encounter = file.load(path).current
    if encounter is None:
        raise BadInputError("this session has no encounter", place=path.name)
    return encounter


def fight_in(path: Path, seed: int) -> AnyFight:
    return encounter_in(path, seed).fight
