"""The words for what happens on a map."""

from fracas.core import map_events as e
from fracas.core.grid import square_text
from fracas.core.skirmish import Skirmish
from fracas.narration.names import Names, by_kind
from fracas.narration.sentences.base import say


@say.register
def _play(event: e.Walked | e.KnockedBack | e.Measured | e.Caught, names: Names) -> str:
    match event:
        case e.Walked():
            return f"{names(event.by)} walks{'' if event.feet is None else f' {event.feet} ft'}"
        case e.KnockedBack():
            return f"{names(event.target)} {'goes back a square' if event.moved else 'has no room to go back'}"
        case e.Measured():
            return f"Distance: {event.feet} ft"
        case e.Caught():
            return f"In the area: {names.listed(tuple(by_kind(event.who, names))) or 'nobody'}"


@say.register
def _hand(event: e.PutOnMap | e.DrawnUp | e.WallsChanged, names: Names) -> str:
    match event:
        case e.PutOnMap():
            return f"{names(event.who)} is {f'placed on {square_text(event.at)}' if event.at else 'taken off the map'}"
        case e.DrawnUp():
            return f"{names(event.who[0])} is put on the map" if len(event.who) == 1 else "The sides are drawn up"
        case e.WallsChanged():
            counts = {"built": event.built, "erased": event.erased}
            done = ", ".join(f"{count} {verb}" for verb, count in counts.items() if count)
            return f"Walls: {done or 'no change'}"


@say.register
def _map(event: e.MapChanged, names: Names) -> str:
    old, new = (fight.map if isinstance(fight, Skirmish) else None for fight in (names.before, names.after))
    if new is None:
        return "The map is removed"
    if old is None:
        return f"A map is laid out, {new}"
    if "picture" in event.keys:
        return "The map has a new picture" if new.picture else "The map's picture is removed"
    return f"The map is {new}" if event.keys != ("picture_width",) else "The map's picture is scaled"
