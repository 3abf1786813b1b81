"""The log as one short line for each turn in which something happened: for the GM, the player screen and the recap."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from fracas.core import events as e
from fracas.core.events import Blow, TurnEnded
from fracas.core.map_events import Walked
from fracas.core.power_events import Marked, Ongoing, TempGranted, Unmarked
from fracas.core.sheets import stem
from fracas.core.walking import GRIPS
from fracas.games import game_of
from fracas.games.land_around.events import Bled
from fracas.games.ludo.events import RolledToMove
from fracas.grammar import counted, plural
from fracas.ids import NOBODY, Id, owner
from fracas.narration.glimpses import Revealed
from fracas.narration.headings import own_heading
from fracas.narration.names import Names, in_few_words
from fracas.narration.phrases import Phrase, Tone, is_bookkeeping, is_lost_turn, misses, phrase, phrases, strongest
from fracas.narration.sentences.base import plain
from fracas.session.history import LogEntry

MOST_ENTRIES = 10
"""A turn with more entries than this goes on in a new line."""
_GMS_OWN = (
    e.Noted,
    Marked,
    Unmarked,
    e.Damaged,
    e.Healed,
    TempGranted,
    e.ConditionChanged,
    e.Joined,
    e.Entered,
    e.Left,
    e.PartyArrived,
    Revealed,
)
"""What the GM does has a line of its own, or it would read as done by whoever has the turn."""


Part = tuple[str, Tone]
"""Some words of a line, with their own tone."""


class TurnLine(Struct, frozen=True, kw_only=True, gc=False):
    """It reads “name: text”. Where the one who had the turn did nothing, there is no name."""

    round: int
    name: str
    parts: tuple[Part, ...]
    actor: Id  # the fighter that acted: the first of a kind, or nobody
    side: str
    tone: Tone
    start: int  # it covers entries[start:stop]
    stop: int
    idle: bool = False  # nothing came of it: a roll with no move, say
    routine: bool = False  # pieces moved, and that was all
    setting_up: bool = False
    overridden: bool = False
    amended: bool = False

    @property
    def text(self) -> str:
        return "; ".join(text for text, _ in self.parts)

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.name else self.text


def turn_lines(entries: Sequence[LogEntry]) -> list[TurnLine]:
    """The lines of a whole log. For the players, the entries must be those of `seen_entries`."""
    return [line for run in _runs(entries, 0) if (line := _line(run))]


def summed_up(entries: Sequence[LogEntry]) -> list[TurnLine]:
    """Some whole turns in as few lines as will do: one for all of a numbered kind, whatever each of them did,
    and one for all that came between the turns."""
    kinds: dict[object, list[_Turn]] = {}
    for turn in (turn for run in _runs(entries, 0) for turn in run if turn.told and turn.holder):
        assert turn.holder
        if turn.between:  # the line moves to where the latest came, so that nobody acts after its fall
            kinds[NOBODY] = [*kinds.pop(NOBODY, []), turn]
        else:
            kinds.setdefault((turn.holder.team, stem(turn.holder.name)), []).append(turn)
    runs: list[list[_Turn]] = []
    for run in kinds.values():
        together = run[0].between or len({_holder(turn) for turn in run}) > 1
        runs += [run] if together else [[turn] for turn in run]
    return [line for run in runs if (line := _line(run))]


class TurnLines:
    """The lines of a log that changes at its end. Following a change costs the same at any length."""

    def __init__(self) -> None:
        self.lines: list[TurnLine] = []
        self._seen: list[LogEntry] = []
        self._starts: list[int] = []  # of each run of turns, even one with no line

    def follow(self, entries: Sequence[LogEntry]) -> int:
        """Bring `lines` up to date, and return how many at its start are as they were."""
        same = min(len(entries), len(self._seen))
        while same and entries[same - 1] is not self._seen[same - 1]:
            same -= 1
        if same == len(entries) == len(self._seen):
            return len(self.lines)
        self._seen[same:] = entries[same:]
        # The last turn that is unchanged may grow, and so join the run before it or leave it.
        first = max(0, bisect_right(self._starts, same - 1) - 2)
        start = self._starts[first] if self._starts else 0
        runs = list(_runs(entries, start))
        self._starts[first:] = [run[0].start for run in runs]
        kept = bisect_left(self.lines, start, key=lambda line: line.start)
        old, new = self.lines[kept:], [line for run in runs if (line := _line(run))]
        self.lines[kept:] = new
        pairs = enumerate(zip(old, new, strict=False))
        return kept + next((index for index, (was, now) in pairs if was != now), min(len(old), len(new)))


class _Turn:
    """The entries of one turn, or one entry that stands alone."""

    def __init__(self, entries: Sequence[LogEntry], start: int) -> None:
        self.entries, self.start, self.stop = entries, start, start + len(entries)
        self.round = entries[0].before.round
        self.holder = entries[0].before.find(entries[0].before.turn)
        self.between = _comes_between_turns(entries[0]) and not own_heading(entries[0])
        told = [(each, entry) for entry in entries for each in phrases(entry)]
        self.told = [(each, entry) for each, entry in told if not each.minor] or _last_of(told)

    def is_own(self, phrase: Phrase) -> bool:
        return self.holder is not None and owner(phrase.by) == self.holder.id

    @property
    def kind(self) -> tuple[int, str, str] | None:
        """What it shares with the turns that it may be counted with: one of a numbered kind made only plain attacks."""
        if self.holder is None or stem(self.holder.name) == self.holder.name or len(self.holder.bodies()) > 1:
            return None
        deeds = [each for each, _ in self.told if each.tone not in ("fall", "victory")]
        plain = deeds and all(each.blows and self.is_own(each) for each in deeds)
        return (self.round, self.holder.team, stem(self.holder.name)) if plain else None

    @property
    def edit(self) -> tuple[int, str] | None:
        """What it shares with the other edits that its step made alike."""
        words = self.told[0][0].of_several if len(self.told) == 1 else ""
        return (self.entries[0].step, words) if words else None

    def follows(self, last: "_Turn") -> bool:
        """Whether it is told in the same line as the one before."""
        if self.edit:
            return self.edit == last.edit
        return bool(self.kind) and self.kind == last.kind and self.entries[0].before.turn != _holder(last)


def _last_of(told: list[tuple[Phrase, LogEntry]]) -> list[tuple[Phrase, LogEntry]]:
    """The last of some minor deeds stands for them all. A walk is then as long as all of its walker's together,
    and tries that came to nothing are all told."""
    tries = [str(each.event.roll) for _, each in told if isinstance(each.event, RolledToMove) and each.event.wasted]
    if len(tries) > 1 and isinstance(final := told[-1][1].event, RolledToMove) and final.wasted:
        return [(replace(told[-1][0], text=f"rolls {', '.join(tries)}, no move"), told[-1][1])]
    if not told or not isinstance(last := (entry := told[-1][1]).event, Walked) or last.feet is None:
        return told[-1:]
    walks = (each.event for _, each in told if isinstance(each.event, Walked) and each.event.by == last.by)
    whole = replace(last, feet=sum(each.feet or 0 for each in walks))
    return [(phrase(whole, entry, Names(entry.before, entry.after)), entry)]


def _comes_between_turns(entry: LogEntry) -> bool:
    """Bleeding, burning and a lost turn come with the end of a turn, but are not the deed of the one who ended it."""
    if not isinstance(entry.event, TurnEnded):
        return False
    names = Names(entry.before, entry.after)
    return any(isinstance(each, Bled | Ongoing) or is_lost_turn(each, names) for each in entry.details)


def _stands_alone(entry: LogEntry) -> bool:
    if isinstance(entry.event, TurnEnded):
        return _comes_between_turns(entry)
    return not _lets_go(entry) and (isinstance(entry.event, _GMS_OWN) or is_bookkeeping(entry))


def _lets_go(entry: LogEntry) -> bool:
    """A hold ends with its holder's fall, in the middle of somebody's turn."""
    return isinstance(entry.event, e.ConditionEnded) and entry.event.name in GRIPS and not entry.event.own


def _goes_on(last: LogEntry, entry: LogEntry) -> bool:
    if isinstance(last.event, TurnEnded) or _stands_alone(last) or _stands_alone(entry):
        return False
    same = (last.before.round, last.before.turn) == (entry.before.round, entry.before.turn)
    return same and own_heading(last) == own_heading(entry)


def _runs(entries: Sequence[LogEntry], start: int) -> Iterator[list[_Turn]]:
    run: list[_Turn] = []
    while start < len(entries):
        stop = start + 1
        while stop < min(len(entries), start + MOST_ENTRIES) and _goes_on(entries[stop - 1], entries[stop]):
            stop += 1
        turn, start = _Turn(entries[start:stop], start), stop
        if run and not turn.follows(run[-1]):
            yield run
            run = []
        run.append(turn)
    if run:
        yield run


def _holder(turn: _Turn) -> Id:
    return turn.holder.id if turn.holder else NOBODY


def _line(run: list[_Turn]) -> TurnLine | None:
    first, told = run[0], [pair for turn in run for pair in turn.told]
    if not told:
        return None
    entries = [entry for turn in run for entry in turn.entries]
    parts: list[Part]
    if first.edit and run[1:]:
        who = in_few_words([Names(each.before, each.after)(each.record.targets[0]) for each in entries])
        name, actor, parts = "", NOBODY, [(f"{who} {told[0][0].of_several}", "quiet")]
    elif phase := own_heading(entries[0]):
        name, actor, parts = phase, NOBODY, _listed(first)
    elif first.between:
        name, actor, parts = "", NOBODY, [part for turn in run for part in _listed(turn)]
    elif first.holder and len(run) > 1:
        name, actor, parts = plural(stem(first.holder.name)), first.holder.id, _counted(told)
    elif first.holder and any(first.is_own(each) for each, _ in told):
        name, actor, parts = first.holder.name, first.holder.id, _listed(first)
    else:
        name, actor, parts = "", owner(told[0][1].record.actor), _listed(first)
    return TurnLine(
        round=first.round,
        name=name,
        parts=tuple((" ".join(text.split()), tone) for text, tone in parts),
        actor=actor,
        side=Names(told[0][1].before, told[0][1].after).side(actor),
        tone=strongest(each.tone for each, _ in told),
        start=first.start,
        stop=run[-1].stop,
        idle=all(each.minor for each, _ in told),
        routine=all(each.routine for each, _ in told),
        setting_up=entries[0].after.setting_up,
        overridden=any(entry.overridden for entry in entries),
        amended=any(entry.record.amended for entry in entries),
    )


def _listed(turn: _Turn) -> list[Part]:
    parts: list[Part] = []
    last = Phrase("")
    for _, same in groupby(turn.told, _series):
        (each, entry), *later = same
        text, tone = each.text, strongest([each.tone, *(phrase.tone for phrase, _ in later)])
        times = f"{len(later) + 1} times" if later[1:] else "twice"
        if later and each.tally:
            text = f"{text} {times}"
        elif later and each.wide:
            blows = [*each.blows, *(blow for phrase, _ in later for blow in phrase.blows)]
            text = f"attacks {times} and {misses(blows, Names(entry.before, entry.after))}{_weapon(entry)}"
        elif later:
            text = _attacks([each.blows[0], *(phrase.blows[0] for phrase, _ in later)], entry)
        more = each.again if last.again else each.twice if each.text == last.text else ""
        after_another = bool(last.by) and not turn.is_own(last)  # then its own deed needs its name again
        if more and owner(each.by) == owner(last.by):
            parts[-1] = f"{parts[-1][0]}, {more}", strongest([parts[-1][1], tone])
        elif (turn.is_own(each) and not after_another) or not each.by:
            parts.append((text, tone))
        else:
            parts.append((f"{Names(entry.before, entry.after)(each.by)} {text}", tone))
        last = each
    return parts


def _series(told: tuple[Phrase, LogEntry]) -> object:
    """What plain attacks or failed tries share when they are told as one. Any other phrase equals nothing."""
    phrase, entry = told
    if phrase.tally:
        return phrase
    if phrase.wide:
        return (phrase.by, entry.record.weapon)
    return (phrase.by, phrase.blows[0].target, entry.record.weapon) if phrase.plain else object()


def _attacks(blows: list[Blow], first: LogEntry) -> str:
    """Several attacks on one target, as “attacks Werewolf: hit 7, miss, critical hit 12 (Pistol)”."""
    results = ", ".join(f"{plain(blow.outcome)} {blow.damage or ''}".strip() for blow in blows)
    return f"attacks {Names(first.before, first.after)(blows[0].target)}: {results}{_weapon(first)}"


def _weapon(entry: LogEntry) -> str:
    return f" ({entry.record.weapon})" if entry.record.weapon else ""


def _counted(told: list[tuple[Phrase, LogEntry]]) -> list[Part]:
    """Several attacks as “2 hits, 9 on Okafor; 1 miss”, and then who fell and whatever else happened."""
    outcomes = game_of(told[0][1].after).outcomes
    damage, landed = Counter[str](), Counter[bool]()
    for each, entry in told:
        for blow in each.blows:
            landed[outcomes[blow.outcome].lands] += 1
            damage[Names(entry.before, entry.after)(blow.target)] += blow.damage or 0
    hits = [_count(landed[True], "hit"), *(f"{amount} on {name}" for name, amount in damage.items() if amount)]
    parts: list[Part] = [(", ".join(filter(None, hits)), "hit"), (_count(landed[False], "miss"), "miss")]
    walks = [each for each, entry in told if each.minor and isinstance(entry.event, Walked)]
    if (walkers := len({each.by for each in walks})) > 1:
        parts.append((f"{walkers} of them walk", "quiet"))
        told = [pair for pair in told if pair[0] not in walks]
    others = [(each, Names(entry.before, entry.after)) for each, entry in told if not each.blows]
    parts += [(f"{names(each.by)} {each.text}" if each.by else each.text, each.tone) for each, names in others]
    return [part for part in parts if part[0]]


def _count(number: int, noun: str) -> str:
    return counted(number, noun) if number else ""
