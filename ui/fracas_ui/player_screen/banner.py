"""The band across the top: whose turn it is and who is next, or who has won, in that side's colour."""

from PySide6.QtCore import QRectF

from fracas.narration.fight_view import FighterView
from fracas.narration.projection import Projection
from fracas_ui.player_screen.canvas import HUGE, RIGHT, SMALL, TEXT, Canvas, after, below, ink_on, inset, left, top

HEIGHT = 116
_WIDE = 900  # a band with room for who is next beside the name


def _tells_victory(shown: Projection) -> bool:
    """In a race that goes on, only until the turn passes from a side that has finished."""
    fight = shown.fight
    return fight.over or any(each.id == fight.turn and each.side in fight.standings for each in fight.fighters)


def heading(shown: Projection) -> tuple[str, str, str]:
    """The small line, the large one, and the side that they are about."""
    fight = shown.fight
    if shown.gathering:
        return "Before the fight", "Get ready", ""
    if fight.winner and _tells_victory(shown):
        return f"Round {fight.round:,}", f"Victory to {fight.winner}", fight.winner
    holder = next((each for each in fight.fighters if each.id == fight.turn), None)
    return f"Round {fight.round:,}", holder.name if holder else "", holder.side if holder else ""


def paint(canvas: Canvas, box: QRectF, shown: Projection) -> None:
    small, large, side = heading(shown)
    ground = canvas.badge(side, large).colour if side else canvas.colours.base
    ink, coming = ink_on(ground), [] if _tells_victory(shown) else _coming(shown)
    canvas.fill(box, ground)
    box = inset(box, 24, 12)
    if coming and box.width() >= _WIDE:
        _paint_coming(canvas, after(box, box.width() * 0.66), coming, ink)
        box, coming = left(box, box.width() * 0.64), []
    used = canvas.write(top(box, 28), small.upper(), SMALL + 2, ink, bold=True)
    if coming:
        canvas.write(after(top(box, 28), used + 24), f"Next: {coming[0].name}", SMALL + 2, ink, align=RIGHT)
    line = below(box, 28)
    if _tells_victory(shown):
        canvas.write(left(line, line.height() - 8), "★", HUGE - 8, ink)
    elif side:
        canvas.mark(side, inset(line, 0, 10), ink, large)
    canvas.write(after(line, line.height() - 8) if side else line, large, HUGE, ink, bold=True)


def _coming(shown: Projection) -> list[FighterView]:
    by_id = {each.id: each for each in shown.fight.fighters}
    return [by_id[each] for each in shown.fight.coming[:2]]


def _paint_coming(canvas: Canvas, box: QRectF, coming: list[FighterView], ink: str) -> None:
    for index, (word, fighter) in enumerate(zip(("Next", "then"), coming, strict=False)):
        line = QRectF(box.left(), box.top() + 8 + 42 * index, box.width(), 38)
        canvas.write(left(line, 60), word, SMALL + 2, ink)
        canvas.write(after(line, 64), fighter.name, TEXT if index else TEXT + 6, ink, bold=not index)
