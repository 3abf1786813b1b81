"""A Secret Wars fight of any size: up to four of the Night Watch against numbered cultists."""

WATCH = ("Voss", "Okafor", "Marguerite", "Juno")


def crowd(size, watch="", top=""):
    """`watch` holds further keys for each of the Night Watch, and `top` for the file."""
    names = WATCH[: min(4, max(2, size - 2))]
    parts = [f'system = "secret-wars"\ntitle = "The cellar"\n{top}']
    for place, name in enumerate(names):
        parts.append(f"""
            [[combatant]]
            name = "{name}"
            side = "Night Watch"
            max_hp = 30
            ac = 15
            ranged = 4
            dex = 3
            initiative = {30 - place}
            weapons = ["Pistol", "Knife", "Shotgun"]
            feats = ["longarms"]
            note = "Owes the Count a favour. Afraid of deep water."
            {watch}""")
    for number in range(1, size - len(names) + 1):
        parts.append(f"""
            [[combatant]]
            name = "Cultist {number}"
            side = "Cult"
            max_hp = 12
            ac = 12
            initiative = 10
            weapons = ["Knife"]""")
    return "\n".join(parts)


def ambush(title="The ambush", party=("Voss", "Okafor", "Juno")):
    """Players' characters against a group of six and their priest, with a reserve. Nobody has an initiative."""
    sheets = [(name, 'side = "Night Watch"\nplayer = true\nmax_hp = 30\nweapons = ["Pistol"]') for name in party]
    foe = 'side = "Cult"\nmax_hp = 12\nac = 12\nweapons = ["Knife"]\n'
    sheets += [(f"Cultist {number}", f'{foe}group = "Cultists"') for number in range(1, 7)]
    sheets += [("Priest", foe), *((f"Ghoul {number}", f'{foe}group = "Ghouls"\nreserve = true') for number in (1, 2))]
    tables = (f'[[combatant]]\nname = "{name}"\n{keys}' for name, keys in sheets)
    return "\n".join((f'system = "secret-wars"\ntitle = "{title}"', *tables))
