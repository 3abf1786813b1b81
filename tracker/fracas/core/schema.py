"""Fields describe themselves once; files, forms, tables and imports all work from that description."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from fracas.core.saves import read_saves, saves_text
from fracas.dice.notation import parse
from fracas.errors import BadInputError, at, fold, match
from fracas.ids import Id

S = TypeVar("S", bound=Struct)
Sheet = dict[str, Any]
"""A struct as an encounter file spells it."""

Lookups = Mapping[str, Callable[[str], str]]
"""For each role of text, what turns the user's word into the stored one."""

MAX_NAME = 80
MAX_TEXT = 4_000
MAX_NUMBER = 99_999


def about(
    title: str | None = None,
    help: str | None = None,
    *,
    ge: int | None = None,
    le: int | None = None,
    role: str = "",
    also: tuple[str, ...] = (),
    choices: tuple[Any, ...] = (),
    shown: Mapping[str, str] | None = None,
) -> Meta:
    """Describe a field. One with a title is shown in forms; `also` are other headers for it in imported tables.

    `shown` spells those of its choices that are not shown as plain words.
    """
    extra = {"role": role, "also": also, "choices": choices, "shown": tuple((shown or {}).items())}
    return Meta(title=title, description=help, ge=ge, le=le, extra=extra)


def score(title: str | None = None, help: str | None = None, *also: str) -> Meta:
    return about(title, help, ge=-99, le=99, also=also)


FighterId = Annotated[Id, about(role="fighter")]
BodyId = Annotated[Id, about(role="body")]
WeaponName = Annotated[str, about(role="weapon")]
PowerName = Annotated[str, about(role="power")]
DamageType = Annotated[str, about(role="word")]
DiceText = Annotated[str, about(role="dice")]
Text = Annotated[str, about(role="text")]
Score = Annotated[int, about(ge=-999, le=999)]
Amount = Annotated[int, about(ge=0, le=MAX_NUMBER)]


class Field(Struct, frozen=True):
    key: str
    attribute: str
    title: str
    help: str
    kind: Literal["number", "flag", "text", "choice", "list", "other"]
    role: str
    default: Any
    low: int
    high: int
    choices: tuple[Any, ...]
    also: tuple[str, ...]
    shown: dict[str, str]
    info: inspect.Type


def fields(struct: type) -> dict[str, Field]:
    """Every field of a struct, by its key in files."""
    return _fields(struct)


@cache
def _fields(struct: type) -> dict[str, Field]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {field.encode_name: _describe(field) for field in info.fields}


@cache
def _required(struct: type) -> list[str]:
    return [field.encode_name for field in msgspec.structs.fields(struct) if field.required]


def shown(struct: type[Struct]) -> list[Field]:
    """The fields that a GM fills in, notes last."""
    return sorted((field for field in fields(struct).values() if field.title), key=lambda field: field.role == "text")


def _unwrap(info: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    if isinstance(info, inspect.Metadata):
        return info.type, {**(info.extra_json_schema or {}), **(info.extra or {})}
    return info, {}


def _describe(field: inspect.Field) -> Field:
    info, meta = _unwrap(field.type)
    item, item_meta = _unwrap(info.item_type) if isinstance(info, inspect.VarTupleType) else (info, meta)
    choices = tuple(meta.get("choices") or (item.values if isinstance(item, inspect.LiteralType) else ()))
    kinds: dict[type, Any] = {inspect.IntType: "number", inspect.BoolType: "flag", inspect.StrType: "text"}
    kind: Any = "list" if item is not info else "choice" if choices else kinds.get(type(info), "other")
    return Field(
        key=field.encode_name,
        attribute=field.name,
        title=meta.get("title", ""),
        help=meta.get("description", ""),
        kind=kind,
        role=item_meta.get("role", ""),
        default=None if field.default is msgspec.NODEFAULT else field.default,
        low=_bounds(item)[0],
        high=_bounds(item)[1],
        choices=choices,
        also=meta.get("also", ()),
        shown=dict(meta.get("shown", ())),
        info=field.type,
    )


def _bounds(info: inspect.Type) -> tuple[int, int]:
    low, high = getattr(info, "ge", None), getattr(info, "le", None)
    return -MAX_NUMBER if low is None else low, MAX_NUMBER if high is None else high


def sheet_of(struct: Struct) -> Sheet:
    """A struct in plain lists and tables, without the fields that hold their default."""
    sheet: Sheet = msgspec.json.decode(msgspec.json.encode(struct))
    return sheet


def with_keys(data: Any, known: Mapping[str, Any] | tuple[str, ...] | list[str]) -> Sheet:
    """A table with its keys spelt as we spell them, whatever their letter case."""
    if not isinstance(data, Mapping):
        raise BadInputError(f"expected a table of keys, not {_quoted(data)}")
    spelt: Sheet = {}
    for typed, value in data.items():
        key = typed if typed in known else match(typed, known, "key")
        if key in spelt:
            raise BadInputError("this key is given twice", key)
        spelt[key] = value
    return spelt


def read(struct: type[S], data: Any, lookups: Lookups | None = None) -> S:
    """Check what a user wrote and build the struct, or say which field is wrong and why."""
    return _Reader(lookups or {}).struct(struct, data)


def read_value(field: Field, value: Any, lookups: Lookups | None = None) -> Any:
    return _Reader(lookups or {}).field(field, value)


def _quoted(value: Any) -> str:
    if isinstance(value, list | tuple | Mapping):
        return "a table" if isinstance(value, Mapping) else "a list"
    return f"the text “{value[:MAX_NAME]}”" if isinstance(value, str) else str(value).lower()[:MAX_NAME]


def clean_text(text: str, *, long: bool = False) -> str:
    """Names are one line; notes may be several. Neither holds control characters."""
    text = unicodedata.normalize("NFC", text)
    text = "\n".join(text.strip().splitlines()) if long else " ".join(text.split())
    limit = MAX_TEXT if long else MAX_NAME
    if len(text) > limit:
        raise BadInputError(f"this can be at most {limit:,} characters long")
    if any(unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\n\t" for letter in text):
        raise BadInputError("this holds a control character")
    return text


class _Reader(Struct):
    lookups: Lookups

    def struct(self, struct: type[S], data: Any) -> S:
        known = fields(struct)
        if isinstance(data, str) and "name" in known:  # a bare name stands for a table that holds only that
            data = {"name": data}
        given = with_keys(data, known)
        for key in _required(struct):
            if key not in given:
                raise BadInputError("this is needed, and missing", key)
        return struct(**{known[key].attribute: self.field(known[key], value) for key, value in given.items()})

    def field(self, field: Field, value: Any) -> Any:
        try:
            return self.value(field.info, value)
        except BadInputError as error:
            raise BadInputError(str(error), field.key) from None

    def value(self, info: inspect.Type, value: Any) -> Any:
        info, meta = _unwrap(info)
        match info:
            case inspect.UnionType():
                return self.value(_member(info, value), value)
            case inspect.StructType():
                return self.struct(info.cls, value)
            case inspect.VarTupleType():
                return self.items(info.item_type, value)
            case inspect.TupleType():
                return self.fixed(info, value)
            case inspect.LiteralType():
                return _literal(info.values, value)
            case inspect.IntType():
                return _number(info, value)
            case inspect.StrType():
                return self.text(meta.get("role", ""), value)
            case inspect.BoolType() if not isinstance(value, bool):
                raise BadInputError(f"expected true or false, not {_quoted(value)}")
            case inspect.DictType() if not isinstance(value, Mapping):
                raise BadInputError(f"expected a table of keys, not {_quoted(value)}")
        return value

    def items(self, info: inspect.Type, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise BadInputError(f"expected a list in square brackets, not {_quoted(value)}")
        items = []
        for number, item in enumerate(value, 1):
            with at(f"entry {number}" if isinstance(item, Mapping) else ""):
                items.append(self.value(info, item))
        if "" in items and _unwrap(info)[1].get("role") in ("power", "word"):
            raise BadInputError("an entry cannot be empty")
        if "" in items and _unwrap(info)[1].get("role") == "weapon":
            raise BadInputError("a weapon's name cannot be empty; leave an empty slot out of the list")
        return tuple(items)

    def fixed(self, info: inspect.TupleType, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) != len(info.item_types):
            example = ", ".join(map(str, range(2, 2 + len(info.item_types))))
            raise BadInputError(f"expected {len(info.item_types)} numbers in square brackets, as in [{example}]")
        return tuple(map(self.value, info.item_types, value))

    def text(self, role: str, value: Any) -> str:
        if role == "dice" and type(value) is int:
            value = str(value)
        if role == "saves" and isinstance(value, Mapping):
            value = saves_text(value)
        if not isinstance(value, str):
            raise BadInputError(f"expected text in quotes, not {_quoted(value)}")
        text = clean_text(value, long=role in ("text", "dice", "saves"))
        if role == "saves":
            return saves_text(read_saves(text))
        if role == "word":
            return clean_text(_plain_word(text))
        if role == "name" and not text:
            raise BadInputError("a name cannot be empty")
        if role == "dice" and text:
            return clean_text(str(parse(text)))
        return self.lookups[role](text) if text and role in self.lookups else text


def _plain_word(text: str) -> str:
    """Letter case, letter width and a full stop do not matter."""
    return unicodedata.normalize("NFKC", text).lower().rstrip(". ")


def _member(union: inspect.UnionType, value: Any) -> inspect.Type:
    """The member of a union that a value of this type is meant for."""
    wanted: Any = inspect.NoneType if value is None else inspect.IntType if isinstance(value, int | float) else None
    wanted = inspect.StructType if isinstance(value, Mapping) else wanted
    members = {type(_unwrap(member)[0]): member for member in union.types}
    if wanted in members:
        return members[wanted]
    others = [member for kind, member in members.items() if kind not in (inspect.NoneType, inspect.IntType)]
    return others[0] if others else members[inspect.IntType]


def _literal(values: tuple[Any, ...], value: Any) -> Any:
    if type(value) is type(values[0]) and value in values:
        return values[values.index(value)]  # a default is left out of a file only if it is the very same object
    if not isinstance(value, str) or not isinstance(values[0], str):
        raise BadInputError(f"expected one of {', '.join(map(str, values))}, not {_quoted(value)}")
    return match(fold(_plain_word(value)).replace(" ", "-").replace("_", "-"), values, "word")


def _number(info: inspect.IntType, value: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise BadInputError(f"expected a whole number, not {_quoted(value)}")
    low, high = _bounds(info)
    if not low <= value <= high:
        raise BadInputError(f"must be from {low:,} to {high:,}")
    return value
