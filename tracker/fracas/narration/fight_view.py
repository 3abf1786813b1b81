"""A fight as plain values that hold only what one audience may know. The player screen is given nothing else."""

from collections.abc import Mapping
from functools import singledispatch

from msgspec import Struct

from fracas.core.fight import AnyFight
from fracas.core.fighter import Combatant, Fighter
from fracas.ids import NOBODY, Id
from fracas.narration.audience import Audience
from fracas.narration.health import health_level, health_share, health_text

Keys = Mapping[Id, Id]
"""The id by which a view knows each fighter. The players' are numbered afresh, since a gap would betray the hidden."""


class ConditionView(Struct, frozen=True):
    name: str
    own: bool
    bearers: tuple[str, ...] = ()  # where only some of the fighter's bodies have it, their names


class FighterView(Struct, frozen=True, kw_only=True):
    id: Id
    name: str
    side: str
    place: int  # its side's, in the palette
    colour: str  # its own, as #rrggbb, in a game whose fighters have one
    own: bool  # it is on the players' side
    out: bool
    down: str = ""  # the condition that puts one out of the fight
    health: str  # in numbers, in words, or empty
    level: int | None  # its place in HEALTH_WORDS
    hp: int | None
    max_hp: int | None
    wounds: int | None = None  # where it has that second track, and the numbers are known
    share: float  # how full its bar is: exact where the numbers are known, and else by its level
    weapons: tuple[str, ...]
    in_hand: str
    conditions: tuple[ConditionView, ...]
    hidden: bool = False
    note: str = ""


class Scene(Struct, frozen=True):
    """A board or a map, as an audience may see it."""


class FightView(Struct, frozen=True, kw_only=True):
    round: int
    turn: Id
    coming: tuple[Id, ...]  # the others who take turns, the next first
    setting_up: bool
    winner: str | None
    over: bool
    standings: tuple[str, ...]  # in a race, the sides that have finished
    ranking: tuple[str, ...]  # and every side, the best placed first
    fighters: tuple[FighterView, ...]  # in turn order
    sides: tuple[str, ...]  # in the order that they joined
    scene: Scene | None


@singledispatch
def scene_of(seen: AnyFight, keys: Keys, audience: Audience) -> Scene | None:
    """The scene of a fight that is already masked. A game registers its own."""
    return None


def keys_of(seen: AnyFight, audience: Audience) -> Keys:
    numbered = enumerate(seen.fighters, 1)
    return {each.id: Id(f"p{number}") if audience.is_players else each.id for number, each in numbered}


def fight_view(seen: AnyFight, audience: Audience) -> FightView:
    """The view of a fight that is already masked."""
    keys, acted = keys_of(seen, audience), {seat.id for seat in seen.seats if seat.acted}
    waiting = [each for each in seen.order if each.id != seen.turn and not seen.sits_out(each)]
    return FightView(
        round=seen.round,
        turn=keys.get(seen.turn, NOBODY),
        coming=tuple([keys[each.id] for each in sorted(waiting, key=lambda each: each.id in acted)]),
        setting_up=seen.setting_up,
        winner=seen.winner(),
        over=seen.is_over,
        standings=seen.standings(),
        ranking=seen.ranking(),
        fighters=tuple([fighter_view(seen, each, audience, keys[each.id]) for each in seen.order]),
        sides=tuple(dict.fromkeys(each.team for each in seen.fighters)),
        scene=scene_of(seen, keys, audience),
    )


def fighter_view(seen: AnyFight, fighter: Fighter, audience: Audience, key: Id) -> FighterView:
    shown, bodies = audience.health_of(fighter.id), fighter.bodies()
    bearers: dict[tuple[str, bool], list[str]] = {}
    for body in bodies:
        for condition in body.conditions:
            bearers.setdefault((condition.name, condition.own), []).append(body.name)
    return FighterView(
        id=key,
        name=fighter.name,
        side=fighter.team,
        place=audience.places.get(fighter.id, -1),
        colour=seen.colour(fighter),
        own=fighter.player or fighter.id in audience.own,
        out=fighter.out,
        down=fighter.down,
        health=health_text(fighter, shown),
        level=None if shown == "nothing" else health_level(fighter),
        hp=fighter.hp if shown == "numbers" else None,
        max_hp=fighter.max_hp if shown == "numbers" else None,
        wounds=fighter.wound_track[0] if shown == "numbers" and fighter.wound_track[1] else None,
        share=health_share(fighter, shown) or 0,
        weapons=fighter.carried,
        in_hand=fighter.in_hand if isinstance(fighter, Combatant) and fighter.holds(fighter.in_hand) else "",
        conditions=tuple(
            ConditionView(name, own, () if len(who) == len(bodies) else tuple(who))
            for (name, own), who in bearers.items()
        ),
        hidden=fighter.hidden,
        note="" if audience.is_players else fighter.note,
    )
