"""The combat log, its filters, and the box for dice and notes."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from fracas.core.gm_commands import Note, RollDice
from fracas.errors import FracasError
from fracas.ids import NOBODY
from fracas.narration.wording import problem
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.models.log import LogModel
from fracas_ui.panels.log_view import LogView
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import LazyPage, column, holding, row
from fracas_ui.widgets.plain import icon_button, label, say

EMPTY = "Each turn gets a line here.\nClick one to see its dice."


class LogPanel(QWidget):
    opened = Signal(object)  # a LogEntry

    def __init__(self, context: EncounterContext) -> None:
        super().__init__()
        self._controller, self._theme = context.controller, theme.colours().name
        self.model = LogModel(context)
        self.table = LogView(self.model)
        self.model.setParent(self.table)
        self.table.empty = EMPTY
        self.table.entry_opened.connect(self.opened)
        self.table.verticalScrollBar().rangeChanged.connect(self._keep_the_end)
        self.dice = self._box("Roll dice: 2d6+1", "Dice to roll", "dice")
        self.note = self._box("Add a private note", "A note for the log", "edit")
        self.share = self.note.addAction(theme.icon("unseen"), QLineEdit.ActionPosition.TrailingPosition)
        self.share.setText("Share notes with the players")
        self.share.setCheckable(True)
        self.share.toggled.connect(self._show_sharing)
        self.dice.returnPressed.connect(self._roll)
        self.note.returnPressed.connect(self._write)
        self.error = label("", "error", wrap=True)
        self.error.hide()
        self.filters = LazyPage(self._make_filters)
        self.filters.hide()
        boxes = row(self.dice, self.note, icon_button("search", "Filter the log", self.toggle_filters))
        self.setLayout(column(self.filters, self.table, self.error, boxes, grow=self.table, spacing=4))
        context.fight_changed.connect(self._follow)
        context.fight_or_selection_changed.connect(self._recolour)

    def _make_filters(self) -> QWidget:
        from fracas_ui.widgets.editors import combo

        self.who = combo("Show the entries of")
        self.who.activated.connect(self._sift)
        self.search = QLineEdit(placeholderText="Search the log", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the log")
        self.search.textChanged.connect(self._sift)
        return holding(row(self.who, self.search))

    def _box(self, placeholder: str, name: str, icon: str) -> QLineEdit:
        box = QLineEdit(placeholderText=placeholder)
        box.setAccessibleName(name)
        box.addAction(theme.icon(icon), QLineEdit.ActionPosition.LeadingPosition).setText(name)
        box.textEdited.connect(self._clear_error)
        return box

    def _show_sharing(self, shared: bool) -> None:
        self.share.setIcon(theme.icon("seen" if shared else "unseen"))
        self.note.setPlaceholderText("Add a shared note" if shared else "Add a private note")

    def _clear_error(self) -> None:
        self.error.hide()

    def _keep_the_end(self) -> None:
        if not self.table.selectionModel().hasSelection():
            self.table.verticalScrollBar().setValue(self.table.verticalScrollBar().maximum())

    def toggle_filters(self) -> None:
        if self.filters.isHidden():
            self.filters.page.show()
            self._list_fighters()
            self.filters.show()
            self.search.setFocus()
        else:
            self.close_filters()

    def close_filters(self) -> None:
        """Hide the filters and clear them."""
        self.filters.hide()
        with QSignalBlocker(self.search):
            self.who.setCurrentIndex(0)
            self.search.clear()
        self._sift()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.filters.isAncestorOf(self.focusWidget()):
            self.close_filters()
        event.ignore()

    def _recolour(self) -> None:
        if self._theme != theme.colours().name:
            self._theme = theme.colours().name
            self.model.rebuild()

    def _follow(self) -> None:
        if self._controller.peeked:
            return
        self.table.selectionModel().clear()
        self.model.follow()
        self.table.scrollToBottom()
        if not self.filters.isHidden():
            self._list_fighters()

    def _list_fighters(self) -> None:
        names = [("Everyone", ""), *((fighter.name, fighter.id) for fighter in self._controller.fight.fighters)]
        if names != [(self.who.itemText(index), self.who.itemData(index)) for index in range(self.who.count())]:
            kept = self.who.currentData()
            self.who.clear()
            for name, fighter_id in names:
                self.who.addItem(name, fighter_id)
            self.who.setCurrentIndex(max(0, self.who.findData(kept)))
            if kept and self.who.currentData() != kept:
                self._sift()

    def _sift(self) -> None:
        who, text = self.who.currentData() or NOBODY, self.search.text()
        self.table.empty = "No entry matches." if who or text else EMPTY
        self.model.sift(who, text)
        self.table.scrollToBottom()

    def _roll(self) -> None:
        if self._send(RollDice(formula=self.dice.text())):
            self.dice.selectAll()

    def _write(self) -> None:
        if self._send(Note(text=self.note.text(), secret=not self.share.isChecked())):
            self.note.clear()

    def _send(self, command: Note | RollDice) -> bool:
        try:
            refusal = self._controller.submit(command)
            reason = refusal.reason if refusal else ""
        except FracasError as error:
            reason = problem(error)
        say(self.error, reason)
        return not reason
