"""After the fight: health over time, damage, luck and each side's totals, from one pass over the log."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from fracas.analysis.audience import GM, Audience, Sight, health_level
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter, owner
from fracas.dice.distribution import mean
from fracas.dice.notation import parse
from fracas.errors import FracasError
from fracas.session.history import History, LogEntry

Point = tuple[int, int]


@dataclass
class Tally:
    """What one fighter did and suffered. Damage is HP really lost, so none is counted below 0."""

    fighter: Fighter  # as it was last seen
    colour: str = ""  # the name of its own, in a game whose fighters have one
    left: bool = False
    health: list[Point] = field(default_factory=list)  # at each moment that it changed: HP, or a health level
    last_seen: int = 0
    attacks: int = 0
    felled: int = 0
    by_weapon: Counter[str] = field(default_factory=Counter)
    taken: int = 0
    healed: int = 0
    rolls: int = 0
    rolled: int = 0  # the dice alone, before any modifier
    expected: float = 0

    @property
    def dealt(self) -> int:
        return self.by_weapon.total()

    @property
    def standing(self) -> bool:
        return not (self.left or self.fighter.out)


@dataclass
class Statistics:
    """A moment is the number of entries since the set-up that the audience has seen anything of."""

    audience: Audience
    tallies: list[Tally]
    moments: int
    rounds: list[Point]  # the moment at which each round began, and its number

    def sides(self) -> dict[str, list[Tally]]:
        sides: dict[str, list[Tally]] = {}
        for tally in self.tallies:
            sides.setdefault(tally.fighter.team, []).append(tally)
        return sides


def statistics(history: History, audience: Audience = GM) -> Statistics:
    set_up = history.set_up
    count = _Count(audience, history.prepared)
    for entry in set_up:
        count.add_dice(entry)
    for entry in history.log[len(set_up) :]:
        count.add(entry)
    places = {seat.id: place for place, seat in enumerate(history.fight.seats)}
    tallies = sorted(count.tallies.values(), key=lambda each: (each.left, places.get(each.fighter.id, 0)))
    for tally in tallies:
        tally.last_seen = tally.last_seen if tally.left else count.moment
    return Statistics(audience, tallies, count.moment, count.rounds)


class _Count:
    def __init__(self, audience: Audience, start: AnyFight) -> None:
        self.audience = audience
        self.tallies: dict[str, Tally] = {}
        self.moment = 0
        self.rounds = [(0, start.round)]
        self._follow(start, 0)

    def add_dice(self, entry: LogEntry) -> None:
        """All that counts of the set-up is its dice, such as initiative."""
        if entry.rolls and not (sight := self.audience.sight(entry.before, entry.after)).veils(entry):
            self._luck(entry, sight)

    def add(self, entry: LogEntry) -> None:
        record, before, after = entry.record, entry.before, entry.after
        sight = self.audience.sight(before, after)
        told = not (self.audience.is_players and record.private) and not sight.veils(entry)
        moved = after.fighters is not before.fighters and self._follow(after, self.moment + 1)
        targets = record.targets if told else tuple(sight.witnessed(entry))
        self.moment += told or moved or bool(targets)
        if len(after.fighters) < len(before.fighters):
            for fighter_id in self.tallies.keys() & _ids(before.fighters) - _ids(after.fighters):
                self.tallies[fighter_id].left, self.tallies[fighter_id].last_seen = True, self.moment
        if after.round != before.round:
            self.rounds.append((self.moment, after.round))
        if not record.private:  # HP that the GM corrects is neither damage nor healing
            self._wounds(entry, sight)
        self._attack(entry, targets, record.weapon if sight.shows(record.weapon) else "Unknown")
        if told:
            self._luck(entry, sight)

    def _follow(self, fight: AnyFight, moment: int) -> bool:
        """Take in those who have changed, and say whether anyone's health has."""
        moved = False
        for fighter in fight.fighters:
            tally = self.tallies.get(fighter.id)
            if (tally and tally.fighter is fighter) or not self.audience.sees(fighter):
                continue
            if tally is None:
                tally = self.tallies[fighter.id] = Tally(fighter)
            tally.fighter, tally.colour = fighter, fight.colour(fighter)
            if self.audience.health != "nothing":
                health = fighter.hp if self.audience.health == "numbers" else health_level(fighter)
                if not tally.health or tally.health[-1][1] != health:
                    tally.health.append((moment, health))
                    moved = True
        return moved

    def _wounds(self, entry: LogEntry, sight: Sight) -> None:
        for change in entry.record.hp:
            if (tally := self.tallies.get(change.id)) and not sight.hides(change.id):
                tally.taken += max(0, change.before - change.after)
                tally.healed += max(0, change.after - change.before)

    def _attack(self, entry: LogEntry, targets: tuple[str, ...], weapon: str) -> None:
        record = entry.record
        attacker = self.tallies.get(owner(record.actor))
        if attacker is None or not (weapon and targets):
            return
        attacker.attacks += 1
        victims = set(map(owner, targets)) - {attacker.fighter.id}
        for change in record.hp:
            if change.id in victims and change.after < change.before:
                attacker.by_weapon[weapon] += change.before - change.after
        for victim in victims:
            old, new = entry.before.find(victim), entry.after.find(victim)
            attacker.felled += bool(old and new and new.out and not old.out)

    def _luck(self, entry: LogEntry, sight: Sight) -> None:
        for roll in entry.rolls:
            tally, expected = self.tallies.get(roll.who), _expected(roll.dice)
            if tally and expected is not None and sight.shows(roll):
                tally.rolls += 1
                tally.rolled += roll.natural
                tally.expected += expected


def _ids(fighters: Iterable[Fighter]) -> set[str]:
    return {fighter.id for fighter in fighters}


@lru_cache(maxsize=1024)
def _expected(dice: str) -> float | None:
    """The mean of these very dice: the higher of two d20 has 13.825. None where nothing is thrown, or too much."""
    try:
        formula = parse(dice)
        return float(mean(formula)) if formula.pools else None
    except FracasError:
        return None


def thinned(points: list[Point], most: int) -> list[Point]:
    """At most so many points with the same look: the ends stay, and the lowest and highest of each stretch."""
    if len(points) <= most:
        return points
    inner = points[1:-1]
    size = -(-len(inner) // (most // 2 - 1))
    kept = [points[0]]
    for start in range(0, len(inner), size):
        stretch = inner[start : start + size]
        kept += sorted({min(stretch, key=lambda point: point[1]), max(stretch, key=lambda point: point[1])})
    return [*kept, points[-1]]
