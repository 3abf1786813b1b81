"""The ways to make one side's foes stronger or weaker: more or fewer of a kind, and more or less HP."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from msgspec import Struct

from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.fighter import Combatant, Fighter
from fracas.core.roster import Duplicate, Edit, Remove
from fracas.core.schema import MAX_NUMBER, Sheet
from fracas.core.sheets import stem
from fracas.errors import fold
from fracas.grammar import plural

MOST_NUMBERS, MOST_HP = 2, 4  # each may be multiplied or divided by this
_HP_STEPS = 140  # each way, which makes a step about 1%
_GOLDEN = 0.618  # its multiples spread evenly between 0 and 1, however many are taken

Amounts = tuple[int, ...]


def foes_of(fight: AnyFight, side: str) -> list[Fighter]:
    return [each for each in fight.fighters if each.team != side and not each.out]


class Kind(Struct, frozen=True):
    """Foes of one side whose names differ only by a number, in the order of those numbers."""

    members: tuple[Fighter, ...]

    @property
    def key(self) -> tuple[str, str]:
        return _kind_key(self.members[0])

    @property
    def name(self) -> str:
        first = self.members[0].name
        return plural(stem(first)) if self.numbered else first

    @property
    def numbered(self) -> bool:
        return any(map(_number, self.members))

    @property
    def countable(self) -> bool:
        """Whether there could be more of it: a party on a board and a player's character are one of a kind."""
        return all(isinstance(each, Combatant) and not each.player for each in self.members)

    def made(self, count: int) -> list[AnyCommand]:
        """The commands that leave so many. The last go first, and newcomers copy each member in turn."""
        have = len(self.members)
        leaving = [Remove(target=each.id) for each in reversed(self.members[count:])]
        return [*leaving, *(Duplicate(target=self.members[index % have].id) for index in range(count - have))]


def _number(fighter: Fighter) -> int:
    last = fighter.name.rpartition(" ")[2]
    return int(last) if last.isascii() and last.isdigit() and last != fighter.name else 0


def _kind_key(fighter: Fighter) -> tuple[str, str]:
    return fighter.side if isinstance(fighter, Combatant) else fighter.team, fold(stem(fighter.name))


def kinds_of(fight: AnyFight, side: str) -> list[Kind]:
    found: dict[tuple[str, str], list[Fighter]] = {}
    for each in foes_of(fight, side):
        found.setdefault(_kind_key(each), []).append(each)
    return [Kind(tuple(sorted(members, key=_number))) for members in found.values()]


def number_steps(kinds: Sequence[Kind], room: int) -> list[Amounts]:
    """How many there are of each kind, from half to twice, one foe at a time and keeping the mix as well as may be."""
    start = tuple(len(kind.members) for kind in kinds)

    def walk(step: int, limits: list[int], most: int) -> Iterator[Amounts]:
        counts = list(start)
        for _ in range(most):
            if not (free := [index for index, limit in enumerate(limits) if counts[index] != limit]):
                return
            counts[min(free, key=lambda index: (abs(counts[index] - start[index]) + 0.5) / start[index])] += step
            yield tuple(counts)

    fewer = list(walk(-1, [ceil(count / MOST_NUMBERS) for count in start], sum(start)))
    return [*reversed(fewer), start, *walk(1, [count * MOST_NUMBERS for count in start], room)]


def hp_steps(foes: Sequence[Fighter], *, alike: bool) -> list[Amounts]:
    """Each foe's maximum HP, from a quarter to four times, all in proportion.

    Those with the same HP stay `alike`, or else each is rounded differently, which gives finer steps.
    """

    def scaled(index: int, hp: int, factor: float) -> int:
        rounded = floor(hp * factor + (0.5 if alike else (0.5 + index * _GOLDEN) % 1))
        return max(ceil(hp / MOST_HP), min(rounded, hp * MOST_HP, MAX_NUMBER))

    factors = (MOST_HP ** (step / _HP_STEPS) for step in range(-_HP_STEPS, _HP_STEPS + 1))
    steps = (tuple(scaled(index, each.max_hp, factor) for index, each in enumerate(foes)) for factor in factors)
    return list(dict.fromkeys(steps))


def with_max_hp(foes: Sequence[Fighter], amounts: Amounts) -> list[AnyCommand]:
    """Wounds change in the same proportion, and one who is hurt stays as hurt."""
    return [
        Edit(target=each.id, changes=_scaled(each, amount))
        for each, amount in zip(foes, amounts, strict=True)
        if amount != each.max_hp
    ]


def _scaled(foe: Fighter, max_hp: int) -> Sheet:
    sheet: Sheet = {"max_hp": max_hp, "hp": ceil(foe.hp * max_hp / foe.max_hp)}
    left, most = foe.wound_track
    if most:
        max_wounds = min(MAX_NUMBER, max(1, round(most * max_hp / foe.max_hp)))
        sheet |= {"max_wounds": max_wounds, "wounds": ceil(left * max_wounds / most)}
    return sheet


def changes(before: AnyFight, after: AnyFight, side: str) -> list[str]:
    """What was done to the foes, a line for each kind, as “Cultists: 6 → 8, HP 12 → 14”."""
    lines, now = [], {kind.key: kind for kind in kinds_of(after, side)}
    for old in kinds_of(before, side):
        new = now[old.key]
        parts = [f"{len(old.members)} → {len(new.members)}"] if len(old.members) != len(new.members) else []
        if any(each.max_hp != kept.max_hp for each in old.members if (kept := after.find(each.id))) or not (
            {each.max_hp for each in new.members} <= {each.max_hp for each in old.members}
        ):
            parts.append(f"HP {_hp_text(old)} → {_hp_text(new)}")
            if _wounds_text(old) != _wounds_text(new):
                parts.append(f"Wounds {_wounds_text(old)} → {_wounds_text(new)}")
        if parts:
            lines.append(f"{old.name}: {', '.join(parts)}")
    return lines


def _hp_text(kind: Kind) -> str:
    return _spread([each.max_hp for each in kind.members])


def _wounds_text(kind: Kind) -> str:
    return _spread([each.wound_track[1] for each in kind.members])


def _spread(amounts: list[int]) -> str:
    low, high = min(amounts), max(amounts)
    return str(low) if low == high else f"{low}–{high}"
