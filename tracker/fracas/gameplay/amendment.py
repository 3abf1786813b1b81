"""An entry of the log while the GM changes it, and what a correction would change, in words."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.command import AnyCommand, Refusal
from fracas.core.events import TurnEnded
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.core.gm_commands import STRUCTURE
from fracas.core.schema import Sheet, fields
from fracas.dice.formula import Faces
from fracas.dice.roller import Choice
from fracas.dice.sources import Generator, Given, Rolled
from fracas.errors import BadInputError, FracasError
from fracas.gameplay.corrections import Correction, corrected, with_changes
from fracas.gameplay.replay import Throw, command_of, replayed
from fracas.games.ludo.board import place_name
from fracas.games.ludo.party import Party
from fracas.narration.log_text import summary
from fracas.session.history import LogEntry
from fracas.session.records import Record
from fracas.session.session import Encounter


class Amendment:
    """The keys, dice and choices of one entry. Dice that it comes to need are rolled once, and then stand."""

    def __init__(self, encounter: Encounter, index: int) -> None:
        self.encounter, self.index = encounter, index
        self.entry = encounter.history.log[index]
        original = command_of(encounter.game, self.entry.record)
        if original is None:
            raise FracasError("This version of Fracas cannot play that entry again. It can still be struck.")
        self.original: AnyCommand = original
        self.rolls: list[Rolled] = self.entry.rolls  # as it was last resolved
        self.choices: list[tuple[Choice, str]] = []
        self._throws, self._spare = [Throw.of(each) for each in self.rolls], list[Throw]()
        self._answers = list(self.entry.record.choices)

    def resolved(self, changes: Sheet) -> Record | Refusal:
        """The entry with these keys changed. Raises BadInputError for a bad one."""
        command = with_changes(self.original, changes)
        record, replay = replayed(self.entry.before, command, self._throws + self._spare, self._answers, Random())
        if isinstance(record, Record):
            self.rolls = [each for each in replay.lines if isinstance(each, Rolled)]
            self.choices = [(choice, answer.text) for choice, answer in zip(replay.asked, replay.choices, strict=True)]
            self._throws, self._spare = [Throw.of(each) for each in self.rolls], replay.left
        return record

    def set_dice(self, place: int, text: str) -> None:
        """Take the faces of one of `rolls` as typed, or its total. Raises BadInputError."""
        old = self._throws[place]
        words = text.replace(",", " ").replace("−", "-").split()
        if bad := [each for each in words if not (each.removeprefix("-").isdecimal() and len(each) < 9)]:
            raise BadInputError(f"“{bad[0][:20]}” is not a whole number")
        numbers, count = tuple(map(int, words)), len(old.given.dice.sides)
        if len(numbers) == count:
            given = replace(old.given, faces=numbers, total=None)
        elif len(numbers) == 1 and (old.given.total is not None):
            given = replace(old.given, faces=(), total=numbers[0])
        else:
            raise BadInputError(f"give a face for each die of {old.given.dice}: {count}, not {len(numbers)}")
        self._set(place, given)

    def thrown_anew(self, place: int) -> Faces:
        """Fresh faces for one of `rolls`."""
        return tuple(map(Generator().face, self._throws[place].given.dice.sides))

    def set_own_modifier(self, place: int, own: int) -> None:
        """What a player's called total had beyond the modifiers that Fracas knows."""
        self._set(place, replace(self._throws[place].given, own=own))

    def _set(self, place: int, given: Given) -> None:
        given.check()
        self._throws[place] = Throw(given, self._throws[place].owners)

    def choose(self, choice: Choice, text: str) -> None:
        self._answers.insert(0, choice.answered(text))


class Preview(Struct, frozen=True):
    """What the GM is shown before confirming a correction."""

    correction: Correction
    becomes: str  # the entry's new words; none if it is struck
    changed: list[tuple[str, str]]  # later entries that now read otherwise: as they were, and as they will be
    dropped: list[tuple[str, str]]  # those that can no longer have happened, each with the reason
    passed: list[str]  # who now gets a turn, which passes with nothing done
    unfinished: list[str]  # what is now left undone as a turn ends, such as the move that a 6 earns
    outcome: list[str]  # how the fight will stand, against how it stands

    @classmethod
    def of(
        cls, encounter: Encounter, index: int, amendment: Record | None, *, keep_turns: bool, seed: int
    ) -> "Preview":
        correction = corrected(encounter, index, amendment, keep_turns=keep_turns, rng=Random(seed))
        later = correction.played[1:] if amendment else correction.played
        pairs = ((summary(old), summary(new)) for old, new in later if old and old.event != new.event)
        return cls(
            correction,
            summary(correction.played[0][1]) if amendment else "",
            [(was, now) for was, now in pairs if was != now],
            [(summary(entry), reason) for entry, reason in correction.dropped],
            [new.before.fighter(new.before.turn).name for old, new in later if old is None],
            [text for old, new in later if old and (text := _left_undone(encounter, old, new))],
            list(differences(encounter.fight, correction.fight)),
        )


def _left_undone(encounter: Encounter, old: LogEntry, new: LogEntry) -> str:
    """The game's reminder for a turn that was complete when it ended, and no longer is."""
    if not isinstance(new.event, TurnEnded) or encounter.game.reminder(old.before):
        return ""
    reminder = encounter.game.reminder(new.before)
    return reminder and f"Round {new.before.round:,}: {reminder}"


def differences(old: AnyFight, new: AnyFight) -> Iterator[str]:
    """A line for each fighter that differs between two states of a fight, and for the turn and the result."""
    for was in old.everyone:
        now = next((each for each in new.everyone if each.name == was.name), None) or new.listed(was.id)
        if now is None or (now.name != was.name and any(each.name == now.name for each in old.everyone)):
            yield f"{was.name} is not in the fight"
        elif changes := list(_fighter_changes(was, now)):
            yield f"{was.name}: {', '.join(changes)}"
    known = {each.name for each in old.everyone}
    yield from (
        f"{each.name} is in the fight" for each in new.everyone if each.name not in known and not old.listed(each.id)
    )
    if _names(old) != _names(new) and sorted(_names(old)) == sorted(_names(new)):
        yield f"The order is {', '.join(_names(new))}"
    if (turn := _turn(new)) != _turn(old):
        yield f"The turn: {_turn(old)} → {turn}"
    if old.winner() != new.winner():
        yield f"Victory to {new.winner()}" if new.winner() else "Nobody has won"
    for key, field in fields(type(old)).items():
        if key not in (*STRUCTURE, "round", "setting_up"):
            yield from _change(
                field.title or key.replace("_", " ").capitalize(),
                *(getattr(each, field.attribute) for each in (old, new)),
            )


def _names(fight: AnyFight) -> list[str]:
    return [each.name for each in fight.order]


def _turn(fight: AnyFight) -> str:
    return f"{holder.name} in round {fight.round}" if (holder := fight.find(fight.turn)) else "nobody"


def _fighter_changes(was: Fighter, now: Fighter) -> Iterator[str]:
    if was.hp != now.hp:
        yield f"{was.hp} → {now.hp} HP"
    had, has = ({each.name for body in fighter.bodies() for each in body.conditions} for fighter in (was, now))
    yield from sorted(has - had)
    yield from (f"not {name}" for name in sorted(had - has))
    if isinstance(was, Party) and isinstance(now, Party):
        yield from _piece_changes(was, now)
        now = replace(now, spent=replace(now.spent, phase=was.spent.phase, rolls=was.spent.rolls))  # the pieces tell
    for key, field in fields(type(was)).items():
        if key not in ("id", "hp", "conditions", "wielding", "character", "pieces"):
            title = "actions used" if key == "spent" else field.title or key.replace("_", " ")
            yield from _change(title, getattr(was, field.attribute), getattr(now, field.attribute))


def _piece_changes(was: Party, now: Party) -> Iterator[str]:
    for number, (old, new) in enumerate(zip(was.pieces, now.pieces, strict=True), 1):
        if old.space != new.space:
            yield f"piece {number} from {place_name(old.space)} to {place_name(new.space)}"
        elif old.facing != new.facing:
            yield f"piece {number} faces {new.facing}"


def _change(title: str, was: object, now: object) -> Iterator[str]:
    if was != now:
        plain = all(
            isinstance(each, int | str)
            for value in (was, now)
            for each in (value if isinstance(value, tuple) else (value,))
        )
        yield f"{title} {_text(was)} → {_text(now)}" if plain else f"other {title}"


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ("/".join(map(str, value)) if isinstance(value, tuple) else str(value)) or "none"
