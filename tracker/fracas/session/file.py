"""Session files: versioned JSON, saved whole or not at all, and never over something that would be lost."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fracas.errors import BadInputError, FracasError, at
from fracas.session import backups, migrations
from fracas.session.disk import decode_versioned, digest, read_bytes, write_atomic
from fracas.session.records import FORMAT, VERSION, Header, SessionRecord
from fracas.session.session import Encounter, Session, check_size

SUFFIX = ".fracas"
MAX_BYTES = 500_000_000
"""2,000 bytes for each action that a session may hold. An attack takes about 600."""
_LONGEST_CAUSE = 300


class ConflictError(FracasError):
    """The file is no longer the one that was opened, so saving would drop somebody's work."""


def encode(session: Session) -> bytes:
    """The bytes of a file that is known to open again; or FracasError."""
    check_size(len(session.encounters), session.actions)
    try:
        data = msgspec.json.encode(replace(session.record(), pictures=session.pictures_in_use()))
    except UnicodeEncodeError:
        raise FracasError("An encounter's title is not valid text. Rename it.") from None
    if len(data) >= MAX_BYTES:
        raise FracasError(f"A session holds at most {MAX_BYTES // 1_000_000} MB. Delete an encounter that is over.")
    # Each step was applied from its recorded form when it was played, which leaves the starts and the shape to try.
    with at("This session would not open again"):
        for record in decode_versioned(data, SessionRecord, FORMAT, VERSION).encounters:
            Encounter.of(replace(record, steps=[], cursor=0))
    return data + b"\n"


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A history has no cycles to collect, and looking for them as it grows makes a long one slow to open."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def decode(data: bytes) -> Session:
    try:
        with _collector_paused():
            return Session.of(decode_versioned(data, SessionRecord, FORMAT, VERSION, migrations.SESSION))
    except BadInputError as error:
        if len(error.problem) <= _LONGEST_CAUSE:
            raise
        half = _LONGEST_CAUSE // 2  # it quotes a value from the file, and ends with where that stands
        raise BadInputError(f"{error.problem[:half]}…{error.problem[-half:]}", error.field, error.place) from None


def load(path: Path) -> Session:
    return load_stamped(path)[0]


def load_stamped(path: Path) -> tuple[Session, str]:
    """A session, and the stamp by which `save` can tell that its file has not changed since."""
    with at(path.name):
        data = read_bytes(path, MAX_BYTES)
        return decode(data), digest(data)


def save(session: Session, path: Path, stamp: str | None = None) -> str:
    """Save, keep what was there as an earlier version, and return the new stamp.

    Given the `stamp` that the file should still bear, raise ConflictError if it bears another.
    """
    data, (old, version) = encode(session), _session_at(path)
    if old and old != data:
        if stamp is not None and stamp != digest(old):
            raise ConflictError(f"“{path.name}” has been changed by another window or program since it was opened.")
        with suppress(FracasError):  # tonight's work matters more than a copy of last week's
            backups.keep(path, old, for_good=version < VERSION)
    write_atomic(path, data)
    return digest(data)


def _session_at(path: Path) -> tuple[bytes, int]:
    """What a save would replace, and its version. Only a session that this version can read is ever replaced."""
    try:
        data = read_bytes(path, MAX_BYTES) if path.is_file() else b""
        return data, decode_versioned(data, Header, FORMAT, VERSION).version if data else VERSION
    except BadInputError as error:
        raise FracasError(f"“{path.name}” was not replaced: {error}. Choose another name.") from None
    except OSError:
        return b"", VERSION  # the write will meet the same fault, and name it
