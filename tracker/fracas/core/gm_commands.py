"""The GM's hand: commands that every game has."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from fracas.core import turns
from fracas.core.command import Command, Referee, Result
from fracas.core.conditions import Condition, Edge, find, without
from fracas.core.fight import AnyFight
from fracas.core.fighter import owner
from fracas.core.roster import roll_call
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
from fracas.dice.roller import Roll, Roller, signed
from fracas.errors import BadInputError

STRUCTURE = ("fighters", "armoury", "seats", "turn", "joined", "secrets")
"""The parts of a fight that are not settings."""


class EndTurn(Command[AnyFight], tag="end-turn", frozen=True, kw_only=True):
    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if all(fighter.out for fighter in fight.fighters):
            referee.impossible("Nobody is left to take a turn.")
        ending = fight.fighter(fight.turn)
        return Result(turns.passed_on(fight, roller), f"{ending.name} ends the turn", actor=ending.id)


class _HpChange(Command[AnyFight], frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True
    sign: ClassVar[int]
    wording: ClassVar[str]

    target: FighterId = ""
    targets: tuple[FighterId, ...] = ()
    amount: Amount

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        ids = tuple(dict.fromkeys(filter(None, (self.target, *self.targets))))
        if not ids:
            raise BadInputError("this is needed, and missing", "target")
        names = roll_call([referee.fighter(fight, each).name for each in ids], roller, "each of {}")
        for each in ids:
            fight = fight.change_hp(each, self.sign * self.amount, roller)
        return Result(fight, f"{self.amount} {self.wording} {names}", targets=ids)


class Damage(_HpChange, tag="damage", frozen=True, kw_only=True):
    sign: ClassVar[int] = -1
    wording: ClassVar[str] = "damage to"


class Heal(_HpChange, tag="heal", frozen=True, kw_only=True):
    sign: ClassVar[int] = 1
    wording: ClassVar[str] = "healing to"


class SetCondition(Command[AnyFight], tag="condition", frozen=True, kw_only=True):
    """Add or remove a condition. It lasts until removed, for `rounds`, or as `ends`, `of` and `turns` say."""

    preparation: ClassVar[bool] = True

    target: BodyId
    add: str = ""
    remove: Annotated[str, about(role="condition")] = ""
    rounds: Annotated[int, about(ge=0, le=999)] = 0
    ends: Edge | None = None
    of: FighterId = ""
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
        if new is None:
            if self.remove == fighter.down and not fighter.hp and find(body.conditions, self.remove):
                referee.refuse(f"{fighter.name} has no HP left: it needs at least 1 to come back.")
                fight = fight.change_hp(fighter.id, 1, roller)
            old = find(body.conditions, self.remove) or Condition(name=self.remove)
            conditions, summary = without(body.conditions, self.remove), old.ended(body.name)
        else:
            if new.name == fighter.down and not fighter.hp:  # only healing ends that
                new = Condition(name=new.name)
            conditions, summary = (*without(body.conditions, new.name), new), new.begun(body.name)
            if effects := modifier_text(new):
                roller.say(f"{new.name}: {effects}.")
            if new.ends:
                roller.say(f"It lasts {duration_text(fight, new)}.")
        return Result(fight.with_conditions(body.id, conditions), summary, targets=(body.id,))

    def _condition(self, fight: AnyFight, referee: Referee) -> Condition:
        new = Condition(name=self.add, own=self.own, attack=self.attack, defense=self.defense, damage=self.damage)
        new = known_condition(fight, new)
        if self.rounds:  # whole rounds, counted from this point in the order
            new = replace(new, ends="start", of=fight.turn, turns=self.rounds)
        elif self.ends:
            anchor = referee.fighter(fight, self.of or owner(self.target))
            new = replace(new, ends=self.ends, of=anchor.id, turns=self.turns)
        return new


def modifier_text(condition: Condition) -> str:
    values = {"attack": condition.attack, "defense": condition.defense, "damage": condition.damage}
    return ", ".join(f"{signed(value)} {what}" for what, value in values.items() if value)


def duration_text(fight: AnyFight, condition: Condition) -> str:
    if not condition.ends:
        return "until removed"
    anchor = fight.find(condition.of)
    whose = f"{anchor.name}'s" if anchor else "a departed fighter's"
    if condition.turns > 1:
        return f"{condition.turns} more rounds, to the {condition.ends} of {whose} turn"
    return f"to the {condition.ends} of {whose} {'next ' if condition.turns else ''}turn"


class Note(Command[AnyFight], tag="note", frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True

    text: Text

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        if not self.text:
            raise BadInputError("a note cannot be empty", "text")
        return Result(fight, f"Note: {self.text}")


class RollDice(Command[AnyFight], tag="roll", frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True

    formula: DiceText

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        dice = parse(self.formula)
        return Result(fight, f"Rolled {dice}: {roller.total(Roll('roll', 'Roll', '', dice, summed=True))}")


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
            f"{field.title or key.replace('_', ' ').capitalize()}: {_setting_text(getattr(new, field.attribute))}"
            for old, new in ((fight, after), (fight.rulings, after.rulings))
            for key, field in fields(type(new)).items()
            if key != "rulings" and getattr(old, field.attribute) != getattr(new, field.attribute)
        ]
        return Result(after, "; ".join(changed) or "The settings stay as they are")


def _setting_text(value: object) -> str:
    return (
        ("on" if value else "off")
        if isinstance(value, bool)
        else str(value).replace("-", "−" if isinstance(value, int) else " ")
    )
