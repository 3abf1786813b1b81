"""A dice formula: pools of dice, each with a factor, and a constant."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

Faces = tuple[int, ...]


class Pool(Struct, frozen=True):
    """`count` dice of one size. `keep` is how many count: the highest if positive, the lowest if negative, 0 all."""

    count: int
    sides: int
    keep: int = 0
    factor: int = 1

    @property
    def kept(self) -> int:
        return abs(self.keep) or self.count

    def total(self, faces: Sequence[int]) -> int:
        if self.keep in (1, -1):
            return self.factor * (max(faces) if self.keep > 0 else min(faces))
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: self.kept]
        return self.factor * sum(faces)

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{self.kept}" if self.keep else ""
        factor = f"*{abs(self.factor)}" if abs(self.factor) != 1 else ""
        return f"{'-' if self.factor < 0 else ''}{self.count}d{self.sides}{keep}{factor}"


class Dice(Struct, frozen=True):
    pools: tuple[Pool, ...] = ()
    constant: int = 0

    @property
    def sides(self) -> Faces:
        """The size of every die thrown, in order."""
        return tuple([pool.sides for pool in self.pools for _ in range(pool.count)])

    @property
    def lowest(self) -> int:
        return self.constant + sum(min(ends) for ends in self._ends())

    @property
    def highest(self) -> int:
        return self.constant + sum(max(ends) for ends in self._ends())

    def _ends(self) -> Iterator[tuple[int, int]]:
        return ((pool.factor * pool.kept, pool.factor * pool.kept * pool.sides) for pool in self.pools)

    def counting(self, faces: Sequence[int]) -> list[bool]:
        """Whether each die counts or is dropped. Of equal faces, the earlier is kept."""
        counts: list[bool] = []
        for pool in self.pools:
            own = faces[len(counts) : len(counts) + pool.count]
            kept = sorted(range(len(own)), key=own.__getitem__, reverse=pool.keep > 0)[: pool.kept]
            counts += [index in kept for index in range(len(own))]
        return counts

    def total(self, faces: Sequence[int]) -> int:
        if len(self.pools) == 1:
            return self.constant + self.pools[0].total(faces)
        total, start = self.constant, 0
        for pool in self.pools:
            total += pool.total(faces[start : start + pool.count])
            start += pool.count
        return total

    def __str__(self) -> str:
        terms = [*map(str, self.pools), *([str(self.constant)] if self.constant or not self.pools else [])]
        return "+".join(terms).replace("+-", "-")


def die(sides: int) -> Dice:
    return Dice((Pool(1, sides),))


def best_of_two(sides: int) -> Dice:
    return Dice((Pool(2, sides, keep=1),))


def worst_of_two(sides: int) -> Dice:
    return Dice((Pool(2, sides, keep=-1),))


D4, D6, D20 = die(4), die(6), die(20)
