"""Standard output and error: in UTF-8, and never cut short without a word."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from fracas.errors import FracasError


@contextmanager
def checked() -> Iterator[None]:
    """Raise BrokenPipeError if the reader has left, and FracasError if the output is lost in any other way."""
    sys.stdout, sys.stderr = _prepared(sys.stdout, os.O_RDONLY), _prepared(sys.stderr, os.O_WRONLY)
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.filename is not None:
            raise
        from fracas.session.disk import cause

        _abandon_if_broken(sys.stdout)
        _abandon_if_broken(sys.stderr)
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise BrokenPipeError from None
        raise FracasError(f"The output could not be written: {cause(error)}.") from None


def complain(message: object) -> None:
    with suppress(OSError):
        print(f"fracas: {message}", file=sys.stderr)
    _abandon_if_broken(sys.stderr)


def _prepared(stream: TextIO | None, absent: int) -> TextIO:
    """A stream that is closed, as a windowed program's are, becomes the null device, opened in the mode `absent`."""
    if stream is None:
        stream = os.fdopen(os.open(os.devnull, absent), "w", closefd=False)
    elif isinstance(getattr(stream, "buffer", None), io.RawIOBase) and stream is sys.__stdout__:
        stream = os.fdopen(sys.stdout.fileno(), "w", buffering=1, closefd=False)  # unbuffered, it ignores short writes
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    return stream


def _abandon_if_broken(stream: TextIO) -> None:
    """Or Python would try again as it exits, and print what went wrong."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
