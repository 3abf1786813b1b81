"""The map on the player screen. Nobody can pan it there, so on a large map it keeps to where the fight is."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt

from fracas.core.grid import Square
from fracas.ids import Id
from fracas.narration.fight_view import FighterView
from fracas.narration.map_view import MapView
from fracas_ui.map.canvas import MapCanvas
from fracas_ui.map.overlay import Overlay, Underlay
from fracas_ui.map.squares import CELL, box
from fracas_ui.widgets.badge import Badge

_COLUMNS, _ROWS = 24, 17
"""How many squares can be told apart from across a room."""
_AROUND = 3 * CELL


class PlayersMap(MapCanvas):
    def __init__(self, view: Callable[[], MapView], side_badge: Callable[[FighterView], Badge]) -> None:
        super().__init__(side_badge)
        self._view_now = view
        self.overlay = Overlay()
        self._underlay = Underlay(lambda: self.overlay)
        self.scene().addItem(self._underlay)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.refresh()

    def text_size(self) -> int:
        return max(8, round(self.height() / 34))

    def locate(self, who: Id) -> QRect:
        tokens = self.view.tokens if self.view else ()
        return next((self.rect_of(each.at) for each in tokens if each.fighter.id == who), QRect())

    def show_area(self, squares: tuple[Square, ...]) -> None:
        self.overlay = Overlay(squares)
        self.viewport().update()

    def refresh(self) -> None:
        view = self._view_now()
        self.show_view(view)
        self._underlay.setRect(self.sceneRect())
        fight, whole = QRectF(), self.sceneRect()
        for token in view.tokens:
            fight |= QRectF() if token.fighter.out else box(token.at)
        if fight.isNull() or (self.framed and self.framed != whole and self.framed.contains(fight)):
            return  # it moves only when somebody would leave it
        width = min(whole.width(), max(_COLUMNS * CELL, fight.width() + 2 * _AROUND))
        height = min(whole.height(), max(_ROWS * CELL, fight.height() + 2 * _AROUND))
        left = min(max(0, fight.center().x() - width / 2), whole.width() - width)
        top = min(max(0, fight.center().y() - height / 2), whole.height() - height)
        self.fit(QRectF(left, top, width, height))
