"""Encounter files: TOML that a GM can type, with who is in the fight and any steps to play."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from fracas.core import arrivals, initiative, turns
from fracas.core.fight import AnyFight, Secrets
from fracas.core.fighter import Combatant
from fracas.core.game import AnyGame
from fracas.core.gm_commands import STRUCTURE, with_settings
from fracas.core.markers import with_marker
from fracas.core.roster import next_id
from fracas.core.schema import Sheet, clean_text, fields, sheet_of, with_keys
from fracas.core.sheets import (
    bring_powers,
    fighter_sheet,
    read_fighter,
    read_power,
    read_weapon,
    with_power,
    with_weapon,
)
from fracas.errors import BadInputError, at, fold, match
from fracas.formats import map_picture
from fracas.games import GAMES, game_of
from fracas.session.disk import read_bytes
from fracas.session.pictures import Pictures

SUFFIX = ".toml"
MAX_BYTES = 20_000_000


class EncounterFile(Struct, frozen=True):
    title: str
    start: AnyFight
    steps: list[Any]
    pictures: Pictures = field(default_factory=dict)


def load(path: Path) -> EncounterFile:
    try:
        text = read_bytes(path, MAX_BYTES).decode("utf-8-sig")
        document = tomllib.loads(text)
    except UnicodeDecodeError:
        raise BadInputError("this is not UTF-8 text; save it again as UTF-8") from None
    except ValueError as error:
        raise BadInputError(f"this is not valid TOML: {error}{_culprit(text, str(error))}") from None
    except RecursionError:
        raise BadInputError("this is nested too deeply to be an encounter") from None
    title = path.stem.encode(errors="replace").decode()  # a file's name need not be valid text
    return read(document, title, path.parent)


def _culprit(text: str, message: str) -> str:
    """Name the character at fault where it looks like the right one, as those from word processors do."""
    if place := re.search(r"line (\d+), column (\d+)", message):
        letter = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not letter.isascii() and not letter.isalnum():
            return f"; retype the {unicodedata.name(letter, 'character').lower()} there as a plain one"
    return ""


def side_key(side: str) -> str:
    """“raiders” and “Raiders.” must not fight each other."""
    return fold(unicodedata.normalize("NFKC", side)).removesuffix(".")


def find_game(name: object) -> AnyGame:
    """A game by its id or its title."""
    if not isinstance(name, str):
        raise BadInputError(f"say which game this is: {', '.join(GAMES)}", "system")
    titled = {fold(game.title): game for game in GAMES.values()}
    return titled.get(fold(name)) or GAMES[match(name.replace("_", "-").strip().replace(" ", "-"), GAMES, "system")]


def read(document: Mapping[str, Any], title: str = "Encounter", folder: Path | None = None) -> EncounterFile:
    """`folder` is where a map's picture is looked for."""
    game = find_game(value_of(document, "system"))
    settings = [key for key in fields(game.fight_type) if key not in STRUCTURE]
    keys = ["system", "title", "turn", "begun", "secrets", "weapon", "power", "marker", game.fighter_key, "step"]
    top = with_keys(document, keys + settings + ([map_picture.KEY] if game.takes_a_map else []))
    fight = with_settings(game.blank(), {key: top[key] for key in settings if key in top})
    defined: set[str] = set()
    for number, sheet in enumerate(_tables(top, "weapon"), 1):
        with at(_place("weapon", number, sheet)):
            weapon = read_weapon(fight.weapon_type, sheet)
            if fold(weapon.name) in defined:
                raise BadInputError("this weapon is defined twice", "name")
            defined.add(fold(weapon.name))
            fight = with_weapon(fight, weapon)
    fight = _with_markers(with_fighters(_with_powers(fight, top), _tables(top, game.fighter_key)), top)
    if "turn" in top:
        ids = {fighter.name: fighter.id for fighter in fight.fighters}
        with at("turn"):
            fight = turns.held_by(fight, ids[match(str(top["turn"]), ids, "name")])
    else:
        fight = turns.opened(fight)
    with at("begun"):
        begun = top.get("begun", "turn" in top or _under_way(fight, _tables(top, game.fighter_key)))
        if not isinstance(begun, bool):
            raise BadInputError("expected true or false")
        fight = replace(fight, unplayed=not (begun or fight.setting_up))
    with at("secrets"):
        secrets = top.get("secrets", [])
        if not (isinstance(secrets, list) and all(isinstance(name, str) for name in secrets)):
            raise BadInputError('expected a list of names, as in ["Lord Vex"]')
        fight = replace(fight, secrets=Secrets(tuple(map(clean_text, secrets))))
    with at("title"):
        if not isinstance(top.get("title", ""), str):
            raise BadInputError("expected text in quotes")
        title = clean_text(top.get("title", ""), long=True).replace("\n", " ") or title
    fight.check()
    fight, pictures = map_picture.read(fight, top, folder)
    return EncounterFile(title, fight, _tables(top, "step"), pictures)


def _under_way(fight: AnyFight, sheets: list[Any]) -> bool:
    """Whether a file that names nobody's turn still shows that play has begun."""
    return fight.round > 1 or any(fold(key) in ("acted", "delayed", "spent") for sheet in sheets for key in sheet)


def _with_powers(fight: AnyFight, top: Sheet) -> AnyFight:
    for number, sheet in enumerate(_tables(top, "power"), 1):
        with at(_place("power", number, sheet)):
            fight = with_power(fight, read_power(fight, sheet))
            if len(fight.powers) < number:
                raise BadInputError("this power is defined twice", "name")
    return fight


def _with_markers(fight: AnyFight, top: Sheet) -> AnyFight:
    for number, sheet in enumerate(_tables(top, "marker"), 1):
        with at(_place("marker", number, sheet)):
            fight, _ = with_marker(fight, sheet)
            if len(fight.markers) < number:
                raise BadInputError("another marker has this name; number them, as in Pit 2", "name")
    return fight


def value_of(table: object, key: str) -> Any:
    """What a table that has not been checked yet gives for a key, in any letter case; or None."""
    pairs = table.items() if isinstance(table, Mapping) else ()
    return next((value for typed, value in pairs if fold(typed) == key), None)


def name_of(sheet: object) -> str:
    """The name on a sheet that has not been checked yet."""
    return " ".join(name.split())[:80] if isinstance(name := value_of(sheet, "name"), str) else ""


def _place(kind: str, number: int, sheet: object) -> str:
    return f"{kind} {number} ({name})" if (name := name_of(sheet)) else f"{kind} {number}"


def _tables(top: Sheet, key: str) -> list[Any]:
    tables = top.get(key, [])
    if not isinstance(tables, list):
        raise BadInputError(f"expected a list of tables: head each with [[{key}]]", key)
    return tables


def with_fighters(fight: AnyFight, sheets: list[Any]) -> AnyFight:
    """Seat the fighters of a new fight: by initiative, or as listed where `acted` shows a round under way."""
    key = game_of(fight).fighter_key
    if not fight.fewest <= len(sheets) <= fight.most:
        raise BadInputError(f"this game takes from {fight.fewest} to {fight.most}, not {len(sheets)}", key)
    ids = {name_of(sheet): next_id(fight, index) for index, sheet in enumerate(sheets)}
    sides: dict[str, str] = {}
    for number, sheet in enumerate(sheets, 1):
        with at(_place(key, number, sheet)):
            fight, sheet = bring_powers(fight, sheet)
            fighter, seat = read_fighter(fight, sheet, next_id(fight), ids)
        if isinstance(fighter, Combatant) and fighter.side:
            fighter = replace(fighter, side=sides.setdefault(side_key(fighter.side), fighter.side))
        fight = replace(fight, joined=fight.joined + 1)
        if fighter.in_reserve:
            fight = arrivals.in_reserve(fight, fighter, seat.initiative)
        else:
            fight = replace(fight, fighters=(*fight.fighters, fighter), seats=(*fight.seats, seat))
    if any(seat.acted for seat in fight.seats):
        return fight
    return initiative.sorted_afresh(fight)


def document_of(title: str, fight: AnyFight, pictures: Mapping[str, bytes] | None = None) -> Sheet:
    """The encounter file that gives this position, with the figures of its homebrew weapons and its map's picture."""
    game = game_of(fight)
    settings = sheet_of(replace(fight, fighters=(), reserves=(), armoury=()))
    document: Sheet = {"system": game.id, "title": title} | {
        key: value for key, value in settings.items() if value != {} and key not in STRUCTURE
    }
    as_read = turns.opened(initiative.sorted_afresh(fight))
    under_way = bool(fight.fighters) and (as_read.turn, as_read.seats) != (fight.turn, fight.seats)
    if under_way:
        document["turn"] = fight.fighter(fight.turn).name
    if fight.secrets.names:
        document["secrets"] = list(fight.secrets.names)
    if homebrew := [sheet_of(weapon) for weapon in fight.armoury if weapon not in game.weapons]:
        document["weapon"] = homebrew
    for key, things in (("power", fight.powers), ("marker", fight.markers)):
        if things:
            document[key] = list(map(sheet_of, things))
    document[game.fighter_key] = sheets = []
    seats = {seat.id: seat for seat in fight.seats + fight.reserve_seats}
    for fighter in (*fight.order, *fight.reserves):
        seat, sheet = seats[fighter.id], fighter_sheet(fight, fighter)
        sheet |= {key: getattr(fighter, key) for key in fighter.stated}
        if seat.initiative is not None:
            sheet["initiative"] = seat.initiative
        if under_way and seat.acted:
            sheet["acted"] = True
        if seat.delayed:
            sheet["delayed"] = True
        sheets.append(sheet)
    if not fight.setting_up and fight.begun != (under_way or _under_way(fight, sheets)):
        document["begun"] = fight.begun
    return map_picture.embedded(document, pictures or {})


def text_of(document: Sheet) -> str:
    import tomli_w  # only writing needs it

    return map_picture.as_toml(document) + tomli_w.dumps({k: v for k, v in document.items() if k != map_picture.KEY})
