"""Exact odds as the smart tactic keeps them: against a stand-in with endless HP, so that they serve for any fight.

What is kept depends on its key alone. A fight therefore plays the same in any process, whatever was played before.
"""

from collections.abc import Hashable
from functools import lru_cache

from msgspec.structs import replace

from fracas.analysis.odds import odds
from fracas.core.command import AnyDeed, Refusal, Sum, prepare
from fracas.core.fight import AnyFight, F
from fracas.core.schema import MAX_NUMBER
from fracas.core.tactic import heft
from fracas.dice.distribution import TooLargeError
from fracas.dice.formula import D20
from fracas.dice.notation import parse
from fracas.dice.roller import bonus
from fracas.ids import Id, owner

ATTACKER, TARGET = Id("c1"), Id("c2")
MOST_KEPT = 20_000
"""A store that grows past this starts afresh."""


class Chances:
    """One deed against one target."""

    def __init__(
        self,
        damage: dict[int, float],
        outcomes: dict[str, float],
        effects: dict[str, float],
        lands: float,
        kills: float,
    ) -> None:
        self.damage, self.outcomes, self.effects, self.lands = damage, outcomes, effects, lands
        self.kills = kills  # the chance to put it out whatever its HP
        self.mean = sum(amount * chance for amount, chance in damage.items())
        self._most = max(damage)
        self._tolls: dict[int, tuple[float, float]] = {}

    def toll(self, life: int) -> tuple[float, float]:
        """How much of this life it is expected to take, and the chance that it takes all."""
        if life > self._most:
            return self.mean + self.kills * life, self.kills
        if life not in self._tolls:
            lost = sum(min(amount, life) * chance for amount, chance in self.damage.items())
            drops = sum(chance for amount, chance in self.damage.items() if amount >= life)
            self._tolls[life] = lost + self.kills * life, drops + self.kills
        return self._tolls[life]


def stand_in(fighter: F) -> F:  # type: ignore[misc]
    """The fighter without what makes no difference to its odds, and with more HP than any blow takes."""
    bare = {"name": "", "alias": "", "note": "", "character": "", "tactics": "simple", "used": (), "temp_hp": 0}
    flags = dict.fromkeys(("real_dice", "player", "hidden", "autoplay"), False)
    return replace(fighter.renewed(), id=ATTACKER, hp=MAX_NUMBER, max_hp=MAX_NUMBER, **bare, **flags)


_known: dict[Hashable, Chances] = {}


def chances_of(duel: AnyFight, deed: AnyDeed, figures: Hashable) -> Chances | None:
    """None if the deed is refused. `figures` are all that the odds depend on, besides the sums on the card."""
    plan = prepare(duel, deed)
    if isinstance(plan, Refusal):
        return None
    card, target = plan.explain(), duel.fighter(owner(deed.target))
    key = (
        type(deed),
        duel.rulings,
        figures,
        _figures_of(card.sums),
        card.notes,
        target.resist,
        target.immune,
        target.vulnerable,
    )
    if key not in _known:
        if len(_known) > MOST_KEPT:
            _known.clear()
        try:
            _known[key] = _exact(duel, deed)
        except TooLargeError:  # it is taken to land half the time, for the middle of its dice
            dice = next((each.base for each in card.sums if each.title.casefold().endswith("damage")), "")
            _known[key] = Chances({0: 0.5, max(1, round(average(dice))): 0.5}, {}, {}, 0.5, 0)
    return _known[key]


def _figures_of(sums: tuple[Sum, ...]) -> Hashable:
    """Where a d20 must reach a fixed number, only the gap between the two counts."""
    figures = [(each.base, bonus(each.modifiers)) for each in sums]
    if len(figures) > 1 and figures[0][0] == str(D20) and figures[1][0].isdecimal():
        figures[:2] = [(sums[1].title, int(figures[1][0]) + figures[1][1] - figures[0][1])]
    return tuple(figures)


def _exact(duel: AnyFight, deed: AnyDeed) -> Chances:
    found = odds(duel, deed)
    assert not isinstance(found, Refusal)
    one = found[0]
    return Chances(
        {amount: float(chance) for amount, chance in one.damage.items()},
        {outcome: float(chance) for outcome, chance in one.outcomes.items()},
        {effect: float(chance) for effect, chance in one.effects.items()},
        float(one.lands),
        float(one.drop),
    )


@lru_cache(maxsize=256)
def average(dice: str) -> float:
    """The middle of some dice's range, and 0 for none."""
    return max(0, heft(parse(dice)) / 2) if dice else 0
