"""The journal: a session as it stood, then each change to it, on the disk before the window shows it.

Each line is a checksum, a space and JSON, so a line that a crash tore is known for what it is.
"""

import os
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from zlib import crc32

import msgspec
from msgspec import Struct

from fracas import folders
from fracas.errors import BadInputError, FracasError
from fracas.session import migrations, pictures
from fracas.session.disk import cause, decode_versioned, migrated, sync, sync_folder, write_atomic
from fracas.session.records import VERSION, Header, SessionRecord
from fracas.session.session import Change, Session, Switch, new_id

FORMAT = "fracas-journal"
SUFFIX = ".journal"


class Origin(Struct, frozen=True, tag="saved"):
    """The file that a session belongs to, as bytes since a path need not be text, and the stamp that it bore."""

    path: bytes = b""
    stamp: str = ""

    @property
    def file(self) -> Path | None:
        return Path(os.fsdecode(self.path)) if self.path else None


class _Start(Struct, frozen=True):
    format: str
    version: int
    origin: Origin
    unsaved: bool
    session: SessionRecord


_read_line = msgspec.json.Decoder(Change | Origin).decode


def folder() -> Path:
    return folders.state() / "journals"


def journals() -> list[Path]:
    """Every journal, the latest first, whether or not its window is still open."""
    dated = []
    with suppress(OSError):
        for path in folder().glob(f"*{SUFFIX}"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def _picture_folder(path: Path) -> Path:
    return path.with_suffix(".pictures")


def discard(path: Path) -> None:
    """Remove a journal, and the pictures beside it."""
    with suppress(OSError):
        path.unlink()
    rmtree(_picture_folder(path), ignore_errors=True)


class Journal:
    """Follows one session. What cannot be written waits in memory, and goes out with the next write that works."""

    def __init__(self, session: Session, origin: Origin, unsaved: bool) -> None:
        self.path = folder() / f"{new_id()}{SUFFIX}"
        self._session, self._origin, self._unsaved = session, origin, unsaved
        self._waiting = bytearray()
        self._written = 0
        self._old = False  # the file is in an earlier format, so nothing can be added to it

    @classmethod
    def resume(cls, path: Path, found: "Recovered") -> "Journal":
        """Go on from the last whole record of a recovered journal, so that its work is never in two, or in none."""
        journal = cls(found.session, found.origin, found.unsaved)
        journal.path, journal._written, journal._old = path, found.size, found.old
        return journal

    def record(self, change: Change | Origin) -> None:
        """Write down a change that has been applied, or a save that has been made. Raises FracasError."""
        if isinstance(change, Origin):
            self._origin = change
        self._unsaved = _unsaved_after(change, self._unsaved)
        if self._written or self._waiting:  # otherwise the start, which is still to be written, includes it
            self._waiting += _line(change)
        self.flush()

    def _start(self) -> bytes:
        return _line(_Start(FORMAT, VERSION, self._origin, self._unsaved, self._session.record()))

    def flush(self) -> None:
        """A picture goes before the change that names it. If it cannot be written, the change still is."""
        try:
            self._keep_pictures()
        finally:
            self._write_waiting()

    def _write_waiting(self) -> None:
        if self._old:
            start = self._start()
            write_atomic(self.path, start)
            self._old, self._written, self._waiting = False, len(start), bytearray()
        try:
            if self._written and not self.path.exists():  # somebody cleared the folder out
                self._written, self._waiting = 0, bytearray()
            if not self._written:
                if not self._waiting:
                    self._waiting += self._start()
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("r+b" if self._written else "wb") as stream:
                if stream.seek(0, os.SEEK_END) != self._written:  # a crash or a failed write left a part
                    stream.truncate(stream.seek(self._written))
                stream.write(self._waiting)
                stream.flush()
                sync(stream.fileno())
        except OSError as error:
            raise FracasError(f"The journal cannot be written: {cause(error)}.") from None
        if not self._written:
            sync_folder(self.path.parent)
        self._written += len(self._waiting)
        self._waiting = bytearray()

    def _keep_pictures(self) -> None:
        """Each is written once, as a file of its own."""
        folder = _picture_folder(self.path)
        kept = {each.name for each in folder.glob("*")} if self._session.pictures else ()
        for key, data in self._session.pictures.items():
            if key not in kept:
                with suppress(OSError):  # the write will meet the same fault, and name it
                    folder.mkdir(parents=True, exist_ok=True)
                write_atomic(folder / key, data)


def _unsaved_after(change: Change | Origin, unsaved: bool) -> bool:
    return unsaved if isinstance(change, Switch) else not isinstance(change, Origin)


def _line(value: Struct) -> bytes:
    # Raw fields keep the line breaks of a file that an editor laid out. In JSON those are only ever spacing.
    text = msgspec.json.encode(value).replace(b"\n", b" ")
    return b"%08x %b\n" % (crc32(text), text)


def _checked(line: bytes) -> bytes:
    text = line[9:-1]
    if line[:9] != b"%08x " % crc32(text) or not line.endswith(b"\n"):
        raise BadInputError("this is damaged")
    return text


class Recovered(Struct):
    session: Session
    origin: Origin
    unsaved: bool
    size: int  # how many bytes of the journal are good
    lost: int = 0  # how many changes could not be read
    old: bool = False  # an earlier release wrote it


def recover(path: Path) -> Recovered | None:
    """The session as of the last whole record; None if the crash came before the journal's start was written."""
    try:
        with path.open("rb") as stream:
            first = stream.readline()
            if not first.endswith(b"\n"):
                return None
            start = decode_versioned(_checked(first), _Start, FORMAT, VERSION, migrations.JOURNAL_START)
            version = msgspec.json.decode(_checked(first), type=Header).version
            found = Recovered(Session.of(start.session), start.origin, start.unsaved, len(first), old=version < VERSION)
            for line in stream:
                try:
                    _replay(found, _read_line(migrated(_checked(line), version, migrations.JOURNAL_LINE)))
                    found.size += len(line)
                except (FracasError, msgspec.DecodeError):
                    found.lost = 1 + sum(1 for _ in stream)  # each change builds on the one before
    except OSError as error:
        raise BadInputError(f"this could not be read: {error.strerror}") from None
    for each in _picture_folder(path).glob("*"):
        with suppress(FracasError):  # a map plays without its picture
            found.session.pictures |= pictures.keyed([pictures.read(each)])
    return found


def _replay(found: Recovered, change: Change | Origin) -> None:
    if isinstance(change, Origin):
        found.origin = change
    else:
        found.session.apply(change)
    found.unsaved = _unsaved_after(change, found.unsaved)
