"""Random commands of every kind that a game has: legal, illegal and forced."""

from random import Random

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from fracas.core.characters import Character
from fracas.core.command import Refusal
from fracas.core.gm_commands import STRUCTURE, EndTurn
from fracas.core.schema import fields, sheet_of, shown
from fracas.dice.sources import Recorder
from fracas.errors import BadInputError
from fracas.formats import encounter_file
from fracas.games import GAMES, game_of
from fracas.session.history import perform
from fracas.session.records import Step
from fracas.session.session import Encounter

EXAMPLES = [path for game in GAMES.values() for path in game.examples()]
TYPES = ("normal", "fire")
WORDS = ("Ñu", "=1+1 <b>x</b>", "*a|b*", 'A&B "c"')


def example(path):
    file = encounter_file.load(path)
    return Encounter.new(file.title, file.start)


class Chance:
    """Makes up commands for one position, from what their fields say of themselves."""

    def __init__(self, fight, rng):
        self.fight, self.game, self.rng = fight, game_of(fight), rng

    def command(self):
        luck = self.rng.random()
        if luck < 0.15:
            return EndTurn()
        if luck < 0.2 and (uses := list(self.game.legal_commands(self.fight, self.fight.turn, kinds=("power",)))):
            return self.rng.choice(uses).deed
        if luck < 0.35 and (attacks := list(self.game.attacks(self.fight))):
            return self.rng.choice(attacks).deed
        if luck < 0.55 and (options := self.game.options(self.fight, self.id("body"), self.id("body"))):
            return replace(self.rng.choice(options).deed, force=self.rng.random() < 0.7)
        tag, kind = self.rng.choice(list(self.game.commands.items()))
        if getattr(self.fight, "map", None) and luck > 0.94:
            tag, kind = "walk", self.game.commands["walk"]
        required = {field.encode_name for field in msgspec.structs.fields(kind) if field.required}
        likely = required | {"target", "by"}
        wanted = [field for key, field in fields(kind).items() if key in likely or self.rng.random() < 0.3]
        values = {field.key: self.value(field) for field in wanted if field.key not in ("figures", "power")}
        return msgspec.convert({"do": tag} | values | self.particulars(tag), kind)

    def particulars(self, tag):
        """The keys that must go together, or that hold a whole sheet."""
        fight, rng = self.fight, self.rng
        match tag:
            case "condition":
                name = rng.choice(fight.condition_names)
                plain = {"add": "", "remove": "", "own": False, "attack": 0, "defense": 0, "damage": 0}
                plain |= {"saves": 0, "ongoing": "", "regain": "", "damage_type": ""}
                own = {"add": rng.choice(WORDS), "remove": "", "own": True}
                return rng.choice([plain | {"add": name}, plain | {"remove": name}, own])
            case "join":
                name = {"name": f"{rng.choice(WORDS)} {fight.joined}x", "initiative": rng.randint(0, 20)}
                return {"combatant": self.sheet(shown(fight.fighter_type)) | name, "count": 1}
            case "edit":
                defences = {rng.choice(("resist", "immune", "vulnerable")): [rng.choice(TYPES)], "saves": {"will": 2}}
                extras = rng.choice([{}, defences, {"powers": [self.power(), self.power()]}])
                return {"changes": self.sheet(shown(fight.fighter_type), 0.15) | extras}
            case "use":
                named = [power.name for power in fight.powers]
                power = rng.choice(named) if named and rng.random() < 0.5 else self.power()
                return {"power": power} | ({"by": ""} if rng.random() < 0.3 else {})
            case "power":
                return {"figures": self.power()}
            case "mark":
                return {"marker": self.marker()}
            case "unmark":
                return {"name": rng.choice([each.name for each in fight.markers] or WORDS)}
            case "set":
                settings = [field for field in shown(type(fight)) if field.key not in STRUCTURE]
                return {"changes": self.sheet(settings) | {"rulings": self.sheet(shown(type(fight.rulings)))}}
            case "party":
                own = [sheet_of(Character.of(fight, each)) for each in fight.fighters if rng.random() < 0.4]
                return {"characters": [*own, {"sheet": {"name": f"Hero {fight.joined}x"}}][:2], "replacing": []}
            case "delay":
                waiting = [each.id for each in fight.order if not fight.seat(each.id).acted]
                return {"after": rng.choice(waiting), "force": rng.random() < 0.7} if waiting else {}
            case "enter":
                return {"targets": [each.id for each in fight.reserves if rng.random() < 0.7]}
            case "map":
                return {"remove": rng.random() < 0.2, "picture": None}
            case "reorder":
                return {"order": rng.sample([each.id for each in fight.fighters], len(fight.fighters))}
            case "weapon":
                model = sheet_of(fight.weapon(self.weapon()))
                return {"figures": model | self.sheet(shown(fight.weapon_type), 0.15)}
        return {}

    def power(self):
        rng = self.rng
        own = {"name": rng.choice(WORDS), "own": True, "rounds": rng.randint(0, 2), "saves": rng.randint(-2, 2)}
        own |= rng.choice([{"ongoing": "1d4", "damage_type": rng.choice(TYPES)}, {"regain": "1d4"}, {"attack": 1}])
        parts = [
            {"cost": rng.choice(("action", "bonus", "reaction", "free")), "actions": rng.randint(1, 3)},
            {"uses": rng.randint(1, 3)},
            {"damage": rng.choice(("3", "1d6", "2d4+1", "1d4-2")), "damage_type": rng.choice(TYPES)},
            {"heal": "1d6"},
            {"temp": "1d4"},
            {"save": rng.choice(("dex", "will")), "dc": rng.randint(5, 20), "on_save": rng.choice(("half", "none"))},
            {"condition": rng.choice([own, {"name": rng.choice(self.fight.condition_names), "rounds": 1}])},
            {"wounds": True},
        ]
        if getattr(self.fight, "map", None):
            parts += [{"range": rng.choice((5, 30))}, {"area": rng.choice(("cone", "burst")), "size": 15}]
        chosen = [part for part in parts if rng.random() < 0.4]
        return {"name": f"{rng.choice(WORDS)} power"} | {key: value for part in chosen for key, value in part.items()}

    def marker(self):
        """In Ludo it lies just ahead of a piece, so that it is often sprung."""
        fight, rng = self.fight, self.rng
        sheet = {"name": f"Trap {rng.randint(1, 9)}", "hidden": rng.random() < 0.5, "once": rng.random() < 0.5}
        if "space" in fields(fight.marker_type):
            spaces = [token.piece.space for token in fight.tokens() if isinstance(token.piece.space, int)]
            sheet["space"] = (rng.choice(spaces or [0]) + rng.randint(1, 6)) % 52
        elif getattr(fight, "map", None):
            sheet["at"] = self.square()
        return sheet | ({"power": self.power()} if rng.random() < 0.8 else {})

    def sheet(self, known, share=0.3):
        return {field.key: self.value(field) for field in known if self.rng.random() < share}

    def id(self, role):
        present = self.fight.bodies() if role == "body" else self.fight.fighters
        if self.rng.random() < 0.4:
            present = [each for each in present if each.id.partition(".")[0] == self.fight.turn]
        return self.rng.choice(present).id if present and self.rng.random() < 0.98 else "nobody"

    def square(self):
        """Mostly one that is near somebody."""
        x, y = self.rng.choice([each.at for each in self.fight.fighters if getattr(each, "at", None)] or [(2, 2)])
        return [x + self.rng.randint(-3, 3), y + self.rng.randint(-3, 3)]

    def weapon(self):
        carried = [name for fighter in self.fight.fighters for name in fighter.carried]
        return self.rng.choice(carried if carried and self.rng.random() < 0.8 else [w.name for w in self.fight.armoury])

    def value(self, field):
        if field.kind == "list":
            return [self.item(field, field.info) for _ in range(self.rng.randint(1, 2))]
        return self.item(field, field.info)

    def item(self, field, info):
        rng = self.rng
        match info:
            case inspect.Metadata():
                return self.item(field, info.type)
            case inspect.VarTupleType():
                return self.item(field, info.item_type)
            case inspect.TupleType():
                return self.square()
            case inspect.UnionType():
                return self.item(field, rng.choice([each for each in info.types if each != inspect.NoneType()]))
            case inspect.LiteralType():
                return rng.choice(info.values)
            case inspect.BoolType():
                return rng.random() < 0.7
            case inspect.IntType():
                low = max(-3, info.ge or 0)
                return rng.randint(low, min(info.le, 51 if field.key == "space" else low + rng.choice((2, 6, 20))))
        if field.role == "word":  # as it is once it has been read
            return rng.choice(WORDS).casefold()
        if field.role in ("body", "fighter"):
            return self.id(field.role)
        return (
            self.weapon() if field.role == "weapon" else rng.choice(("1d6", "2d4+1") if field.role == "dice" else WORDS)
        )


def attempt(encounter, command, rng):
    """Play a command as the window would. Returns its record, or the refusal or error that turned it down."""
    try:
        record = perform(encounter.fight, command, Recorder(rng))
    except BadInputError as error:
        return error
    if not isinstance(record, Refusal):
        encounter.history.push(Step((record,)))
    return record


def wander(encounter, seed, length):
    """Try random commands on an encounter, and yield the position before each, the command, and what came of it."""
    rng = Random(seed)
    for _ in range(length):
        before = encounter.fight
        command = Chance(before, rng).command()
        yield before, command, attempt(encounter, command, rng)
