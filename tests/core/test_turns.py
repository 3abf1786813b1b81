"""The turn order against a plain model of its rules, under random changes to the fight."""

from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

import pytest

from fracas.core.command import Refusal
from fracas.core.fighter import Combatant
from fracas.core.gm_commands import Damage, EndTurn, Heal, SetCondition
from fracas.core.roster import Edit, Join, Remove, Reorder
from fracas.core.turn_commands import Delay, Enter, GiveTurn
from fracas.formats import encounter_file
from fracas.games import GAMES
from fracas.session import file
from fracas.session.session import Encounter, Session
from support.commands import attempt


@dataclass
class Place:
    name: str
    initiative: int
    acted: bool = False
    out: bool = False
    gone: bool = False
    delayed: bool = False
    group: str = ""


@dataclass
class Model:
    places: list
    turn: str
    round: int = 1
    reserves: dict = field(default_factory=dict)  # by name, its initiative
    timed: dict = field(default_factory=dict)  # by name: (bearer, whose turns it counts, how many must begin, edge)

    @property
    def present(self):
        return [place for place in self.places if not place.gone]

    def place(self, name):
        return next(place for place in self.places if place.name == name)

    def reach(self, name, edge):
        for condition, (bearer, of, turns, ends) in list(self.timed.items()):
            if of == name:
                turns = max(0, turns - (edge == "start"))
                self.timed[condition] = bearer, of, turns, ends
                if ends == edge and not turns:
                    del self.timed[condition]

    def end_turn(self, ends=True):
        while True:
            if ends:
                self.reach(self.turn, "end")
            if all(place.acted for place in self.places):
                self.round += 1
                awaited = {of for _, of, _, _ in self.timed.values()}
                self.places = [place for place in self.places if not place.gone or place.name in awaited]
                for place in self.places:
                    place.acted = False
            place = next(place for place in self.places if not place.acted)
            self.begin(place)
            ends = True
            if not (place.out or place.gone):
                return

    def begin(self, place):
        if not place.delayed:
            self.reach(place.name, "start")
        place.acted, place.delayed, self.turn = True, False, place.name

    def put_off(self):
        place = self.place(self.turn)
        place.acted, place.delayed = False, True
        return place

    def delay(self, name):
        self.places.remove(waiter := self.put_off())
        waiter.initiative = self.place(name).initiative
        self.places.insert(self.places.index(self.place(name)) + 1, waiter)
        self.end_turn(ends=False)

    def join(self, name, initiative, group=""):
        """A blank takes the initiative of its group, and goes behind those of it who have the same."""
        mates = [place for place in self.present if group and place.group == group]
        initiative = mates[0].initiative if initiative is None else initiative
        slower = [self.places.index(place) for place in self.present if place.initiative < initiative]
        index = slower[0] if slower else len(self.places)
        while index and self.places[index - 1].gone and self.places[index - 1].initiative < initiative:
            index -= 1
        if level := [place for place in mates if place.initiative == initiative]:
            index = self.places.index(level[-1]) + 1
        acted = index <= self.places.index(self.place(self.turn))
        self.places.insert(index, Place(name, initiative, acted, group=group))

    def remove(self, name):
        self.place(name).gone = True
        self.timed = {condition: rest for condition, rest in self.timed.items() if rest[0] != name}
        if self.turn == name:
            self.end_turn()

    def reorder(self, names):
        moved = [self.place(name) for name in names]
        self.places = [place if place.gone else moved.pop(0) for place in self.places]


def change(fight, model, rng, serial):
    """Make one random change to the model, and return the command that should do the same. None: try again."""
    one, other = rng.choice(fight.fighters), rng.choice(fight.fighters)
    others_stand = any(not place.out for place in model.present if place.name != one.name)
    kinds = ["end", "end", "end", "join", "remove", "defeat", "heal", "reorder", "edit", "timed", "timed", "give"]
    kinds += ["delay", "delay", "group", "reserve", "enter"] if isinstance(one, Combatant) else []
    may_go = not (model.place(one.name).acted or model.place(one.name).out or model.place(model.turn).out)
    match rng.choice(kinds):
        case "delay" if may_go:
            model.delay(one.name)
            return Delay(after=one.id)
        case "give" if may_go:
            model.put_off()
            model.begin(model.place(one.name))
            return GiveTurn(target=one.id)
        case "group" if len(fight.fighters) < 9:
            first = None if any(place.group for place in model.present) else rng.randint(1, 4)
            model.join(f"N{serial}", first, "Imps")
            return Join(combatant={"name": f"N{serial}", "group": "Imps", "initiative": first})
        case "reserve" if len(fight.reserves) < 3:
            model.reserves[f"N{serial}"] = initiative = rng.randint(1, 4)
            return Join(combatant={"name": f"N{serial}", "initiative": initiative, "reserve": True})
        case "enter" if fight.reserves:
            entering = rng.choice(fight.reserves)
            model.join(entering.name, model.reserves.pop(entering.name))
            return Enter(targets=(entering.id,))
        case "end" if not all(place.out for place in model.present):
            model.end_turn()
            return EndTurn()
        case "join" if len(fight.fighters) < min(fight.most, 7):
            model.join(f"N{serial}", initiative := rng.randint(1, 4))
            return Join(combatant={"name": f"N{serial}", "initiative": initiative})
        case "remove" if len(fight.fighters) > 2 and others_stand:
            model.remove(one.name)
            return Remove(target=one.id)
        case "defeat":
            model.place(one.name).out = True
            return Damage(target=one.id, amount=99)
        case "heal":
            model.place(one.name).out = False
            return Heal(target=one.id, amount=99)
        case "reorder":
            order = rng.sample(fight.fighters, len(fight.fighters))
            model.reorder([each.name for each in order])
            return Reorder(order=tuple(each.id for each in order))
        case "edit":
            return Edit(target=one.id, changes={"max_hp": rng.randint(5, 20)})
        case "timed":
            name, body, count, edge = f"C{serial}", one.bodies()[0].id, rng.randint(1, 2), rng.choice(["start", "end"])
            if rng.random() < 0.3:
                model.timed[name] = one.name, model.turn, count, "start"
                return SetCondition(target=body, add=name, own=True, rounds=count)
            model.timed[name] = one.name, other.name, count, edge
            return SetCondition(target=body, add=name, own=True, ends=edge, of=other.id, turns=count)
    return None


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_turn_order_follows_its_rules(game, seed):
    rng = Random(seed)
    sheets = [{"name": name, "initiative": initiative} for name, initiative in (("A", 2), ("B", 3), ("C", 2))]
    encounter = Encounter.new("Order", encounter_file.read({"system": game.id, game.fighter_key: sheets}).start)
    models = [Model([Place("B", 3, acted=True), Place("A", 2), Place("C", 2)], "B")]
    for serial in range(260):
        luck, history = rng.random(), encounter.history
        if luck < 0.08:
            history.seek(min(max(0, history.cursor + rng.randint(-3, 2)), len(history.steps)))
        elif luck < 0.1:
            encounter = file.decode(file.encode(Session(encounter))).current
        elif command := change(encounter.fight, model := deepcopy(models[history.cursor]), rng, serial):
            models[history.cursor + 1 :] = [model]
            assert not isinstance(attempt(encounter, command, rng), Refusal | Exception)

        fight, model = encounter.fight, models[encounter.history.cursor]
        assert [fighter.name for fighter in fight.order] == [place.name for place in model.present]
        assert [fighter.name for fighter in fight.reserves] == list(model.reserves)
        assert (fight.fighter(fight.turn).name, fight.round) == (model.turn, model.round)
        assert {each.name for body in fight.bodies() for each in body.conditions if each.own} == set(model.timed)
        if all(place.out for place in model.present):
            assert isinstance(attempt(encounter, EndTurn(force=True), rng), Refusal)
    assert model.round > 2
