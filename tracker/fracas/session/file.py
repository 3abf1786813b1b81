"""Session files: versioned JSON."""

from pathlib import Path

import msgspec

from fracas.errors import BadInputError, at
from fracas.session.records import SessionRecord
from fracas.session.session import Session

SUFFIX = ".fracas"


def encode(session: Session) -> bytes:
    return msgspec.json.encode(session.record())


def decode(data: bytes) -> Session:
    try:
        return Session.of(msgspec.json.decode(data.decode("utf-8-sig"), type=SessionRecord))
    except ValueError as error:
        raise BadInputError(str(error)) from None


def load(path: Path) -> Session:
    with at(path.name):
        return decode(path.read_bytes())


def save(session: Session, path: Path) -> None:
    path.write_bytes(encode(session))
