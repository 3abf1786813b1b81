"""A dialog that stays open until the engine has taken what was typed."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from fracas.core.command import Refusal
from fracas.core.schema import Sheet
from fracas.errors import BadInputError, FracasError
from fracas.narration.wording import problem
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.layouts import USUAL_SIZE, column, row
from fracas_ui.widgets.plain import button, caption, label, set_role


class Dialog(QDialog):
    """A refusal is shown above the buttons. Where it may be overridden, the main button then offers that."""

    def __init__(self, title: str, verb: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._verb, self._room = verb, parent.size().expandedTo(USUAL_SIZE)
        self.forcing = False
        self.error = label("", "error", wrap=True)
        self.ok = button(verb, self.accept, "primary")
        self.ok.setDefault(True)

    def lay_out(self, body: QWidget | QLayout) -> None:
        buttons = row(self.error, button("Cancel", self.reject), self.ok, grow=self.error)
        self.setLayout(column(body, buttons, grow=body, spacing=12, margin=14))

    def fit(self, width: int, height: int) -> None:
        """Take a size, in lines of text, that the parent window has room for."""
        room = self._room - QSize(40, 60)
        self.resize((QSize(width, height) * self.fontMetrics().height()).boundedTo(room))

    def submit(self) -> Refusal | None:
        raise NotImplementedError

    def place(self, error: BadInputError) -> bool:
        """Show an error beside its field, if that is here."""
        return False

    def accept(self) -> None:
        try:
            refusal = self.submit()
        except FracasError as error:
            refusal = Refusal("" if isinstance(error, BadInputError) and self.place(error) else problem(error))
        self.show_refusal(refusal)
        if refusal is None:
            super().accept()

    def show_refusal(self, refusal: Refusal | None = None) -> None:
        self.forcing = bool(refusal and refusal.overridable)
        self.error.setText(refusal.reason if refusal else "")
        self.ok.setText(caption("Override the rule" if self.forcing else self._verb))
        self.ok.setDefault(not self.forcing)  # an override is never one Enter too many
        set_role(self.ok, "risky" if self.forcing else "primary")


class FormDialog(Dialog):
    """`send` is given the form's sheet, and whether the GM is overriding a refusal."""

    def __init__(
        self,
        title: str,
        verb: str,
        form: Form,
        send: Callable[[Sheet, bool], Refusal | None],
        parent: QWidget,
        hint: str = "",
    ) -> None:
        super().__init__(title, verb, parent)
        self.form, self._send = form, send
        body = column(*([label(hint, "muted", wrap=True)] if hint else []), form, spacing=10)
        self.lay_out(body)
        self.setMinimumWidth(self.fontMetrics().height() * 30)
        form.edited.connect(self.show_refusal)
        form.focus(next(iter(form.editors)))

    def submit(self) -> Refusal | None:
        return self._send(self.form.sheet(), self.forcing)

    def place(self, error: BadInputError) -> bool:
        return self.form.point_at(error)
