"""The phrases of the events that all games share, powers among them."""

from collections.abc import Iterator

from msgspec.structs import replace

from fracas.core import events as e
from fracas.core import map_events, power_events
from fracas.core.fighter import Combatant
from fracas.core.outcomes import CRITICAL_FAILURE, FAILURE
from fracas.event import Event
from fracas.narration.glimpses import Glimpsed, HealthMoved, Revealed
from fracas.narration.log_text import headline
from fracas.narration.names import Names, in_few_words
from fracas.narration.phrases.base import Phrase, Tone, attack, consequences, outcome_tone, phrase, strongest
from fracas.narration.phrases.harm import harmed
from fracas.narration.sentences import say
from fracas.narration.sentences.base import reacting
from fracas.narration.sentences.powers import power_at_work, power_on_a_crowd, touch_text
from fracas.session.history import LogEntry

_PLURALS = {"is": "are", "waits": "wait", "edited:": "edited:"}  # of the word after the name, in an edit's sentence


@phrase.register
def _attacked(event: e.Attacked, entry: LogEntry, names: Names) -> Phrase:
    return attack(entry, names, event.by, event.blows)


@phrase.register
def _damaged(event: e.Damaged | e.Healed, entry: LogEntry, names: Names) -> Phrase:
    if isinstance(event, e.Healed):
        return Phrase(headline(entry), tone="healing")
    return Phrase(say(replace(event, targets=harmed(event, entry)), names), tone="hit")


@phrase.register
def _edited(event: e.Edited, entry: LogEntry, names: Names) -> Phrase:
    old, new, text = entry.before.listed(event.who), entry.after.listed(event.who), headline(entry)
    if old and new and event.keys == ("alias",):
        known = f"{new.name} is known to the players as {new.alias}"
        return Phrase(known if new.alias else say(Revealed(event.who, old.alias), names))
    first, _, rest = text.removeprefix(f"{old.name} " if old else "").partition(" ")
    several = f"{_PLURALS[first]} {rest}" if first in _PLURALS else ""
    return Phrase(text, tone=outcome_tone(entry), of_several=several)


@phrase.register
def _ended(event: e.ConditionEnded, entry: LogEntry, names: Names) -> Phrase:
    """A hold that ends with the winning blow does not get the last word."""
    return Phrase(headline(entry), tone=outcome_tone(entry), minor=entry.before.is_over and entry.after.is_over)


@phrase.register
def _posture(event: e.Retrieved | e.Dropped | e.StoodUp, entry: LogEntry, names: Names) -> Phrase:
    if isinstance(event, e.StoodUp):
        return Phrase("stands up", event.by)
    return Phrase(f"{'retrieves' if isinstance(event, e.Retrieved) else 'drops'} the {event.weapon}", event.by)


@phrase.register
def _entered(event: e.Entered, entry: LogEntry, names: Names) -> Phrase:
    who = in_few_words([*map(names, event.who)], most_named=1)
    return Phrase(f"{who} {'enter' if event.who[1:] else 'enters'} the fight")


@phrase.register
def _walked(event: map_events.Walked, entry: LogEntry, names: Names) -> Phrase:
    return Phrase("walks" if event.feet is None else f"walks {event.feet} ft", event.by, minor=True)


@phrase.register
def _glimpsed(event: Glimpsed, entry: LogEntry, names: Names) -> Phrase:
    """Its tone comes from what the players are told, and not from the HP behind it."""
    tones: list[Tone] = [outcome_tone(entry)] if event.blows else []
    effects = list(event.effects)
    for index, effect in enumerate(effects):
        if isinstance(effect, HealthMoved):
            effects[index] = replace(effect, two_tracks=bool(entry.after.fighter(effect.who).wound_track[1]))
            tones.append("hit" if effect.lost else "healing")
        elif isinstance(effect, e.Fell):
            tones.append("fall")
    return Phrase(say(replace(event, effects=tuple(effects)), names), tone=strongest(tones))


@consequences.register
def _won(event: e.Won, names: Names) -> Iterator[Phrase]:
    yield Phrase(f"victory to {event.side}", tone="victory")


@consequences.register
def _passed_over(event: e.TurnSkipped, names: Names) -> Iterator[Phrase]:
    if is_lost_turn(event, names):
        yield Phrase(say(event, names))


def is_lost_turn(event: Event, names: Names) -> bool:
    """Whether one who still stands is passed over. Nobody wonders why the fallen have no turn."""
    if not isinstance(event, e.TurnSkipped):
        return False
    was, now = names.before.find(event.of), names.after.find(event.of)
    return isinstance(was, Combatant) and now is not None and not (was.out or now.out)


# Powers.


def _power_tone(event: power_events.Used) -> Tone:
    if any(touch.damage or touch.degree in (FAILURE, CRITICAL_FAILURE) for touch in event.touches):
        return "hit"
    if any(touch.healed or touch.temp for touch in event.touches):
        return "healing"
    return "miss" if any(touch.degree for touch in event.touches) else "quiet"


@phrase.register
def _used(event: power_events.Used, entry: LogEntry, names: Names) -> Phrase:
    text = power_on_a_crowd(event) or power_at_work(event, names, most_named=2)
    if len(event.touches) == 2 and event.touches[0].degree != event.touches[1].degree:  # then say who saved
        fates = (f"{names(touch.target)} {touch_text(touch, event.damage_type)}" for touch in event.touches)
        text = f"{event.power}{reacting(event.reaction)}: {', '.join(fates)}"
    return Phrase(f"uses {text}" if event.by and event.touches else text, event.by, _power_tone(event))


@consequences.register
def _befell(event: power_events.Ongoing | power_events.Sprung | power_events.Used, names: Names) -> Iterator[Phrase]:
    match event:
        case power_events.Ongoing(regained=True) if event.amount == event.surplus:
            yield Phrase(say(event, names), minor=True)
        case power_events.Ongoing():
            yield Phrase(say(event, names), tone="healing" if event.regained else "hit")
        case power_events.Sprung():
            yield Phrase(f"{'reaches' if event.harmless else 'springs'} {event.marker}", event.who)
        case power_events.Used(touches=[touch]) if not event.by and (text := touch_text(touch, event.damage_type)):
            yield Phrase(text, touch.target, _power_tone(event))  # the marker has been named
        case power_events.Used():
            yield Phrase(say(event, names), tone=_power_tone(event))
