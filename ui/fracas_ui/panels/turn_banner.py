"""The round, whose turn it is in that side's colour, and who comes next."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.grammar import possessive
from fracas.ids import NOBODY, Id
from fracas.narration.headings import awaits_initiative
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.platform.theme import UNIT
from fracas_ui.widgets.painting import draw_icon, fill, sized, width_of, write

MOST_NEXT = 3


class TurnBanner(QWidget):
    """`status` says what the one whose turn it is has left to do."""

    def __init__(self, context: EncounterContext, status: Callable[[AnyFight, Fighter], str]) -> None:
        super().__init__()
        self._context, self._status = context, status
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        context.fight_changed.connect(self._show)
        self._show()

    def sizeHint(self) -> QSize:
        return QSize(16, 2) * self.fontMetrics().height() + QSize(0, UNIT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _words(self) -> tuple[str, str, str]:
        """The round, the turn, and what is left to do."""
        fight = self._context.fight
        holder = fight.find(fight.turn)
        past = "Looking back · " if self._context.controller.peeked else ""
        if fight.setting_up or not holder or (awaits_initiative(fight) and not fight.is_over):
            return f"{past}Setting up", f"{holder.name} goes first" if holder else "", ""
        if _victor(fight):
            return f"{past}Round {fight.round}", f"Victory to {fight.winner()}", ""
        return f"{past}Round {fight.round}", f"{possessive(holder.name)} turn", self._status(fight, holder)

    def text(self) -> str:
        return " · ".join(filter(None, self._words()))

    def _show(self) -> None:
        self.setAccessibleName(self.text())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, (round_text, turn, status) = theme.colours(), self._words()
        fight = self._context.fight
        box, heading = QRectF(self.rect()), sized(self.font(), theme.HEADING, bold=True)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            box.setLeft(write(painter, box, round_text, colours.text, heading) + 3 * UNIT)
            if badge := self._context.badge(_victor(fight) or fight.turn):
                size, aside = box.height() - 2 * UNIT, width_of(status, self.font()) + 3 * UNIT * bool(status)
                pill = QRectF(box)
                pill.setWidth(min(box.width(), size + width_of(turn, heading) + aside + 8 * UNIT))
                fill(painter, pill, badge.colour, 8)
                badge.paint_token(painter, QRectF(pill.left() + 2 * UNIT, UNIT, size, size), inverted=True)
                words = pill.adjusted(size + 4 * UNIT, 0, -3 * UNIT, 0)
                used = write(painter, words.adjusted(0, 0, -aside, 0), turn, badge.ink, heading)
                write(painter, words.adjusted(used + 3 * UNIT, 0, 0, 0), status, badge.ink, self.font())
                box.setLeft(pill.right() + UNIT)
                if not _victor(fight):
                    self._paint_next(painter, box)

    def _paint_next(self, painter: QPainter, box: QRectF) -> None:
        muted, line = theme.colours().muted, self.fontMetrics().height()
        for fighter in _coming(self._context.fight)[:MOST_NEXT]:
            badge, width = self._context.badge(fighter.id), width_of(fighter.name, self.font())
            if badge is None or 2.6 * line + min(width, 5 * line) > box.width():
                return
            draw_icon(painter, QRectF(box.left(), box.center().y() - line / 2, line, line), "right", muted)
            badge.paint_token(
                painter, QRectF(box.left() + line, box.center().y() - line * 0.65, line * 1.3, line * 1.3)
            )
            box.setLeft(box.left() + 2.6 * line)
            box.setLeft(box.left() + write(painter, box, fighter.name, muted, self.font()) + UNIT)


def _victor(fight: AnyFight) -> Id:
    """One of the winning side, once a race is over and nobody is playing on."""
    if not (fight.standings() and fight.is_over):
        return NOBODY
    return next(each.id for each in fight.order if each.team == fight.winner())


def _coming(fight: AnyFight) -> list[Fighter]:
    """Those who have yet to act this round, and then the next round's."""
    acted = {seat.id for seat in fight.seats if seat.acted}
    others = [each for each in fight.order if each.id != fight.turn and not fight.skips(each)]
    return sorted(others, key=lambda each: each.id in acted)
