"""The Land Around's own columns in imported tables."""

from typing import Annotated, Literal

from msgspec import Struct

from fracas.core.schema import Sheet, about
from fracas.errors import BadInputError, match

USUAL_BASE = 10
Use = Literal["hand-to-hand", "melee", "projectile", "ranged", "thrown"]
_PROJECTILE = {"hand-to-hand": False, "melee": False, "projectile": True, "ranged": True, "thrown": True}


class FighterColumns(Struct):
    ac: Annotated[int, about("AC", ge=0, le=99, also=("armor class", "armour class"))] = USUAL_BASE


class WeaponColumns(Struct):
    mode: Annotated[Use, about("Mode", also=("type", "kind", "use", "weapon type", "category"))] = "hand-to-hand"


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
    """The book has one table for each mode, with the same columns."""
    if _PROJECTILE[match(row.pop("mode", "melee"), _PROJECTILE, "mode")]:
        for key in ("damage", "detriment"):
            if key in row and f"projectile_{key}" not in row:
                row[f"projectile_{key}"] = row.pop(key)
    return row
