"""Amending the last attack: resolve it again with its dice, and then whatever was done after it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fracas.core.command import AnyDeed, Deed, Refusal, WeaponDeed
from fracas.dice.sources import Given, QuestionError, Rolled, Tape
from fracas.errors import BadInputError
from fracas.gameplay.replay import command_of
from fracas.ids import owner
from fracas.narration.log_text import summary
from fracas.session.history import LogEntry, applied, entry_of, perform
from fracas.session.records import Record, Step
from fracas.session.session import Encounter

REACH = 50
"""How many entries back an attack can be, and still be amended."""


def last_attack(encounter: Encounter) -> tuple[int, AnyDeed] | None:
    """The latest deed that rolled dice, with its index in the log."""
    log = encounter.history.log
    for index in reversed(range(max(0, len(log) - REACH), len(log))):
        if log[index].rolls and isinstance(deed := command_of(encounter.game, log[index].record), Deed):
            try:
                for given in dice_of(log[index].rolls):
                    given.check()
            except BadInputError:
                return None  # its dice were edited in the file, and cannot be thrown again
            unnamed = (
                isinstance(deed, WeaponDeed) and not deed.weapon and log[index].record.weapon
            )  # a file may leave it out
            carried = by.carried if (by := log[index].before.find(owner(deed.by))) else ()
            return index, replace(deed, weapon=unnamed) if unnamed in carried else deed
    return None


def dice_of(lines: Iterable[object]) -> list[Given]:
    return [Given.of(line) for line in lines if isinstance(line, Rolled)]


def reassigned(dice: Sequence[Given], old: AnyDeed, new: AnyDeed) -> list[Given]:
    """Where each target had a die of its own, it keeps it. A new target takes that of the one whose place it took."""
    before, now = ([part.target for part in deed.each_target()] for deed in (old, new))
    purposes = Counter(given.purpose for given in dice)
    personal = [purpose for purpose, count in purposes.items() if count == len(before) > 1]
    kept = [given for given in dice if given.purpose not in personal]
    for purpose in personal:
        own = dict(zip(before, (given for given in dice if given.purpose == purpose), strict=True))
        if before[0] not in now:
            own.setdefault(now[0], own[before[0]])
        kept += [own.get(target, Given(purpose, own[before[0]].dice)) for target in now]
    return kept


def amended(encounter: Encounter, index: int, attack: Record) -> Step | Refusal:
    """The step that puts `attack` in the place of the log's entry at `index`, and plays the later entries again."""
    entries: Sequence[LogEntry] = encounter.history.log[index:]
    records, fight = [replace(attack, amended=True)], applied(entries[0].before, attack)
    for entry in entries[1:]:
        old, again = entry.record, None
        if command := command_of(encounter.game, old):
            try:
                again = perform(fight, command, Tape(dice_of(entry.details), old.choices))
            except (QuestionError, BadInputError):
                again = None
        if not isinstance(again, Record) or (again.actor != old.actor):
            return Refusal(f"After that, “{summary(entry)}” could not have happened. Undo it first.")
        records.append(again)
        fight = applied(fight, again)
    return Step(tuple(records), len(entries), f"Amend: {summary(entry_of(entries[0].before, attack))}")
