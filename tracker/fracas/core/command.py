"""Commands and their resolution. `resolve` is pure: the same state, command and answers give the same result."""

from abc import abstractmethod
from contextlib import suppress
from typing import Any, ClassVar, Generic, Literal, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from fracas.core import turns
from fracas.core.events import Overridden
from fracas.core.fight import AnyFight, S
from fracas.core.grid import Area, Square
from fracas.core.outcomes import DONE, Outcome
from fracas.core.referee import Referee as Referee
from fracas.core.referee import Refusal as Refusal
from fracas.core.referee import RefusedError
from fracas.core.schema import BodyId, WeaponName
from fracas.dice.roller import Modifiers, Roller
from fracas.event import Event
from fracas.ids import NOBODY, Id


class Result(Struct, Generic[S], frozen=True):
    """What a command did. `event` is its headline in the log; `actor` and `targets` are bodies."""

    fight: S
    event: Event
    outcome: Outcome = DONE
    actor: Id = NOBODY
    targets: tuple[Id, ...] = ()
    weapon: str = ""
    effect: str = ""
    degrees: tuple[Outcome, ...] = ()  # where one attack has several targets, the outcome for each
    overridden: tuple[Overridden, ...] = ()


class Command(
    Struct, Generic[S], frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"
):
    """One gesture of the GM, and one step of an encounter file, whose `do` is the command's tag."""

    preparation: ClassVar[bool] = False  # it leaves a fight that is being set up in that state
    private: ClassVar[bool] = False  # the players' log leaves it out

    force: bool = False

    def apply(self, fight: S, referee: Referee, roller: Roller) -> Result[S]:
        raise NotImplementedError


class Sum(Struct, frozen=True):
    """One side of an attack before it is rolled: its dice or base figure, and what is added."""

    title: str
    base: str
    modifiers: Modifiers = ()


class Explanation(Struct, frozen=True):
    heading: str
    sums: tuple[Sum, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


class Plan(Struct, Generic[S], eq=False):
    """A deed that has been allowed and worked out as far as it can be without dice."""

    @abstractmethod
    def explain(self) -> Explanation: ...

    @abstractmethod
    def play(self, roller: Roller) -> Result[S]: ...


Adjustment = Literal["modifier", "damage_modifier"]


class Deed(Command[S], frozen=True, kw_only=True):
    """A command of one body against another. It can be explained, and its odds found, before it is rolled."""

    adjustments: ClassVar[tuple[Adjustment, ...]] = ()  # the GM's modifiers that it takes, each a field of its own

    by: BodyId
    target: BodyId

    def plan(self, fight: S, referee: Referee) -> Plan[S]:
        raise NotImplementedError

    def apply(self, fight: S, referee: Referee, roller: Roller) -> Result[S]:
        return self.plan(fight, referee).play(roller)

    @property
    def weapon_name(self) -> str:
        """The weapon that it names, if any."""
        return ""

    @property
    def variant(self) -> tuple[object, ...]:
        """What tells it from the other options of its type on the card. A part that is None is left open."""
        return (self.weapon_name,)

    def is_like(self, other: "Deed[S]") -> bool:
        """Whether it is the same option as another, whatever the target and the modifiers."""
        return type(self) is type(other) and all(
            theirs in (None, mine) for mine, theirs in zip(self.variant, other.variant, strict=True)
        )

    def own_modifiers(self) -> tuple[int | None, int | None]:
        """The GM's modifiers to the roll and to the damage. One that it does not take is None."""
        taken = {key: value for key, value in asdict(self).items() if key in self.adjustments}
        return taken.get("modifier"), taken.get("damage_modifier")

    def adjusted(self, modifier: int, damage_modifier: int) -> Self:
        """The deed with those of the GM's two modifiers that it takes."""
        values = {"modifier": modifier, "damage_modifier": damage_modifier}
        return replace(self, **{key: values[key] for key in self.adjustments})

    def at_several(self, fight: S, targets: tuple[Id, ...]) -> Self | None:
        """The deed aimed at all of these, if it is of a kind that can be."""
        return None

    def area(self, fight: S) -> Area | None:
        """The shape that it fills on a map, if it is of a kind that has one."""
        return None

    @property
    def square(self) -> Square | None:
        """The square that it is aimed at, in place of a target."""
        return None

    def at_square(self, square: Square) -> Self:
        """A deed that has an area, aimed at a square."""
        return self

    def spelt_out(self, fight: S) -> Self:
        """The deed with everyone whom a map puts in its area named as a target."""
        return self

    def each_target(self) -> "list[Deed[S]]":
        """The same deed once for each of its targets, aimed at that one alone."""
        return [self]


class WeaponDeed(Deed[S], frozen=True, kw_only=True):
    """A deed that names a weapon. With none named, the game's rules pick one."""

    weapon: WeaponName = ""

    @property
    def weapon_name(self) -> str:
        return self.weapon


AnyCommand = Command[Any]
AnyDeed = Deed[Any]


def resolve(fight: S, command: AnyCommand, roller: Roller) -> Result[S] | Refusal:
    referee = Referee(command.force)
    try:
        result = command.apply(fight, referee, roller)
    except RefusedError as refused:
        return refused.refusal
    after = result.fight.settled(fight)
    if after.setting_up:
        after = turns.opened(after) if command.preparation else replace(after, setting_up=False)
    if after.unplayed and not command.preparation:
        after = replace(after, unplayed=False)
    if after is result.fight and not referee.overridden:
        return result
    return replace(result, fight=after, overridden=referee.overridden)


def prepare(fight: S, deed: AnyDeed) -> Plan[S] | Refusal:
    try:
        return deed.plan(fight, Referee(deed.force))
    except RefusedError as refused:
        return refused.refusal


def objections(fight: AnyFight, deed: AnyDeed) -> tuple[str, ...]:
    """Every rule that an override of this deed would break."""
    referee = Referee(force=True)
    with suppress(RefusedError):
        deed.plan(fight, referee)
    return tuple(each.reason for each in referee.overridden)
