"""Plays a fight to its end many times. Each has dice of its own, so it does not matter which process plays it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt
from random import Random
from time import monotonic
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from fracas.analysis.tactics import turn_of
from fracas.core import initiative, turns
from fracas.core.fight import AnyFight
from fracas.core.tactic import played
from fracas.dice.sources import Generator

ROUND_LIMIT = 200
Z_95 = 1.96
MAX_DRAWN_SEED = 999_999


def any_seed() -> int:
    """One that is short enough to type again."""
    return Random().randint(0, MAX_DRAWN_SEED)


class Tally(Struct):
    """Whole-number sums, which do not grow with the fights and add up the same in any order."""

    wins: dict[str, int]  # by side; every side is listed
    fights: int = 0
    rounds: Counter[int] = field(default_factory=Counter)  # of the fights that were won, how many took each length
    hp: Counter[str] = field(default_factory=Counter)  # with Wounds, by fighter's id; one who is out has none
    standing: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, fight: AnyFight) -> "Tally":
        return cls({fighter.team: 0 for fighter in fight.fighters})

    def count(self, end: AnyFight, rounds: int) -> None:
        self.fights += 1
        if (winner := end.winner()) is not None:
            self.wins[winner] = self.wins.get(winner, 0) + 1
            self.rounds[rounds] += 1
        for fighter in end.fighters:
            if not fighter.out:
                self.hp[fighter.id] += fighter.life
                self.standing[fighter.id] += 1

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        for side, wins in other.wins.items():
            self.wins[side] = self.wins.get(side, 0) + wins
        self.rounds += other.rounds
        self.hp += other.hp
        self.standing += other.standing

    @property
    def undecided(self) -> int:
        return self.fights - sum(self.wins.values())

    @property
    def mean_rounds(self) -> float | None:
        """Of the fights that were won."""
        won = self.rounds.total()
        return sum(rounds * count for rounds, count in self.rounds.items()) / won if won else None

    def report(self) -> dict[str, Any]:
        return {"fights": self.fights, "wins": self.wins, "undecided": self.undecided}

    def per_fight(self, total: int) -> float:
        return total / self.fights if self.fights else 0.0

    def margin(self, count: int) -> float:
        """The margin of error of a share at 95%: the longer arm of Wilson's interval, which holds at 0 and 1 too."""
        if not self.fights:
            return 1.0
        share, spread = count / self.fights, Z_95**2 / self.fights
        centre = (share + spread / 2) / (1 + spread)
        return abs(centre - share) + sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)


def play_out(fight: AnyFight, rng: Random) -> tuple[AnyFight, int]:
    """The fight when it is won or given up, and the rounds that were played, of which the present one is the first."""
    table, first = Generator(rng), fight.round
    if not fight.begun and (blanks := initiative.blanks(fight)):
        fight = initiative.rolled(fight, blanks, table, rng.randrange)
    fight = replace(fight, setting_up=False, unplayed=False)
    began, lull, rounds = fight, None, 0
    while not _over(fight) and fight.round < first + ROUND_LIMIT:
        rounds = fight.round - first + 1
        fight = played(fight, turn_of(fight), table)
        if _over(fight):
            break
        fight = turns.passed_on(fight, table).settled(fight)
        if fight.round != began.round:
            # A round that changes nothing and throws no die would repeat until the limit.
            now = (replace(fight, round=first), rng.getstate()) if fight.fighters == began.fighters else None
            if now and now == lull:
                break
            began, lull = fight, now
    return fight, rounds


def _over(fight: AnyFight) -> bool:
    return fight.winner() is not None or fight.nobody_left


def play_fights(fight: AnyFight, seed: int, numbers: Iterable[int], seconds: float) -> Iterator[Tally]:
    """Play the fights with these numbers, and give a fresh tally about every so many seconds."""
    carried = {name for fighter in fight.fighters for name in fighter.carried}
    armoury = sorted(fight.armoury, key=lambda weapon: weapon.name not in carried)  # it is searched from the front
    start = replace(fight, armoury=tuple(armoury))
    tally, due = Tally.of(fight), monotonic() + seconds
    for number in numbers:
        tally.count(*play_out(start, Random(f"{seed} {number}")))
        if monotonic() >= due:
            yield tally
            tally, due = Tally.of(fight), monotonic() + seconds
    yield tally
