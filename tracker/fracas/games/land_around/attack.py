"""An attack: a d20 that hits, misses, or provokes a Detriment instead (Attack)."""

from typing import ClassVar, cast

from msgspec.structs import replace

from fracas.core.aiming import heading, measure
from fracas.core.command import Adjustment, Explanation, Plan, Referee, Result, Sum, WeaponDeed
from fracas.core.conditions import own_modifiers
from fracas.core.map_events import Measured
from fracas.core.outcomes import HIT, MISS
from fracas.core.schema import Amount, Score, Text
from fracas.dice.formula import D20, Dice, Faces, die
from fracas.dice.roller import ANY_TOTAL, Call, Choice, Label, Modifiers, Roll, Roller, bonus, listed
from fracas.games.land_around import detriment
from fracas.games.land_around.detriment import Effect, Part, Severity
from fracas.games.land_around.events import DETRIMENT, EffectTaken, Provoked, Stroke, Struck
from fracas.games.land_around.fight import CUT_PENALTY, LandFight, Wanderer
from fracas.games.land_around.weapons import Kind, LandWeapon, Mode

NO_DAMAGE_SEVERITY = die(8)  # ruling: the Lasso has no damage die
OWN_EFFECT = "own"
ON_A_HIT = Call(outcome=HIT)


class Attack(WeaponDeed[LandFight], tag="attack", frozen=True, kw_only=True):
    adjustments: ClassVar[tuple[Adjustment, ...]] = ("modifier", "damage_modifier")

    mode: Mode | None = None
    modifier: Score = 0
    damage_modifier: Score = 0
    distance: Amount = 0  # it overrules the map
    detriment: Kind | None = None
    effect: Effect | None = None
    part: Part | None = None
    own_effect: Text = ""  # the referee's words, in place of the table's effect

    @property
    def variant(self) -> tuple[object, ...]:
        return self.weapon, self.mode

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
        feet = measure(fight, by, target, referee, weapon.span(mode).reach, self.distance) if fight.map else None

        ability = ("END", by.end) if mode == "hand-to-hand" else ("DEX", by.dex)
        to_hit = listed(
            ability if fight.rulings.add_ability else ("", 0),
            ("cut", CUT_PENALTY if by.has("cut") else 0),
            ("GM", self.modifier),
        ) + own_modifiers(by.conditions, "attack")
        to_damage = listed(("GM", self.damage_modifier)) + own_modifiers(by.conditions, "damage")
        return Blow(fight.put(by), self, by, target, weapon, mode, to_hit, to_damage, feet)


class Blow(Plan[LandFight]):
    fight: LandFight
    asked: Attack
    by: Wanderer
    target: Wanderer
    weapon: LandWeapon
    mode: Mode
    to_hit: Modifiers
    to_damage: Modifiers
    feet: int | None  # on a map

    @property
    def dice(self) -> Dice:
        dice = self.weapon.dice(self.mode) or NO_DAMAGE_SEVERITY
        return detriment.lesser(dice) if self.by.has("unbalanced") else dice

    def play(self, roller: Roller) -> Result[LandFight]:
        by, target = self.by.id, self.target.id
        if self.feet is not None:
            roller.record(Measured(self.feet, target))
        fight, first = self._strike(self.fight, roller, countering=False)
        strokes: tuple[Stroke, ...] = (first,)
        if first.effect == "counter-attack":
            roller.record(EffectTaken(target, first.effect))
            fight, second = self._strike(fight, roller, countering=True)
            strokes = (first, second)
        return Result(fight, Struck(by, target, strokes), first.outcome, by, (target,), self.weapon.name, first.effect)

    def _strike(self, fight: LandFight, roller: Roller, *, countering: bool) -> tuple[LandFight, Stroke]:
        by, target = self.by, fight.fighter(self.target.id)
        to_hit = target.to_hit
        roll = Roll("attack", Label("to-hit", by.id, target.id, to_hit), by.id, D20, self.to_hit, call=ANY_TOTAL)
        needed = to_hit - bonus(self.to_hit)
        kinds, hits = roller.read(roll, lambda faces: self._judge(needed - roller.own, faces))
        if kinds:
            return self._provoke(fight, target, kinds, roller, countering)
        if not hits:
            return fight, Stroke(MISS)
        fight, damage = fight.hurt(target.id, self._damage(roller), self.weapon.damage_type, roller)
        return fight, Stroke(HIT, damage)

    def _judge(self, needed: int, faces: Faces) -> tuple[tuple[Kind, ...], bool]:
        """Rulings: a Detriment goes by the natural die and wins over a hit; the lower value is the default."""
        by_value = sorted(self.weapon.detriments(self.mode), key=lambda pair: pair[1])
        kinds = tuple([kind for kind, value in by_value if faces[0] <= value])
        return kinds, not kinds and faces[0] >= needed

    def _damage(self, roller: Roller) -> int:
        if self.weapon.dice(self.mode) is None:
            return 0
        roll = Roll("damage", Label("damage"), self.by.id, self.dice, self.to_damage, summed=True, call=ON_A_HIT)
        return max(0, roller.total(roll) + bonus(self.to_damage) + roller.own)

    def _severity(self, roller: Roller) -> Severity:
        return detriment.severity(roller.total(Roll("damage", Label("severity"), self.by.id, self.dice, summed=True)))

    def _provoke(
        self, fight: LandFight, target: Wanderer, kinds: tuple[Kind, ...], roller: Roller, countering: bool
    ) -> tuple[LandFight, Stroke]:
        """The fight after a Detriment, and what its effect was. A counter attack takes every default."""

        def pick(choice: Choice, given: str | None) -> str:
            if countering or (len(choice.options) == 1 and not choice.own_words):
                return choice.options[0]
            return given if given is not None and given in choice.options else roller.choose(choice)

        asked, grade = self.asked, roller.stage(self._severity)
        kind = cast(
            Kind,
            pick(Choice("detriment", f"A {grade} Detriment: which kind?", kinds, target=target.id), asked.detriment),
        )
        roller.record(Provoked(grade, kind))
        effects = detriment.on_offer(kind, grade, target)
        choice = Choice(
            "effect", f"{grade.capitalize()} {kind}: which effect?", effects, own_words=True, target=target.id
        )
        effect = asked.own_effect if asked.own_effect and not countering else pick(choice, asked.effect)
        if effect not in effects:
            return fight, Stroke(DETRIMENT, effect=OWN_EFFECT, words=effect)
        if effect != "counter-attack":
            parts = detriment.parts_on_offer(target) if effect in detriment.ARMOR_LOSS else ()
            part = pick(Choice("part", "Which is damaged?", parts, target=target.id), asked.part) if parts else ""
            fight = detriment.take_effect(fight, target, effect, part, roller)
        if effect == "knockback":
            fight = detriment.knocked_back(fight, self.by, target, roller)
        return fight, Stroke(DETRIMENT, effect=effect)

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
            heading(self.mode, self.feet),
            (Sum("Attack", str(D20), self.to_hit), self.target.to_hit_sum, damage),
            tuple(notes),
        )
