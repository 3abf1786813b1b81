"""How a fighter is drawn, in the order and on its card."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from fracas_ui.models.fighters import Chip, FighterRow
from fracas_ui.platform import theme
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.painting import (
    RIGHT,
    draw_bar,
    draw_icon,
    faded,
    fill,
    health_colour,
    sized,
    width_of,
    write,
)


def line_height(font: QFont) -> int:
    return round(QFontMetricsF(font).height())


def paint_health(painter: QPainter, row: FighterRow, box: QRectF, font: QFont) -> float:
    """Write the HP at the right of a box, and return the width that they took."""
    colours = theme.colours()
    colour = colours.muted if row.out else health_colour(row.share) if row.share <= 0.5 else colours.text
    return write(painter, box, row.health, colour, sized(font, bold=not row.out), RIGHT)


def paint_bars(painter: QPainter, row: FighterRow, box: QRectF) -> None:
    """Its tracks of health side by side, each as long as its share of the whole, or a bar for each of a group."""
    gap = UNIT if row.members else UNIT / 2
    spare, whole = box.width() - (box.height() + gap) * len(row.bars) + gap, sum(bar.length for bar in row.bars)
    left = box.left()
    for bar in row.bars:
        place = QRectF(left, box.top(), box.height() + spare * bar.length / whole, box.height())
        draw_bar(painter, place, bar.share, health_colour(bar.share if bar.life is None else bar.life))
        left = place.right() + gap


def paint_figures(painter: QPainter, row: FighterRow, box: QRectF, font: QFont, colour: str) -> float:
    """Draw its flags and its defence at the right of a box, and return the width that they took."""
    small, size, right = sized(font, theme.SMALL), line_height(font) * 0.85, box.right()
    icons = [icon for icon, _ in row.flags]
    if row.defence and not row.out:
        right -= write(painter, box, row.defence.text, colour, small, RIGHT) + 1
        icons.insert(0, "shield")
    for icon in icons:
        draw_icon(painter, QRectF(right - size, box.center().y() - size / 2, size, size), icon, colour)
        right -= size + UNIT
    return box.right() - right


def chip_boxes(row: FighterRow, box: QRectF, font: QFont, removable: bool) -> Iterator[tuple[Chip, str, QRectF]]:
    """Each chip that fits in a line, with its text and its place. Where room is short they lose their names."""
    small, icons = sized(font, theme.SMALL), box.height() * (2.2 if removable else 1.4)
    texts = [f"{chip.text} {chip.countdown}".strip() for chip in row.chips]
    widths = [
        width_of(text, small) + (box.height() * 1.4 if chip.fixed else icons)
        for chip, text in zip(row.chips, texts, strict=True)
    ]
    for index in reversed(range(1, len(texts))):
        if sum(widths) + UNIT * (len(texts) - 1) > box.width():
            texts[index] = row.chips[index].countdown
            widths[index] = width_of(texts[index], small) + box.height() * 1.3
    widths[:1] = [min(each, max(box.width() - sum(widths[1:]) - UNIT * len(widths), icons * 2)) for each in widths[:1]]
    left = box.left()
    for chip, text, width in zip(row.chips, texts, widths, strict=True):
        if left + width <= box.right() + 1:
            yield chip, text, QRectF(left, box.top(), width, box.height())
        left += width + UNIT


def paint_chips(painter: QPainter, row: FighterRow, box: QRectF, font: QFont, removable: bool) -> None:
    colours, small, size = theme.colours(), sized(font, theme.SMALL), box.height() * 0.75
    for chip, text, place in chip_boxes(row, box, font, removable):
        top, crossed = place.center().y() - size / 2, removable and not chip.fixed and text != chip.countdown
        fill(painter, place, faded(colours.warning, 0.16), place.height() / 2)
        draw_icon(painter, QRectF(place.left() + UNIT, top, size, size), chip.icon, colours.warning)
        words = place.adjusted(size + UNIT + 2, 0, -(size + 1 if crossed else 2), 0)
        begun = QFontMetricsF(small).elidedText(text, Qt.TextElideMode.ElideRight, words.width() + 1)
        write(painter, words, begun, colours.text, small)
        if crossed:
            draw_icon(painter, QRectF(place.right() - size - 1, top + 1, size - 2, size - 2), "close", colours.muted)


def chip_at(row: FighterRow, box: QRectF, font: QFont, removable: bool, point: QPointF) -> Chip | None:
    return next((chip for chip, _, place in chip_boxes(row, box, font, removable) if place.contains(point)), None)


def help_of(row: FighterRow) -> str:
    """The tooltip of a fighter as a whole."""
    defence = f"{row.defence.aside} {row.defence.text}: {row.defence.help}" if row.defence else ""
    flags = ", ".join(text for _, text in row.flags).capitalize()
    return "\n".join(filter(None, (row.name, row.side * (row.side != row.name), flags, row.tracks, defence)))
