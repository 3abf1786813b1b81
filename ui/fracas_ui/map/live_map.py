"""The GM's map. Clicks, drags and keys become commands and selections; it holds no rule."""

from functools import partial
from typing import Literal, cast

from msgspec import Struct, field
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from fracas.core.grid import Square
from fracas.core.map_commands import Place, SetWalls
from fracas.core.skirmish import AnySkirmish
from fracas.core.turn_commands import Enter
from fracas.ids import NOBODY, Id
from fracas.narration.fight_view import FighterView
from fracas.narration.map_view import gm_map
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.map import overlay
from fracas_ui.map.canvas import MapCanvas
from fracas_ui.map.overlay import Overlay
from fracas_ui.map.pointing import Pointing
from fracas_ui.map.spoken import SpokenTokens, said_of
from fracas_ui.map.squares import between, box, centre, square_at
from fracas_ui.models.health_changes import HealthChanges
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.motion import Motion, paint_hp_change
from fracas_ui.widgets.notice import Notice
from fracas_ui.widgets.plain import tip

Tool = Literal["play", "wall", "erase"]
Key = Qt.Key
Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier
ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
ZOOM_STEP = 1.25


class _Gesture(Struct):
    """From a press of a button to its release."""

    button: Button
    start: QPointF  # in the viewport
    last: QPointF
    square: Square
    who: Id = NOBODY  # the token that was pressed
    dragging: bool = False
    stroke: dict[Square, None] = field(default_factory=dict)


class LiveMap(MapCanvas):
    mode_changed = Signal()  # the tool, or else what a click would do
    menu_wanted = Signal(object, QPoint)  # a square where nobody stands, and where to show its menu

    def __init__(self, context: EncounterContext) -> None:
        self.context = context
        super().__init__(self._badge)
        self.tool: Tool = "play"
        self.pointer: Square | None = None
        self.by_keys = False  # the pointer is the keyboard's, and is drawn
        self.overlay = Overlay()
        self._gesture: _Gesture | None = None
        self._suggested: Square | None = None
        self._by_hand = False  # Shift is held
        self._followed = NOBODY  # whose turn was last brought into sight
        self._changes = HealthChanges(context)
        self._hits: dict[Square, int] = {}
        self._motion = Motion(self.viewport(), 900)
        self.spoken = SpokenTokens(self)
        self._underlay = overlay.Underlay(lambda: self.overlay)
        self.scene().addItem(self._underlay)
        self.setMouseTracking(True)
        self.setAcceptDrops(False)  # a dropped file is the window's
        self.setAccessibleDescription("The arrows move a pointer. Space walks there, or picks whoever is there.")
        self.pointing = Pointing(self.fight, context.selection)
        context.fight_changed.connect(self._follow_fight)
        context.selector.changed.connect(self._follow_selection)
        context.selector.caught_changed.connect(self._follow_selection)
        context.pending_changed.connect(self._follow_pending)
        self._follow_fight()

    @property
    def fight(self) -> AnySkirmish:
        return cast(AnySkirmish, self.context.fight)

    def _badge(self, fighter: FighterView) -> Badge:
        return self.context.side_badge(fighter.side)

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor if tool == "play" else Qt.CursorShape.CrossCursor)
        self._preview()
        self.mode_changed.emit()

    # Keeping up.

    def _follow_fight(self) -> None:
        fight, changes = self.fight, self._changes.take()
        if hits := {each.at: changes[each.id] for each in fight.fighters if each.at and each.id in changes}:
            self._hits = hits
            self._motion.play()
            self.pointer = self.pointer if self.by_keys else None  # or the next shot's odds would cover the damage
        if fight.turn != self.pointing.fight.turn and self.by_keys:
            self.pointer, self.by_keys = None, False
        self._gesture, self.pointing = None, Pointing(fight, self.context.selection)
        self.show_view(gm_map(fight, self.context.controller.encounter.pictures), self.pointing.rings)
        self._preview()
        if (holder := fight.find(fight.turn)) and holder.at and holder.id != self._followed:
            self._followed = holder.id
            self.ensureVisible(box(holder.at), self.cell, self.cell)

    def _follow_pending(self) -> None:
        """Catch up with whoever was selected while the card waited."""
        selection = self.context.selection
        if selection is not self.pointing.selection and selection.fight is self.pointing.fight is self.fight:
            self._follow_selection()

    def _follow_selection(self) -> None:
        if self.context.controller.pending and self.pointing.selection.ready:
            return  # what waits for its dice is aimed already, and a click only opens a sheet
        self.pointing, self._suggested = Pointing(self.fight, self.context.selection), None
        self._preview()
        self.mode_changed.emit()

    def suggest(self, square: Square) -> None:
        """Show the walk to a square, until the fight or the selection changes."""
        self._suggested = square
        self._preview()

    def _preview(self) -> None:
        """Show what the pointer, or the gesture under way, would do."""
        pointing, square, gesture, grid = self.pointing, self.pointer, self._gesture, self.fight.map
        self.overlay, rings = Overlay(), pointing.rings
        if grid is None:
            return
        if self.tool != "play":
            squares = gesture.stroke if gesture else filter(None, [square])
            self.overlay = Overlay(tuple(filter(grid.holds, squares)), "text" if self.tool == "wall" else "danger")
        elif gesture and gesture.dragging and gesture.who and square:
            self.overlay = pointing.dragged(gesture.who, square, self._by_hand) if grid.holds(square) else Overlay()
        elif square and grid.holds(square) and not (self.context.controller.pending or (gesture and gesture.dragging)):
            self.overlay, rings = pointing.over(square, walking=self.by_keys)
        elif self._suggested:
            self.overlay = pointing.over(self._suggested, walking=True)[0]
        else:
            self.overlay = pointing.at_rest
        self.show_rings(rings)
        self.show_names(not overlay.are_crowded(self, self.overlay.tags))
        self.viewport().update()

    def _point_at(self, square: Square | None, *, by_keys: bool = False) -> None:
        if (square, by_keys) != (self.pointer, self.by_keys):
            self.pointer, self.by_keys = square, by_keys
            self._preview()

    def redraw(self) -> None:
        super().redraw()
        self._underlay.setRect(self.sceneRect())
        self.spoken.follow()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.spoken.follow()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        overlay.paint(painter, self, self.overlay, self.pointer if self.by_keys else None, self._band())
        for square, change in self._hits.items() if self._motion.progress < 1 else ():
            paint_hp_change(painter, QPointF(self.rect_of(square).center()), change, self._motion.progress, self.font())
        painter.restore()

    def _band(self) -> QRectF | None:
        gesture = self._gesture
        if not (gesture and gesture.dragging and gesture.button == Button.LeftButton) or gesture.who or gesture.stroke:
            return None
        return QRectF(self._in_scene(gesture.start), self._in_scene(gesture.last)).normalized()

    # What a click, a drop or a key does.

    def act(self, square: Square, modifiers: Modifier = Modifier.NoModifier) -> None:
        """A click on a square, or Space."""
        context, pointing, who = self.context, self.pointing, self.pointing.who(square)
        busy = context.controller.pending or context.selection.looking_back
        if self.tool != "play":
            self._paint_walls([square])
        elif who and not who.reserve and modifiers & (Modifier.ControlModifier | Modifier.ShiftModifier):
            context.selector.toggle(who.id)
        elif pointing.aims_at(square) and not busy:
            self._aim(square)
        elif pointing.walker and (pointing.walks_on_a_click or self.by_keys) and not (busy or (who and not who.out)):
            context.do(*pointing.dropped(self.fight.turn, square, by_hand=False))
        elif who and who.reserve:
            bring = ("Bring it in", partial(context.do, Enter(targets=(who.id,))))
            context.notice_posted.emit(Notice(f"{who.name} is in reserve.", (bring,)))
        elif busy or (pointing.area and who):
            context.selector.choose([who.id] if who else [])
        elif who:
            context.selector.pick(who.id)
        else:
            context.selector.release()

    def _aim(self, square: Square) -> None:
        assert self.pointing.area
        if self.fight.map and self.fight.map.holds(square):
            sweep = self.pointing.area.at(square)
            if sweep.caught:
                first = min(sweep.caught, key=lambda each: each.friend)
                self.context.selector.aim_area(square, first.who)
            else:
                self.context.notice_posted.emit(Notice(sweep.refusal or "Nobody is in that area.", problem=True))

    def _paint_walls(self, squares: list[Square]) -> None:
        """The brush passes over whoever stands in its way."""
        grid = self.fight.map
        if grid and self.tool == "wall":
            if built := tuple([each for each in squares if grid.is_floor(each) and not self.pointing.who(each)]):
                self.context.do(SetWalls(build=built))
        elif grid and (erased := tuple([each for each in squares if each in grid.solid])):
            self.context.do(SetWalls(erase=erased))

    def place_selected(self, square: Square) -> None:
        if fighter := self.context.selection.fighter:
            self.context.do(Place(target=fighter.id, at=square))

    # The mouse.

    def _in_scene(self, point: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        square, left = square_at(self._in_scene(point)), event.button() == Button.LeftButton
        who = self.pointing.who(square) if left and self.tool == "play" else None
        stroke = {square: None} if left and self.tool != "play" else {}
        self._gesture = _Gesture(event.button(), point, point, square, who.id if who else NOBODY, stroke=stroke)
        self.pointer, self.by_keys = square, False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self._gesture and self._gesture.who and not self.pointing.area:
            who, self._gesture = self._gesture.who, None
            self.context.edit_requested.emit(who)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, gesture = event.position(), self._gesture
        square, by_hand = square_at(self._in_scene(point)), bool(event.modifiers() & Modifier.ShiftModifier)
        if gesture:
            if not gesture.dragging and (point - gesture.start).manhattanLength() >= QApplication.startDragDistance():
                gesture.dragging, self.pointer = True, None
            if gesture.button != Button.LeftButton:
                self.pan(point - gesture.last)
            elif gesture.stroke:
                gesture.stroke |= dict.fromkeys(between(square_at(self._in_scene(gesture.last)), square))
            elif gesture.dragging and gesture.who:
                self.carry(gesture.who, self._in_scene(point))
            gesture.last = point
            self.viewport().update()
        if by_hand != self._by_hand:
            self._by_hand, self.pointer = by_hand, None
        self._point_at(square)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, band, square = self._gesture, self._band(), square_at(self._in_scene(event.position()))
        self._drop_gesture()
        if gesture is None:
            return
        if gesture.button != Button.LeftButton:
            if gesture.button == Button.RightButton and not gesture.dragging:
                self._menu(square, event.globalPosition().toPoint())
        elif gesture.stroke:
            self._paint_walls(list(gesture.stroke))
        elif square == gesture.square:
            self.act(square, event.modifiers())
        elif gesture.who:
            self.context.do(
                *self.pointing.dropped(gesture.who, square, bool(event.modifiers() & Modifier.ShiftModifier))
            )
        elif band:
            inside = [each for each in self.fight.order if each.at and band.contains(centre(each.at))]
            self.context.selector.choose(each.id for each in inside if not each.out)

    def _drop_gesture(self) -> None:
        carried, self._gesture = self._gesture and self._gesture.dragging and self._gesture.who, None
        if carried:
            self.redraw()
        self._preview()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The right button may be panning, so its menu waits for the release."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard and (square := self._start()):
            self._menu(square, self.viewport().mapToGlobal(self.rect_of(square).center()))

    def _menu(self, square: Square, point: QPoint) -> None:
        if (who := self.pointing.who(square)) and not who.reserve:
            self.context.menu_requested.emit(who.id, point)
        elif self.fight.map and self.fight.map.is_floor(square):
            self.menu_wanted.emit(square, point)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. A touchpad pans, and zooms with Ctrl."""
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.modifiers() & Modifier.ControlModifier:
            self.pan(QPointF(event.pixelDelta()))
        elif turned := event.angleDelta().y():
            self.zoom(ZOOM_STEP ** (turned / 120), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and not self.by_keys:
            self._point_at(None)
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.view:
            words = said_of(self.view, square_at(self._in_scene(QPointF(event.pos()))))
            QToolTip.showText(event.globalPos(), tip("\n".join(words)), self)
            return True
        return super().viewportEvent(event)

    # The keyboard.

    def _start(self) -> Square | None:
        """The keyboard's square, which begins on whoever is selected or has the turn."""
        fighter = self.fight.find(self.context.selection.focus or self.fight.turn)
        return self.pointer if self.by_keys else (fighter and fighter.at) or (0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, square, shift = Key(event.key()), self._start(), event.modifiers() & Modifier.ShiftModifier
        # Enter is the card's, but for a square that the arrows have just led to.
        enters = self.by_keys and key in (Key.Key_Return, Key.Key_Enter) and not self.context.controller.pending
        if not (self.view and square):
            event.ignore()
        elif key in ARROWS:
            self._step(square, *ARROWS[key], painting=bool(shift))
        elif key == Key.Key_Space and shift:
            self.place_selected(square)
        elif key == Key.Key_Space or enters:
            self.act(square, event.modifiers())
            if self.tool == "play":
                self._point_at(None)
        elif key in (Key.Key_PageUp, Key.Key_PageDown):
            self.zoom(ZOOM_STEP if key == Key.Key_PageUp else 1 / ZOOM_STEP)
        elif key == Key.Key_Home:
            self.fit()
        elif key == Key.Key_Escape and (self._gesture or self.by_keys or self.tool != "play"):
            self._drop_gesture()
            self._point_at(None)
            self.use("play")
        else:
            event.ignore()

    def _step(self, start: Square, dx: int, dy: int, *, painting: bool) -> None:
        square = start[0] + dx, start[1] + dy
        if self.view and self.view.grid.holds(square):
            if painting and self.tool != "play":
                self._paint_walls([start, square])
            self._point_at(square, by_keys=True)
            self.ensureVisible(box(square), self.cell, self.cell)
            words = filter(None, (f"{square[0]}, {square[1]}", *said_of(self.view, square), str(self.overlay)))
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, ". ".join(words)))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.by_keys and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._point_at(None)
