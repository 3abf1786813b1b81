"""Short ways to lay widgets out."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
USUAL_SIZE = QSize(1280, 720)  # every screen fits in this
Part = QWidget | QLayout | None
W = TypeVar("W", bound=QWidget)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part, spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, part is grow)
        elif part is None:
            layout.addStretch(1)
        else:
            layout.addLayout(part, part is grow)
    return layout


def row(*parts: Part, grow: Part = None, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, grow, spacing, margin)


def column(*parts: Part, grow: Part = None, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, grow, spacing, margin)


def holding(layout: QLayout) -> QWidget:
    holder = QWidget()
    holder.setLayout(layout)
    return holder


def panel(layout: QLayout, role: str = "panel") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(page: QWidget) -> QScrollArea:
    return _scroll(QScrollArea(), page)


def _scroll(area: QScrollArea, page: QWidget) -> QScrollArea:
    area.setProperty("role", "bare")
    page.setProperty("role", "page")
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(page)
    return area


class FittedScroll(QScrollArea):
    """As tall as its page, and it scrolls only where there is no room for that."""

    def __init__(self, page: QWidget) -> None:
        super().__init__()
        self._page = page
        _scroll(self, page)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        page.installEventFilter(self)
        # A new page is too tall until the layout has made room. A bar that came and went would wrap its text twice.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._settled = QTimer(self, singleShot=True, interval=50)
        self._settled.timeout.connect(self._show_bar)
        self.verticalScrollBar().rangeChanged.connect(self._wait)

    def _wait(self) -> None:
        self._settled.start()

    def _show_bar(self) -> None:
        needed, policy = self.verticalScrollBar().maximum() > 0, Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if needed else policy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        page = self._page
        return QSize(100, page.heightForWidth(self.width()) if page.hasHeightForWidth() else page.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(60, min(self.sizeHint().height(), 3 * self.fontMetrics().height()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)


class LazyPage(QWidget, Generic[W]):
    """Holds a page that is made when it is first shown or asked for."""

    def __init__(self, make: Callable[[], W]) -> None:
        super().__init__()
        self._make, self._column = make, column()
        self.setLayout(self._column)

    @cached_property
    def page(self) -> W:
        page = self._make()
        self._column.addWidget(page)
        return page

    @property
    def made(self) -> bool:
        return self._column.count() > 0

    def showEvent(self, event: QShowEvent) -> None:
        self.page.show()


def own_viewport(view: QAbstractScrollArea) -> None:
    """Spare PySide from loading every class of widget, as it does to find the class of a viewport that Qt made."""
    view.setViewport(QWidget())


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)


class Flow(QLayout):
    """Left to right, and on to the next line where there is no room."""

    def __init__(self, *widgets: QWidget, spacing: int = 4) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(60, self.heightForWidth(10_000))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [item for item in self._items if not item.isEmpty()]
        height = max((item.sizeHint().height() for item in shown), default=0)
        places, corner = [], QPoint()
        for item in shown:
            wide = min(item.sizeHint().width(), width)
            if corner.x() and corner.x() + wide > width:
                corner = QPoint(0, corner.y() + height + self.spacing())
            places.append((item, QRect(corner, QSize(wide, height))))
            corner = corner + QPoint(wide + self.spacing(), 0)
        return places
