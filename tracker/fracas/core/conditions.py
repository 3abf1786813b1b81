"""Conditions, and how long they last."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.schema import FighterId, Score, about
from fracas.dice.roller import Modifier, Modifiers
from fracas.ids import NOBODY, Id

Edge = Literal["start", "end"]


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One of a game's conditions, or the GM's `own`, which works through its three modifiers.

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


def own_modifiers(conditions: Conditions, to: Literal["attack", "defense", "damage"]) -> Modifiers:
    if not conditions:
        return ()
    return tuple([Modifier(each.name, getattr(each, to)) for each in conditions if getattr(each, to)])
