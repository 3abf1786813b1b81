"""Secret Wars' own ways in imported tables."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct

from fracas.core.saves import MOST
from fracas.core.schema import MAX_NUMBER, Sheet, about
from fracas.dice.notation import parse
from fracas.errors import BadInputError
from fracas.games.secret_wars.weapons import SIZES

SIDE_DETAILS = ("size", "traits", "feats", "conditions", "bulk", "group", "critical", "melee", "ranged", "athletics",
                "unarmed", "stealth", "speed", "reach", "fortitude", "reflex", "will")  # fmt: skip
ARMS_LENGTH = 5  # the range that other games give a melee weapon, in feet
_RANGED_GROUPS = ("simple-ranged", "handguns", "longarms", "heavy-firearms", "grenades", "bows", "slings", "thrown")
_WITH_RANGE = (
    r"(?i)(thrown|ammunition|range)\b(?:\W*(?:range |increment )?([0-9]{1,5})(?:/[0-9]+)? ?(?:ft|feet|')?)?\W*"
)
_NOT_FEET = r"(?i)\b(?:m|metres?|meters?|yds?|yards?|squares?|sq|hex(?:es)?)\b"


class FighterColumns(Struct):
    size: Annotated[str, about("Size")] = ""
    max_wounds: Annotated[int, about("Max Wounds", ge=0, le=MAX_NUMBER, also=("wounds", "wound points"))] = 0
    fortitude: Annotated[int, about("Fortitude", ge=-MOST, le=MOST, also=("fort", "fort save", "fortitude save"))] = 0
    reflex: Annotated[int, about("Reflex", ge=-MOST, le=MOST, also=("ref", "ref save", "reflex save"))] = 0
    will: Annotated[int, about("Will", ge=-MOST, le=MOST, also=("will save",))] = 0


class WeaponColumns(Struct):
    traits: Annotated[
        tuple[str, ...], about("Traits", also=("trait", "properties", "weapon traits", "qualities", "tags"))
    ] = ()
    thrown_range: Annotated[int, about("Thrown range", also=("throw range",))] = 0


def fighter(row: Sheet) -> Sheet:
    """A size is the book's number, or its word or that word's initial: “Large”, “Large giant” or “L”."""
    if saves := [f"{key} {row.pop(key):+}" for key in ("fortitude", "reflex", "will") if key in row]:
        row["saves"] = ", ".join(filter(None, [*saves, row.get("saves")]))
    if "size" in row:
        words = re.findall(r"[a-z]+", row["size"].casefold())
        said = {size for name, size in SIZES.items() if name in words or words == [name[0]]}
        if number := re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?(?: ?\(\D*\))?", row["size"]):
            said = {int(number[1])}
        if len(said) != 1:
            raise BadInputError(f"“{row['size'][:80]}” is not a size", "size")
        row["size"] = said.pop()
    return row


def weapon(row: Sheet, written: Mapping[str, str]) -> Sheet:
    """A weapon with a range and no Thrown trait is ranged. “Thrown 20 ft” gives both."""
    if written and not row.get("damage"):
        raise BadInputError("a weapon needs its damage, as in 1d6", "damage")
    if written and row.get("range") == ARMS_LENGTH and row.get("kind") != "ranged":
        del row["range"]
    if (thrown := row.pop("thrown_range", 0)) and "range" not in row:
        others = [trait for trait in row.get("traits", ()) if str(trait).casefold() != "thrown"]
        row |= {"range": thrown, "traits": [*others, "thrown"]}
    for place, trait in enumerate(row.get("traits", ())):
        if found := re.fullmatch(_WITH_RANGE, str(trait)):
            if found[1].casefold() == "thrown":
                row["traits"][place] = "thrown"
            if found[2] and row.setdefault("range", int(found[2])) != int(found[2]):
                raise BadInputError(f"“{trait}” differs from its range of {row['range']}", "traits")
    if unit := re.search(_NOT_FEET, written.get("range", "").partition(" ft")[0]):
        raise BadInputError(f"this is in “{unit[0]}”; give it in feet", "range")
    if re.search(r"\b(?:reach|melee)\b", written.get("range", "").partition(": ")[2], re.IGNORECASE):
        raise BadInputError("a reach is not a range increment; leave this empty for a melee weapon", "range")
    if "critical" in written and "critical" in row and not parse(row["critical"]).pools:
        raise BadInputError(f"give the dice that a critical hit adds, not “{row['critical']}”", "critical")
    shoots = row.get("range") and "thrown" not in row.get("traits", ())
    return {"kind": "ranged" if shoots or row.get("group") in _RANGED_GROUPS else "melee"} | row
