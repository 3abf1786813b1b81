"""The weapons that imported rows may name."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from fracas.core.fighter import Weapon
from fracas.errors import BadInputError, fold, match
from fracas.formats.imports.vocabulary import squash


class Armoury:
    """Finds a weapon by its name as people type it, as quickly among 50,000 as among 20."""

    def __init__(self, weapons: Iterable[Weapon]) -> None:
        self.by_name: dict[str, Weapon] = {}
        self.loosely: dict[str, str] = {}
        self.unknown = lru_cache(maxsize=1024)(self._unknown)
        for weapon in weapons:
            self.add(weapon)

    def add(self, weapon: Weapon) -> None:
        self.by_name[fold(weapon.name)] = weapon
        self.loosely.setdefault(squash(weapon.name), fold(weapon.name))

    def find(self, name: str) -> str | None:
        plain = squash(name)
        if found := self.by_name.get(fold(name)):
            return found.name
        key = self.loosely.get(plain) or self.loosely.get(plain.removesuffix("s"))
        return self.by_name[key].name if key and plain and not any(map(str.isdigit, plain)) else None

    def _unknown(self, name: str) -> str:
        try:
            if self.unknown.cache_info().misses < 200:  # looking for the nearest is slow
                match(name, [weapon.name for weapon in islice(self.by_name.values(), 200)], "weapon")
        except BadInputError as error:
            if "did you mean" in error.problem:
                return error.problem
        return f"unknown weapon “{name[:80]}”; make or import it first"
