"""Shows an export before it is written: its text, or its page."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFontDatabase, QImage, QPainter, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QTextEdit

from fracas.formats.export import page
from fracas.formats.export.account import NOTHING_YET, Account
from fracas.formats.export.svg import WIDTH, Picture
from fracas_ui.platform import pdf

CHART_WIDTH = 600


class Preview(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text, self.page = QPlainTextEdit(), QTextEdit()
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.page.setStyleSheet("QTextEdit { background: white; }")
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for view in (self.text, self.page):
            view.setReadOnly(True)
            view.setTextInteractionFlags(
                Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
            )
            view.setAccessibleName("Preview")
            self.addWidget(view)
        self._paper = pdf.paper()
        self._paper.setParent(self)
        self._paper.setDocumentMargin(16)
        self.page.setDocument(self._paper)

    def show_text(self, text: str, *, wrap: bool) -> None:
        modes = QPlainTextEdit.LineWrapMode
        self.text.setLineWrapMode(modes.WidgetWidth if wrap else modes.NoWrap)
        self.text.setPlainText(text)
        self.setCurrentWidget(self.text)

    def show_page(self, accounts: Sequence[Account]) -> None:
        self._paper.clear()
        pieces = (piece for account in accounts for piece in (*page.body(account), "<br>"))
        markup = "".join(each if isinstance(each, str) else self._image(each, n) for n, each in enumerate(pieces))
        self._paper.setHtml(f"<body>{markup or NOTHING_YET}</body>")
        self.page.moveCursor(self.page.textCursor().MoveOperation.Start)
        self.setCurrentWidget(self.page)

    def _image(self, picture: Picture, number: int) -> str:
        scale = CHART_WIDTH / WIDTH * self.devicePixelRatioF()
        image = QImage(round(WIDTH * scale), round(picture.height * scale), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            pdf.paint(painter, picture)
        self._paper.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"chart:{number}"), image)
        return f'<p class="chart"><img src="chart:{number}" width="{CHART_WIDTH}"></p>'
