"""A view that draws a `MapView` and nothing else, so that it can be trusted with the player screen."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping

from msgspec import Struct
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsPixmapItem, QGraphicsScene, QGraphicsView

from fracas.core.grid import Square
from fracas.core.sheets import stem
from fracas.grammar import plural
from fracas.ids import Id
from fracas.narration.fight_view import FighterView
from fracas.narration.map_view import MapView, TokenView
from fracas.narration.shorten import brief, call_name, mark, token_letters
from fracas_ui.map import ground, sprites
from fracas_ui.map.name_places import NamePlaces
from fracas_ui.map.sprites import Look, Ring, Scale
from fracas_ui.map.squares import CELL, box, centre
from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Badge

SMALLEST_CELL, LARGEST_CELL = 2, 160
_NAMED_CELL = 16  # names are drawn from so many pixels to a square
_MARGIN = 6  # pixels
_CROWD = 5


class Sprite(Struct, frozen=True):
    key: Hashable
    pixmap: QPixmap
    middle: QPointF


class MapCanvas(QGraphicsView):
    """Everything in the scene is a finished picture, and the ground is cached, so a frame costs a few copies."""

    def __init__(self, side_badge: Callable[[FighterView], Badge]) -> None:
        super().__init__()
        self._side_badge = side_badge
        self.view: MapView | None = None
        self.rings: Mapping[Id, Ring] = {}
        self.cell = 32
        self.named = True
        self.framed: QRectF | None = None  # what is kept fitted to the view; None after a zoom
        self._items: dict[Hashable, QGraphicsPixmapItem] = {}
        self._letters: dict[str, str] = {}
        self._ground: object = None  # what the cached ground was drawn from
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setInteractive(False)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self._set_scroll_bars(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_view(self, view: MapView | None, rings: Mapping[Id, Ring] | None = None) -> None:
        self.view, self.rings = view, rings or {}
        if view and ground.floor_of(view.grid) != self.sceneRect():
            self.setSceneRect(ground.floor_of(view.grid))
            self.fit()
        else:
            self.redraw()

    def show_rings(self, rings: Mapping[Id, Ring]) -> None:
        old, self.rings = self.rings, rings
        for token in self.view.tokens if self.view and rings != old else ():
            if rings.get(token.fighter.id) != old.get(token.fighter.id):
                self._items[token.fighter.id].setPixmap(sprites.token(self.look_of(token), self.scale_now))

    def show_names(self, named: bool) -> None:
        if named != self.named:
            self.named = named
            self.redraw()

    def carry(self, who: Id, to: QPointF) -> None:
        """Draw a token at a point of the scene, over everything, until the next redraw."""
        self._items[who].setPos(to)
        self._items[who].setZValue(len(self._items))

    # Pan, zoom and fit.

    def fit(self, part: QRectF | None = None) -> None:
        """Show the whole map or a part of it, and keep it so as the view changes size."""
        self.framed = part = part or self.sceneRect()
        self._set_scroll_bars(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._set_cell(self.fitting(part))
        self.centerOn(part.center())

    def fitting(self, part: QRectF) -> int:
        """The pixels to a square at which a part of the map fills the view."""
        across, down = self.width() - 2 * _MARGIN, self.height() - 2 * _MARGIN
        return int(CELL * min(across / max(part.width(), CELL), down / max(part.height(), CELL)))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """`about` is the point of the viewport that stays still; by default, its middle."""
        cell = round(self.cell * factor)
        cell += 0 if cell != self.cell else 1 if factor > 1 else -1
        if cell <= self.fitting(self.sceneRect()):
            self.fit()
            return
        point = about.toPoint() if about else self.viewport().rect().center()
        anchor, self.framed = self.mapToScene(point), None
        self._set_scroll_bars(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._set_cell(cell)
        self.pan(QPointF(point - self.mapFromScene(anchor)))

    def pan(self, by: QPointF) -> None:
        for bar, pixels in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() - round(pixels))

    def _set_scroll_bars(self, policy: Qt.ScrollBarPolicy) -> None:
        self.setHorizontalScrollBarPolicy(policy)
        self.setVerticalScrollBarPolicy(policy)

    def _set_cell(self, cell: int) -> None:
        self.cell = min(max(cell, SMALLEST_CELL), LARGEST_CELL)
        self.setTransform(QTransform.fromScale(self.cell / CELL, self.cell / CELL))
        self.redraw()

    def rect_of(self, square: Square) -> QRect:
        """Where a square is in the viewport."""
        return self.viewportTransform().mapRect(box(square)).toRect()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.framed is not None:
            self._set_cell(self.fitting(self.framed))
            self.centerOn(self.framed.center())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.redraw()

    # Drawing.

    def text_size(self) -> int:
        """Of names, in pixels."""
        return round(self.fontInfo().pixelSize() * theme.SMALL)

    @property
    def scale_now(self) -> Scale:
        return Scale(self.cell, self.text_size(), self.devicePixelRatioF(), theme.colours().name)

    def redraw(self) -> None:
        view, old, self._items = self.view, self._items, {}
        tokens = view.tokens if view else ()
        self._letters = token_letters(
            view.present if view else (),
            (each.fighter.name for each in tokens if each.reserve),
        )
        for depth, sprite in enumerate(self._sprites(view) if view else ()):
            item = self._items[sprite.key] = old.pop(sprite.key) if sprite.key in old else self._new_item()
            size = sprite.pixmap.deviceIndependentSize()
            item.setPixmap(sprite.pixmap)
            item.setOffset(-round(size.width() / 2), -round(size.height() / 2))
            item.setPos(sprite.middle)
            item.setZValue(depth)
        for item in old.values():
            self.scene().removeItem(item)
        drawn = view and (view.grid, view.lit, view.picture, self._light(view), self.scale_now)
        if drawn != self._ground:
            self._ground = drawn
            self.resetCachedContent()
        self.viewport().update()

    def _new_item(self) -> QGraphicsPixmapItem:
        item = QGraphicsPixmapItem()
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.scene().addItem(item)
        return item

    def look_of(self, token: TokenView) -> Look:
        fighter, side = token.fighter, self._side_badge(token.fighter)
        conditions = ("spark" if each.own else theme.icon_for(each.name, "tag") for each in fighter.conditions)
        return Look(
            badge=Badge(side.colour, side.shape, mark(fighter.name, self._letters)),
            share=None if fighter.level is None else fighter.share,
            out=fighter.out,
            faint=fighter.hidden or token.reserve,
            turn=token.has_turn and not fighter.out,
            icons=(*(["unseen"] if fighter.hidden or token.reserve else []), *conditions),
            ring=self.rings.get(fighter.id, ""),
        )

    def _sprites(self, view: MapView) -> Iterator[Sprite]:
        """From the bottom up."""
        scale, colours = self.scale_now, theme.colours()
        for number, each in enumerate(view.markers):
            pixmap = sprites.thing("map-marker", colours.warning, 0.74, each.hidden, scale)
            yield Sprite(("marker", number), pixmap, centre(each.at))
        for token in sorted(view.tokens, key=_height):
            yield Sprite(token.fighter.id, sprites.token(self.look_of(token), scale), centre(token.at))
        for number, each in enumerate(view.weapons):
            corner = centre(each.at) + QPointF(-0.3, -0.3) * CELL
            yield Sprite(("weapon", number), sprites.thing("sword", colours.text, 0.5, False, scale), corner)
        if self.named and self.cell >= _NAMED_CELL:
            yield from self._names(view, scale)

    def _names(self, view: MapView, scale: Scale) -> Iterator[Sprite]:
        """Whoever has the turn is served first, and the numbered last. A crowd of one kind is named once."""
        colours, things = theme.colours(), (*view.markers, *view.weapons)
        places = NamePlaces(view.grid, [*(each.at for each in view.tokens), *(each.at for each in things)])
        standing = [each for each in view.tokens if not each.fighter.out]
        standing.sort(key=lambda each: (not each.has_turn, each.fighter.name[-1].isdecimal()))
        kinds, told = Counter(stem(each.fighter.name) for each in standing), set[str]()
        ours = {each.fighter.name for each in view.tokens if each.fighter.own}

        def placed(square: Square, name: str, bold: bool, colour: str) -> Sprite | None:
            for text in dict.fromkeys((brief(name), call_name(name, friend=name in ours))):
                width, height = sprites.name_size(text, bold, scale)
                if middle := places.take(square, width / self.cell, height / self.cell):
                    return Sprite(
                        ("name", square, name, colour), sprites.name(text, bold, colour, scale), middle * CELL
                    )
            return None

        for token in standing:
            kind = stem(token.fighter.name)
            name = plural(kind) if kinds[kind] >= _CROWD and not token.has_turn else token.fighter.name
            if name not in told and (sprite := placed(token.at, name, token.has_turn, colours.text)):
                told.add(name)
                yield sprite
        fallen = [each for each in view.tokens if each.fighter.out]
        lying = {each.at for each in fallen} - {each.at for each in standing}  # a thing's name would read as theirs
        friends = [(each.at, each.fighter.name) for each in fallen if each.fighter.own and each.at in lying]
        for square, name in dict.fromkeys(
            [*friends, *((each.at, each.name) for each in things if each.at not in lying)]
        ):
            if sprite := placed(square, name, False, colours.muted):
                yield sprite

    def _light(self, view: MapView) -> str:
        return next((self._side_badge(each.fighter).colour for each in view.tokens if each.has_turn), "")

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(QRectF(rect).adjusted(-CELL, -CELL, CELL, CELL), QColor(theme.colours().window))
        if self.view:
            ground.paint(painter, self.view, self._light(self.view))


def _height(token: TokenView) -> tuple[bool, bool, bool]:
    """On one square the standing cover the fallen, and a fallen friend covers a fallen foe."""
    standing = not token.fighter.out
    return standing, standing and token.has_turn, token.fighter.own
