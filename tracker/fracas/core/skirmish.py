"""What the games without a board share: fights between combatants."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from fracas.core import placement
from fracas.core.command import Command, Referee, Result
from fracas.core.events import Retrieved, StoodUp
from fracas.core.fight import C, Fight, W
from fracas.core.fighter import Combatant, Weapon
from fracas.core.grid import Map, distance, within_reach
from fracas.core.powers import Cost, MapMarker, Marker
from fracas.core.schema import FighterId, WeaponName
from fracas.dice.roller import Roller
from fracas.errors import BadInputError, fold
from fracas.grammar import possessive
from fracas.ids import Id


class Skirmish(Fight[C, W], frozen=True, kw_only=True):
    marker_type: ClassVar[type[Marker]] = MapMarker
    walk_cost: ClassVar[str] = "action"  # what the game calls that which a walk spends

    markers: tuple[MapMarker, ...] = ()
    map: Map | None = None

    def pay(self, combatant: C, referee: Referee) -> C:  # type: ignore[misc]
        """Spend what a deed costs in this game."""
        raise NotImplementedError

    def pay_for_walk(self, combatant: C, referee: Referee) -> C:  # type: ignore[misc]
        return self.pay(combatant, referee)

    def settled(self, before: Self) -> Self:
        """Everyone on the map stands on the floor, and no two who are in the fight share a square."""
        if self.map is None and before.map is None:
            return self
        fight = self if self.map is before.map else self._refitted()
        if fight.map is None:
            return fight
        fighters = fight.fighters
        if fight.map.place_newcomers and len(fighters) > len(before.fighters):
            newcomers = {each.id for each in fighters if not each.at and not before.find(each.id)}
            fighters = placement.drawn_up(fight.map, fighters, newcomers)
        fighters = placement.settled(fight.map, fighters, before.fighters)
        if fight.map.place_newcomers and len(fight.reserves) > len(before.reserves):
            waiting = {each.id for each in fight.reserves if not each.at and not before.listed(each.id)}
            fight = replace(fight, reserves=placement.in_the_wings(fight.map, fighters, fight.reserves, waiting))
        return fight if fighters is fight.fighters else replace(fight, fighters=fighters)

    def _refitted(self) -> Self:
        fighters, reserves = (placement.refitted(self.map, each) for each in (self.fighters, self.reserves))
        return replace(self, fighters=fighters, reserves=reserves, markers=placement.markers_on(self.map, self.markers))

    def elsewhere(self) -> Self:
        return replace(self, map=None)._refitted() if self.map else self

    def pay_for(self, body_id: Id, cost: Cost, actions: int, referee: Referee) -> Self:
        """An action costs what a deed does, and the others cost nothing. Only a free power can be used at any time."""
        user = self.fighter(body_id)
        if cost == "action":
            return self.put(self.pay(user, referee))
        if self.may_act(user, referee, reaction=cost != "bonus") and cost == "reaction":
            referee.refuse(f"It is {possessive(user.name)} own turn: a reaction falls outside it.")
        return self

    def may_act(self, combatant: C, referee: Referee, *, reaction: bool = False) -> bool:  # type: ignore[misc]
        """Hear the objections to its acting now, and say whether the turn is its own."""
        if combatant.out:
            referee.refuse(f"{combatant.name} is {combatant.down}.")
        if self.turn != combatant.id and not reaction:
            referee.refuse(
                f"It is {possessive(self.fighter(self.turn).name)} turn, not {possessive(combatant.name)}.", self.turn
            )
        return self.turn == combatant.id

    def victim(self, by: C, target_id: Id, referee: Referee) -> C:  # type: ignore[misc]
        target = referee.fighter(self, target_id)
        if target.id == by.id:
            referee.refuse(f"{by.name} cannot be its own target.")
        if target.out:
            referee.refuse(f"{target.name} is {target.down}, and cannot be attacked.")
        return target

    def drawn(self, combatant: C, name: str, referee: Referee) -> W:  # type: ignore[misc]
        """The weapon that it means to use: the one named, or else the one in hand."""
        name = name or combatant.in_hand
        if name not in combatant.weapons:
            referee.impossible(f"{combatant.name} has no {name or 'weapon in hand'}.")
        if not combatant.holds(name):
            referee.refuse(f"{possessive(combatant.name)} {name} is on the ground: retrieve it first.")
        return self.weapon(name)

    def admit(self, fighter: C, old: C | None, given: frozenset[str]) -> C:  # type: ignore[misc]
        """It spells its side as the others do. What it no longer carries is neither in hand nor on the ground."""
        sides = (each.side for each in self.everyone if each.id != fighter.id and fold(each.side) == fold(fighter.side))
        kept = replace(fighter, side=next(sides, fighter.side)).grounded()
        return replace(kept, wielding=None) if kept.wielding and kept.wielding not in kept.weapons else kept

    def check_fighter(self, fighter: C) -> None:  # type: ignore[misc]
        super().check_fighter(fighter)
        if not {*fighter.dropped, fighter.in_hand} <= {*fighter.weapons, ""}:
            raise BadInputError(f"{fighter.name} holds or dropped a weapon that it does not carry", "weapons")
        if fighter.at or fighter.lying:
            placement.check_squares(self.map, fighter)

    def check_marker(self, marker: Marker) -> None:
        if isinstance(marker, MapMarker):
            placement.check_square(self.map, marker.at, "at")

    def check(self, before: Self | None = None) -> None:
        super().check(before)
        if self.map and not (before and before.map is self.map):
            self.map.check()
        if self.map or (before and before.map):
            placement.check(self.map, self.fighters)


AnySkirmish = Skirmish[Combatant, Weapon]


class Retrieve(Command[AnySkirmish], tag="retrieve", frozen=True, kw_only=True):
    by: FighterId
    weapon: WeaponName = ""

    def apply(self, fight: AnySkirmish, referee: Referee, roller: Roller) -> Result[AnySkirmish]:
        by = fight.pay(referee.fighter(fight, self.by), referee)
        name = self.weapon or next(iter(by.dropped), by.in_hand)
        if name not in by.weapons:
            referee.impossible(f"{by.name} has no {name or 'weapon on the ground'}.")
        if name not in by.dropped:
            referee.refuse(f"{possessive(by.name)} {name} is not on the ground.")
        if by.at and (lying := by.nearest_lying(name)) and not within_reach(by.at, lying.at):
            referee.refuse(f"{possessive(by.name)} {name} lies {distance(by.at, lying.at)} feet away, out of reach.")
        return Result(fight.put(by.retrieving(name)), Retrieved(by.id, name), actor=by.id)


class Stand(Command[AnySkirmish], tag="stand", frozen=True, kw_only=True):
    by: FighterId

    def apply(self, fight: AnySkirmish, referee: Referee, roller: Roller) -> Result[AnySkirmish]:
        by = fight.pay(referee.fighter(fight, self.by), referee)
        if not by.has("prone"):
            referee.refuse(f"{by.name} is not prone.")
        return Result(fight.put(by.rid_of("prone")), StoodUp(by.id), actor=by.id)


def by_readiness(combatant: Combatant) -> list[str]:
    """Its weapons, each once, with the one in hand first."""
    return sorted(dict.fromkeys(combatant.weapons), key=lambda name: name != combatant.in_hand)


def report(combatant: Combatant) -> dict[str, Any]:
    return {
        "hp": combatant.hp,
        "conditions": sorted(condition.name for condition in combatant.conditions),
        "weapons": combatant.weapons,
        "dropped": sorted(combatant.dropped),
        "at": combatant.at,
    }
