"""What is drawn over the GM's map while something is being aimed, dragged or painted."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPolygonF
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from fracas.core.grid import Square
from fracas.gameplay.routes import Route
from fracas_ui.map.canvas import MapCanvas
from fracas_ui.map.ground import hairline, wash
from fracas_ui.map.name_places import NamePlaces
from fracas_ui.map.squares import CELL, box, centre
from fracas_ui.platform import theme
from fracas_ui.widgets.motion import paint_pill, pill_size
from fracas_ui.widgets.painting import faded, sized


class Tag(Struct, frozen=True):
    """A few words over a square. `tone` names a colour of the theme."""

    square: Square
    text: str
    tone: str = "accent"


class Overlay(Struct, frozen=True):
    squares: tuple[Square, ...] = ()  # an area, or a stroke of the wall brush
    tone: str = "danger"  # of the squares
    route: Route | None = None
    shot: tuple[Square, Square] | None = None
    tags: tuple[Tag, ...] = ()

    def __str__(self) -> str:
        return ", ".join(each.text for each in self.tags)


def colour_of(tone: str) -> str:
    return str(getattr(theme.colours(), tone))


class Underlay(QGraphicsRectItem):
    """The part of an overlay that goes under the tokens."""

    def __init__(self, overlay: Callable[[], Overlay]) -> None:
        super().__init__()
        self._overlay = overlay
        self.setZValue(-1)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        overlay = self._overlay()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        colour, halo = colour_of(overlay.tone), faded(theme.colours().base, 0.8)  # to stand out from any picture
        if overlay.squares:
            wash(painter, overlay.squares, faded(theme.colours().base, 0.25), hairline(halo, 4))
            wash(painter, overlay.squares, faded(colour, 0.22), hairline(colour, 2))
        if overlay.shot:
            line = QLineF(centre(overlay.shot[0]), centre(overlay.shot[1]))
            pen = hairline(theme.colours().danger, max(1.5, painter.worldTransform().m11() * CELL / 14))
            pen.setStyle(Qt.PenStyle.DashLine)
            for each in (hairline(halo, pen.widthF() + 2), pen):
                painter.setPen(each)
                painter.drawLine(line)
        if overlay.route and overlay.route.way:
            _route(painter, overlay.route)


def paint(painter: QPainter, canvas: MapCanvas, overlay: Overlay, cursor: Square | None, band: QRectF | None) -> None:
    """What goes over the tokens. The painter is in the scene's units."""
    colours = theme.colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(hairline(colours.accent, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if cursor:
        painter.drawRect(box(cursor))
    if band:
        painter.setPen(hairline(colours.accent))
        painter.setBrush(faded(colours.accent, 0.12))
        painter.drawRect(band)
    painter.resetTransform()
    for tag, middle in tag_places(canvas, overlay.tags):
        paint_pill(painter, middle, tag.text, colour_of(tag.tone), tag_font(canvas))


def tag_places(canvas: MapCanvas, tags: Sequence[Tag]) -> Iterator[tuple[Tag, QPointF]]:
    """The middle of each in the viewport.

    Several that are too large for their squares stand beside them, and one that finds no room is left out.
    """
    places = None
    if canvas.view and are_crowded(canvas, tags):
        places = NamePlaces(canvas.view.grid, (each.at for each in canvas.view.tokens if not each.fighter.out))
    for tag in tags:
        if places is None:
            square, lift = QRectF(canvas.rect_of(tag.square)), 0.1 if len(tag.text) < 6 else 1
            yield tag, QPointF(square.center().x(), square.top() - canvas.text_size() * lift)
            continue
        size = pill_size(tag.text, tag_font(canvas)) / canvas.cell
        if middle := places.take(tag.square, size.width(), size.height()):
            yield tag, canvas.viewportTransform().map(middle * CELL)


def are_crowded(canvas: MapCanvas, tags: Sequence[Tag]) -> bool:
    return len(tags) > 1 and max(pill_size(each.text, tag_font(canvas)).width() for each in tags) > canvas.cell


def tag_font(canvas: MapCanvas) -> QFont:
    return sized(canvas.font(), theme.SMALL, bold=True)


def _route(painter: QPainter, route: Route) -> None:
    """A line along the way, with a dot where each walk begins and ends."""
    colour = colour_of("accent" if route.allowed and not route.trap else "warning")
    points, pen = [centre(square) for square in route.way], hairline(colour, 3)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.drawPolyline(QPolygonF(points))
    painter.setBrush(QColor(colour))
    for stop in (route.way[0], *(walk.to for walk in route.walks[:-1]), route.way[-1]):
        painter.drawEllipse(centre(stop), CELL * 0.09, CELL * 0.09)
