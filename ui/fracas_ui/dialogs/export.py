"""Exporting the log: the dialog, and Copy for chat."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QDialog, QRadioButton, QWidget

from fracas.errors import FracasError
from fracas.formats import export
from fracas.formats.export import text
from fracas.formats.export.accounting import account_of, accounts
from fracas.session.history import History
from fracas.session.session import Encounter
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.export_preview import Preview
from fracas_ui.platform import pdf
from fracas_ui.platform.settings import Preference
from fracas_ui.widgets import plain
from fracas_ui.widgets.files import ask_save_path
from fracas_ui.widgets.layouts import STRETCH, column, row

PREVIEW_ENTRIES, PREVIEW_ENCOUNTERS = 200, 5
RECAP_ENTRIES = 2000
"""A recap's turning points come from the whole fight, so its preview has room for a long game of Ludo."""
FORMAT, FOR_PLAYERS = Preference("export/format", "md"), Preference("export/players", True)
DETAILS = (
    "The result, the turning points and each turn in which something happened.",
    "Every event, without the dice.",
    "Every event and every die.",
)
USES = {
    "md": "For a wiki, a forum or your notes.",
    "txt": "For anywhere at all.",
    "html": "One page with charts, for any browser. It needs no other file.",
    "pdf": "The web page, laid out for printing.",
    "csv": "A row for each event, for a spreadsheet.",
    "json": "Everything, for other programs.",
}


def copy_for_chat(controller: Controller) -> str:
    """Chat is read by the players and holds little, so this is their recap, with no tables."""
    account = account_of(controller.encounter, recap=True, players=True, session=controller.session)
    if account.empty:
        return "Nothing has happened yet that the players may see, so nothing was copied."
    message = text.chat(account)
    QGuiApplication.clipboard().setText(message)
    return f"Copied the players' recap ({len(message):,} characters)."


class ExportDialog(QDialog):
    def __init__(self, controller: Controller, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export a recap or the log")
        self._controller = controller
        self.format, self.scope = QComboBox(), QComboBox()
        for suffix, name in export.FORMATS.items():
            self.format.addItem(f"{name} (.{suffix})", suffix)
        self.scope.addItem("This encounter")
        if (count := len(controller.session.encounters)) > 1:
            self.scope.addItem(f"All {count:,} encounters")
        self.scope.setEnabled(count > 1)
        self.players = QCheckBox("For &players")
        self.format.setCurrentIndex(max(0, self.format.findData(FORMAT.get())))
        self.players.setChecked(FOR_PLAYERS.get())
        self.recap, self.brief, self.full = map(QRadioButton, ("&Recap", "&Brief", "In &full"))
        self.full.setChecked(True)
        self._details = QButtonGroup(self)
        for each in (self.recap, self.brief, self.full):
            self._details.addButton(each)
        self._detail_chosen = False
        self.use, self.status = plain.label(role="muted", wrap=True), plain.label(wrap=True)
        self.preview = Preview()
        self.extent = plain.label(role="muted", wrap=True)
        self.save_button = plain.button("Save…", self.save, "primary")
        self.save_button.setDefault(True)
        self.copy_button = plain.button("Copy", self.copy)
        self.close_button = plain.button("Close", self.reject)
        self._lay_out()
        for signal in (self.format.currentIndexChanged, self.scope.currentIndexChanged):
            signal.connect(self._refresh)
        self._details.buttonClicked.connect(self._choose_detail)
        self.players.toggled.connect(self._refresh)
        self._refresh()
        self.resize(960, 620)

    def _lay_out(self) -> None:
        self.format.setAccessibleName("Format")
        self.scope.setAccessibleName("Encounters")
        secrets = "Leaves out hidden combatants and your edits, and shows health as the player screen does."
        choices = QWidget()
        choices.setFixedWidth(min(260, self.fontMetrics().averageCharWidth() * 34))
        choices.setLayout(
            column(
                column(plain.label("Format", "section"), self.format, self.use),
                column(plain.label("Encounters", "section"), self.scope),
                column(self.players, plain.label(secrets, "muted", wrap=True)),
                column(
                    *(
                        column(button, plain.label(text, "muted", wrap=True), spacing=2)
                        for button, text in zip(self._details.buttons(), DETAILS, strict=True)
                    ),
                    spacing=10,
                ),
                STRETCH,
                spacing=18,
            )
        )
        shown = column(self.preview, self.extent, grow=self.preview)
        middle = row(choices, shown, grow=shown, spacing=16)
        buttons = row(self.status, self.copy_button, self.save_button, self.close_button, grow=self.status)
        self.setLayout(column(middle, buttons, grow=middle, spacing=12, margin=14))

    @property
    def _suffix(self) -> str:
        return str(self.format.currentData())

    @property
    def _encounters(self) -> list[Encounter]:
        return self._controller.session.encounters if self.scope.currentIndex() else [self._controller.encounter]

    @property
    def _options(self) -> dict[str, Any]:
        return {
            "brief": self.brief.isChecked(),
            "recap": self.recap.isChecked(),
            "players": self.players.isChecked(),
            "session": self._controller.session,
        }

    def _choose_detail(self) -> None:
        self._detail_chosen = True
        self._refresh()

    def _refresh(self) -> None:
        FORMAT.set(self._suffix)
        FOR_PLAYERS.set(self.players.isChecked())
        readable = self._suffix in export.RECAP_FORMATS
        self.recap.setEnabled(readable)
        if not self._detail_chosen or (self.recap.isChecked() and not readable):
            (self.recap if readable and self.players.isChecked() else self.full).setChecked(True)
        whole = self._encounters
        first = whole[:PREVIEW_ENCOUNTERS]
        most = (RECAP_ENTRIES if self.recap.isChecked() else PREVIEW_ENTRIES) // len(first)
        sample = [_end_of(each, most) for each in first]
        if self._suffix in ("html", "pdf"):
            self.preview.show_page(accounts(sample, **self._options))
        else:
            text = export.render(sample, self._suffix, **self._options).removeprefix("\ufeff")
            self.preview.show_text(text, wrap=self._suffix == "md")
        cuts = [f"the first {len(first)} encounters"] if len(first) < len(whole) else []
        if any(len(each.history.log) > most for each in first):
            cuts.append(f"a fight's last {most:,} events")
        self.extent.setText(f"The preview shows and counts only {' and '.join(cuts)}. The export has everything.")
        self.extent.setVisible(bool(cuts))
        self.use.setText(USES[self._suffix])
        self.copy_button.setEnabled(self._suffix != "pdf")
        self._report("")

    def copy(self) -> None:
        with _waiting():
            content = export.render(self._encounters, self._suffix, **self._options).removeprefix("\ufeff")
        QGuiApplication.clipboard().setText(content)
        self._report(f"Copied {len(content):,} characters.", "good")

    def save(self) -> None:
        if not (path := self._ask_where()):
            return
        self.format.setCurrentIndex(self.format.findData(path.suffix.lower().lstrip(".") or self._suffix))
        try:
            with _waiting():
                if self._suffix == "pdf":
                    content = pdf.render(self._encounters, **self._options)
                else:
                    content = export.render(self._encounters, self._suffix, **self._options).encode()
                export.save(content, path)
        except FracasError as error:
            self._report(str(error), "error")
        else:
            self._report(f"Saved as “{path.name}”.", "good")

    def _ask_where(self) -> Path | None:
        players = self.players.isChecked()
        title = (
            "Combat log" if self.scope.currentIndex() else account_of(self._controller.encounter, **self._options).title
        )
        stem = f"{title[:50]} ({'recap' if self.recap.isChecked() else 'players'})" if players else title
        others = [f".{each}" for each in (export.RECAP_FORMATS if self.recap.isChecked() else export.FORMATS)]
        return ask_save_path(self, "Save the log", stem, f".{self._suffix}", export.FORMATS[self._suffix], also=others)

    def _report(self, message: str, role: str = "") -> None:
        self.status.setText(message)
        plain.set_role(self.status, role)


@contextmanager
def _waiting() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


def _end_of(encounter: Encounter, entries: int) -> Encounter:
    """An encounter that starts so many entries before its end: the end is what says who is hidden."""
    log = encounter.history.log
    if len(log) <= entries:
        return encounter
    history = History(log[-entries].before)
    history.log = log[-entries:]
    return replace(encounter, history=history)
