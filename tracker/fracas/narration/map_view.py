"""The map, as an audience may see it."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from fracas.core.grid import Map, Square
from fracas.core.sheets import stem
from fracas.core.skirmish import AnySkirmish, Skirmish
from fracas.core.walking import walker_of
from fracas.narration.audience import GM, Audience
from fracas.narration.fight_view import FighterView, Keys, Scene, fighter_view, keys_of, scene_of


class TokenView(Struct, frozen=True):
    fighter: FighterView
    mark: str  # the letter or number that it bears
    at: Square
    has_turn: bool
    reserve: bool = False


class ThingView(Struct, frozen=True):
    """A weapon on the ground, or a marker."""

    name: str
    at: Square
    side: str = ""  # whose it is
    hidden: bool = False


class MapView(Scene, frozen=True):
    grid: Map
    tokens: tuple[TokenView, ...]  # the fallen and the reserves first, since the others stand on top
    weapons: tuple[ThingView, ...]
    markers: tuple[ThingView, ...]
    lit: tuple[tuple[Square, int], ...]  # where whoever has the turn can go, and the walks that each square takes
    picture: bytes = b""


@scene_of.register(Skirmish)
def _map(seen: AnySkirmish, keys: Keys, audience: Audience) -> MapView | None:
    """The lit squares are found with the hidden already gone, so that none leaves a gap in them."""
    if seen.map is None:
        return None
    present = [each for each in seen.everyone if each.at]
    marks = token_marks([(each.name, each.team) for each in present])
    tokens = [
        TokenView(
            fighter_view(seen, each, audience, keys.get(each.id, each.id)),
            mark,
            each.at,
            each.id == seen.turn,
            each.reserve,
        )
        for each, mark in zip(present, marks, strict=True)
        if each.at
    ]
    weapons = [
        ThingView(thing.weapon, thing.at, each.team)
        for each in seen.fighters
        for thing in each.lying
        if not (thing.unseen and audience.hidden)
    ]
    walker = None if seen.setting_up else walker_of(seen, seen.turn)
    lit = tuple(walker.reachable().items()) if walker else ()
    tokens.sort(key=lambda each: not (each.fighter.out or each.reserve))
    return MapView(seen.map, tuple(tokens), tuple(weapons), (), lit)


def gm_map(fight: AnySkirmish) -> MapView | None:
    return _map(fight, keys_of(fight, GM), GM)


def token_marks(named: Sequence[tuple[str, str]]) -> list[str]:
    """For each name and side, a short mark: its number or initial, and more only where its side has two alike."""
    choices = [_marks(name) for name, _ in named]
    counts = Counter((side, mark) for (_, side), marks in zip(named, choices, strict=True) for mark in set(marks))
    return [
        next((mark for mark in marks if counts[side, mark] == 1), marks[-1])
        for (_, side), marks in zip(named, choices, strict=True)
    ]


def _marks(name: str) -> list[str]:
    words = stem(name).split() or [name]
    initial, number = words[-1][:1].upper(), name.rpartition(" ")[2]
    if number.isdecimal() and number != name:
        return [number[-3:], initial + number[-2:], words[0][:1].upper() + number[-2:]]
    return [initial, words[0][:1].upper() + initial if len(words) > 1 else words[0][:2].capitalize()]
