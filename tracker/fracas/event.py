"""The base of all events. An event says what happened by its kind, ids and numbers; `narration` puts it into words."""

import re
from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import ClassVar, Protocol, Self

import msgspec
from msgspec import Struct

from fracas.ids import Id


class Knowledge(Protocol):
    """What the players may know, beyond who is hidden."""

    def knows_hp(self, who: Id) -> bool: ...

    def knows_defences(self, who: Id) -> bool: ...

    def may_hear(self, words: str) -> bool:
        """Whether words that the GM typed are free of secret names."""

    def may_hear_sentence(self, sentence: str) -> bool:
        """Whether a finished sentence of Fracas's own is free of secret names."""


def _kind(class_name: str) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "-", class_name).lower()


class Event(Struct, frozen=True, omit_defaults=True, gc=False, tag_field="kind", tag=_kind):
    """Session files store an event by its class's name and its fields, so neither changes without a migration.

    A field that names somebody has the type `Id` or `tuple[Id, ...]`: that is how the hidden are kept from the players.
    """

    divisible: ClassVar[bool] = False  # it can be told without those of its listed parts that name the hidden

    def __init_subclass__(cls) -> None:
        _decoder.cache_clear()

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def implies_weapon(self) -> bool:
        """Whether its words already say what it was done with."""
        return False

    def for_players(self, knowledge: Knowledge) -> Self | None:
        """The event without what the players may not know, or None if they are not to hear of it."""
        return self


def event_types(base: type[Event] = Event) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        yield kind
        yield from event_types(kind)


@cache
def _decoder() -> msgspec.json.Decoder[tuple[Event, ...]]:
    any_event = reduce(or_, event_types())
    return msgspec.json.Decoder(tuple[any_event, ...])  # type: ignore[valid-type]


def read_events(stored: msgspec.Raw) -> tuple[Event, ...]:
    """Decode a JSON list of events. Raises msgspec.DecodeError."""
    return _decoder().decode(stored)
