"""The pictures under maps. A map holds only a key, so that the history and the journal never hold a picture."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from fracas.core.fight import AnyFight
from fracas.core.skirmish import Skirmish
from fracas.errors import BadInputError
from fracas.session.disk import digest, read_bytes

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MAX_BYTES = 12_000_000
MAX_PIXELS = 8_000
"""On either side."""

Pictures = dict[str, bytes]
"""The bytes of each picture's file, by key."""


def key_of(data: bytes) -> str:
    return digest(data)[:32]


def checked(data: bytes) -> bytes:
    """Raise BadInputError unless it is small enough, and begins as a PNG, a JPEG or a WebP does."""
    if len(data) > MAX_BYTES:
        raise BadInputError(f"a picture can be at most {MAX_BYTES // 1_000_000} MB")
    if not (data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")) or (data[:4], data[8:12]) == (b"RIFF", b"WEBP")):
        raise BadInputError("this is not a PNG, JPEG or WebP picture")
    return data


def read(path: Path) -> bytes:
    return checked(read_bytes(path, MAX_BYTES))


def keyed(found: Iterable[bytes]) -> Pictures:
    return {key_of(data): data for data in found}


def key_in(fight: AnyFight) -> str:
    """The key of the picture under a fight's map, if any."""
    return fight.map.picture if isinstance(fight, Skirmish) and fight.map else ""


def used_by(fights: Iterable[AnyFight], pictures: Mapping[str, bytes]) -> Pictures:
    keys = set(map(key_in, fights)) if pictures else ()
    return {key: data for key, data in pictures.items() if key in keys}
