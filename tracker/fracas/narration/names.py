"""What everyone was called when something happened."""

from msgspec import Struct

from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.grammar import possessive
from fracas.ids import Id, owner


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
