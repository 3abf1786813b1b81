"""The few words that an entry adds to its turn's line. An event with none of its own lends its whole sentence."""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from fracas.core import events as e
from fracas.core import map_events, power_events
from fracas.core.events import Blow
from fracas.core.fighter import Combatant
from fracas.core.outcomes import CRITICAL_FAILURE, CRITICAL_MISS, DONE, FAILURE, HIT, MISS
from fracas.event import Event
from fracas.games import game_of
from fracas.games.land_around import events as land
from fracas.games.ludo import events as ludo
from fracas.games.ludo.board import way_home
from fracas.games.ludo.fight import LudoFight
from fracas.games.secret_wars import events as secret
from fracas.grammar import with_and
from fracas.ids import NOBODY, Id
from fracas.narration.glimpses import Glimpsed, HealthMoved, Revealed
from fracas.narration.headings import own_heading
from fracas.narration.log_text import headline
from fracas.narration.names import Names, by_kind, in_few_words
from fracas.narration.sentences import say
from fracas.narration.sentences.base import plain, reacting, verb
from fracas.narration.sentences.ludo import finishing
from fracas.narration.sentences.powers import power_at_work, power_on_a_crowd, touch_text
from fracas.narration.sentences.secret_wars import manoeuvre, struggle
from fracas.session.history import LogEntry

Tone = Literal["quiet", "miss", "hit", "healing", "critical", "capture", "fall", "victory"]
"""What sort of moment it was, the least first."""

_TONES: tuple[Tone, ...] = get_args(Tone)
_PLURALS = {"is": "are", "waits": "wait", "edited:": "edited:"}  # of the word after the name, in an edit's sentence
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
    found += _players_caught(entry, names)
    if back := [names(each.who) for each in entry.details if isinstance(each, e.Revived)]:
        found.append(Phrase(f"{in_few_words(back)} {'are' if back[1:] else 'is'} back in the fight", tone="healing"))
    if fell := who_fell(entry):
        found.append(Phrase(fell, tone="fall"))
    if down := _healed_and_down(entry):
        found.append(Phrase(f"{in_few_words(down)} {'stay' if down[1:] else 'stays'} down, at 0 Wounds"))
    return [*found, *(each for each in later if each.tone == "victory")]


def _players_caught(entry: LogEntry, names: Names) -> Iterator[Phrase]:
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


def _healed_and_down(entry: LogEntry) -> list[str]:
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
    targets = _harmed(event, entry) if isinstance(event, e.Damaged) else entry.record.targets
    if fallen[1:] and isinstance(event, e.Damaged | power_events.Used) and {*fallen} == {*targets}:
        return "all fall" if fallen[2:] else "both fall"
    names = Names(entry.before, entry.after)
    return f"{in_few_words([*map(names, fallen)])} {'fall' if fallen[1:] else 'falls'}"


def names_of_the_fallen(entry: LogEntry) -> list[str]:
    return [*map(Names(entry.before, entry.after), dict.fromkeys(_fallen(entry)))]


def _harmed(event: e.Damaged, entry: LogEntry) -> tuple[Id, ...]:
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


def tone_of(entry: LogEntry) -> Tone:
    """The tone of a single entry."""
    return strongest(each.tone for each in phrases(entry))


@singledispatch
def phrase(event: Event, entry: LogEntry, names: Names) -> Phrase:
    """An entry's headline, in short."""
    return Phrase(headline(entry), tone=_outcome_tone(entry))


@singledispatch
def consequences(event: Event, names: Names) -> Iterator[Phrase]:
    """What one of an entry's details adds to the line. Most add nothing."""
    yield from ()


def _outcome_tone(entry: LogEntry) -> Tone:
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


def _attack(entry: LogEntry, names: Names, by: Id, blows: tuple[Blow, ...], also: str = "") -> Phrase:
    missed = [blow for blow in blows if blow.outcome in (MISS, CRITICAL_MISS)]
    if len({blow.target for blow in missed}) < 2:
        missed = []
    told = [_alike(each, names) for each in _by_result([blow for blow in blows if blow not in missed])]
    if missed:
        told.append(misses(missed, names))
    text = f"{'; '.join(told)}{also} ({entry.record.weapon})" if entry.record.weapon else f"{'; '.join(told)}{also}"
    wide = len(missed) == len(blows) and not also
    return Phrase(text, by, _outcome_tone(entry), blows, plain=len(blows) == 1 and not also, wide=wide)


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


@phrase.register
def _attacked(event: e.Attacked, entry: LogEntry, names: Names) -> Phrase:
    return _attack(entry, names, event.by, event.blows)


@phrase.register
def _damaged(event: e.Damaged | e.Healed, entry: LogEntry, names: Names) -> Phrase:
    if isinstance(event, e.Healed):
        return Phrase(headline(entry), tone="healing")
    return Phrase(say(replace(event, targets=_harmed(event, entry)), names), tone="hit")


@phrase.register
def _edited(event: e.Edited, entry: LogEntry, names: Names) -> Phrase:
    old, new, text = entry.before.listed(event.who), entry.after.listed(event.who), headline(entry)
    if old and new and event.keys == ("alias",):
        known = f"{new.name} is known to the players as {new.alias}"
        return Phrase(known if new.alias else say(Revealed(event.who, old.alias), names))
    first, _, rest = text.removeprefix(f"{old.name} " if old else "").partition(" ")
    several = f"{_PLURALS[first]} {rest}" if first in _PLURALS else ""
    return Phrase(text, tone=_outcome_tone(entry), of_several=several)


@phrase.register
def _ended(event: e.ConditionEnded, entry: LogEntry, names: Names) -> Phrase:
    """A hold that ends with the winning blow does not get the last word."""
    return Phrase(headline(entry), tone=_outcome_tone(entry), minor=entry.before.is_over and entry.after.is_over)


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
    tones: list[Tone] = [_outcome_tone(entry)] if event.blows else []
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


# The Land Around.


@phrase.register
def _struck(event: land.Struck, entry: LogEntry, names: Names) -> Phrase:
    if all(stroke.outcome != land.DETRIMENT for stroke in event.strokes):
        blows = (Blow(event.target, stroke.outcome, stroke.damage or None) for stroke in event.strokes)
        return _attack(entry, names, event.by, tuple(blows))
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
            return Phrase(manoeuvre(event, names), event.by, _outcome_tone(entry), tally=event.degree == FAILURE)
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
        return _attack(entry, names, event.by, (Blow(event.target, event.outcome),), f"{how} and takes {event.damage}")
    passed = (Blow(event.target, MISS),) if event.bystander else ()
    blow = Blow(event.bystander or event.target, event.outcome, event.damage or None)
    return _attack(entry, names, event.by, (*passed, blow), f"{how}, stunning it" if event.stunned else how)


@phrase.register
def _punched(event: ludo.Punched, entry: LogEntry, names: Names) -> Phrase:
    return _attack(entry, names, event.by, (Blow(event.target, event.outcome, event.damage or None),))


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
