"""The part of the attack card that is particular to a game."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from fracas.core.command import AnyDeed
from fracas_ui.widgets.plain import tip


class Extras(QWidget):
    changed = Signal()

    def start(self, fight: Any, deed: AnyDeed) -> None:
        """Set the controls as this deed has them."""

    def adjust(self, fight: Any, deed: AnyDeed) -> AnyDeed:
        """The deed as the controls would have it."""
        return deed

    def offer(self, fight: Any, deed: AnyDeed) -> None:
        """Show the controls that bear on the chosen deed."""

    def tick(self, text: str, help: str) -> QCheckBox:
        box = QCheckBox(text, self)
        box.setToolTip(tip(help))
        box.clicked.connect(self.changed)
        return box
