"""A second window, for a TV or a projector. It is built only from what the players may see."""

from functools import partial
from math import sqrt

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from fracas.grammar import possessive
from fracas.narration.fight_view import FighterView
from fracas.narration.projection import Projection, project
from fracas.narration.wording import condition_name
from fracas_ui.action_card.text import told_html
from fracas_ui.controller.session_controller import Controller
from fracas_ui.games import views_of
from fracas_ui.games.base import Scene
from fracas_ui.models.fighters import Fact, FighterModel, FighterRow
from fracas_ui.panels.cards import Cards
from fracas_ui.platform import screens, theme
from fracas_ui.widgets.layouts import clear, column, panel, row
from fracas_ui.widgets.plain import Elided
from fracas_ui.widgets.rich import RichText, span

LINES = 36  # of text, in the window's height
ROOM_FOR = 16  # cards, at that size


class PlayerScreen(QWidget):
    def __init__(self, controller: Controller, gm_window: QWidget) -> None:
        super().__init__()  # a child window would stay on top of the GM's, and be minimised with it
        gm_window.destroyed.connect(self.deleteLater)
        self.setWindowIcon(gm_window.windowIcon())
        self.setWindowTitle("Fracas: player screen (double-click to fill the screen)")
        self._controller, self._pixels = controller, (0, 0)
        self._shown: Projection | None = None
        self.scene: Scene | None = None
        self.title, self.last = Elided("banner"), RichText("The last attack")
        self.model = FighterModel(self._rows, self)
        self.cards = Cards(self.model, "Turn order", 11)
        self.cards.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._dice = panel(column(self.last, margin=12))
        self._left, self._right = column(), column(self._dice)
        self._body = row(self._left, self._right, spacing=14)
        self.setLayout(column(self.title, self._body, grow=self._body, margin=14, spacing=10))
        self.resize(1120, 630)
        screens.send_to_other_screen(self, gm_window)
        controller.fight_changed.connect(self._follow)
        controller.encounter_switched.connect(self._seat)

    def showEvent(self, event: QShowEvent) -> None:
        self._seat()

    def _seat(self) -> None:
        controller = self._controller
        for place in (self._left, self._right):
            place.removeWidget(self.cards)
        clear(self._left)
        self._see()
        self.scene = views_of(controller.game).scene(self._seen) if controller.is_open else None
        self._left.addWidget(self.scene.widget if self.scene else self.cards)
        if self.scene:
            self._right.insertWidget(0, self.cards, 1)
        self._right.setStretchFactor(self._dice, 3)
        self._body.setStretch(0, 1 if self.scene else 3)
        self._body.setStretch(1, 1 if self.scene else 2)
        self._follow()
        self.cards.forget_hits()

    def _see(self) -> None:
        session = self._controller.session
        self._shown = project(session.current, session.encounters) if session.current else None

    def _seen(self) -> object:
        return self._shown and self._shown.fight.scene

    def _follow(self) -> None:
        if not self.isVisible():
            return
        self._see()
        self.model.refresh()
        self._fit_text()
        if self._shown is None:
            self.title.setText("Fracas")
            self.last.write(str)
            return
        fight = self._shown.fight
        told = next((line for line in reversed(self._shown.recent) if line.outcome != "done"), None)
        holder = next((each for each in fight.fighters if each.id == fight.turn), None)
        state = f"Victory to {fight.winner}" if fight.winner else f"{possessive(holder.name)} turn" if holder else ""
        self.title.setText(" · ".join(filter(None, (f"Round {fight.round}", state))))
        self.last.write(partial(told_html, self._controller.game, self.last, told) if told else _waiting)
        if self.scene:
            self.scene.refresh()
        if holder:
            self.cards.scrollTo(self.model.index_of(holder.id, self.cards.modelColumn()))

    def _rows(self) -> list[FighterRow]:
        if self._shown is None:
            return []
        fight, views = self._shown.fight, views_of(self._controller.game)
        return [
            FighterRow(
                id=each.id,
                name=each.name,
                badge=views.badge(fight.sides.index(each.side), each.colour),
                health="",
                share=each.hp / each.max_hp if each.hp is not None and each.max_hp else None,
                turn=each.id == fight.turn,
                out=each.out,
                hp=each.hp,
                facts=tuple(Fact(text, tone="muted") for text in (_status(each),) if text),
            )
            for each in fight.fighters
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        """Type grows with the window, and the cards' shrinks for a crowd."""
        pixels = max(12, min(self.height(), self.width() * 9 // 16) // LINES)
        cards = max(11, round(pixels * min(1, sqrt(ROOM_FOR / max(1, len(self.model.rows))))))
        if (pixels, cards) != self._pixels:
            self._pixels = pixels, cards
            banner = f'QLabel[role="banner"] {{ font-size: {pixels * 2}px; font-weight: 700; }}'
            self.setStyleSheet(f"* {{ font-size: {pixels}px; }} {banner} Cards {{ font-size: {cards}px; }}")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.model.refresh()

    def _fill_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._fill_screen()


def _waiting() -> str:
    return span("The dice of each attack will be shown here.", theme.colours().muted)


def _status(fighter: FighterView) -> str:
    conditions = () if fighter.out else map(condition_name, fighter.conditions)
    return ", ".join(filter(None, (fighter.health, *conditions)))
