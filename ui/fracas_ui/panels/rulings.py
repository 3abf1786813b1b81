"""Our rulings in plain words, with the settings that change them."""

from itertools import groupby

from PySide6.QtWidgets import QSpinBox, QWidget

from fracas.core.gm_commands import Configure
from fracas.core.schema import fields
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.widgets.editors import Editor, editor_for
from fracas_ui.widgets.layouts import Flow, column, panel
from fracas_ui.widgets.plain import label


class RulingsPage(QWidget):
    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._context, book = context, context.game.handbook
        self._fields = fields(type(context.fight.rulings))
        self.editors = {key: editor_for(field, str) for key, field in self._fields.items()}
        intro = f"Where our chapter of {context.game.title} is silent or unclear, Fracas follows these rulings."
        intro += " They are ours, not the book's."
        layout = column(label(intro, "muted", wrap=True), spacing=8, margin=6)
        if self.editors:
            layout.addWidget(label("Settings for this encounter", "heading"))
        for key, editor in self.editors.items():
            texts = [label(ruling.text, wrap=True) for ruling in book.ruling if ruling.setting == key]
            layout.addWidget(panel(column(Flow(*self._control(key, editor), spacing=8), *texts, margin=9)))
        for topic, rulings in groupby((each for each in book.ruling if not each.setting), lambda each: each.topic):
            layout.addWidget(label(topic, "strong"))
            for ruling in rulings:
                layout.addWidget(label(ruling.text, wrap=True))
        layout.addWidget(label(book.credit, "muted", wrap=True))
        layout.addStretch()
        self.setLayout(layout)
        context.fight_changed.connect(self._show)
        self._show()

    def _control(self, key: str, editor: Editor) -> list[QWidget]:
        if isinstance(editor.widget, QSpinBox):
            editor.widget.setKeyboardTracking(False)
        for signal in editor.signals:
            signal.connect(self._send)
        field = self._fields[key]
        editor.widget.setAccessibleName(field.title)
        return [editor.widget] if field.kind == "flag" else [label(field.title, "strong"), editor.widget]

    def _show(self) -> None:
        self._showing = True
        for key, editor in self.editors.items():
            editor.set(getattr(self._context.fight.rulings, self._fields[key].attribute))
        self._showing = False

    def _send(self) -> None:
        if not self._showing and not self._context.do(
            Configure(changes={"rulings": {key: editor.get() for key, editor in self.editors.items()}})
        ):
            self._show()
