"""What becomes of a reading: an encounter file, commands for a fight, or entries for the library."""

from collections import Counter
from collections.abc import Iterator

from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight
from fracas.core.fighter import IN_THE_WINDOW, Combatant, Weapon
from fracas.core.powers import Power
from fracas.core.roster import DefineWeapon, Join
from fracas.core.schema import MAX_NAME, Sheet, fields, read, sheet_of
from fracas.core.use import DefinePower
from fracas.errors import BadInputError, fold
from fracas.formats.encounter_file import side_key
from fracas.formats.imports.notices import some
from fracas.formats.imports.reading import Found, Reading
from fracas.gameplay.ordering import as_newcomer, free_group, group_name
from fracas.gameplay.party import usual_side
from fracas.session.library import LibraryEntry, fighter_entry, fitted, power_entry, weapon_entry

MAX_ENTRIES = 1_000_000


def _names(found: list[Found], counted: bool) -> Iterator[tuple[Found, str]]:
    """A count, or a name in several rows, makes a numbered series."""
    uses: Counter[str] = Counter()
    for each in found:
        uses[fold(each.sheet["name"])] += each.count if counted else 1
    if uses.total() > MAX_ENTRIES:
        raise BadInputError(f"its counts add up to more than the limit of {MAX_ENTRIES:,}")
    taken, last = {name for name, times in uses.items() if times == 1}, Counter[str]()
    for each in found:
        name = each.sheet["name"]
        if uses[fold(name)] == 1:
            yield each, name
            continue
        stem = name[: MAX_NAME - 8].rstrip()
        for _ in range(each.count if counted else 1):
            while True:
                last[fold(stem)] += 1
                if fold(numbered := f"{stem} {last[fold(stem)]}") not in taken:
                    break
            yield each, numbered


def repeats(reading: Reading) -> list[str]:
    """A notice, if rows share a name."""
    rows = Counter(fold(each.sheet["name"]) for each in reading.fighters)
    shared = {fold(name): name for each in reading.fighters if rows[fold(name := each.sheet["name"])] > 1}
    return [f"Numbered, for standing in several rows: {some(list(shared.values()))}."] if shared else []


def _lacks_a_side(reading: Reading, found: Found) -> bool:
    """In our own exports, which name their game, a combatant with no side is meant to stand alone."""
    combatant = issubclass(reading.game.fight_type.fighter_type, Combatant)
    return combatant and not found.sheet.get("side") and "game" not in found.table.keys


def _side_for(reading: Reading, found: Found, fight: AnyFight | None) -> str:
    return usual_side(fight or reading.game.blank(), player=bool(found.sheet.get("player")))


def _with_side(reading: Reading, found: Found, sheet: Sheet, fight: AnyFight | None = None) -> Sheet:
    return sheet | {"side": _side_for(reading, found, fight)} if _lacks_a_side(reading, found) else sheet


def sides_given(reading: Reading, fight: AnyFight | None) -> list[str]:
    """A notice, if rows name no side."""
    kinds = {bool(each.sheet.get("player")): each for each in reading.fighters if _lacks_a_side(reading, each)}
    sides = " and ".join(f"“{_side_for(reading, each, fight)}”" for each in kinds.values())
    return [f"Rows with no side join {sides}."] if kinds else []


def _fighters(reading: Reading, *, counted: bool = True) -> Iterator[tuple[Found, Sheet]]:
    sides: dict[str, str] = {}
    for found, name in _names(reading.fighters, counted):
        sheet = found.sheet | {"name": name}
        if "side" in sheet:
            sheet["side"] = sides.setdefault(side_key(sheet["side"]), sheet["side"])
        yield found, sheet


def document(reading: Reading) -> Sheet:
    """The weapons, fighters and any powers, under the keys of an encounter file."""
    weapons = {fold(found.sheet["name"]): found.sheet for found in reading.weapons}
    brought: dict[Weapon, None] = dict.fromkeys(weapon for found in reading.fighters for weapon in found.figures)
    for weapon in brought:
        weapons.setdefault(fold(weapon.name), sheet_of(weapon))
    game, sheets = reading.game, [sheet for _, sheet in _fighters(reading)]
    for key in game.exclusive:  # in a file, an earlier fighter would take what a later one asks for
        if asked := {sheet[key] for sheet in sheets if key in sheet}:
            free = [each for each in fields(game.fight_type.fighter_type)[key].choices if each not in asked]
            for sheet, choice in zip([sheet for sheet in sheets if key not in sheet], free, strict=False):
                sheet[key] = choice
    powers = {found.sheet["name"]: found.sheet for found in reading.powers}
    for sheet in (sheet for sheet in sheets if powers and "powers" in sheet):
        sheet["powers"] = [each["name"] if powers.get(each.get("name")) == each else each for each in sheet["powers"]]
    listed = {game.fighter_key: sheets, "weapon": list(weapons.values())}
    return listed | {"power": list(powers.values())} if powers else listed


def commands(reading: Reading, fight: AnyFight) -> list[AnyCommand]:
    """Those whom one row counts come as a group."""
    joins, groups = [], dict[int, str]()
    for found, sheet in _fighters(reading):
        sheet.update(_with_side(reading, found, sheet, fight))
        if found.count > 1 and "group" in fields(fight.fighter_type) and not sheet.get("group"):
            if id(found) not in groups:
                taken = [*groups.values(), *(each.group_key for each in fight.everyone)]
                groups[id(found)] = free_group(group_name(found.sheet["name"]), taken)
            sheet["group"] = groups[id(found)]
        join = Join(combatant=IN_THE_WINDOW | sheet, figures=tuple(map(sheet_of, found.figures)), number=True)
        joins.append(as_newcomer(fight, join))
    powers = (DefinePower(figures=read(Power, found.sheet)) for found in reading.powers)
    return [*(DefineWeapon(figures=found.sheet) for found in reading.weapons), *powers, *fitted(fight, joins)]


def entries(reading: Reading) -> list[LibraryEntry]:
    """The library keeps one of each, rested: a count, an initiative and present HP belong to a fight."""
    game = reading.game
    return [
        *(weapon_entry(game, found.sheet) for found in reading.weapons),
        *(power_entry(game, found.sheet) for found in reading.powers),
        *(
            fighter_entry(game, _with_side(reading, found, sheet), found.figures)
            for found, sheet in _fighters(reading, counted=False)
        ),
    ]
