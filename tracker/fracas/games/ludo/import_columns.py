"""Ludo's own columns in imported tables, as the book's weapon entries word them (19.13 to 19.15)."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Struct

from fracas.core.schema import Sheet, about
from fracas.errors import BadInputError, fold, match
from fracas.games.ludo.board import Colour

SIDE_DETAILS = ("traits", "hands", "level")
MELEE_REACH = 2  # 19.9
Type = Literal["melee", "ranged", "hybrid", "thrown"]
_HANDS = r"(?:(1|one|single)|2|two|both)(?:\.0)?[- ]?(?:h|hands?|handed)?\.?"
_VALUED = r"(unreliable|unstable)\W*([0-9]{1,3})\W*"
_NOT_SPACES = r"(?i)(?<![a-z])(?:ft|feet|m|metres?|meters?|yds?|yards?)\b"
_AMMO = r"(?:([0-9]{1,4})(?:\.0)?\b ?)?([^\W\d][^,+]*)?(?:,? ?\+([0-9]{1,4}))?"


class FighterColumns(Struct):
    ammo: Annotated[tuple[str, ...], about("Ammo", also=("ammunition",))] = ()
    pieces: Annotated[tuple[str, ...], about("Spaces", also=("positions", "piece"))] = ()


class WeaponColumns(Struct):
    type: Annotated[Type, about("Type", also=("weapon type", "kind", "category"))]
    damage: Annotated[str, about("Damage", role="dice", also=("dmg", "dice", "damage dice"))] = ""
    range: Annotated[int, about("Range")] = 0
    melee_range: Annotated[int, about("Melee range", also=("reach",))] = 0
    hands: Annotated[str, about("Hands", also=("handedness", "handed"))] = ""
    ammo: Annotated[str, about("Ammo", also=("ammunition",))] = ""
    traits: Annotated[
        tuple[str, ...],
        about("Traits", also=("special attributes", "special", "attributes", "properties", "weapon traits", "trait")),
    ] = ()


def party(row: Sheet) -> Sheet:
    if "colour" not in row and fold(row["name"]) in get_args(Colour):
        row["colour"] = fold(row["name"])
    if "ammo" in row:
        row["ammo"] = list(map(_numeric, row["ammo"]))
    if "pieces" in row:
        row["pieces"] = [each if isinstance(each, dict) else {"space": _numeric(each)} for each in row["pieces"]]
    return row


def _numeric(item: object) -> object:
    return int(item) if isinstance(item, str) and re.fullmatch("[0-9]{1,4}", item) else item


def weapon(row: Sheet, written: Mapping[str, str]) -> Sheet:
    if unit := re.search(_NOT_SPACES, written.get("range", "")):
        raise BadInputError(f"this is in “{unit[0]}”; give it in spaces", "range")
    throwable = _traits(row)
    if "hands" in row:
        row["hands"] = _hands(row["hands"])
    if "ammo" in row:
        _ammo(row, row.pop("ammo"))
    kind = match(row.pop("type"), get_args(Type), "type") if "type" in row else ""
    if kind == "thrown":
        kind, throwable = "melee", True
    damage, reach = row.pop("damage", ""), row.pop("range", 0)
    mode = _plain_mode(row, kind, bool(damage), reach, throwable)
    if damage:
        _put(row, f"{mode}_damage", damage)
    if throwable and "thrown_damage" not in row and "melee_damage" in row:
        row["thrown_damage"] = row["melee_damage"]
    if reach:
        thrown = mode == "melee" and "thrown_damage" in row and "thrown_range" not in row and reach > 1
        _put(row, "thrown_range" if thrown else f"{mode}_range", reach)
    found = "melee" if "ranged_damage" not in row else "hybrid" if "melee_damage" in row else "ranged"
    if kind and kind != found and ("melee_damage" in row or "ranged_damage" in row):
        raise BadInputError(f"its damage is that of a {found} weapon, not a {kind} one", "type")
    return row


def _plain_mode(row: Sheet, kind: str, damage: bool, reach: int, throwable: bool) -> str:
    """Which way of using it the plain Damage and Range columns are about."""
    if kind in ("melee", "ranged"):
        return kind
    if not damage:
        return "ranged" if "ranged_damage" in row else "melee"
    if ("melee_damage" in row) != ("ranged_damage" in row):
        return "ranged" if "melee_damage" in row else "melee"
    if kind:
        raise BadInputError("a hybrid needs two columns: Melee damage and Ranged damage", "damage")
    shoots = row.get("ammo_type") or row.get("max_ammo") or {"ammo-less", "bullets"} & {*row.get("traits", ())}
    thrown = throwable or "thrown_damage" in row
    return "ranged" if shoots or "ranged_range" in row or (reach > MELEE_REACH and not thrown) else "melee"


def _put(row: Sheet, key: str, value: object) -> None:
    if (old := row.get(key) or value) != value:
        raise BadInputError(f"this is given as both {old} and {value}", key)
    row[key] = value


def _traits(row: Sheet) -> bool:
    """Move “Unreliable (2)” and its like to their own keys, and say whether the weapon is Throwable."""
    traits, throwable = [], False
    for typed in row.get("traits", ()):
        trait = fold(str(typed)).strip("-. ")
        if valued := re.fullmatch(_VALUED, trait):
            _put(row, valued[1], int(valued[2]))
        elif trait in ("throwable", "thrown"):
            throwable = True
        elif "hand" in trait and re.fullmatch(_HANDS, trait):
            row.setdefault("hands", trait)
        elif trait == "unstable":
            if not row.get("unstable"):
                raise BadInputError("Unstable needs its value, as in Unstable (1)", "traits")
        else:
            traits.append("ammo-less" if trait in ("ammoless", "ammo less") else typed)
    if "traits" in row:
        row["traits"] = traits
    return throwable


def _hands(text: str) -> int:
    if not (found := re.fullmatch(_HANDS, fold(text))):
        raise BadInputError(f"“{text[:80]}” is neither one hand nor two", "hands")
    return 1 if found[1] else 2


def _ammo(row: Sheet, text: str) -> None:
    """“10”, “Arrows” or “10 Arrows, +3”."""
    if not (found := re.fullmatch(_AMMO, " ".join(text.split()))):
        raise BadInputError(f"could not read “{text[:80]}”: write it as in 10 Arrows", "ammo")
    for key, value in zip(("max_ammo", "ammo_type", "regeneration"), found.groups(), strict=True):
        if value:
            _put(row, key, value.strip() if key == "ammo_type" else int(value))
