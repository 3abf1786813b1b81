"""The players' characters, as they go from one encounter to the next."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from fracas.core import arrivals
from fracas.core.command import Command, Referee, Result
from fracas.core.events import PartyArrived
from fracas.core.fight import AnyFight
from fracas.core.fighter import Fighter
from fracas.core.roster import equipped, next_id
from fracas.core.schema import FighterId, Sheet, sheet_of
from fracas.core.sheets import fighter_sheet, read_fighter, travelling
from fracas.dice.roller import Roller
from fracas.errors import BadInputError, fold
from fracas.ids import Id


class Character(Struct, frozen=True, omit_defaults=True):
    """A fighter between fights, whole in itself: its sheet holds its powers, and `figures` are its weapons."""

    sheet: Sheet
    figures: tuple[Sheet, ...] = ()

    @classmethod
    def of(cls, fight: AnyFight, fighter: Fighter) -> "Character":
        fighter = fighter.between_fights()
        sheet = fighter_sheet(fight, fighter) | {key: getattr(fighter, key) for key in fighter.stated}
        sheet, weapons = travelling(fight, sheet)
        return cls(sheet, tuple(map(sheet_of, weapons)))

    @property
    def name(self) -> str:
        return str(self.sheet.get("name", ""))

    @property
    def identity(self) -> str:
        return fold(str(self.sheet.get("character") or self.name))

    def differences(self, other: "Character", fighter_type: type[Fighter]) -> list[str]:
        """The keys in which two states of a character differ, but for those that are an encounter's to give."""
        mine, theirs = (each.sheet | {"weapons": (each.sheet.get("weapons"), each.figures)} for each in (self, other))
        return [
            key
            for key in mine | theirs
            if key not in ("character", "side", *fighter_type.stated)
            and _unnumbered(mine.get(key)) != _unnumbered(theirs.get(key))
        ]


def _unnumbered(value: Any) -> Any:
    """A weapon or a power whose name is taken in an encounter is “Axe (2)” there, and is the same thing."""
    if isinstance(value, dict):
        return {_unnumbered(key): _unnumbered(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_unnumbered(item) for item in value]
    return re.sub(r"( \([0-9]+\))+$", "", value) if isinstance(value, str) else value


def copies(fight: AnyFight, characters: Sequence[Character]) -> list[Fighter | None]:
    """For each character, the fighter here who is that one: by its identity or, failing that, by its name."""
    left = {each.identity: each for each in fight.everyone}
    found = [left.pop(each.identity, None) for each in characters]
    named = {fold(each.name): each for each in left.values()}
    return [copy or named.pop(fold(each.name), None) for copy, each in zip(found, characters, strict=True)]


class BringParty(Command[AnyFight], tag="party", frozen=True, kw_only=True):
    """Ruling: a character whom the encounter has already keeps its place and side there, and all else is replaced."""

    preparation: ClassVar[bool] = True

    characters: tuple[Character, ...]
    replacing: tuple[FighterId, ...] = ()  # those who only held a place until the party came

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if not self.characters:
            raise BadInputError("give at least one", "characters")
        before = fight
        for each in self.replacing:
            fight = arrivals.departed(fight, referee.listed(fight, each).id, roller)
        found = copies(fight, self.characters)
        if not fight.fewest <= len(fight.everyone) + found.count(None) <= fight.most:
            referee.impossible(f"This fight has room for {fight.most} at most, and needs {fight.fewest}.")
        # The copies' weapons and powers are out of date too, so they do not hold on to their names.
        stale = {each.id for each in found if each}
        stocked = _without(fight, stale)
        ids: list[Id] = []
        sides: dict[str, str] = {}  # those who were on one side still are
        for character, old in sorted(zip(self.characters, found, strict=True), key=lambda pair: pair[1] is None):
            stocked, sheet = equipped(stocked, character.sheet, character.figures)
            fight = replace(fight, armoury=stocked.armoury, powers=stocked.powers)
            if old:
                if sheet.get("side") and old.team != old.name:
                    sides.setdefault(str(sheet["side"]), old.team)
                placed = sheet | {key: getattr(old, key) for key in old.stated}
                new = read_fighter(_without(fight, {old.id}), placed, old.id)[0].placed_as(old)
                fight = arrivals.put(fight, new)
            else:
                new = _newcomer(fight, sheet | ({"side": side} if (side := sides.get(str(sheet.get("side")))) else {}))
                fight = replace(fight, joined=fight.joined + 1)
                fight = arrivals.arrived(fight, new, None, roller if fight.begun else None)
            stocked = replace(stocked, fighters=(*stocked.fighters, new))
            ids.append(new.id)
        return Result(fight.keeping_secrets(before), PartyArrived(tuple(ids)), targets=tuple(ids))


def _without(fight: AnyFight, ids: set[Id]) -> AnyFight:
    return replace(fight, fighters=tuple(each for each in fight.everyone if each.id not in ids), reserves=())


def _newcomer(fight: AnyFight, sheet: Sheet) -> Fighter:
    """What only one may have, such as a colour, it keeps if that is free."""
    stated = fight.fighter_type.stated
    taken = [key for key in stated if any(getattr(each, key) == sheet.get(key) for each in fight.everyone)]
    return read_fighter(fight, {key: value for key, value in sheet.items() if key not in taken}, next_id(fight))[0]
