"""Fitting a name into little room."""


def brief(name: str, most: int = 22) -> str:
    """A name with its middle left out, since its end often tells it from its fellows."""
    return name if len(name) <= most else f"{name[: most - 8].rstrip()}…{name[-7:].lstrip()}"
