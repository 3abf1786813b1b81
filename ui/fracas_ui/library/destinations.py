"""Where imports and the library's entries can go. Each place takes all that it is given as one step, or none of it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fracas.core.command import AnyCommand
from fracas.core.fight import MAX_FIGHTERS
from fracas.core.game import AnyGame
from fracas.core.powers import MAX_POWERS
from fracas.core.roster import DefineWeapon
from fracas.core.sheets import read_power
from fracas.core.use import DefinePower
from fracas.dice.notation import parse
from fracas.errors import FracasError, at, fold
from fracas.formats import encounter_file
from fracas.formats.imports import results
from fracas.formats.imports.notices import some
from fracas.formats.imports.reading import Reading
from fracas.gameplay.ordering import as_newcomer, reinforcements
from fracas.gameplay.party import with_a_side
from fracas.grammar import counted, with_and
from fracas.session.library import LibraryEntry, joins
from fracas.session.new_fight import started
from fracas.session.session import Encounter
from fracas_ui.controller.library_controller import LibraryController, named
from fracas_ui.controller.session_controller import Controller

FIGHT, NEW, LIBRARY = "fight", "new", "library"
TITLES = {FIGHT: "This fight", NEW: "A new encounter", LIBRARY: "The library"}
MOST_AT_ONCE = MAX_FIGHTERS


def is_playing(controller: Controller, game: AnyGame) -> bool:
    return controller.is_open and controller.game is game


def _fighters(reading: Reading, place: str) -> int:
    return len(reading.fighters) if place == LIBRARY else sum(found.count for found in reading.fighters)


def summary(reading: Reading, place: str) -> str:
    numbers = {
        reading.game.fighter_key: _fighters(reading, place),
        "weapon": len(reading.weapons),
        "power": len(reading.powers),
    }
    parts = [counted(number, word) for word, number in numbers.items() if number]
    return with_and(parts) or "nothing"


def obstacle(reading: Reading, place: str, controller: Controller) -> str:
    """Why it cannot go there; empty if it can."""
    if not (reading.fighters or reading.weapons or reading.powers):
        return "No row could be read."
    if place == LIBRARY:
        return ""
    fight = controller.fight if place == FIGHT else reading.game.blank()
    if _fighters(reading, place) > (room := fight.most - len(fight.fighters)):
        elsewhere = "a new encounter" if _fighters(reading, place) <= fight.most else "the library"
        return f"{TITLES[place]} has room for {room} more. Import into {elsewhere} instead."
    if len(reading.weapons) > MOST_AT_ONCE:
        return f"A fight takes {MOST_AT_ONCE} weapons at a time. Import into the library instead."
    if len(reading.powers) > MAX_POWERS:
        return f"A fight has at most {MAX_POWERS} powers. Import into the library instead."
    return ""


def notices(reading: Reading, place: str, controller: Controller, library_controller: LibraryController) -> list[str]:
    """What else happens when the table is added there, in words for the GM."""
    if place != LIBRARY:
        fight = controller.fight if place == FIGHT else reading.game.blank()
        said = results.sides_given(reading, fight)
        for kind, old, new in (("weapons", fight.armoury, reading.weapons), ("powers", fight.powers, reading.powers)):
            there = {fold(each.name) for each in old}
            if names := [each.sheet["name"] for each in new if fold(each.sheet["name"]) in there]:
                said.append(f"These take the place of {kind} in the fight: {some(names)}.")
        return said
    found = results.sides_given(reading, None)
    library = library_controller.library
    if library.entries:
        names = [edit.before.name for edit in library.putting(results.entries(reading)) if edit.before]
        found += [f"These take the place of entries in the library: {some(names)}."] if names else []
    per_fight = {"initiative", *reading.game.fight_type.fighter_type.reset_by_rest}
    if any(each.count > 1 or not per_fight.isdisjoint(each.sheet) for each in reading.fighters):
        found.append("The library keeps one of each, rested: counts, initiative, wounds and conditions are not kept.")
    return found


def deliver(
    reading: Reading, place: str, title: str, controller: Controller, library_controller: LibraryController
) -> str:
    what = summary(reading, place)
    if place == LIBRARY:
        library_controller.put(results.entries(reading), f"import {what}")
    elif place == NEW:
        controller.add_encounter(title, started(reading.game, results.commands(reading, reading.game.blank())))
    elif refusal := controller.submit(*results.commands(reading, controller.fight), label=f"Import {what}"):
        raise FracasError(refusal.reason)
    left = f" Left out: {counted(len(reading.problems), 'row')}." if reading.problems else ""
    return f"Imported {what} into {TITLES[place].lower()}.{left}"


def bring(entries: Sequence[LibraryEntry], count: int, game: AnyGame, controller: Controller, hp_dice: str = "") -> str:
    """Add entries to the open fight if it is of their game, or else to a new one; and say what was done."""
    if len(entries) > MOST_AT_ONCE:
        raise FracasError(f"Add at most {MOST_AT_ONCE} entries at a time.")
    if any(entry.kind == "encounter" for entry in entries):
        return _open(entries, controller)
    joining = is_playing(controller, game)
    commands: list[AnyCommand] = [DefineWeapon(figures=each.sheet) for each in entries if each.kind == "weapon"]
    commands += [DefinePower(figures=read_power(game.blank(), each.sheet)) for each in entries if each.kind == "power"]
    fighters = [each for each in entries if each.kind == "fighter"]
    fight, hp_dice = controller.fight if joining else game.blank(), hp_dice.strip()
    if hp_dice:
        with at("HP dice"):
            parse(hp_dice)
    coming = (with_a_side(fight, each) for each in joins(fight, fighters, count))
    commands += (as_newcomer(fight, replace(each, hp_dice=hp_dice)) for each in coming)
    what = f"{count} × {named(entries)}" if fighters and count > 1 else named(entries)
    if not joining:
        controller.add_encounter("New encounter", started(game, commands))
        return f"Started an encounter with {what}."
    if refusal := controller.submit(*commands, label=f"Add {what} from the library"):
        raise FracasError(refusal.reason)
    return f"Added {what} to the fight."


def _read(entries: Sequence[LibraryEntry]) -> Iterator[encounter_file.EncounterFile]:
    for entry in entries:
        with at(entry.name):
            file = encounter_file.read(entry.sheet)
        yield file


def _open(entries: Sequence[LibraryEntry], controller: Controller) -> str:
    if any(entry.kind != "encounter" for entry in entries):
        raise FracasError("An encounter opens by itself: choose it alone.")
    for file in list(_read(entries)):
        controller.insert(Encounter.new(file.title, file.start, file.pictures))
    return f"Opened {named(entries)}."


def reinforce(entry: LibraryEntry, controller: Controller) -> str:
    """Add everyone in a kept encounter to the open fight."""
    (file,) = _read([entry])
    commands = reinforcements(controller.fight, file.start)
    if not commands:
        raise FracasError(f"{entry.name} has nobody who is not in the fight already.")
    if refusal := controller.submit(*commands, label=f"Add {entry.name} from the library"):
        raise FracasError(refusal.reason)
    return f"Added {counted(len(commands), controller.game.fighter_key)} from {entry.name} to the fight."
