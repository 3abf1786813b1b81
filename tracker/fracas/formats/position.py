"""Where the fight in a file stands, whichever kind of file it is."""

from pathlib import Path

from fracas.core.fight import AnyFight
from fracas.errors import BadInputError
from fracas.formats import encounter_file
from fracas.formats.play import play_file
from fracas.session import file


def fight_in(path: Path, seed: int) -> AnyFight:
    """An encounter file after its steps, or a session's current encounter where it stands."""
    if path.suffix.lower() == encounter_file.SUFFIX:
        return play_file(path, seed).encounter.fight
    encounter = file.load(path).current
    if encounter is None:
        raise BadInputError("this session has no encounter", place=path.name)
    return encounter.fight
