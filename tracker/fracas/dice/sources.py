"""Rollers that throw dice: a bare generator, and those that keep a record for the log."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from fracas.dice.formula import D20, Dice, Faces
from fracas.dice.notation import parse
from fracas.dice.roller import OWN, Answer, Choice, Label, Modifiers, Roll, Roller, T, bonus, listed
from fracas.errors import BadInputError
from fracas.event import Event, Knowledge
from fracas.ids import Id

OLD_LABEL = "text"
"""The kind of a label from a version 1 session, whose `subject` is its finished words."""
DEFENCES = ("defense", "save")
"""The purposes of the rolls whose modifiers are their thrower's defences."""


class Rolled(Event, frozen=True):
    """A roll as it fell. `faces` is empty where real dice were typed as a total."""

    purpose: str
    label: Label
    who: Id
    dice: str
    faces: Faces
    natural: int
    modifiers: Modifiers = ()
    real: bool = False

    @property
    def total(self) -> int:
        return self.natural + bonus(self.modifiers)

    @property
    def arithmetic(self) -> str:
        shown = ", ".join(map(str, self.faces)) or f"total {self.natural}"
        kept = f" → {self.natural}" if len(self.faces) > 1 and self.modifiers else ""
        text = " ".join([f"{self.dice} [{shown}]{kept}", *map(str, self.modifiers)])
        return f"{text} = {self.total}{' (real dice)' if self.real else ''}"

    def for_players(self, knowledge: Knowledge) -> Self | None:
        label = self.label
        if label.kind == OLD_LABEL:
            return self if knowledge.may_hear_sentence(label.subject) and knowledge.may_hear(label.words) else None
        if label.kind == "hp" and not knowledge.knows_hp(label.by):
            return None
        if label.target and not knowledge.knows_defences(label.target):
            label = replace(label, goal=None)
        if not knowledge.may_hear(label.words):
            return None
        if self.purpose in DEFENCES and not knowledge.knows_defences(self.who):
            return replace(self, modifiers=())
        return replace(self, label=label)


class Given(Struct, frozen=True):
    """An answer to one roll: its faces, of which None is left to the app, or only their total."""

    purpose: str
    dice: Dice
    faces: tuple[int | None, ...] = ()
    total: int | None = None
    real: bool = False
    own: int = 0  # the thrower's own modifier, for a roll that takes one

    @classmethod
    def of(cls, rolled: Rolled) -> "Given":
        total = None if rolled.faces else rolled.natural
        own = bonus(each for each in rolled.modifiers if each.label == OWN)
        return cls(rolled.purpose, parse(rolled.dice), rolled.faces, total, rolled.real, own)

    def check(self) -> None:
        for face, sides in zip(self.faces, self.dice.sides, strict=False):
            if face is not None:
                check_face(face, sides, self.purpose)
        if self.total is not None and not self.dice.lowest <= self.total <= self.dice.highest:
            raise BadInputError(f"{self.dice} totals from {self.dice.lowest} to {self.dice.highest}", self.purpose)


def check_face(face: int, sides: int, purpose: str) -> int:
    if not 1 <= face <= sides:
        raise BadInputError(f"a d{sides} has no face {face}", purpose)
    return face


class Generator(Roller):
    """Throws every die itself and keeps no record."""

    def __init__(self, rng: Random | None = None) -> None:
        self._random = (rng or Random()).random

    def face(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def throw(self, dice: Dice) -> Faces:
        random = self._random
        if dice is D20:  # most of all that is thrown
            return (int(random() * 20) + 1,)
        return tuple([int(random() * pool.sides) + 1 for pool in dice.pools for _ in range(pool.count)])

    def total(self, roll: Roll) -> int:
        return roll.dice.total(self.throw(roll.dice))

    def read(self, roll: Roll, reader: Callable[[Faces], T]) -> T:
        return reader(self.throw(roll.dice))


class Recorder(Generator):
    """Keeps each roll, choice and event, in order."""

    listening = True

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__(rng)
        self.lines: list[Event] = []
        self.choices: list[Answer] = []

    def answer(self, roll: Roll) -> Given:
        return Given(roll.purpose, roll.dice)

    def _throw(self, roll: Roll) -> Rolled:
        given, sizes = self.answer(roll), roll.dice.sides
        faces: Faces = ()
        if given.total is None:
            wanted = (*given.faces, *[None] * len(sizes))
            faces = tuple(face or self.face(sides) for face, sides in zip(wanted, sizes, strict=False))
        natural = roll.dice.total(faces) if given.total is None else given.total
        modifiers = listed((f"natural {natural}", roll.counted(natural) - natural)) + roll.modifiers
        self.own = given.own if roll.call else 0
        modifiers += listed((OWN, self.own))
        rolled = Rolled(roll.purpose, roll.label, roll.who, str(roll.dice), faces, natural, modifiers, given.real)
        self.lines.append(rolled)
        return rolled

    def total(self, roll: Roll) -> int:
        self.own = 0
        return self._throw(roll).natural if roll.dice.pools else roll.dice.constant

    def read(self, roll: Roll, reader: Callable[[Faces], T]) -> T:
        rolled = self._throw(roll)
        return reader(rolled.faces or (rolled.natural,))  # of two dice that keep one, only that one may be known

    def record(self, event: Event) -> None:
        self.lines.append(event)


class Script(Recorder):
    """Takes faces from an encounter file's lists, and throws those that they do not give."""

    def __init__(self, faces: Mapping[str, Sequence[int]], rng: Random | None = None) -> None:
        super().__init__(rng)
        self._faces = defaultdict(deque, {purpose: deque(given) for purpose, given in faces.items()})

    def answer(self, roll: Roll) -> Given:
        left = self._faces[roll.purpose]
        faces = [check_face(left.popleft(), sides, roll.purpose) for sides in roll.dice.sides if left]
        return Given(roll.purpose, roll.dice, tuple(faces))

    @property
    def unused(self) -> dict[str, list[int]]:
        return {purpose: list(left) for purpose, left in self._faces.items() if left}


class QuestionError(Exception):
    """The tape ran out at something that only the GM can answer."""

    def __init__(self, question: Roll | Choice) -> None:
        super().__init__(question)
        self.question = question


class Tape(Recorder):
    """Plays back earlier answers. Past their end it stops to ask for choices, and for the dice of those in `real`."""

    def __init__(
        self,
        given: Iterable[Given] = (),
        choices: Iterable[Answer] = (),
        *,
        real: Container[str] = (),
        rng: Random | None = None,
    ) -> None:
        super().__init__(rng)
        self._real = real
        self._chosen = {(each.key, each.target): each.text for each in choices}
        self._given: defaultdict[str, deque[Given]] = defaultdict(deque)
        for answer in given:
            self._given[answer.purpose].append(answer)

    def answer(self, roll: Roll) -> Given:
        if left := self._given[roll.purpose]:
            given = left.popleft()
            if given.dice == roll.dice:
                return given
            # An amended attack may gain or lose a die: those of the same size stand.
            if given.faces and len({*given.dice.sides, *roll.dice.sides}) == 1:
                return Given(roll.purpose, roll.dice, given.faces, real=given.real, own=given.own)
        if roll.who in self._real:
            raise QuestionError(roll)
        return super().answer(roll)

    def rewound(self) -> list[Given]:
        """The answers that would bring a new tape to this point, followed by those not yet played."""
        played = [Given.of(line) for line in self.lines if isinstance(line, Rolled)]
        return [*played, *(given for left in self._given.values() for given in left)]

    def choose(self, choice: Choice) -> str:
        answer = self._chosen.get((choice.key, choice.target))
        if answer is None or not (answer in choice.options or choice.own_words):
            raise QuestionError(choice)
        self.choices.append(choice.answered(answer))
        return answer
