"""The GM's commands that every game has."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from fracas.core import turns
from fracas.core.command import Command, Referee, Result
from fracas.core.conditions import Condition, Edge, find, without
from fracas.core.events import (
    ConditionEnded,
    ConditionGained,
    Damaged,
    DiceRolled,
    Healed,
    Lasts,
    Noted,
    SettingsChanged,
    TurnEnded,
)
from fracas.core.fight import AnyFight
from fracas.core.schema import (
    Amount,
    BodyId,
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
from fracas.ids import NOBODY, owner

STRUCTURE = ("fighters", "armoury", "seats", "reserves", "reserve_seats", "unplayed", "turn", "joined", "secrets")
"""The parts of a fight that are not settings."""


class EndTurn(Command[AnyFight], tag="end-turn", frozen=True, kw_only=True):
    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if fight.nobody_left:
            referee.impossible("Nobody is left to take a turn.")
        ending = fight.fighter(fight.turn)
        return Result(turns.passed_on(fight, roller), TurnEnded(ending.id), actor=ending.id)


class _HpChange(Command[AnyFight], frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True
    sign: ClassVar[int]
    event: ClassVar[type[Damaged | Healed]]

    target: FighterId = NOBODY
    targets: tuple[FighterId, ...] = ()
    amount: Amount

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        ids = tuple(dict.fromkeys(filter(None, (self.target, *self.targets))))
        if not ids:
            raise BadInputError("this is needed, and missing", "target")
        for each in ids:
            fight = fight.change_hp(referee.fighter(fight, each).id, self.sign * self.amount, roller)
        return Result(fight, self.event(ids, self.amount), targets=ids)


class Damage(_HpChange, tag="damage", frozen=True, kw_only=True):
    sign: ClassVar[int] = -1
    event: ClassVar[type[Damaged | Healed]] = Damaged


class Heal(_HpChange, tag="heal", frozen=True, kw_only=True):
    sign: ClassVar[int] = 1
    event: ClassVar[type[Damaged | Healed]] = Healed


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

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if bool(self.add) == bool(self.remove):
            raise BadInputError("give one of “add” and “remove”", "name")
        new = self._condition(fight, referee) if self.add else None  # a misspelling is bad input, whoever it is for
        body = referee.body(fight, self.target)
        fighter = fight.fighter(owner(body.id))
        event: Event
        if new is None:
            if self.remove == fighter.down and not fighter.hp and find(body.conditions, self.remove):
                referee.refuse(f"{fighter.name} has no HP left: it needs at least 1 to come back.")
                fight = fight.change_hp(fighter.id, 1, roller)
            old = find(body.conditions, self.remove) or Condition(
                name=self.remove, own=self.remove not in fight.condition_names
            )
            conditions, event = without(body.conditions, self.remove), ConditionEnded(body.id, old.name, old.own)
        else:
            if new.name == fighter.down and not fighter.hp:  # only healing ends that
                new = Condition(name=new.name)
            conditions = (*without(body.conditions, new.name), new)
            event = ConditionGained(body.id, new.name, new.own, new.attack, new.defense, new.damage)
            if new.ends:
                roller.record(Lasts(new.ends, new.of, new.turns))
        return Result(fight.with_conditions(body.id, conditions), event, targets=(body.id,))

    def _condition(self, fight: AnyFight, referee: Referee) -> Condition:
        new = Condition(name=self.add, own=self.own, attack=self.attack, defense=self.defense, damage=self.damage)
        new = known_condition(fight, new)
        if self.rounds:  # whole rounds, counted from this point in the order
            new = replace(new, ends="start", of=fight.turn, turns=self.rounds)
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
