"""Plays the turns of those who are left to the app, one at a time, at a pace that the table can follow."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from fracas.core.fighter import Fighter
from fracas.session.history import LogEntry
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform.settings import Preference

PACES = {"Slow": 3500, "Steady": 1800, "Quick": 600}
"""How long each turn is shown, in milliseconds."""
PACE = Preference("play/pace", PACES["Steady"])
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class Pacer(QObject):
    """It starts paused, and goes on whenever a turn is passed. A key, an undo, aiming or a cancelled roll pauses it."""

    changed = Signal()

    def __init__(self, context: EncounterContext) -> None:
        super().__init__(context)
        self._context, self._controller = context, context.controller
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play)
        context.fight_changed.connect(self.pause)  # a new step starts it again
        context.pending_changed.connect(self.pause)
        context.selector.changed.connect(self._pause_to_aim)
        context.step_added.connect(self._follow)

    @property
    def due(self) -> Fighter | None:
        """Whoever has the turn, if it plays itself and the fight goes on."""
        fight = self._controller.fight
        holder = fight.find(fight.turn)
        return (
            holder
            if holder and holder.autoplay and not (self._controller.busy or fight.is_over or fight.nobody_left)
            else None
        )

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def resume(self) -> None:
        """Play this turn at once, and go on."""
        self._context.attempt(self._controller.play_turn)

    def pause(self) -> None:
        if self.running:
            self._timer.stop()
            self._listen(False)
            self.changed.emit()

    def _follow(self, first: LogEntry) -> None:
        was, now = first.before, self._controller.fight
        holder = was.find(was.turn)
        handed_over = holder is not None and not holder.autoplay
        if self.due and not now.setting_up and (handed_over or (was.turn, was.round) != (now.turn, now.round)):
            self._timer.start(max(0, min(PACE.get(), max(PACES.values()))))
            self._listen(True)
            self.changed.emit()

    def _play(self) -> None:
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            self._timer.start()
            return
        self._listen(False)
        if self.due:
            self.resume()
        if not self.running:
            self.changed.emit()

    def _pause_to_aim(self) -> None:
        if self._context.selection.ready or self._context.selection.using:
            self.pause()

    def _listen(self, on: bool) -> None:
        if app := QApplication.instance():
            app.installEventFilter(self) if on else app.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A plain key only pauses. One with Ctrl, or one typed in a field or a dialog, does its own work too."""
        pressed = event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
        if not (pressed and isinstance(event, QKeyEvent)) or event.key() in _MODIFIERS:
            return False
        elsewhere = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        typing = isinstance(QApplication.focusWidget(), QLineEdit)
        passes = bool(elsewhere or typing or event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if passes or event.type() == QEvent.Type.KeyPress:
            self.pause()
        else:
            event.accept()  # so that it comes again as a key, and not as a shortcut
        return not passes
