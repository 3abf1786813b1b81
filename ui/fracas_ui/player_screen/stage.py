"""The panel that follows play: the attack being aimed, and then its dice and what came of it."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from fracas.core.sheets import stem
from fracas.grammar import plural
from fracas.ids import owner
from fracas.narration.fight_view import FightView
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
from fracas_ui.player_screen.rolls import LEAST_COLUMN, paint_rolls
from fracas_ui.widgets.painting import mixed, tone_colour

HEIGHT, _DICE = 326, 136
_MOST_IN_ORDER = 6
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
        paint_rolls(canvas, box, moment.rolls, progress, moment.damage)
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
        latest = aim.rolled[-int(figures.width() / LEAST_COLUMN) :] if blast else aim.rolled
        paint_rolls(canvas, figures.adjusted(0, 0, 0, 6), latest, 1)
        return
    to_hit = f"to hit, the {aim.kept} die" if aim.kept else "to hit"
    for figure, caption, align in ((aim.roll, to_hit, Qt.AlignmentFlag.AlignLeft), (aim.chance, "chance", RIGHT)):
        if figure:
            share = figures.width() * 0.6 if aim.chance else figures.width()
            half = after(figures, share) if align == RIGHT else figures.adjusted(0, 0, share - figures.width(), 0)
            canvas.write(top(below(half, 36), 68), figure, HUGE, bold=True, align=align)
            canvas.write(bottom(half, 30), caption, SMALL + 2, canvas.colours.muted, align=align)
