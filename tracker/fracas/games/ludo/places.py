"""Where each space lies on the board, in cells from its top left corner."""

from fracas.games.ludo.board import COLOURS, HOME_RUN, QUARTER, Colour, Space

CELLS = 15
Point = tuple[float, float]
# Red's quarter of the track, as columns and rows. Each of the others is the last one turned a quarter.
_QUARTER = (*((column, 6) for column in range(1, 6)), *((6, row) for row in range(5, -1, -1)), (7, 0), (8, 0))


def turned(x: float, y: float, quarters: int) -> Point:
    """A point of red's quarter, as it lies in a later quarter."""
    for _ in range(quarters):
        x, y = CELLS - y, x
    return x, y


def centre(space: Space, colour: Colour = "red") -> Point:
    if isinstance(space, int):
        quarters, index = divmod(space, QUARTER)
        return turned(_QUARTER[index][0] + 0.5, _QUARTER[index][1] + 0.5, quarters)
    x, y = (3, 3) if space == "yard" else (HOME_RUN.index(space) + 1.5, 7.5)
    return turned(x, y, COLOURS.index(colour))
