"""The weapons that imported rows may name."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from fracas.core.fighter import Weapon
from fracas.errors import fold
from fracas.formats.imports.vocabulary import squash

_KIND = r"(?: (?:piercing|slashing|bludgeoning|crushing))?(?: damage)?"
WITH_DICE = re.compile(
    r"(?P<name>[^\W\d_](?:[^\W\d]|[ '’-]){0,60}?):? ?(?P<open>\()?"
    r"(?<![^\W\d_])(?P<dice>[0-9]{0,2}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})?)"
    rf"(?(open){_KIND}\)){_KIND}",
    re.IGNORECASE,
)
"""A weapon as a stat block gives it: “Bite 1d6”, or “Claws (2d4+1 slashing)”."""
LAUNCHER = re.compile(r"(?:(?<!el)bow|sling|gun|pistol|revolver|rifle|musket|carbine)s?(?:$|,| [(+])", re.IGNORECASE)
_MOST_COMPARED = 200
_ALIKE = {"dagger": "knife", "dirk": "knife", "javelin": "short spear", "pike": "long spear", "hatchet": "axe",
          "cudgel": "club", "morningstar": "mace", "rock": "stone", "revolver": "pistol"}  # fmt: skip
"""What to suggest for names that other games use, where no spelling is near."""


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

    def item(self, text: str) -> str | None:
        """What makes one item in a list of weapons: a known name, or any name with its dice."""
        return self.find(text) or (text if WITH_DICE.fullmatch(text) else None)

    def kin(self, name: str) -> Weapon | None:
        """The weapon that a name is a sort of: a Battleaxe is an Axe, and a Shortbow a Bow and arrow."""
        name, shoots = fold(name[:80]), bool(LAUNCHER.search(name))
        heads = {key.partition(" and ")[0]: each for key, each in islice(self.by_name.items(), _MOST_COMPARED)}
        fitting = [head for head in heads if name.endswith(head) and bool(LAUNCHER.search(head)) == shoots]
        return heads[max(fitting, key=len)] if fitting else None

    def _unknown(self, name: str) -> str:
        near: list[str] = []
        if self.unknown.cache_info().misses < 200:  # looking for the nearest is slow
            known, words = list(islice(self.by_name, _MOST_COMPARED)), fold(name[:80]).split()
            last = words[-1] if words else ""
            endings = f" {last}", f" {_ALIKE.get(last.removesuffix('s'), last)}"
            near = sorted([each for each in known if f" {each}".endswith(endings)], key=len)
            near = [fold(kin.name)] if (kin := self.kin(name)) else near
            near = get_close_matches(fold(name[:80]), known, n=1, cutoff=0.75) or near
        if near:
            return f"unknown weapon “{name[:80]}”; did you mean “{self.by_name[near[0]].name}”?"
        dice = "" if LAUNCHER.search(name) else "put its dice after it, or "
        return f"unknown weapon “{name[:80]}”; {dice}make or import it first"
