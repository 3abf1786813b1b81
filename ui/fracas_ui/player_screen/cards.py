"""Draws the fighters' cards: who each is, how it fares, and what it suffers and carries."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QRectF

from fracas.core.sheets import stem
from fracas.grammar import plural
from fracas.narration.colours import legible
from fracas.narration.fight_view import ConditionView, FighterView
from fracas.narration.projection import Projection
from fracas.narration.shorten import call_name
from fracas.narration.wording import condition_name, two_tracks, words
from fracas_ui.player_screen.canvas import CENTRE, RIGHT, Canvas, after, below, bottom, ink_on, inset, left, top
from fracas_ui.player_screen.grid import KIND_HEAD, PAD, TILE, Card, tiles_across
from fracas_ui.widgets.painting import mixed

_BADLY_WOUNDED = 1
_LEAST_CHIP = 14  # the size of its type
_LEAST_NAME = 4.5  # units that a small card keeps for the name; with less, a dot stands for its conditions


def paint(canvas: Canvas, cards: Iterable[Card], shown: Projection) -> None:
    for card in cards:
        (_paint_kind if len(card.fighters) > 1 else _paint_one)(canvas, card, shown)


def condition_text(condition: ConditionView) -> str:
    """One that only some of its pieces have says which: “Stunned: 2”."""
    numbers = ", ".join(map(_number, condition.bearers))
    return f"{condition_name(condition)}: {numbers}" if numbers else condition_name(condition)


def _number(name: str) -> str:
    return name.rpartition(" ")[2]


def _ring(canvas: Canvas, fighters: Sequence[FighterView], shown: Projection) -> str:
    """Whoever has the turn is ringed in its side's colour, and whoever is aimed at in red."""
    ids = {each.id for each in fighters}
    if shown.aim and ids.intersection(shown.aim.bodies[1:]):
        return canvas.colours.danger
    return canvas.badge(fighters[0].side).colour if shown.fight.turn in ids and not shown.fight.over else ""


def _ground(canvas: Canvas, box: QRectF, fighter: FighterView, shown: Projection, unit: float, plain: str) -> None:
    colours, ring = canvas.colours, _ring(canvas, [fighter], shown)
    ground = mixed(colours.danger, plain, 0.16) if fighter.level == _BADLY_WOUNDED else plain
    edge = ring or (colours.border if fighter.out else "")
    canvas.fill(box, colours.window if fighter.out else ground, unit * 0.45, edge, unit * 0.16 if ring else 1)


def _bar(canvas: Canvas, box: QRectF, fighter: FighterView) -> None:
    """Where health is told in words, the bar has a notch for each."""
    if fighter.level is None or fighter.out:
        return
    count = 1 if fighter.hp is not None else 4
    gap = box.height() * 0.4
    pitch = (box.width() + gap) / count
    for index in range(count):
        notch = QRectF(box.left() + index * pitch, box.top(), pitch - gap, box.height())
        canvas.fill(notch, canvas.colours.border, box.height() / 2)
        if (share := min(1.0, fighter.share * count - index)) > 0:
            filled = left(notch, max(box.height(), notch.width() * share))
            canvas.fill(filled, canvas.health_ink(fighter.level), box.height() / 2)


def _health(fighter: FighterView, fits: Callable[[str], bool]) -> str:
    if fighter.out:
        return "Down"
    if fighter.wounds is not None:
        return two_tracks(fighter, fits)
    return words(fighter.health).removesuffix(" HP")


def _figure(fighter: FighterView) -> str:
    """The one number that a small card has room for: all the damage that it can still take."""
    return "" if fighter.out or fighter.hp is None else str(fighter.hp + (fighter.wounds or 0))


def _paint_one(canvas: Canvas, card: Card, shown: Projection) -> None:
    (fighter,), unit, colours = card.fighters, card.unit, canvas.colours
    _ground(canvas, card.box, fighter, shown, unit, colours.base)
    box = inset(card.box, PAD * unit, 0.28 * unit)
    line, ink = top(box, 1.25 * unit), colours.muted if fighter.out else colours.text
    canvas.mark(fighter.side, inset(line, 0, 0.2 * unit), colours.muted if fighter.out else "")
    worrying = fighter.level in (_BADLY_WOUNDED, _BADLY_WOUNDED + 1)
    health_ink = colours.muted if fighter.hp is None else ink
    if worrying:
        health_ink = legible(canvas.health_ink(fighter.level), colours.base)
    chips = [condition_text(each) for each in fighter.conditions if each.name not in fighter.health.split()]
    if not card.full:
        figure = _figure(fighter)
        used = canvas.write(line, figure, unit, health_ink, bold=True, align=RIGHT) + 0.3 * unit if figure else 0
        named = after(line, 1.05 * unit).adjusted(0, 0, -used, 0)
        short = call_name(fighter.name, friend=fighter.own)
        if chips and not fighter.out:
            room = named.width() - min(_LEAST_NAME * unit, canvas.width(short, 0.72 * unit, bold=True))
            size = min(unit, max(_LEAST_CHIP, 0.7 * unit))
            widths = (sum(canvas.width(each, size) + size for each in texts) for texts in (chips, [_as_one(chips)]))
            if needed := next((each for each in widths if each <= room), 0):
                _chips(canvas, after(named, named.width() - needed - 1), chips, size)
                named.adjust(0, 0, -needed, 0)
            else:
                _dot(canvas, card.box, unit)
        name = fighter.name if canvas.fits(fighter.name, unit, named.width(), bold=True) else short
        canvas.write(named, name, unit, ink, bold=not fighter.out)
        _bar(canvas, top(below(box, 1.36 * unit), 0.3 * unit), fighter)
        return
    canvas.write(after(line, 1.05 * unit), fighter.name, unit, ink, bold=not fighter.out)
    _bar(canvas, top(below(box, 1.55 * unit), 0.5 * unit), fighter)
    line, size = top(below(box, 2.4 * unit), 1.25 * unit), 0.85 * unit
    room = line.width() - sum(canvas.width(each, 0.75 * unit) + 1.25 * unit for each in chips)
    health = _health(fighter, lambda text: canvas.width(text, size) <= room)
    used = canvas.write(line, health, size, health_ink, bold=worrying or bool(fighter.hp)) + 0.5 * unit
    if fighter.out:
        return
    if chips:
        _chips(canvas, after(line, used), chips, 0.75 * unit)
        return
    # Of a foe's weapons the players see only the one in its hand.
    lists = (", ".join(dict.fromkeys(fighter.weapons)) if fighter.own else fighter.in_hand, fighter.in_hand)
    weapons = next((each for each in lists if canvas.fits(each, 0.75 * unit, line.width() - used)), "")
    canvas.write(after(line, used), weapons, 0.75 * unit, colours.muted, align=RIGHT)


def _as_one(names: list[str]) -> str:
    """The others are not counted as “+1”, which would read as the condition's bonus."""
    return f"{names[0]}, …" if names[1:] else names[0]


def _dot(canvas: Canvas, box: QRectF, unit: float) -> None:
    """It says that there is a condition, where there is no room to name it."""
    dot = QRectF(box.right() - 0.4 * unit, box.top() - 0.1 * unit, 0.5 * unit, 0.5 * unit)
    canvas.fill(dot, canvas.colours.accent, unit / 4, ink_on(canvas.colours.accent), 1)


def _chips(canvas: Canvas, box: QRectF, names: list[str], size: float) -> None:
    """From the right. Those that do not fit are counted."""

    def needed(texts: list[str]) -> float:
        return sum(canvas.width(each, size) + size for each in texts)

    shorter = ([*names[:count], f"{len(names) - count} more"] for count in range(len(names) - 1, 0, -1))
    last = [_as_one(names)]
    right = box.right()
    for text in reversed(next((each for each in (names, *shorter) if needed(each) <= box.width()), last)):
        width = min(box.width(), canvas.width(text, size) + 0.75 * size)
        chip = QRectF(right - width, box.top(), width, box.height())
        canvas.fill(chip, canvas.colours.selected, 0.4 * size)
        canvas.write(inset(chip, 0.25 * size, 0), text, size, align=CENTRE)
        right -= width + 0.25 * size


def _pips(canvas: Canvas, box: QRectF, kind: list[FighterView]) -> None:
    """A short bar for each, in the colour of its health."""
    pitch = box.width() / len(kind)
    for index, fighter in enumerate(kind):
        ink = canvas.colours.border if fighter.out else canvas.health_ink(fighter.level)
        canvas.fill(left(after(box, index * pitch), pitch - min(3, pitch / 4)), ink, box.height() / 2)


def _paint_kind(canvas: Canvas, card: Card, shown: Projection) -> None:
    """Each has a tile with its number, its health, and a dot if it has a condition."""
    kind, unit, colours = card.fighters, card.unit, canvas.colours
    box, standing = inset(card.box, PAD * unit, 0), sum(not each.out for each in kind)
    if standing:  # with no tiles to ring, the card is ringed for them
        edge = "" if card.tiled else _ring(canvas, kind, shown)
        canvas.fill(card.box, colours.base, unit * 0.45, edge, unit * 0.16)
    else:
        canvas.fill(card.box, colours.window, unit * 0.45, colours.border, 1)
    line = top(below(box, 0.28 * unit), 1.25 * unit)
    canvas.mark(kind[0].side, inset(line, 0, 0.2 * unit), "" if standing else colours.muted)
    count = f"{standing} of {len(kind)}" if card.tiled else f"×{standing}" if standing else "Down"
    used = canvas.write(line, count, 0.85 * unit, colours.muted, align=RIGHT)
    named = after(line, 1.05 * unit).adjusted(0, 0, -used - unit / 2, 0)
    ink = colours.text if standing else colours.muted
    canvas.write(named, plural(stem(kind[0].name)), unit, ink, bold=bool(standing))
    if not standing:
        return
    if not card.tiled:
        _pips(canvas, top(below(box, 1.64 * unit), 0.3 * unit), kind)
        return
    across, pitch = tiles_across(len(kind), card.box.width(), unit), TILE * unit
    width = min(2 * pitch, (box.width() + 0.15 * unit) / across)
    for index, fighter in enumerate(kind):
        row, column = divmod(index, across)
        tile = QRectF(box.left() + column * width, box.top() + KIND_HEAD * unit + row * pitch, width, pitch)
        tile.adjust(0, 0, -0.15 * unit, -0.15 * unit)
        _ground(canvas, tile, fighter, shown, unit * 0.8, colours.window)
        if fighter.out:
            continue
        number = _number(fighter.name) if fighter.name != stem(fighter.name) else "•"
        canvas.write(top(inset(tile, 1, 0.1 * unit), 1.3 * unit), number, unit, bold=True, align=CENTRE)
        if fighter.level:
            bar = bottom(inset(tile, 0.22 * unit, 0.22 * unit), 0.34 * unit)
            canvas.fill(bar, colours.border, 2)
            canvas.fill(left(bar, bar.width() * fighter.share), canvas.health_ink(fighter.level), 2)
        if fighter.conditions:
            _dot(canvas, tile, unit)
