"""Conditions, and how long they last."""

from typing import Annotated, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.schema import DamageType, DiceText, FighterId, Score, about
from fracas.dice.notation import parse
from fracas.dice.roller import Modifier, Modifiers
from fracas.ids import NOBODY, Id

Edge = Literal["start", "end"]
FIGURES = ("attack", "defense", "damage", "saves", "ongoing", "regain", "damage_type")
"""The keys that make a condition the GM's own."""


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One of a game's conditions, or the GM's `own`, which works through its figures.

    With `ends` it lasts to that edge of a turn of the fighter `of`, once `turns` more of its turns have begun.
    """

    name: Annotated[str, about(role="name")]
    ends: Edge | None = None
    of: FighterId = NOBODY
    turns: Annotated[int, about(ge=0, le=999)] = 1
    own: bool = False
    attack: Score = 0
    defense: Score = 0
    damage: Score = 0
    weapon: str = ""  # the weapon that it concerns, if any
    saves: Score = 0
    ongoing: DiceText = ""  # damage, as its bearer's turn starts
    regain: DiceText = ""
    damage_type: DamageType = ""

    @classmethod
    def like(cls, name: str, model: Struct) -> Self:
        """A condition that lasts until removed, with the figures of a step, a power's effect or another condition."""
        return cls(name=name, **{key: getattr(model, key) for key in ("own", *FIGURES)})

    def for_rounds(self, rounds: int, turn: Id) -> Self:
        """It lasts for whole rounds, counted from the turn in which it is gained."""
        return replace(self, ends="start", of=turn, turns=rounds)

    def check(self) -> None:
        """Raise BadInputError if its dice cannot be read."""
        for dice in filter(None, (self.ongoing, self.regain)):
            parse(dice)

    @property
    def figures(self) -> dict[str, int | str]:
        """Those that it has, by key."""
        return {key: value for key in FIGURES if (value := getattr(self, key))}

    @property
    def harmful(self) -> bool:
        """Whether its figures do more harm than good. The games' own conditions are taken to."""
        gain = self.attack + self.defense + self.damage + self.saves
        return not self.own or bool(self.ongoing) or (gain < 0 and not self.regain)


Conditions = tuple[Condition, ...]


def until(name: str, edge: Edge, of: Id, weapon: str = "") -> Condition:
    """A condition that lasts to the start or end of the next turn that `of` begins."""
    return Condition(name=name, ends=edge, of=of, weapon=weapon)


def find(conditions: Conditions, name: str) -> Condition | None:
    for condition in conditions:
        if condition.name == name:
            return condition
    return None


def without(conditions: Conditions, name: str) -> Conditions:
    return tuple([condition for condition in conditions if condition.name != name])


def inflict(conditions: Conditions, new: Condition) -> Conditions:
    """A condition does not stack with itself: a new one renews the old, unless that lasts until removed."""
    old = find(conditions, new.name)
    return conditions if old and not old.ends else (*without(conditions, new.name), new)


def tick(conditions: Conditions, edge: Edge, of: Id) -> Conditions:
    """The conditions that are left after this edge of a fighter's turn."""
    left = []
    for condition in conditions:
        if condition.ends and condition.of == of:
            if edge == "start" and condition.turns:
                condition = replace(condition, turns=condition.turns - 1)
            if condition.ends == edge and not condition.turns:
                continue
        left.append(condition)
    return tuple(left)


def own_modifiers(conditions: Conditions, to: Literal["attack", "defense", "damage", "saves"]) -> Modifiers:
    if not conditions:
        return ()
    return tuple([Modifier(each.name, getattr(each, to)) for each in conditions if getattr(each, to)])
