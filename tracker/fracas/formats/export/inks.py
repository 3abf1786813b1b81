"""The colours of an export. The paper is always white, so the sides have those of the light theme."""

from functools import cache

from fracas.narration.colours import legible
from fracas_resources import ROOT, read_toml

PAPER, INK, MUTED, GRID, WASH = "#ffffff", "#1f2430", "#566072", "#e2e5ea", "#f4f5f8"
HEALTH = (MUTED, "#b3261e", "#c2620a", "#5b8a1e", "#166c3a")  # for each of HEALTH_WORDS


@cache
def _palette() -> tuple[str, ...]:
    return tuple(read_toml(ROOT / "themes" / "light.toml")["sides"])


def side_ink(place: int, colour: str = "") -> str:
    """Of the side with this place in the palette, or this colour of its own."""
    return legible(colour or _palette()[place % len(_palette())], PAPER)
