"""The state of one fight: immutable, with stable ids. Each game extends it, and fills in its hooks."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.conditions import Conditions
from fracas.core.events import ConditionEnded, ConditionGained, Fell, Revived
from fracas.core.fighter import Body, Combatant, Fighter, Weapon
from fracas.core.outcomes import FAILURE, SUCCESS, Outcome
from fracas.core.power_events import Absorbed, Resisted
from fracas.core.powers import Cost, Marker, Power
from fracas.core.referee import Referee
from fracas.core.saves import read_saves
from fracas.core.schema import about
from fracas.dice.roller import Roller
from fracas.errors import BadInputError
from fracas.ids import NOBODY, Id, number_of, owner

# They are covariant so that every game's fight is an `AnyFight`. mypy objects to each method that takes one as an
# argument; those are safe, because shared code only hands back fighters that it got from the same fight.
F = TypeVar("F", bound=Fighter, covariant=True)
C = TypeVar("C", bound=Combatant, covariant=True)
W = TypeVar("W", bound=Weapon, covariant=True)

Health = Literal["numbers", "words", "nothing"]
"""How much the players are told of somebody's HP."""

MAX_FIGHTERS = 500
Initiative = Annotated[int, about(ge=-999, le=999)] | None


class Seat(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A place in the turn order. It outlasts a fighter who leaves, for as long as conditions count its turns."""

    id: Id
    initiative: Initiative = None
    acted: bool = False
    delayed: bool = False  # its turn has started, and it is waiting to have the rest


class Rulings(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The rulings that the GM can change for each encounter."""


class Secrets(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What must still be kept from the players, of hidden fighters who have left or changed their names."""

    names: tuple[str, ...] = ()  # of fighters and of sides
    ids: tuple[Id, ...] = ()  # of those who left


class Fight(Struct, Generic[F, W], frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    fighter_type: ClassVar[type[Fighter]]
    weapon_type: ClassVar[type[Weapon]]
    condition_names: ClassVar[tuple[str, ...]]
    marker_type: ClassVar[type[Marker]] = Marker
    naturals: ClassVar[tuple[tuple[int, int], ...]] = ()  # the faces of a save's d20 that count as another number
    all_play: ClassVar[bool] = False  # every fighter is a player's, unless the GM marks only some
    actions_a_turn: ClassVar[int] = 1
    fewest: ClassVar[int] = 0
    most: ClassVar[int] = MAX_FIGHTERS

    fighters: tuple[F, ...] = ()
    armoury: tuple[W, ...] = ()
    powers: tuple[Power, ...] = ()
    markers: tuple[Marker, ...] = ()
    seats: tuple[Seat, ...] = ()
    reserves: tuple[F, ...] = ()  # they belong to the encounter, and are not in the fight
    reserve_seats: tuple[Seat, ...] = ()  # the initiative of each
    turn: Id = NOBODY
    round: Annotated[int, about(ge=1, le=10**9)] = 1
    joined: int = 0  # how many have ever joined: the source of ids
    setting_up: bool = False  # until the first deed, the turn goes to whoever is first
    unplayed: bool = False  # it came from a file, and only the GM's hand has been on it since
    players_see: Health = "words"
    players_see_own: Literal["numbers", "words", "nothing", "same"] = "numbers"  # of the sides that a player is on
    players_see_defences: bool = False  # of their foes
    secrets: Secrets = Secrets()
    rulings: Rulings = Rulings()

    def find(self, fighter_id: Id) -> F | None:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        return None

    def fighter(self, fighter_id: Id) -> F:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        raise KeyError(fighter_id)

    @property
    def everyone(self) -> tuple[F, ...]:
        """Those in the fight, and then the reserves."""
        return self.fighters + self.reserves

    def listed(self, fighter_id: Id) -> F | None:
        """One who is in the fight or in reserve."""
        return self.find(fighter_id) or next((each for each in self.reserves if each.id == fighter_id), None)

    def initiative_of(self, fighter_id: Id) -> Initiative:
        """Of one who is in the fight or in reserve."""
        return next(seat.initiative for seat in self.reserve_seats + self.seats if seat.id == fighter_id)

    @property
    def begun(self) -> bool:
        """Ruling: play has begun once a step other than the GM's hand has been played."""
        return not (self.setting_up or (self.unplayed and self.round == 1))

    def weapon(self, name: str) -> W:
        for weapon in self.armoury:
            if weapon.name == name:
                return weapon
        raise KeyError(name)

    def power(self, name: str) -> Power | None:
        return next((power for power in self.powers if power.name == name), None)

    def body(self, body_id: Id) -> Body | None:
        fighter = self.find(owner(body_id))
        return next((body for body in fighter.bodies() if body.id == body_id), None) if fighter else None

    def bodies(self) -> list[Body]:
        return [body for fighter in self.order for body in fighter.bodies()]

    def seat(self, fighter_id: Id) -> Seat:
        return next(seat for seat in self.seats if seat.id == fighter_id)

    @property
    def order(self) -> list[F]:
        present = {fighter.id: fighter for fighter in self.fighters}
        return [present[seat.id] for seat in self.seats if seat.id in present]

    def put(self, new: F) -> Self:  # type: ignore[misc]
        return replace(self, fighters=tuple([new if old.id == new.id else old for old in self.fighters]))

    def with_conditions(self, body_id: Id, conditions: Conditions) -> Self:
        return self.put(self.fighter(owner(body_id)).with_conditions(body_id, conditions))

    def hurt(
        self, fighter_id: Id, damage: int, damage_type: str, roller: Roller, *, wounds: bool = False
    ) -> tuple[Self, int]:
        """The one damage step, for every source. It also gives the damage that was left after any resistance."""
        old = self.fighter(fighter_id)
        dealt = old.after_resistance(damage, damage_type) if old.resist or old.immune or old.vulnerable else damage
        new = old.hurt(dealt, wounds)
        if roller.listening:
            if dealt != damage:
                roller.record(Resisted(old.id, damage_type, damage, dealt, damage_type in old.immune))
            if new.temp_hp < old.temp_hp:
                roller.record(Absorbed(old.id, old.temp_hp - new.temp_hp, new.temp_hp))
            _record_health(old, new, roller)
        return self.put(new), dealt

    def heal(self, fighter_id: Id, amount: int, roller: Roller, *, wounds: bool = False) -> Self:
        old = self.fighter(fighter_id)
        new = old.healed(amount, wounds)
        _record_health(old, new, roller)
        return self.put(new)

    def change_hp(self, fighter_id: Id, change: int, roller: Roller) -> Self:
        """Healing or, below 0, damage that has no type."""
        return self.hurt(fighter_id, -change, "", roller)[0] if change < 0 else self.heal(fighter_id, change, roller)

    def keeping_secrets(self, before: Self) -> Self:
        """Remember the ids of hidden fighters who have just left, and the secret names that nobody bears any more."""
        hidden = [each for each in before.everyone if each.out_of_sight or each.alias]
        seen = _names(each for each in (*before.everyone, *self.everyone) if not (each.out_of_sight or each.alias))
        names = ({*self.secrets.names} | (_names(hidden) - _names(self.everyone))) - seen
        left = (each.id for each in hidden if each.out_of_sight and not self.listed(each.id))
        return replace(self, secrets=Secrets(tuple(sorted(names)), (*self.secrets.ids, *left)))

    def winner(self) -> str | None:
        """The one side that is left standing, of several."""
        standing = {fighter.team for fighter in self.fighters if not fighter.out}
        beaten = any(fighter.team not in standing for fighter in self.fighters)
        return standing.pop() if len(standing) == 1 and beaten else None

    @property
    def nobody_left(self) -> bool:
        """Whether there is nobody to take a turn."""
        return all(map(self.sits_out, self.fighters))

    @property
    def is_over(self) -> bool:
        """Whether it is won. A race goes on while several sides run, or the last of them has been given the turn."""
        if not self.standings():
            return self.winner() is not None
        racing = [each for each in self.fighters if not self.sits_out(each)]
        return len({each.team for each in racing}) < 2 and all(each.id != self.turn for each in racing)

    # Hooks for a game's rules.

    def ranking(self) -> tuple[str, ...]:
        """In a race, every side as things stand, the best placed first."""
        return ()

    def standings(self) -> tuple[str, ...]:
        """In a race, the sides that have finished, in that order."""
        return ()

    def sits_out(self, fighter: F) -> bool:  # type: ignore[misc]
        """Whether it takes no more turns, as things stand."""
        return fighter.out

    def worth_harming(self, fighter: F) -> bool:  # type: ignore[misc]
        """Whether its enemies have anything to gain by it."""
        return not fighter.out

    def skips(self, fighter: F) -> bool:  # type: ignore[misc]
        return self.sits_out(fighter)

    def pay_for(self, body_id: Id, cost: Cost, actions: int, referee: Referee) -> Self:
        """Spend what a power costs this body. `actions` counts in a game that has several a turn."""
        raise NotImplementedError

    def degree(self, total: int, dc: int) -> Outcome:
        """How a save is read."""
        return SUCCESS if total >= dc else FAILURE

    def recuperated(self, fighter: F, long: bool, roller: Roller) -> F:  # type: ignore[misc]
        """The fighter with what a rest heals and restocks."""
        return fighter.with_hp(fighter.max_hp) if long else fighter

    def recovery(self, fighter: F, roller: Roller) -> Self:  # type: ignore[misc]
        """What comes first of all in a turn, before ongoing effects act and before any condition ends."""
        return self

    def turn_started(self, fighter: F, roller: Roller) -> Self:  # type: ignore[misc]
        return self

    def turn_skipped(self, fighter: F, roller: Roller) -> Self:  # type: ignore[misc]
        return self

    def round_ended(self, roller: Roller) -> Self:
        return self

    def settled(self, before: Self) -> Self:
        """What follows from any change, however it came about."""
        return self

    def elsewhere(self) -> Self:
        """The fight without what ties it to one place, for a new encounter to start from."""
        return self

    def initiative_bonus(self, fighter: F) -> tuple[str, int]:  # type: ignore[misc]
        return "", 0

    def colour(self, fighter: F) -> str:  # type: ignore[misc]
        """Its colour as “#rrggbb”, in a game whose fighters each have one."""
        return ""

    def admit(self, fighter: F, old: F | None, given: frozenset[str]) -> F:  # type: ignore[misc]
        """Complete a new or edited fighter, of which the user gave these keys; raise BadInputError if it is illegal."""
        return fighter

    def check_fighter(self, fighter: F) -> None:  # type: ignore[misc]
        """Raise BadInputError unless the rules can run on this fighter."""
        if fighter.hp > fighter.max_hp:
            raise BadInputError(f"{fighter.hp} is more than the maximum of {fighter.max_hp}", "hp")
        names = {weapon.name for weapon in self.armoury}
        for name in fighter.carried:
            if name not in names:
                raise BadInputError(f"“{name}” has no figures", "weapons")
        if fighter.saves:
            read_saves(fighter.saves)
        for body in fighter.bodies() if fighter.has_ongoing else ():
            for condition in body.conditions:
                condition.check()
        for name in fighter.powers:
            if self.power(name) is None:
                raise BadInputError(f"“{name}” has no figures", "powers")

    def check_marker(self, marker: Marker) -> None:
        """Raise BadInputError unless the marker can lie where it says."""

    def check(self, before: Self | None = None) -> None:
        """Raise BadInputError unless the rules can run on this state. What it shares with `before` is trusted."""
        ids = {fighter.id for fighter in self.fighters}
        seats = {seat.id for seat in self.seats}
        if len(ids) < len(self.fighters) or len(seats) < len(self.seats) or not ids <= seats:
            raise BadInputError("the turn order does not match the fighters")
        if (self.turn not in ids) if ids else self.turn:
            raise BadInputError("the turn belongs to nobody in the fight")
        counted = before is not None and (before.joined, before.seats) == (self.joined, self.seats)
        if not counted and max(map(number_of, (*seats, *(each.id for each in self.reserves))), default=0) > self.joined:
            raise BadInputError("it has more fighters than it says have joined, so a new one would take another's id")
        if self.reserves or self.reserve_seats:
            waiting = [each.id for each in self.reserves if each.in_reserve and each.id not in ids]
            if waiting != [seat.id for seat in self.reserve_seats] or len(set(waiting)) < len(self.reserves):
                raise BadInputError("the reserves do not match their places")
        if before is None or before.powers is not self.powers:
            for power in self.powers:
                power.check()
        trusted: set[int] = set()
        if before is not None and before.armoury is self.armoury:
            trusted = set(map(id, before.everyone))
        else:
            for weapon in self.armoury:
                weapon.check()
        for fighter in self.everyone:
            if id(fighter) not in trusted:
                if not fighter.id or owner(fighter.id) != fighter.id:
                    raise BadInputError(f"{fighter.name} has no proper id")
                self.check_fighter(fighter)


def _record_health(old: Fighter, new: Fighter, roller: Roller) -> None:
    for name, holds in new.track_conditions.items():
        if holds != old.track_conditions[name] and not new.drained:  # a fall says it all
            roller.record(ConditionGained(new.id, name) if holds else ConditionEnded(new.id, name))
    if new.drained != old.drained:
        roller.record(Fell(new.id) if new.drained else Revived(new.id))


def _names(fighters: Iterable[Fighter]) -> set[str]:
    return {name for fighter in fighters for name in (fighter.name, fighter.team)}


AnyFight = Fight[Fighter, Weapon]
S = TypeVar("S", bound=AnyFight)
