"""Rolling a weapon attack that has been declared, in the order of the rules."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from fracas.core.command import Explanation, Plan, Result, Sum
from fracas.core.conditions import inflict, own_modifiers, until
from fracas.dice.formula import D4, D6, D20, Dice, Faces, best_of_two, worst_of_two
from fracas.dice.roller import Modifiers, Roll, Roller, bonus, damage_line, listed
from fracas.games.ludo import board, sight
from fracas.games.ludo.actions import Cost
from fracas.games.ludo.contest import Outcome, attack_damage, defend
from fracas.games.ludo.fight import ANNUSTAR_LIMIT, LudoFight
from fracas.games.ludo.party import Thrown, Token
from fracas.games.ludo.weapons import LudoWeapon, Mode

ADVANTAGE, DISADVANTAGE = best_of_two(20), worst_of_two(20)
VERBS: dict[Outcome, str] = {
    "critical-hit": "critically hits",
    "hit": "hits",
    "graze": "grazes",
    "miss": "misses",
    "critical-miss": "critically misses",
    "misfire": "misfires at",
}

Flight = tuple[Outcome, int, int]
"""How the shot ends, at which of those in its path, and how many hits go through."""


def defence(token: Token) -> Roll:
    """Ruling: defense is armor + dexterity."""
    party = token.party
    modifiers = listed(("armor", party.armor), ("dexterity", party.dexterity))
    return Roll(
        "defense", f"{token.name} defends", party.id, D20, modifiers + own_modifiers(token.piece.conditions, "defense")
    )


@dataclass(eq=False, slots=True)
class Shot(Plan[LudoFight]):
    fight: LudoFight  # with the action and the ammunition paid
    by: Token
    target: Token
    weapon: LudoWeapon
    slot: int
    mode: Mode
    distance: int
    double: bool
    cost: Cost
    shots: int
    advantages: tuple[str, ...]
    disadvantages: tuple[str, ...]
    to_hit: Modifiers
    to_damage: Modifiers
    path: list[tuple[Token, Roll]] = field(init=False)  # the target, then those whom a miss would fly on to
    attack: Roll = field(init=False)
    damage: Roll = field(init=False)

    def __post_init__(self) -> None:
        by, flies_on = self.by, self.mode != "melee" and self.fight.rulings.collateral
        others = sight.behind(self.fight, by, self.target, self.weapon.reach(self.mode)) if flies_on else ()
        self.path = [(token, defence(token)) for token in (self.target, *others)]
        self.attack = Roll("attack", f"{by.name} attacks", by.party.id, self._attack_dice(), self.to_hit)
        self.damage = Roll(
            "damage", "Damage dice", by.party.id, self.weapon.damage(self.mode, self.distance), summed=True
        )

    def _attack_dice(self) -> Dice:
        """Ruling: sources do not stack, and any advantage with any disadvantage is one die."""
        if bool(self.advantages) == bool(self.disadvantages):
            return D20
        return ADVANTAGE if self.advantages else DISADVANTAGE

    @property
    def misfire_goal(self) -> int:
        """Ruling: Unreliable with no goal of its own takes the encounter's."""
        return self.weapon.unreliable or (
            self.fight.rulings.bat_unreliable if "unreliable" in self.weapon.traits else 0
        )

    def play(self, roller: Roller) -> Result[LudoFight]:
        fight, by = self.fight, self.by
        ending, place, hits = roller.stage(self._fly)
        victim, outcome = self.path[place][0], "miss" if place else ending
        summary, effect = f"{by.name} {VERBS[outcome]} {self.target.name}", ""
        if ending == "critical-miss":
            hurt = roller.total(Roll("fumble", f"{by.name} hurts itself", by.party.id, D4, summed=True))
            fight = fight.change_hp(by.party.id, -hurt, roller)
            summary += f" and takes {hurt}"
        elif hits:
            damage = roller.stage(self._deal, ending, hits)
            fight = fight.change_hp(victim.party.id, -damage, roller)
            summary += f" and {VERBS[ending]} {victim.name} for {damage}" if place else f" for {damage}"
            if self._may_stun(fight, victim, ending) and roller.stage(self._stuns, place):
                stunned = inflict(victim.piece.conditions, until("stunned", "end", victim.party.id))
                fight, effect = fight.with_conditions(victim.id, stunned), "stun"
                summary += ", stunning it"
        targets = (self.target.id, victim.id) if place else (self.target.id,)
        return Result(self._afterwards(fight, roller), summary, outcome, by.id, targets, self.weapon.name, effect)

    def _fly(self, roller: Roller) -> Flight:
        """Unreliable (19.12), the contest (19.1), the double shot's two 20s (19.4) and collateral (ruling)."""
        if goal := self.misfire_goal:
            saving_throw = Roll("misfire", f"Unreliable ({goal})", self.by.party.id, D20)
            if roller.read(saving_throw, lambda faces: faces[0] < goal):
                return "misfire", 0, 0
        die, two_twenties = roller.read(self.attack, self._kept_die)
        for place, (token, defence_roll) in enumerate(self.path):
            if place:
                roller.say(f"The shot flies on to {token.name}.")
            outcome = defend(roller, die, bonus(self.to_hit), defence_roll)
            if outcome == "critical-miss" or (outcome == "miss" and die == 1):
                return outcome, 0, 0
            if outcome != "miss":
                return outcome, place, 2 if two_twenties and outcome == "critical-hit" else 1
        return "miss", 0, 0

    def _kept_die(self, faces: Faces) -> tuple[int, bool]:
        return self.attack.dice.total(faces), self.double and faces == (20, 20)

    def _deal(self, roller: Roller, outcome: Outcome, hits: int) -> int:
        """Each hit that goes through is rolled and modified by itself (19.4)."""
        if outcome == "critical-hit":
            roller.say("A critical hit: the damage dice count double.")
        first = roller.stage(self._hit, outcome)
        return first + roller.stage(self._hit, outcome) if hits == 2 else first

    def _hit(self, roller: Roller, outcome: Outcome) -> int:
        flat = self.damage.dice.constant
        rolled = roller.total(self.damage) - flat
        damage = attack_damage(rolled, flat + bonus(self.to_damage), outcome)
        if roller.listening:
            parts = [f"{rolled} × 2 critical" if outcome == "critical-hit" else str(rolled)]
            parts += map(str, listed(("weapon", flat)) + self.to_damage)
            halved = ", halved by the graze" if outcome == "graze" else ""
            least = " (the least that lands)" if damage == 1 and (halved or self.to_damage) else ""
            roller.say(damage_line(" ".join(parts) + halved, damage) + least)
        return damage

    def _may_stun(self, fight: LudoFight, victim: Token, outcome: Outcome) -> bool:
        when = fight.rulings.stun
        earned = (outcome == "critical-hit" and when != "never") or (outcome == "hit" and when == "hit")
        return earned and fight.fighter(victim.party.id).pieces[victim.number - 1].conscious

    def _stuns(self, roller: Roller, place: int) -> bool:
        """Stun factor against constitution (19.11). Ruling: only a hit or a critical hit in that contest stuns."""
        victim, factor = self.path[place][0], self.weapon.stun
        die = roller.total(Roll("stun", "Stun", self.by.party.id, D20, listed(("stun factor", factor))))
        resist = Roll(
            "resist",
            f"{victim.name} resists",
            victim.party.id,
            D20,
            listed(("constitution", victim.party.constitution)),
        )
        stunned = defend(roller, die, factor, resist) in ("hit", "critical-hit")
        roller.say(f"{victim.name} is {'stunned' if stunned else 'not stunned'}.")
        return stunned

    def _afterwards(self, fight: LudoFight, roller: Roller) -> LudoFight:
        """Whatever the outcome: Unstable and Throwable (19.12), and the Boomerang (19.14)."""
        weapon, party = self.weapon, fight.fighter(self.by.party.id)
        if weapon.unstable:
            fight = replace(fight, annustar=min(ANNUSTAR_LIMIT, fight.annustar + weapon.unstable))
            limit = ", its limit" if fight.annustar == ANNUSTAR_LIMIT else ""
            roller.say(f"Unstable ({weapon.unstable}): the Annustar stands at {fight.annustar}{limit}.")
        if self.shots and "returning" in weapon.traits:
            if roller.read(
                Roll("return", f"The {weapon.name} returns on 2 to 6", party.id, D6), lambda faces: faces[0] > 1
            ):
                return fight.put(replace(party, ammo=self.by.party.ammo))
            roller.say(f"The {weapon.name} is lost.")
        elif self.shots:
            roller.say(f"{weapon.ammo_type} left in the {weapon.name}: {party.ammo[self.slot]}.")
        if self.mode == "thrown" and isinstance(space := self.target.piece.space, int):
            roller.say(f"The {weapon.name} lies on space {space}.")
            others = (thrown for thrown in party.thrown if thrown.slot != self.slot)
            return fight.put(replace(party, thrown=(*others, Thrown(self.slot, space))))
        return fight

    def explain(self) -> Explanation:
        notes = [f"Advantage: {source}" for source in self.advantages]
        notes += [f"Disadvantage: {source}" for source in self.disadvantages]
        if self.misfire_goal > 1:
            notes.append(f"Misfires under {self.misfire_goal}")
        if self.shots:
            notes.append(f"{self.weapon.ammo_type} used: {self.shots}")
        if self.weapon.unstable:
            notes.append(f"Annustar +{self.weapon.unstable}")
        if len(self.path) > 1:
            notes.append(f"A miss flies on to {self.path[1][0].name}")
        warnings = []
        if self.mode == "thrown" and self.target.piece.space == board.never_reached(self.by.party.colour):
            warnings.append(f"{self.by.party.name} never passes that space, so the {self.weapon.name} will be lost.")
        sums = (
            Sum("Attack", str(self.attack.dice), self.to_hit),
            Sum("Defense", str(D20), self.path[0][1].modifiers),
            Sum("Damage", str(self.damage.dice), self.to_damage),
        )
        return Explanation(sight.spaces(self.distance), sums, tuple(notes), tuple(warnings))
