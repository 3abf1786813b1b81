"""English for names that users choose."""

import re
from collections.abc import Sequence


def possessive(name: str) -> str:
    """“Voss's”, but “Ravens'”."""
    return f"{name}'" if name.endswith("s") and not name.endswith(("ss", "us", "is")) else f"{name}'s"


def plural(name: str) -> str:
    """Several of a kind: “Cultists”, “Wolves”, “Harpies”, “Men-at-arms”. One that looks plural already is kept."""
    if found := re.search(r"[ -](of|at|in|the)[ -]", name):
        return plural(name[: found.start()]) + name[found.start() :]
    for singular, several in _ENDINGS:
        if re.search(singular, name):
            return re.sub(singular, several, name)
    return name


def counted(number: int, noun: str) -> str:
    """“1 miss”, “2 misses”."""
    return f"{number:,} {noun if number == 1 else plural(noun)}"


_ENDINGS = (
    (r"(?<![Hh]u)(?<![Ss]ha)([Mm])an$", r"\1en"),
    (r"(l|ar|ie|ea)f$", r"\1ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(ss|us|x|z|ch|sh)$", r"\1es"),
    (r"([a-rt-z])$", r"\1s"),
)


def ordinal(place: int) -> str:
    """A place in a race of up to four."""
    return ("first", "second", "third", "fourth")[place - 1]


def first_few(texts: Sequence[str], most: int) -> list[str]:
    """At most so many, and then “and 3 more”."""
    return [*texts[:most], f"and {len(texts) - most:,} more"] if texts[most:] else [*texts]


def with_and(parts: Sequence[str]) -> str:
    """“Ann, Bob and Cy”."""
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else "".join(parts)
