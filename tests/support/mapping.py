"""A GM's hands on the map: real clicks and drags, aimed at squares."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support.gm import LEFT, PLAIN, settle


class Hands:
    """A place is a square, or the name of somebody who stands on one."""

    def __init__(self, gm):
        self.gm = gm

    @property
    def live(self):
        return self.gm.space.map_tab.panel.map

    def point(self, place):
        return self.live.rect_of(self.gm.who(place).at if isinstance(place, str) else place).center()

    def hover(self, place, buttons=Qt.MouseButton.NoButton, modifier=PLAIN):
        point, viewport = QPointF(self.point(place)), self.live.viewport()
        move = QEvent.Type.MouseMove
        event = QMouseEvent(move, point, viewport.mapToGlobal(point), Qt.MouseButton.NoButton, buttons, modifier)
        QApplication.sendEvent(viewport, event)
        return str(self.live.overlay)

    def click(self, place, modifier=PLAIN, button=LEFT):
        self.gm.inputs += 1
        self.gm.front()
        self.hover(place)
        QTest.mouseClick(self.live.viewport(), button, modifier, self.point(place))
        settle()

    def right_click(self, place):
        self.click(place, button=Qt.MouseButton.RightButton)
        return QApplication.activePopupWidget()

    def hold(self, start, *places, modifier=PLAIN):
        """Press and move, with no release. Returns what the map then says."""
        self.gm.inputs += 1
        self.gm.front()
        QTest.mousePress(self.live.viewport(), LEFT, modifier, self.point(start))
        return [self.hover(place, LEFT, modifier) for place in places][-1]

    def drag(self, start, *places, modifier=PLAIN):
        said = self.hold(start, *places, modifier=modifier)
        QTest.mouseRelease(self.live.viewport(), LEFT, modifier, self.point(places[-1]))
        settle()
        return said

    def pan(self, start, end):
        middle, point = Qt.MouseButton.MiddleButton, self.point(end)
        QTest.mousePress(self.live.viewport(), middle, PLAIN, self.point(start))
        self.hover(end, middle)
        QTest.mouseRelease(self.live.viewport(), middle, PLAIN, point)
