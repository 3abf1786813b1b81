"""How the chance to win moved through a fight that has been played, and the turns that moved it most."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import hypot

from msgspec import Struct

from fracas.analysis.charts import Axis, Curve, Lines, round_ticks
from fracas.analysis.forecast import SEED, Forecast, objection, share_text, sides_of
from fracas.analysis.simulation import Tally
from fracas.analysis.workers import Workers
from fracas.core.fight import AnyFight
from fracas.narration.phrases import strongest
from fracas.narration.turn_lines import TurnLine, turn_lines
from fracas.session.history import LogEntry

MOST_POSITIONS, MOST_SWINGS, MOST_SIDES = 40, 4, 4
FIRST_FIGHTS, FIGHTS, SWING_FIGHTS = 20, 120, 400  # from each position, and from those beside a likely turning point
LEAST_SWING = 0.1


class Position(Forecast, frozen=True):
    lines: Sequence[TurnLine]  # what happened since the position before


class Swing(Struct, frozen=True):
    index: int  # of the position that it led to
    side: str
    before: Position
    after: Position

    @property
    def size(self) -> float:
        return abs(self.after.chance(self.side) - self.before.chance(self.side))

    @property
    def is_real(self) -> bool:
        """Whether it is large, and more than the luck of the samples."""
        return self.size >= max(LEAST_SWING, hypot(self.before.margin(self.side), self.after.margin(self.side)))

    @property
    def line(self) -> TurnLine:
        """The turn that made it or, of several, the most telling."""
        tone = strongest(each.tone for each in self.after.lines)
        return next(each for each in self.after.lines if each.tone == tone)

    @property
    def heading(self) -> str:
        chances = " → ".join(share_text(each.chance(self.side)) for each in (self.before, self.after))
        others = f", over {len(self.after.lines)} turns" if self.after.lines[1:] else ""
        return f"Round {self.line.round}: {self.side} {chances}{others}"


class Swings:
    """The fight as play began and after each turn or, in a long one, after every few. `steps` fills in the figures."""

    def __init__(self, log: Sequence[LogEntry], as_forecast: Callable[[AnyFight], AnyFight]) -> None:
        """`as_forecast` gives a position the tactics that it is played out with."""
        lines = [each for each in turn_lines(log) if not each.idle and log[each.stop - 1].after.begun]
        size = max(1, -(-len(lines) // MOST_POSITIONS))
        stretches = [lines[start : start + size] for start in range(0, len(lines), size)]
        ends = [(log[stretch[-1].stop - 1].after, stretch) for stretch in stretches]
        states = [(log[lines[0].start].before, []), *ends] if lines else []
        self.positions = [
            Position(as_forecast(fight), Tally.of(fight), stretch)
            for fight, stretch in states
            if fight.winner() or not objection(fight)
        ]
        sides = list(dict.fromkeys(side for each in self.positions for side in sides_of(each.fight)))
        self.sides = sides[: MOST_SIDES if sides[2:] else 1]  # of two, one is the other upside down
        self.done = False

    @property
    def charted(self) -> bool:
        return len(self.positions) > 1 and all(each.tally.fights >= FIRST_FIGHTS for each in self.positions)

    @property
    def progress(self) -> float:
        played = sum(each.tally.fights for each in self.positions)
        return min(1, played / (FIGHTS * len(self.positions) + 2 * MOST_SWINGS * (SWING_FIGHTS - FIGHTS)))

    def steps(self, workers: Workers) -> Iterator[None]:
        def play(positions: Sequence[Position], fights: int) -> Iterator[None]:
            for each in positions:
                for part in workers.play(each.fight, SEED, range(each.tally.fights, fights)):
                    each.tally.add(part)
                    yield

        yield from play(self.positions, FIRST_FIGHTS)
        yield from play(self.positions, FIGHTS)
        likely = [swing for swing in self._largest()[:MOST_SWINGS] if swing.size >= LEAST_SWING]
        yield from play([end for swing in likely for end in (swing.before, swing.after)], SWING_FIGHTS)
        self.done = True

    def _largest(self) -> list[Swing]:
        swings = [
            max((Swing(index, side, before, after) for side in self.sides), key=lambda swing: swing.size)
            for index, (before, after) in enumerate(pairwise(self.positions), 1)
        ]
        return sorted(swings, key=lambda swing: -swing.size)

    def turning_points(self) -> list[Swing]:
        """The largest swings, in the order of play."""
        real = [swing for swing in self._largest() if swing.is_real] if self.done else []
        return sorted(real[:MOST_SWINGS], key=lambda swing: swing.index)

    def chart(self, colours: Mapping[str, str]) -> Lines:
        """With the turning points numbered. `colours` are the sides'."""
        last = len(self.positions) - 1
        percents = {side: [round(100 * each.chance(side)) for each in self.positions] for side in self.sides}
        curves = [Curve(side, list(enumerate(values)), colours.get(side, "")) for side, values in percents.items()]
        starts = {self.positions[index + 1].lines[0].round: index for index in reversed(range(last))}
        x = Axis("Round", round_ticks(sorted((index, number) for number, index in starts.items()), last), 0, last)
        y = Axis("Chance", [(share, f"{share}%") for share in range(0, 101, 25)], 0, 100)
        points = tuple((each.index, percents[each.side][each.index]) for each in self.turning_points())
        return Lines("Chance to win", x, y, curves, points)
