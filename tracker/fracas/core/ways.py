"""The shortest ways across a map.

Lengths are counted in half squares: 2 for a straight step and 3 for a diagonal. Halving that and rounding down counts
every second diagonal double.
"""

from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from fracas.core.grid import FEET, Map, Square

Way = tuple[Square, ...]
"""The squares of a walk, from the one where it starts."""

_STRAIGHT, _DIAGONAL = 2, 3
_ENDLESS = 10**9


class _Steps(dict[Square, tuple[tuple[Square, int], ...]]):
    """The steps that the walls allow from each square, with their lengths. Each is worked out when first wanted."""

    def __init__(self, grid: Map) -> None:
        self._is_floor = grid.is_floor

    def __missing__(self, square: Square) -> tuple[tuple[Square, int], ...]:
        (x, y), is_floor = square, self._is_floor
        columns = [column for column in (x - 1, x + 1) if is_floor((column, y))]
        rows = [row for row in (y - 1, y + 1) if is_floor((x, row))]
        self[square] = steps = (
            *[((column, y), _STRAIGHT) for column in columns],
            *[((x, row), _STRAIGHT) for row in rows],
            *[((column, row), _DIAGONAL) for row in rows for column in columns if is_floor((column, row))],
        )
        return steps


_steps = lru_cache(maxsize=4)(_Steps)


class Spread:
    """How far each square is from the nearest of some starts, going round walls and `barred` squares.

    It goes no further than `feet`. With a `goal` it stops at the nearest square that meets it, which is then `found`.
    """

    def __init__(
        self,
        grid: Map,
        starts: Iterable[Square],
        barred: Container[Square],
        feet: int | None = None,
        goal: Callable[[Square], bool] | None = None,
    ) -> None:
        self._steps = steps = _steps(grid)
        self.lengths = lengths = dict.fromkeys(starts, 0)
        self.found: Square | None = None
        limit = _ENDLESS if feet is None else feet // FEET * 2 + 1
        waiting, length = {0: list(lengths)}, 0
        while waiting and length <= limit:
            for square in waiting.pop(length, ()):
                if lengths[square] < length:
                    continue
                if goal and self.found is None and goal(square):
                    self.found, limit = square, length | 1  # a half square more is no more feet
                for neighbour, step in steps[square]:
                    step += length
                    if step <= limit and step < lengths.get(neighbour, _ENDLESS) and neighbour not in barred:
                        lengths[neighbour] = step
                        waiting.setdefault(step, []).append(neighbour)
            length += 1

    def feet(self, square: Square) -> int:
        return self.lengths[square] // 2 * FEET

    def way(self, end: Square, shunned: Container[Square] = ()) -> Way:
        """A shortest way to a square that was reached, over the fewest `shunned` squares, and always the same one.

        It is traced backwards. A way of an even length has a half square to spare, which can buy a way round.
        """
        lengths = self.lengths
        onward: dict[tuple[Square, int], tuple[Square, int] | None] = {}
        waiting: list[tuple[int, int, int, Square, int, tuple[Square, int] | None]] = []
        waiting.append((0, 0, 0, end, 1 - lengths[end] % 2, None))
        while True:
            crossed, _, _, square, spare, after = heappop(waiting)
            if (square, spare) in onward:
                continue
            onward[square, spare] = after
            if not lengths[square]:
                break
            for neighbour, step in self._steps[square]:
                if (left := lengths[square] + spare - step - lengths.get(neighbour, _ENDLESS)) >= 0:
                    cost = crossed + (neighbour in shunned)
                    heappush(waiting, (cost, -left, lengths[neighbour], neighbour, left, (square, spare)))
        way, place = [square], onward[square, spare]
        while place:
            way.append(place[0])
            place = onward[place]
        return tuple(way)


def feet_along(way: Way) -> int:
    diagonals = sum(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(way))
    return FEET * (len(way) - 1 + diagonals // 2)
