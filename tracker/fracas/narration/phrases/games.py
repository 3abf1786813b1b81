"""The phrases of each game's own events."""

from collections.abc import Iterator

from fracas.core.events import Blow
from fracas.core.outcomes import CRITICAL_MISS, FAILURE, HIT, MISS
from fracas.games.land_around import events as land
from fracas.games.ludo import events as ludo
from fracas.games.ludo.board import way_home
from fracas.games.ludo.fight import LudoFight
from fracas.games.secret_wars import events as secret
from fracas.narration.names import Names
from fracas.narration.phrases.base import Phrase, attack, consequences, outcome_tone, phrase
from fracas.narration.sentences import say
from fracas.narration.sentences.base import plain
from fracas.narration.sentences.ludo import finishing
from fracas.narration.sentences.secret_wars import manoeuvre, struggle
from fracas.session.history import LogEntry

# The Land Around.


@phrase.register
def _struck(event: land.Struck, entry: LogEntry, names: Names) -> Phrase:
    if all(stroke.outcome != land.DETRIMENT for stroke in event.strokes):
        blows = (Blow(event.target, stroke.outcome, stroke.damage or None) for stroke in event.strokes)
        return attack(entry, names, event.by, tuple(blows))
    first, *others = (
        f"a Detriment, {stroke.words or plain(stroke.effect)}"
        if stroke.outcome == land.DETRIMENT
        else (f"a hit, {stroke.damage}" if stroke.outcome == HIT else "a miss")
        for stroke in event.strokes
    )
    text = f"deals {names(event.target)} {', then '.join((first, *others))} ({entry.record.weapon})"
    return Phrase(text.removesuffix(" ()"), event.by, "critical")


@consequences.register
def _bled(event: land.Bled, names: Names) -> Iterator[Phrase]:
    yield Phrase(say(event, names), tone="hit")


# Secret Wars.


@phrase.register
def _tried(event: secret.Manoeuvred | secret.Stabilized | secret.Defended, entry: LogEntry, names: Names) -> Phrase:
    match event:
        case secret.Manoeuvred():
            return Phrase(manoeuvre(event, names), event.by, outcome_tone(entry), tally=event.degree == FAILURE)
        case secret.Stabilized():
            return Phrase("stabilizes", event.by)
        case secret.Defended():
            return Phrase("fights defensively", event.by)


@phrase.register
def _escaped(event: secret.Escaped, entry: LogEntry, names: Names) -> Phrase:
    return Phrase(struggle(event), event.by, tally=True)


# Ludicrous Ludo.


@phrase.register
def _fired(event: ludo.Fired, entry: LogEntry, names: Names) -> Phrase:
    how = " with a throw" if event.mode == "thrown" else ""
    if event.outcome == CRITICAL_MISS:
        return attack(entry, names, event.by, (Blow(event.target, event.outcome),), f"{how} and takes {event.damage}")
    passed = (Blow(event.target, MISS),) if event.bystander else ()
    blow = Blow(event.bystander or event.target, event.outcome, event.damage or None)
    return attack(entry, names, event.by, (*passed, blow), f"{how}, stunning it" if event.stunned else how)


@phrase.register
def _punched(event: ludo.Punched, entry: LogEntry, names: Names) -> Phrase:
    return attack(entry, names, event.by, (Blow(event.target, event.outcome, event.damage or None),))


@phrase.register
def _looted(event: ludo.Looted, entry: LogEntry, names: Names) -> Phrase:
    haul = f"the {event.weapon}" if event.weapon else f"{event.ammo} {event.ammo_type or 'ammunition'}"
    return Phrase(f"loots {haul} from {names(event.target)}", event.by)


@phrase.register
def _before_moving(event: ludo.Faced | ludo.RolledToMove, entry: LogEntry, names: Names) -> Phrase:
    if isinstance(event, ludo.Faced):
        return Phrase(f"turns to face {event.facing}", event.piece, minor=True)
    return Phrase(f"rolls {event.roll}{', no move' if event.wasted else ''}", event.party, minor=True)


@phrase.register
def _moved(event: ludo.Moved, entry: LogEntry, names: Names) -> Phrase:
    token = entry.before.token(event.piece) if isinstance(entry.before, LudoFight) else None
    way = way_home(token.party.colour, token.piece.space) if token else ()
    steps = str(way.index(event.space) + 1) if event.space in way else "on"
    text, again = f"moves {steps}", f"then {steps}"
    if event.space == "home":
        text, again = "gets a piece home", ""
    elif token and token.piece.space == "yard":
        text, again = "brings a piece out", ""
    if event.captured:
        return Phrase(f"{text}, captures {names.listed(event.captured)}", event.piece, "capture")
    return Phrase(text, event.piece, again=again, twice="" if again else "and another", routine=event.space != "home")


@consequences.register
def _speed_saved(event: ludo.SpeedSaved, names: Names) -> Iterator[Phrase]:
    if not event.passed:
        yield Phrase("fails the Speed save, and stops", event.party, routine=True)


@consequences.register
def _finished(event: ludo.Finished, names: Names) -> Iterator[Phrase]:
    yield Phrase(finishing(event, names), event.party, "hit")
