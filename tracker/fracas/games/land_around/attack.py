"""An attack: a d20 that hits, misses, or provokes a Detriment instead (Attack)."""

from dataclasses import dataclass
from functools import partial
from typing import cast

from msgspec.structs import replace

from fracas.core.command import Deed, Explanation, Plan, Referee, Result, Sum
from fracas.core.conditions import own_modifiers
from fracas.core.schema import Score, Text, WeaponName
from fracas.dice.formula import D20, Dice, Faces, die
from fracas.dice.roller import Choice, Modifiers, Roll, Roller, bonus, listed
from fracas.games.land_around import detriment
from fracas.games.land_around.detriment import Effect, Part, Severity
from fracas.games.land_around.fight import LandFight, Wanderer
from fracas.games.land_around.weapons import Kind, LandWeapon, Mode

CUT_PENALTY = -5
NO_DAMAGE_SEVERITY = die(8)  # ruling: the Lasso has no damage die
OWN_EFFECT = "own"


class Attack(Deed[LandFight], tag="attack", frozen=True, kw_only=True):
    weapon: WeaponName = ""
    mode: Mode | None = None
    modifier: Score = 0
    damage_modifier: Score = 0
    detriment: Kind | None = None
    effect: Effect | None = None
    part: Part | None = None
    own_effect: Text = ""  # the referee's words, in place of the table's effect

    def plan(self, fight: LandFight, referee: Referee) -> "Blow":
        by = referee.fighter(fight, self.by)
        weapon = fight.drawn(by, self.weapon, referee)
        mode = self.mode or weapon.modes[0]
        if mode not in weapon.modes:
            referee.impossible(f"The {weapon.name} has no {mode} attack.")
        by = replace(fight.pay(by, referee), wielding=weapon.name)
        if by.has("prone"):
            referee.refuse(f"{by.name} is prone and pinned: it must stand first.")
        target = fight.victim(by, self.target, referee)

        ability = ("END", by.end) if mode == "hand-to-hand" else ("DEX", by.dex)
        to_hit = listed(
            ability if fight.rulings.add_ability else ("", 0),
            ("cut", CUT_PENALTY if by.has("cut") else 0),
            ("GM", self.modifier),
        ) + own_modifiers(by.conditions, "attack")
        to_damage = listed(("GM", self.damage_modifier)) + own_modifiers(by.conditions, "damage")
        return Blow(fight.put(by), self, by, target, weapon, mode, to_hit, to_damage)


@dataclass(eq=False)
class Blow(Plan[LandFight]):
    fight: LandFight
    asked: Attack
    by: Wanderer
    target: Wanderer
    weapon: LandWeapon
    mode: Mode
    to_hit: Modifiers
    to_damage: Modifiers

    @property
    def dice(self) -> Dice:
        dice = self.weapon.dice(self.mode) or NO_DAMAGE_SEVERITY
        return detriment.lesser(dice) if self.by.has("unbalanced") else dice

    def play(self, roller: Roller) -> Result[LandFight]:
        first = self._strike(self.fight, roller, countering=False)
        if first.effect != "counter-attack":
            return first
        roller.say(f"{self.target.name} receives one more attack at once.")
        second = self._strike(first.fight, roller, countering=True)
        return replace(first, fight=second.fight, summary=f"{first.summary}; then {second.summary}")

    def _strike(self, fight: LandFight, roller: Roller, *, countering: bool) -> Result[LandFight]:
        by, target = self.by, fight.fighter(self.target.id)
        roll = Roll("attack", f"{by.name} attacks to-Hit {target.to_hit}", by.id, D20, self.to_hit)
        kinds, hits = roller.read(roll, partial(self._judge, target.to_hit - bonus(self.to_hit)))
        outcome, effect, summary = "miss", "", f"{by.name} misses {target.name}"
        if kinds:
            fight, effect, words = self._provoke(fight, target, kinds, roller, countering)
            outcome, summary = "detriment", f"{by.name}'s Detriment on {target.name}: {words}"
        elif hits:
            damage = self._damage(roller)
            fight = fight.change_hp(target.id, -damage, roller)
            outcome, summary = "hit", f"{by.name} hits {target.name} for {damage}"
        return Result(fight, summary, outcome, by.id, (target.id,), self.weapon.name, effect)

    def _judge(self, needed: int, faces: Faces) -> tuple[tuple[Kind, ...], bool]:
        """Rulings: a Detriment goes by the natural die and wins over a hit; the lower value is the default."""
        by_value = sorted(self.weapon.detriments(self.mode), key=lambda pair: pair[1])
        kinds = tuple([kind for kind, value in by_value if faces[0] <= value])
        return kinds, not kinds and faces[0] >= needed

    def _damage(self, roller: Roller) -> int:
        if self.weapon.dice(self.mode) is None:
            return 0
        roll = Roll("damage", "Damage", self.by.id, self.dice, self.to_damage, summed=True)
        return max(0, roller.total(roll) + bonus(self.to_damage))

    def _severity(self, roller: Roller) -> Severity:
        return detriment.severity(roller.total(Roll("damage", "Severity", self.by.id, self.dice, summed=True)))

    def _provoke(
        self, fight: LandFight, target: Wanderer, kinds: tuple[Kind, ...], roller: Roller, countering: bool
    ) -> tuple[LandFight, str, str]:
        """The fight after a Detriment, its effect, and that in words. A counter attack takes every default."""

        def pick(choice: Choice, given: str | None) -> str:
            if countering or (len(choice.options) == 1 and not choice.own_words):
                return choice.options[0]
            return given if given is not None and given in choice.options else roller.choose(choice)

        asked, grade = self.asked, roller.stage(self._severity)
        kind = cast(Kind, pick(Choice("detriment", f"A {grade} Detriment: which kind?", kinds), asked.detriment))
        roller.say(f"Detriment: {grade} {kind}.")
        effects = detriment.on_offer(kind, grade, target)
        choice = Choice("effect", f"{grade.capitalize()} {kind}: which effect?", effects, own_words=True)
        effect = asked.own_effect if asked.own_effect and not countering else pick(choice, asked.effect)
        if effect not in effects:
            return fight, OWN_EFFECT, effect
        if effect != "counter-attack":
            parts = detriment.parts_on_offer(target) if effect in detriment.ARMOR_LOSS else ()
            part = pick(Choice("part", "Which is damaged?", parts), asked.part) if parts else ""
            fight = detriment.take_effect(fight, target, effect, part, roller)
        return fight, effect, effect.replace("-", " ")

    def explain(self) -> Explanation:
        harmless = self.weapon.dice(self.mode) is None
        damage = Sum("Severity", str(self.dice)) if harmless else Sum("Damage", str(self.dice), self.to_damage)
        notes = [
            f"{kind.capitalize()} Detriment on {value} or less" for kind, value in self.weapon.detriments(self.mode)
        ]
        if harmless:
            notes.append("A hit takes no Health")
        if self.by.has("unbalanced"):
            notes.append("Unbalanced: the dice are a size smaller")
        return Explanation(
            self.mode, (Sum("Attack", str(D20), self.to_hit), self.target.to_hit_sum, damage), tuple(notes)
        )
