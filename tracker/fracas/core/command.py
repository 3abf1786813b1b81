"""Commands and their resolution. `resolve` is pure: the same state, command and answers give the same result."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, ClassVar, Generic, NoReturn

from msgspec import Struct
from msgspec.structs import replace

from fracas.core import turns
from fracas.core.fight import AnyFight, F, Fight, S
from fracas.core.fighter import Body
from fracas.core.schema import BodyId
from fracas.dice.roller import Modifiers, Roller


class Refusal(Struct, frozen=True):
    """Why the rules say no, and whether the GM may overrule them."""

    reason: str
    overridable: bool = False


class _RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class Referee:
    """Hears the rules' objections to one command. With `force` they are noted, and play goes on."""

    __slots__ = ("force", "overridden")

    def __init__(self, force: bool) -> None:
        self.force = force
        self.overridden: tuple[str, ...] = ()

    def refuse(self, reason: str) -> None:
        if not self.force:
            raise _RefusedError(Refusal(reason, overridable=True))
        self.overridden += (reason,)

    def impossible(self, reason: str) -> NoReturn:
        raise _RefusedError(Refusal(reason))

    def fighter(self, fight: Fight[F, Any], fighter_id: str) -> F:
        return fight.find(fighter_id) or self.impossible("That one is not in the fight.")

    def body(self, fight: AnyFight, body_id: str) -> Body:
        return fight.body(body_id) or self.impossible("That one is not in the fight.")


class Result(Struct, Generic[S], frozen=True):
    """What a command did. `actor` and `targets` are bodies."""

    fight: S
    summary: str
    outcome: str = "done"
    actor: str = ""
    targets: tuple[str, ...] = ()
    weapon: str = ""
    effect: str = ""
    degrees: tuple[str, ...] = ()  # where one attack has several targets, the outcome for each
    overridden: tuple[str, ...] = ()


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


class Plan(ABC, Generic[S]):
    """A deed that has been allowed and worked out as far as it can be without dice."""

    @abstractmethod
    def explain(self) -> Explanation: ...

    @abstractmethod
    def play(self, roller: Roller) -> Result[S]: ...


class Deed(Command[S], frozen=True, kw_only=True):
    """A command of one body against another. It can be explained, and its odds found, before it is rolled."""

    option_keys: ClassVar[tuple[str, ...]] = ("weapon", "mode")  # what tells one option on the card from another

    by: BodyId
    target: BodyId

    def plan(self, fight: S, referee: Referee) -> Plan[S]:
        raise NotImplementedError

    def apply(self, fight: S, referee: Referee, roller: Roller) -> Result[S]:
        result = self.plan(fight, referee).play(roller)
        return replace(result, summary=f"{result.summary}, {self.manner}") if self.manner else result

    @property
    def manner(self) -> str:
        """What the log should add about how it was done, such as "as a reaction"."""
        return ""

    def is_like(self, other: "Deed[S]") -> bool:
        """Whether it is the same option as another, whatever the target and modifiers. None there matches anything."""
        return type(self) is type(other) and all(
            getattr(other, key, None) in (None, getattr(self, key, None)) for key in self.option_keys
        )

    def each_target(self) -> "list[Deed[S]]":
        """The deed as it falls on each of its targets alone."""
        return [self]


AnyCommand = Command[Any]
AnyDeed = Deed[Any]


def resolve(fight: S, command: Command[S], roller: Roller) -> Result[S] | Refusal:
    referee = Referee(command.force)
    try:
        result = command.apply(fight, referee, roller)
    except _RefusedError as refused:
        return refused.refusal
    after = result.fight.settled(fight)
    if after.setting_up:
        after = turns.opened(after) if command.preparation else replace(after, setting_up=False)
    if after is result.fight and not referee.overridden:
        return result
    return replace(result, fight=after, overridden=referee.overridden)


def prepare(fight: S, deed: Deed[S]) -> Plan[S] | Refusal:
    try:
        return deed.plan(fight, Referee(deed.force))
    except _RefusedError as refused:
        return refused.refusal


def objections(fight: S, deed: Deed[S]) -> tuple[str, ...]:
    """Every rule that an override of this deed would break."""
    referee = Referee(force=True)
    with suppress(_RefusedError):
        deed.plan(fight, referee)
    return referee.overridden
