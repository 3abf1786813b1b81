"""Takes the hidden out of an event. They are found by the fields whose type is an id, so no event can forget to."""

from collections.abc import Container
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fracas.event import Event
from fracas.ids import Id, owner

T = TypeVar("T", bound=Struct)


def without_hidden(value: T, hidden: Container[Id]) -> T | None:
    """The event with the hidden dropped from its lists of ids; or None if it cannot be told without them."""
    for name, required in _id_fields(type(value)):
        part = getattr(value, name)
        if isinstance(part, tuple) and part and isinstance(part[0], str):
            kept = tuple([each for each in part if owner(each) not in hidden])
            if required and not kept:
                return None
            value = value if len(kept) == len(part) else replace(value, **{name: kept})
        elif isinstance(part, str):
            if owner(Id(part)) in hidden:
                return None
        elif isinstance(part, tuple) and isinstance(value, Event) and value.divisible:
            value = replace(value, **{name: tuple([each for each in part if without_hidden(each, hidden) is each])})
        elif any(without_hidden(each, hidden) is not each for each in _structs(part)):
            return None
    return value


def _structs(part: Any) -> list[Struct]:
    return [each for each in (part if isinstance(part, tuple) else (part,)) if isinstance(each, Struct)]


@cache
def _id_fields(struct: type[Struct]) -> list[tuple[str, bool]]:
    """The fields that can hold an id, however deep, and whether each must be given."""
    hints = get_type_hints(struct)
    return [(field.name, field.required) for field in msgspec.structs.fields(struct) if _holds_id(hints[field.name])]


def _holds_id(kind: Any) -> bool:
    if get_origin(kind):
        return any(map(_holds_id, get_args(kind)))
    return kind is Id or (isinstance(kind, type) and issubclass(kind, Struct) and bool(_id_fields(kind)))
