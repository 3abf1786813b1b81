"""Turns the text of one cell into a field's value, and whatever was written after it."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from fracas.core.schema import Field
from fracas.dice.notation import parse
from fracas.errors import BadInputError
from fracas.formats.cells import unguard
from fracas.formats.imports.vocabulary import squash

NOTHING = frozenset({"-", "--", "—", "–", "−", "n/a", "na", "n.a.", "none", "none.", "null", "nil"})
YES = frozenset({"yes", "y", "true", "t", "1", "x", "si", "ja", "oui", "verdadero", "wahr", "vrai"})
NO = frozenset({"no", "n", "false", "f", "0", "nein", "non", "falso", "falsch", "faux"})
SEPARATOR = re.compile(r"(\s*(?:(?:[,;|/&•\n]|(?<!\d)\+|\+(?!\d))(?:\s*and\s)?|\sand\s)(?![^()]*\))\s*)")

_NO_PLAYER = frozenset({"gm", "dm", "thegm", "thedm", "me", "referee", "npc", "monster", "foe", "enemy", "nobody"})
_PLAIN = str.maketrans("−–—‐‑－＋", "------+", "\u200b\u200e\u200f\u2060\ufeff")
_NUMBER = re.compile(r"([-+]?) ?(\d{1,12}(?:[.,]\d{1,20})?(?:[eE][-+]?\d{1,2})?)(.*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WORDS = re.compile(r" ?[(\[].*|[,;]? [^\W\d_].*|(?:ft|feet|hp|pts?|h)\b.*|['’′]", re.IGNORECASE)
_MORE_NUMBER = re.compile(r",? ?(?:[dwx] ?[\d%]|(?:to|or|and|of|plus|minus) [-+]?\d|k$)", re.IGNORECASE)
_AVERAGED = re.compile(r"\d+ ?\((.*\dd\d.*)\)(.*)")
_DAMAGE_TYPE = re.compile(r" (?:[BPS](?:(?:/| or )[BPS])*|\([^\d()]*\))$")
_BRACKETED_MODIFIER = re.compile(r"\(([-+] ?\d{1,2})\)")
_DICE = re.compile(r"(?<![^\W\d])[dw][\d%]", re.IGNORECASE)
_TIMES = re.compile(r"(?:([1-9]) ?[x×]? (.+)|(.+?) ?(?:[x×] ?([1-9])|\([x×]?([1-9])\)))", re.IGNORECASE)


def read_cell(field: Field, text: str, *, exact: bool = False) -> tuple[Any, str]:
    """None stands for a cell that gives nothing. In an `exact` table, our own, a dash is a text like any other."""
    text = unguard(text)
    if field.kind == "text" and field.role in ("name", "text"):
        return text, ""
    if not exact and text.casefold() in NOTHING:
        if field.kind in ("number", "choice") and isinstance(field.default, int) and field.default:
            raise BadInputError(f"“{text}” is not a number; give one, or leave the cell empty for {field.default}")
        return None, ""
    if field.kind == "number":
        return whole_number(text)
    if field.kind == "flag":
        return _flag(field, text), ""
    if field.kind == "choice":
        return _choice(field, text)
    if field.role == "dice":
        return _dice(text), ""
    return text, ""


def _tidy(text: str) -> str:
    return " ".join(text.translate(_PLAIN).split())


def whole_number(typed: str) -> tuple[int, str]:
    """“14.0” is 14, and “135 (18d10 + 36)” is 135 with a remark. “2d8”, “12/20” and “1,000” are refused."""
    if typed.isascii() and typed.isdigit() and len(typed) < 10:
        return int(typed), ""
    bracketed = _BRACKETED_MODIFIER.fullmatch(_tidy(typed))
    found = _NUMBER.fullmatch(bracketed[1] if bracketed else _tidy(typed))
    rest = found[3].removesuffix(".") if found else ""
    if not found or (rest and (not _WORDS.fullmatch(rest) or _MORE_NUMBER.match(rest))):
        raise BadInputError(f"“{typed[:80]}” is not a whole number")
    if _GROUPED.fullmatch(found[2]):
        raise BadInputError(f"“{typed[:80]}” may hold thousands or decimals; write it without the separator")
    number = Decimal(found[1] + found[2].replace(",", "."))
    if number != number.to_integral_value():
        raise BadInputError(f"“{typed[:80]}” is not a whole number")
    return int(number), rest.strip()


def is_signed(text: str) -> bool:
    return _tidy(text).lstrip("'(").startswith(("+", "-")) and text.casefold() not in NOTHING


def as_modifier(number: int, remark: str, is_score: bool) -> int:
    """An ability. In “19 (+4)” the 19 shows itself to be a score."""
    modifier = (number - 10) // 2
    beside = _BRACKETED_MODIFIER.fullmatch(remark)
    return modifier if is_score or (beside and int(beside[1].replace(" ", "")) == modifier) else number


def has_dice(text: str) -> bool:
    return bool(_DICE.search(text))


def join_dice(count: str, sides: str) -> str:
    """2 with “6” or “d6” is 2d6."""
    if sides.casefold() in NOTHING or (has_dice(sides) and not count):
        return sides
    if not count:
        raise BadInputError(f"the number of dice with “{sides[:80]}” sides is missing")
    number = whole_number(count)[0]
    if not has_dice(sides):
        return f"{number}d{whole_number(sides)[0]}"
    if sides[0].isdigit() and not sides.casefold().startswith(f"{number}d"):
        raise BadInputError(f"“{sides[:80]}” is not {number} dice")
    return sides if sides[0].isdigit() else f"{number}{sides}"


def _flag(field: Field, text: str) -> bool:
    word = squash(text.removesuffix(".0"))
    if word in YES or word == squash(field.title) or text[0] in "✓✔☑✅":
        return True
    if word in NO or text[0] in "✗✘☐":
        return False
    if field.key == "player" and text[0].isalpha():  # the name of whoever runs it
        return word not in _NO_PLAYER
    raise BadInputError(f"“{text[:80]}” is neither yes nor no")


def _choice(field: Field, text: str) -> tuple[Any, str]:
    if isinstance(chosen := nearest_choice(field, text), str) and chosen in field.choices:
        return chosen, ""
    if not any(isinstance(choice, int) for choice in field.choices):
        return text, ""
    try:
        return whole_number(text)
    except BadInputError:
        words = " or ".join(choice for choice in field.choices if isinstance(choice, str))
        raise BadInputError(f"“{text[:80]}” is not {words or 'on the list'} or a whole number") from None


def nearest_choice(field: Field, word: Any) -> Any:
    """The choice that differs from a word only by its case, punctuation or plural; or else the word.

    How a weapon is used may be one word among several, as in “Simple Ranged Weapons”.
    """
    if not isinstance(word, str) or word in field.choices:
        return word
    plain = squash(word).removesuffix("weapons")
    for choice in field.choices:
        if isinstance(choice, str) and squash(choice) in (plain, f"{plain}s", plain.removesuffix("s")):
            return choice
    said = set(re.findall(r"[a-z]+", word[:200].casefold())) & set(field.choices) if "ranged" in field.choices else ()
    return next(iter(said)) if len(said) == 1 else word


def _dice(typed: str) -> str:
    """Also as stat blocks write them: “7 (2d6)” and “1d8 S”."""
    text = _DAMAGE_TYPE.sub("", _tidy(typed)).removesuffix(".").removesuffix(".0")
    if averaged := _AVERAGED.fullmatch(text):
        text = averaged[1] + averaged[2]
    dice = parse(text)
    if not dice.pools and re.search(r"\d\s*[-+*]", text):
        raise BadInputError(f"“{typed[:80]}” is not dice; write them as in 1d6")
    return str(dice)


def read_list(text: str, known: Callable[[str], str | None]) -> list[Any]:
    """Split a list, keeping whole the names that `known` finds, such as “Bow and arrow”. “Dagger x2” is two."""
    text = unguard(text)
    if text.startswith("["):
        try:
            return [_unwrapped(item, known) for item in json.loads(text)]
        except (ValueError, RecursionError):
            text = text.strip("[]")
    if whole := known(text):
        return [whole]
    if text.casefold() in NOTHING:
        return []
    if len(text) > 2000:
        raise BadInputError("this list is too long")
    items: list[str] = []
    parts, start = SEPARATOR.split(text), 0  # items, with their separators between them
    while start < len(parts):
        for end in range(min(start + 5, len(parts)), start, -2):
            if found := _items("".join(parts[start:end]), known):
                break
        items += found or filter(None, [parts[start].strip(" '\"")])
        start = end + 1
    return items


def _unwrapped(item: Any, known: Callable[[str], str | None]) -> Any:
    if isinstance(item, dict) and set(item) == {"name"}:
        item = item["name"]
    return (known(item) or item) if isinstance(item, str) else item


def _items(text: str, known: Callable[[str], str | None]) -> list[str]:
    if name := known(text):
        return [name]
    if (times := _TIMES.fullmatch(text)) and (name := known(times[2] or times[3])):
        return [name] * int(times[1] or times[4] or times[5])
    return []
