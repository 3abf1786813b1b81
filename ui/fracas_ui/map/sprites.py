"""The small pictures on the map: tokens, names, weapons and markers. Each look is drawn once for each size."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap

from fracas_ui.platform import theme
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.painting import CENTRE, draw_bar, draw_icon, faded, fill, health_colour, write

Ring = Literal["", "selected", "target", "friend"]
"""A friend is one who would be caught by its own side."""

SPILL = 1.4
"""A token's picture is this much larger than its square, for its ring."""
_DETAILED = 18  # the pixels of the smallest square that has room for health and conditions
_MOST_ICONS = 3


class Scale(Struct, frozen=True):
    """What every sprite's look depends on."""

    cell: int  # a square's side, in pixels
    text: int  # the size of names, in pixels
    ratio: float
    theme: str

    def font(self, *, bold: bool = False) -> QFont:
        font = QFont(theme.font_family())
        font.setPixelSize(self.text)
        font.setBold(bold)
        return font


class Look(Struct, frozen=True, kw_only=True):
    badge: Badge
    share: float | None  # of its health, where that is known
    out: bool
    faint: bool  # it is hidden, or in reserve
    turn: bool
    icons: tuple[str, ...]
    ring: Ring


def _blank(width: float, height: float, scale: Scale) -> QPixmap:
    pixmap = QPixmap(QSize(ceil(width), ceil(height)) * scale.ratio)
    pixmap.setDevicePixelRatio(scale.ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@contextmanager
def _painting(pixmap: QPixmap, scale: Scale) -> Iterator[QPainter]:
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        painter.setFont(scale.font())
        yield painter


def _around(middle: QPointF, side: float) -> QRectF:
    return QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)


@lru_cache(maxsize=256)
def token(look: Look, scale: Scale) -> QPixmap:
    colours, cell, side = theme.colours(), scale.cell, 2 * ceil(scale.cell * SPILL / 2)
    pixmap, middle = _blank(side, side, scale), QPointF(side / 2, side / 2)
    square, line = _around(middle, cell), max(1.5, cell / 16)
    with _painting(pixmap, scale) as painter:
        if look.turn:
            fill(painter, _around(middle, cell * 1.3), faded(look.badge.colour, 0.3), cell * 0.3)
            fill(painter, _around(middle, cell * 1.08), look.badge.colour, cell * 0.2)
        if look.ring:
            _ring(painter, _around(middle, cell * (1.3 if look.turn else 1.1)), look.ring, line)
        detailed = cell >= _DETAILED and not look.out
        barred = detailed and look.share is not None
        body = _around(middle - QPointF(0, cell * 0.06 * barred), cell * (0.6 if look.out else 0.8 if barred else 0.9))
        if not (look.turn or look.out):  # it must stand out from any picture
            painter.strokePath(look.badge.path(body.center(), body.height() * 0.44), QPen(QColor(colours.base), line))
        if look.out or (look.faint and not look.turn):  # or a picture would show through it
            painter.fillPath(look.badge.path(body.center(), body.height() * 0.44), faded(colours.base, 0.75))
        painter.setOpacity(0.4 if look.out else 0.55 if look.faint else 1)
        look.badge.paint_token(painter, body, inverted=look.turn)
        painter.setOpacity(1)
        if look.out:
            draw_icon(painter, _around(middle + QPointF(cell, cell) * 0.24, cell * 0.42), "skull", colours.muted)
        if barred and look.share is not None:
            bar = QRectF(square.left() + cell * 0.12, square.bottom() - cell * 0.17, cell * 0.76, cell * 0.11)
            fill(painter, bar.adjusted(-1, -1, 1, 1), colours.base, bar.height())
            draw_bar(painter, bar, look.share, health_colour(look.share))
        for index, icon in enumerate(look.icons[:_MOST_ICONS] if detailed else ()):
            spot = _around(square.topRight() + QPointF(-0.08, 0.12 + 0.3 * index) * cell, cell * 0.44)
            fill(painter, spot, colours.base, spot.height() / 2, colours.warning)
            draw_icon(painter, _around(spot.center(), cell * 0.3), icon, colours.warning)
    return pixmap


def _ring(painter: QPainter, box: QRectF, ring: Ring, line: float) -> None:
    colours = theme.colours()
    colour = {"target": colours.danger, "friend": colours.warning}.get(ring, colours.accent)
    fill(painter, box, faded(colour, 0.18), box.height() * 0.2, colour, line)


def name_size(text: str, bold: bool, scale: Scale) -> tuple[int, int]:
    metrics = QFontMetricsF(scale.font(bold=bold))
    return ceil(metrics.horizontalAdvance(text) + scale.text * 0.6), ceil(metrics.height())


@lru_cache(maxsize=256)
def name(text: str, bold: bool, colour: str, scale: Scale) -> QPixmap:
    width, height = name_size(text, bold, scale)
    pixmap, box = _blank(width, height, scale), QRectF(0, 0, width, height)
    with _painting(pixmap, scale) as painter:
        fill(painter, box, faded(theme.colours().base, 0.85), height / 4)
        write(painter, box, text, colour, scale.font(bold=bold), CENTRE)
    return pixmap


@lru_cache(maxsize=64)
def thing(icon: str, colour: str, share: float, faint: bool, scale: Scale) -> QPixmap:
    """An icon on a disc that takes this share of a square."""
    side = max(6, round(scale.cell * share))
    pixmap, box = _blank(side, side, scale), QRectF(0, 0, side, side)
    with _painting(pixmap, scale) as painter:
        painter.setOpacity(0.55 if faint else 1)
        fill(painter, box, theme.colours().base, side / 2, colour)
        draw_icon(painter, _around(box.center(), side * 0.68), icon, colour)
    return pixmap
