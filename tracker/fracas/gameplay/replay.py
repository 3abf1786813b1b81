"""Resolving an entry of the log again, with the dice and the choices that it had."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import msgspec

from fracas.core.command import AnyCommand, Refusal
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.dice.roller import Answer, Choice, Roll
from fracas.dice.sources import Given, Recorder, Rolled
from fracas.ids import Id
from fracas.session.history import perform
from fracas.session.records import Record


class _Tag(msgspec.Struct):
    do: str


_read_tag = msgspec.json.Decoder(_Tag).decode


def command_of(game: AnyGame, record: Record) -> AnyCommand | None:
    """The command that a record came from, unless this version cannot read it."""
    try:
        return msgspec.json.decode(record.command, type=game.commands[_read_tag(record.command).do])
    except (msgspec.DecodeError, KeyError):
        return None


class Throw(NamedTuple):
    """Dice as they fell, with who threw them and at whom."""

    given: Given
    owners: tuple[Id, ...]

    @classmethod
    def of(cls, rolled: Rolled) -> "Throw":
        return cls(Given.of(rolled), _owners(rolled))


def _owners(roll: Roll | Rolled) -> tuple[Id, ...]:
    return roll.who, roll.label.by, roll.label.target


class Replay(Recorder):
    """Gives each roll the dice that the same thrower had against the same target, or else one of the `spare`."""

    def __init__(
        self, throws: Iterable[Throw], answers: Sequence[Answer], rng: Random, spare: Iterable[Throw] = ()
    ) -> None:
        super().__init__(rng)
        self.left, self._spare, self._answers = list(throws), list(spare), answers
        self.lacked: set[str] = set()  # the purposes of the rolls that found no dice
        self.asked: list[Choice] = []

    def answer(self, roll: Roll) -> Given:
        owners = _owners(roll)
        own = [each for each in self.left if each.owners == owners]
        for throw in own + [each for each in self._spare if each in self.left]:
            if throw.given.purpose == roll.purpose and (given := _fitted(throw.given, roll)):
                self.left.remove(throw)
                given.check()
                return given
        self.lacked.add(roll.purpose)
        return super().answer(roll)

    def choose(self, choice: Choice) -> str:
        """The old answer, about the same target if there is one. Where it is not on offer, the default."""
        self.asked.append(choice)
        old = sorted(self._answers, key=lambda each: each.target != choice.target)
        fitting = (each.text for each in old if each.key == choice.key)
        text = next((each for each in fitting if each in choice.options or choice.own_words), choice.options[0])
        self.choices.append(choice.answered(text))
        return text


def _fitted(given: Given, roll: Roll) -> Given | None:
    """A roll may gain or lose a die: those of the same size stand."""
    if given.dice == roll.dice:
        return given
    if given.faces and len({*given.dice.sides, *roll.dice.sides}) == 1:
        return msgspec.structs.replace(given, dice=roll.dice, faces=given.faces[: len(roll.dice.sides)])
    return None


def replayed(
    fight: AnyFight, command: AnyCommand, throws: Sequence[Throw], answers: Sequence[Answer], rng: Random
) -> tuple[Record | Refusal, Replay]:
    """Everyone keeps its own dice. Those that nobody claims go to a new thrower or target; the rest are rolled."""
    record = perform(fight, command, replay := Replay(throws, answers, rng))
    if any(each.given.purpose in replay.lacked for each in replay.left):
        record = perform(fight, command, replay := Replay(throws, answers, rng, spare=replay.left))
    return record, replay
