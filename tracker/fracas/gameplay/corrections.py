"""Amending or striking any entry of the log. What followed is played again, and the whole is one step of history."""

from collections.abc import Callable, Sequence
from random import Random

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from fracas.core import schema
from fracas.core.command import AnyCommand, Refusal
from fracas.core.fight import AnyFight
from fracas.core.gm_commands import EndTurn
from fracas.core.schema import Lookups, Sheet
from fracas.errors import BadInputError
from fracas.gameplay.replay import Throw, command_of, replayed
from fracas.ids import Id, owner
from fracas.narration.log_text import summary
from fracas.session.history import LogEntry, entry_of
from fracas.session.records import Record, Step
from fracas.session.session import Encounter

ABSENT = Id("absent")
"""The id of one who is named, and is not in the fight."""

Again = Callable[[AnyFight, AnyCommand, LogEntry], Record | Refusal]
"""Resolves an old entry's command in a corrected fight."""


class Correction(Struct):
    """What a correction would do. Nothing changes until its `step` is pushed."""

    old: Sequence[LogEntry]  # the corrected entry, and all after it
    amended: bool
    played: list[tuple[LogEntry | None, LogEntry]] = field(default_factory=list)  # each new entry, after its old one
    dropped: list[tuple[LogEntry, str]] = field(default_factory=list)  # with the reason

    @property
    def fight(self) -> AnyFight:
        return self.played[-1][1].after if self.played else self.old[0].before

    @property
    def label(self) -> str:
        return f"Amend: {summary(self.played[0][1])}" if self.amended else f"Strike: {summary(self.old[0])}"

    @property
    def step(self) -> Step:
        return Step(tuple([new.record for _, new in self.played]), len(self.old), self.label)


def corrected(
    encounter: Encounter,
    index: int,
    amendment: Record | None = None,
    *,
    again: Again | None = None,
    keep_turns: bool = False,
    rng: Random | None = None,
) -> Correction:
    """Put `amendment` in the place of the log's entry at `index` or, with none, strike that entry.

    With `keep_turns`, what was done in somebody's turn stays in that one's turn: a turn that no longer comes does not
    use up the next one's, and a turn that comes anew passes with nothing done.
    """
    return _Corrector(encounter, index, again, rng or Random()).run(amendment, keep_turns)


def with_changes(
    command: AnyCommand, changes: Sheet, lookups: Lookups | None = None, kind: type[AnyCommand] | None = None
) -> AnyCommand:
    """A command with some keys changed. As another `kind` of command, it keeps the keys that both have."""
    kind = kind or type(command)
    known, sheet = schema.fields(kind), schema.sheet_of(command)
    typed = {
        key: msgspec.to_builtins(schema.read_value(known[key], value, lookups))
        for key, value in schema.with_keys(changes, known).items()
    }
    return schema.read(kind, {key: value for key, value in sheet.items() if key in known} | typed)


def may_keep_turns(entry: LogEntry) -> bool:
    """Where the entry is itself a change of turn, keeping the turns would only take the correction back."""
    return (entry.before.turn, entry.before.round) == (entry.after.turn, entry.after.round)


class _Corrector:
    def __init__(self, encounter: Encounter, index: int, again: Again | None, rng: Random) -> None:
        self._game, self._old, self._rng = encounter.game, encounter.history.log[index:], rng
        self._again = again or self._with_own_dice
        self._ids: dict[Id, Id] = {}  # of those who joined under another id this time, or not at all

    def run(self, amendment: Record | None, keep_turns: bool) -> Correction:
        first, *later = self._old
        self._result = result = Correction(self._old, amended=amendment is not None)
        if amendment:
            self._add(first, replace(amendment, amended=True))
        else:
            self._follow_ids(first, None)
        for place, old in enumerate(later):
            if not self._ids and result.fight == old.before:  # from here on nothing differs
                result.played += [(each, each) for each in later[place:]]
                break
            record = self._replayed(old, keep_turns)
            if isinstance(record, Refusal):
                result.dropped.append((old, record.reason))
                self._follow_ids(old, None)
            else:
                self._add(old, replace(record, amended=True) if old.record.amended else record)
        return result

    def _add(self, old: LogEntry, record: Record) -> None:
        new = entry_of(self._result.fight, replace(record, sitting=old.record.sitting))
        self._result.played.append((old, new))
        self._follow_ids(old, new)

    def _replayed(self, old: LogEntry, keep_turns: bool) -> Record | Refusal:
        command = command_of(self._game, old.record)
        if command is None:
            return Refusal("This version of Fracas cannot play it.")
        if keep_turns and not command.preparation and not self._reach_turn(old) and isinstance(command, EndTurn):
            return Refusal("That turn no longer comes.")
        try:
            return self._again(self._result.fight, self._renamed(command), old)
        except BadInputError as error:
            return Refusal(f"{error.problem[:1].upper()}{error.problem[1:]}.")

    def _with_own_dice(self, fight: AnyFight, command: AnyCommand, old: LogEntry) -> Record | Refusal:
        throws, answers = [Throw.of(each) for each in old.rolls], list(old.record.choices)
        if self._ids:
            throws = [Throw(each.given, tuple(map(self._id, each.owners))) for each in throws]
            answers = [replace(each, target=self._id(each.target)) for each in answers]
        return replayed(fight, command, throws, answers, self._rng)[0]

    def _reach_turn(self, old: LogEntry) -> bool:
        """Whether the turn is that of whoever had it then, if need be after passing the turns that now come first."""
        fight, holder = self._result.fight, self._id(old.before.turn)
        passes: list[tuple[LogEntry | None, LogEntry]] = []
        while fight.turn != holder:
            still_to_come = fight.find(holder) and (fight.round, fight.seat(holder).acted) <= (old.before.round, False)
            if not still_to_come or len(passes) > len(fight.seats):
                return False
            record = replayed(fight, EndTurn(), (), (), self._rng)[0]
            if isinstance(record, Refusal):
                return False
            passes.append((None, entry_of(fight, replace(record, sitting=old.record.sitting))))
            fight = passes[-1][1].after
        self._result.played += passes
        return True

    # Ids are counted out as fighters join, so one more or fewer joining changes the ids of all who join later.

    def _follow_ids(self, old: LogEntry, new: LogEntry | None) -> None:
        if old.after.joined != old.before.joined:
            now = _newcomers(new) if new else []
            for place, was in enumerate(_newcomers(old)):
                if (joined := now[place] if place < len(now) else ABSENT) != was:
                    self._ids[was] = joined

    def _id(self, body_id: str) -> Id:
        fighter = owner(Id(body_id))
        return Id(self._ids.get(fighter, fighter) + body_id[len(fighter) :])

    def _renamed(self, command: AnyCommand) -> AnyCommand:
        if not self._ids:
            return command
        sheet = {key: value for key, value in schema.sheet_of(command).items() if key != "do"}
        return with_changes(command, sheet, {"fighter": self._id, "body": self._id})


def _newcomers(entry: LogEntry) -> list[Id]:
    known = {each.id for each in entry.before.everyone}
    return [each.id for each in entry.after.everyone if each.id not in known]
