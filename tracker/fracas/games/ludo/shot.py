"""Rolling a weapon attack that has been declared, in the order of the rules."""

from msgspec.structs import replace

from fracas.core.command import Explanation, Plan, Result, Sum
from fracas.core.conditions import inflict, own_modifiers, until
from fracas.core.fighter import NORMAL
from fracas.core.outcomes import CRITICAL_HIT, CRITICAL_MISS, HIT, MISS, Outcome
from fracas.dice.formula import D4, D6, D20, Dice, Faces, best_of_two, worst_of_two
from fracas.dice.roller import ANY_TOTAL, OWN, Call, Label, Modifiers, Roll, Roller, bonus, listed
from fracas.games.ludo import board, sight
from fracas.games.ludo.contest import GRAZE, MISFIRE, attack_damage, defend
from fracas.games.ludo.events import (
    AmmoLeft,
    AnnustarRose,
    Cost,
    DiceDoubled,
    Fired,
    FlewOn,
    ShotDamage,
    StunContested,
    WeaponLanded,
    WeaponLost,
)
from fracas.games.ludo.fight import ANNUSTAR_LIMIT, LudoFight
from fracas.games.ludo.party import Thrown, Token
from fracas.games.ludo.weapons import LudoWeapon, Mode
from fracas.ids import NOBODY

ADVANTAGE, DISADVANTAGE = best_of_two(20), worst_of_two(20)

Flight = tuple[Outcome, int, int]
"""How the shot ends, at which of those in its path, and how many hits go through."""


def defence(token: Token) -> Roll:
    party = token.party
    return Roll(
        "defense",
        Label("defends", token.id),
        party.id,
        D20,
        party.defense + own_modifiers(token.piece.conditions, "defense"),
        call=ANY_TOTAL,
    )


class Shot(Plan[LudoFight], dict=True):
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

    def __post_init__(self) -> None:
        by, flies_on = self.by, self.mode != "melee" and self.fight.rulings.collateral
        others = sight.behind(self.fight, by, self.target, self.weapon.reach(self.mode)) if flies_on else ()
        # The target, then those whom a miss would fly on to.
        self.path = [(token, defence(token)) for token in (self.target, *others)]
        self.attack = Roll(
            "attack", Label("attacks", by.id), by.party.id, self._attack_dice(), self.to_hit, call=ANY_TOTAL
        )
        self.damage = Roll(
            "damage", Label("damage-dice"), by.party.id, self.weapon.damage(self.mode, self.distance), summed=True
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
        victim, damage, stunned = self.path[place][0], 0, False
        if ending == CRITICAL_MISS:
            damage = roller.total(Roll("fumble", Label("fumble", by.id), by.party.id, D4, summed=True))
            fight, damage = fight.hurt(by.party.id, damage, NORMAL, roller)
        elif hits:
            damage = roller.stage(self._deal, ending, hits)
            fight, damage = fight.hurt(victim.party.id, damage, self.weapon.damage_type, roller)
            if stunned := self._may_stun(fight, victim, ending) and roller.stage(self._stuns, place):
                conditions = inflict(victim.piece.conditions, until("stunned", "end", victim.party.id))
                fight = fight.with_conditions(victim.id, conditions)
        target, bystander = self.target.id, victim.id if place else NOBODY
        event = Fired(by.id, target, ending, self.mode, self.cost, self.double, bystander, damage, stunned)
        outcome, targets = (MISS, (target, bystander)) if place else (ending, (target,))
        fight = self._afterwards(fight, roller)
        return Result(fight, event, outcome, by.id, targets, self.weapon.name, "stun" if stunned else "")

    def _fly(self, roller: Roller) -> Flight:
        """Unreliable (19.12), the contest (19.1), the double shot's two 20s (19.4) and collateral (ruling)."""
        if goal := self.misfire_goal:
            saving_throw = Roll("misfire", Label("unreliable", goal=goal), self.by.party.id, D20)
            if roller.read(saving_throw, lambda faces: faces[0] < goal):
                return MISFIRE, 0, 0
        die, two_twenties = roller.read(self.attack, self._kept_die)
        to_hit = bonus(self.to_hit) + roller.own
        for place, (token, defence_roll) in enumerate(self.path):
            if place:
                roller.record(FlewOn(token.id))
            outcome = defend(roller, self.by.id, die, to_hit, defence_roll)
            if outcome == CRITICAL_MISS or (outcome == MISS and die == 1):
                return outcome, 0, 0
            if outcome != MISS:
                return outcome, place, 2 if two_twenties and outcome == CRITICAL_HIT else 1
        return MISS, 0, 0

    def _kept_die(self, faces: Faces) -> tuple[int, bool]:
        return self.attack.dice.total(faces), self.double and faces == (20, 20)

    def _deal(self, roller: Roller, outcome: Outcome, hits: int) -> int:
        """Each hit that goes through is rolled and modified by itself (19.4)."""
        if outcome == CRITICAL_HIT:
            roller.record(DiceDoubled())
        first = roller.stage(self._hit, outcome)
        return first + roller.stage(self._hit, outcome) if hits == 2 else first

    def _hit(self, roller: Roller, outcome: Outcome) -> int:
        flat, roll = self.damage.dice.constant, self.damage
        if roller.listening:
            halved = "A graze then halves it." if outcome == GRAZE else ""
            roll = replace(roll, call=Call(self.to_damage, outcome, outcome == CRITICAL_HIT, halved))
        rolled = roller.total(roll) - flat
        damage = attack_damage(rolled, flat + bonus(self.to_damage) + roller.own, outcome)
        if roller.listening:
            least = damage == 1 and (outcome == GRAZE or bool(self.to_damage))
            added = listed(("weapon", flat)) + self.to_damage + listed((OWN, roller.own))
            roller.record(ShotDamage(rolled, added, damage, outcome, least))
        return damage

    def _may_stun(self, fight: LudoFight, victim: Token, outcome: Outcome) -> bool:
        when = fight.rulings.stun
        earned = (outcome == CRITICAL_HIT and when != "never") or (outcome == HIT and when == "hit")
        return earned and fight.fighter(victim.party.id).pieces[victim.number - 1].conscious

    def _stuns(self, roller: Roller, place: int) -> bool:
        """Stun factor against constitution (19.11). Ruling: only a hit or a critical hit in that contest stuns."""
        victim, factor = self.path[place][0], self.weapon.stun
        die = roller.total(Roll("stun", Label("stun"), self.by.party.id, D20, listed(("stun factor", factor))))
        resist = Roll(
            "resist",
            Label("resists", victim.id),
            victim.party.id,
            D20,
            listed(("constitution", victim.party.constitution)),
        )
        stunned = defend(roller, self.by.id, die, factor, resist) in (HIT, CRITICAL_HIT)
        roller.record(StunContested(victim.id, stunned))
        return stunned

    def _afterwards(self, fight: LudoFight, roller: Roller) -> LudoFight:
        """Whatever the outcome: Unstable and Throwable (19.12), and the Boomerang (19.14)."""
        weapon, party = self.weapon, fight.fighter(self.by.party.id)
        if weapon.unstable:
            fight = replace(fight, annustar=min(ANNUSTAR_LIMIT, fight.annustar + weapon.unstable))
            roller.record(AnnustarRose(weapon.unstable, fight.annustar, fight.annustar == ANNUSTAR_LIMIT))
        if self.shots and "returning" in weapon.traits:
            if roller.read(
                Roll("return", Label("returns", subject=weapon.name), party.id, D6), lambda faces: faces[0] > 1
            ):
                return fight.put(replace(party, ammo=self.by.party.ammo))
            roller.record(WeaponLost(weapon.name))
        elif self.shots:
            roller.record(AmmoLeft(weapon.name, weapon.ammo_type, party.ammo[self.slot]))
        if self.mode == "thrown" and isinstance(space := self.target.piece.space, int):
            roller.record(WeaponLanded(weapon.name, space))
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
