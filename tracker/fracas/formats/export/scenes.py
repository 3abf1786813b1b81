"""The recap's picture of how the fight stands: the board or map, if there is one, and everyone's health.

A kind of `Scene` registers its drawing with `drawing`, and its sketch in letters with `sketch`.
"""

from collections.abc import Iterator, Mapping
from functools import singledispatch
from math import ceil

from fracas.core.sheets import stem
from fracas.formats.export import board, map
from fracas.formats.export.account import Account
from fracas.formats.export.inks import GRID, HEALTH, INK, MUTED
from fracas.formats.export.svg import WIDTH, Picture, fitted, picture, text, text_width
from fracas.grammar import plural
from fracas.narration.board_view import BoardView
from fracas.narration.fight_view import FighterView, FightView, Scene
from fracas.narration.map_view import MapView
from fracas.narration.wording import two_tracks

SCENE_WIDTH = 400
_GAP, _ROW, _TALL_ROW = 24, 30, 72
_MOST_ROWS = 26  # in a column, which is about what a page holds
_MOST_PIPS = 40

Kind = list[FighterView]
"""Those who share a row: one with a name, or all of a numbered kind."""
Row = str | Kind


@singledispatch
def drawing(scene: Scene, inks: Mapping[str, str]) -> tuple[str, int]:
    """SVG elements that are SCENE_WIDTH wide, and their height. `inks` has each side's colour."""
    return "", 0


@singledispatch
def sketch(scene: Scene) -> str:
    """The scene in fixed-width letters, for Markdown and plain text."""
    return ""


@drawing.register
def _board_drawing(scene: BoardView, inks: Mapping[str, str]) -> tuple[str, int]:
    return board.drawing(scene, SCENE_WIDTH), SCENE_WIDTH


@drawing.register
def _map_drawing(scene: MapView, inks: Mapping[str, str]) -> tuple[str, int]:
    return map.drawing(scene, inks, SCENE_WIDTH)


sketch.register(BoardView, board.sketch)
sketch.register(MapView, map.sketch)


def standing(account: Account) -> Picture | None:
    end = account.end
    if not end.fighters:
        return None
    scene, height = drawing(end.scene, account.inks) if end.scene else ("", 0)
    left, rows = SCENE_WIDTH + _GAP if scene else 0, _rows(end)
    count = 1 if scene else 2 if len(rows) <= 20 else 3
    tall = len(rows) * _TALL_ROW <= height
    parts, width, pitch = [scene], (WIDTH - left + _GAP) / count - _GAP, _TALL_ROW if tall else _ROW
    for number, column in enumerate(_columns(rows[: count * _MOST_ROWS], count)):
        for index, row in enumerate(column):
            drawn = _heading(account, row, width) if isinstance(row, str) else _kind(account, row, width, tall)
            parts.append(f'<g transform="translate({left + number * (width + _GAP):.0f} {index * pitch})">{drawn}</g>')
        height = max(height, len(column) * pitch)
    if (more := len(rows) - count * _MOST_ROWS) > 0:
        height += _ROW
        parts.append(text(WIDTH, height - 12, f"and {more:,} more", "end", MUTED))
    backdrop = map.backdrop(end.scene, SCENE_WIDTH) if isinstance(end.scene, MapView) else None
    return picture("How the fight stands", parts, height, backdrop)


def _rows(end: FightView) -> list[Row]:
    """Each side under its name, the winner first and the beaten last."""
    sides = {side: [each for each in end.fighters if each.side == side] for side in end.sides}
    headed = any(each.name != each.side for each in end.fighters)
    rows: list[Row] = []
    rest = sorted(sides, key=lambda side: (side != end.winner, all(each.out for each in sides[side])))
    for side in dict.fromkeys((*end.standings, *rest)):
        kinds: dict[str, Kind] = {}
        for each in sides[side]:
            kinds.setdefault(stem(each.name), []).append(each)
        rows += [side] if headed else []
        rows += sorted(kinds.values(), key=lambda kind: all(each.out for each in kind))
    return rows


def _columns(rows: list[Row], count: int) -> Iterator[list[Row]]:
    """Columns of about one length. One ends where a side does, if that is near."""
    for remaining in range(count, 0, -1):
        even = ceil(len(rows) / remaining)
        starts = [index for index, row in enumerate(rows) if index and isinstance(row, str) and abs(index - even) <= 3]
        cut = min(starts, key=lambda index: abs(index - even), default=even) if remaining > 1 else len(rows)
        yield rows[:cut]
        rows = rows[cut:]


def _heading(account: Account, side: str, width: float) -> str:
    return text(0, 19, fitted(side, width / 1.1), "start", account.inks[side], 14, bold=True)


def _kind(account: Account, kind: Kind, width: float, tall: bool) -> str:
    first, (size, bar) = kind[0], (14, 27) if tall else (12, 18)
    name, state = first.name, first.health or ("out" if first.out else "")
    if len(kind) > 1:
        name, state = plural(stem(name)), f"{sum(not each.out for each in kind)} of {len(kind)} standing"
    elif first.wounds is not None:
        state = two_tracks(first, lambda words: text_width(f"{name} {words}") <= width)
    alone = name == first.side
    ink = MUTED if all(each.out for each in kind) else account.inks[first.side] if alone else INK
    name = fitted(name, (width - text_width(state)) * 13 / size)
    parts = [text(0, bar - 6, name, "start", ink, size, bold=alone), text(width, bar - 6, state, "end", MUTED, 11)]
    pips = sorted(kind, key=lambda each: -(each.level or 0))[:_MOST_PIPS]
    pitch = (width + 2) / len(pips)
    for index, each in enumerate(pips):
        box = f'x="{index * pitch:.1f}" y="{bar}" height="5" rx="2"'
        parts.append(f'<rect {box} width="{pitch - 2:.1f}" fill="{GRID}"/>')
        if each.level:
            parts.append(f'<rect {box} width="{(pitch - 2) * each.share:.1f}" fill="{HEALTH[each.level]}"/>')
    if tall:
        parts.append(text(0, bar + 22, fitted(", ".join(first.weapons), width), "start", MUTED))
    return "".join(parts)
