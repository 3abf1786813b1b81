"""The few words that an entry adds to its turn's line. An event with none of its own lends its whole sentence."""

from fracas.core import events as e
from fracas.core import map_events
from fracas.games.ludo import events as ludo
from fracas.narration.headings import own_heading
from fracas.narration.names import Names, in_few_words
from fracas.narration.phrases import games
from fracas.narration.phrases.base import Phrase, Tone, consequences, misses, phrase, strongest
from fracas.narration.phrases.harm import (
    back_in_the_fight,
    healed_and_down,
    names_of_the_fallen,
    players_caught,
    who_fell,
)
from fracas.narration.phrases.shared import is_lost_turn
from fracas.session.history import LogEntry

__all__ = [
    "Phrase",
    "Tone",
    "back_in_the_fight",
    "games",
    "is_bookkeeping",
    "is_lost_turn",
    "misses",
    "names_of_the_fallen",
    "phrase",
    "phrases",
    "strongest",
    "tone_of",
    "who_fell",
]

_BOOKKEEPING = (
    e.SettingsChanged,
    e.Edited,
    e.DiceAssigned,
    e.Reordered,
    e.InitiativeRolled,
    e.InitiativeRolledFor,
    e.WeaponDefined,
    ludo.Placed,
    ludo.WeaponsDrawn,
    map_events.PutOnMap,
    map_events.DrawnUp,
    map_events.MapChanged,
    map_events.WallsChanged,
)


def is_bookkeeping(entry: LogEntry) -> bool:
    """Whether it is the GM's setting up or correcting, and no part of the story."""
    if own_heading(entry):
        return False
    return isinstance(entry.event, _BOOKKEEPING) or (entry.after.setting_up and not isinstance(entry.event, e.Noted))


def phrases(entry: LogEntry) -> list[Phrase]:
    """What an entry did, and then what came of it. The mere end of a turn has none."""
    names = Names(entry.before, entry.after)
    found = [] if isinstance(entry.event, e.TurnEnded) else [phrase(entry.event, entry, names)]
    later = [each for detail in entry.details for each in consequences(detail, names)]
    found += [each for each in later if each.tone != "victory"]  # a trap or a poison comes before the fall from it
    found += players_caught(entry, names)
    if back := [names(each.who) for each in entry.details if isinstance(each, e.Revived)]:
        found.append(Phrase(back_in_the_fight(back), tone="healing"))
    if fell := who_fell(entry):
        found.append(Phrase(fell, tone="fall"))
    if down := healed_and_down(entry):
        found.append(Phrase(f"{in_few_words(down)} {'stay' if down[1:] else 'stays'} down, at 0 Wounds"))
    return [*found, *(each for each in later if each.tone == "victory")]


def tone_of(entry: LogEntry) -> Tone:
    """The tone of a single entry."""
    return strongest(each.tone for each in phrases(entry))
