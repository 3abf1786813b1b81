"""The Ludo board for the recap: as SVG, and in letters."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, cos, radians, sin, sqrt
from textwrap import wrap

from fracas.formats.export.inks import GRID, INK, PAPER, WASH, side_ink
from fracas.formats.export.svg import fitted, text
from fracas.games.ludo.board import COLOURS, HOME_RUN, INKS, STARS, STARTS, TRACK, Colour
from fracas.games.ludo.places import CELLS, Point, centre, turned
from fracas.narration.board_view import BoardView, PartyView, PieceView

CELL = 30
_PALE = {"red": "#f8e1e0", "green": "#dcefe3", "yellow": "#fdf2d3", "blue": "#dde8f9"}
_SHAPES = {"red": (24, 0, 1.0), "green": (4, 45, 1.24), "yellow": (4, 0, 1.25), "blue": (6, 0, 1.1)}


def _yard_spot(colour: Colour, number: int) -> Point:
    (x, y), (row, column) = centre("yard", colour), divmod(number - 1, 2)
    return x + (column - 0.5) * 1.6, y + 0.5 + (row - 0.5) * 1.6


def _crowds(view: BoardView) -> dict[Point, list[tuple[PartyView, PieceView]]]:
    """The pieces by where they stand. In a yard each has a place of its own."""
    crowds = defaultdict(list)
    for party in view.parties:
        for piece in party.pieces:
            in_yard = piece.space == "yard"
            point = _yard_spot(party.colour, piece.number) if in_yard else centre(piece.space, party.colour)
            crowds[point].append((party, piece))
    return crowds


def drawing(view: BoardView, width: int) -> str:
    parts = list(_scenery({party.colour: party.name for party in view.parties}))
    for x, y in (centre(marker.space) for marker in view.markers):
        parts.append(_polygon([(x, y - 0.36), (x + 0.38, y + 0.3), (x - 0.38, y + 0.3)], INK))
    for (x, y), crowd in _crowds(view).items():
        across = ceil(sqrt(len(crowd)))
        pitch = 0 if across == 1 else 1.1 / across
        for index, (party, piece) in enumerate(crowd):
            row, column = (index, index) if len(crowd) == 2 else divmod(index, across)
            middle = x + (column - (across - 1) / 2) * pitch, y + (row - (across - 1) / 2) * pitch
            parts.append(_piece(party.colour, piece, middle, 0.42 if across == 1 else 0.62 / across))
    return f'<g transform="scale({width / (CELLS * CELL):.4f})">{"".join(parts)}</g>'


def _scenery(names: dict[Colour, str]) -> Iterator[str]:
    starts = {space: colour for colour, space in STARTS.items()}
    for space in range(TRACK):
        yield _square(centre(space), 1, _PALE[starts[space]] if space in starts else WASH, GRID)
        if space in STARS:
            x, y = centre(space)
            reach = ((radians(36 * n - 90), 0.12 if n % 2 else 0.3) for n in range(10))
            yield _polygon([(x + cos(angle) * far, y + sin(angle) * far) for angle, far in reach], "#b4bac6")
    for quarters, colour in enumerate(COLOURS):
        x, y = centre("yard", colour)
        yield _square((x, y), 5.9, INKS[colour] if colour in names else _PALE[colour])
        yield _square((x, y + 0.5), 3.8, PAPER)
        rows = wrap(names.get(colour, ""), 22, max_lines=2, placeholder="…")
        for index, words in enumerate(rows):
            line = (y - 2 + 0.5 * (index - (len(rows) - 1) / 2)) * CELL
            yield text(x * CELL, line, fitted(words, 5.8 * CELL), "middle", _ink_on(colour), 13, bold=True)
        yield from (_square(_yard_spot(colour, number), 1.1, _PALE[colour]) for number in range(1, 5))
        yield from (_square(centre(space, colour), 1, _PALE[colour]) for space in HOME_RUN[:-1])
        yield _polygon([turned(x, y, quarters) for x, y in ((6, 6), (7.5, 7.5), (6, 9))], INKS[colour])


def _piece(colour: Colour, piece: PieceView, middle: Point, radius: float) -> str:
    (x, y), (corners, first, scale) = middle, _SHAPES[colour]
    angles = (radians(first + 360 * index / corners) for index in range(corners))
    outline = [(x + cos(angle) * radius * scale, y + sin(angle) * radius * scale) for angle in angles]
    fill, ink = (INKS[colour], _ink_on(colour)) if piece.conscious else (_PALE[colour], side_ink(0, INKS[colour]))
    size = round(radius * CELL * 1.25)
    number = text(x * CELL, y * CELL + size * 0.36, str(piece.number), "middle", ink, size, bold=True)
    return _polygon(outline, fill, PAPER if piece.conscious else ink) + number


def _ink_on(colour: Colour) -> str:
    return INK if colour == "yellow" else PAPER


def _square(middle: Point, side: float, fill: str, edge: str = "none") -> str:
    x, y = ((each - side / 2) * CELL + 1 for each in middle)
    length = side * CELL - 2
    box = f'x="{x:.1f}" y="{y:.1f}" width="{length:.1f}" height="{length:.1f}"'
    return f'<rect {box} rx="{4 if side == 1 else 10}" fill="{fill}" stroke="{edge}"/>'


def _polygon(corners: list[Point], fill: str, edge: str = "none") -> str:
    points = " ".join(f"{x * CELL:.1f},{y * CELL:.1f}" for x, y in corners)
    return f'<polygon points="{points}" fill="{fill}" stroke="{edge}"/>'


def sketch(view: BoardView) -> str:
    """A piece is its colour's letter and its number. Where several share a space, the key below lists them."""
    grid = [[""] * CELLS for _ in range(CELLS)]
    marks = {centre(space): "*" if space in STARS else "." for space in range(TRACK)}
    marks |= {centre(space, colour): colour[0] for colour in COLOURS for space in HOME_RUN}
    key = [f"{party.colour[0].upper()}: {party.name}" for party in view.parties]
    marks |= {centre(marker.space): "!" for marker in view.markers}
    key += [f"!: {marker.name}, on space {marker.space}" for marker in view.markers]
    for point, crowd in _crowds(view).items():
        labels = [f"{party.colour[0].upper()}{piece.number}" for party, piece in crowd]
        marks[point] = labels[0] if len(crowd) == 1 else f"{labels[0]}+"
        key += [f"{labels[0]}+: {' '.join(labels)}"] if len(crowd) > 1 else []
    for (x, y), mark in marks.items():
        grid[int(y)][int(x)] = mark
    return "\n".join([*("".join(f"{mark:<3}" for mark in row).rstrip() for row in grid), "", *key])
