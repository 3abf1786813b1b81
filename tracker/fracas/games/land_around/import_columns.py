"""The Land Around's own columns in imported tables."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Struct

from fracas.core.schema import MAX_NAME, Sheet, about
from fracas.errors import BadInputError, fold, match
from fracas.games.land_around.weapons import Kind

SIDE_DETAILS = ("conditions", "making", "speed", "reach")
USUAL_BASE = 10
Use = Literal["hand-to-hand", "melee", "projectile", "ranged", "thrown"]
_PROJECTILE = {"hand-to-hand": False, "melee": False, "projectile": True, "ranged": True, "thrown": True}
_DETRIMENT = r"(?:([^\W\d]+)[ :=(]*([0-9]+)\)?|([0-9]+) ?([^\W\d]+))(?:[\s/,;&+.]|and\b)*"
_AT_HAND = r"0+\b|5 ?(?:ft|feet|'|$)|.*\b(?:melee|touch|reach|hand)\b"


class FighterColumns(Struct):
    ac: Annotated[int, about("AC", ge=0, le=99, also=("armor class", "armour class"))] = USUAL_BASE


class WeaponColumns(Struct):
    mode: Annotated[Use, about("Mode", also=("type", "kind", "use", "weapon type", "category"))] = "hand-to-hand"
    range: Annotated[str, about("Range")] = ""
    traits: Annotated[tuple[str, ...], about("Traits", also=("properties", "weapon traits"))] = ()
    slashing: Annotated[int, about("Slashing")] = 0
    crushing: Annotated[int, about("Crushing")] = 0
    piercing: Annotated[int, about("Piercing")] = 0
    grappling: Annotated[int, about("Grappling")] = 0


def fighter(row: Sheet) -> Sheet:
    """One AC is base AC 10 and the rest armor. Beside its parts it must be their sum, or the base itself."""
    if (ac := row.pop("ac", None)) is None:
        return row
    base, shield = row.get("base_ac", USUAL_BASE), row.get("shield", 0)
    if "armor" not in row and ac >= base + shield:
        return row | {"base_ac": base, "armor": ac - base - shield}
    worn = row.get("armor", 0) + shield
    if not worn and "base_ac" not in row:
        return row | {"base_ac": ac, "armor": 0}
    if ac not in (base, base + worn):
        raise BadInputError(
            f"{ac} is not base AC {base} with {worn} of armor and shield; if it is the base, head it Base AC", "ac"
        )
    return row | {"base_ac": base}


def weapon(row: Sheet) -> Sheet:
    """The book has one table for each mode, with the same columns. It has no ranges or traits: they go to the note."""
    if apart := [f"{kind.capitalize()} {value}" for kind in get_args(Kind) if (value := row.pop(kind, 0))]:
        row["detriment"] = " / ".join(filter(None, [row.get("detriment"), *apart]))
    for key in {"detriment", "projectile_detriment"} & set(row):
        row[key] = _detriments(row[key], key)
    reach, traits = row.pop("range", ""), list(map(str, row.pop("traits", ())))
    if remarks := [f"{title}: {text}" for title, text in (("Range", reach), ("Traits", ", ".join(traits))) if text]:
        row["note"] = "\n".join(filter(None, [row.get("note"), *remarks]))
    thrown = any(fold(trait).startswith("thrown") for trait in traits)
    shoots = _PROJECTILE[match(row.pop("mode"), _PROJECTILE, "mode")] if "mode" in row else _far(reach) and not thrown
    if (shoots or thrown) and not {"projectile_damage", "projectile_detriment"} & set(row):
        for key in ("damage", "detriment"):
            if key in row:
                row[f"projectile_{key}"] = row.pop(key) if shoots else row[key]
    return row


def _far(reach: str) -> bool:
    if not reach or re.match(_AT_HAND, fold(reach)):
        return False
    if not reach[0].isdigit():
        raise BadInputError(f"“{reach[:80]}” is not a distance", "range")
    return True


def _detriments(text: str, key: str) -> str:
    """“Slashing: 3”, “Slashing (3)” and “3 slashing” as the book writes them. Other text is the weapon's to refuse."""
    if len(text) > MAX_NAME or re.sub(_DETRIMENT, "", text):
        return text
    found = [((each[1] or each[4]).capitalize(), each[2] or each[3]) for each in re.finditer(_DETRIMENT, text)]
    if len(dict(found)) < len(set(found)):
        raise BadInputError(f"“{text}” gives one kind two values", key)
    return " / ".join(f"{kind} {value}" for kind, value in dict(found).items())
