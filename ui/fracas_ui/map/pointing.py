"""What pointing at a square, clicking it or dropping a token on it means, for one fight and one selection."""

from functools import cached_property

from msgspec.structs import replace

from fracas.core.command import AnyCommand, AnyDeed
from fracas.core.fighter import Combatant
from fracas.core.grid import Square, distance
from fracas.core.map_commands import Place
from fracas.core.skirmish import AnySkirmish, Skirmish
from fracas.core.walking import Walker, walker_of
from fracas.gameplay.map_play import AreaAim, Sweep, prospect
from fracas.gameplay.proposal import refusal_of
from fracas.gameplay.routes import approach, route
from fracas.gameplay.selection import Selection
from fracas.ids import Id
from fracas.narration.map_view import is_being_arranged
from fracas.narration.wording import percent
from fracas_ui.map.overlay import Overlay, Tag
from fracas_ui.map.sprites import Ring

Rings = dict[Id, Ring]


class Pointing:
    """It is made anew for each change, and keeps what it works out, so that a frame only looks things up."""

    def __init__(self, fight: AnySkirmish, selection: Selection) -> None:
        self.fight, self.selection = fight, selection
        self._aims: dict[AnyDeed, AreaAim] = {}

    @cached_property
    def _standing(self) -> dict[Square | None, Combatant]:
        on_top_last = sorted(self.fight.everyone, key=lambda each: not (each.out or each.reserve))
        return {each.at: each for each in on_top_last}

    def who(self, square: Square) -> Combatant | None:
        return self._standing.get(square)

    @cached_property
    def walker(self) -> Walker | None:
        """Whoever has the turn, once walking has begun."""
        arranging = self.selection.looking_back or is_being_arranged(self.fight)
        walker = None if arranging else walker_of(self.fight, self.fight.turn)
        return walker if walker and not walker.by.out else None

    @property
    def walks_on_a_click(self) -> bool:
        """As on a chessboard: a click on the one who has the turn, and then a click on a square."""
        return self.walker is not None and self.selection.chosen == (self.fight.turn,)

    @cached_property
    def area(self) -> AreaAim | None:
        """The picked option, if it is aimed at a square."""
        return self._aim(self.selection.like) if self.selection.like else None

    def _aim(self, deed: AnyDeed) -> AreaAim | None:
        area, by = deed.area(self.fight), self.fight.find(deed.by)
        if area is None or (area.shape == "cone" and not (by and by.at)):
            return None
        return self._aims.setdefault(deed, AreaAim(self.fight, deed, area))

    def aims_at(self, square: Square) -> bool:
        """Whether a click aims the area. On an enemy beyond it, it makes a target, so that the card can walk up."""
        if self.area is None:
            return False
        who, by = self.who(square), self.fight.find(self.area.deed.by)
        if not (who and by) or who.out or who.reserve or who.team == by.team:
            return True
        sweep = self.area.at(square)
        return not sweep.refusal and any(each.who == who.id for each in sweep.caught)

    # What to draw.

    @cached_property
    def rings(self) -> Rings:
        selection = self.selection
        rings: Rings = dict.fromkeys(selection.chosen, "selected")
        if selection.ready:
            team = self.fight.fighter(selection.attacker_id).team
            for each in filter(None, map(self.fight.find, (*selection.aimed_at, *selection.caught))):
                rings[each.id] = "friend" if each.team == team else "target"
        return rings

    @cached_property
    def at_rest(self) -> Overlay:
        """What the card proposes."""
        deed = self.selection.deed
        return self._deed(deed, self.selection.target)[0] if deed and not self.selection.aimed_at[1:] else Overlay()

    def over(self, square: Square, *, walking: bool = False) -> tuple[Overlay, Rings]:
        """With the pointer on a square. `walking` shows the way there, even if a click would not take it."""
        selection, who = self.selection, self.who(square)
        if self.area and not selection.ready and self.aims_at(square):
            return self._sweep(self.area.at(square), square)
        if who and not (who.out or who.reserve):
            deed = None if selection.looking_back or who.id == selection.target else selection.picked(who.id).deed
            if deed and deed.target == who.id:
                return self._deed(deed, who.id, tagged=True)
        elif self.walker and (walking or self.walks_on_a_click):
            return self._walk(self.walker, square), self.rings
        return self.at_rest, self.rings

    def _deed(self, deed: AnyDeed, target: Id, *, tagged: bool = False) -> tuple[Overlay, Rings]:
        by, aimed = self.fight.find(deed.by), self.fight.find(target)
        at = deed.square or (aimed.at if aimed else None)
        if at is None:
            return Overlay(), self.rings
        near = approach(self.fight, deed) if refusal_of(self.fight, deed) else None
        if not near and (aim := self._aim(deed)):
            return self._sweep(aim.at(at), at)
        start = near.route.way[-1] if near else by.at if by else None
        shot = (start, at) if start and distance(start, at) > 5 else None
        found = prospect(self.fight, deed, near) if tagged else None
        tags = (Tag(at, found.text, "accent" if found.possible else "muted"),) if found and found.text else ()
        if near and isinstance(near.fight, Skirmish) and (area := deed.area(near.fight)):
            swept, rings = self._sweep(AreaAim(near.fight, deed, area).at(at), at)
            return replace(swept, route=near.route, tags=tags or swept.tags), rings
        return Overlay(route=near.route if near else None, shot=shot, tags=tags), self.rings

    def _sweep(self, sweep: Sweep, square: Square) -> tuple[Overlay, Rings]:
        rings: Rings = {each.who: "friend" if each.friend else "target" for each in sweep.caught}
        tags = [
            Tag(at, percent(each.chance), "warning" if each.friend else "danger")
            for each in sweep.caught
            if each.chance is not None and (at := self.fight.fighter(each.who).at)
        ]
        if sweep.refusal and (sweep.caught or not sweep.squares):
            return Overlay(sweep.squares, "muted", tags=(Tag(square, sweep.refusal, "muted"),)), {}
        return Overlay(sweep.squares, tags=tuple(tags)), rings

    def _walk(self, walker: Walker, to: Square) -> Overlay:
        if to == walker.start:
            return Overlay()
        way = route(walker, to)
        return Overlay(route=way, tags=(Tag(to, str(way), "accent" if way.allowed and not way.trap else "warning"),))

    # Dragging.

    def _walks(self, who: Id, by_hand: bool) -> Walker | None:
        return self.walker if who == self.fight.turn and not by_hand else None

    def dragged(self, who: Id, to: Square, by_hand: bool) -> Overlay:
        """`by_hand` places even the one who has the turn."""
        if walker := self._walks(who, by_hand):
            return self._walk(walker, to)
        assert self.fight.map
        if not self.fight.map.holds(to):
            return Overlay()
        return Overlay(
            (to,), "accent", tags=(Tag(to, "Place here"),) if self.who(to) is not self.fight.listed(who) else ()
        )

    def dropped(self, who: Id, to: Square, by_hand: bool) -> tuple[AnyCommand, ...]:
        dragged = self.fight.listed(who)
        if not (dragged and self.fight.map and self.fight.map.holds(to)) or dragged.at == to:
            return ()
        walker = self._walks(who, by_hand)
        return route(walker, to).walks if walker else (Place(target=who, at=to),)
