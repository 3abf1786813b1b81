"""Whom an entry hurt or felled, and whom its healing brought back or left down."""

from collections.abc import Iterator

from fracas.core import events as e
from fracas.core import power_events
from fracas.core.fighter import Combatant
from fracas.games.land_around import events as land
from fracas.grammar import with_and
from fracas.ids import Id
from fracas.narration.names import Names, in_few_words
from fracas.narration.phrases.base import Phrase
from fracas.session.history import LogEntry


def players_caught(entry: LogEntry, names: Names) -> Iterator[Phrase]:
    """A power's many targets are only counted, but a player wants to hear what its own character took."""
    event = entry.event
    if not (isinstance(event, power_events.Used) and event.touches[2:]):
        return
    taken: dict[int, list[str]] = {}
    for touch in event.touches:
        if touch.damage and isinstance(who := names.fighter(touch.target), Combatant) and who.player:
            taken.setdefault(touch.damage, []).append(who.name)
    if [*map(len, taken.values())] in ([], [len(event.touches)]):  # “each takes 9” has said it
        return
    shares = (f"{with_and(who)} {'take' if who[1:] else 'takes'} {amount}" for amount, who in taken.items())
    yield Phrase(", ".join(shares), tone="hit")


def healed_and_down(entry: LogEntry) -> list[str]:
    """The names of those who got only Vitality back, and whom one would expect to get up."""
    event = entry.event
    if isinstance(event, power_events.Used):
        healed = tuple([touch.target for touch in event.touches if touch.healed])
    elif isinstance(event, e.Healed):
        healed = event.targets
    else:
        return []
    return [each.name for each in map(entry.after.find, healed) if each and each.wound_track[1] and each.drained]


def who_fell(entry: LogEntry) -> str:
    """Such as “Ann and Bob fall”. Where damage or a power fells all its several targets, none is named again."""
    fallen, event = [*dict.fromkeys(_fallen(entry))], entry.event
    if not fallen:
        return ""
    targets = harmed(event, entry) if isinstance(event, e.Damaged) else entry.record.targets
    if fallen[1:] and isinstance(event, e.Damaged | power_events.Used) and {*fallen} == {*targets}:
        return "all fall" if fallen[2:] else "both fall"
    return f"{in_few_words(names_of_the_fallen(entry))} {'fall' if fallen[1:] else 'falls'}"


def names_of_the_fallen(entry: LogEntry) -> list[str]:
    return [*map(Names(entry.before, entry.after), dict.fromkeys(_fallen(entry)))]


def back_in_the_fight(names: list[str]) -> str:
    return f"{in_few_words(names)} {'are' if names[1:] else 'is'} back in the fight"


def harmed(event: e.Damaged, entry: LogEntry) -> tuple[Id, ...]:
    """Its targets but for those who were down already, as some of a group may be."""
    down = {each.id for each in entry.before.fighters if each.out} - {each.id for each in entry.record.hp}
    return tuple([each for each in event.targets if each not in down]) or event.targets


def _fallen(entry: LogEntry) -> Iterator[Id]:
    """A Detriment can defeat one who still has HP."""
    for each in entry.details:
        if isinstance(each, e.Fell):
            yield each.who
        elif isinstance(each, land.EffectTaken):
            old, new = entry.before.find(each.target), entry.after.find(each.target)
            if old and new and new.out and not old.out:
                yield each.target
