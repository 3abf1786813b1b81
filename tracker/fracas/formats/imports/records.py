"""JSON, as other tools export it: a list of entries, bare or wrapped, or entries keyed by name."""

import json
import re
from collections.abc import Iterator
from typing import Any

from fracas.errors import BadInputError
from fracas.formats.imports.grid import Grid, Row, check_size
from fracas.formats.imports.vocabulary import familiar, figures, names, squash

_GROUPS = {"stats", "statistics", "abilities", "abilityscores", "attributes", "scores", "skills", "ranks", "system",
           "data", "fields", "modifiers"}  # fmt: skip
_VALUES = {"value", "average", "avg", "total", "ac", "normal"}
_SPACE = re.compile(r"\s*")


def read(text: str) -> list[Grid]:
    try:
        documents = list(_documents(text))
        grids = list(_grids("", documents[0] if len(documents) == 1 else documents))
    except json.JSONDecodeError as error:
        raise BadInputError(f"this is not valid JSON: {error.msg}, at line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise BadInputError("this JSON is nested too deeply, or holds a number that is too long") from None
    if not grids:
        raise BadInputError("this JSON holds no list of entries")
    check_size(sum(len(grid.rows) for grid in grids))
    return grids


def _documents(text: str) -> Iterator[Any]:
    """One value, or one on each line."""
    decoder, position, end = json.JSONDecoder(object_pairs_hook=_keeping_repeats, strict=False), 0, len(text.rstrip())
    while position < end:
        space = _SPACE.match(text, position)
        document, position = decoder.raw_decode(text, space.end() if space else position)
        yield document


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key that is given twice becomes two columns, which must then agree."""
    entry: dict[str, Any] = {}
    for key, value in pairs:
        while key in entry:
            key += " "
        entry[key] = value
    return entry


def _grids(name: str, value: Any) -> Iterator[Grid]:
    if isinstance(value, list):
        check_size(len(value))
        if value and all(isinstance(line, list) for line in value):
            yield Grid(name, [Row(n, tuple(map(_text, line))) for n, line in enumerate(value, 1) if line])
        elif any(isinstance(entry, dict) for entry in value):
            yield _grid(name, value)
    elif isinstance(value, dict):
        if _is_entry(value):
            yield _grid(name, [value])
        elif any(isinstance(entry, dict) and _has_figures(entry) for entry in value.values()):
            entries = {key: entry for key, entry in value.items() if isinstance(entry, dict)}
            wrapped = 2 * len(entries) <= len(value)  # the rest are a wrapper's own keys, such as a version
            yield _grid(name, [_named(key, entry) for key, entry in (entries if wrapped else value).items()])
        else:
            for key, inner in value.items():
                yield from _grids(key, inner)


def _has_figures(entry: dict[str, Any]) -> bool:
    return any(squash(key) in figures() and cell[:1] not in "[{" for key, cell in _cells(entry))


def _is_entry(value: dict[str, Any]) -> bool:
    """A wrapper may have a name too, but it has no hit points or damage of its own."""
    named = any(squash(key) in names() and isinstance(inner, str) for key, inner in value.items())
    return named and _has_figures(value)


def _named(key: str, entry: Any) -> Any:
    return {"name": key} | entry if isinstance(entry, dict) and "name" not in map(squash, entry) else entry


def _grid(name: str, entries: list[Any]) -> Grid:
    """An entry's row is its place in the list, from 1."""
    check_size(len(entries))
    columns: dict[str, int] = {}
    rows = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            rows.append(Row(number, (_text(entry),), "this is not an entry with keys"))
            continue
        cells: dict[int, str] = {}
        for key, cell in _cells(entry):
            # Entries with keys of their own, such as their spells, must not make the table ever wider.
            if key in columns or len(columns) < 200 or familiar((key,)):
                while (column := columns.setdefault(key, len(columns))) in cells:
                    key += " "
                cells[column] = cell
        check_size(0, len(columns))
        rows.append(Row(number, tuple([cells.get(column, "") for column in range(len(columns))])))
    return Grid(name, [Row(0, tuple(key.strip() for key in columns)), *rows], keyed=True)


def _cells(entry: dict[str, Any], parent: str = "") -> Iterator[tuple[str, str]]:
    """{"hp": {"max": 9}} is the column “hp max”, {"hp": {"value": 9}} is “hp”, and {"stats": {"dex": 1}} is “dex”."""
    for key, value in entry.items():
        heading = parent if parent and squash(key) in _VALUES else f"{parent} {key}" if parent else key
        if isinstance(value, list) and value and all(map(_is_figure, value)):
            value = value[0] if len(value) == 1 else _several(value) if squash(key) in figures() else value
        if isinstance(value, dict):
            yield from _cells(value, "" if squash(key) in _GROUPS else heading)
        else:
            yield heading, _text(value)


def _several(values: list[Any]) -> str:
    """Two ACs are written as a stat block writes them: “13 (16)”."""
    first, *others = (
        _text(next(each[key] for key in each if key in _VALUES) if isinstance(each, dict) else each) for each in values
    )
    return f"{first} ({', '.join(others)})"


def _is_figure(value: Any) -> bool:
    return isinstance(value, int | float) or (isinstance(value, dict) and not _VALUES.isdisjoint(value))


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or value == []:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
