"""What each combatant is worth to its side, so that damage, healing and conditions can be weighed in one measure.

A side's strength is the harm that it would do before its last one falls, times the force against it. Its members are
taken to fall in the order that hurts it most: first those with the most threat for the time it takes to fell them. HP
lost by one of them brings forward its own fall and that of all behind it.
"""

from collections import Counter
from collections.abc import Mapping

from fracas.analysis.tactics.builds import Book, Build
from fracas.analysis.tactics.chances import Chances, average
from fracas.core.conditions import Condition
from fracas.core.fighter import Combatant
from fracas.core.skirmish import AnySkirmish

MOST_SAMPLED = 6
"""In a crowd, only so many of a side's commonest builds are measured against."""
LEAST = 0.01
"""Nobody counts as quite harmless, or as quite safe."""
SPILL = 0.7
"""The share of a turn's harm that the last blow on somebody is expected to waste."""
DROP = 0.7
"""The share of a turn that one who falls now, and not to the next blow, is expected to lose."""
LASTING = 4
"""The rounds that a condition with no end is counted for."""


class Opposition:
    """The other side, as a sample of its builds. It measures one build against them all."""

    def __init__(self, builds: tuple[Build, ...], life: int) -> None:
        common = Counter(builds).most_common(MOST_SAMPLED)
        whole = sum(count for _, count in common)
        self._shares, self._life = [(build, count / whole) for build, count in common], life
        self._threats: dict[Build, float] = {}
        self._frailties: dict[Build, float] = {}

    def threat(self, build: Build) -> float:
        """The harm that it does to them in a turn."""
        if build not in self._threats:
            harm = sum([share * build.harm_to(other, self._life) for other, share in self._shares])
            self._threats[build] = max(LEAST, harm)
        return self._threats[build]

    def frailty(self, build: Build) -> float:
        """The harm that one of them does to it in a turn."""
        if build not in self._frailties:
            harm = sum([share * other.harm_to(build, self._life) for other, share in self._shares])
            self._frailties[build] = max(LEAST, harm)
        return self._frailties[build]


class Stake:
    """One combatant. Every worth is to its own side."""

    __slots__ = (
        "against", "behind", "build", "falls", "fighter", "force", "frailty", "friend", "lasts", "life", "per_hp",
        "per_turn", "spill", "threat",
    )  # fmt: skip

    def __init__(self, fighter: Combatant, build: Build, against: Opposition, friend: bool, hits: int) -> None:
        self.fighter, self.build, self.against, self.friend = fighter, build, against, friend
        self.threat, self.frailty = against.threat(build.steady), against.frailty(build.steady)
        self.life = fighter.life + fighter.temp_hp
        blow = self.frailty * 2 / (1 + hits / 3)  # about what one hit takes
        self.spill = max(blow - self.life, SPILL * blow)
        self.lasts = (self.life + self.spill) / self.frailty  # in enemies' turns; `place` makes it rounds
        self.falls = self.behind = self.force = self.per_hp = self.per_turn = 0.0

    def place(self, spared: float, behind: float, force: float, attackers: int) -> None:
        """It is `spared` so many rounds, the threat `behind` it counts its own, and `force` is that of the enemy."""
        self.lasts /= attackers
        self.falls, self.behind, self.force = spared + self.lasts, behind, force
        self.per_hp = behind * force / (self.frailty * attackers)
        self.per_turn = self.threat * force

    def harm(self, chances: Chances, setbacks: Mapping[str, float] | None = None) -> float:
        """What a deed is expected to cost it."""
        lost, drops = chances.toll(self.life)
        turns = DROP * drops
        if setbacks and chances.effects:
            turns += sum([chance * setbacks.get(effect, 0) for effect, chance in chances.effects.items()])
        return (lost + drops * self.spill) * self.per_hp + turns * self.per_turn

    def gain(self, build: Build, rounds: float, *, attacking: bool = True) -> float:
        """What it gains by being this build for so many rounds. Without `attacking`, it makes no attack in them."""
        against, rounds = self.against, min(rounds, self.falls)
        gain = (against.threat(build) - against.threat(self.build)) * self.force * rounds if attacking else 0.0
        if (under_fire := rounds - (self.falls - self.lasts)) > 0:
            was, now = against.frailty(self.build), against.frailty(build)
            gain += (was - now) / max(was, now) * under_fire * self.force * self.behind
        return gain

    def gain_by(self, condition: Condition, rounds: float) -> float:
        if self.fighter.has(condition.name):
            return 0
        rounds = min(rounds or (1 if condition.name in self.fighter.fleeting else LASTING), LASTING)
        hurt = self.fighter.after_resistance(round(average(condition.ongoing)), condition.damage_type)
        drain = (hurt - average(condition.regain)) * min(rounds, self.falls + 1)
        return self.gain(self.build.suffering(condition), rounds) - min(drain, self.life) * self.per_hp


class Stakes:
    """Everyone in the fight, as whoever has the turn sees them. Each side is in the order in which it would fall."""

    def __init__(self, book: Book, fight: AnySkirmish) -> None:
        self._book, self._fight = book, fight
        team, build, hits = fight.fighter(fight.turn).team, book.build, book.style.actions
        ours: list[tuple[Combatant, Build]] = []
        theirs: list[tuple[Combatant, Build]] = []
        for each in fight.fighters:
            if not each.out:
                (ours if each.team == team else theirs).append((each, build(each)))
        life = usual_life(fight)
        them, us = self._opposition(theirs, life), self._opposition(ours, life)
        self.friends = [Stake(each, build, them, True, hits) for each, build in ours]
        self.enemies = [Stake(each, build, us, False, hits) for each, build in theirs]
        _rank(self.friends, self.enemies)
        _rank(self.enemies, self.friends)
        self.me = next(each for each in self.friends if each.fighter.id == fight.turn)

    def _opposition(self, side: list[tuple[Combatant, Build]], life: int) -> Opposition:
        key, kept = (tuple([build.steady for _, build in side]), life), self._book.kept
        if key not in kept:
            kept[key] = Opposition(*key)
        found: Opposition = kept[key]
        return found

    def fallen_friends(self) -> list[Stake]:
        """Each as it would be if it came back with next to no HP, and so were the first to fall again."""
        me, found = self.me, []
        for each in self._fight.fighters:
            if each.out and each.team == me.fighter.team:
                stake = Stake(
                    each, self._book.build(each.rid_of(each.down)), me.against, True, self._book.style.actions
                )
                stake.place(0, stake.threat + self.friends[0].behind, me.force, len(self.enemies))
                found.append(stake)
        return found


def usual_life(fight: AnySkirmish) -> int:
    """What a target is taken to have, when a threat is measured."""
    return sum([each.max_hp for each in fight.fighters]) // len(fight.fighters)


def _rank(side: list[Stake], others: list[Stake]) -> None:
    side.sort(key=lambda each: each.lasts / each.threat)
    force, behind, falls = sum([each.threat for each in others]), sum([each.threat for each in side]), 0.0
    for each in side:
        each.place(falls, behind, force, len(others))
        falls, behind = each.falls, max(LEAST, behind - each.threat)
