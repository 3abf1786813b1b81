import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QApplication

from fracas_ui.player_screen.canvas import Canvas


@pytest.fixture
def drawn(monkeypatch):
    """Paints a screen, and gives each text that it drew, with its box and its height in the window's pixels."""
    texts, draw = [], Canvas.draw

    def spy(canvas, box, text, font, ink, align):
        assert QFontMetricsF(font).horizontalAdvance(text) <= box.width() + 2, text
        transform = canvas.painter.transform()
        texts.append((text, transform.mapRect(QRectF(box)), font.pixelSize() * transform.m22()))
        draw(canvas, box, text, font, ink, align)

    def paint(screen):
        QApplication.processEvents()
        texts.clear()
        screen.grab()
        return [each for each in texts if each[0]]

    monkeypatch.setattr(Canvas, "draw", spy)
    return paint


@pytest.fixture
def read(drawn):
    """All the words on a screen, and those that a screen reader is given."""
    return lambda screen: " ".join([*(text for text, _, _ in drawn(screen)), screen.accessibleDescription()])
