"""Writes library entries as CSV that imports back the same: a table each of weapons, powers and fighters."""

import csv
import io
import json
from collections.abc import Sequence
from contextlib import suppress

from fracas.core.game import AnyGame
from fracas.core.powers import Effect
from fracas.core.saves import saves_text
from fracas.core.schema import Field, Sheet, fields, read
from fracas.errors import BadInputError
from fracas.formats.cells import guard
from fracas.formats.imports.values import NOTHING, SEPARATOR
from fracas.formats.imports.vocabulary import Kind, columns, struct_of
from fracas.gameplay.power_line import read_effect
from fracas.narration.power_text import effect_text
from fracas.session.library import LibraryEntry


def encode(game: AnyGame, entries: Sequence[LibraryEntry]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents. A whole encounter has no place in a table."""
    text = io.StringIO()
    writer = csv.writer(text)
    kinds: tuple[Kind, ...] = ("weapon", "power", "fighter")
    for kind in kinds:
        if not (chosen := [entry for entry in entries if (entry.game, entry.kind) == (game.id, kind)]):
            continue
        if text.tell():
            writer.writerow([])
        titles = columns(game, kind)
        given = {key for entry in chosen for key in entry.sheet}
        own = fields(struct_of(game, kind))
        used = [field for key, field in own.items() if key in given or (field.title and key in titles and key != "hp")]
        used.sort(key=lambda field: field.role == "text")
        figures_header = ["Weapon figures"] if kind == "fighter" else []
        writer.writerow([*(titles[field.key].title for field in used), "Game", *figures_header])
        for entry in chosen:
            cells = [_cell(game, field, entry.sheet.get(field.key, field.default)) for field in used]
            figures = [_json(entry.figures) if entry.figures else ""] if figures_header else []
            writer.writerow([*cells, game.title, *figures])
    return text.getvalue().encode("utf-8-sig")


def _cell(game: AnyGame, field: Field, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, dict):
        return guard(saves_text(value)) if field.role == "saves" else _effect(game, value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        if field.kind == "list" and not all(map(_is_plain, value)):
            return _json(value)
        value = ", ".join(map(str, value))
    return guard(value) if isinstance(value, str) else str(value)


def _effect(game: AnyGame, sheet: Sheet) -> str:
    """A power's condition in words, where they read back as the same."""
    with suppress(BadInputError):
        effect = read(Effect, sheet)
        if read_effect(game.blank(), effect_text(effect)) == effect and effect.name[0] != "{":
            return guard(effect_text(effect))
    return _json(sheet)


def _is_plain(item: object) -> bool:
    """Whether an item reads back as itself from between commas."""
    if not isinstance(item, str) or SEPARATOR.search(item) or item.casefold() in NOTHING:
        return False
    return item.replace(" ", "").replace("-", "").isalpha()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
