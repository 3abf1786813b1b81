"""Fitting a name into little room."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping

_TITLES = """
    a agent an big brother captain colonel dame detective doctor dr father general king lady lieutenant little lord
    madame major master miss mr mrs ms of officer old one prince princess prof professor queen sergeant sgt sir sister
    the young and at from in on with
"""
"""Words that nobody is known by, where a name has others."""
_ENDING = re.compile(r"( #?\d{1,6}| [A-Z]| [IVX]{2,4}| \([^()]{1,12}\)|, [^,]{1,12})$")
"""What tells a name from its fellows: “Guard 12”, “Guard B”, “Rifle, double shot”."""


def brief(name: str, most: int = 22) -> str:
    """A name in no more than so many letters."""
    return cut_to_fit(name, lambda text: len(text) <= most)


def call_name(name: str, *, friend: bool) -> str:
    """“Ben's Bog Goblins 2” is Goblins 2. A friend, and “Grask the Tollkeeper”, go by the token's initial."""
    words = name.split()
    if words[-1].isdecimal():
        return brief(" ".join(words[-2:]), 16)
    word = _words(name)[0] if (friend or "the" in words[1:]) and _words(name) else words[-1]
    described = word.islower() and _is_title(words[0])  # “The masked man” is neither “masked” nor “man”
    return brief(" ".join(_words(name)) if described else word, 16)


def cut_to_fit(name: str, fits: Callable[[str], bool]) -> str:
    """A name that is too long is cut at the end of a word, unless that leaves too little. Its number stays."""
    if not name or fits(name):
        return name
    found = _ENDING.search(name)
    ending = found[0] if found and fits(f"{name[: 1 if found[0][-1].isdecimal() else 4]}…{found[0]}") else ""
    start = name.removesuffix(ending)
    room = bisect(range(1, len(start)), False, key=lambda length: not fits(f"{start[:length]}…{ending}"))
    words = re.finditer(r"[^ ,;:·-]+", start)
    ends = (word.end() for word in words if room / 3 <= word.end() <= room and not _is_title(word[0]))
    return f"{start[: max(ends, default=room)].rstrip()}…{ending}"


def token_letters(names: Iterable[str], waiting: Iterable[str] = ()) -> dict[str, str]:
    """What tells these apart, by name and by numbered kind. Those who are `waiting` change nobody else's letters.

    A kind keeps its letter when another comes after it.
    """
    present, later = list(names), list(waiting)
    everyone = _letters(present + later) if later else {}
    return {key: everyone[key] for key in map(_key, later) if key in everyone} | _letters(present)


def mark(name: str, letters: Mapping[str, str]) -> str:
    """What a token shows of a name: its number, after any letter of its kind; or else its initial."""
    if (kind := _key(name)) != name:
        return letters.get(kind, "") + name[len(kind) :].strip()
    return letters.get(name) or "".join(_words(name))[:1].upper()


def _key(name: str) -> str:
    """The kind of a numbered name, and any other name itself."""
    kind, _, last = name.rpartition(" ")
    return kind if _is_number(last) else name


def _words(name: str) -> list[str]:
    words = re.findall(r"\w[\w'’-]*", name)
    return [each for each in words if not _is_title(each)] or words


def _letters(names: list[str]) -> dict[str, str]:
    kinds = dict.fromkeys(kind for name in names if (kind := _key(name)) not in (name, ""))
    return _second_letters({name for name in names if _key(name) == name}) | _kind_letters(list(kinds))


def _kind_letters(kinds: list[str]) -> dict[str, str]:
    """Where there are several numbered kinds, a letter for each, so that Rat 1 and Ghoul 1 are R1 and G1."""
    letters: dict[str, str] = {}
    for kind in kinds if len(kinds) > 1 else ():
        initials = [word[0] for word in reversed(_words(kind))]
        own = [each for each in "".join([*initials, kind]).upper() if each.isalpha()]
        letters[kind] = next((each for each in own if each not in letters.values()), "".join(own[:1]))
    return letters


def _second_letters(names: Iterable[str]) -> dict[str, str]:
    """Those who share an initial each add a letter: Marcus Okafor is MO, and Mira is Mi."""
    letters: dict[str, str] = {}
    alike: dict[str, list[str]] = {}
    for name in sorted(filter(_words, names)):
        alike.setdefault(mark(name, {}), []).append(name)
    for initial, sharing in alike.items():
        taken: set[str] = set()
        for name in sharing if sharing[1:] else ():
            first, *others = _words(name)
            own = [*(word[0].upper() for word in reversed(others)), *filter(str.isalnum, first[1:].lower())]
            taken.add(second := next((each for each in own if each not in taken), ""))
            letters[name] = initial + second
    return letters


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 4


def _is_title(word: str) -> bool:
    return word.casefold().removesuffix(".") in _TITLES.split()
