"""Actions with no target, and the plain check."""

from typing import Annotated, Literal

from fracas.core.command import Command, Referee, Result
from fracas.core.conditions import Condition, until
from fracas.core.schema import FighterId, WeaponName, about, score
from fracas.dice.roller import Label, Roller, bonus, listed
from fracas.games.secret_wars.checks import check
from fracas.games.secret_wars.events import Checked, Concealed, Defended, Stabilized
from fracas.games.secret_wars.fight import SecretFight

Difficulty = Annotated[int, about("DC", ge=-99, le=999)]
CONCEALED_BONUS = 2


class Stabilize(Command[SecretFight], tag="stabilize", frozen=True, kw_only=True):
    """One action (Weapon Bulk). Ruling: it lasts until the GM removes it."""

    by: FighterId

    def apply(self, fight: SecretFight, referee: Referee, roller: Roller) -> Result[SecretFight]:
        by = fight.pay(referee.fighter(fight, self.by), referee)
        return Result(fight.put(by.suffering(Condition(name="stabilized"))), Stabilized(by.id), actor=by.id)


class Defend(Command[SecretFight], tag="defend", frozen=True, kw_only=True):
    """Ruling: fighting defensively is an action, before any attack, and lasts until its next turn starts."""

    by: FighterId

    def apply(self, fight: SecretFight, referee: Referee, roller: Roller) -> Result[SecretFight]:
        by = fight.pay(referee.fighter(fight, self.by), referee)
        if fight.turn == by.id and by.spent.attacks:
            referee.refuse(f"{by.name} has attacked this turn, so it is too late to fight defensively.")
        parrying = fight.parrying_weapon(by)
        event = Defended(by.id, parrying)
        return Result(fight.put(by.suffering(until("defending", "start", by.id, parrying))), event, actor=by.id)


class Conceal(Command[SecretFight], tag="conceal", frozen=True, kw_only=True):
    """Ruling: an action, and Stealth + DEX. The trait adds 2 to the check and to the DC to spot it (Concealed)."""

    by: FighterId
    weapon: WeaponName = ""
    dc: Difficulty

    def apply(self, fight: SecretFight, referee: Referee, roller: Roller) -> Result[SecretFight]:
        by = referee.fighter(fight, self.by)
        weapon = fight.drawn(by, self.weapon, referee)
        by = fight.pay(by, referee)
        suited = CONCEALED_BONUS if "concealed" in weapon.traits else 0
        modifiers = listed(("Stealth", by.stealth), ("DEX", by.dex), ("Concealed trait", suited))
        degree = check(roller, Label("conceal", goal=self.dc), by.id, modifiers, self.dc, fight.rulings.critical_margin)
        event = Concealed(by.id, weapon.name, degree, 10 + bonus(modifiers))
        return Result(fight.put(by), event, degree, by.id)


class Check(Command[SecretFight], tag="check", frozen=True, kw_only=True):
    """Whatever else comes up. Ruling: it takes no action, and can be made at any time."""

    by: FighterId
    label: Annotated[str, about("For", "What the check is for, such as Escape.")] = ""
    dc: Difficulty
    skill: Annotated[Literal["none", "melee", "ranged", "athletics", "unarmed", "stealth"], about("Skill")] = "none"
    ability: Annotated[Literal["none", "str", "dex"], about("Ability", shown={"str": "STR", "dex": "DEX"})] = "none"
    modifier: Annotated[int, score("Modifier")] = 0

    def apply(self, fight: SecretFight, referee: Referee, roller: Roller) -> Result[SecretFight]:
        by = referee.fighter(fight, self.by)
        modifiers = listed(
            (self.skill.capitalize(), 0 if self.skill == "none" else getattr(by, self.skill)),
            (self.ability.upper(), {"none": 0, "str": by.strength, "dex": by.dex}[self.ability]),
            ("GM", self.modifier),
        )
        label = Label("check", goal=self.dc, words=self.label)
        degree = check(roller, label, by.id, modifiers, self.dc, fight.rulings.critical_margin)
        return Result(fight, Checked(by.id, self.label, self.dc, degree), degree, by.id)
