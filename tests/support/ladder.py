"""Mirror fights for measuring tactics. Each team meets a copy of itself, and each side goes first half the time."""

from dataclasses import dataclass, field
from random import Random

from fracas.analysis.simulation import play_out
from fracas.analysis.tactics import builds, chances, ludo_arms
from fracas.formats.encounter_file import read

POWERS = [
    {"name": "Fireball", "actions": 2, "uses": 1, "damage": "3d6", "damage_type": "fire", "save": "dex", "dc": 13}
    | {"area": "burst", "size": 10, "range": 60},
    {"name": "Breath", "actions": 2, "uses": 2, "damage": "2d6", "save": "dex", "dc": 12, "area": "cone", "size": 15},
    {"name": "Spark", "damage": "1d4", "damage_type": "fire", "range": 30},
    {"name": "Mend", "uses": 3, "heal": "1d8+2", "range": 30},
    {"name": "Ward", "cost": "bonus", "uses": 1, "temp": "5"},
    {"name": "Curse", "uses": 2, "save": "dex", "dc": 14, "range": 40}
    | {"condition": {"name": "Cursed", "attack": -4, "defense": -2, "rounds": 3}},
]
FIELD = {"width": 20, "height": 12}
RUINS = FIELD | {"walls": [[x, y] for x in (7, 12) for y in (1, 2, 3, 8, 9, 10)] + [[9, 5], [10, 5], [9, 6], [10, 6]]}
DOORWAY = {"width": 15, "height": 9, "walls": [[7, y] for y in range(9) if y not in (3, 4, 5)]}
TRAINED = ["advanced-weapons", "longarms", "heavy-firearms", "grenades", "martial-arts", "weapon-finesse", "archery"]


def forget_the_odds():
    """Make the smart tactic start as it does in a new process."""
    chances._known.clear()
    builds._book.cache_clear()
    ludo_arms._arms_of.cache_clear()
    ludo_arms._arms_between.cache_clear()


@dataclass
class Rung:
    system: str
    team: list
    mixed: bool = True  # its members differ, so that there are targets to choose between
    top: dict = field(default_factory=dict)

    def fight(self, first, second):
        """The two sides are First and Second, on these tactics."""
        ludo, sheets = self.system == "ludo", []
        for index, member in enumerate(self.team):
            for place, (side, tactics) in enumerate((("First", first), ("Second", second))):
                sheet = {"name": f"{side} {'abcdefgh'[index]}", "side": side, "tactics": tactics} | member
                sheet["initiative"] = 50 - 2 * index - place
                if ludo:
                    quarter = 2 * place + index
                    sheet["colour"] = ("red", "green", "yellow", "blue")[quarter]
                    sheet["pieces"] = [{"space": (each + 13 * quarter) % 52} for each in member.get("pieces", ())]
                elif grid := self.top.get("map"):
                    x, y = 1 + index % 2, 2 + index
                    sheet["at"] = [grid["width"] - 1 - x, grid["height"] - 1 - y] if place else [x, y]
                sheets.append(sheet)
        return read({"system": self.system, "party" if ludo else "combatant": sheets, "power": POWERS} | self.top).start

    def duel(self, fights, seed=0):
        """How many the smart tactic wins against the simple one, and how many it loses."""
        starts = [(self.fight("smart", "simple"), "First"), (self.fight("simple", "smart"), "Second")]
        ends = [
            (play_out(starts[n % 2][0], Random(f"{seed} {n}"))[0].winner(), starts[n % 2][1]) for n in range(fights)
        ]
        return sum(winner == side for winner, side in ends), sum(winner not in (side, None) for winner, side in ends)


def one(hp, *weapons, **keys):
    return {"max_hp": hp, "weapons": list(weapons)} | keys


def agent(hp, ac, *weapons, skill=4, **keys):
    ranks = dict.fromkeys(("melee", "ranged", "athletics", "unarmed"), skill)
    return one(hp, *weapons, ac=ac, defense=ac, feats=TRAINED, **ranks) | keys


def land(team, mixed=True, **top):
    return Rung("land-around", team, mixed, top)


def secret(team, mixed=True, **top):
    return Rung("secret-wars", team, mixed, top)


def ludo(*team, **top):
    return Rung("ludo", list(team), False, top)


WARBAND = [
    one(8, "Stone", armor=5, shield=2),
    one(12, "Axe"),
    one(10, "Bow and arrow", "Knife", dex=1),
    one(22, "Long spear", armor=2),
]
HUNTERS = [
    one(14, "Mace", armor=2),
    one(9, "Sling", "Knife", dex=3),
    one(12, "Bow and arrow"),
    one(16, "Hoe", shield=1),
]
COVEN = [
    one(14, "Knife", powers=["Fireball", "Spark"]),
    one(12, "Sling", armor=3, powers=["Mend", "Curse"]),
    one(20, "Axe", armor=2, powers=["Ward"]),
    one(10, "Wooden Club", armor=4, resist=["fire"]),
]
SQUAD = [
    agent(14, 20, "Pocket pistol", skill=1),
    agent(20, 11, "Rifle", skill=6),
    agent(30, 14, "Pistol", "Knife"),
    agent(24, 15, "Baton", "Fist"),
]
BRAWLERS = [
    agent(34, 13, "Greatsword", str=2),
    agent(22, 16, "Rapier", "Knife", dex=3),
    agent(26, 14, "Chain", "Claws", str=2),
    agent(18, 18, "Fist", skill=7, str=1),
]
ASSAULT = [
    agent(26, 14, "Shotgun", "Knife"),
    agent(22, 12, "Machine gun", "Pocket pistol"),
    agent(18, 18, "Pocket pistol", "Grenade"),
    agent(30, 15, "Halberd", str=2),
]
PSIONS = [
    agent(22, 12, "Pocket pistol", powers=["Fireball", "Spark"], max_wounds=6),
    agent(16, 17, "Baton", powers=["Mend", "Curse"], max_wounds=6),
    agent(28, 14, "Claws", powers=["Breath", "Ward"], max_wounds=8, str=2),
    agent(20, 13, "Rifle", max_wounds=6),
]
OUT = [0, 5, 16, 30]

LADDER = {
    "Land: warband": land(WARBAND),
    "Land: hunters": land(HUNTERS),
    "Land: coven, powers": land(COVEN),
    "Land: warband, open map": land(WARBAND, map=FIELD),
    "Land: hunters, ruins": land(HUNTERS, map=RUINS),
    "Land: coven, doorway": land(COVEN, map=DOORWAY),
    "Land: four alike": land([one(12, "Axe", armor=2)] * 4, False),
    "Land: four alike, open map": land([one(12, "Axe", armor=2)] * 4, False, map=FIELD),
    "Land: a duel": land([one(15, "Mace", "Sling", armor=1)], False),
    "Secret Wars: squad": secret(SQUAD),
    "Secret Wars: brawlers": secret(BRAWLERS),
    "Secret Wars: assault": secret(ASSAULT),
    "Secret Wars: psions, powers": secret(PSIONS),
    "Secret Wars: squad, ruins": secret(SQUAD, map=RUINS),
    "Secret Wars: brawlers, open map": secret(BRAWLERS, map=FIELD),
    "Secret Wars: assault, doorway": secret(ASSAULT, map=DOORWAY),
    "Secret Wars: psions, open map": secret(PSIONS, map=FIELD),
    "Secret Wars: four alike": secret([agent(20, 13, "Pistol")] * 4, False),
    "Secret Wars: four alike, ruins": secret([agent(20, 13, "Pistol", "Knife")] * 4, False, map=RUINS),
    "Secret Wars: a duel": secret([agent(40, 14, "Baton", "Knife", str=1)], False),
    "Ludo: bow and sword": ludo(one(20, "Longbow", "War-Sword", pieces=OUT)),
    "Ludo: two axes": ludo(one(20, "Axe", "Axe", attack=1, pieces=OUT)),
    "Ludo: pistol": ludo(one(30, "Pistol", "Dagger", pieces=[0, 20])),
    "Ludo: from the yard": ludo(one(30, "Sling", "Beam Sword")),
    "Ludo: a race, unarmed": ludo(one(30)),
    "Ludo: powers": ludo(one(25, "Shortbow", powers=["Fireball", "Mend", "Ward"], pieces=OUT)),
    "Ludo: two a side": ludo(one(14, "Crossbow", "Whip", pieces=[0, 8]), one(14, "Lance", pieces=[0, 8])),
}
