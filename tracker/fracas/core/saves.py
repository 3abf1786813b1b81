"""A fighter's bonuses to saves. They are kept as text, such as “reflex +3, will −1”."""

import re
from collections.abc import Mapping
from functools import lru_cache

from fracas.errors import BadInputError, fold

MOST = 99
SPELLINGS = (("reflex", "ref", "reflexes"), ("fortitude", "fort"), ("will", "willpower"))
_ENTRY = re.compile(r"([^,;]*?[^,;\s:=+-])\s*(?:[\s:=]\s*|(?=[+-]))([+-]?)\s*([0-9]{1,9})")


def spellings_of(save: str) -> list[str]:
    """The name of a save as it is given, and then its other usual names."""
    return [fold(save), *(name for names in SPELLINGS if fold(save) in names for name in names)]


@lru_cache(maxsize=1024)
def read_saves(text: str) -> Mapping[str, int]:
    saves: dict[str, int] = {}
    for part in filter(None, map(str.strip, re.split("[,;\n]", text.replace("−", "-").replace("–", "-")))):
        found = _ENTRY.fullmatch(part)
        if not found or int(found[3]) > MOST:
            raise BadInputError(f"could not read “{part[:80]}”: write a name and a bonus up to {MOST}, as in reflex +3")
        if fold(found[1]) in saves:
            raise BadInputError(f"“{found[1]}” is given twice")
        saves[fold(found[1])] = int(found[2] + found[3])
    return saves


def saves_text(saves: Mapping[str, object]) -> str:
    for name, value in saves.items():
        if type(value) is not int:
            raise BadInputError(f"expected a whole number for “{str(name)[:80]}”")
    return ", ".join(f"{name} {value:+}" for name, value in saves.items())
