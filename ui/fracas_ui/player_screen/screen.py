"""A second window, for a TV or a projector. It is handed projections, and can reach nothing else."""

from msgspec import Struct, field
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from fracas.games import GAMES
from fracas.narration.projection import Projection
from fracas_ui.games import views_of
from fracas_ui.games.base import Scene
from fracas_ui.platform import theme
from fracas_ui.player_screen import banner, cards, grid, notes, stage
from fracas_ui.player_screen.canvas import CENTRE, GAP, HUGE, Canvas, after, below, bottom, inset, left, top
from fracas_ui.player_screen.sights import Sights
from fracas_ui.widgets.motion import Motion

WIDTH, HEIGHT = 1280, 720
"""The least room that it is laid out in. Everything is scaled from this, so it never scrolls."""
_COLUMN = 430


class Layout(Struct):
    """Where each part goes. One that is not shown has no room."""

    banner: QRectF
    stage: QRectF
    notes: QRectF = field(default_factory=QRectF)
    gauges: QRectF = field(default_factory=QRectF)
    scene: QRectF = field(default_factory=QRectF)
    cards: list[grid.Card] = field(default_factory=list)


def lay_out(shown: Projection, room: QRectF, has_scene: bool) -> Layout:
    room = inset(room, GAP, GAP)
    if has_scene and shown.aside.has_health:
        scene = left(room, min(room.height(), room.width() * 0.58))
        column = after(room, scene.width() + GAP)
        layout = Layout(top(column, banner.HEIGHT), QRectF(), scene=scene)
        column = below(column, banner.HEIGHT + GAP)
    else:
        layout = Layout(top(room, banner.HEIGHT), QRectF())
        room = below(room, banner.HEIGHT + GAP)
        main, column = left(room, room.width() - _COLUMN - GAP), after(room, room.width() - _COLUMN)
        layout.scene, layout.cards = (main, []) if has_scene else (QRectF(), grid.cards(shown.fight, main))
    layout.stage, column = top(column, stage.HEIGHT), below(column, stage.HEIGHT + GAP)
    if shown.aside.gauges:
        layout.gauges = bottom(column, notes.GAUGES_HEIGHT)
        column.setBottom(layout.gauges.top() - GAP / 2)
    if has_scene and not shown.aside.has_health:
        layout.cards = grid.cards(shown.fight, column)
    else:
        layout.notes = column
    return layout


class PlayerScreen(QWidget):
    closed = Signal()
    placed = Signal()  # it was moved or resized

    def __init__(self) -> None:
        super().__init__()  # a child window would stay on top of the GM's, and be minimised with it
        self.setWindowTitle("Fracas: player screen (double-click to fill the screen)")
        self.setAccessibleName("Player screen")
        self.shown: Projection | None = None
        self.scene: Scene | None = None
        self.sights: Sights | None = None
        self.layout_now: Layout | None = None
        self._motion = Motion(self, 450)
        self.setMinimumSize(WIDTH // 4, HEIGHT // 4)
        self.resize(1120, 630)

    def present(self, shown: Projection | None) -> None:
        """Show a projection or, with None, nothing at all."""
        before, self.shown = self.shown, shown
        if _scene_kind(before) != _scene_kind(shown):
            self._change_scene()
        elif self.scene:
            self.scene.refresh()
        if shown and self.scene and self.scene.show_aim:
            self.scene.show_aim(shown.aim)
        if before and shown and shown.moment != before.moment:
            self._motion.play()
        self.setAccessibleDescription(_described(shown) if shown else "")
        self._lay_out()
        self.update()

    def _change_scene(self) -> None:
        if self.scene:
            self.scene.widget.hide()
            self.scene.widget.deleteLater()
        self.scene = self.sights = None
        if self.shown and self.shown.fight.scene:
            self.scene = views_of(GAMES[self.shown.system]).scene(self._scene_view)
        if self.scene:
            self.scene.widget.setParent(self)
            self.scene.widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.scene.widget.setMinimumSize(1, 1)
            self.sights = Sights(self.scene.widget, self.scene.locate) if self.scene.locate else None
            self.scene.widget.show()

    def _scene_view(self) -> object:
        return self.shown and self.shown.fight.scene

    @property
    def _scale(self) -> float:
        return min(self.width() / WIDTH, self.height() / HEIGHT)

    @property
    def _room(self) -> QRectF:
        return QRectF(0, 0, self.width() / self._scale, self.height() / self._scale)

    def _lay_out(self) -> None:
        self.layout_now = lay_out(self.shown, self._room, self.scene is not None) if self.shown else None
        if self.scene and self.layout_now:
            to_window = QTransform.fromScale(self._scale, self._scale)
            self.scene.widget.setGeometry(to_window.mapRect(self.layout_now.scene).toRect())
        if self.scene and self.sights and self.shown:
            self.sights.aim = self.shown.aim
            self.sights.setGeometry(self.scene.widget.rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown, layout = self.shown, self.layout_now
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            painter.scale(self._scale, self._scale)
            if not (shown and layout):
                night = theme.named("dark")
                painter.fillRect(self._room, QColor(night.window))
                Canvas(painter, {}).write(self._room, "Fracas", HUGE, night.border, bold=True, align=CENTRE)
                return
            views = views_of(GAMES[shown.system])
            badges = {
                (each.side, name): views.badge(each.place, each.colour)
                for each in reversed(shown.fight.fighters)
                for name in ("", each.name)
            }
            canvas = Canvas(painter, badges)
            banner.paint(canvas, layout.banner, shown)
            stage.paint(canvas, layout.stage, shown, self._motion.progress)
            cards.paint(canvas, layout.cards, shown)
            if layout.notes.isValid():
                notes.paint(canvas, layout.notes, shown)
            if layout.gauges.isValid():
                notes.paint_gauges(canvas, layout.gauges, shown.aside.gauges)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self.placed.emit()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.placed.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _fill_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._fill_screen()


def _scene_kind(shown: Projection | None) -> tuple[str, type] | None:
    return (shown.system, type(shown.fight.scene)) if shown and shown.fight.scene else None


def _described(shown: Projection) -> str:
    """What a screen reader says of it."""
    small, large, _ = banner.heading(shown)
    fighters = (
        ", ".join(filter(None, (each.name, each.health, *map(cards.condition_text, each.conditions))))
        for each in shown.fight.fighters
    )
    return ". ".join([f"{small}: {large}", *([shown.moment.text] if shown.moment else []), *fighters])
