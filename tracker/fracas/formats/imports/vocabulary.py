"""The columns that a table may have, which come from the fields' own descriptions, and the headers that mean them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.fight import MAX_FIGHTERS
from fracas.core.fighter import Fighter
from fracas.core.game import AnyGame
from fracas.core.powers import Power
from fracas.core.schema import Field, about, fields
from fracas.games import GAMES

Kind = Literal["fighter", "weapon", "power"]
KINDS: tuple[Kind, ...] = ("fighter", "weapon", "power")
Meaning = tuple[int, str]
"""How well a header fits a column, the lower the better, and that column's key."""

MODIFIER, OWN, SYNONYM, BRACKETED = 0, 1, 2, 100
EITHER_HP = ("hp", "hps", "hit points", "hit point", "hit pts", "health", "life", "hits", "vitality")
"""Alone these mean the maximum, and beside a maximum the present value."""
STAND_INS = ("playername", "player", "players", "teamname", "team")
"""The headers that give the names where no other does."""
_NO_FIGURES = ("count", "level", "dice_count")
_COUNTS = ("quantity", "qty", "number appearing", "no. appearing", "# appearing", "how many", "copies")


class _AnyColumns(Struct):
    game: Annotated[str, about("Game", also=("system",))] = ""


class _WeaponColumns(_AnyColumns):
    dice_count: Annotated[int, about("Number of dice", "Damage then gives their sides.", ge=0, le=99)] = 0


class _FighterColumns(_AnyColumns):
    count: Annotated[int, about("Count", ge=1, le=MAX_FIGHTERS, also=_COUNTS)] = 1
    initiative: Annotated[int, about("Initiative", ge=-999, le=999, also=("init",))] = 0
    character: Annotated[str, about("Name in the session")] = ""  # a column headed “Character” holds the names
    figures: Annotated[tuple[dict[str, object], ...], about("Weapon figures")] = ()


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """A header or a keyword as it is compared: its letters and digits alone."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:200]).casefold()))


def unaccented(text: str) -> str:
    """Text as it is searched and sorted."""
    if not text.isascii():
        text = "".join([each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each)])
    return text.casefold()


def struct_of(game: AnyGame, kind: Kind) -> type[Struct]:
    if kind == "power":
        return Power
    struct: type[Struct] = game.fight_type.weapon_type if kind == "weapon" else game.fight_type.fighter_type
    return struct


@cache
def columns(game: AnyGame, kind: Kind) -> dict[str, Field]:
    """By key: the fields that outlast a fight, those that any table may add, and the game's own."""
    if kind == "power":
        titled = {key: replace(field, title=field.title or _title(key)) for key, field in fields(Power).items()}
        return titled | fields(_AnyColumns)
    per_fight = {"id", *game.fight_type.fighter_type.reset_by_rest} - {"hp", "conditions"}
    found = {key: field for key, field in fields(struct_of(game, kind)).items() if key not in per_fight}
    own = fields(game.weapon_columns if kind == "weapon" else game.fighter_columns)
    taken = {field.title for key, field in own.items()}
    found = {
        key: field if field.title and field.title not in taken else replace(field, title=_title(key))
        for key, field in found.items()
    }
    return found | fields(_WeaponColumns if kind == "weapon" else _FighterColumns) | own


def _title(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _headers(field: Field) -> Iterator[tuple[int, str]]:
    words = [(OWN, field.title), *([] if field.key in ("figures", "character") else [(OWN, field.key)])]
    words += enumerate(field.also, SYNONYM)
    if field.key == "max_hp":
        words += [(OWN, form) for hp in EITHER_HP for end in ("max", "maximum", "total") for form in _both(hp, end)]
    if field.key == "hp":
        words += [
            (OWN, form) for hp in EITHER_HP for end in ("current", "cur", "now", "left") for form in _both(hp, end)
        ]
    for rank, word in words:
        yield rank, word
        if field.kind == "number" and field.low < 0 and field.key != "initiative":  # beside a score, its modifier wins
            yield from ((MODIFIER, f"{word} {end}") for end in ("mod", "modifier", "bonus", "rank", "ranks"))


def _both(one: str, other: str) -> tuple[str, str]:
    return f"{one} {other}", f"{other} {one}"


@cache
def _vocabulary(game: AnyGame, kind: Kind) -> dict[str, list[Meaning]]:
    words: dict[str, list[Meaning]] = {}
    for key, field in columns(game, kind).items():
        for rank, word in _headers(field):
            words.setdefault(squash(word), []).append((rank, key))
    if kind == "fighter":
        words |= {squash(word): [(OWN, "either_hp")] for word in EITHER_HP}
    return {word: sorted(set(meant)) for word, meant in words.items()}


def meanings(game: AnyGame, kind: Kind, header: str) -> list[Meaning]:
    """What a header may mean, likeliest first. “Range (ft)” is a range, and “Weapon 2” is more of a list."""
    words = _vocabulary(game, kind)
    if found := words.get(squash(header)):
        return found
    if found := words.get(squash(_plain(header))):
        return [(rank + BRACKETED, key) for rank, key in found]
    found = words.get(squash(header).rstrip("0123456789"), [])
    return [(rank, key) for rank, key in found if key != "either_hp" and columns(game, kind)[key].kind == "list"]


def says_modifier(header: str) -> bool:
    return squash(header).endswith(("mod", "modifier", "bonus"))


def says_who(header: str) -> bool:
    """Whether a header of names, such as “Monster”, says that they are fighters' names."""
    return squash(header) in map(squash, fields(Fighter)["name"].also) and squash(header) not in ("names", "fullname")


def is_ability(field: Field) -> bool:
    """Whether other games give it as a score from 3 to 18."""
    return field.kind == "number" and field.low < 0 and field.key[:3] in ("str", "dex", "con", "end")


def _plain(header: str) -> str:
    return re.split(r"[(\[]", header, maxsplit=1)[0]


def _everything() -> list[tuple[AnyGame, Kind]]:
    return [(game, kind) for game in GAMES.values() for kind in KINDS]


def familiar(headers: Iterable[str]) -> int:
    """How many of these are headers in some game."""
    vocabularies = [_vocabulary(*each) for each in _everything()]
    return sum(any(squash(_plain(header)) in words for words in vocabularies) for header in headers)


def names() -> frozenset[str]:
    """The headers that can mean a name."""
    return _words(tuple(_everything()), "name")


def figures() -> frozenset[str]:
    """The headers that can mean a fighter's or a weapon's own number or dice."""
    return _words(tuple(_everything()), "figure")


@cache
def _words(among: tuple[tuple[AnyGame, Kind], ...], wanted: Literal["name", "figure"]) -> frozenset[str]:
    def fits(field: Field | None) -> bool:
        if wanted == "name":
            return field is not None and field.key == "name"
        return field is None or (field.kind == "number" and field.key not in _NO_FIGURES) or field.role == "dice"

    return frozenset(
        word
        for game, kind in among
        for word, meant in _vocabulary(game, kind).items()
        if any(fits(columns(game, kind).get(key)) for _, key in meant)
    )


def game_named(text: str) -> AnyGame | None:
    return next((game for game in GAMES.values() if squash(text) in (squash(game.id), squash(game.title))), None)
