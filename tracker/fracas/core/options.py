"""What can be done in a fight, as labelled commands. A game proposes them, and its rules say which are legal."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Literal, NoReturn, get_args

from msgspec import Struct

from fracas.core.command import Command, Deed, Refusal, prepare, resolve
from fracas.core.fight import AnyFight, S
from fracas.core.fighter import Combatant
from fracas.core.skirmish import Retrieve, Stand
from fracas.core.use import Use
from fracas.dice.formula import Faces
from fracas.dice.roller import Roll, Roller
from fracas.ids import Id, owner

Kind = Literal["attack", "manoeuvre", "power", "untargeted", "move", "end-turn"]
"""A manoeuvre is any deed but an attack or a power, such as a trip or looting. Standing up is untargeted."""

KINDS: tuple[Kind, ...] = get_args(Kind)
DEEDS: tuple[Kind, ...] = ("attack", "manoeuvre")


class Option(Struct, Generic[S], frozen=True):
    """One thing that might be done, legal or not."""

    label: str
    command: Command[S]
    kind: Kind = "attack"

    @property
    def deed(self) -> Deed[S]:
        """The command of an attack, a manoeuvre or a power."""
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


def powers(fight: AnyFight, by: Id, target: Id | None = None) -> Iterator[Option[Any]]:
    """Each of a body's powers, on each one that it could do something to. Any number of them can be aimed at."""
    bodies = fight.bodies() if target is None else list(filter(None, [fight.body(target)]))
    for power in filter(None, map(fight.power, fight.fighter(owner(by)).powers)):
        if not power.needs_targets:
            yield from [Option(power.name, Use(by=by, power=power.name), "power")] if target is None else []
            continue
        for body in bodies:
            if power.heal or not fight.fighter(owner(body.id)).is_out(body):
                yield Option(power.name, Use(by=by, target=body.id, power=power.name), "power")


def standing_up(combatant: Combatant) -> list[Option[Any]]:
    return [Option("Stand up", Stand(by=combatant.id), "untargeted")] if combatant.has("prone") else []


def retrieving(combatant: Combatant, weapons: Iterable[str]) -> list[Option[Any]]:
    """An option for each of these weapons that it has dropped, in the order given."""
    return [
        Option(f"Retrieve {name}", Retrieve(by=combatant.id, weapon=name), "untargeted")
        for name in dict.fromkeys(weapons)
        if name in combatant.dropped
    ]
