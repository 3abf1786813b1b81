"""A whole fourth game. A d6 and the thrower's aim hit on 4 or more, once a turn."""

from pathlib import Path
from typing import Annotated, ClassVar

from msgspec.structs import replace

from fracas.core import skirmish
from fracas.core.command import Explanation, Plan, Result, Sum, WeaponDeed
from fracas.core.events import Attacked, Blow
from fracas.core.fighter import Combatant, Weapon
from fracas.core.game import Game
from fracas.core.options import Option
from fracas.core.schema import about, score
from fracas.dice.formula import D6
from fracas.dice.notation import parse
from fracas.dice.roller import Label, Roll, bonus, listed


class Ball(Weapon, frozen=True, kw_only=True):
    damage: Annotated[str, about("Damage", role="dice")] = "1"

    def columns(self):
        return {"Damage": self.damage}


class Child(Combatant, frozen=True, kw_only=True):
    aim: Annotated[int, score("Aim")] = 0
    spent: bool = False


class Yard(skirmish.Skirmish[Child, Ball], frozen=True, kw_only=True):
    fighter_type: ClassVar = Child
    weapon_type: ClassVar = Ball
    condition_names: ClassVar = ("defeated",)

    def pay(self, combatant, referee):
        if self.may_act(combatant, referee) and combatant.spent:
            referee.refuse(f"{combatant.name} has thrown this turn.")
        return replace(combatant, spent=True)

    def turn_started(self, fighter, roller):
        return self.put(replace(fighter, spent=False))


class Throw(WeaponDeed[Yard], tag="attack", frozen=True, kw_only=True):
    def plan(self, fight, referee):
        by = fight.pay(referee.fighter(fight, self.by), referee)
        return Flight(fight.put(by), by, fight.victim(by, self.target, referee), fight.drawn(by, self.weapon, referee))


class Flight(Plan[Yard]):
    fight: Yard
    by: Child
    target: Child
    ball: Ball

    def explain(self):
        return Explanation("4 or more", (Sum("Throw", "1d6", listed(("aim", self.by.aim))),))

    def play(self, roller):
        by, target, aim = self.by, self.target, listed(("aim", self.by.aim))
        if roller.total(Roll("attack", Label("throw"), by.id, D6, aim)) + bonus(aim) < 4:
            return Result(
                self.fight, Attacked(by.id, (Blow(target.id, "miss"),)), "miss", by.id, (target.id,), self.ball.name
            )
        damage = roller.total(Roll("damage", Label("damage"), by.id, parse(self.ball.damage), summed=True))
        fight = self.fight.change_hp(target.id, -damage, roller)
        return Result(
            fight, Attacked(by.id, (Blow(target.id, "hit", damage),)), "hit", by.id, (target.id,), self.ball.name
        )


class Snowballs(Game[Yard]):
    id = "snowballs"
    title = "Snowballs"
    fight_type = Yard
    own_commands = (Throw,)
    purposes: ClassVar = {"attack": 6, "damage": None}
    folder = Path(__file__).parent

    def options(self, fight, by, target):
        return [Option(name, Throw(by=by, target=target, weapon=name)) for name in fight.fighter(by).weapons]

    def report(self, fight):
        return {"who": {child.name: skirmish.report(child) for child in fight.order}}
