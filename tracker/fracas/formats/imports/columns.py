"""Works out what each column of a table means, from its header and from what stands under it."""

import re
from collections.abc import Mapping, Sequence
from statistics import median

from fracas.core.game import AnyGame
from fracas.core.schema import Field
from fracas.formats.imports.values import NO, NOTHING, YES, has_dice, nearest_choice, read_list
from fracas.formats.imports.vocabulary import (
    BRACKETED,
    MODIFIER,
    OWN,
    STAND_INS,
    SYNONYM,
    Kind,
    columns,
    meanings,
    says_modifier,
    squash,
)

Samples = Sequence[Sequence[str]]
"""The first cells of each column that hold anything."""

_HOW_MANY_DICE = re.compile(r"(?=.*(?:dice|die|damage|dmg)).*(?:multipl|count|num|amount|qty|quantity)")
_SIDES = re.compile(r"die|dice|sides|faces")
_HIGH_MODIFIER = 6  # a column of initiatives whose median is no higher was not rolled on a d20
_HUMAN_SIZED = re.compile(r"\(m(?:edium)?\)", re.IGNORECASE)  # as in “Dmg (M)”, beside “Dmg (S)”


def keys_of(headers: Sequence[str], samples: Samples, game: AnyGame, kind: Kind, given: Mapping[int, str]) -> list[str]:
    """What each column is read as, or "". `given` has the columns that the GM has assigned."""
    known = columns(game, kind)
    keys = _by_headers(headers, samples, game, kind)
    if kind == "weapon":
        _find_weapon_columns(keys, [squash(header) for header in headers], samples, known)
    if kind == "fighter" and "count" not in keys:
        _find_count(keys, headers, samples)
    if kind == "fighter" and "weapons" not in keys:
        _find_attack(keys, headers, samples)
    taken = {key for key in given.values() if key in known and not holds_many(known[key])}
    keys = ["" if key in taken else key for key in keys]
    for column, key in given.items():
        keys[column] = key if key in known else ""
    if any(headers) and "name" not in keys:
        column_of_names = _names_column(keys, headers, samples, game)
        if column_of_names is not None and column_of_names not in given:
            keys[column_of_names] = "name"
    if kind == "fighter" and "player" not in keys:
        _find_players(keys, headers, samples, given)
    return keys


def holds_many(field: Field) -> bool:
    """Whether several columns may add to it."""
    return field.kind == "list" or field.role == "text"


def _by_headers(headers: Sequence[str], samples: Samples, game: AnyGame, kind: Kind) -> list[str]:
    """The best header for a field takes it. Its equals take it too, and each row must then agree with itself."""
    known = columns(game, kind)
    claims = [(*meant, column) for column, header in enumerate(headers) for meant in meanings(game, kind, header)]
    either = "hp" if any(key == "max_hp" for _, key, _ in claims) else "max_hp"
    keys, best = [""] * len(headers), dict[str, int]()
    for rank, key, column in sorted(claims, key=lambda claim: (*claim[:2], not _HUMAN_SIZED.search(headers[claim[2]]))):
        key = either if key == "either_hp" else key
        if keys[column] or not _suits(known[key], headers[column], samples[column], rank % BRACKETED >= SYNONYM):
            continue
        tier = rank + column if rank >= BRACKETED else rank if key == "name" or rank == MODIFIER else OWN
        if best.setdefault(key, tier) == tier or holds_many(known[key]):
            keys[column] = key
    return keys


def _suits(meant: Field, header: str, cells: Sequence[str], loose: bool) -> bool:
    """A header that other games use for something else is believed only if its cells bear it out."""
    if not cells:
        return True
    if meant.key == "initiative":
        numbers = [int(cell) if cell.isdecimal() else 0 for cell in (re.split(r"\D", each[:4])[0] for each in cells)]
        plus = any(cell.lstrip("'(").startswith("+") for cell in cells)
        return not (plus or says_modifier(header) or median(numbers) <= _HIGH_MODIFIER)
    if meant.key == "player":  # it often holds the name of the person
        return all(squash(cell) in YES | NO or len(cell) == 1 for cell in cells)
    if meant.key == "range":
        return not {"ranged"} <= set(map(squash, cells)) <= {"", "melee", "ranged"}
    if meant.kind == "choice" and (loose or "ranged" in meant.choices):
        return any(nearest_choice(meant, cell) in meant.choices for cell in cells)
    if meant.role == "weapon" and loose:
        return not all(str(item).isdigit() for cell in cells for item in read_list(cell[:200], lambda _: None))
    return True


def _find_players(keys: list[str], headers: Sequence[str], samples: Samples, given: Mapping[int, str]) -> None:
    """Where the characters have names of their own, the name of a person says that a player runs one."""
    for column, header in enumerate(headers):
        free = not keys[column] and column not in given
        if free and squash(header) in ("player", "playername", "playedby") and _mostly(samples[column], r"[^\W\d_].*"):
            keys[column] = "player"
            return


def _find_count(keys: list[str], headers: Sequence[str], samples: Samples) -> None:
    """“#” is how many there are, unless it stands before the names or just numbers the rows."""
    for column in range(keys.index("name") + 1, len(keys)) if "name" in keys else ():
        cells = samples[column]
        if headers[column].casefold() in ("#", "no.", "num", "number") and cells and not keys[column]:
            numbers = [int(cell) for cell in cells if re.fullmatch(r"[1-9][0-9]?", cell)]
            serial = len(numbers) > 2 and numbers == sorted(set(numbers))
            if len(numbers) == len(cells) and not serial:
                keys[column] = "count"
                return


def _find_attack(keys: list[str], headers: Sequence[str], samples: Samples) -> None:
    """“Attack” is as often a bonus, so it is the weapon only where its cells are names."""
    for column, header in enumerate(headers):
        if squash(header) in ("attack", "atk") and not keys[column] and _mostly(samples[column], r"[^\W\d_]{3}.*"):
            keys[column] = "weapons"


def _find_weapon_columns(keys: list[str], headers: list[str], samples: Samples, known: dict[str, Field]) -> None:
    """Damage and range go by many names, so they are also known by their cells."""

    def free(pattern: re.Pattern[str], cell_pattern: str) -> list[int]:
        return [
            column
            for column, header in enumerate(headers)
            if keys[column] in ("", "damage") and pattern.search(header) and _mostly(samples[column], cell_pattern)
        ]

    # The number of dice may have a column of its own: its header says so, or it stands beside “d6”.
    counts = [keys.index("dice_count")] if "dice_count" in keys else free(_HOW_MANY_DICE, r"\d{1,2}(?:[.,]0+)?")
    sides = [column for column in free(_SIDES, r"[dD]?\d{1,3}(?:[.,]0+)?") if column not in counts]
    plural = [column for column in sides if headers[column].endswith("dice")]
    if not counts and len(sides) == 2 and len(plural) == 1:
        counts, sides = plural, [each for each in sides if each not in plural]
    if counts and (sides or "damage" in keys):
        keys[counts[0]] = "dice_count"
        if sides:
            keys[sides[0]] = "damage"
    elif not any(key.endswith("damage") and any(map(has_dice, samples[column])) for column, key in enumerate(keys)):
        diced = free(re.compile(r"^(?!.*(?:hit|hp|health|crit))"), r"(?:[0-9]+ ?\()?[0-9]*[dD][0-9]+.{0,30}")
        if diced:
            keys[:] = ["" if key == "damage" else key for key in keys]
            keys[diced[0]] = "damage"
    if "range" not in keys and "ranged_range" not in keys and "range" in known:
        for column in free(re.compile(r"^(?!.*(?:long|max|throw)).*(?:range(?!d)|^rng)"), r"[0-9].{0,20}")[:1]:
            keys[column] = keys[column] or "range"


def _mostly(cells: Sequence[str], pattern: str) -> bool:
    filled = [cell for cell in cells if cell.casefold() not in NOTHING]
    return 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in filled) > len(filled)


def _names_column(keys: list[str], headers: Sequence[str], samples: Samples, game: AnyGame) -> int | None:
    """Names down the side of a table may have a title or nothing above them. Parties go by players or colours."""
    first = next((column for column, cells in enumerate(samples) if cells), 0)
    words = not keys[first] and not any(cell.isdigit() for cell in samples[first])
    if words and not headers[first]:
        return first
    unused = {squash(header): column for column, header in enumerate(headers) if not keys[column]}
    found = [unused[word] for word in STAND_INS if word in unused]
    found += [keys.index(key) for key in game.exclusive if key in keys]
    if words and not {"max_hp", "damage"}.isdisjoint(keys):
        found.append(first)
    return next(iter(found), None)
