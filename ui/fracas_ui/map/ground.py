"""What lies under the tokens: the floor or its picture, the grid, the walls and the lit squares."""

from contextlib import suppress

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fracas.core.grid import Map, Square, ring
from fracas.errors import BadInputError
from fracas.narration.map_view import MapView
from fracas_ui.map.squares import CELL, outline, runs
from fracas_ui.platform import theme
from fracas_ui.platform.picture import decoded
from fracas_ui.widgets.painting import faded

_LIGHT = ((0.13, 0.7), (0.045, 0.35), (0, 0.2))
"""The strength of the fill and of the edge round what one walk reaches, two and three."""
_FINEST_GRID = 5  # pixels


def hairline(colour: QColor | str, pixels: float = 1) -> QPen:
    """A pen that is as wide at any zoom."""
    pen = QPen(QColor(colour), pixels)
    pen.setCosmetic(True)
    return pen


def floor_of(grid: Map) -> QRectF:
    return QRectF(0, 0, grid.width * CELL, grid.height * CELL)


def wash(painter: QPainter, squares: list[Square] | tuple[Square, ...], fill: QColor, edge: QPen | None = None) -> None:
    """Tint some squares, and draw round them."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRects(list(runs(squares)))
    if edge:
        painter.setPen(edge)
        painter.drawLines(outline(squares))
    painter.restore()


def paint(painter: QPainter, view: MapView, light: str) -> None:
    """`light` is the colour of whoever has the turn."""
    colours, grid, floor = theme.colours(), view.grid, floor_of(view.grid)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(floor, QColor(colours.base))
    if view.picture:
        _picture(painter, view)
    if painter.worldTransform().m11() * CELL >= _FINEST_GRID:
        painter.setPen(hairline(faded("#000000", 0.28) if view.picture else faded(colours.border, 0.6)))
        painter.drawLines([QLineF(x * CELL, 0, x * CELL, floor.height()) for x in range(1, grid.width)])
        painter.drawLines([QLineF(0, y * CELL, floor.width(), y * CELL) for y in range(1, grid.height)])
    _light(painter, view, light)
    if view.picture:
        wash(painter, grid.walls, faded("#10141c", 0.55), hairline(faded("#ffffff", 0.6)))
    else:
        wash(painter, grid.walls, faded(colours.muted, 0.62))
    painter.setPen(hairline(colours.border))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(floor)


def _light(painter: QPainter, view: MapView, colour: str) -> None:
    """Somebody's square is lit with its neighbours, so that the light has no holes."""
    for walks, (fill, edge) in enumerate(_LIGHT[: max((needed for _, needed in view.lit), default=0)], 1):
        lit = {square for square, needed in view.lit if needed <= walks}
        lit.update(
            [each.at for each in view.tokens if each.has_turn or sum(map(lit.__contains__, ring(each.at, 1))) > 3]
        )
        boost = 1.4 if view.picture else 1
        wash(painter, list(lit), faded(colour, fill * boost), hairline(faded(colour, edge * boost), boost))


def _picture(painter: QPainter, view: MapView) -> None:
    with suppress(BadInputError):  # a map plays without its picture
        picture, width = decoded(view.picture), (view.grid.picture_width or view.grid.width) * CELL
        painter.save()
        painter.setClipRect(floor_of(view.grid), Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        image = picture.at_least(width * painter.deviceTransform().m11())
        height = width * picture.height_per_width
        if 0 < floor_of(view.grid).height() - height < CELL:  # the rest of the last row takes the colour of its edge
            edge = image.copy(0, image.height() - 1, image.width(), 1)
            tint = edge.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
            painter.fillRect(QRectF(0, height - 1, width, CELL + 1), tint)
        painter.drawImage(QRectF(0, 0, width, height), image)
        painter.restore()
