"""Typing -7 or +3 damages or heals whoever is selected."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from fracas.core.gm_commands import Damage, Heal
from fracas.ids import NOBODY
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.editors import typed_number
from fracas_ui.widgets.layouts import column, row
from fracas_ui.widgets.plain import Elided, button, icon_button, label, set_role

HINT = "−7 damages and +3 heals."


class QuickHp(QFrame):
    finished = Signal()

    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._context, self._target = context, NOBODY
        self.setProperty("role", "notice")
        self._name, self.message = Elided("strong"), label("", "muted", wrap=True)
        self.field = QLineEdit()
        self.field.setAccessibleName("Damage or healing")
        self.field.setFixedWidth(self.fontMetrics().height() * 5)
        buttons = button("Apply (Enter)", self._apply, "primary"), icon_button("close", "Cancel", self._close)
        self.setLayout(
            column(row(self._name, self.field, *buttons, grow=self._name), self.message, margin=8, spacing=2)
        )
        self.hide()
        context.fight_or_selection_changed.connect(self._close)

    def start(self, sign: str) -> None:
        if fighter := self._context.selection.fighter:
            self._target = fighter.id
            self._name.setText(f"{fighter.name}, {fighter.hp}/{fighter.max_hp} HP")
            self._say(HINT, "muted")
            self.show()
            self.field.setText(sign)
            self.field.setFocus()
            self.field.end(False)

    def _say(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self.message, role)

    def _apply(self) -> None:
        text = self.field.text().replace(" ", "")
        number = typed_number(text)
        if not isinstance(number, int) or text[0].isdigit():
            self._say(f"Type a sign and a whole number: {HINT}", "error")
        else:
            self._context.do((Heal if text[0] == "+" else Damage)(target=self._target, amount=abs(number)))

    def _close(self) -> None:
        if not self.isHidden():
            if self.field.hasFocus():
                self.finished.emit()
            self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._apply()
        elif event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            event.ignore()
