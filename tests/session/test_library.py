import csv
import io
import os
from pathlib import Path
from random import Random

import pytest

from fracas.core.command import resolve
from fracas.core.schema import sheet_of
from fracas.dice.sources import Recorder
from fracas.errors import FracasError
from fracas.formats import encounter_file, library_csv
from fracas.formats.imports import results
from fracas.gameplay.power_stock import stock
from fracas.games import GAMES
from fracas.session.library import Edit, Library, LibraryEntry, alone, entry_of, joins, power_entry, weapon_entry
from support.tables import reading_of

FROZEN = Path(__file__).with_name("frozen") / "library-1.json"
NAMES = ["=1+1 <b>Ñu</b>", "*a|b*", "A&B", "'-x", "007", "Total", "Name", 'Say "hi", then; go', "—", "@home", "[1]"]


def rat(name="Rat", hp=3):
    return LibraryEntry("secret-wars", "fighter", {"name": name, "max_hp": hp})


def put(library, *entries):
    library.change(library.putting(entries))


def on_disk():
    library = Library()
    library.refresh()
    return list(library.entries.values())


def after(fight, commands):
    for command in commands:
        fight = resolve(fight, command, Recorder(Random(1))).fight
    return fight


def test_two_windows_keep_each_others_entries():
    one, other = Library(), Library()
    put(one, rat("A"))
    put(other, rat("B"))
    one.change([Edit(rat("A").key, rat("A"), None)])
    assert on_disk() == [rat("B")]


def test_an_entry_that_another_window_changed_is_not_overwritten():
    one, other = Library(), Library()
    put(one, rat())
    other.refresh()
    put(other, rat(hp=9))
    with pytest.raises(FracasError, match="another window"):
        one.change([Edit(rat("New").key, None, rat("New")), Edit(rat().key, rat(), None)])
    assert on_disk() == [rat(hp=9)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-20], "cut short"),
        (lambda data: b"", "empty"),
        (lambda data: data.replace(b'"version":2', b'"version":3'), "newer version"),
        (lambda data: data.replace(b'"name"', b'"nome"'), "no name"),
        (lambda data: data.replace(b'"kind"', b'"extra":1,"kind"'), "damaged"),
        (lambda data: data.replace(b"Cat", b"rat"), "same name"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_never_rewritten(spoil, cause):
    library = Library()
    put(library, rat(), rat("Cat"))
    library.path.write_bytes(spoilt := spoil(library.path.read_bytes()))
    for each in (library, Library()):
        with pytest.raises(FracasError, match=cause):
            put(each, rat("New"))
    assert library.path.read_bytes() == spoilt


def test_a_failed_save_changes_nothing(monkeypatch):
    library = Library()
    put(library, rat())

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FracasError, match="disk is full"):
        put(library, rat("Cat"))
    assert on_disk() == list(library.entries.values()) == [rat()]


def test_the_file_as_a_window_found_it_is_kept():
    put(Library(), rat())
    library = Library()
    put(library, rat("B"))
    put(library, rat("C"))
    earlier = Library(library.path.with_name("library.earlier.json"))
    earlier.refresh()
    assert list(earlier.entries.values()) == [rat()]


def test_version_1_opens_for_ever():
    library = Library(FROZEN)
    library.refresh()
    owls, flail, ambush, bandit = library.entries.values()
    party = alone(GAMES["ludo"], owls)
    assert (party.fighters[0].colour, party.weapon("Flail").melee_damage) == ("blue", "2d4")
    assert weapon_entry(GAMES["ludo"], owls.figures[0]) == flail
    assert [each.hp for each in encounter_file.read(ambush.sheet).start.order] == [4, 10]
    assert alone(GAMES["secret-wars"], bandit).fighters[0].strength == 2


def test_an_entry_for_a_game_that_is_not_installed_is_kept():
    put(Library(), other := LibraryEntry("chess", "fighter", {"name": "Rook", "moves": 4}))
    put(Library(), rat())
    assert on_disk() == [other, rat()]


def test_four_bandits_are_numbered_and_bring_their_weapon():
    document = {
        "system": "secret-wars",
        "weapon": [{"name": "Cosh", "damage": "1d4"}, {"name": "Spare", "damage": "1d6"}],
        "combatant": [{"name": "Bandit", "hp": 1, "weapons": ["Cosh", "Knife"], "conditions": ["prone"]}],
    }
    entry = entry_of(encounter_file.read(document).start, "c1")
    assert (entry.sheet, entry.figures) == ({"name": "Bandit", "weapons": ["Cosh", "Knife"]}, (document["weapon"][0],))
    fight = GAMES["secret-wars"].blank()
    fight = after(fight, joins(fight, [entry], 4))
    assert [each.name for each in fight.order] == ["Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4"]
    assert fight.weapon("Cosh").damage == "1d4"


def test_a_party_keeps_its_colour_if_it_is_free():
    fight = encounter_file.read({"system": "ludo", "party": [{"name": "A", "colour": "blue"}, {"name": "B"}]}).start
    late = [
        LibraryEntry("ludo", "fighter", {"name": "C", "colour": "blue"}),
        LibraryEntry("ludo", "fighter", {"name": "D"}),
    ]
    colours = {each.name: each.colour for each in after(fight, joins(fight, late)).fighters}
    assert colours == {"A": "blue", "B": "green", "C": "yellow", "D": "red"}


OWN = {
    "ludo": {"colour": "blue", "attack": -2, "perk": "None", "any_level": True, "looted": "Sling"},
    "land-around": {"side": "-", "base_ac": 8, "armor": 2, "dex": -1, "mounted": True},
    "secret-wars": {"side": "=A1", "str": -1, "feats": ["archery", "longarms"], "hidden": True},
}


@pytest.mark.parametrize("system", GAMES)
def test_an_export_imports_back_the_same(system, tmp_path):
    game = GAMES[system]
    weapons = [sheet_of(weapon) | {"name": f"My {weapon.name}"} for weapon in game.weapons]
    weapons += [weapons[0] | {"name": name, "note": name} for name in NAMES]
    weapons.append(weapons[0] | {"name": "Sling"})  # it hides the bundled one, which a fighter below carries
    powers = [sheet_of(power) for power in stock(game.blank())["Samples"]]
    powers += [powers[0] | {"name": name, "note": name} for name in NAMES]
    entries = [*(weapon_entry(game, sheet) for sheet in weapons), *(power_entry(game, sheet) for sheet in powers)]
    hardy = {"powers": powers[:2], "saves": {"will": -1}, "resist": ["fire", "cold"]}
    for name in NAMES:
        sheet = OWN[system] | hardy | {"name": name, "weapons": [name, "Sling"], "note": f'{name}\n"two", lines'}
        own = weapons[1] | {"name": name}  # other figures than the library's weapon of that name
        entries.append(entry_of(alone(game, LibraryEntry(system, "fighter", sheet, (own,))), "c1"))
    entries.append(LibraryEntry(system, "fighter", {"name": "Plain"}))
    (tmp_path / "out.csv").write_bytes(data := library_csv.encode(game, entries))
    reading = reading_of(tmp_path / "out.csv", system)
    assert list(map(str, reading.problems)) == []
    assert results.entries(reading) == entries
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell[:1] in tuple("=+-@") and not cell.lstrip("-").isdigit()]
