"""What everyone was called when something happened."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.core.sheets import stem
from fracas.grammar import counted, possessive, with_and
from fracas.ids import Id, owner

T = TypeVar("T")
_FEW = 4


def by_kind(items: Sequence[T], name_of: Callable[[T], str]) -> list[T]:
    """Those of a numbered kind together and in order, where the first of them stood."""
    kinds: dict[str, list[T]] = {}
    for each in items:
        kinds.setdefault(stem(name_of(each)), []).append(each)
    return [each for kind in kinds.values() for each in sorted(kind, key=lambda one: (len(name_of(one)), name_of(one)))]


def in_few_words(names: Sequence[str], most_named: int = _FEW) -> str:
    """A few by name. Of more, or of three of a kind, each numbered kind is counted: “Grukk, 6 Goblins and Orc 2”."""
    kinds = [list(kind) for _, kind in groupby(by_kind(names, str), stem)]
    if len(names) <= most_named and not any(kind[2:] for kind in kinds):
        return with_and(by_kind(names, str))
    kinds.sort(key=lambda kind: stem(kind[0]) != kind[0])
    named = [counted(len(kind), stem(kind[0])) if kind[1:] else kind[0] for kind in kinds[:_FEW]]
    return with_and([*named, f"{more} more"] if (more := sum(map(len, kinds[_FEW:]))) else named)


class Names(Struct, frozen=True, gc=False):
    """The fight on either side of an event. Calling it gives the name of a fighter or a body."""

    before: AnyFight
    after: AnyFight

    def __call__(self, who: Id) -> str:
        for fight in (self.after, self.before):
            if found := fight.listed(who) or fight.body(who):
                return found.name
        return ""

    def whose(self, who: Id) -> str:
        return possessive(self(who))

    def listed(self, ids: tuple[Id, ...]) -> str:
        return ", ".join(map(self, ids))

    def fighter(self, who: Id) -> Fighter | None:
        return self.after.listed(owner(who)) or self.before.listed(owner(who))

    def side(self, who: Id) -> str:
        return fighter.team if who and (fighter := self.fighter(who)) else ""
