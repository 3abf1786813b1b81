"""Labels, buttons, tooltips and messages that show users' text as typed, where Qt would read HTML or & in it."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QLabel, QMessageBox, QPushButton, QToolButton, QWidget

from fracas_ui.platform import theme
from fracas_ui.widgets.painting import sized


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget one of the looks that the style sheet names."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: muted, small, section, strong, heading, title, error, warning, good."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def say(target: QLabel, text: str) -> None:
    """Give a label its text. With none, it is hidden and takes no room."""
    target.setText(text)
    target.setVisible(bool(text))


def unbroken(text: str) -> str:
    """Text that never wraps at its spaces."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def caption(text: str) -> str:
    """Text for a button, a menu or a tab."""
    return text.replace("&", "&&")


def short(text: str, most: int = 40) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def button(text: str, slot: Callable[[], object] | None = None, role: str = "", icon: str = "") -> QPushButton:
    """Roles: main, primary, risky, chip, link."""
    made = QPushButton(caption(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        made.setIcon(theme.icon(icon))
    if slot:
        made.clicked.connect(lambda: slot())
    return made


def icon_button(icon: str, name: str, slot: Callable[[], object] | None = None) -> QToolButton:
    made = QToolButton()
    made.setIcon(theme.icon(icon))
    made.setProperty("role", "flat")
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    if slot:
        made.clicked.connect(lambda: slot())
    return made


def more_button(name: str) -> QToolButton:
    """Three dots, which open the menu that they are given."""
    made = icon_button("more", name)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def tip(text: str) -> str:
    """A tooltip that shows exactly this text, and wraps."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def pop_up(dialog: QDialog) -> None:
    """Show a modal dialog with no event loop of its own, and delete it when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str, detail: str) -> QMessageBox:
    theme.finish()  # a message can come before the window is built
    box = QMessageBox(icon, "Fracas", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}" if detail else text)
    return box


def tell(parent: QWidget | None, text: str, detail: str = "") -> None:
    box = _box(parent, QMessageBox.Icon.Warning, text, detail)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget | None, text: str, *answers: str, detail: str = "", cancel: str = "Cancel") -> str | None:
    """The answer that the GM picks, or None on cancelling. The first is the default."""
    box = _box(parent, QMessageBox.Icon.Question, text, detail)
    buttons = [box.addButton(caption(answer), QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setEscapeButton(box.addButton(caption(cancel), QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(buttons[0])
    box.exec()
    picked = box.clickedButton()
    box.deleteLater()
    return next((answer for answer, each in zip(answers, buttons, strict=True) if each is picked), None)


class Elided(QLabel):
    """One line of plain text that is cut short, to no less than `least` times its height, and pushes nothing aside."""

    def __init__(self, role: str = "", least: int = 2) -> None:
        super().__init__()
        self._least = least
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), self._least * self.fontMetrics().height()), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """A heading that is too long first drops to the size of ordinary text."""
        with QPainter(self) as painter:
            if self.property("role") == "heading" and self.sizeHint().width() > self.width():
                painter.setFont(sized(self.window().font(), bold=True))
            text = painter.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, self.width() + 1)
            painter.drawText(self.rect(), self.alignment(), text)
