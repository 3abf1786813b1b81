"""What a player would want to read next morning: the turns in which something happened, and the turning points."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from itertools import groupby

from msgspec import Struct

from fracas.core import events as e
from fracas.core.power_events import Ongoing, Used
from fracas.core.sheets import stem
from fracas.event import Event
from fracas.games.land_around.events import Bled
from fracas.games.ludo.board import way_home
from fracas.games.ludo.events import Finished, Moved
from fracas.games.ludo.fight import LudoFight
from fracas.grammar import counted, plural
from fracas.ids import Id, owner
from fracas.narration.glimpses import Revealed
from fracas.narration.names import Names, in_few_words
from fracas.narration.phrases import Phrase, Tone, back_in_the_fight, is_bookkeeping, phrases
from fracas.narration.sentences import say
from fracas.narration.turn_lines import TurnLine, turn_lines
from fracas.session.history import LogEntry

MOST_TURNING_POINTS = 6
_DECISIVE = 100_000  # the weight of what wins, which nothing crowds out


class StoryLine(Struct, frozen=True):
    """A turn or a turning point, with no id in it. A turning point has no name."""

    round: int
    name: str
    text: str
    side: str
    tone: Tone
    by: str = ""  # the fighter that acted, in whosever turn

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.name else self.text


class Recap(Struct, frozen=True):
    turning_points: tuple[StoryLine, ...]
    lines: tuple[StoryLine, ...]


class Candidate(Struct, frozen=True):
    """What may be a turning point. A first blow weighs 10, the fall of a kind 80, and that of one with a name 160."""

    weight: float
    text: str
    tone: Tone


def recap(log: Sequence[LogEntry]) -> Recap:
    """For the players, the entries must be those of `seen_entries`."""
    lines = story(log, routine=False) or story(log)
    return Recap(_turning_points([each for each in log if not is_bookkeeping(each)]), lines)


def story(log: Sequence[LogEntry], *, routine: bool = True) -> tuple[StoryLine, ...]:
    """The turns' lines, without the GM's bookkeeping and the rolls that came to nothing.

    With `routine` off, the turns in which pieces only moved are left out too. A turn of several lines stays whole.
    """
    told = [each for each in log if not (is_bookkeeping(each) or isinstance(each.event, e.DiceRolled))]
    busy = (line for line in turn_lines(told) if not line.idle)
    turns = ([*turn] for _, turn in groupby(busy, lambda line: (line.round, line.actor)))
    lines = (line for turn in turns if routine or not all(each.routine for each in turn) for line in turn)
    return tuple([_story_line(line, told[line.start]) for line in lines])


def _story_line(line: TurnLine, first: LogEntry) -> StoryLine:
    actor = first.before.find(line.actor)
    return StoryLine(line.round, line.name, line.text, line.side, line.tone, actor.name if actor else "")


@singledispatch
def candidate(event: Event, entry: LogEntry, names: Names) -> Candidate | None:
    """What makes a headline a turning point, apart from its blows and who fell."""
    return None


def _turning_points(log: Sequence[LogEntry]) -> tuple[StoryLine, ...]:
    best: dict[int, Candidate] = {}  # of each entry
    for index, found in sorted((*_blows(log), *_others(log)), key=lambda pair: pair[1].weight):
        best[index] = found
    chosen = sorted(best, key=lambda index: (best[index].weight, index))[-MOST_TURNING_POINTS:]
    return tuple([_point(log[index], best[index], _returns(log, index, chosen)) for index in sorted(chosen)])


def _returns(log: Sequence[LogEntry], fall: int, chosen: Sequence[int]) -> Iterator[str]:
    """When those who fell in an entry got up again, where no other turning point says so."""
    down = _changed(log[fall], to_out=True)
    for index in range(fall + 1, len(log) if down else 0):
        if back := [name for name in _changed(log[index], to_out=False) if name in down]:
            down = [name for name in down if name not in back]
            if index not in chosen:
                yield f"{in_few_words(back)} {'are' if back[1:] else 'is'} back in round {log[index].before.round}"


def _point(entry: LogEntry, found: Candidate, returns: Iterator[str]) -> StoryLine:
    side = Names(entry.before, entry.after).side(entry.record.actor)
    return StoryLine(entry.before.round, "", "; ".join([found.text, *returns]), side, found.tone)


def _blows(log: Sequence[LogEntry]) -> Iterator[tuple[int, Candidate]]:
    """The first blow that hurt, and the hardest."""
    landed = [(index, *each) for index, entry in enumerate(log) for each in _hurts(entry)]
    if not landed:
        return
    hardest = max(landed, key=lambda found: found[1])
    titles = ((hardest, 60, "Hardest blow"), (landed[0], 10, "First blood"))
    for (index, damage, phrase, target), weight, title in titles:
        names, weapon = Names(log[index].before, log[index].after), log[index].record.weapon
        text = f"{title}: {names(phrase.by)} hits {names(target)} for {damage}"
        yield index, Candidate(weight, f"{text} ({weapon})" if weapon else text, phrase.tone)


def _hurts(entry: LogEntry) -> Iterator[tuple[int, Phrase, Id]]:
    """The damage that somebody's weapon or power did to each target."""
    told = phrases(entry)
    yield from ((blow.damage, each, blow.target) for each in told for blow in each.blows if blow.damage)
    if isinstance(entry.event, Used) and told[0].by:
        yield from ((touch.damage, told[0], touch.target) for touch in entry.event.touches if touch.damage)


def _others(log: Sequence[LogEntry]) -> Iterator[tuple[int, Candidate]]:
    for index, entry in enumerate(log):
        names = Names(entry.before, entry.after)
        found = (candidate(entry.event, entry, names), _fall(entry, names), _revival(entry, names))
        yield from ((index, each) for each in found if each)


def _changed(entry: LogEntry, *, to_out: bool) -> list[str]:
    """The names of those whom it put out of the fight, or brought back."""
    if entry.after.fighters is entry.before.fighters:
        return []
    was = {each.id: each.out for each in entry.before.fighters}
    return [each.name for each in entry.after.fighters if each.out == to_out != was.get(each.id, to_out)]


def _fall(entry: LogEntry, names: Names) -> Candidate | None:
    if not (fallen := _changed(entry, to_out=True)):
        return None
    record, who = entry.record, in_few_words(fallen)
    standing = {stem(each.name) for each in entry.after.fighters if not each.out}
    notable = [name for name in fallen if stem(name) not in standing]  # one with a name, or the last of a kind
    if len(fallen) == 1 and notable and sum(stem(each.name) == stem(who) for each in entry.after.fighters) > 1:
        who = f"the last of the {plural(stem(who))}"
    if record.actor and record.targets and names(owner(record.actor)) not in fallen:
        text = f"{names(record.actor)} fells {who}{f' ({record.weapon})' if record.weapon else ''}"
    else:
        text = f"{who[0].upper()}{who[1:]} {'falls' if len(fallen) == 1 else 'fall'}{_cause(entry, names, fallen)}"
    decisive = any(isinstance(each, e.Won) for each in entry.details)
    named, kinds = sum(stem(name) == name for name in notable), len({*map(stem, notable)})
    weight = 80 * (kinds + named) + 30 * (len(fallen) - 1) + _DECISIVE * decisive
    return Candidate(weight, text, "fall") if weight else None


def _cause(entry: LogEntry, names: Names, fallen: Sequence[str]) -> str:
    """The conditions that hurt the fallen, such as “ (bleeding)”, where nobody struck them."""
    causes = [
        each.condition if isinstance(each, Ongoing) else "bleeding"
        for each in entry.details
        if isinstance(each, Bled) or (isinstance(each, Ongoing) and each.amount and not each.regained)
        if names(owner(each.who)) in fallen
    ]
    return f" ({', '.join(dict.fromkeys(causes))})" if causes else ""


def _revival(entry: LogEntry, names: Names) -> Candidate | None:
    if not (back := _changed(entry, to_out=False)):
        return None
    return Candidate(70, back_in_the_fight(back), "healing")


@candidate.register
def _joined(event: e.Joined | e.Entered, entry: LogEntry, names: Names) -> Candidate | None:
    """Reinforcements count when they come, and not while they wait in reserve."""
    return Candidate(40, phrases(entry)[0].text, "quiet") if any(map(entry.after.find, event.who)) else None


@candidate.register
def _revealed(event: Revealed, entry: LogEntry, names: Names) -> Candidate | None:
    return Candidate(90, say(event, names), "quiet")


@candidate.register
def _moved(event: Moved, entry: LogEntry, names: Names) -> Candidate | None:
    """A capture weighs more the further its captive had come."""
    if event.space == "home":
        text = f"{names(event.piece)} reaches home"
        for each in entry.details:
            if isinstance(each, e.Won):
                return Candidate(_DECISIVE, f"{text}: victory to {each.side}", "victory")
        if finished := next((each for each in entry.details if isinstance(each, Finished)), None):
            return Candidate(75, f"{text}: {say(finished, names)}", "quiet")
        return Candidate(45, text, "quiet")
    tokens = [entry.before.token(each) for each in event.captured] if isinstance(entry.before, LudoFight) else []
    left = min((len(way_home(each.party.colour, each.piece.space)) for each in tokens if each), default=0)
    far = f"{counted(left, 'step')} from home"
    text = f"{names(event.piece)} captures {names.listed(event.captured)}"
    text += f" ({far})" if len(event.captured) > 1 else f", {far}"
    return Candidate(85 - left, text, "capture") if left else None
