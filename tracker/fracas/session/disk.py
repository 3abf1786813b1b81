"""Reading and writing whole files, with errors in plain words."""

import codecs
import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from fracas.errors import BadInputError, FracasError

T = TypeVar("T")
Migrations = Mapping[int, Callable[[bytes], bytes]]
"""For each old version, what turns its JSON into that of the next."""

LOCKS_OPEN_FILES = sys.platform == "win32"
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4)  # in seconds; a sync tool or a virus scanner soon lets go
_HELD = "another program has it open, or there is no permission; close it there, and try again"
_CAUSES = {
    errno.EBADF: "it is closed",
    errno.ENOSPC: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.ENOENT: "its folder does not exist",
    errno.EACCES: "there is no permission to write there",
    errno.EISDIR: "it is a folder",
}


class _Header(msgspec.Struct):
    format: object = None
    version: object = None


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        size = path.stat().st_size
        with _patiently(lambda: path.open("rb"), path) as stream:
            # A pipe or a device has no size to go by.
            data = b"" if size > limit else stream.read(-1 if size else limit + 1)
    except OSError as error:
        raise BadInputError(f"this could not be read: {error.strerror or error}") from None
    if max(size, len(data)) > limit:
        raise BadInputError(f"this is larger than the limit of {limit // 1_000_000:,} MB")
    return data


def cause(error: OSError) -> str:
    """Why a write failed, as the end of a sentence."""
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


def write_atomic(path: Path, data: bytes) -> None:
    """Give the file these contents; or raise FracasError, and leave it as it was."""
    try:
        if path.is_dir():
            raise OSError(errno.EISDIR, "")
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe is written to, never replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise FracasError(f"“{path.name}” could not be written: {cause(error)}.") from None


def _replace(path: Path, data: bytes) -> None:
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    if mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
        raise OSError("it is read-only")
    temporary = path.with_name(f".fracas-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            if mode is not None:
                temporary.chmod(mode)
            stream.write(data)
            stream.flush()
            sync(stream.fileno())
        _patiently(lambda: temporary.replace(path), path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    sync_folder(path.parent)


def _patiently(use: Callable[[], T], path: Path) -> T:
    """Windows refuses a file that another program has open, with the error for having no permission."""
    waits = list(_WAITS)
    while True:
        try:
            return use()
        except PermissionError:
            if not LOCKS_OPEN_FILES:
                raise
            if path.is_dir():
                raise OSError(errno.EISDIR, "It is a folder") from None
            if not waits:
                raise OSError(_HELD) from None
        time.sleep(waits.pop(0))


def sync(descriptor: int) -> None:
    """Make what was written outlast a power cut. On macOS, fsync leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # some file systems have only fsync
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new name outlast a power cut. Windows and some network drives cannot do this, and manage without."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def migrated(data: bytes, version: int, migrations: Migrations) -> bytes:
    """JSON of this version, brought up to the latest."""
    while version in migrations:
        data, version = migrations[version](data), version + 1
    return data


def decode_versioned(data: bytes, kind: type[T], format: str, version: int, migrations: Migrations | None = None) -> T:
    """Read JSON whose `format` and `version` keys say what it is, or say why it cannot be read.

    `format` is spelt like "fracas-session", and messages then speak of "a Fracas session".
    """
    what = f"a {format.replace('-', ' ').capitalize()}"
    data = data.removeprefix(codecs.BOM_UTF8)
    if not data or data.isspace():
        raise BadInputError("this file is empty")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadInputError("this is UTF-16 text; save it again as UTF-8")
    if b"\0" in data[:1024]:
        raise BadInputError(f"this is a binary file, not {what}")
    if not data[:1024].lstrip().startswith(b"{"):
        raise BadInputError(f"this is not {what}")
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format != format:
            raise BadInputError(f"this is not {what}")
        if type(header.version) is not int or header.version < 1:
            raise BadInputError("this is damaged: it does not give its version")
        if header.version > version:
            raise BadInputError(
                f"this was saved by a newer version of Fracas (format {header.version}; this one reads up to "
                f"{version}). Update Fracas to open it"
            )
        data.decode()  # msgspec does not look at the text that it skips or keeps raw
        return msgspec.json.decode(migrated(data, header.version, migrations or {}), type=kind)
    except UnicodeDecodeError:
        raise BadInputError("this is not UTF-8 text; save it again as UTF-8") from None
    except RecursionError:
        raise BadInputError(f"this is nested too deeply to be {what}") from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise BadInputError("this file is cut short: its end is missing") from None
        raise BadInputError(f"this is damaged: {error}") from None


def digest(data: bytes) -> str:
    from hashlib import sha256  # it loads OpenSSL, which a start with an example does not need

    return sha256(data).hexdigest()
