"""How the rules ask for dice and choices. Play, real dice, corrections, odds and simulation each have their Roller."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar, TypeVarTuple

from msgspec import Struct

from fracas.dice.formula import Dice, Faces
from fracas.event import Event
from fracas.ids import NOBODY, Id

T = TypeVar("T", bound=Hashable)
Args = TypeVarTuple("Args")


class Modifier(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A labelled number. One that loses under a stacking rule stays listed, `struck` out."""

    label: str
    value: int
    struck: bool = False

    def __str__(self) -> str:
        text = f"{signed(self.value)} {self.label}"
        return f"({text}, does not stack)" if self.struck else text


Modifiers = tuple[Modifier, ...]


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def listed(*pairs: tuple[str, int]) -> Modifiers:
    """Modifiers for those of the pairs that are not zero."""
    return tuple([Modifier(label, value) for label, value in pairs if value])


def bonus(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers if not modifier.struck])


class Label(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a roll is for. Its `kind` picks the wording, into which the other fields go."""

    kind: str
    by: Id = NOBODY
    target: Id = NOBODY
    goal: int | None = None  # the number to reach; with a target, it is that one's defence
    subject: str = ""  # the name of a weapon or a power, or a word of the game
    words: str = ""  # what the GM typed


class Call(Struct, frozen=True):
    """How a player works a roll into the total that they call, beyond the roll's own modifiers.

    A rule that gives its roll a Call must count `Roller.own` after it, so that any total can be accepted.
    """

    added: Modifiers = ()  # what the rule adds to the dice afterwards
    outcome: str = ""  # of the attack whose damage this is
    doubled: bool = False  # the dice count twice, and the rest once
    note: str = ""  # what else happens to the total
    more: tuple[tuple[str, Dice], ...] = ()  # the purposes and dice of later rolls that a player throws with this one


ANY_TOTAL = Call()
OWN = "own modifier"
"""The label of what a player's called total has beyond the modifiers that Fracas knows."""


class Roll(Struct, frozen=True):
    """A request for dice. `purpose` is its key in an encounter file's `dice`, and `who` the fighter who throws."""

    purpose: str
    label: Label
    who: Id
    dice: Dice
    modifiers: Modifiers = ()
    summed: bool = False  # only the total matters, so real dice are typed as one number
    naturals: tuple[tuple[int, int], ...] = ()  # faces that count as another number
    call: Call | None = None

    def counted(self, natural: int) -> int:
        return dict(self.naturals).get(natural, natural)


class Answer(Struct, frozen=True, array_like=True, gc=False):
    """What the GM chose, for the Choice with this key and target."""

    key: str
    target: Id
    text: str


class Choice(Struct, frozen=True):
    """A question for the GM. The first option is the default; with `own_words`, any other text is an answer too."""

    key: str
    prompt: str
    options: tuple[str, ...]
    own_words: bool = False
    target: Id = NOBODY  # whom it is asked about, so that each target of one deed has its own answer

    def answered(self, text: str) -> Answer:
        return Answer(self.key, self.target, text)


class Roller(ABC):
    listening = False  # whether anything keeps the events
    own = 0  # the thrower's own modifier to the latest roll. A reader can already see it

    @abstractmethod
    def total(self, roll: Roll) -> int:
        """The dice's total, before the roll's modifiers."""

    @abstractmethod
    def read(self, roll: Roll, reader: Callable[[Faces], T]) -> T:
        """What `reader` makes of the faces. The odds branch on that, and not on each face."""

    def stage(self, rule: Callable[["Roller", *Args], T], *args: *Args) -> T:
        """Run a part of a rule that depends on its arguments and dice alone. The odds merge its equal results."""
        return rule(self, *args)

    def choose(self, choice: Choice) -> str:
        return choice.options[0]

    def record(self, event: Event) -> None:  # noqa: B027
        """Put an event in the log, under the entry's headline."""
