"""Rolls drawn as dice, each in its thrower's colour."""

from collections.abc import Sequence
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen, QPolygonF

from fracas.dice.notation import parse
from fracas.dice.roller import signed
from fracas.narration.log_text import RollLine
from fracas.narration.shorten import call_name
from fracas.narration.wording import words
from fracas_ui.player_screen.canvas import (
    CENTRE,
    SMALL,
    TEXT,
    Canvas,
    below,
    ink_on,
    inset,
    top,
)
from fracas_ui.widgets.painting import mixed
from fracas_ui.widgets.rich import CORNERS

_LARGEST_DIE, LEAST_COLUMN, _MOST_FACES = 150, 120, 3
_MAIN = ("attack", "defense", "damage", "severity")  # the rolls that are shown, where not all fit
_HARM = ("damage", "precision", "critical")  # the rolls that make up one blow's damage
_CAPTIONS = {"misfire": "Reliability", "heal": "Healing", "regain": "Healing", "ongoing": "Damage"}


def paint_rolls(canvas: Canvas, box: QRectF, rolls: Sequence[RollLine], progress: float, damage: int = 0) -> None:
    """Side by side: what each roll was for, its dice in their thrower's colour, and what is added."""
    blast = sum(each.purpose == "attack" for each in rolls) > 1  # then `damage` is that of all its targets
    if len(rolls) > (most := int(box.width() / LEAST_COLUMN)):
        main = [each for each in rolls if each.purpose in _MAIN]
        shared = [each for each in rolls if each.purpose != "save"]  # a few of many saves would pass for them all
        rolls = (main if len(main) > 1 else shared or rolls)[:most]
    totals, pitch = [_total(each) for each in rolls], box.width() / len(rolls)
    harm = [index for index, each in enumerate(rolls) if each.purpose == "damage"]
    if len(harm) == 1 and not blast and damage not in (0, rolls[harm[0]].total):
        last = max(index for index, each in enumerate(rolls) if each.purpose in _HARM)
        totals[last] = f"{damage} in all"  # under an earlier roll, the later ones would seem to add to it
    size = min(box.height() - 28 - (32 if any(totals) else 4), _LARGEST_DIE)
    box = below(box, (box.height() - size - 28 - 32 * any(totals)) / 2)
    for index, (roll, total) in enumerate(zip(rolls, totals, strict=True)):
        column = inset(QRectF(box.left() + index * pitch, box.top(), pitch, box.height()), 4, 0)
        alike = {each.who for each in rolls if each.purpose == roll.purpose}  # such as the saves of several
        caption = roll.who if len(alike) > 1 and roll.purpose not in _MAIN else _caption(roll)
        if caption == roll.who and canvas.width(caption, SMALL) > column.width():
            caption = call_name(caption, friend=True)
        canvas.write(top(column, 26), caption, SMALL, canvas.colours.muted, align=CENTRE)
        _paint_dice(canvas, inset(top(below(column, 28), size), 4, 4), roll, progress)
        canvas.write(top(below(column, 28 + size), 32), total, TEXT + 2, bold=True, align=CENTRE)


def _caption(roll: RollLine) -> str:
    if roll.counted != roll.natural:
        return f"Natural {roll.natural}"
    return _CAPTIONS.get(roll.purpose) or words(roll.purpose)


def _flat_part(roll: RollLine) -> int:
    """The 2 of 1d8+2, which is on no die."""
    dice = parse(roll.dice)
    return dice.constant if dice.pools else 0


def _total(roll: RollLine) -> str:
    counted = "" if roll.counted == roll.natural else f"{roll.counted} "
    if added := roll.total - roll.counted + _flat_part(roll):
        return f"{counted}{signed(added)} = {roll.total}".replace("-", "−")
    return f"= {roll.total}".replace("-", "−") if counted or 1 < len(roll.faces) <= _MOST_FACES else ""


def _paint_dice(canvas: Canvas, box: QRectF, roll: RollLine, progress: float) -> None:
    """Many dice, or those that were called as a total, are drawn as one that shows their sum.

    A die that is dropped is pale and struck through.
    """
    thrown = parse(roll.dice)
    sides, faces = thrown.sides, roll.faces if len(roll.faces) <= _MOST_FACES else ()
    dice = list(zip(sides, faces, thrown.counting(faces), strict=False))
    dice = dice or [(sides[0] if len(sides) == 1 else 0, roll.natural - _flat_part(roll), True)]
    size, colour = min(box.height(), box.width() / len(dice)), canvas.badge(roll.side, roll.who).colour
    pale = mixed(canvas.colours.muted, canvas.colours.base, 0.15).name()
    for index, (count, face, kept) in enumerate(dice):
        centre = box.center() + QPointF((index - (len(dice) - 1) / 2) * size, 0)
        _paint_die(canvas, centre, size, count, colour if kept else pale, -90 * (1 - progress))
        square = QRectF(centre.x() - size * 0.36, centre.y() - size / 2, size * 0.72, size)
        ink = ink_on(colour) if kept else canvas.colours.muted
        canvas.write(square, str(face), size * 0.5, ink, bold=kept, align=CENTRE)
        if not kept:
            canvas.painter.setPen(QPen(QColor(ink), size * 0.04))
            canvas.painter.drawLine(centre + QPointF(-0.3, 0.2) * size, centre + QPointF(0.3, -0.2) * size)


def _paint_die(canvas: Canvas, centre: QPointF, size: float, sides: int, colour: str, turned: float) -> None:
    corners = CORNERS.get(sides, 6) if sides else 24
    radius, drop = {4: (0.54, 0.08), 6: (0.54, 0)}.get(sides, (0.47, 0))
    angles = (radians(360 * index / corners + (45 if sides == 6 else -90) + turned) for index in range(corners))
    canvas.painter.setPen(QPen(QColor(colour), size * 0.07, j=Qt.PenJoinStyle.RoundJoin))
    canvas.painter.setBrush(QColor(colour))
    points = [centre + QPointF(radius * cos(each), drop + radius * sin(each)) * size for each in angles]
    canvas.painter.drawPolygon(QPolygonF(points))
