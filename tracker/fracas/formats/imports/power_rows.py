"""Reads a power from its row. A cell may say as much as a typed line does, such as “4d6 fire” or “reflex 16”."""

import json
import re
from contextlib import suppress

from fracas.core.fight import AnyFight
from fracas.core.powers import Power
from fracas.core.schema import Field, Sheet, sheet_of
from fracas.core.sheets import read_power
from fracas.errors import BadInputError
from fracas.formats.cells import unguard
from fracas.formats.imports.grid import Row
from fracas.formats.imports.rows import CellError, Plan
from fracas.formats.imports.values import NOTHING, read_cell, whole_number
from fracas.formats.imports.vocabulary import squash
from fracas.gameplay.power_line import line_figures, read_effect

_NO_LIMIT = ("atwill", "unlimited", "nolimit", "any", "")
_A_DAY = re.compile(r" ?(?:/|per |a ) ?(?:day|long rest)$", re.IGNORECASE)


def power_of(fight: AnyFight, plan: Plan, row: Row, exact: bool) -> Power:
    """In an `exact` table, our own, each cell holds its own field and no more."""
    sheet: Sheet = {}
    notes = []
    for column, meant in plan.used:
        if column >= len(row.cells) or not (text := row.cells[column]) or meant.key == "game":
            continue
        if meant.key == "note":
            notes.append(unguard(text))
            continue
        try:
            for key, value in _cell(fight, meant, text, exact).items():
                if sheet.setdefault(key, value) != value:
                    raise BadInputError(f"“{text[:80]}” differs from another column that gives {plan.known[key].title}")
        except BadInputError as error:
            raise CellError(error, column) from None
    if "name" not in sheet:
        raise BadInputError("this row has no name", "name")
    power = read_power(fight, sheet | {"note": "\n".join(notes)})
    if not (exact or power.needs_targets or "cost" in sheet):
        raise BadInputError(f"“{power.name}” has no figures: it may be a heading or a remark")
    return power


def _cell(fight: AnyFight, meant: Field, text: str, exact: bool) -> Sheet:
    key = meant.key
    if key == "on_save":  # here “none” is a value
        return {key: "none" if squash(text) == "negates" else text} if squash(text) not in ("", "na") else {}
    if key != "name" and not exact and text.casefold() in NOTHING:
        return {}
    if key == "condition":
        with suppress(ValueError, RecursionError):
            if text.startswith("{"):
                return {key: json.loads(text)}
        return {key: sheet_of(read_effect(fight, unguard(text)))}
    if key in ("uses", "dc", "range"):
        return {} if squash(text) in _NO_LIMIT else {key: whole_number(_A_DAY.sub("", unguard(text)))[0]}
    if key in ("damage", "save", "cost", "area") and not exact:
        with suppress(BadInputError):
            if {key, "actions"} & (figures := line_figures(fight, text)).keys():
                return figures
    value, _ = read_cell(meant, text, exact=exact)
    return {} if value is None else {key: value}
