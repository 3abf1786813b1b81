"""Errors whose message is written for the GM. A rule's refusal is not one of them: it is a value."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class FracasError(Exception):
    """Something could not be done; the message says why in plain words."""


class BadInputError(FracasError):
    """A file or a field is wrong. `field` is the key at fault, so that a form can show the message beside it."""

    def __init__(self, problem: str, field: str = "", place: str = "") -> None:
        where = ", ".join(filter(None, (place, field)))
        super().__init__(f"{where}: {problem}" if where else problem)
        self.problem = problem
        self.field = field
        self.place = place


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where any bad input found inside the block stands."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(error.problem, error.field, ", ".join(filter(None, (place, error.place)))) from None


def fold(word: str) -> str:
    """A word as it is compared: without regard to letter case or spacing."""
    return " ".join(word.split()).casefold()


def match(word: str, known: Iterable[str], what: str) -> str:
    """The known word that the user means, or an error that offers the nearest."""
    words = {fold(candidate): candidate for candidate in known}
    if fold(word) in words:
        return words[fold(word)]
    from difflib import get_close_matches  # only errors need it

    nearest = get_close_matches(fold(word), words, n=1, cutoff=0.5)
    if nearest:
        hint = f"; did you mean “{words[nearest[0]]}”?"
    else:
        hint = f"; choose from {', '.join(words.values())}" if words else ""
    raise BadInputError(f"unknown {what} “{word[:80]}”{hint}")
