"""The GM's hand on the map: laying it out, its walls, and who stands where. None of it costs anyone anything."""

from math import isqrt
from typing import ClassVar

from msgspec.structs import asdict, replace

from fracas.core import arrivals, placement
from fracas.core.command import AnyCommand, Command, Referee, Result
from fracas.core.grid import MAX_SIDE, Map, PictureWidth, Side, Square
from fracas.core.map_events import DrawnUp, MapChanged, PutOnMap, WallsChanged
from fracas.core.schema import FighterId
from fracas.core.skirmish import AnySkirmish
from fracas.core.walking import Walk
from fracas.dice.roller import Roller

USUAL_WIDTH, USUAL_HEIGHT = 18, 14


class _Hand(Command[AnySkirmish], frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True
    private: ClassVar[bool] = True


def _map_of(fight: AnySkirmish, referee: Referee) -> Map:
    return fight.map or referee.impossible("This encounter has no map.")


class Place(_Hand, tag="place", frozen=True, kw_only=True):
    """Put a combatant on a square or, with none, take it off the map."""

    target: FighterId
    at: Square | None = None

    def apply(self, fight: AnySkirmish, referee: Referee, roller: Roller) -> Result[AnySkirmish]:
        target, grid = referee.listed(fight, self.target), _map_of(fight, referee)
        if self.at:
            if fault := grid.fault(self.at):
                referee.impossible(f"{fault}.")
            holder = placement.holders(fight.fighters).get(self.at, target)
            if holder.id != target.id and not (target.out or target.reserve):
                referee.impossible(f"{holder.name} is already on that square.")
        return Result(arrivals.put(fight, target.put_on(self.at)), PutOnMap(target.id, self.at), targets=(target.id,))


class DrawUp(_Hand, tag="draw-up", frozen=True, kw_only=True):
    """Put combatants on the map with their sides: those named, or else all who are not on it."""

    targets: tuple[FighterId, ...] = ()

    def apply(self, fight: AnySkirmish, referee: Referee, roller: Roller) -> Result[AnySkirmish]:
        grid = _map_of(fight, referee)
        named = tuple(dict.fromkeys(referee.listed(fight, each).id for each in self.targets))
        wanted = named or tuple([each.id for each in fight.everyone if not each.at])
        if not wanted:
            referee.impossible("Everyone is on the map already.")
        fighters = placement.drawn_up(grid, fight.fighters, set(wanted))
        reserves = placement.in_the_wings(grid, fighters, fight.reserves, set(wanted))
        return Result(replace(fight, fighters=fighters, reserves=reserves), DrawnUp(wanted), targets=wanted)


class SetMap(_Hand, tag="map", frozen=True, kw_only=True):
    """Change the map's size or picture, or `remove` it. With no map yet, lay one out and draw the sides up on it."""

    width: Side | None = None
    height: Side | None = None
    picture: str | None = None
    picture_width: PictureWidth | None = None
    remove: bool = False

    def apply(self, fight: AnySkirmish, referee: Referee, roller: Roller) -> Result[AnySkirmish]:
        if self.remove:
            _map_of(fight, referee)
            return Result(replace(fight, map=None), MapChanged())
        old = fight.map or roomy_map(len(fight.fighters))
        known = asdict(old)
        changes = {key: value for key, value in asdict(self).items() if value is not None and key in known}
        grid = replace(old, **changes)
        if grid.width < old.width or grid.height < old.height:
            grid = replace(grid, walls=tuple(filter(grid.holds, grid.walls)))
        if fight.map:
            changed = tuple([key for key, value in changes.items() if value != known[key]])
            return Result(replace(fight, map=grid), MapChanged(changed))
        fighters = placement.drawn_up(grid, fight.fighters, {each.id for each in fight.fighters})
        reserves = placement.in_the_wings(grid, fighters, fight.reserves, {each.id for each in fight.reserves})
        return Result(replace(fight, map=grid, fighters=fighters, reserves=reserves), MapChanged())


def roomy_map(combatants: int) -> Map:
    """An empty map that has room for this many to move."""
    extra = max(0, isqrt(combatants * 8) - USUAL_HEIGHT)
    return Map(width=min(MAX_SIDE, USUAL_WIDTH + 2 * extra), height=USUAL_HEIGHT + extra, place_newcomers=True)


class SetWalls(_Hand, tag="walls", frozen=True, kw_only=True):
    build: tuple[Square, ...] = ()
    erase: tuple[Square, ...] = ()

    def apply(self, fight: AnySkirmish, referee: Referee, roller: Roller) -> Result[AnySkirmish]:
        grid, standing = _map_of(fight, referee), {each.at: each for each in fight.fighters}
        for square in (*self.build, *self.erase):
            if not grid.holds(square):
                referee.impossible(f"{grid.fault(square)}.")
        for square in self.build:
            if square in standing:
                referee.impossible(f"{standing[square].name} is on that square.")
        erased = grid.solid.intersection(self.erase).difference(self.build)
        built = [square for square in dict.fromkeys(self.build) if square not in grid.solid]
        walls = (*[square for square in grid.walls if square not in erased], *built)
        return Result(replace(fight, map=replace(grid, walls=walls)), WallsChanged(len(built), len(erased)))


MAP_COMMANDS: tuple[type[AnyCommand], ...] = (Walk, Place, DrawUp, SetMap, SetWalls)
