"""The last few versions of each saved session, kept in Fracas's own folder so as not to clutter the GM's."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from fracas import folders
from fracas.errors import FracasError
from fracas.session.disk import cause, digest, write_atomic

KEPT = 5
_FOR_GOOD = ".kept"


class Version(Struct, frozen=True):
    file: Path
    saved: datetime


def earlier(path: Path) -> list[Version]:
    """The earlier versions of a session file, newest first."""
    found = []
    with suppress(OSError):
        for file in _files(path):
            found.append(Version(file, datetime.fromtimestamp(file.stat().st_mtime)))
    return found


def keep(path: Path, data: bytes, *, for_good: bool = False) -> None:
    """Keep `data`, which is what the file holds now, and drop the oldest version.

    One kept `for_good` is never dropped: it is the last that an earlier release of Fracas can open.
    """
    try:
        _folder(path).mkdir(parents=True, exist_ok=True)
        files = _files(path)
        if files and files[0].read_bytes() == data:
            return  # a save that fails again and again must not push the other versions out
        copy = _folder(path) / f"{_number(files[0]) + 1 if files else 1}{_FOR_GOOD if for_good else ''}.fracas"
        write_atomic(copy, data)
        os.utime(copy, (path.stat().st_mtime,) * 2)
        for file in [each for each in files if each.stem.isdecimal()][KEPT - 1 :]:
            file.unlink()
    except OSError as error:
        raise FracasError(f"The earlier version of “{path.name}” could not be kept: {cause(error)}.") from None


def _folder(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    return folders.data() / "versions" / f"{real.stem[:40]}-{digest(os.fsencode(real))[:12]}"


def _files(path: Path) -> list[Path]:
    """They are numbered, not dated, since a clock can be set back."""
    files = [file for file in _folder(path).glob("*.fracas") if file.stem.removesuffix(_FOR_GOOD).isdecimal()]
    return sorted(files, key=_number, reverse=True)


def _number(file: Path) -> int:
    return int(file.stem.removesuffix(_FOR_GOOD))
