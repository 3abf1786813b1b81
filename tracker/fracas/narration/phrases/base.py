"""What a phrase is, the two functions that events register theirs with, and the words for any attack."""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from typing import Literal, get_args

from msgspec import Struct

from fracas.core.events import Blow
from fracas.core.outcomes import CRITICAL_MISS, DONE, MISS
from fracas.event import Event
from fracas.games import game_of
from fracas.grammar import with_and
from fracas.ids import NOBODY, Id
from fracas.narration.log_text import headline
from fracas.narration.names import Names, by_kind
from fracas.narration.sentences.base import verb
from fracas.session.history import LogEntry

Tone = Literal["quiet", "miss", "hit", "healing", "critical", "capture", "fall", "victory"]
"""What sort of moment it was, the least first."""
_TONES: tuple[Tone, ...] = get_args(Tone)


class Phrase(Struct, frozen=True, gc=False):
    """Words that follow the name of `by`, such as “moves 4”. With nobody there, they are a whole sentence."""

    text: str
    by: Id = NOBODY
    tone: Tone = "quiet"
    blows: tuple[Blow, ...] = ()  # of an attack
    plain: bool = False  # its one blow says all
    wide: bool = False  # it caught several, and missed them all
    again: str = ""  # its words when it follows another that has them: “moves 6, then 3”
    twice: str = ""  # its words when it follows the same words: “brings a piece out, and another”
    tally: bool = False  # the same words again and again are counted: “fails to break free twice”
    of_several: str = ""  # its words after the names of all whom one step changed alike: “are left to the app”
    minor: bool = False  # it is told only of a turn in which nothing else happened
    routine: bool = False  # it is news at the table, and of no interest next morning


def strongest(tones: Iterable[Tone]) -> Tone:
    return max(tones, key=_TONES.index, default="quiet")


@singledispatch
def phrase(event: Event, entry: LogEntry, names: Names) -> Phrase:
    """An entry's headline, in short."""
    return Phrase(headline(entry), tone=outcome_tone(entry))


@singledispatch
def consequences(event: Event, names: Names) -> Iterator[Phrase]:
    """What one of an entry's details adds to the line. Most add nothing."""
    yield from ()


def outcome_tone(entry: LogEntry) -> Tone:
    record = entry.record
    outcomes = game_of(entry.after).outcomes
    kinds = [outcomes[each] for each in record.degrees or (record.outcome,) if each != DONE and each in outcomes]
    if any(kind.tone == "great" for kind in kinds):
        return "critical"
    if kinds:
        return "hit" if any(kind.lands for kind in kinds) else "miss"
    if any(change.after < change.before for change in record.hp):
        return "hit"
    return "healing" if record.hp else "quiet"


def attack(entry: LogEntry, names: Names, by: Id, blows: tuple[Blow, ...], also: str = "") -> Phrase:
    missed = [blow for blow in blows if blow.outcome in (MISS, CRITICAL_MISS)]
    if len({blow.target for blow in missed}) < 2:
        missed = []
    told = [_alike(each, names) for each in _by_result([blow for blow in blows if blow not in missed])]
    if missed:
        told.append(misses(missed, names))
    text = f"{'; '.join(told)}{also} ({entry.record.weapon})" if entry.record.weapon else f"{'; '.join(told)}{also}"
    wide = len(missed) == len(blows) and not also
    return Phrase(text, by, outcome_tone(entry), blows, plain=len(blows) == 1 and not also, wide=wide)


def misses(blows: Iterable[Blow], names: Names) -> str:
    """All whom a Blast missed, by however much, each named once."""
    return f"misses {names.listed(tuple(dict.fromkeys(blow.target for blow in blows)))}"


def _by_result(blows: list[Blow]) -> list[list[Blow]]:
    """A Blast's targets go together where they fared alike. Two blows at one target stay two."""
    if len({blow.target for blow in blows}) < len(blows):
        return [[blow] for blow in blows]
    results: dict[object, list[Blow]] = {}
    for blow in blows:
        results.setdefault((blow.outcome, blow.damage), []).append(blow)
    return list(results.values())


def _alike(blows: list[Blow], names: Names) -> str:
    first, targets = blows[0], with_and(by_kind([names(blow.target) for blow in blows], str))
    damage = f" for {first.damage}{' each' if blows[1:] else ''}" if first.damage else ""
    return f"{verb(first.outcome)} {targets}{damage}"
