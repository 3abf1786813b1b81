"""The map in words, for tooltips and screen readers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fracas.core.grid import Square
from fracas.ids import Id
from fracas.narration.map_view import MapView, TokenView
from fracas.narration.wording import condition_name
from fracas_ui.map.canvas import MapCanvas


def token_words(token: TokenView) -> str:
    fighter = token.fighter
    states = {"has the turn": token.has_turn, "hidden": fighter.hidden, "in reserve": token.reserve}
    side = fighter.side if fighter.side != fighter.name else ""
    parts = (*map(condition_name, fighter.conditions), *(text for text, holds in states.items() if holds))
    return ", ".join(filter(None, (fighter.name, side, fighter.health, *parts)))


def said_of(view: MapView, square: Square) -> list[str]:
    """A line for each thing on a square."""
    return [
        *(["Wall"] if square in view.grid.solid else []),
        *(token_words(each) for each in reversed(view.tokens) if each.at == square),
        *(f"{each.name}, on the ground" for each in view.weapons if each.at == square),
        *(f"{each.name}, a {'hidden ' * each.hidden}marker" for each in view.markers if each.at == square),
    ]


class SpokenTokens:
    """Qt tells screen readers nothing of a scene's items, so over each token lies an empty widget with its name."""

    def __init__(self, canvas: MapCanvas) -> None:
        self._canvas = canvas
        self.widgets: dict[Id, QWidget] = {}

    def follow(self) -> None:
        canvas, old, self.widgets = self._canvas, self.widgets, {}
        for token in canvas.view.tokens if canvas.view else ():
            who = token.fighter.id
            widget = self.widgets[who] = old.pop(who) if who in old else self._new()
            widget.setAccessibleName(f"{token_words(token)}, at {token.at[0]}, {token.at[1]}")
            widget.setGeometry(canvas.rect_of(token.at))
        for widget in old.values():
            widget.hide()
            widget.deleteLater()

    def _new(self) -> QWidget:
        widget = QWidget(self._canvas.viewport())
        widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        widget.show()
        return widget
