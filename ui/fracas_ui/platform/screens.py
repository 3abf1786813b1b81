"""Where windows go, and how large they may be, on the screens that the GM has."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication, QWindow
from PySide6.QtWidgets import QWidget

_FRAME = QSize(16, 40)  # room for a title bar and borders, whose size is known only once a window is shown


def take_size(window: QWidget, size: QSize) -> None:
    """Give a window this size; or the whole screen, where the size with a title bar would not fit."""
    room = window.screen().availableSize() - _FRAME
    if QGuiApplication.platformName() == "offscreen":  # its screen's size means nothing
        room = size
    window.resize(size.boundedTo(room))
    if size.boundedTo(room) != size:
        window.setWindowState(Qt.WindowState.WindowMaximized)


def keep_on_screen(window: QWindow | None) -> None:
    """The first time that a window has the keyboard, shrink and move it so that its frame is on its screen."""
    if window is None or window.property("fitted") or window.windowState() != Qt.WindowState.WindowNoState:
        return
    window.setProperty("fitted", True)
    room = window.screen().availableGeometry().marginsRemoved(window.frameMargins())
    place = window.geometry()
    place.setSize(place.size().boundedTo(room.size()).expandedTo(window.minimumSize()))
    if not _is_wayland():
        place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
        place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
    if place != window.geometry():
        window.setGeometry(place)


def arrangement() -> str:
    """Where each display lies, and how large it is."""
    return " ".join(sorted(str(each.geometry().getRect()) for each in QGuiApplication.screens()))


def send_to_other_screen(window: QWidget, gm_window: QWidget) -> None:
    """Before it is shown, give a window the screen that the GM's is not on, and leave the keyboard with the GM's."""
    window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    if _is_wayland():
        window.installEventFilter(_KeyboardReturn(gm_window))
    if other := next((each for each in QGuiApplication.screens() if each is not gm_window.screen()), None):
        window.setScreen(other)
        window.move(other.availableGeometry().topLeft())
        if _is_wayland():  # there a program chooses a window's screen only by filling it
            window.setWindowState(Qt.WindowState.WindowFullScreen)


class _KeyboardReturn(QObject):
    """Wayland gives the keyboard to every new window, and a program cannot take it back.

    But when a dialog closes, the keyboard goes to its parent. So the GM's window opens an unseen one for a moment.
    """

    def __init__(self, gm_window: QWidget) -> None:
        super().__init__(gm_window)
        self._gm_window, self._just_shown = gm_window, False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and not event.spontaneous():
            self._just_shown = True
        elif event.type() == QEvent.Type.WindowActivate and self._just_shown:
            self._just_shown = False
            dialog = QWidget(self._gm_window, Qt.WindowType.Dialog | Qt.WindowType.FramelessWindowHint)
            dialog.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
            dialog.setFixedSize(1, 1)
            dialog.show()
            dialog.windowHandle().activeChanged.connect(dialog.deleteLater)
        return False


def _is_wayland() -> bool:
    return QGuiApplication.platformName().startswith("wayland")
