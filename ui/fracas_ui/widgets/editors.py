"""An input widget for each kind of field."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from fracas.core.schema import Field
from fracas.narration.wording import words
from fracas_ui.widgets.layouts import Flow, holding
from fracas_ui.widgets.plain import caption, tip


class Editor(Struct):
    widget: QWidget
    get: Callable[[], Any]
    set: Callable[[Any], object]
    signals: Sequence[SignalInstance]


class Number(QSpinBox):
    """A spin box that the wheel changes only while it has the focus, so that scrolling past it is safe."""

    def __init__(self, name: str, low: int, high: int, value: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class _Combo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a list never changes it."""
        event.ignore()


def combo(name: str, choices: Sequence[tuple[str, Any]] = ()) -> QComboBox:
    """A list of texts with their values, whose width does not grow with its longest."""
    box = _Combo()
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    box.setMaxVisibleItems(20)
    for text, value in choices:
        box.addItem(text, value)
    return box


def one_of(choices: Sequence[tuple[str, Any]]) -> Editor:
    """A list of texts, each with its value."""
    box = combo("", choices)
    return Editor(
        box, box.currentData, lambda value: box.setCurrentIndex(max(0, box.findData(value))), [box.currentIndexChanged]
    )


def suggesting(texts: Sequence[str], placeholder: str) -> Editor:
    """Any text, with some on offer."""
    box = combo("", [(text, text) for text in texts])
    box.setLineEdit(QLineEdit(placeholderText=placeholder))
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)

    def show(value: str | None) -> None:
        if not value:
            box.setCurrentIndex(-1)  # or Down would pass over the first
        box.setEditText(value or "")

    return Editor(box, box.currentText, show, [box.editTextChanged])


def typed_number(text: str) -> int | str | None:
    """A whole number, None for a blank, or else the text, which the engine will refuse with its reason."""
    text = text.strip().replace("−", "-")
    return int(text) if re.fullmatch("[+-]?[0-9]{1,9}", text) else text or None


def number_or_blank(placeholder: str = "") -> Editor:
    line = QLineEdit(placeholderText=placeholder)

    def show(value: int | None) -> None:
        line.setText("" if value is None else str(value))

    return Editor(line, lambda: typed_number(line.text()), show, [line.textChanged])


def editor_for(field: Field, explain: Callable[[str], str]) -> Editor:
    match field.kind:
        case "number":
            number = Number(field.title, field.low, field.high)
            return Editor(number, number.value, lambda value: number.setValue(value or 0), [number.valueChanged])
        case "flag":
            tick = QCheckBox(caption(field.title))
            return Editor(tick, tick.isChecked, lambda value: tick.setChecked(bool(value)), [tick.toggled])
        case "choice":
            return _choice(field)
        case "list" if field.choices:
            return some_of([(words(each), each) for each in field.choices], explain)
    if field.role == "text":
        area = QPlainTextEdit()
        area.setTabChangesFocus(True)
        area.setFixedHeight(area.fontMetrics().height() * 2 + 18)
        return Editor(area, area.toPlainText, lambda value: area.setPlainText(value or ""), [area.textChanged])
    line = QLineEdit(placeholderText="Such as: reflex +3" if field.role == "saves" else "")
    if field.kind != "list":
        return Editor(line, line.text, lambda value: line.setText(str(value or "")), [line.textChanged])
    line.setPlaceholderText("Such as: fire, cold" if field.role == "word" else "Names, with commas between")
    return Editor(
        line,
        lambda: [name.strip() for name in line.text().split(",") if name.strip()],
        lambda value: line.setText(", ".join(value or ())),
        [line.textChanged],
    )


def _choice(field: Field) -> Editor:
    box = combo(field.title, [(field.shown.get(choice) or words(choice), choice) for choice in field.choices])

    def choose(value: object) -> None:
        if value is not None and box.findData(value) < 0:
            box.addItem(words(value), value)
        box.setCurrentIndex(max(0, box.findData(value)))

    return Editor(box, box.currentData, choose, [box.currentIndexChanged])


def some_of(choices: Sequence[tuple[str, Any]], explain: Callable[[Any], str] = lambda value: "") -> Editor:
    """A tick for each text, with its value. Those that were ticked at the start keep their order."""
    ticks = {value: QCheckBox(caption(text)) for text, value in choices}
    holder = holding(Flow(*ticks.values(), spacing=6))
    for choice, tick in ticks.items():
        tick.setToolTip(tip(explain(choice)))
    order: list[Any] = []

    def show(values: Sequence[Any] | None) -> None:
        order[:] = values or ()
        for choice, tick in ticks.items():
            tick.setChecked(choice in order)

    def ticked() -> list[Any]:
        return [choice for choice in dict.fromkeys((*order, *ticks)) if choice in ticks and ticks[choice].isChecked()]

    return Editor(holder, ticked, show, [tick.toggled for tick in ticks.values()])
