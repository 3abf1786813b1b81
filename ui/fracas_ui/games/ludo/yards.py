"""Draws a party's yard: its name, its dice, its health, its weapons and how its race stands."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from fracas.games.ludo.party import PIECES
from fracas.grammar import ordinal
from fracas.narration.board_view import BoardView, PartyView, WeaponView
from fracas.narration.colours import legible
from fracas.narration.wording import words
from fracas_ui.games.ludo import geometry
from fracas_ui.games.ludo.inks import BADGES, BLACK, WHITE, fill, ink_on, pen, width_of, write
from fracas_ui.platform.theme import Colours
from fracas_ui.widgets.painting import LEFT, RIGHT, health_colour, mixed

HEADER, INSET, LINE, TEXT = 112, 36, 50, 36
MOST_DICE = 3
_CORNERS, _SIDES, _MIDDLE = ((-1, -1), (1, 1), (-1, 1), (1, -1)), ((-1, 0), (1, 0)), ((0, 0),)


def paint(painter: QPainter, theme: Colours, view: BoardView, party: PartyView) -> None:
    """The yard of the party whose turn it is has its full colour, and the others a tint."""
    own, box, up = BADGES[party.colour].colour, geometry.yard(party.colour), party.id == view.turn
    fill(painter, box, QColor(own) if up else mixed(own, theme.base, 0.2), 30)
    sheet = box.adjusted(16, HEADER, -16, -16)
    fill(painter, sheet, mixed(own, theme.base, 0.04), 18)
    ink = ink_on(party.colour) if up else legible(own, mixed(own, theme.base, 0.2).name())
    _header(painter, party, QRectF(box.left() + INSET, box.top() + 8, box.width() - 2 * INSET, HEADER - 12), ink, up)
    line = QRectF(box.left() + INSET, sheet.top() + 12, box.width() - 2 * INSET, LINE)
    _health(painter, theme, party, line)
    for slot, weapon in enumerate(party.weapons):
        _weapon(painter, theme, weapon, line.translated(0, (slot + 1) * LINE + 8))
    if not party.weapons:
        write(painter, line.translated(0, LINE + 8), "No weapon", theme.muted, TEXT, bold=False, align=LEFT)
    _race(painter, theme, view, party, line.translated(0, 4 * LINE + 36))
    for number in range(1, PIECES + 1):
        seat = BADGES[party.colour].path(geometry.yard_spot(party.colour, number), geometry.RADIUS * 0.86)
        painter.fillPath(seat, mixed(own, theme.base, 0.16))


def _header(painter: QPainter, party: PartyView, box: QRectF, ink: str, up: bool) -> None:
    """Its name, its side if it shares one, and the dice of its latest turn, of which the last is the largest."""
    for age, face in enumerate(reversed(party.rolls[-MOST_DICE:])):
        side = 84 if up and not age else 46 if age else 64
        die(painter, QRectF(box.right() - side, box.center().y() - side / 2, side, side), face)
        box = box.adjusted(0, 0, -side - 8, 0)
    upper, lower = box.adjusted(0, 0, 0, -box.height() * 0.46), box.adjusted(0, box.height() * 0.5, 0, 0)
    if party.side != party.name:
        write(painter, upper, party.name, ink, 44, align=LEFT, least=31)
        write(painter, lower, party.side, ink, 33, bold=False, align=LEFT)
    elif width_of(painter, party.name, 38) > box.width() and " " in party.name:
        parts = party.name.split(" ")
        halves = ((" ".join(parts[:cut]), " ".join(parts[cut:])) for cut in range(1, len(parts)))
        for half, text in zip((upper, lower), min(halves, key=lambda pair: max(map(len, pair))), strict=True):
            write(painter, half, text, ink, 38, align=LEFT, least=31)
    else:
        write(painter, box, party.name, ink, 52, align=LEFT, least=31)


def die(painter: QPainter, box: QRectF, face: int) -> None:
    fill(painter, box, WHITE, box.width() * 0.2, pen(mixed(BLACK, WHITE, 0.45), box.width() * 0.035))
    pips = (*_CORNERS[: face // 2 * 2], *(_SIDES if face == 6 else ()), *(_MIDDLE if face % 2 else ()))
    path, radius = QPainterPath(), box.width() * 0.095
    for x, y in pips:
        path.addEllipse(box.center() + QPointF(x, y) * box.width() * 0.26, radius, radius)
    painter.fillPath(path, QColor(BLACK))


def _health(painter: QPainter, theme: Colours, party: PartyView, line: QRectF) -> None:
    text = "Unconscious" if party.out else words(party.health)
    write(painter, line, text, theme.danger if party.out else theme.text, TEXT, align=LEFT)
    if party.health_share is not None and not party.out:
        share, colour = party.health_share, health_colour(party.health_share)
        _bar(painter, theme, line.adjusted(max(width_of(painter, text, TEXT) + 20, 230), 0, 0, 0), share, colour)


def _weapon(painter: QPainter, theme: Colours, weapon: WeaponView, line: QRectF) -> None:
    if weapon.thrown:
        state = "thrown" if weapon.lying_at is None else f"on {weapon.lying_at}"
    else:
        state = f"{weapon.ammo}/{weapon.capacity}" if weapon.capacity else ""
    useless = weapon.thrown or bool(weapon.capacity and not weapon.ammo)
    write(painter, line, state, theme.danger if useless else theme.text, TEXT, align=RIGHT)
    name = line.adjusted(0, 0, -width_of(painter, state, TEXT) - 14, 0)
    write(painter, name, weapon.name, theme.muted if useless else theme.text, TEXT, bold=False, align=LEFT, least=30)


def _race(painter: QPainter, theme: Colours, view: BoardView, party: PartyView, line: QRectF) -> None:
    own = BADGES[party.colour].colour
    if party.finished:
        fill(painter, line.adjusted(0, -6, 0, 6), own, LINE / 2 + 6)
        text = f"{words(ordinal(party.place))} place" if party.place else "Finished"
        write(painter, line, text, ink_on(party.colour), TEXT + 2)
    else:
        text = f"Home {party.home}/{view.pieces_to_win}"
        write(painter, line, text, theme.muted, TEXT, bold=False, align=LEFT)
        _bar(painter, theme, line.adjusted(230, 0, 0, 0), party.progress, own)


def _bar(painter: QPainter, theme: Colours, line: QRectF, share: float, colour: str) -> None:
    bar = QRectF(line.left(), line.center().y() - 8, line.width(), 16)
    fill(painter, bar, mixed(theme.muted, theme.base, 0.22), 8)
    if share:
        fill(painter, QRectF(bar.left(), bar.top(), max(16, bar.width() * share), 16), colour, 8)
