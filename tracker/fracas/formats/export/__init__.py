"""The combat log, written out for others to read."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from fracas.errors import BadInputError, fold, match
from fracas.formats.export import data, page, text
from fracas.formats.export.account import Account
from fracas.formats.export.accounting import accounts
from fracas.session import disk, file
from fracas.session.session import Encounter, Session

FORMATS = {"md": "Markdown", "txt": "Plain text", "html": "Web page", "pdf": "PDF", "csv": "CSV", "json": "JSON"}
"""By file suffix. A PDF is not text, and is printed by `fracas_ui.platform.pdf`."""
RECAP_FORMATS = ("md", "txt", "html", "pdf")

_WRITERS: dict[str, Callable[[Sequence[Account]], str]] = {
    "md": text.markdown,
    "txt": text.plain,
    "html": page.html,
    "csv": data.table,
    "json": data.document,
}


def render(
    encounters: Iterable[Encounter],
    format: str,
    *,
    brief: bool = False,
    players: bool = False,
    recap: bool = False,
    session: Session | None = None,
) -> str:
    """The log in one of the text formats.

    `brief` leaves out the dice, and `players` all that is hidden from them. A `recap` has a line for each turn.
    """
    format = match(format, _WRITERS, "text format")
    if recap and format not in RECAP_FORMATS:
        raise BadInputError(f"a recap is for reading, so it cannot be {format}; choose {', '.join(RECAP_FORMATS)}")
    return _WRITERS[format](accounts(encounters, brief=brief, players=players, recap=recap, session=session))


def chosen(session: Session, wanted: str | None) -> list[Encounter]:
    """The encounter with this number, from 1, or this title; or all of them."""
    if wanted is None:
        return session.encounters
    numbered = {str(number): each for number, each in enumerate(session.encounters, 1)}
    if wanted.strip() in numbered:
        return [numbered[wanted.strip()]]
    titles = [each.title for each in session.encounters]
    if wanted.strip().isdecimal() and wanted.strip() not in titles:
        raise BadInputError(f"there is no encounter {wanted.strip()[:80]}; this session has {len(titles)}")
    title = fold(match(wanted, titles, "encounter"))
    numbers = [number for number, each in numbered.items() if fold(each.title) == title]
    if len(numbers) > 1:
        raise BadInputError(f"several encounters are called “{wanted}”; give a number: {' or '.join(numbers)}")
    return [numbered[numbers[0]]]


def save(content: bytes, path: Path, source: Path | None = None) -> None:
    """Write an export, but never in the place of a session: `source` is the file that it was read from."""
    if path.suffix.lower() == file.SUFFIX or (source is not None and _same_file(path, source)):
        raise BadInputError(f"“{path.name}” is a session's name, and an export cannot take its place. Choose another.")
    disk.write_atomic(path, content)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
