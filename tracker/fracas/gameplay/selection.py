"""What the GM has selected. It is no part of the fight, so it is kept by id and outside the history."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, Self

from fracas.core.command import AnyDeed
from fracas.core.fight import AnyFight
from fracas.core.fighter import Body, Fighter
from fracas.core.options import DEEDS
from fracas.gameplay.proposal import odds_of
from fracas.games import game_of
from fracas.ids import NOBODY, Id, owner
from fracas.session.records import Record

Mark = Literal["attacker", "target", "legal", ""]


@dataclass(frozen=True)
class Selection:
    """An attacker, a target and a focus in one state of a fight. Each is a body's id, or empty."""

    fight: AnyFight
    by: Id = NOBODY
    target: Id = NOBODY
    focus: Id = NOBODY  # the body that damage, conditions and edits apply to
    caught: tuple[Id, ...] = ()  # those that the proposed deed would fall on, besides its target
    looking_back: bool = False  # the fight is an earlier state, in which nothing can be done
    _legal: dict[Id, list[Id]] = field(default_factory=dict, compare=False, repr=False)  # targets, by attacker

    @classmethod
    def of(cls, fight: AnyFight, *, looking_back: bool = False) -> Self:
        """The selection that a turn starts with."""
        by = _usual_attacker(fight)
        return cls(fight, by, focus=by, looking_back=looking_back)

    # Keeping up with the fight.

    def following(self, fight: AnyFight, *, looking_back: bool = False) -> Self:
        """A new turn starts afresh, and a target that falls or leaves is no longer selected."""
        new_turn = (fight.turn, fight.round) != (self.fight.turn, self.fight.round)
        if new_turn or looking_back or (self.by and not fight.body(self.by)):
            return self.of(fight, looking_back=looking_back)
        was, now = self.fight.find(owner(self.target)), fight.find(owner(self.target))
        kept = now is not None and not (now.out and not (was and was.out))
        focus = self.focus if fight.body(self.focus) else self.by
        return type(self)(fight, self.by, self.target if kept else NOBODY, focus, self.caught)

    def after(self, record: Record) -> Self:
        """Once the attacker's deed is done, its target is released."""
        return self.released() if self.target and record.targets and record.actor == self.by else self

    # What the GM does.

    def aimed(self, by: Id, target: Id = NOBODY) -> Self:
        return replace(self, by=by, target=target, focus=target or by)

    def picked(self, body_id: Id) -> Self:
        """After a click. Whoever has the turn attacks, and anyone else is the target, in either order."""
        turn = self.fight.turn
        if self.by and owner(self.by) not in (turn, owner(body_id)) and not self.target:
            return self.aimed(self.by, body_id)  # the target of a reaction
        if owner(body_id) == turn:
            return self.aimed(body_id, NOBODY if self.by else self.target)
        return self.aimed(self.by if owner(self.by) != owner(body_id) else _usual_attacker(self.fight), body_id)

    def focused(self, body_id: Id) -> Self:
        return replace(self, focus=body_id)

    def swapped(self) -> Self:
        return self.aimed(self.target, self.by)

    def released(self) -> Self:
        """Drop the target. The attacker goes too if it had no target, or if it was reacting."""
        keeps = self.target and owner(self.by) == self.fight.turn
        return self.aimed(self.by if keeps else _usual_attacker(self.fight))

    def with_next_attacker(self) -> Self:
        """Step through the bodies of whoever has the turn, those with an attack first."""
        holder = self.fight.find(self.fight.turn)
        if holder is None:
            return self
        able = {option.deed.by for option in game_of(self.fight).attacks(self.fight)}
        return self.aimed(
            _next(self.by, sorted((body.id for body in holder.bodies()), key=lambda each: each not in able))
        )

    def with_next_target(self) -> Self:
        """Step through the legal targets or, if there is none, through all the enemies."""
        start = self if self.by else self.with_next_attacker()
        targets = (start.legal_targets or start.enemies()) if start.by else []
        return start.aimed(start.by, _next(start.target, targets)) if targets else start

    # What the views show.

    @property
    def ready(self) -> bool:
        return bool(self.by and self.target)

    @property
    def fighter(self) -> Fighter | None:
        """The fighter in focus, or else the one whose turn it is."""
        found: Fighter | None = self.fight.find(owner(self.focus) or self.fight.turn)
        return found

    @property
    def body(self) -> Body | None:
        return self.fight.body(self.focus) or (self.fighter.bodies()[0] if self.fighter else None)

    def enemies(self) -> list[Id]:
        team = self.fight.fighter(owner(self.by)).team
        return [body.id for fighter in self.fight.order if fighter.team != team for body in fighter.bodies()]

    @property
    def legal_targets(self) -> list[Id]:
        """The enemies that the attacker can do something to."""
        if not self.by or self.looking_back:
            return []
        if self.by not in self._legal:
            self._legal[self.by] = [enemy for enemy in self.enemies() if self._first_legal(enemy)]
        return self._legal[self.by]

    def _first_legal(self, target: Id) -> AnyDeed | None:
        legal = game_of(self.fight).legal_commands(self.fight, self.by, target, DEEDS)
        return next((option.deed for option in legal), None)

    def chance(self, target: Id) -> Fraction | None:
        """The chance to land of the deed that the card would offer on a target, if it is legal and takes a roll."""
        deed = self._first_legal(target) if target in self.legal_targets else None
        found = odds_of(self.fight, deed) if deed else None
        return found[0].lands if isinstance(found, list) and "done" not in found[0].outcomes else None

    def mark(self, body_id: Id) -> Mark:
        if body_id in (self.target, self.by):
            return "target" if body_id == self.target else "attacker"
        if self.ready and body_id in self.caught:
            return "target"
        return "legal" if body_id in self.legal_targets else ""


def _usual_attacker(fight: AnyFight) -> Id:
    """A fighter that is a single body attacks in its turn without being picked."""
    return fight.turn if fight.body(fight.turn) else NOBODY


def _next(current: Id, ids: list[Id]) -> Id:
    return ids[(ids.index(current) + 1) % len(ids)] if current in ids else ids[0]
