"""Events in words. A game adds a module here, which registers its events with `say` and its rolls in `ROLL_LABELS`."""

from fracas.narration.sentences import land_around, ludo, map, powers, secret_wars, shared
from fracas.narration.sentences.base import ROLL_LABELS, remarks, roll_label, say

__all__ = [
    "ROLL_LABELS",
    "land_around",
    "ludo",
    "map",
    "powers",
    "remarks",
    "roll_label",
    "say",
    "secret_wars",
    "shared",
]
