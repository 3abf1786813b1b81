"""How the rules say no."""

from typing import NoReturn, Protocol, TypeVar

from msgspec import Struct

from fracas.core.events import Overridden
from fracas.core.fighter import Body, Fighter
from fracas.ids import NOBODY, Id

F = TypeVar("F", bound=Fighter, covariant=True)


class Refusal(Struct, frozen=True):
    """Why the rules say no, and whether the GM may overrule them."""

    reason: str
    overridable: bool = False


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class _Roster(Protocol[F]):
    def find(self, fighter_id: Id) -> F | None: ...

    def listed(self, fighter_id: Id) -> F | None: ...

    def body(self, body_id: Id) -> Body | None: ...


class Referee:
    """Hears the rules' objections to one command. With `force` they are noted, and play goes on."""

    __slots__ = ("force", "overridden")

    def __init__(self, force: bool) -> None:
        self.force = force
        self.overridden: tuple[Overridden, ...] = ()

    def refuse(self, reason: str, about: Id = NOBODY) -> None:
        """Object. If the reason names anyone but the actor and the targets, `about` says whom."""
        if not self.force:
            raise RefusedError(Refusal(reason, overridable=True))
        self.overridden += (Overridden(reason, about),)

    def impossible(self, reason: str) -> NoReturn:
        raise RefusedError(Refusal(reason))

    def fighter(self, fight: _Roster[F], fighter_id: Id) -> F:
        return fight.find(fighter_id) or self._absent(fight, fighter_id)

    def listed(self, fight: _Roster[F], fighter_id: Id) -> F:
        """One who is in the fight or in reserve."""
        return fight.listed(fighter_id) or self._absent(fight, fighter_id)

    def body(self, fight: _Roster[Fighter], body_id: Id) -> Body:
        return fight.body(body_id) or self._absent(fight, body_id)

    def _absent(self, fight: _Roster[Fighter], who: Id) -> NoReturn:
        waiting = fight.listed(who)
        self.impossible(
            f"{waiting.name} is in reserve: bring it in first." if waiting else "That one is not in the fight."
        )
