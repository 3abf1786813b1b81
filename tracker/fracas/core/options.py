"""What can be done in a fight, as labelled commands. A game proposes them, and its rules say which are legal."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Literal, NoReturn, get_args

from msgspec import Struct

from fracas.core.command import Command, Deed, Refusal, prepare, resolve
from fracas.core.fight import S
from fracas.core.fighter import Combatant
from fracas.core.skirmish import Retrieve, Stand
from fracas.dice.formula import Faces
from fracas.dice.roller import Roll, Roller

Kind = Literal["attack", "manoeuvre", "untargeted", "move", "end-turn"]
"""A manoeuvre is any deed but an attack, such as a trip or looting. Standing up and turning about are untargeted."""

KINDS: tuple[Kind, ...] = get_args(Kind)
DEEDS: tuple[Kind, ...] = ("attack", "manoeuvre")


class Option(Struct, Generic[S], frozen=True):
    """One thing that might be done, legal or not."""

    label: str
    command: Command[S]
    kind: Kind = "attack"

    @property
    def deed(self) -> Deed[S]:
        """The command of an attack or a manoeuvre."""
        assert isinstance(self.command, Deed)
        return self.command


class _FirstDieError(Exception):
    pass


class NoDice(Roller):
    """Stops a command at its first die."""

    def total(self, roll: Roll) -> NoReturn:
        raise _FirstDieError

    def read(self, roll: Roll, reader: Callable[[Faces], object]) -> NoReturn:
        raise _FirstDieError


def is_allowed(fight: S, command: Command[S]) -> bool:
    """Whether the rules have no objection before the first die is thrown."""
    if isinstance(command, Deed):
        return not isinstance(prepare(fight, command), Refusal)
    try:
        return not isinstance(resolve(fight, command, NoDice()), Refusal)
    except _FirstDieError:
        return True


def commands_of(options: Iterable[Option[S]]) -> Iterator[Command[S]]:
    return (option.command for option in options)


def standing_up(combatant: Combatant) -> list[Option[Any]]:
    return [Option("Stand up", Stand(by=combatant.id), "untargeted")] if combatant.has("prone") else []


def retrieving(combatant: Combatant, weapons: Iterable[str]) -> list[Option[Any]]:
    """An option for each of these weapons that it has dropped, in the order given."""
    return [
        Option(f"Retrieve {name}", Retrieve(by=combatant.id, weapon=name), "untargeted")
        for name in dict.fromkeys(weapons)
        if name in combatant.dropped
    ]
