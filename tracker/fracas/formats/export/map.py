"""The map for the recap: as SVG, and in letters."""

from collections.abc import Iterator, Mapping
from html import escape

from fracas.core.grid import Square
from fracas.formats.export.inks import GRID, INK, MUTED, PAPER, WASH
from fracas.formats.export.svg import Backdrop, text
from fracas.narration.map_view import MapView, TokenView
from fracas.narration.shorten import mark, token_letters

CELL = 30
_MOST_SQUARES = 24  # a larger map is cut down to where everyone is
_MARGIN = 2
_SIGNS = {"x": "fallen", "!": "a marker", "#": "a wall"}


def _shown(view: MapView) -> tuple[range, range]:
    """The columns and the rows that are drawn."""
    spans = []
    for axis, size in enumerate((view.grid.width, view.grid.height)):
        used = [token.at[axis] for token in view.tokens if not token.reserve] or [0]
        length = min(size, max(_MOST_SQUARES, max(used) - min(used) + 1 + 2 * _MARGIN))
        first = min(max(0, (min(used) + max(used) + 1 - length) // 2), size - length)
        spans.append(range(first, first + length))
    return spans[0], spans[1]


def backdrop(view: MapView, width: int) -> Backdrop | None:
    columns, rows = _shown(view)
    cell = width / max(len(columns), len(rows))
    window, corner = (len(columns) * cell, len(rows) * cell), (-columns.start * cell, -rows.start * cell)
    across = (view.grid.picture_width or view.grid.width) * cell
    return Backdrop(view.picture, window, corner, across) if view.picture else None


def drawing(view: MapView, inks: Mapping[str, str], width: int) -> tuple[str, int]:
    columns, rows = _shown(view)
    scale = width / (max(len(columns), len(rows)) * CELL)
    left, top, across, down = (each * CELL for each in (columns.start, rows.start, len(columns), len(rows)))
    lines = [*(f"M{x * CELL} {top}v{down}" for x in columns[1:]), *(f"M{left} {y * CELL}h{across}" for y in rows[1:])]
    walls = [f"M{x * CELL} {y * CELL}h{CELL}v{CELL}h-{CELL}z" for x, y in view.grid.walls if x in columns and y in rows]
    letters = token_letters(view.present)
    floor, ruled = ("none", f'stroke="{INK}" stroke-opacity="0.25"') if view.picture else (WASH, f'stroke="{GRID}"')
    solid = f'fill="{INK}" fill-opacity="0.6"' if view.picture else f'fill="{MUTED}"'
    parts = [
        f'<rect x="{left}" y="{top}" width="{across}" height="{down}" fill="{floor}" stroke="{GRID}"/>',
        f'<path d="{"".join(lines)}" fill="none" {ruled}/>' if lines else "",
        f'<path d="{"".join(walls)}" {solid}/>' if walls else "",
        *_things(view, columns, rows),
        *(_token(token, inks[token.fighter.side], letters) for token in view.tokens if not token.reserve),
    ]
    return f'<g transform="scale({scale:.4f}) translate({-left} {-top})">{"".join(parts)}</g>', round(down * scale)


def _things(view: MapView, columns: range, rows: range) -> Iterator[str]:
    for things, shape in ((view.markers, "m15 7l9 16h-18z"), (view.weapons, "m8 22l14 -14m-13 8l5 5")):
        for thing in things:
            if thing.at[0] in columns and thing.at[1] in rows:
                outline = f'd="M{thing.at[0] * CELL} {thing.at[1] * CELL}{shape}" fill="none" stroke="{INK}"'
                yield f'<path {outline} stroke-width="2"><title>{escape(thing.name)}</title></path>'


def _token(token: TokenView, ink: str, letters: Mapping[str, str]) -> str:
    (x, y), out = ((each + 0.5) * CELL for each in token.at), token.fighter.out
    letter = mark(token.fighter.name, letters)
    radius, size = (9, 10) if out else (13, 15 if len(letter) < 3 else 11)
    disc = f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{PAPER if out else ink}" stroke="{ink if out else PAPER}">'
    written = text(x, y + size * 0.36, letter, "middle", ink if out else PAPER, size, bold=True)
    return f"{disc}<title>{escape(token.fighter.name)}</title></circle>{written}"


def sketch(view: MapView) -> str:
    """Each one in the fight has a number. The key below explains those, and each sign that is used."""
    columns, rows = _shown(view)
    standing = [token for token in view.tokens if not (token.fighter.out or token.reserve)]
    marks: dict[Square, str] = dict.fromkeys(view.grid.walls, "#")
    marks |= {thing.at: "!" for thing in view.markers}
    marks |= {token.at: "x" for token in view.tokens if token.fighter.out}
    marks |= {token.at: str(number) for number, token in enumerate(standing, 1)}
    cell = len(str(len(standing))) + 1
    lines = ["".join(f"{marks.get((x, y), '.'):<{cell}}" for x in columns).rstrip() for y in rows]
    key = [f"{number}: {token.fighter.name}" for number, token in enumerate(standing, 1)]
    key += [f"{sign}: {meaning}" for sign, meaning in _SIGNS.items() if any(sign in line for line in lines)]
    return "\n".join([*lines, "", *key])
