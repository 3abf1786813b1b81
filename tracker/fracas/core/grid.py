"""The map's squares and walls, and how they are measured. All of it is our ruling."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Struct

from fracas.core.schema import about
from fracas.errors import BadInputError

FEET = 5
"""The side of a square."""
MAX_SIDE = 200

_Coordinate = Annotated[int, about(ge=-9_999, le=9_999)]
Square = tuple[_Coordinate, _Coordinate]
"""[x, y], from [0, 0] at the top left."""
Side = Annotated[int, about(ge=1, le=MAX_SIDE)]
PictureWidth = Annotated[int, about(ge=0, le=MAX_SIDE)]
Reach = Annotated[int, about("Reach", "In feet, for melee on a map.", ge=FEET, le=MAX_SIDE * FEET)]
Speed = Annotated[int, about("Speed", "The feet of one walk, on a map.", ge=0, le=9_999, also=("movement",))]


class Map(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    width: Side
    height: Side
    walls: tuple[Square, ...] = ()
    picture: str = ""  # its key among the session's pictures
    picture_width: PictureWidth = 0  # in squares; 0 is the map's width
    place_newcomers: bool = False  # one who joins with no square is put by its side

    def __str__(self) -> str:
        return f"{self.width} by {self.height} squares"

    @property
    def solid(self) -> frozenset[Square]:
        """The walls, for looking up."""
        return _solid(self)

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def is_floor(self, square: Square) -> bool:
        return self.holds(square) and square not in _solid(self)

    def fault(self, square: Square) -> str:
        """Why nothing can be on this square; empty if it is floor."""
        if not self.holds(square):
            return f"{square_text(square)} is outside the map, which is {self}"
        return f"{square_text(square)} is a wall" if square in _solid(self) else ""

    def check(self) -> None:
        for wall in self.walls:
            if not self.holds(wall):
                raise BadInputError(f"walls: {self.fault(wall)}", "map")

    def line_of_fire(self, one: Square, other: Square) -> bool:
        """Whether the segment between two squares' centres passes through the inside of no wall."""
        return not self.walls or _solid(self).isdisjoint(_crossed(one, other))

    def burst(self, centre: Square, feet: int) -> tuple[Square, ...]:
        """Each square within the distance of a centre, and in line of fire from it."""
        return _burst(self, centre, feet)

    def cone(self, origin: Square, towards: Square, feet: int) -> tuple[Square, ...]:
        """The part of a burst that is within 45 degrees of a direction."""
        return tuple([square for square in _burst(self, origin, feet) if in_arc(origin, towards, square)])


class Span(Struct, frozen=True):
    """How far an attack goes: its `reach` in melee, or else so many `feet`, or else without limit."""

    reach: int | None = None
    feet: int | None = None

    def covers(self, grid: Map, one: Square, other: Square) -> bool:
        if self.reach is not None and not within_reach(one, other, self.reach):
            return False
        return (self.feet is None or distance(one, other) <= self.feet) and grid.line_of_fire(one, other)


class Area(Struct, frozen=True):
    """The shape that a Blast or a power fills."""

    shape: Literal["cone", "burst"]
    feet: int

    def squares(self, grid: Map, origin: Square | None, aim: Square) -> tuple[Square, ...]:
        """A cone goes from its origin towards the aim. A burst has the aim for its centre."""
        if self.shape == "burst":
            return grid.burst(aim, self.feet)
        return grid.cone(origin, aim, self.feet) if origin else ()

    def holds(self, grid: Map, origin: Square, aim: Square, square: Square) -> bool:
        """Whether one square is among `squares`."""
        centre = aim if self.shape == "burst" else origin
        within = Span(feet=self.feet).covers(grid, centre, square)
        return within and (self.shape == "burst" or in_arc(origin, aim, square))


def square_text(square: Square) -> str:
    return f"[{square[0]}, {square[1]}]"


def distance(one: Square, other: Square) -> int:
    """In feet. Every second diagonal counts double."""
    dx, dy = abs(one[0] - other[0]), abs(one[1] - other[1])
    return FEET * (dx + dy // 2 if dx > dy else dy + dx // 2)


def within_reach(one: Square, other: Square, reach: int = FEET) -> bool:
    """Reach goes as far along a diagonal as along a row."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= max(1, reach // FEET)


def in_arc(origin: Square, towards: Square, square: Square) -> bool:
    """Whether a square is within 45 degrees of a direction, 45 itself included."""
    ax, ay = towards[0] - origin[0], towards[1] - origin[1]
    bx, by = square[0] - origin[0], square[1] - origin[1]
    along = ax * bx + ay * by
    return along > 0 and along >= abs(ax * by - ay * bx)


def away_from(origin: Square, square: Square) -> Square:
    """The next square straight on from an origin."""
    (ox, oy), (x, y) = origin, square
    return x + (x > ox) - (x < ox), y + (y > oy) - (y < oy)


def ring(centre: Square, radius: int) -> Iterator[Square]:
    """The squares whose larger offset from a centre is just this."""
    x, y = centre
    for dy in range(-radius, radius + 1):
        for dx in range(-radius, radius + 1) if abs(dy) == radius else (-radius, radius):
            yield x + dx, y + dy


@lru_cache(maxsize=8)
def _solid(grid: Map) -> frozenset[Square]:
    return frozenset(grid.walls)


def _crossed(one: Square, other: Square) -> Iterator[Square]:
    """The squares whose insides a segment passes through. At a corner it goes from one diagonal square to the next."""
    x, y = one
    dx, dy = abs(other[0] - x), abs(other[1] - y)
    step_x, step_y = 1 if other[0] > x else -1, 1 if other[1] > y else -1
    lead = dx - dy  # above 0, the segment meets a column's edge before a row's
    yield one
    while (x, y) != other:
        across, down = lead >= 0, lead <= 0
        if across:
            x, lead = x + step_x, lead - 2 * dy
        if down:
            y, lead = y + step_y, lead + 2 * dx
        yield x, y


@lru_cache(maxsize=64)
def _burst(grid: Map, centre: Square, feet: int) -> tuple[Square, ...]:
    radius, (x, y) = feet // FEET, centre
    columns = range(max(0, x - radius), min(grid.width, x + radius + 1))
    rows = range(max(0, y - radius), min(grid.height, y + radius + 1))
    near = [(column, row) for row in rows for column in columns if distance(centre, (column, row)) <= feet]
    walls = grid.solid
    if walls.isdisjoint(near):
        return tuple(near)
    return tuple([square for square in near if walls.isdisjoint(_crossed(centre, square))])
