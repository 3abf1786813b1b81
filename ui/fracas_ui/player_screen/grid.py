"""Where each fighter's card goes. The cards are as large as they can be with all of them in sight."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QRectF

from fracas.core.sheets import stem
from fracas.narration.fight_view import FighterView, FightView
from fracas.narration.names import by_kind

FEW = 14
"""Of more fighters than this, those of a numbered kind share a card."""
LEAST_KIND = 3
# Sizes, in units of the type of a name.
_LARGEST, _SMALLEST_FULL, _READABLE = 34, 21, 18
_WIDTH, _FULL, _COMPACT, _GAP, _SECTION_GAP = 10.2, 4.2, 2.3, 0.4, 0.9
TILE, KIND_HEAD, PAD = 2.2, 1.8, 0.5

Group = list[FighterView]
"""Those on one card. Several are of one kind, and each has a tile until the last of them falls."""


class Card(Struct, frozen=True):
    fighters: Group
    box: QRectF
    unit: float
    full: bool  # it has a line for conditions and weapons
    tiled: bool  # each of a kind has its tile; otherwise they are only counted


def cards(fight: FightView, box: QRectF) -> list[Card]:
    """A map shows each one's health on its token, so beside one the tiles go before the type gets too small."""
    sections, crowded = _sections(fight), len(fight.fighters) > FEW
    placed = _fitted([_grouped(each, crowded) for each in sections], box, tiled=True)
    if fight.scene and placed and placed[0].unit < _READABLE:
        return _fitted([_grouped(each, not each[0].own or crowded) for each in sections], box, tiled=False)
    return placed


def _fitted(sections: list[list[Group]], box: QRectF, *, tiled: bool) -> list[Card]:
    tries = [(unit, True) for unit in range(_LARGEST, _SMALLEST_FULL - 1, -1)]
    tries += [(unit, False) for unit in range(_SMALLEST_FULL + 4, 2, -1)]
    placed: list[Card] = []
    for unit, full in tries:
        placed = list(_placed(sections, box, unit, full, tiled))
        if not placed or placed[-1].box.bottom() <= box.bottom():
            break
    return placed


def tiles_across(count: int, width: float, unit: float) -> int:
    return _even(count, max(1, int((width / unit - 2 * PAD) / TILE)))


def _even(count: int, most: int) -> int:
    """How many go in a row that holds so many at most, if all the rows are to be about as full."""
    return ceil(count / ceil(count / most))


def _sections(fight: FightView) -> list[list[FighterView]]:
    """The players' side above their foes; where no player is marked, each of two sides by itself."""
    everyone = sorted(fight.fighters, key=lambda each: fight.sides.index(each.side))
    marked, two = any(each.own for each in everyone), len(fight.sides) == 2
    first = [each for each in everyone if (each.own if marked else two and each.side == fight.sides[0])]
    return [each for each in (first, [each for each in everyone if each not in first]) if each]


def _grouped(fighters: list[FighterView], crowded: bool) -> list[Group]:
    kinds: dict[tuple[str, str], Group] = {}
    for each in fighters:
        kinds.setdefault((each.side, stem(each.name)), []).append(each)
    shared = [by_kind(kind, lambda each: each.name) for kind in kinds.values() if crowded and len(kind) >= LEAST_KIND]
    sharing = {each.id for kind in shared for each in kind}
    return [*([each] for each in fighters if each.id not in sharing), *shared]


def _placed(sections: list[list[Group]], box: QRectF, unit: float, full: bool, tiled: bool) -> Iterator[Card]:
    gap, y = _GAP * unit, box.top()
    most = max(1, int((box.width() + gap) / (_WIDTH * unit + gap)))
    for section in sections:
        for row, columns in _rows(section, most, box.width() / unit, tiled):
            pitch = (box.width() + gap) / columns
            height = unit * max(_height(group if tiled else group[:1], pitch - gap, unit, full) for group in row)
            for index, group in enumerate(row):
                yield Card(group, QRectF(box.left() + index * pitch, y, pitch - gap, height), unit, full, tiled)
            y += height + gap
        y += (_SECTION_GAP - _GAP) * unit


def _rows(section: list[Group], most: int, width: float, tiled: bool) -> Iterator[tuple[list[Group], int]]:
    """Each row, and how many columns it is divided into. The kinds come last, side by side if they are small."""
    ones, kinds = [each for each in section if len(each) == 1], [each for each in section if len(each) > 1]
    if not tiled:
        ones, kinds = section, []
    widest = max(map(len, kinds), default=0) * TILE + 2 * PAD + _GAP
    for groups, limit in ((ones, most), (kinds, min(most, max(1, int(width / widest))))):
        columns = max(_even(len(groups), limit), min(limit, 2)) if groups else 1
        yield from ((groups[first : first + columns], columns) for first in range(0, len(groups), columns))


def _height(group: Group, width: float, unit: float, full: bool) -> float:
    if len(group) == 1:
        return _FULL if full else _COMPACT
    if all(each.out for each in group):
        return KIND_HEAD
    return KIND_HEAD + TILE * ceil(len(group) / tiles_across(len(group), width, unit)) + PAD / 2
