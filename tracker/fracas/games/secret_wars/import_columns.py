"""Secret Wars' own ways in imported tables."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct

from fracas.core.schema import Sheet, about
from fracas.dice.notation import parse
from fracas.errors import BadInputError

_RANGED_GROUPS = ("simple-ranged", "handguns", "longarms", "heavy-firearms", "grenades", "bows", "slings", "thrown")
_THROWN = re.compile(r"thrown\b(?:\W*(?:range )?([0-9]{1,5}) ?(?:ft|feet|')?)?\W*", re.IGNORECASE)
_NOT_FEET = re.compile(r"\b(?:m|metres?|meters?|yds?|yards?|squares?|sq|hex(?:es)?)\b", re.IGNORECASE)


class WeaponColumns(Struct):
    traits: Annotated[
        tuple[str, ...], about("Traits", also=("trait", "properties", "weapon traits", "qualities", "tags"))
    ] = ()


def weapon(row: Sheet, written: Mapping[str, str]) -> Sheet:
    """A weapon with a range and no Thrown trait is ranged. “Thrown 20 ft” gives both."""
    for place, trait in enumerate(row.get("traits", ())):
        if thrown := _THROWN.fullmatch(str(trait)):
            row["traits"][place] = "thrown"
            if thrown[1] and row.setdefault("range", int(thrown[1])) != int(thrown[1]):
                raise BadInputError(f"“{trait}” differs from its range of {row['range']}", "traits")
    if unit := _NOT_FEET.search(written.get("range", "").partition(" ft")[0]):
        raise BadInputError(f"this is in “{unit[0]}”; give it in feet", "range")
    if re.search(r"\b(?:reach|melee)\b", written.get("range", "").partition(": ")[2], re.IGNORECASE):
        raise BadInputError("a reach is not a range increment; leave this empty for a melee weapon", "range")
    if "critical" in written and "critical" in row and not parse(row["critical"]).pools:
        raise BadInputError(f"give the dice that a critical hit adds, not “{row['critical']}”", "critical")
    shoots = row.get("range") and "thrown" not in row.get("traits", ())
    return {"kind": "ranged" if shoots or row.get("group") in _RANGED_GROUPS else "melee"} | row
