"""A form that builds itself from fields, and shows each error beside the field at fault."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QGridLayout, QLabel, QLineEdit, QWidget

from fracas.core.schema import Field, Sheet
from fracas.errors import BadInputError, FracasError
from fracas.narration.wording import sentence
from fracas_ui.widgets.editors import Editor, editor_for
from fracas_ui.widgets.layouts import STRETCH, column
from fracas_ui.widgets.plain import caption, label, say, tip


class Form(QWidget):
    """`editors` stand in for the usual editor of a field; `explain` gives the tooltip of each word in a list."""

    edited = Signal()

    def __init__(
        self,
        fields: Iterable[Field],
        sheet: Sheet | None = None,
        *,
        columns: int = 4,
        editors: Mapping[str, Editor] | None = None,
        explain: Callable[[str], str] = lambda word: "",
        apart: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.fields = {field.key: field for field in fields}
        self.editors = {
            key: (editors or {}).get(key) or editor_for(field, explain) for key, field in self.fields.items()
        }
        self._errors: dict[str, QLabel] = {key: label("", "error", wrap=True) for key in (*self.fields, "")}
        self.setLayout(column(self._grid([key for key in self.fields if key not in apart], columns), self._errors[""]))
        self.apart = self._grid(apart, 4) if apart else None  # the owner lays these fields out elsewhere
        self.set_sheet(sheet or {})
        for editor in self.editors.values():
            for signal in editor.signals:
                signal.connect(self._edited)

    def _grid(self, keys: Sequence[str], columns: int) -> QGridLayout:
        grid, place = QGridLayout(), 0
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(6)
        for key in keys:
            field = self.fields[key]
            span = min(columns, columns if _is_wide(field) else 1 + (field.role == "name"))
            if place % columns + span > columns:
                place += -place % columns
            grid.addLayout(column(*self._cell(key, field), spacing=2), place // columns, place % columns, 1, span)
            place += span
        for index in range(columns):
            grid.setColumnStretch(index, 1)
        return grid

    def _cell(self, key: str, field: Field) -> list[QWidget | None]:
        widget = self.editors[key].widget
        widget.setAccessibleName(field.title)
        widget.setToolTip(tip(field.help))
        if field.kind == "flag":
            return [STRETCH, widget, self._errors[key]]
        title = label(caption(field.title), "muted")
        title.setBuddy(widget)
        title.setToolTip(tip(field.help))
        return [title, widget, self._errors[key], STRETCH]

    def _edited(self) -> None:
        self.show_error(None)
        self.edited.emit()

    def sheet(self) -> Sheet:
        """Every field's value, as typed: the engine checks it."""
        return {key: editor.get() for key, editor in self.editors.items()}

    def set_sheet(self, sheet: Sheet) -> None:
        """Show a sheet; the fields that it leaves out show their defaults."""
        with QSignalBlocker(self):
            for key, editor in self.editors.items():
                editor.set(sheet.get(key, self.fields[key].default))
        self._edited()

    def show_error(self, error: FracasError | None) -> None:
        """Show an error beside its field, or under the form if it has none here; None clears it."""
        key, text = "", str(error or "")
        if isinstance(error, BadInputError) and error.field in self.fields:
            key, text = error.field, error.problem
        for each, message in self._errors.items():
            say(message, sentence(text) if text and each == key else "")

    def point_at(self, error: BadInputError) -> bool:
        """Show an error and go to its field, if that is one of these."""
        if error.field in self.fields:
            self.show_error(error)
            self.focus(error.field)
        return error.field in self.fields

    def focus(self, key: str) -> None:
        widget = self.editors[key].widget
        widget.setFocus()
        if isinstance(widget, QLineEdit | QAbstractSpinBox):
            widget.selectAll()

    def error(self, key: str = "") -> str:
        """The message that stands beside a field."""
        return self._errors[key].text()


def _is_wide(field: Field) -> bool:
    return field.role == "text" or (field.kind == "list" and field.role != "word")
