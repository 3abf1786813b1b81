"""The punch: an action at range 1, decided by a d6."""

from typing import ClassVar

from msgspec.structs import replace

from fracas.core.command import Adjustment, Deed, Explanation, Plan, Referee, Result, Sum
from fracas.core.conditions import own_modifiers
from fracas.core.fighter import NORMAL
from fracas.core.outcomes import CRITICAL_HIT, HIT, MISS
from fracas.core.schema import Score
from fracas.dice.formula import D6, best_of_two
from fracas.dice.roller import Label, Modifiers, Roll, Roller, bonus, listed
from fracas.games.ludo import sight
from fracas.games.ludo.actions import spend
from fracas.games.ludo.events import PunchDamage, Punched
from fracas.games.ludo.fight import LudoFight, token_of
from fracas.games.ludo.party import Token


class Punch(Deed[LudoFight], tag="punch", frozen=True, kw_only=True):
    adjustments: ClassVar[tuple[Adjustment, ...]] = ("damage_modifier",)

    damage_modifier: Score = 0
    reaction: bool = False

    def plan(self, fight: LudoFight, referee: Referee) -> "Swing":
        """Only surrounding gives it advantage (19.5). Rulings: that is two d6, and melee's line and height hold."""
        by, target = token_of(fight, self.by, referee), token_of(fight, self.target, referee)
        spent = spend(fight, by, "reaction" if self.reaction else "action", referee)
        distance = sight.check_line(fight, by, target, referee)
        sight.check_conscious(target, referee)
        sight.check_range(target, distance, 1, "a punch", referee)
        sight.check_same_height(by, target, referee)
        roll = Roll(
            "punch", Label("punches", by.id), by.party.id, best_of_two(6) if sight.surrounds(by, target) else D6
        )
        modifiers = listed(("attack", by.party.attack), ("GM", self.damage_modifier))
        modifiers += own_modifiers(by.piece.conditions, "damage")
        return Swing(fight.put(replace(by.party, spent=spent)), by, target, distance, roll, modifiers, self.reaction)


class Swing(Plan[LudoFight]):
    fight: LudoFight
    by: Token
    target: Token
    distance: int
    roll: Roll
    modifiers: Modifiers
    reaction: bool

    def play(self, roller: Roller) -> Result[LudoFight]:
        """A 1 misses, 2 to 5 deal 1 + the attack modifier (at least 1), and a 6 deals double that."""
        fight, by, target = self.fight, self.by, self.target
        die = roller.total(self.roll)
        outcome = MISS if die == 1 else CRITICAL_HIT if die == 6 else HIT
        damage = 0
        if die > 1:
            damage = max(1, 1 + bonus(self.modifiers)) * (2 if die == 6 else 1)
            roller.record(PunchDamage(1, self.modifiers, damage, doubled=die == 6))
            fight, damage = fight.hurt(target.party.id, damage, NORMAL, roller)
        event = Punched(by.id, target.id, outcome, damage, self.reaction)
        return Result(fight, event, outcome, by.id, (target.id,), "Punch")

    def explain(self) -> Explanation:
        notes = ("A 1 misses; a 6 doubles the damage", *(["Advantage: surrounding"] if self.roll.dice != D6 else []))
        sums = Sum("Punch", str(self.roll.dice)), Sum("Damage", "1", self.modifiers)
        return Explanation(sight.spaces(self.distance), sums, notes)
