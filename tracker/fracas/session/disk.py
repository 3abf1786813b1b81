"""Reading and writing whole files, with errors in plain words."""

from pathlib import Path

from fracas.errors import BadInputError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise BadInputError(f"this is larger than the limit of {limit // 1_000_000:,} MB")
        return path.read_bytes()
    except OSError as error:
        raise BadInputError(f"this could not be read: {error.strerror}") from None
