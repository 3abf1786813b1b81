"""A map's picture in an encounter file: a file beside it, or the picture itself under `picture_data`."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from fracas.core.fight import AnyFight
from fracas.core.schema import Sheet
from fracas.core.skirmish import Skirmish
from fracas.errors import BadInputError, at
from fracas.session import pictures
from fracas.session.pictures import Pictures

KEY = "picture_data"


def read(fight: AnyFight, top: Sheet, folder: Path | None) -> tuple[AnyFight, Pictures]:
    """The fight with its picture known by key, and that picture."""
    name = pictures.key_in(fight)
    if not (isinstance(fight, Skirmish) and fight.map and (name or KEY in top)):
        return fight, {}
    with at(KEY if KEY in top else f"map, picture “{name}”"):
        data = _decoded(top[KEY]) if KEY in top else _beside(folder, name)
    key = pictures.key_of(data)
    return replace(fight, map=replace(fight.map, picture=key)), {key: data}


def _decoded(text: object) -> bytes:
    try:
        return pictures.checked(b64decode(str(text)))
    except ValueError:
        raise BadInputError("this is not a picture in base64") from None


def _beside(folder: Path | None, name: str) -> bytes:
    """A file that somebody sent must not pull in pictures from elsewhere on the disk."""
    if folder is None or Path(name).anchor or ".." in Path(name).parts:
        raise BadInputError("a picture must be a file in the encounter file's folder")
    return pictures.read(folder / name)


def embedded(document: Sheet, known: Mapping[str, bytes]) -> Sheet:
    """A document with its map's picture in it. One that is not at hand is left out."""
    data = known.get(document.get("map", {}).pop("picture", ""))
    return document | {KEY: b64encode(data).decode()} if data else document


def as_toml(document: Sheet) -> str:
    """A literal string is written and read at once, where the usual kind takes seconds."""
    return f"{KEY} = '{document[KEY]}'\n" if KEY in document else ""
