"""Reads dice as people type them. Text is read to its end, or refused with the part that failed."""

import re
from functools import lru_cache
from typing import NoReturn

from msgspec.structs import replace

from fracas.dice.formula import Dice, Pool
from fracas.errors import BadInputError

MAX_LENGTH = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_TOTAL = 1_000_000
MAX_DEPTH = 10

# A bare word after dice is a label only if it is one of these: any other may be notation that we do not know.
DAMAGE_TYPES = (
    "acid|bludgeoning|cold|crushing|damage|dmg|electricity|fire|force|healing|lightning|mental|necrotic|normal"
    "|piercing|poison|precision|psychic|radiant|slashing|sonic|thunder"
)
_SIGNS = str.maketrans("−–—‐‑×", "-----*")
_POOL = re.compile(r"(?:([0-9]+)\s*)?[dw]([0-9]+|%)(?:k([hl])([0-9]*))?", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]+")
_LABEL = re.compile(rf"\[[^\[\]]*\]|(?<=\s)(?:{DAMAGE_TYPES})\b", re.IGNORECASE)
_EDGE = re.compile(r"(?<=\s)(?:(adv(?:antage)?)|dis(?:adv(?:antage)?)?)\b", re.IGNORECASE)
_SIGN, _TIMES, _OPEN, _CLOSE, _SPACE = map(re.compile, (r"[+-]", r"\*", r"\(", r"\)", r"\s*"))


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    if len(text) > MAX_LENGTH:
        raise BadInputError(f"dice can be at most {MAX_LENGTH} characters long")
    if not text.strip():
        raise BadInputError("type some dice, such as 2d6+1")
    dice = _Parser(text.strip()).whole()
    if sum(pool.count for pool in dice.pools) > MAX_DICE:
        raise BadInputError(f"“{text}” is more than {MAX_DICE:,} dice")
    numbers = (dice.lowest, dice.highest, dice.constant, *(pool.factor for pool in dice.pools))
    if max(map(abs, numbers)) > MAX_TOTAL:
        raise BadInputError(f"“{text}” could total more than {MAX_TOTAL:,}")
    return dice


def _scaled(dice: Dice, factor: int) -> Dice:
    return Dice(tuple(replace(pool, factor=pool.factor * factor) for pool in dice.pools), dice.constant * factor)


class _Parser:
    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = text.translate(_SIGNS)
        self.position = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        space = _SPACE.match(self.text, self.position)
        found = pattern.match(self.text, space.end() if space else self.position)
        if found:
            self.position = found.end()
        return found

    def fail(self, wanted: str) -> NoReturn:
        rest = self.typed[self.position :].strip()
        if rest:
            raise BadInputError(f"could not read “{rest}” in “{self.typed}”")
        raise BadInputError(f"“{self.typed}” ends where {wanted} should follow")

    def whole(self) -> Dice:
        dice = self.sum(0)
        if edge := self.take(_EDGE):
            if [pool for pool in dice.pools if pool.sides == 20] != [Pool(1, 20)]:
                raise BadInputError(f"“{edge[0]}” needs exactly one d20 in “{self.typed}”")
            two = Pool(2, 20, keep=1 if edge[1] else -1)
            dice = replace(dice, pools=tuple(two if pool.sides == 20 else pool for pool in dice.pools))
        if self.position < len(self.text):
            self.fail("nothing")
        return dice

    def sum(self, depth: int) -> Dice:
        dice = self.product(depth)
        while sign := self.take(_SIGN):
            term = _scaled(self.product(depth), -1 if sign[0] == "-" else 1)
            dice = Dice(dice.pools + term.pools, dice.constant + term.constant)
        return dice

    def product(self, depth: int) -> Dice:
        dice = self.signed(depth)
        while self.take(_TIMES):
            other = self.signed(depth)
            if dice.pools and other.pools:
                raise BadInputError(f"“{self.typed}” multiplies dice by dice; multiply by a number")
            dice = _scaled(other, dice.constant) if other.pools else _scaled(dice, other.constant)
        return dice

    def signed(self, depth: int) -> Dice:
        sign = self.take(_SIGN)
        dice = self.atom(depth)
        while self.take(_LABEL):
            pass
        return _scaled(dice, -1) if sign and sign[0] == "-" else dice

    def atom(self, depth: int) -> Dice:
        if found := self.take(_POOL):
            return Dice((_pool(found),))
        if found := self.take(_NUMBER):
            return Dice(constant=int(found[0]))
        if depth < MAX_DEPTH and self.take(_OPEN):
            dice = self.sum(depth + 1)
            return dice if self.take(_CLOSE) else self.fail("a closing bracket")
        return self.fail("dice or a number")


def _pool(found: re.Match[str]) -> Pool:
    count = int(found[1] or 1)
    sides = 100 if found[2] == "%" else int(found[2])
    if not 1 <= count <= MAX_DICE:
        raise BadInputError(f"“{found[0]}”: roll from 1 to {MAX_DICE:,} dice")
    if not 1 <= sides <= MAX_SIDES:
        raise BadInputError(f"“{found[0]}”: a die has from 1 to {MAX_SIDES:,} sides")
    if not found[3]:
        return Pool(count, sides)
    keep = int(found[4] or 1)
    if not 1 <= keep <= count:
        raise BadInputError(f"“{found[0]}” cannot keep {keep} of {count} dice")
    return Pool(count, sides, keep if found[3].lower() == "h" else -keep)
