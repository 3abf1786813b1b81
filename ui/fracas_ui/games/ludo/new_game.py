"""The dialog for a new game: who plays, and which kind of game it is."""

from collections.abc import Iterable
from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QGridLayout, QLabel, QLineEdit, QRadioButton, QWidget

from fracas.core.command import Refusal
from fracas.gameplay.ludo_setup import BY_THE_BOOK, QUICK, SEATING, Player, new_game
from fracas.games.ludo.board import COLOURS, Colour
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.party import Party
from fracas_ui.controller.session_controller import Controller
from fracas_ui.dialogs.base import Dialog
from fracas_ui.games.ludo.inks import BADGES
from fracas_ui.widgets.badge import badge_icon
from fracas_ui.widgets.editors import suggesting
from fracas_ui.widgets.layouts import STRETCH, column, panel, row
from fracas_ui.widgets.plain import button, label

STYLES = (QUICK, BY_THE_BOOK)
TITLE = "Ludo game"
TEAMS = ("Sun", "Moon")


class _Seat:
    """The fields for one colour's player."""

    def __init__(self, colour: Colour) -> None:
        self.colour, title = colour, colour.capitalize()
        badge = QLabel()
        badge.setPixmap(badge_icon(BADGES[colour]).pixmap(QSize(22, 22)))
        self.name = QLineEdit(placeholderText=title)
        self.team = suggesting(TEAMS, "No team")
        self.team.set("")
        self.real_dice = QCheckBox("Real dice")
        self.computer = QCheckBox("Computer")
        self.computer.clicked.connect(lambda: self.real_dice.setChecked(False))
        self.real_dice.clicked.connect(lambda: self.computer.setChecked(False))
        self.widgets: tuple[QWidget, ...] = (badge, self.name, self.team.widget, self.real_dice, self.computer)
        for widget, what in zip(self.widgets[1:], ("name", "team", "real dice", "computer"), strict=True):
            widget.setAccessibleName(f"{title} {what}")

    def show(self, party: Party) -> None:
        self.name.setText(party.name)
        self.team.set("" if party.team == party.name else party.team)
        self.real_dice.setChecked(party.real_dice and not party.autoplay)
        self.computer.setChecked(party.autoplay)

    def offer(self, teams: Iterable[str]) -> None:
        box, typed = cast(QComboBox, self.team.widget), self.team.get()
        with QSignalBlocker(box):
            box.clear()
            box.addItems(list(teams))
            self.team.set(typed)

    def player(self) -> Player:
        return Player(
            self.colour, self.name.text(), self.team.get(), self.real_dice.isChecked(), self.computer.isChecked()
        )


class NewGameDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__("New game of Ludicrous Ludo", "Start", parent)
        self._controller = controller
        self._counts, self._styles = QButtonGroup(self), QButtonGroup(self)
        for count in SEATING:
            chip = button(f"{count} players", partial(self._seat, count), "chip")
            chip.setCheckable(True)
            self._counts.addButton(chip, count)
        self._seats = {colour: _Seat(colour) for colour in COLOURS}
        seats = QGridLayout()
        seats.setColumnStretch(1, 3)
        seats.setColumnStretch(2, 2)
        for line, seat in enumerate(self._seats.values()):
            seat.team.signals[0].connect(partial(self._share_teams, seat))
            for place, widget in enumerate(seat.widgets):
                seats.addWidget(widget, line, place)
        styles = row(spacing=8)
        for index, style in enumerate(STYLES):
            self._styles.addButton(choice := QRadioButton(style.title), index)
            styles.addWidget(panel(column(choice, label(style.summary, "muted", wrap=True), STRETCH, margin=10)), 1)
        self._draw = QCheckBox("Draw two weapons for each party")
        self._draw.setChecked(True)
        later = label(
            "The order is rolled. Names, figures, weapons and rulings can all be changed later.", "muted", wrap=True
        )
        self.lay_out(column(row(*self._counts.buttons(), STRETCH), seats, styles, self._draw, later, spacing=12))
        self.fit(40, 26)
        self._styles.button(0).setChecked(True)
        self._counts.button(len(COLOURS)).setChecked(True)
        self._seat_as_before()
        self._seats["red"].name.setFocus()

    def _seat_as_before(self) -> None:
        """Those who played the session's last game keep their seats."""
        games = [each.fight for each in self._controller.session.encounters if each.title.startswith(TITLE)]
        if games and isinstance(last := games[-1], LudoFight) and len(last.fighters) in SEATING:
            self._counts.button(len(last.fighters)).click()
            for party in last.fighters:
                self._seats[party.colour].show(party)

    def _share_teams(self, edited: _Seat, _text: str) -> None:
        """A team that is typed for one seat is on offer to the others."""
        for seat in self._seats.values():
            if seat is not edited:
                named = (each.team.get().strip() for each in self._seats.values() if each is not seat)
                seat.offer(dict.fromkeys(filter(None, (*named, *TEAMS))))

    def _seat(self, count: int) -> None:
        for colour, seat in self._seats.items():
            for widget in seat.widgets:
                widget.setEnabled(colour in SEATING[count])

    def submit(self) -> Refusal | None:
        players = [self._seats[colour].player() for colour in SEATING[self._counts.checkedId()]]
        style = STYLES[self._styles.checkedId()]
        start, opening = new_game(players, style, draw_weapons=self._draw.isChecked())
        self._controller.add_encounter(f"{TITLE} {len(self._controller.session.encounters) + 1}", start)
        return self._controller.submit(*opening, label="The opening draw")
