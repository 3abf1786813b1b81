"""After the fight: health over time, damage, luck and each side's totals, from one pass over the log."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct, field
from msgspec.structs import replace

from fracas.core.events import PartyArrived
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.dice.distribution import mean
from fracas.dice.notation import parse
from fracas.errors import FracasError
from fracas.event import Event
from fracas.games import game_of
from fracas.ids import Id, owner
from fracas.narration.audience import GM, Audience
from fracas.narration.fight_view import FighterView, fighter_view
from fracas.narration.health import health_level
from fracas.narration.players_log import seen_entries
from fracas.session.history import History, LogEntry

Point = tuple[int, int]


class Tally(Struct):
    """What one fighter did and suffered. Damage is HP really lost, so none is counted below 0."""

    fighter: FighterView  # as it was last seen
    left: bool = False
    health: list[Point] = field(default_factory=list)  # at each moment that it changed: HP, or a health level
    last_seen: int = 0
    attacks: int = 0
    felled: int = 0
    by_weapon: Counter[str] = field(default_factory=Counter)
    used: set[str] = field(default_factory=set)  # weapons and powers, whether or not they did harm
    scores: dict[str, int] = field(default_factory=dict)  # the game's own totals, such as captures
    taken: int = 0  # this and `healed` would give its HP away, so are counted only where that is known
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


class Statistics(Struct):
    """A moment is the number of entries since the set-up that the audience has seen."""

    in_numbers: bool  # everyone's health is known in HP; otherwise it is charted as levels
    tallies: list[Tally]
    moments: int
    rounds: list[Point]  # the moment at which each round began, and its number

    def sides(self) -> dict[str, list[Tally]]:
        sides: dict[str, list[Tally]] = {}
        for tally in self.tallies:
            sides.setdefault(tally.fighter.side, []).append(tally)
        return sides


def statistics(history: History, audience: Audience = GM, log: Sequence[LogEntry] | None = None) -> Statistics:
    """`log` is the audience's `seen_entries`, if they are already at hand."""
    log = seen_entries(history, audience) if log is None else log
    set_up = list(takewhile(lambda entry: entry.after.setting_up, log))
    count = _Count(audience, audience.masked(history.last_while(lambda fight: fight.setting_up)))
    for entry in set_up:
        count.add_dice(entry)  # all that counts of the set-up is its dice, such as initiative
    for entry in log[len(set_up) :]:
        count.add(entry)
    return count.finished(audience.masked(history.fight))


class _Count:
    def __init__(self, audience: Audience, start: AnyFight) -> None:
        self.audience = audience
        self.in_numbers = audience.health == "numbers" and (audience.own_health == "numbers" or not audience.own)
        self.tallies: dict[Id, Tally] = {}
        self.latest: dict[Id, Fighter] = {}
        self.headlines: defaultdict[Id, list[Event]] = defaultdict(list)  # by whoever acted
        self.moment = 0
        self.rounds = [(0, start.round)]
        self._follow(start)

    def add(self, entry: LogEntry) -> None:
        record, before, after = entry.record, entry.before, entry.after
        self.moment += 1
        if after.fighters is not before.fighters:
            self._follow(after)
        if len(after.fighters) < len(before.fighters):
            for gone in (each.id for each in before.fighters if each.id in self.tallies and not after.find(each.id)):
                self.tallies[gone].last_seen = self.moment
        if after.turn and after.round != self.rounds[-1][1]:
            self.rounds.append((self.moment, after.round))
        # HP that the GM corrects, or that the party comes with, is neither damage nor healing.
        for change in () if record.private or isinstance(entry.event, PartyArrived) else record.hp:
            if (tally := self.tallies.get(change.id)) and self.audience.health_of(change.id) == "numbers":
                tally.taken += max(0, change.before - change.after)
                tally.healed += max(0, change.after - change.before)
        self.headlines[owner(record.actor)].append(entry.event)
        self._attack(entry)
        self.add_dice(entry)

    def add_dice(self, entry: LogEntry) -> None:
        for roll in entry.rolls:
            tally, expected = self.tallies.get(roll.who), _expected(roll.dice)
            if tally and expected is not None:
                tally.rolls += 1
                tally.rolled += roll.natural
                tally.expected += expected

    def finished(self, end: AnyFight) -> Statistics:
        self._follow(end)
        places = {each.id: place for place, each in enumerate(end.order)}
        for who, tally in self.tallies.items():
            tally.fighter, tally.left = self._view(end, self.latest[who], tally.fighter.id), who not in places
            if self.audience.is_players and not (tally.fighter.own or end.all_play):
                seen = tuple(each for each in tally.fighter.weapons if each in tally.used)
                tally.fighter = replace(tally.fighter, weapons=seen)
            tally.last_seen = tally.last_seen if tally.left else self.moment
            tally.scores = game_of(end).scores(end, self.latest[who], self.headlines[who])
        order = sorted(self.tallies, key=lambda who: places.get(who, len(places)))
        return Statistics(self.in_numbers, [self.tallies[who] for who in order], self.moment, self.rounds)

    def _view(self, fight: AnyFight, fighter: Fighter, key: Id) -> FighterView:
        return fighter_view(fight, fighter, self.audience, key)

    def _follow(self, fight: AnyFight) -> None:
        """Take in those who have changed."""
        for fighter in fight.fighters:
            if self.latest.get(fighter.id) is fighter:
                continue
            self.latest[fighter.id] = fighter
            if fighter.id not in self.tallies:
                key = Id(f"p{len(self.tallies) + 1}") if self.audience.is_players else fighter.id
                self.tallies[fighter.id] = Tally(self._view(fight, fighter, key))
            if self.audience.health_of(fighter.id) != "nothing":
                points = self.tallies[fighter.id].health
                health = fighter.life if self.in_numbers else health_level(fighter)
                if not points or points[-1][1] != health:
                    points.append((self.moment, health))

    def _attack(self, entry: LogEntry) -> None:
        record = entry.record
        attacker = self.tallies.get(owner(record.actor))
        if attacker is None or not (record.weapon and record.targets):
            return
        attacker.attacks += 1
        attacker.used.add(record.weapon)
        victims = set(map(owner, record.targets)) - {owner(record.actor)}
        for change in record.hp:
            if change.id in victims and change.after < change.before:
                attacker.by_weapon[record.weapon] += change.before - change.after
        for victim in victims:
            old, new = entry.before.find(victim), entry.after.find(victim)
            attacker.felled += bool(old and new and new.out and not old.out)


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
