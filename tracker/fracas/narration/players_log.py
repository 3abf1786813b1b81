"""The log as an audience lived it. For the players, a hidden one's turn is the turn before it, still going on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Raw
from msgspec.structs import replace

from fracas.core.events import Blow, DamageSum, Edited, Reordered, Text, TurnEnded, Won
from fracas.core.fight import AnyFight
from fracas.core.outcomes import DONE, USED
from fracas.dice.sources import Rolled
from fracas.errors import fold
from fracas.event import Event
from fracas.ids import NOBODY, Id, owner
from fracas.narration.audience import Audience
from fracas.narration.glimpses import Glimpsed, Revealed, what_befell
from fracas.narration.sifting import without_hidden
from fracas.session.history import History, LogEntry
from fracas.session.records import Record

_NOTHING = Raw(b"null")


def shown_turn(history: History, audience: Audience, index: int | None = None) -> tuple[int, Id]:
    """The round, and whose turn it seems to be, after so many entries of the log; by default, now."""
    log = history.log
    index = len(log) if index is None else index
    now = log[index - 1].after if index else history.start
    for place in range(index, -1, -1):
        fight = log[place - 1].after if place else history.start
        if _holder_in_sight(fight, audience):
            return fight.round, fight.turn
        if fight.setting_up:
            break
    return now.round, _first_in_sight(now, audience)


def _holder_in_sight(fight: AnyFight, audience: Audience) -> bool:
    holder = fight.find(fight.turn)
    return holder is not None and audience.sees(holder)


def _first_in_sight(fight: AnyFight, audience: Audience) -> Id:
    """Who seems to have the turn when nobody in sight has had one yet."""
    able = [each.id for each in fight.order if audience.sees(each) and not each.out]
    return min(able, key=lambda who: fight.seat(who).acted, default=NOBODY)


def seen_entries(history: History, audience: Audience, start: int = 0, *, reveals: bool = True) -> Sequence[LogEntry]:
    """The log from this index on. The players' entries hold masked fights, and only the events that they may hear.

    With `reveals`, an alias that is cleared is news to them, and no mere edit.
    """
    if not audience.is_players:
        return history.log[start:]
    return list(_players_entries(history, audience, start, reveals))


def seen_events(events: Iterable[Event], fight: AnyFight, audience: Audience) -> tuple[Event, ...]:
    """What the players may hear of events that are not yet in the log."""
    record, seen = Record(events=_NOTHING, command=_NOTHING, changes=_NOTHING), audience.masked(fight)
    return _Sight(LogEntry(record, Text(""), tuple(events), fight, fight, 0), seen, seen, audience).details()


def _players_entries(history: History, audience: Audience, start: int, reveals: bool) -> Iterator[LogEntry]:
    log = history.log[start:]
    if not log:
        return
    round, turn = shown_turn(history, audience, start)
    after = audience.masked(log[0].before)
    ending: LogEntry | None = None  # the end of a turn waits until it has passed to somebody in sight
    for entry in log:
        if after.turn:
            round, turn = after.round, after.turn
        elif after.setting_up or not after.find(turn):
            turn = _first_in_sight(entry.before, audience)
        before = after if after.turn else replace(after, round=round, turn=turn)
        after = audience.masked(entry.after)
        sight = _Sight(entry, before, after, audience)
        if not isinstance(entry.event, TurnEnded):
            yield from filter(None, [(reveals and sight.reveal()) or sight.entry()])
        elif ending:
            record = replace(ending.record, hp=ending.record.hp + sight.record().hp)
            ending = replace(ending, record=record, details=ending.details + sight.details())
        elif sight.hides(entry.event.by):
            yield from filter(None, [sight.entry()])
        else:
            ending = sight.entry()
        if ending and after.turn:
            yield replace(ending, after=after, step=entry.step)
            ending = None


class _Sight:
    """What the players may know of one entry. It is the `Knowledge` that events ask."""

    def __init__(self, entry: LogEntry, before: AnyFight, after: AnyFight, audience: Audience) -> None:
        self._entry, self._before, self._after, self._audience = entry, before, after, audience
        everyone = (*entry.before.fighters, *entry.after.fighters)
        self._hidden = audience.hidden.union(each.id for each in everyone if each.out_of_sight)
        if waiting := entry.before.reserves + entry.after.reserves:
            self._hidden |= {each.id for each in waiting if not entry.after.find(each.id)}

    def hides(self, who: Id) -> bool:
        return owner(who) in self._hidden

    def knows_hp(self, who: Id) -> bool:
        return self._audience.health_of(who) == "numbers"

    def knows_defences(self, who: Id) -> bool:
        return self._audience.knows_defences(who)

    def may_hear(self, words: str) -> bool:
        return not self._audience.net.catches(words)

    def may_hear_sentence(self, sentence: str) -> bool:
        if any(fold(name) in fold(sentence) for name in self._secret_conditions):
            return False
        return not self._audience.net.with_names(self._hidden_names).catches(sentence, by_any_word=False)

    @cached_property
    def _hidden_names(self) -> frozenset[str]:
        """Of those who were hidden or disguised at the time, even if they have been revealed since."""
        everyone = (*self._entry.before.everyone, *self._entry.after.everyone)
        return frozenset(each.name for each in everyone if each.id in self._hidden or each.alias)

    @cached_property
    def _secret_conditions(self) -> set[str]:
        bodies = (*self._entry.before.bodies(), *self._entry.after.bodies()) if self._audience.net.secret else ()
        return {each.name for body in bodies for each in body.conditions if each.own and not self.may_hear(each.name)}

    def entry(self) -> LogEntry | None:
        entry = self._entry
        if entry.record.private:
            return None
        event = self._told(entry.event)
        if self.hides(entry.record.actor) or (isinstance(event, Text) and any(map(self.hides, entry.record.targets))):
            event = None
        if isinstance(event, Reordered) and event.order == tuple(each.id for each in self._before.order):
            return None
        if event is None:
            return self._glimpse()
        return LogEntry(self.record(), event, self.details(), self._before, self._after, entry.step)

    def reveal(self) -> LogEntry | None:
        """Where one in plain sight drops its alias, and has taken no other since."""
        entry = self._entry
        if not isinstance(entry.event, Edited) or self.hides(who := entry.event.who):
            return None
        was, now, real = self._before.find(who), self._after.find(who), entry.after.find(who)
        if not (was and now and real and entry.before.fighter(who).alias and was.name != now.name == real.name):
            return None
        record = Record(events=_NOTHING, command=_NOTHING, changes=_NOTHING)
        return LogEntry(record, Revealed(who, was.name), (), self._before, self._after, entry.step)

    def record(self) -> Record:
        record = self._entry.record
        return replace(
            record,
            targets=tuple([each for each in record.targets if not self.hides(each)]),
            degrees=tuple(
                [each for who, each in zip(record.targets, record.degrees, strict=False) if not self.hides(who)]
            ),
            hp=tuple([each for each in record.hp if not self.hides(each.id)]),
            choices=(),
            amended=False,
            events=_NOTHING,
            command=_NOTHING,
            changes=_NOTHING,
        )

    def details(self) -> tuple[Event, ...]:
        told = [self._told(each) for each in self._entry.details if not isinstance(each, Won)]
        return (*filter(None, told), *self._victory())

    def _victory(self) -> tuple[Event, ...]:
        """Who wins is judged by those in sight, or a victory that failed to come would betray the others."""
        winner = self._after.winner()
        return (Won(winner),) if winner and winner != self._before.winner() else ()

    def _told(self, event: Event) -> Event | None:
        sifted = without_hidden(event, self._hidden) if self._hidden else event
        told = sifted and sifted.for_players(self)
        if isinstance(told, Rolled | DamageSum) and told.modifiers and (secret := self._secret_conditions):
            modifiers = [replace(each, label="GM") if each.label in secret else each for each in told.modifiers]
            return replace(told, modifiers=tuple(modifiers))
        return told

    def _glimpse(self) -> LogEntry | None:
        """An attack made in plain sight keeps its outcome for those in plain sight. Its dice would tell of the rest."""
        whole, blows = self._entry.record, tuple[Blow, ...]()
        if whole.actor and whole.weapon and whole.outcome not in (DONE, USED) and not self.hides(whole.actor):
            pairs = zip(whole.targets, whole.degrees or (whole.outcome,), strict=False)
            blows = tuple([Blow(target, outcome) for target, outcome in pairs if not self.hides(target)])
        effects = tuple(what_befell(self._before, self._after, self._audience))
        if not (blows or effects):
            return None
        record = Record(hp=self.record().hp, events=_NOTHING, command=_NOTHING, changes=_NOTHING)
        event = Glimpsed(effects)
        if blows:
            event, degrees = Glimpsed(effects, whole.actor, blows, whole.weapon), [blow.outcome for blow in blows]
            record = replace(
                record,
                outcome=degrees[0] if whole.outcome in whole.degrees else whole.outcome,
                actor=whole.actor,
                targets=tuple([blow.target for blow in blows]),
                weapon=whole.weapon,
                degrees=tuple(degrees) if whole.degrees else (),
            )
        return LogEntry(record, event, self._victory(), self._before, self._after, self._entry.step)
