"""What happens on a map. The words are in `narration.sentences.map`."""

from typing import Self

from msgspec.structs import replace

from fracas.core.grid import Square
from fracas.event import Event, Knowledge
from fracas.ids import NOBODY, Id


class Walked(Event, frozen=True):
    by: Id
    feet: int | None

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return replace(self, feet=None)  # a long way round would betray a hidden enemy


class KnockedBack(Event, frozen=True):
    target: Id
    moved: bool

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if self.moved else None  # what stopped it may be hidden


class Measured(Event, frozen=True):
    """How far an attack on a map went."""

    feet: int
    target: Id = NOBODY


class Caught(Event, frozen=True):
    """Who was in an area, the nearest to its origin first."""

    who: tuple[Id, ...]

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if self.who else None


class PutOnMap(Event, frozen=True):
    who: Id
    at: Square | None  # None takes it off


class DrawnUp(Event, frozen=True):
    who: tuple[Id, ...]


class MapChanged(Event, frozen=True):
    keys: tuple[str, ...] = ()  # of the map; none where it is added or removed


class WallsChanged(Event, frozen=True):
    built: int
    erased: int
