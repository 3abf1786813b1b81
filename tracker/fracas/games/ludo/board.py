"""Ruling: the classic 15 by 15 cross, with 52 track spaces numbered clockwise from red's start."""

from functools import cache
from typing import Annotated, Literal, get_args

from msgspec import Meta

Colour = Literal["red", "green", "yellow", "blue"]
Facing = Literal["forward", "back"]
OffTrack = Literal["yard", "home-1", "home-2", "home-3", "home-4", "home-5", "home"]
TrackSpace = Annotated[int, Meta(ge=0, le=51)]
Space = TrackSpace | OffTrack

COLOURS: tuple[Colour, ...] = get_args(Colour)
FACINGS: tuple[Facing, ...] = get_args(Facing)
HOME_RUN: tuple[OffTrack, ...] = get_args(OffTrack)[1:]
INKS: dict[Colour, str] = {"red": "#c93a34", "green": "#1f8048", "yellow": "#f0bd3c", "blue": "#2565cc"}
TRACK = 52
WHOLE_WAY = 57  # steps from the yard to home
QUARTER = 13
STARTS = {colour: QUARTER * index for index, colour in enumerate(COLOURS)}
STARS = frozenset(start + offset for start in STARTS.values() for offset in (0, 8))
DIVIDES = tuple((start + 4, start + 5) for start in STARTS.values())
STRAIGHTS = tuple(
    frozenset((start + step) % TRACK for step in range(first, last + 1))
    for start in STARTS.values()
    for first, last in ((-1, 4), (5, 10), (10, 12))
)


def step(facing: Facing) -> int:
    return 1 if facing == "forward" else -1


def opposite(facing: Facing) -> Facing:
    return "back" if facing == "forward" else "forward"


@cache
def line(space: int, facing: Facing) -> tuple[int, ...]:
    """The spaces ahead that share a straight with this one: range never turns a corner or crosses a divide (19.11)."""
    ahead = ((space + step(facing) * count) % TRACK for count in range(1, QUARTER))
    return tuple(other for other in ahead if any({space, other} <= straight for straight in STRAIGHTS))


def distance(one: int, other: int) -> int:
    return min((one - other) % TRACK, (other - one) % TRACK)


def neighbours(space: int) -> set[int]:
    return {(space - 1) % TRACK, (space + 1) % TRACK}


def across_divide(one: int, other: int) -> bool:
    """Whether the shorter way between two spaces crosses a great divide."""
    gap = distance(one, other)
    return any(
        distance(one, near) + 1 + distance(far, other) == gap for pair in DIVIDES for near, far in (pair, pair[::-1])
    )


def never_reached(colour: Colour) -> int:
    """The one track space that a party's pieces turn home before."""
    return (STARTS[colour] - 1) % TRACK


@cache
def way_home(colour: Colour, space: Space) -> tuple[Space, ...]:
    """Every space that a piece has yet to step on."""
    whole: tuple[Space, ...] = (*((STARTS[colour] + count) % TRACK for count in range(TRACK - 1)), *HOME_RUN)
    return whole[whole.index(space) + 1 :] if space in whole else whole


def place_name(space: Space) -> str:
    if isinstance(space, int):
        return f"space {space}"
    return {"yard": "the yard", "home": "home"}.get(space, f"step {space[-1]} of the home column")
