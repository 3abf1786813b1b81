"""What changed between two states, as JSON. Loading applies these, and never reruns the rules.

A table changes the named fields of a struct, or the numbered items of a list; its key `splice` holds
`[start, how many to remove, what to insert]`. Anything else replaces the old value.
"""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

S = TypeVar("S", bound=Struct)
Patch = dict[str, Any]


@cache
def _fields(struct: type[Struct]) -> dict[str, tuple[str, Any]]:
    return {field.encode_name: (field.name, field.type) for field in msgspec.structs.fields(struct)}


def diff(old: Struct, new: Struct) -> Patch:
    patch = {}
    for key, (name, _) in _fields(type(old)).items():
        was, now = getattr(old, name), getattr(new, name)
        if was is not now and was != now:
            patch[key] = _change(was, now)
    return patch


def _is_list(value: Any) -> bool:
    """Whether it is a list that is changed in part: one of structs, or of squares."""
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Struct | tuple)


def _change(was: Any, now: Any) -> Any:
    if isinstance(was, Struct) and type(now) is type(was):
        return diff(was, now)
    if not (_is_list(was) and now):
        return now
    if len(was) == len(now) and isinstance(was[0], Struct):
        pairs = enumerate(zip(was, now, strict=True))
        return {str(index): diff(old, new) for index, (old, new) in pairs if old is not new and old != new}
    start, end, shortest = 0, 0, min(len(was), len(now))
    while start < shortest and was[start] == now[start]:
        start += 1
    while start + end < shortest and was[-1 - end] == now[-1 - end]:
        end += 1
    return {"splice": [start, len(was) - start - end, now[start : len(now) - end]]}


def patched(old: S, patch: Patch) -> S:
    """Apply a decoded patch. One that does not fit raises ValueError."""
    known, changes = _fields(type(old)), {}
    for key, change in patch.items():
        if key not in known:
            raise ValueError(f"there is no field “{key}”")
        name, kind = known[key]
        changes[name] = _changed(getattr(old, name), change, kind)
    return replace(old, **changes) if changes else old


def _changed(was: Any, change: Any, kind: Any) -> Any:
    if isinstance(change, dict) and isinstance(was, Struct):
        return patched(was, change)
    if not (isinstance(change, dict) and _is_list(was)):
        return _converter(kind)(change)
    if "splice" in change:
        start, removed, items = msgspec.convert(change["splice"], tuple[int, int, list[Any]])
        return (*was[:start], *_converter(kind)(items), *was[start + removed :])
    items = list(was)
    for key, item in change.items():
        if not (key.isdecimal() and int(key) < len(items) and isinstance(item, dict) and isinstance(was[0], Struct)):
            raise ValueError(f"there is no item “{key}”")
        items[int(key)] = patched(items[int(key)], item)
    return tuple(items)


@cache
def _converter(kind: Any) -> Any:
    """A decoder for each type is made once: `msgspec.convert` would work the type out again at every call."""
    decode = msgspec.json.Decoder(kind).decode
    return lambda value: decode(msgspec.json.encode(value))
