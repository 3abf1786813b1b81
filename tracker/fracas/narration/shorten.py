"""Fitting a name into little room."""

from collections.abc import Iterable, Mapping


def brief(name: str, most: int = 22) -> str:
    """A name with its middle left out, since its end often tells it from its fellows."""
    return name if len(name) <= most else f"{name[: most - 8].rstrip()}…{name[-7:].lstrip()}"


def kind_letters(names: Iterable[str]) -> dict[str, str]:
    """Where there are several numbered kinds, a letter for each, so that Rat 1 and Ghoul 1 are R1 and G1."""
    kinds = sorted({kind for kind, _, last in (name.rpartition(" ") for name in names) if kind and _is_number(last)})
    letters: dict[str, str] = {}
    for kind in kinds if kinds[1:] else ():
        own = [
            each for each in "".join([*(word[0] for word in reversed(kind.split())), kind]).upper() if each.isalpha()
        ]
        letters[kind] = next((each for each in own if each not in letters.values()), "".join(own[:1]))
    return letters


def mark(name: str, letters: Mapping[str, str]) -> str:
    """What a token shows of a name: its number, after any letter of its kind; or else its last word's first letter."""
    kind, _, last = name.rpartition(" ")
    if _is_number(last):
        return letters.get(kind, "") + last
    return next((each for each in last if each.isalnum()), "").upper()


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 4
