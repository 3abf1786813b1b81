"""Fitting a name into little room."""


def brief(name: str, most: int = 22) -> str:
    """A name with its middle left out, since its end often tells it from its fellows."""
    return name if len(name) <= most else f"{name[: most - 8].rstrip()}…{name[-7:].lstrip()}"


def mark(name: str) -> str:
    """What a token shows of a name: the number that it ends with, or else its last word's first letter."""
    last = name.rpartition(" ")[2]
    return last if last.isdecimal() and len(last) < 4 else next((each for each in last if each.isalnum()), "").upper()
