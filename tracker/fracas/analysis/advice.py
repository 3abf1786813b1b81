"""Best attacks: the legal attacks of whoever has the turn, each with its exact odds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from fracas.analysis.odds import Odds, odds
from fracas.core.command import AnyDeed, Refusal
from fracas.core.fight import AnyFight
from fracas.dice.distribution import TooLargeError
from fracas.games import game_of

Goal = Literal["damage", "drop"]


@dataclass(frozen=True)
class Advice:
    """One legal attack. It has no odds if its dice are too large for them."""

    by: str
    label: str
    target: str
    deed: AnyDeed
    odds: Odds | None

    def worth(self, goal: Goal) -> tuple[Fraction, ...]:
        """What it is ranked by: the goal first, then the other, then the chance to land."""
        if self.odds is None:
            return ()
        damage, drop = self.odds.expected_damage, self.odds.drop
        return (damage, drop, self.odds.lands) if goal == "damage" else (drop, damage, self.odds.lands)


def weigh_attacks(fight: AnyFight) -> Iterator[Advice]:
    """One attack at a time, so that a caller with a crowd to get through can pause between them."""
    names = {body.id: body.name for body in fight.bodies()}
    seen = set()
    for option in game_of(fight).attacks(fight):
        deed = option.deed
        if (key := (deed.by, deed.target, option.label)) in seen:  # the same double shot with another partner
            continue
        seen.add(key)
        try:
            found = odds(fight, deed)
        except TooLargeError:
            yield Advice(names[deed.by], option.label, names[deed.target], deed, None)
        else:
            if not isinstance(found, Refusal):
                yield Advice(names[deed.by], option.label, names[deed.target], deed, found[0])


def ranked(attacks: Iterable[Advice], goal: Goal = "damage") -> list[Advice]:
    """The best first. Ties keep the game's order, which has the likeliest first."""
    return sorted(attacks, key=lambda advice: advice.worth(goal), reverse=True)


def best_attacks(fight: AnyFight, goal: Goal = "damage") -> list[Advice]:
    return ranked(weigh_attacks(fight), goal)
