"""Fighters and weapons to and from sheets: the one way in for files, forms, imports and the library."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

from msgspec.structs import replace

from fracas.core.conditions import Condition
from fracas.core.fight import AnyFight, F, Fight, S, Seat, W
from fracas.core.fighter import Fighter, Weapon
from fracas.core.powers import MAX_POWERS, Power
from fracas.core.saves import read_saves
from fracas.core.schema import MAX_NAME, Lookups, Sheet, fields, read, read_value, sheet_of, with_keys
from fracas.errors import BadInputError, at, fold, match
from fracas.ids import Id

T = TypeVar("T", Weapon, Power)
SEAT_KEYS = ("initiative", "acted", "delayed")


def lookups(fight: AnyFight, fighters: Mapping[str, str] | None = None) -> Lookups:
    """Turn typed names into ids and weapon names. `fighters` gives the ids of any who are not in the fight yet."""
    ids = {fighter.name: fighter.id for fighter in fight.everyone} | dict(fighters or {})
    return {
        "fighter": lambda name: ids[match(name, ids, "name")],
        "weapon": lambda name: match(name, (weapon.name for weapon in fight.armoury), "weapon"),
        "power": lambda name: match(name, (power.name for power in fight.powers), "power"),
    }


def fighter_keys(fight: AnyFight) -> list[str]:
    return [*(key for key in fields(fight.fighter_type) if key != "id"), *SEAT_KEYS]


def read_fighter(
    fight: Fight[F, Weapon], sheet: Any, fighter_id: Id, names: Mapping[str, str] | None = None
) -> tuple[F, Seat]:
    """A new fighter from its sheet or, if the id is in the fight, that fighter with the sheet's keys changed."""
    old = fight.listed(fighter_id)
    given = with_keys(sheet, fighter_keys(fight))
    seat = read(Seat, {"id": fighter_id} | {key: given.pop(key) for key in SEAT_KEYS if key in given})
    known, finders = fields(fight.fighter_type), lookups(fight, names)
    fighter: Any
    if old is None:
        fighter = read(fight.fighter_type, {"id": fighter_id, "hp": 0} | given, finders)
        hp = fighter.hp if "hp" in given else fighter.max_hp
        fighter = replace(fighter, hp=fighter.max_hp)
    else:
        values = {known[key].attribute: read_value(known[key], value, finders) for key, value in given.items()}
        fighter = replace(old, **values)
        hp = values.get("hp", min(old.hp, fighter.max_hp))
        fighter = replace(fighter, hp=old.hp)
    fighter = fight.admit(replace(fighter, powers=tuple(dict.fromkeys(fighter.powers))), old, frozenset(given))
    fighter = replace(fighter, used=tuple([name for name in fighter.used if name in fighter.powers]))
    fight.check_fighter(replace(fighter, hp=hp))
    _check_name(fight, fighter)
    fighter = _identified(fight, fighter, None if "character" in given else old)
    for body in fighter.bodies():
        conditions = {each.name: each for each in (known_condition(fight, each, fighter) for each in body.conditions)}
        fighter = fighter.with_conditions(body.id, tuple(conditions.values()))
    return fighter.with_hp(hp) if hp != fighter.hp or not hp else fighter, seat


def _names(fighter: Fighter) -> set[str]:
    return {fold(fighter.name), *(fold(body.name) for body in fighter.bodies())}


def _check_name(fight: AnyFight, fighter: Fighter) -> None:
    names = _names(fighter)
    for other in fight.everyone:
        if other.id != fighter.id and names & _names(other):
            raise BadInputError(f"“{other.name}” is already in the fight; each needs a name of its own", "name")


def _identified(fight: AnyFight, fighter: Fighter, old: Fighter | None) -> Fighter:
    """A player's character stays who it was when it is renamed, and one who takes its old name is somebody else."""
    if old and old.player and old.name != fighter.name:
        first = old.character or old.name
        fighter = replace(fighter, character="" if fold(first) == fold(fighter.name) else first)
    if fighter.character or any(each.character for each in fight.everyone):
        taken, number = {each.identity for each in fight.everyone if each.id != fighter.id}, 1
        while fighter.identity in taken:
            fighter = replace(fighter, character=f"{fighter.name[: MAX_NAME - 6]} ({number})")
            number += 1
    return fighter


def known_condition(fight: AnyFight, condition: Condition, bearer: Fighter | None = None) -> Condition:
    """Check a condition that a user wrote. One with figures is the GM's own; any other must be the game's."""
    if condition.ends and not condition.of:
        raise BadInputError("say whose turn ends it, with “of”", "conditions")
    if condition.own or condition.figures:
        if fold(condition.name) in fight.condition_names:
            raise BadInputError(f"“{condition.name}” is one of the game's conditions; pick another name", "name")
        return replace(condition, own=True)
    known = (*fight.condition_names, *(bearer.track_conditions if bearer else ()))
    return replace(condition, name=match(fold(condition.name).replace(" ", "-"), known, "condition"))


def fighter_sheet(fight: AnyFight, fighter: Fighter, *, rested: bool = False) -> Sheet:
    """A fighter as an encounter file spells it: as it stands, or with all that a fight does to it set back."""
    sheet = sheet_of(_named_anchors(fight, fighter))
    for key in ("id", *(fighter.reset_by_rest if rested else ()), *(["hp"] if fighter.hp == fighter.max_hp else [])):
        sheet.pop(key, None)
    if fighter.saves:
        sheet["saves"] = dict(read_saves(fighter.saves))
    plain: Sheet = _plain_conditions(sheet)
    return plain


def travelling(fight: AnyFight, sheet: Sheet) -> tuple[Sheet, list[Weapon]]:
    """What a fighter leaves a fight with: its sheet with its powers in full, and the weapons that it names."""
    if "powers" in sheet:
        sheet = sheet | {"powers": [sheet_of(power) for power in map(fight.power, sheet["powers"]) if power]}
    armed = [sheet[key] for key, field in fields(fight.fighter_type).items() if field.role == "weapon" and key in sheet]
    names = dict.fromkeys(name for value in armed for name in (value if isinstance(value, list) else [value]))
    return sheet, list(map(fight.weapon, names))


def _named_anchors(fight: AnyFight, fighter: Fighter) -> Fighter:
    """Conditions that count a fighter's turns name it; those that count a leaver's wait for the next in the order."""
    ids = [seat.id for seat in fight.seats]

    def named(condition: Condition) -> Condition:
        if anchor := fight.listed(condition.of):
            return replace(condition, of=anchor.name)
        if condition.of not in ids:
            return replace(condition, ends=None, of="")
        place = ids.index(condition.of)
        following = next(found for each in ids[place:] + ids[:place] if (found := fight.find(each)))
        return replace(condition, of=following.name, ends="start")

    for body in fighter.bodies():
        fighter = fighter.with_conditions(body.id, tuple(map(named, body.conditions)))
    return fighter


def _plain_conditions(value: Any) -> Any:
    """A table that holds only a name is written as that name."""
    if isinstance(value, list):
        return [
            item["name"] if isinstance(item, dict) and set(item) == {"name"} else _plain_conditions(item)
            for item in value
        ]
    return {key: _plain_conditions(item) for key, item in value.items()} if isinstance(value, dict) else value


def read_weapon(weapon_type: type[W], sheet: Any) -> W:
    weapon = read(weapon_type, sheet)
    weapon.check()
    return weapon


def with_weapon(fight: S, weapon: Weapon) -> S:
    """Add a weapon to the armoury, where it hides any of the same name."""
    for index, old in enumerate(fight.armoury):
        if fold(old.name) == fold(weapon.name):
            if fight.everyone:  # they may know it by the old spelling
                weapon = replace(weapon, name=old.name)
            return replace(fight, armoury=(*fight.armoury[:index], weapon, *fight.armoury[index + 1 :]))
    return replace(fight, armoury=(*fight.armoury, weapon))


def bring_weapons(fight: S, sheets: Iterable[Sheet]) -> tuple[S, dict[str, str]]:
    """Take in the weapons that come with a fighter, and say what each is called here.

    Figures that somebody already fights with are never changed: the newcomer's get a numbered name.
    """
    called = {}
    carried = {fold(name) for fighter in fight.everyone for name in fighter.carried}
    for sheet in sheets:
        weapon = read_weapon(fight.weapon_type, sheet)
        name, weapon = weapon.name, _apart(weapon, fight.armoury, carried)
        if weapon not in fight.armoury:
            fight = with_weapon(fight, weapon)
        called[fold(name)] = weapon.name
    return fight, called


def checked_power(fight: AnyFight, power: Power) -> Power:
    """The power with its condition spelt as this game spells it. Raises BadInputError."""
    power.check()
    if power.condition is None:
        return power
    try:
        known = known_condition(fight, power.condition.condition)
    except BadInputError as error:
        raise BadInputError(error.problem, "condition") from None
    return replace(power, condition=replace(power.condition, name=known.name, own=known.own))


def read_power(fight: AnyFight, sheet: Any) -> Power:
    return checked_power(fight, read(Power, sheet))


def with_power(fight: S, power: Power) -> S:
    """Add a power to the fight, or change the figures of the one with its name."""
    for index, old in enumerate(fight.powers):
        if fold(old.name) == fold(power.name):
            power = replace(power, name=old.name)
            return replace(fight, powers=(*fight.powers[:index], power, *fight.powers[index + 1 :]))
    if len(fight.powers) >= MAX_POWERS:
        raise BadInputError(f"a fight has at most {MAX_POWERS} powers")
    return replace(fight, powers=(*fight.powers, power))


def bring_power(fight: S, given: Any) -> tuple[S, Any]:
    """Where a table of figures stands for a power's name, take the power in and give its name here.

    Figures that a fighter or a marker already uses are never changed: the new ones get a numbered name.
    """
    if not isinstance(given, Mapping):
        return fight, given
    in_use = [*(name for each in fight.everyone for name in each.powers), *(each.power for each in fight.markers)]
    power = _apart(read_power(fight, given), fight.powers, set(map(fold, in_use)))
    return fight if power in fight.powers else with_power(fight, power), power.name


def bring_powers(fight: S, sheet: Any) -> tuple[S, Any]:
    """Take in the powers that a fighter's sheet gives in full, and leave their names on it."""
    key = next((key for key in sheet if fold(key) == "powers"), None) if isinstance(sheet, Mapping) else None
    if key is None or not isinstance(sheet[key], list | tuple):
        return fight, sheet
    names = []
    for given in sheet[key]:
        with at("powers"):
            fight, name = bring_power(fight, given)
        names.append(name)
    return fight, {**sheet, key: names}


def names_apart(name: str) -> Iterator[str]:
    """What to call a thing whose name may be taken, the best first: Axe, Axe (2), Axe (3), and so on."""
    yield name
    yield from (f"{name[: MAX_NAME - 8]} ({number})" for number in count(2))


def _apart(new: T, known: Sequence[T], in_use: Container[str]) -> T:
    """A weapon or a power under the first name that does not change figures which are in use."""
    renamed = (replace(new, name=name) for name in names_apart(new.name))
    return next(each for each in renamed if fold(each.name) not in in_use or each in known)


def stem(name: str) -> str:
    """“Bandit 2” without its number."""
    return re.sub(r" [0-9]+$", "", name)[: MAX_NAME - 6]


def numbered(name: str, taken: Iterable[str]) -> str:
    """The next name in a series: Bandit 1, Bandit 2, and so on."""
    base = stem(name)
    numbers = [int(each[len(base) :]) for each in taken if re.fullmatch(rf"{re.escape(base)} [0-9]{{1,4}}", each, re.I)]
    return f"{base} {max(numbers, default=0) + 1}"
