"""What the GM has selected. It is no part of the fight, so it is kept by id and outside the history."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct, field, structs
from msgspec.structs import replace

from fracas.core.command import AnyDeed
from fracas.core.fight import AnyFight
from fracas.core.fighter import Body, Fighter
from fracas.core.grid import Square
from fracas.core.options import DEEDS, is_allowed
from fracas.core.outcomes import DONE, USED
from fracas.core.powers import Power
from fracas.core.use import Use
from fracas.gameplay.proposal import first_choice, odds_of
from fracas.games import game_of
from fracas.ids import NOBODY, Id, owner
from fracas.session.history import LogEntry

Mark = Literal["attacker", "target", "legal", ""]
_ANYTHING = Power(name="Anything", cost="free")


class Selection(Struct, frozen=True, dict=True, eq=False):
    """Who is selected, and who is aiming at whom, in one state of a fight. Each is a body's id, or empty."""

    fight: AnyFight
    by: Id = NOBODY
    target: Id = NOBODY
    focus: Id = NOBODY  # the body whose sheet is shown: the last one chosen, or else the attacker
    chosen: tuple[Id, ...] = ()  # those that the GM has selected
    like: AnyDeed | None = None  # the weapon or other option that the GM has picked
    caught: tuple[Id, ...] = ()  # those that the proposed deed would fall on, besides its target
    square: Square | None = None  # where on the map an area is aimed; the target is then one whom it catches
    looking_back: bool = False  # the fight is an earlier state, in which nothing can be done
    _legal: dict[Id, list[Id]] = field(default_factory=dict)  # targets, by attacker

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
        focus, chosen = self.focus if fight.body(self.focus) else self.by, tuple(filter(fight.body, self.chosen))
        if self.using:
            kept = now is not None
        return type(self)(
            fight, self.by, self.target if kept else NOBODY, focus, chosen, self.like, self.caught, self.square
        )

    def after(self, entry: LogEntry) -> Self:
        """A deed releases everything. Any other step with a target or dice ends the aiming, and leaves the selected."""
        record = entry.record
        if self.using and (record.outcome == USED or record.hp or entry.rolls):
            return self.released()
        if self.using:  # such as keeping the power, or walking into range
            return self
        reacted = bool(self.by) and owner(self.by) != self.fight.turn
        if (self.target or reacted) and record.targets and record.actor == self.by:
            return self.released()
        return replace(self, target=NOBODY, like=None) if record.targets or entry.rolls else self

    # What the GM does.

    def aimed(self, by: Id, target: Id = NOBODY) -> Self:
        like = self.like if owner(by) == self.attacker_id else None
        if isinstance(like, Use) and like.by:
            like = structs.replace(like, by=by)
        return replace(
            self, by=by, target=target, focus=target or by, chosen=(target,) if target else (), like=like, square=None
        )

    def proposing(self, deed: AnyDeed) -> Self:
        """Aim a whole deed: its maker, its option, and its targets or its square."""
        targets = [each.target for each in (deed.spelt_out(self.fight) if deed.square else deed).each_target()]
        first = next(iter(targets), NOBODY)
        chosen = () if deed.square else tuple(targets)
        like = Use(by=deed.by, power=deed.power) if isinstance(deed, Use) else deed
        return replace(self.aimed(deed.by, first), chosen=chosen, like=like, square=deed.square)

    def with_area(self, square: Square, first_caught: Id) -> Self:
        """Aim the picked option at a square."""
        return replace(self, target=first_caught, focus=first_caught, chosen=(), square=square)

    def picked(self, body_id: Id) -> Self:
        """After a click. Whoever has the turn attacks, and an enemy is the target, in either order.

        A friend is only selected, unless a weapon was picked first. For a power, each click adds or drops a target.
        """
        if self.using:
            return self.toggled(body_id)
        turn = self.fight.turn
        if self.by and owner(self.by) not in (turn, owner(body_id)) and not self.target:
            return self.aimed(self.by, body_id)  # the target of a reaction
        if owner(body_id) == turn:
            aimed = self.aimed(body_id, NOBODY if self.by else self.target)
            return aimed if aimed.target else replace(aimed, chosen=(body_id,))
        aimed = self.aimed(self.by if owner(self.by) != owner(body_id) else _usual_attacker(self.fight), body_id)
        friend = self.fight.fighter(owner(body_id)).team == self.fight.fighter(aimed.attacker_id).team
        return replace(aimed, target=NOBODY) if friend and not aimed.like else aimed

    def with_chosen(self, ids: Iterable[Id]) -> Self:
        """Select just these. It goes on aiming, or starts to once an option is picked, if the deed can take them."""
        chosen = tuple(dict.fromkeys(ids))
        target = self.target if self.target in chosen else chosen[0] if chosen and self.like else NOBODY
        selection = replace(self, chosen=chosen, focus=chosen[-1] if chosen else self.by, target=target, square=None)
        return selection if selection.deed or len(chosen) < 2 else replace(selection, target=NOBODY)

    def toggled(self, body_id: Id) -> Self:
        """After a click with Ctrl."""
        others = [each for each in self.chosen if each != body_id]
        return self.with_chosen(others if body_id in self.chosen else (*others, body_id))

    def with_option(self, deed: AnyDeed) -> Self:
        """Pick a weapon or another option, and aim it at whoever is selected."""
        if isinstance(deed, Use):
            return self._with_power(deed)
        others = [each for each in self.chosen if owner(each) != self.attacker_id]
        target = NOBODY if self.using else self.target
        square = self.square if target else None
        selection = replace(self, like=deed, target=target or (others[0] if others else NOBODY), square=square)
        return selection if selection.deed or not selection.ready else selection.aimed(self.by, selection.target)

    def _with_power(self, use: Use) -> Self:
        """One who was clicked only to be its user is not taken for its target, unless it plainly helps."""
        power = self.fight.power(use.power) if isinstance(use.power, str) else use.power
        helps = power is not None and power.needs_targets and not power.harmful
        selection = replace(self, by=use.by or self.by, like=use)
        if self.square and self.target and use.area(self.fight):
            return selection
        only_user = not self.using and set(map(owner, self.chosen)) == {owner(use.by)}
        return selection.with_chosen(() if only_user and not helps else self.chosen)

    def focused(self, body_id: Id) -> Self:
        """Select one, or keep the several that it is among."""
        return replace(self if body_id in self.chosen else self.with_chosen([body_id]), focus=body_id)

    def swapped(self) -> Self:
        return self.aimed(self.target, self.by)

    def released(self) -> Self:
        """Drop the target. The attacker goes too if it had no target, or if it was reacting."""
        keeps = (self.target or self.using) and owner(self.by) == self.fight.turn
        return replace(self.aimed(self.by if keeps else _usual_attacker(self.fight)), like=None)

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
        if self.using:
            return self.with_chosen([_next(self.target, self.legal_targets)]) if self.legal_targets else self
        start = self if self.by else self.with_next_attacker()
        targets = (start.legal_targets or start.enemies()) if start.by else []
        return start.aimed(start.by, _next(start.target, targets)) if targets else start

    # What the views show.

    @property
    def ready(self) -> bool:
        return bool(self.target and (self.by or self.using))

    @property
    def using(self) -> Use | None:
        """The power that has been picked, without its targets."""
        return self.like if isinstance(self.like, Use) else None

    @property
    def usual_user(self) -> Id:
        """Who would use a power: the attacker, or else the first body that can act of whoever has the turn."""
        holder = self.fight.find(self.fight.turn)
        if self.by or holder is None:
            return self.by
        bodies = [body.id for body in (*holder.bodies_in_play(), *holder.bodies())]
        return next((each for each in bodies if is_allowed(self.fight, Use(by=each, power=_ANYTHING))), bodies[0])

    @property
    def attacker_id(self) -> Id:
        """The fighter whose options are on offer."""
        return owner(self.by) or self.fight.turn

    @property
    def aimed_at(self) -> tuple[Id, ...]:
        """The target, and then the others that are selected."""
        return tuple(dict.fromkeys((self.target, *self.chosen))) if self.target else ()

    @cached_property
    def deed(self) -> AnyDeed | None:
        """What is being aimed, before the GM's modifiers."""
        if use := self.using:
            if self.square and self.target and use.area(self.fight):
                return use.at_square(self.square)
            several = self.aimed_at[1:]
            return use.at_several(self.fight, self.aimed_at) if several else structs.replace(use, target=self.target)
        options = game_of(self.fight).options(self.fight, self.by, self.target) if self.ready else []
        if not options:
            return None
        deed = options[first_choice(self.fight, options, self.like)].deed
        if self.square and deed.area(self.fight):
            return deed.at_square(self.square)
        return deed.at_several(self.fight, self.aimed_at) if self.aimed_at[1:] else deed

    @property
    def bodies(self) -> list[Body]:
        """What conditions apply to: those selected, or else the body in focus."""
        return [body for body in map(self.fight.body, self.chosen) if body] or list(filter(None, [self.body]))

    @property
    def fighters(self) -> list[Fighter]:
        """What damage, healing and edits apply to."""
        return [self.fight.fighter(each) for each in dict.fromkeys(owner(body.id) for body in self.bodies)]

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

    @cached_property
    def legal_targets(self) -> list[Id]:
        """The enemies that the attacker can do something to. For a power that helps, they are its friends."""
        if use := self.using:
            return self._meant_for(use)
        if not self.by or self.looking_back:
            return []
        if self.by not in self._legal:
            self._legal[self.by] = [enemy for enemy in self.enemies() if self._first_legal(enemy)]
        return self._legal[self.by]

    def _meant_for(self, use: Use) -> list[Id]:
        power = self.fight.power(use.power) if isinstance(use.power, str) else use.power
        user = self.fight.find(owner(use.by))
        if not (power and power.needs_targets):
            return []
        meant = (each for each in self.fight.order if not user or (each.team != user.team) == power.harmful)
        return [
            body.id
            for each in meant
            for body in each.bodies_in_play() or (() if power.harmful else each.bodies())
            if power.heal or not each.is_out(body)
        ]

    def _first_legal(self, target: Id) -> AnyDeed | None:
        if self.using:
            return self.using.at_several(self.fight, (target,))
        legal = game_of(self.fight).legal_commands(self.fight, self.by, target, DEEDS)
        return next((option.deed for option in legal), None)

    def chance(self, target: Id) -> Fraction | None:
        """The chance to land of the deed that the card would offer on a target, if it is legal and takes a roll."""
        deed = self._first_legal(target) if target in self.legal_targets else None
        found = odds_of(self.fight, deed) if deed else None
        return found[0].lands if isinstance(found, list) and found and not {DONE, USED} & {*found[0].outcomes} else None

    def mark(self, body_id: Id) -> Mark:
        if self.using and body_id in self.aimed_at:
            return "target"
        if body_id in (self.target, self.by):
            return "target" if body_id == self.target else "attacker"
        if self.ready and body_id in (*self.caught, *self.chosen):
            return "target"
        return "legal" if body_id in self.legal_targets else ""


def _usual_attacker(fight: AnyFight) -> Id:
    """A fighter that is a single body attacks in its turn without being picked."""
    return fight.turn if fight.body(fight.turn) else NOBODY


def _next(current: Id, ids: list[Id]) -> Id:
    return ids[(ids.index(current) + 1) % len(ids)] if current in ids else ids[0]
