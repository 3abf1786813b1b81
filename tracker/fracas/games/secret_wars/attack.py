"""An attack, at one target or at all in a Blast's cone."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.aiming import heading, in_cone, map_with, measure
from fracas.core.command import Adjustment, Deed, Explanation, Plan, Referee, Result, Sum, WeaponDeed, prepare
from fracas.core.conditions import Condition, own_modifiers
from fracas.core.events import Attacked, Blow, DamageSum
from fracas.core.fighter import Lying
from fracas.core.grid import Area, Square
from fracas.core.map_events import Caught, Measured
from fracas.core.outcomes import (
    CRITICAL_FAILURE,
    CRITICAL_HIT,
    CRITICAL_MISS,
    CRITICAL_SUCCESS,
    FAILURE,
    HIT,
    MISS,
    SUCCESS,
    Outcome,
)
from fracas.core.schema import Amount, BodyId, DiceText, Score
from fracas.dice.formula import D20, Dice
from fracas.dice.notation import parse
from fracas.dice.roller import Call, Label, Modifiers, Roll, Roller, bonus, listed
from fracas.errors import BadInputError
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.checks import check
from fracas.games.secret_wars.events import KnockedDown, WeaponThrown
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.weapons import Mode, SecretWeapon
from fracas.ids import NOBODY, Id

OUTCOMES: dict[Outcome, Outcome] = {
    CRITICAL_SUCCESS: CRITICAL_HIT,
    SUCCESS: HIT,
    FAILURE: MISS,
    CRITICAL_FAILURE: CRITICAL_MISS,
}
BLAST = Outcome("blast")
BLAST_PENALTY = -2
RANGE_PENALTY = -2
CONCEALMENT = 5
GRAVITY_STEPS = 2


class Aim(Struct, frozen=True):
    """Whom an attack is made on. On a map it also has its distance, and the square where a thrown weapon lands."""

    targets: tuple[Agent, ...]
    feet: int | None = None
    square: Square | None = None

    def landing(self, weapon: SecretWeapon) -> Lying | None:
        unseen = any(each.hidden and each.at == self.square for each in self.targets)
        return Lying(weapon.name, self.square, unseen) if self.square else None


class Attack(WeaponDeed[SecretFight], tag="attack", frozen=True, kw_only=True):
    adjustments: ClassVar[tuple[Adjustment, ...]] = ("modifier", "damage_modifier")

    target: BodyId = NOBODY
    targets: tuple[BodyId, ...] = ()
    at: Square | None = None  # a Blast on a map can go towards a square
    mode: Mode | None = None
    modifier: Score = 0
    damage_modifier: Score = 0
    distance: Amount = 0
    reaction: bool = False
    precision: DiceText = ""
    ability: handling.Ability | None = None

    @property
    def aimed_at(self) -> tuple[Id, ...]:
        return self.targets if not self.target or self.target in self.targets else (self.target, *self.targets)

    @property
    def variant(self) -> tuple[object, ...]:
        return self.weapon, self.mode

    def each_target(self) -> list[Deed[SecretFight]]:
        return [replace(self, target=target, targets=self.targets and (target,)) for target in self.aimed_at]

    def area(self, fight: SecretFight) -> Area | None:
        weapon = fight.weapon(self.weapon) if self.weapon else None
        return weapon.cone(self.mode or weapon.modes[0]) if weapon and "blast" in weapon.traits else None

    @property
    def square(self) -> Square | None:
        return self.at

    def at_square(self, square: Square) -> Self:
        return replace(self, target=NOBODY, targets=(), at=square)

    def spelt_out(self, fight: SecretFight) -> Self:
        plan = prepare(fight, self) if fight.map and not self.targets else None
        if not (isinstance(plan, Strike) and plan.blast):
            return self
        return replace(self, target=NOBODY, at=None, targets=tuple([each.id for each in plan.targets]))

    def at_several(self, fight: SecretFight, targets: tuple[Id, ...]) -> Self | None:
        blast = self.weapon and "blast" in fight.weapon(self.weapon).traits
        return replace(self, target=targets[0], targets=targets, at=None) if blast else None

    def plan(self, fight: SecretFight, referee: Referee) -> "Strike":
        if not (self.aimed_at or self.at):
            raise BadInputError("this is needed, and missing", "target")
        by = referee.fighter(fight, self.by)
        weapon = handling.draw(fight, by, self.weapon, referee)
        mode, blast = self.mode or weapon.modes[0], "blast" in weapon.traits
        if mode not in weapon.modes:
            referee.impossible(f"The {weapon.name} has no {mode} attack.")
        paid = replace(fight.pay(by, referee, attack=True, reaction=self.reaction), wielding=weapon.name)
        targets = tuple([fight.victim(by, target, referee) for target in self.aimed_at])
        if len(targets) > 1 and not blast:
            referee.refuse(f"The {weapon.name} is no Blast weapon: it has one target.")
        if len(set(self.aimed_at)) < len(targets):
            referee.refuse("A Blast cannot catch anyone twice.")
        aim = self._on_the_map(fight, by, targets, weapon, mode, referee) if fight.map or self.at else Aim(targets)

        to_hit = listed(
            *self._skill(by, weapon, mode, referee),
            ("range", self._range_penalty(weapon, mode, self._feet(aim, blast), referee)),
            ("blast", BLAST_PENALTY if blast else 0),
            ("GM", self.modifier),
        ) + handling.handling(fight, by, weapon, self.reaction)
        to_damage = listed(("STR", 0 if mode == "ranged" else by.strength), ("GM", self.damage_modifier))
        first = handling.earlier_attacks(fight, by, self.reaction) == 0
        return Strike(
            fight=fight.put(paid.letting_go(weapon.name, aim.landing(weapon)) if mode == "thrown" else paid),
            by=by,
            targets=aim.targets,
            feet=aim.feet,
            weapon=weapon,
            mode=mode,
            steps=GRAVITY_STEPS if first and by.has("gravity-weapon") else 0,
            precision=parse(self.precision) if self.precision and not blast else None,
            to_hit=to_hit,
            to_damage=to_damage + own_modifiers(by.conditions, "damage"),
            reaction=self.reaction,
        )

    def _skill(self, by: Agent, weapon: SecretWeapon, mode: Mode, referee: Referee) -> tuple[tuple[str, int], ...]:
        if mode == "ranged":
            return ("Ranged", by.ranged), ("DEX", by.dex)
        ability = handling.muscle(by, weapon, self.ability, referee)
        if mode == "thrown":
            return ("Athletics", by.athletics), ability
        return ("Unarmed", by.unarmed) if weapon.bodily else ("Melee", by.melee), ability

    def _on_the_map(
        self,
        fight: SecretFight,
        by: Agent,
        named: tuple[Agent, ...],
        weapon: SecretWeapon,
        mode: Mode,
        referee: Referee,
    ) -> Aim:
        """Ruling: a Blast is a cone one increment long. `targets` or a `distance` overrule the map."""
        span, blast = weapon.span(mode), "blast" in weapon.traits
        if self.at:
            return self._towards_a_square(fight, by, self.at, weapon, mode, referee)
        judge = Referee(force=True) if blast and self.targets else referee
        aim = Aim(named, measure(fight, by, named[0], judge, span.reach, self.distance), named[0].at)
        if self.targets or not (blast and by.at and aim.square):
            return aim
        caught = in_cone(fight, by.at, aim.square, weapon.cone(mode).feet)
        # A target that is not in the cone is there by the GM's distance, or by an override.
        return replace(aim, targets=(*caught, *[each for each in named if each not in caught]))

    def _towards_a_square(
        self, fight: SecretFight, by: Agent, square: Square, weapon: SecretWeapon, mode: Mode, referee: Referee
    ) -> Aim:
        """The square only gives the direction. The nearest who is caught stands for the target."""
        if "blast" not in weapon.traits or self.aimed_at:
            referee.impossible("Only a Blast is aimed at a square, and then at nobody else.")
        map_with(fight, square, referee)
        origin = by.at or referee.impossible(f"{by.name} is not on the map.")
        caught = in_cone(fight, origin, square, weapon.cone(mode).feet) or referee.impossible("Nobody is in that cone.")
        return Aim(tuple(caught), measure(fight, by, caught[0], referee), caught[0].at)

    def _feet(self, aim: Aim, blast: bool) -> int:
        """The distance that range goes by. Those whom the GM names for a Blast are taken to be in its cone."""
        return self.distance if aim.feet is None or (blast and self.targets) else aim.feet

    def _range_penalty(self, weapon: SecretWeapon, mode: Mode, feet: int, referee: Referee) -> int:
        """Ruling: −2 for each increment after the first."""
        furthest = weapon.span(mode).feet if feet else None
        if furthest is None:
            return 0
        if feet > furthest:
            referee.refuse(f"The {weapon.name} reaches {furthest} feet, not {feet}.")
        return RANGE_PENALTY * ((feet - 1) // weapon.range)


class Strike(Plan[SecretFight]):
    fight: SecretFight
    by: Agent
    targets: tuple[Agent, ...]
    weapon: SecretWeapon
    mode: Mode
    steps: int
    precision: Dice | None
    to_hit: Modifiers
    to_damage: Modifiers
    reaction: bool
    feet: int | None  # on a map

    @property
    def blast(self) -> bool:
        return "blast" in self.weapon.traits

    def play(self, roller: Roller) -> Result[SecretFight]:
        """Each target has its own check; damage is rolled once for all, and so are the critical dice (Blast)."""
        fight, blows = self.fight, []
        if self.feet is not None and roller.listening:
            roller.record(Measured(self.feet, NOBODY if self.blast else self.targets[0].id))
            if self.blast:
                roller.record(Caught(tuple([target.id for target in self.targets])))
        outcomes = tuple([roller.stage(self._aim, index) for index in range(len(self.targets))])
        damages = roller.stage(self._damages, HIT in outcomes, CRITICAL_HIT in outcomes)
        for target, outcome in zip(self.targets, outcomes, strict=True):
            damage = damages[outcome == CRITICAL_HIT] if outcome in (HIT, CRITICAL_HIT) else None
            if damage is not None:
                fight, damage = fight.hurt(target.id, damage, self.weapon.damage_type, roller)
            if outcome == CRITICAL_HIT and "knockdown" in self.weapon.traits:
                roller.record(KnockedDown(target.id))
                fight = fight.put(fight.fighter(target.id).suffering(Condition(name="prone")))
            blows.append(Blow(target.id, outcome, damage))
        if self.mode == "thrown":
            roller.record(WeaponThrown(self.weapon.name))
        event = Attacked(self.by.id, tuple(blows), self.blast, self.reaction)
        ids, outcome = tuple([target.id for target in self.targets]), BLAST if self.blast else outcomes[0]
        degrees = outcomes if self.blast or len(ids) > 1 else ()
        return Result(fight, event, outcome, self.by.id, ids, self.weapon.name, degrees=degrees)

    def _concealed(self, target: Agent) -> bool:
        return target.has("concealed") and not self.blast

    def _aim(self, roller: Roller, index: int) -> Outcome:
        """Ruling: against a concealed target a bare d20 comes first, and under 5 the attack misses."""
        target = self.targets[index]
        if self._concealed(target):
            roll = Roll("concealment", Label("concealment", goal=CONCEALMENT), self.by.id, D20)
            if roller.read(roll, lambda faces: faces[0] < CONCEALMENT):
                return MISS
        ac = self.fight.armor_class(target)
        label = Label("armor-class", self.by.id, target.id, ac)
        return OUTCOMES[check(roller, label, self.by.id, self.to_hit, ac, self.fight.rulings.critical_margin)]

    def _damages(self, roller: Roller, hit: bool, critical: bool) -> tuple[int, int]:
        """What a hit deals, and what a critical hit does: it adds its dice, and nothing else grows (Critical Hit)."""
        if not (hit or critical):
            return 0, 0
        rolled, extra = roller.stage(self._damage_dice, hit, critical), 0
        if critical and (dice := self.weapon.critical_dice(self.steps)):
            extra = roller.total(Roll("critical", Label("critical-dice"), self.by.id, dice, summed=True))
        return self._dealt(roller, rolled, 0) if hit else 0, self._dealt(roller, rolled, extra) if critical else 0

    def _damage_dice(self, roller: Roller, hit: bool, critical: bool) -> int:
        """A player calls one total, unless a Blast has both hits and critical hits, which need theirs apart."""
        roll = Roll("damage", Label("damage-dice"), self.by.id, self.weapon.damage_dice(self.steps), summed=True)
        if roller.listening:
            extra = self.weapon.critical_dice(self.steps) if critical else None
            later = ("precision", self.precision), ("critical", None if hit else extra)
            more = tuple((purpose, dice) for purpose, dice in later if dice and dice.pools)
            note = f"Leave out the critical's {extra}, asked next." if hit and extra else ""
            roll = replace(roll, call=Call(self.to_damage, CRITICAL_HIT if critical else HIT, note=note, more=more))
        total = roller.total(roll) + roller.own
        if self.precision:
            total += roller.total(Roll("precision", Label("precision-dice"), self.by.id, self.precision, summed=True))
        return total

    def _dealt(self, roller: Roller, rolled: int, extra: int) -> int:
        """Ruling: a hit deals at least 1."""
        damage = max(1, rolled + extra + bonus(self.to_damage))
        if roller.listening:
            roller.record(DamageSum(rolled, listed(("critical dice", extra)) + self.to_damage, damage))
        return damage

    def explain(self) -> Explanation:
        damage = "+".join(map(str, filter(None, (self.weapon.damage_dice(self.steps), self.precision))))
        armour = [self.fight.armor_sum(target) for target in self.targets]
        if len(armour) > 1:
            armour = [Sum("AC", ", ".join(str(self.fight.armor_class(target)) for target in self.targets))]
        notes = [f"A critical hit adds {dice}"] if (dice := self.weapon.critical_dice(self.steps)) else []
        if "knockdown" in self.weapon.traits:
            notes.append("A critical hit knocks down")
        if self.steps:
            notes.append(f"Gravity Weapon: {self.steps} damage steps up")
        notes += [f"Concealed: a d20 under {CONCEALMENT} misses" for target in self.targets if self._concealed(target)]
        sums = Sum("Attack", str(D20), self.to_hit), *armour, Sum("Damage", damage, self.to_damage)
        if self.feet and self.mode == "ranged" and self.feet > self.weapon.range > 0:
            notes.append(f"{self.feet} ft is past the range increment of {self.weapon.range} ft")
        return Explanation(heading("blast" if self.blast else self.mode, self.feet), sums, tuple(notes))
