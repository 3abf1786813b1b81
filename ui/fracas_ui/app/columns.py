"""The workspace's three columns, whose sizes the GM can drag and the settings remember."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from fracas_ui.platform.settings import Preference, settings
from fracas_ui.widgets.layouts import column, holding

WIDTHS, ORDER_AND_SHEET = (265, 625, 370), (350, 230)
LEAST_WIDTHS, LEAST_HEIGHT = (14, 18, 20), 20  # in lines of text


class Columns(QSplitter):
    """The left one has the encounters over the order and the sheet, which share their room in the same way."""

    def __init__(self, encounters: QWidget, order: QWidget, sheet: QWidget, middle: QWidget, right: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        left = QSplitter(Qt.Orientation.Vertical)
        self.setObjectName("layout/columns")
        left.setObjectName("layout/left")
        parts = holding(column(encounters, left, grow=left)), middle, right
        for part, lines in zip(parts, LEAST_WIDTHS, strict=True):  # so that no text ever resizes the window
            part.setMinimumSize(QSize(lines, LEAST_HEIGHT) * self.fontMetrics().height())
        self._usual: dict[QSplitter, tuple[int, ...]] = {self: WIDTHS, left: ORDER_AND_SHEET}
        for (splitter, sizes), held in zip(self._usual.items(), (parts, (order, sheet)), strict=True):
            splitter.setChildrenCollapsible(False)
            splitter.setHandleWidth(8)
            for index, part in enumerate(held):
                splitter.addWidget(part)
                splitter.setStretchFactor(index, sizes[index] // 10)
            splitter.splitterMoved.connect(self._remember)
        self._restore()

    def _remember(self) -> None:
        for splitter in self._usual:
            settings().setValue(splitter.objectName(), splitter.saveState())

    def _restore(self) -> None:
        for splitter, sizes in self._usual.items():
            if not splitter.restoreState(Preference(splitter.objectName(), b"").get()):
                splitter.setSizes(list(sizes))

    def reset(self) -> None:
        for splitter in self._usual:
            settings().remove(splitter.objectName())
        self._restore()
