"""Homebrew: a form of every attribute of a game's weapons, checked as it is typed, with the damage curve."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from fracas.core.fighter import NORMAL, Weapon
from fracas.core.game import AnyGame
from fracas.core.roster import DefineWeapon
from fracas.core.schema import MAX_NAME, Sheet, sheet_of, shown
from fracas.core.sheets import read_weapon
from fracas.dice.distribution import TooLargeError, ways
from fracas.dice.notation import parse
from fracas.dice.roller import signed
from fracas.errors import BadInputError, FracasError, fold
from fracas.narration.wording import explain
from fracas_ui.charts.chart import DamageChart
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.session_controller import Controller
from fracas_ui.widgets import plain
from fracas_ui.widgets.editors import combo
from fracas_ui.widgets.form import Form
from fracas_ui.widgets.layouts import STRETCH, column, holding, panel, row, scrolling


class WeaponEditor(QDialog):
    """`save`, if set, is given the weapon on Save. A FracasError from it is shown, and the editor stays open.

    `reserved` are the names that it may not have, folded.
    """

    def __init__(
        self,
        game: AnyGame,
        weapons_to_start_from: Iterable[Weapon],
        sheet: Sheet | None = None,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{'Edit a' if sheet else 'New'} weapon for {game.title}")
        self.save: Callable[[Sheet], None] | None = None
        self.reserved: set[str] = set()
        self._game, self._own_name, self._offered_name = game, fold(sheet["name"]) if sheet else "", ""
        self._models = {fold(weapon.name): sheet_of(weapon) for weapon in weapons_to_start_from}
        self._weapon: Weapon | None = None
        self.start = combo("Start from", [("Nothing" if sheet is None else "Its own figures", "")])
        self.start.addItems(sorted((model["name"] for model in self._models.values()), key=fold))
        self._first = sheet or {}
        self.form = Form(shown(game.fight_type.weapon_type), sheet, explain=partial(explain, game))
        self._untouched = self.form.sheet() if sheet else None  # saved like this, it keeps what the form does not show
        self.summary, self.spread = plain.label(wrap=True), plain.label(role="muted", wrap=True)
        self.warning = plain.label(role="warning", wrap=True)
        self.uses, self.chart = combo("Damage shown"), DamageChart()
        self.keep = QCheckBox("&Keep it in the library too")
        self.save_button = plain.button("Save", self.accept, "primary")
        self.save_button.setDefault(True)
        self._lay_out()
        self.start.currentIndexChanged.connect(self._start_from)
        self.form.edited.connect(self._check)
        self.uses.activated.connect(self._draw)
        self._check()
        self.form.editors["name"].widget.setFocus()

    def _lay_out(self) -> None:
        self.warning.setMinimumWidth(200)  # or one long word would widen the window
        heading = plain.label("As it fights", "section")
        side = panel(column(heading, self.summary, STRETCH, self.uses, self.chart, self.spread, margin=10))
        side.setFixedWidth(330)
        self.chart.setMinimumHeight(180)
        for key, field in self.form.fields.items():
            if field.role == "dice" and isinstance(line := self.form.editors[key].widget, QLineEdit):
                line.setPlaceholderText("None")
        start = row(plain.label("Start from", "muted"), self.start, grow=self.start)
        area = scrolling(holding(column(self.form, STRETCH)))
        left = column(start, area, grow=area, spacing=10)
        middle = row(left, side, grow=left, spacing=12)
        buttons = row(self.keep, self.warning, plain.button("Cancel", self.reject), self.save_button, grow=self.warning)
        self.setLayout(column(middle, buttons, grow=middle, spacing=10, margin=12))
        self.keep.hide()
        self.resize(980, max(470, min(640, self.form.sizeHint().height() + 170)))

    def _start_from(self, index: int) -> None:
        """The GM's own name and note stay; the model's are not copied, since they speak of the model."""
        typed = self.form.sheet()
        model = self._models[fold(self.start.currentText())] if index else self._first
        name = typed["name"]
        if name in ("", self._offered_name):
            name = self._offered_name = f"{model['name'][: MAX_NAME - 11]} (homebrew)" if index else ""
        self.form.set_sheet(model | {"name": name, "note": typed["note"]})
        if isinstance(line := self.form.editors["name"].widget, QLineEdit):
            line.setCursorPosition(0)

    def sheet(self) -> Sheet:
        """The weapon as typed, checked. Raises BadInputError."""
        typed = self.form.sheet()
        given = {key: value for key, value in typed.items() if (key, value) != ("damage_type", NORMAL)}
        return sheet_of(
            read_weapon(self._game.fight_type.weapon_type, self._first if typed == self._untouched else given)
        )

    def _check(self) -> None:
        typed = self.form.sheet()
        name = fold(typed["name"])
        texts = (field for field in self.form.fields.values() if field.kind == "text" and field.key != "name")
        begun = any(typed[field.key] not in ("", field.default) for field in texts)
        try:
            # The figures and the curve show before the weapon has a name.
            self._weapon = read_weapon(self._game.fight_type.weapon_type, typed | ({} if name else {"name": "?"}))
        except BadInputError as error:
            self._weapon = None
            if begun or error.field == "name":
                self.form.show_error(error)
        if barred := name in self.reserved:
            self.form.show_error(BadInputError("the library already has a weapon of this name", "name"))
        self.save_button.setEnabled(bool(self._weapon and name) and not barred)
        taken = name in self._models and name != self._own_name and not barred
        hidden = f"This takes the place of the {self._models[name]['name']}." if taken else ""
        self.warning.setText("Give it a name." if self._weapon and not name else hidden)
        figures = self._weapon.columns() if self._weapon else {}
        lines = [f"{title}: {value}" for title, value in figures.items() if value]
        hint = "Mend the field that is marked." if begun else "Fill in its damage, or start from another weapon."
        self.summary.setText("\n".join(lines) or hint)
        use = self.uses.currentIndex()
        self.uses.clear()
        for way, dice in self._weapon.damages().items() if self._weapon else ():
            self.uses.addItem(f"{way.capitalize()}: {dice}", dice)
        self.uses.setCurrentIndex(max(0, min(use, self.uses.count() - 1)))
        self.uses.setVisible(self.uses.count() > 1)
        self._draw()

    def _draw(self) -> None:
        self.chart.show_damage({})
        self.spread.setText("It deals no damage." if self._weapon else "")
        if text := self.uses.currentData():
            try:
                totals = ways(dice := parse(text))
            except (TooLargeError, BadInputError):
                self.spread.setText("These dice are too large for a curve.")
                return
            whole = sum(totals.values())
            mean = sum(total * count for total, count in totals.items()) / whole
            self.chart.show_damage({total: Fraction(count, whole) for total, count in totals.items()})
            low, high = (signed(end).lstrip("+") for end in (dice.lowest, dice.highest))
            self.spread.setText(f"From {low} to {high}, {mean:.1f} on average, before any bonus.")

    def accept(self) -> None:
        try:
            sheet = self.sheet()
            if self.save:
                self.save(sheet)
        except FracasError as error:
            self.form.show_error(error)
        else:
            super().accept()


def edit_weapon(
    controller: Controller, library_controller: LibraryController, parent: QWidget | None, name: str = ""
) -> None:
    """Make a weapon for the open fight, or change the figures of the one named."""
    game, fight = controller.game, controller.fight
    editor = WeaponEditor(
        game,
        [*library_controller.armoury(game), *fight.armoury],
        sheet_of(fight.weapon(name)) if name else None,
        parent,
    )

    def save(sheet: Sheet) -> None:
        unchanged = sheet in map(sheet_of, controller.fight.armoury)
        if not unchanged and (refusal := controller.submit(DefineWeapon(figures=sheet))):
            raise FracasError(refusal.reason)
        if editor.keep.isChecked():
            try:
                library_controller.keep_weapon(game, sheet)
            except FracasError as error:
                plain.tell(editor, "The weapon is in this fight, but could not be kept in the library.", str(error))

    editor.save = save
    editor.keep.show()
    editor.keep.setChecked(not name)
    editor.exec()
    editor.deleteLater()
