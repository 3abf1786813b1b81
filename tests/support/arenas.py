"""Small fights for the odds and the simulation."""

from fracas.formats.encounter_file import read


def ludo(red=None, blue=None, *others, **top):
    """Red 1 on space 0 faces Blue 1 on space 1, unless their sheets say otherwise."""
    red = {"name": "Red", "pieces": [{"space": 0}]} | (red or {})
    blue = {"name": "Blue", "pieces": [{"space": 1}]} | (blue or {})
    return read({"system": "ludo", "party": [red, blue, *others], **top}).start


def skirmish(system, *sheets, **top):
    names = [f"N{number}" for number in range(1, len(sheets) + 1)]
    combatants = [{"name": name} | sheet for name, sheet in zip(names, sheets, strict=True)]
    return read({"system": system, "combatant": combatants, **top}).start


def land(*sheets, **top):
    return skirmish("land-around", *sheets, **top)


def secret(*sheets, **top):
    return skirmish("secret-wars", *sheets, **top)
