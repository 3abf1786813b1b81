"""What the rules ask of the table. Who answers decides the use: play, real dice, amending, odds or simulation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar, TypeVarTuple

from msgspec import Struct

from fracas.dice.formula import Dice, Faces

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


def damage_line(working: str, damage: int) -> str:
    """Damage with its arithmetic, where there is any."""
    return f"Damage: {damage}" if working == str(damage) else f"Damage: {working} = {damage}"


class Roll(Struct, frozen=True):
    """A request for dice. `purpose` is its key in an encounter file's `dice`, and `who` the fighter who throws."""

    purpose: str
    label: str
    who: str
    dice: Dice
    modifiers: Modifiers = ()
    summed: bool = False  # only the total matters, so real dice are typed as one number
    naturals: tuple[tuple[int, int], ...] = ()  # faces that count as another number

    def counted(self, natural: int) -> int:
        return dict(self.naturals).get(natural, natural)


class Choice(Struct, frozen=True):
    """A question for the GM. The first option is the default; with `own_words`, any other text is an answer too."""

    key: str
    prompt: str
    options: tuple[str, ...]
    own_words: bool = False


class Roller(ABC):
    listening = False  # whether anything keeps what the rules say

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

    def say(self, text: str) -> None:  # noqa: B027
        """Tell the log what happened."""
