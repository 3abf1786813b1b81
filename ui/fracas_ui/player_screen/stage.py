"""The panel that follows play: the attack being aimed, and then its dice and what came of it."""

from collections.abc import Sequence
from itertools import groupby
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen, QPolygonF

from fracas.core.sheets import stem
from fracas.dice.notation import parse
from fracas.dice.roller import signed
from fracas.grammar import plural
from fracas.ids import owner
from fracas.narration.fight_view import FightView
from fracas.narration.log_text import RollLine
from fracas.narration.map_view import MapView
from fracas.narration.names import by_kind, in_few_words
from fracas.narration.projection import Aim, Moment, Projection
from fracas.narration.shorten import call_name
from fracas.narration.wording import words
from fracas_ui.player_screen.canvas import (
    CENTRE,
    HUGE,
    LARGE,
    RIGHT,
    SMALL,
    TEXT,
    Canvas,
    after,
    below,
    bottom,
    ink_on,
    inset,
    top,
)
from fracas_ui.player_screen.notes import paint_story
from fracas_ui.widgets.painting import mixed, tone_colour
from fracas_ui.widgets.rich import CORNERS

HEIGHT = 326
_DICE, _LARGEST_DIE, _LEAST_COLUMN, _MOST_FACES = 136, 150, 120, 3
_MOST_IN_ORDER = 6
_MAIN = ("attack", "defense", "damage", "severity")  # the rolls that are shown, where not all fit
_HARM = ("damage", "precision", "critical")  # the rolls that make up one blow's damage
_CAPTIONS = {"misfire": "Reliability", "heal": "Healing", "regain": "Healing", "ongoing": "Damage"}
_VERDICTS = {"capture": "Captured", "healing": "Healed"}


def paint(canvas: Canvas, box: QRectF, shown: Projection, progress: float) -> None:
    """`progress` runs from 0 to 1 just after something has happened."""
    ground, moment = QColor(canvas.colours.base), shown.moment
    if moment and not shown.aim and moment.tone in ("critical", "capture", "fall", "victory"):
        ground = mixed(_ink(canvas, moment), canvas.colours.base, 0.08 + 0.4 * (1 - progress))
    canvas.fill(box, ground)
    box = inset(box, 22, 16)
    if shown.aim:
        _paint_aim(canvas, box, shown.aim, shown.fight)
    elif moment and moment.turns and isinstance(shown.fight.scene, MapView):  # which leaves no room for them below
        _paint_turns(canvas, box, moment)
    elif moment:
        _paint_moment(canvas, box, moment, progress)
    else:
        _paint_order(canvas, box, shown)


def _paint_order(canvas: Canvas, box: QRectF, shown_now: Projection) -> None:
    """Until something happens."""
    fight, gathering = shown_now.fight, shown_now.gathering
    canvas.write(top(box, 30), "Who is here" if gathering else "The order of play", SMALL + 2, canvas.colours.muted)
    by_id = {each.id: each for each in fight.fighters}
    order = [by_id[each] for each in (fight.turn, *fight.coming) if each in by_id]
    if gathering:
        order = sorted(fight.fighters, key=lambda each: fight.sides.index(each.side))
    rows = [list(kind) for _, kind in groupby(order, lambda each: (each.side, stem(each.name)))]
    if len(order) <= _MOST_IN_ORDER:
        rows = [[each] for each in order]
    shown = rows if len(rows) <= _MOST_IN_ORDER else rows[: _MOST_IN_ORDER - 1]
    lines = [top(below(box, 38 + 42 * index), 42) for index in range(_MOST_IN_ORDER)]
    for line, (first, *others) in zip(lines, shown, strict=False):
        name = f"{plural(stem(first.name))} ×{len(others) + 1}" if others else first.name
        canvas.mark(first.side, inset(line, 0, 7), name=first.name)
        canvas.write(after(line, 40), name, TEXT + 2, bold=first.id == fight.turn)
    if more := sum(map(len, rows[len(shown) :])):
        canvas.write(after(lines[-1], 40), f"and {more} more", TEXT + 2, canvas.colours.muted)


def _ink(canvas: Canvas, moment: Moment) -> str:
    return (
        canvas.side_ink(moment.side, moment.name) if moment.tone in ("capture", "victory") else tone_colour(moment.tone)
    )


def _paint_moment(canvas: Canvas, box: QRectF, moment: Moment, progress: float) -> None:
    verdict = words(moment.outcome) or _VERDICTS.get(moment.tone, "")
    if moment.tone == "fall" and not moment.outcome:
        verdict = _who_fell(canvas, moment.fallen if moment.name else (), box.width())
    if moment.outcome and moment.damage:
        verdict += f" for {moment.damage}"
    if verdict:
        canvas.write(top(box, 50), verdict, LARGE, _ink(canvas, moment), bold=True)
        box = below(box, 52)
    room = box.adjusted(0, 0, 0, -_DICE - 10) if moment.rolls else box
    box = below(box, canvas.paragraph(room, moment.text, TEXT if verdict else TEXT + 6) + 12)
    if moment.rolls:
        _paint_rolls(canvas, box, moment.rolls, progress, moment.damage)
        return
    for change in moment.health[: max(0, int(box.height() / 34))]:
        canvas.write(top(box, 34), str(change), TEXT, canvas.colours.muted)
        box = below(box, 34)


def _paint_turns(canvas: Canvas, box: QRectF, moment: Moment) -> None:
    if moment.tone == "fall":
        canvas.write(
            top(box, 50), _who_fell(canvas, moment.fallen_in_turns, box.width()), LARGE, _ink(canvas, moment), bold=True
        )
        box = below(box, 52)
    paint_story(canvas, below(box, 4), moment.turns, TEXT + 4)


def _who_fell(canvas: Canvas, names: Sequence[str], width: float) -> str:
    """The words under it begin with whoever did it, so a bare “Down” would seem to be said of the wrong one."""
    if not names:
        return "Down"
    if not names[1:]:
        whole = f"{names[0]} falls"
        return whole if canvas.fits(whole, LARGE, width, bold=True) else f"{call_name(names[0], friend=True)} falls"
    named = f"{in_few_words(names)} fall"
    return named if canvas.fits(named, LARGE, width, bold=True) else f"{len(names)} fall"


def _targets(canvas: Canvas, names: Sequence[str], width: float) -> str:
    """One or two by name, as “Cultists 7 and 8” where they are of a kind. More, or two long names, are counted."""
    both = " and ".join(names)
    if len(names) == 2 and (kind := stem(names[0])) == stem(names[1]) and kind not in names:
        both = f"{plural(kind)} {' and '.join(each.removeprefix(kind).strip() for each in by_kind(names, str))}"
    too_many = names[2:] or (names[1:] and not canvas.fits(both, LARGE, width, bold=True))
    return f"{len(names)} targets" if too_many else both


def _paint_aim(canvas: Canvas, box: QRectF, aim: Aim, fight: FightView) -> None:
    """The attacker and whoever is asked for dice each have their own colour."""
    inks = {each.id: canvas.side_ink(each.side, each.name) for each in fight.fighters}
    if aim.cause and not aim.targets:
        canvas.write(top(box, 36), aim.cause, TEXT, bold=True)
        box = below(box, 42)
    if aim.targets:
        canvas.write(top(box, 34), f"{aim.by} aims at", TEXT, inks[owner(aim.bodies[0])], bold=True)
        canvas.write(top(below(box, 34), 52), _targets(canvas, aim.targets, box.width()), LARGE, bold=True)
        box = below(box, 86)
    if aim.asked:
        (size, pitch), ink = (TEXT, 34) if aim.targets else (TEXT + 6, 40), inks[aim.thrower]
        if aim.targets and canvas.width(aim.asked, size, bold=True) > box.width() - 28:
            size, pitch = SMALL + 2, 26  # so that two lines leave room for the dice
        lines = canvas.lines(aim.asked, size, box.width() - 28, 2, bold=True)
        call = top(below(box, 8 if aim.targets else 0), pitch * len(lines) + 12)
        canvas.fill(call, ink)
        for index, line in enumerate(lines):
            row = top(below(inset(call, 14, 6), index * pitch), pitch)
            canvas.write(row, line, size, ink_on(ink), bold=True, align=CENTRE)
    else:
        canvas.write(top(box, 36), aim.weapon, TEXT, canvas.colours.muted)
    figures = bottom(box, _DICE)
    if aim.rolled:
        blast = all(each.purpose == "attack" for each in aim.rolled)  # then the one just called is wanted most
        latest = aim.rolled[-int(figures.width() / _LEAST_COLUMN) :] if blast else aim.rolled
        _paint_rolls(canvas, figures.adjusted(0, 0, 0, 6), latest, 1)
        return
    to_hit = f"to hit, the {aim.kept} die" if aim.kept else "to hit"
    for figure, caption, align in ((aim.roll, to_hit, Qt.AlignmentFlag.AlignLeft), (aim.chance, "chance", RIGHT)):
        if figure:
            share = figures.width() * 0.6 if aim.chance else figures.width()
            half = after(figures, share) if align == RIGHT else figures.adjusted(0, 0, share - figures.width(), 0)
            canvas.write(top(below(half, 36), 68), figure, HUGE, bold=True, align=align)
            canvas.write(bottom(half, 30), caption, SMALL + 2, canvas.colours.muted, align=align)


def _paint_rolls(canvas: Canvas, box: QRectF, rolls: Sequence[RollLine], progress: float, damage: int = 0) -> None:
    """Side by side: what each roll was for, its dice in their thrower's colour, and what is added."""
    blast = sum(each.purpose == "attack" for each in rolls) > 1  # then `damage` is that of all its targets
    if len(rolls) > (most := int(box.width() / _LEAST_COLUMN)):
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
