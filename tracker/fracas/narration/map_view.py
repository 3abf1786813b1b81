"""The map, as an audience may see it."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.grid import Map, Square
from fracas.core.skirmish import AnySkirmish, Skirmish
from fracas.core.walking import walker_of
from fracas.narration.audience import GM, Audience
from fracas.narration.fight_view import FighterView, Keys, Scene, fighter_view, keys_of, scene_of


class TokenView(Struct, frozen=True):
    fighter: FighterView
    at: Square
    has_turn: bool
    reserve: bool = False


class ThingView(Struct, frozen=True):
    """A weapon on the ground, or a marker."""

    name: str
    at: Square
    hidden: bool = False


class MapView(Scene, frozen=True):
    grid: Map
    tokens: tuple[TokenView, ...]  # the fallen and the reserves first, since the others stand on top
    weapons: tuple[ThingView, ...]
    markers: tuple[ThingView, ...]
    lit: tuple[tuple[Square, int], ...]  # where whoever has the turn can go, and the walks that each square takes
    picture: bytes = b""
    present: tuple[str, ...] = ()  # the tokens' names in the order that they came, without the reserves


@scene_of.register(Skirmish)
def _map(seen: AnySkirmish, keys: Keys, audience: Audience) -> MapView | None:
    """The lit squares are found with the hidden already gone, so that none leaves a gap in them."""
    if seen.map is None:
        return None
    tokens = [
        TokenView(
            fighter_view(seen, each, audience, keys.get(each.id, each.id)), each.at, each.id == seen.turn, each.reserve
        )
        for each in seen.everyone
        if each.at
    ]
    markers = [ThingView(each.name, each.at, each.hidden) for each in seen.markers if each.at]
    weapons = [
        ThingView(thing.weapon, thing.at)
        for each in seen.fighters
        for thing in each.lying
        if not (thing.unseen and audience.hidden)
    ]
    walker = None if is_being_arranged(seen) else walker_of(seen, seen.turn)
    lit = tuple(walker.reachable().items()) if walker else ()
    present = tuple([each.fighter.name for each in tokens if not each.reserve])
    tokens.sort(key=lambda each: not (each.fighter.out or each.reserve))
    return MapView(seen.map, tuple(tokens), tuple(weapons), tuple(markers), lit, present=present)


def is_being_arranged(fight: AnySkirmish) -> bool:
    """Until somebody has an initiative or has acted, the GM is still putting everyone in place, and nobody walks."""
    return fight.setting_up and all(seat.initiative is None for seat in fight.seats)


def with_picture(view: MapView, pictures: Mapping[str, bytes]) -> MapView:
    return replace(view, picture=pictures.get(view.grid.picture, b""))


def with_no_turn(view: MapView) -> MapView:
    return replace(view, tokens=tuple([replace(each, has_turn=False) for each in view.tokens]), lit=())


def gm_map(fight: AnySkirmish, pictures: Mapping[str, bytes]) -> MapView | None:
    view = _map(fight, keys_of(fight, GM), GM)
    return view and with_picture(view, pictures)
