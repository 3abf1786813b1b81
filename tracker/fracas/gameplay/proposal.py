"""A deed before it is rolled: which option to offer, whether the rules allow it, and its odds."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fracas.analysis.odds import Odds, odds
from fracas.core.command import AnyDeed, Explanation, Plan, Refusal, objections, prepare
from fracas.core.fight import AnyFight
from fracas.core.options import Option, is_allowed
from fracas.dice.distribution import TooLargeError
from fracas.errors import BadInputError
from fracas.gameplay.routes import approach
from fracas.narration.wording import problem


class Proposal(Struct, frozen=True):
    """Where the GM may override `refusal`, `deed` is forced, and `explanation` is of what it would roll."""

    deed: AnyDeed | None = None
    refusal: Refusal | None = None
    explanation: Explanation | None = None

    @property
    def rolls(self) -> bool:
        """False for a deed that is known to need no dice, such as looting."""
        return self.explanation is None or bool(self.explanation.sums)


UNARMED = Proposal(refusal=Refusal("It has no weapon. Edit it to give it one."))


def first_choice(fight: AnyFight, options: Sequence[Option[AnyFight]], like: AnyDeed | None = None) -> int:
    """The index of the option to offer: the one like `like` if there is one, and otherwise the first legal one.

    On a map, one walk with the weapon in hand comes before changing it or throwing it away.
    """
    alike = [index for index, option in enumerate(options) if like and option.deed.is_like(like)]
    legal = (index for index in alike or range(len(options)) if is_allowed(fight, options[index].command))
    found = next(legal, alike[0] if alike else 0)
    near = approach(fight, options[0].deed) if found and not alike else None
    return 0 if near and len(near.route.walks) == 1 and not near.route.trap else found


def refusal_of(fight: AnyFight, deed: AnyDeed) -> Refusal | None:
    return verdict if isinstance(verdict := _plan(fight, deed), Refusal) else None


def propose(fight: AnyFight, deed: AnyDeed) -> Proposal:
    plan, refusal = _plan(fight, deed), None
    if isinstance(plan, Refusal) and plan.overridable:
        deed = replace(deed, force=True)
        if not isinstance(plan := _plan(fight, deed), Refusal):
            refusal = Refusal(" ".join(objections(fight, deed)), overridable=True)
    return Proposal(deed, plan) if isinstance(plan, Refusal) else Proposal(deed, refusal, plan.explain())


def odds_of(fight: AnyFight, deed: AnyDeed) -> list[Odds] | Refusal:
    """The odds on each target, or the reason why there are none."""
    try:
        return odds(fight, deed)
    except TooLargeError as error:
        return Refusal(f"{error} It can still be rolled.")


def _plan(fight: AnyFight, deed: AnyDeed) -> Plan[AnyFight] | Refusal:
    """A half-typed field is a refusal here, so that the card can show it while the GM types."""
    try:
        return prepare(fight, deed)
    except BadInputError as error:
        return Refusal(problem(error))
