"""Using a power. All of it is our ruling; a game says only what an action costs and how a save is read."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from fracas.core.aiming import caught_by
from fracas.core.command import Command, Deed, Explanation, Plan, Referee, Result, Sum, prepare
from fracas.core.conditions import Condition, inflict, own_modifiers
from fracas.core.fight import AnyFight
from fracas.core.fighter import Body, Fighter
from fracas.core.grid import Area, Square
from fracas.core.map_events import Caught
from fracas.core.outcomes import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS, USED, Outcome
from fracas.core.power_events import PowerDefined, Touch, Used, UsesLeft
from fracas.core.powers import Effect, Power
from fracas.core.schema import Amount, BodyId, PowerName
from fracas.core.sheets import checked_power, with_power
from fracas.core.skirmish import Skirmish
from fracas.dice.formula import D20, Faces
from fracas.dice.notation import parse
from fracas.dice.roller import ANY_TOTAL, Label, Roll, Roller, bonus
from fracas.errors import fold
from fracas.ids import NOBODY, Id, owner

SAVED = (CRITICAL_SUCCESS, SUCCESS)
_COSTS = {"bonus": "A bonus action", "reaction": "A reaction", "free": "Free"}


class Use(Deed[AnyFight], tag="use", frozen=True, kw_only=True):
    """`power` is a name, or the figures of one that is improvised. With no `by` it is a hazard."""

    by: BodyId = NOBODY
    target: BodyId = NOBODY
    targets: tuple[BodyId, ...] = ()
    at: Square | None = None  # an area on a map can be aimed at a square
    distance: Amount = 0  # it overrules the map
    power: PowerName | Power

    @property
    def aimed_at(self) -> tuple[Id, ...]:
        first = () if not self.target or self.target in self.targets else (self.target,)
        return tuple(dict.fromkeys((*first, *self.targets)))

    @property
    def variant(self) -> tuple[object, ...]:
        return (self.power,)

    def at_several(self, fight: AnyFight, targets: tuple[Id, ...]) -> Self:
        return replace(self, target=NOBODY, targets=targets, at=None)

    def area(self, fight: AnyFight) -> Area | None:
        power = fight.power(self.power) if isinstance(self.power, str) else self.power
        return Area(power.area, power.size) if power and power.area != "none" else None

    @property
    def square(self) -> Square | None:
        return self.at

    def at_square(self, square: Square) -> Self:
        return replace(self, target=NOBODY, targets=(), at=square)

    def spelt_out(self, fight: AnyFight) -> Self:
        plan = prepare(fight, self) if self.area(fight) and not self.targets else None
        if not (isinstance(plan, Using) and plan.in_area):
            return self
        return replace(self, target=NOBODY, at=None, targets=tuple([each.id for each in plan.targets]))

    def each_target(self) -> list[Deed[AnyFight]]:
        return [replace(self, target=target, targets=self.targets and (target,)) for target in self.aimed_at]

    def figures(self, fight: AnyFight) -> Power | None:
        return fight.power(self.power) if isinstance(self.power, str) else checked_power(fight, self.power)

    def plan(self, fight: AnyFight, referee: Referee) -> "Using":
        power = self.figures(fight) or referee.impossible(f"There is no power called “{self.power}”.")
        left = None
        if self.by:
            user = fight.fighter(owner(referee.body(fight, self.by).id))
            if isinstance(self.power, str):
                user = _charged(user, power, referee)
                left = user.uses_left(power)
            fight = fight.put(user).pay_for(self.by, power.cost, power.actions, referee)
        caught = self._caught(fight, power, referee)
        bodies = [referee.body(fight, each) for each in (self.aimed_at if caught is None else caught)]
        using = Using.of(fight, self.by, power, bodies, left)
        using.in_area = caught is not None
        return using

    def _caught(self, fight: AnyFight, power: Power, referee: Referee) -> tuple[Id, ...] | None:
        """Those in its area on a map; None where it has no area there. `targets` overrule the map."""
        if not (isinstance(fight, Skirmish) and fight.map):
            return referee.impossible("There is no map, so there is no square to aim at.") if self.at else None
        if self.targets:
            return None if power.area == "none" else self.aimed_at
        aim = self.at or (referee.fighter(fight, self.target).at if self.target else None)
        caught = caught_by(fight, fight.find(self.by), power, aim, referee, self.distance) if aim else None
        if caught is None and self.at:
            referee.impossible(f"{power.name} has no area here: it needs a target, not a square.")
        return None if caught is None else tuple([each.id for each in caught])


class DefinePower(Command[AnyFight], tag="power", frozen=True, kw_only=True):
    """Add a power to this fight, or change the figures of the one with its name."""

    preparation: ClassVar[bool] = True
    private: ClassVar[bool] = True

    figures: Power

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        after = with_power(fight, checked_power(fight, self.figures))
        return Result(after, PowerDefined(self.figures.name, len(after.powers) > len(fight.powers)))


def _charged(user: Fighter, power: Power, referee: Referee) -> Fighter:
    """The user with one use the less."""
    left = user.uses_left(power)
    if power.name not in user.powers:
        referee.refuse(f"{user.name} does not have {power.name}.")
        return user
    if left == 0:
        referee.refuse(f"{user.name} has no use of {power.name} left.")
    return replace(user, used=(*user.used, power.name)) if left else user


class Amounts(NamedTuple):
    """What a power's dice gave, once for all its targets."""

    damage: int
    heal: int
    temp: int


class Using(Plan[AnyFight]):
    fight: AnyFight  # with the cost paid
    by: Id
    power: Power
    targets: tuple[Body, ...]  # those in the fight
    fallen: tuple[Body, ...]  # those who are out, whom only healing reaches
    left: int | None = None  # how many uses this one leaves
    in_area: bool = False  # its targets are those in an area of the map

    @classmethod
    def of(cls, fight: AnyFight, by: Id, power: Power, bodies: Iterable[Body], left: int | None = None) -> "Using":
        targets: list[Body] = []
        fallen: list[Body] = []
        for body in bodies:
            (fallen if fight.fighter(owner(body.id)).is_out(body) else targets).append(body)
        return cls(fight, by, power, tuple(targets), tuple(fallen) if power.heal else (), left)

    def play(self, roller: Roller) -> Result[AnyFight]:
        fight, power, touches = self.fight, self.power, []
        if self.in_area:
            roller.record(Caught(tuple([body.id for body in self.targets])))
        amounts = self.amounts(roller)
        degrees = [self.save(roller, body) for body in self.targets]
        for body, degree in zip(self.targets, degrees, strict=True):
            share = amounts._replace(damage=self.share(degree, amounts.damage)) if power.damage else amounts
            fight, touch = self.touch(fight, body, degree, share, roller)
            touches.append(touch)
        for body in self.fallen:
            surplus = fight.fighter(owner(body.id)).surplus(amounts.heal, power.wounds)
            fight = self.revive(fight, body, amounts, roller)
            touches.append(Touch(body.id, healed=amounts.heal, surplus=surplus))
        if self.left is not None:
            roller.record(UsesLeft(self.by, power.name, self.left))
        event = Used(self.by, power.name, tuple(touches), power.damage_type, power.save, self._reacts)
        reached = tuple([touch.target for touch in touches])
        return Result(fight, event, USED, self.by, reached, power.name, degrees=tuple(filter(None, degrees)))

    @property
    def _reacts(self) -> bool:
        return bool(self.by) and self.power.cost == "reaction"

    def amounts(self, roller: Roller) -> Amounts:
        def rolled(purpose: str, dice: str) -> int:
            return roller.total(Roll(purpose, Label(purpose), owner(self.by), parse(dice), summed=True)) if dice else 0

        power = self.power
        return Amounts(rolled("damage", power.damage), max(0, rolled("heal", power.heal)), rolled("temp", power.temp))

    def save_roll(self, body: Body) -> Roll:
        fighter, power = self.fight.fighter(owner(body.id)), self.power
        modifiers = fighter.save_modifiers(power.save) + own_modifiers(body.conditions, "saves")
        label = Label("save", body.id, goal=power.dc, words=power.save)
        return Roll("save", label, fighter.id, D20, modifiers, naturals=self.fight.naturals, call=ANY_TOTAL)

    def save(self, roller: Roller, body: Body) -> Outcome | None:
        dc = self.power.dc
        if dc is None:
            return None
        roll, degree = self.save_roll(body), self.fight.degree
        added, naturals = bonus(roll.modifiers), dict(roll.naturals)

        def judge(faces: Faces) -> Outcome:
            return degree(naturals.get(faces[0], faces[0]) + added + roller.own, dc)

        return roller.read(roll, judge)

    def share(self, degree: Outcome | None, rolled: int) -> int:
        """The damage that a save lets through: Secret Wars' basic check, seen from the target's side."""
        if degree == CRITICAL_SUCCESS or (degree == SUCCESS and self.power.on_save == "none"):
            return 0
        if degree == CRITICAL_FAILURE:
            rolled = 2 * rolled - parse(self.power.damage).constant
        return max(0, rolled // 2 if degree == SUCCESS else rolled)

    def touch(
        self, fight: AnyFight, body: Body, degree: Outcome | None, amounts: Amounts, roller: Roller
    ) -> tuple[AnyFight, Touch]:
        """Do the power to one target: its share of the damage, healing, temporary HP, and then the condition."""
        power, who, damage, gained, surplus = self.power, owner(body.id), None, "", 0
        if power.damage:
            fight, damage = fight.hurt(who, amounts.damage, power.damage_type, roller, wounds=power.wounds)
        if power.heal:
            surplus = fight.fighter(who).surplus(amounts.heal, power.wounds) if roller.listening else 0
            fight = fight.heal(who, amounts.heal, roller, wounds=power.wounds)
        if power.temp:
            fight = fight.put(fight.fighter(who).with_temp_hp(amounts.temp))
        if power.condition and degree not in SAVED:
            condition, now = _timed(fight, power.condition, who), fight.body(body.id) or body
            fight, gained = fight.with_conditions(body.id, inflict(now.conditions, condition)), condition.name
        healed, temp = amounts.heal if power.heal else None, max(0, amounts.temp) if power.temp else None
        return fight, Touch(body.id, degree, damage, healed, temp, gained, surplus)

    def revive(self, fight: AnyFight, body: Body, amounts: Amounts, roller: Roller) -> AnyFight:
        return fight.heal(owner(body.id), amounts.heal, roller, wounds=self.power.wounds)

    def explain(self) -> Explanation:
        power, sums, notes = self.power, [], []
        if power.save:
            own = self.save_roll(self.targets[0]).modifiers if len(self.targets) == 1 else ()
            sums += [Sum(f"{power.save.capitalize()} save", str(D20), own), Sum("DC", str(power.dc))]
        titles = f"{power.damage_type} damage".strip().capitalize(), "Healing", "Temporary HP"
        sums += [
            Sum(title, dice) for title, dice in zip(titles, (power.damage, power.heal, power.temp), strict=True) if dice
        ]
        if power.save and power.damage:
            notes.append("A save halves the damage" if power.on_save == "half" else "A save avoids the damage")
        if power.condition:
            notes.append(f"{'A failed save gives' if power.save else 'It gives'} {power.condition.name}")
        if self.left is not None:
            notes.append(f"Uses left after this: {self.left}")
        actions = min(power.actions, self.fight.actions_a_turn)
        cost = f"{actions} action{'s' * (actions > 1)}" if power.cost == "action" else _COSTS[power.cost]
        return Explanation(cost if self.by else "A hazard", tuple(sums), tuple(notes))


def _timed(fight: AnyFight, effect: Effect, target: Id) -> Condition:
    if effect.rounds:
        return effect.condition.for_rounds(effect.rounds, fight.turn)
    if effect.ends:
        anchor = next((each.id for each in fight.fighters if fold(each.name) == fold(effect.of)), target)
        return replace(effect.condition, ends=effect.ends, of=anchor, turns=effect.turns)
    return effect.condition
