"""The GM's commands that every game has."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from fracas.core import turns
from fracas.core.command import Command, Referee, Result
from fracas.core.conditions import FIGURES, Condition, Edge, find, without
from fracas.core.events import (
    ConditionEnded,
    ConditionGained,
    Damaged,
    DiceRolled,
    Healed,
    Lasts,
    Noted,
    SettingsChanged,
    Surplus,
    TurnEnded,
)
from fracas.core.fight import AnyFight
from fracas.core.power_events import TempGranted
from fracas.core.schema import (
    Amount,
    BodyId,
    DamageType,
    DiceText,
    FighterId,
    Score,
    Sheet,
    Text,
    about,
    fields,
    read_value,
    sheet_of,
    with_keys,
)
from fracas.core.sheets import known_condition
from fracas.dice.notation import parse
from fracas.dice.roller import Label, Roll, Roller
from fracas.errors import BadInputError
from fracas.event import Event
from fracas.ids import NOBODY, Id, owner

STRUCTURE = (
    "fighters",
    "armoury",
    "powers",
    "markers",
    "seats",
    "reserves",
    "reserve_seats",
    "unplayed",
    "turn",
    "joined",
    "secrets",
)
"""The parts of a fight that are not settings."""


class EndTurn(Command[AnyFight], tag="end-turn", frozen=True, kw_only=True):
    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if fight.nobody_left:
            referee.impossible("Nobody is left to take a turn.")
        ending = fight.fighter(fight.turn)
        return Result(turns.passed_on(fight, roller), TurnEnded(ending.id), actor=ending.id)


class _HpChange(Command[AnyFight], frozen=True, kw_only=True):
    """Dice are rolled once for all the targets."""

    preparation: ClassVar[bool] = True

    target: FighterId = NOBODY
    targets: tuple[FighterId, ...] = ()
    amount: Amount | DiceText
    damage_type: DamageType = ""
    wounds: bool = False

    def _ids(self, fight: AnyFight, referee: Referee) -> tuple[Id, ...]:
        ids = tuple(dict.fromkeys(filter(None, (self.target, *self.targets))))
        if not ids:
            raise BadInputError("this is needed, and missing", "target")
        return tuple([referee.fighter(fight, each).id for each in ids])

    def _rolled(self, purpose: str, roller: Roller) -> int:
        if isinstance(self.amount, int):
            return self.amount
        if not self.amount or parse(self.amount).highest < 0:
            raise BadInputError("give a number from 0, or dice", "amount")
        return max(0, roller.total(Roll(purpose, Label(purpose), NOBODY, parse(self.amount), summed=True)))


class Damage(_HpChange, tag="damage", frozen=True, kw_only=True):
    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        ids, amount = self._ids(fight, referee), self._rolled("damage", roller)
        for each in ids:
            fight, _ = fight.hurt(each, amount, self.damage_type, roller, wounds=self.wounds)
        return Result(fight, Damaged(ids, amount, self.damage_type, self.wounds), targets=ids)


class Heal(_HpChange, tag="heal", frozen=True, kw_only=True):
    temp: bool = False  # it gives temporary HP instead

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        ids, amount = self._ids(fight, referee), self._rolled("temp" if self.temp else "heal", roller)
        surplus = tuple(
            [Surplus(each, over) for each in ids if (over := fight.fighter(each).surplus(amount, self.wounds))]
        )
        for each in ids:
            if self.temp:
                fight = fight.put(fight.fighter(each).with_temp_hp(amount))
            else:
                fight = fight.heal(each, amount, roller, wounds=self.wounds)
        event = TempGranted(ids, amount) if self.temp else Healed(ids, amount, self.wounds, surplus)
        return Result(fight, event, targets=ids)


class SetCondition(Command[AnyFight], tag="condition", frozen=True, kw_only=True):
    """Add or remove a condition. It lasts until removed, for `rounds`, or as `ends`, `of` and `turns` say."""

    preparation: ClassVar[bool] = True

    target: BodyId
    add: str = ""
    remove: Annotated[str, about(role="condition")] = ""
    rounds: Annotated[int, about(ge=0, le=999)] = 0
    ends: Edge | None = None
    of: FighterId = NOBODY
    turns: Annotated[int, about(ge=0, le=999)] = 1
    own: bool = False
    attack: Score = 0
    defense: Score = 0
    damage: Score = 0
    saves: Score = 0
    ongoing: DiceText = ""
    regain: DiceText = ""
    damage_type: DamageType = ""

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if bool(self.add) == bool(self.remove):
            raise BadInputError("give one of “add” and “remove”", "name")
        new = self._condition(fight, referee) if self.add else None  # a misspelling is bad input, whoever it is for
        body = referee.body(fight, self.target)
        fighter = fight.fighter(owner(body.id))
        event: Event
        if new is None:
            if self.remove == fighter.down and fighter.drained and find(body.conditions, self.remove):
                track = "Wounds" if fighter.wound_track[1] else "HP"
                referee.refuse(f"{fighter.name} has no {track} left: it needs at least 1 to come back.")
                fight = fight.heal(fighter.id, 1, roller, wounds=True)
                body = referee.body(fight, self.target)
            if fighter.track_conditions.get(self.remove):
                referee.impossible(f"{fighter.name} is {self.remove} until its Wounds are healed.")
            old = find(body.conditions, self.remove) or Condition(
                name=self.remove, own=self.remove not in fight.condition_names
            )
            conditions, event = without(body.conditions, self.remove), ConditionEnded(body.id, old.name, old.own)
        else:
            if new.name == fighter.down and fighter.drained:  # only healing ends that
                new = Condition(name=new.name)
            conditions = (*without(body.conditions, new.name), new)
            event = ConditionGained(body.id, new.name, new.own, *(getattr(new, key) for key in FIGURES))
            if new.ends:
                roller.record(Lasts(new.ends, new.of, new.turns))
        return Result(fight.with_conditions(body.id, conditions), event, targets=(body.id,))

    def _condition(self, fight: AnyFight, referee: Referee) -> Condition:
        new = known_condition(fight, Condition.like(self.add, self), fight.find(owner(self.target)))
        if self.rounds:
            new = new.for_rounds(self.rounds, fight.turn)
        elif self.ends:
            anchor = referee.fighter(fight, self.of or owner(self.target))
            new = replace(new, ends=self.ends, of=anchor.id, turns=self.turns)
        return new


class Note(Command[AnyFight], tag="note", frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True

    text: Text
    secret: bool = False  # the players are not told

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if not self.text:
            raise BadInputError("a note cannot be empty", "text")
        return Result(fight, Noted(self.text, self.secret))


class RollDice(Command[AnyFight], tag="roll", frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True

    formula: DiceText

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        dice = parse(self.formula)
        return Result(
            fight, DiceRolled(str(dice), roller.total(Roll("roll", Label("roll"), NOBODY, dice, summed=True)))
        )


def with_settings(fight: AnyFight, changes: Sheet) -> AnyFight:
    known = {key: field for key, field in fields(type(fight)).items() if key not in STRUCTURE}
    values = with_keys(changes, known)
    if isinstance(values.get("rulings"), dict):  # those not named stay as they are
        values["rulings"] = sheet_of(fight.rulings) | with_keys(values["rulings"], fields(type(fight.rulings)))
    return replace(fight, **{known[key].attribute: read_value(known[key], value) for key, value in values.items()})


class Configure(Command[AnyFight], tag="set", frozen=True, kw_only=True):
    """Change what an encounter file gives at its top level: rulings, the weather, and the like."""

    preparation: ClassVar[bool] = True

    changes: Sheet

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        after = with_settings(fight, self.changes)
        changed = [
            key
            for old, new in ((fight, after), (fight.rulings, after.rulings))
            for key, field in fields(type(new)).items()
            if key != "rulings" and getattr(old, field.attribute) != getattr(new, field.attribute)
        ]
        return Result(after, SettingsChanged(tuple(changed)))
