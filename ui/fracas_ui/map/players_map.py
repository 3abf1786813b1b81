"""The map on the player screen. Nobody can pan it there, so on a large map it keeps to where the fight is."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt

from fracas.ids import NOBODY
from fracas.narration.fight_view import FighterView
from fracas.narration.map_view import MapView
from fracas.narration.projection import Aim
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

    def show_aim(self, aim: Aim | None) -> None:
        """Ring the targets, and draw the area or else the shot."""
        squares = {each.fighter.id: each.at for each in self.view.tokens} if self.view else {}
        by, *targets = aim.bodies if aim and aim.bodies else (NOBODY,)
        area, ends = aim.area if aim else (), [squares[each] for each in (by, *targets) if each in squares]
        shot = (ends[0], ends[1]) if len(ends) == 2 and by in squares and not area else None
        self.overlay = Overlay(area, shot=shot)
        self.show_rings(dict.fromkeys(targets, "target"))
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
