"""How a fight begins: from nothing, or with those who were in the last one."""

from collections.abc import Container, Iterable
from functools import reduce

from msgspec.structs import replace

from fracas.core import turns
from fracas.core.command import AnyCommand, Refusal, resolve
from fracas.core.fight import AnyFight, Seat, Secrets
from fracas.core.fighter import Fighter
from fracas.core.game import AnyGame
from fracas.core.roster import Join
from fracas.core.sheets import fighter_sheet, read_fighter
from fracas.dice.sources import Generator
from fracas.errors import FracasError
from fracas.games import game_of


def after(fight: AnyFight, command: AnyCommand) -> AnyFight:
    """The result of a command in a fight that has no history yet. A refusal is raised."""
    result = resolve(fight, command, Generator())
    if isinstance(result, Refusal):
        raise FracasError(result.reason)
    changed: AnyFight = result.fight
    return changed


def filled(fight: AnyFight) -> AnyFight:
    """The fight with as many newcomers as its game needs to begin."""
    while len(fight.fighters) < fight.fewest:
        fight = after(fight, Join(combatant={"name": "Newcomer"} | game_of(fight).newcomer(fight), number=True))
    return fight


def fresh(game: AnyGame) -> AnyFight:
    start: AnyFight = replace(game.blank(), setting_up=True)
    return start


def started(game: AnyGame, commands: Iterable[AnyCommand] = ()) -> AnyFight:
    return filled(reduce(after, commands, fresh(game)))


def sequel(fight: AnyFight, carried: Container[str], *, rested: bool) -> AnyFight:
    """A new fight under the same settings, with the fighters whose ids are `carried`."""
    fight = fight.elsewhere()
    start = replace(
        fight, fighters=(), seats=(), reserves=(), reserve_seats=(), unplayed=False, turn="", round=1, setting_up=True
    )
    for old in fight.order:
        if old.id in carried:
            if rested:
                stated = {key: getattr(old, key) for key in old.stated}
                new, _ = read_fighter(start, fighter_sheet(fight, old, rested=True) | stated, old.id)
            else:
                new = _as_it_stands(old, carried)
            start = replace(start, fighters=(*start.fighters, new), seats=(*start.seats, Seat(old.id)))
    start = replace(start, secrets=Secrets(start.keeping_secrets(fight).secrets.names))
    return filled(turns.opened(start))


def _as_it_stands(fighter: Fighter, carried: Container[str]) -> Fighter:
    """Its actions are renewed, and a condition that counted the turns of one left behind counts its own."""
    fighter = fighter.renewed()
    for body in fighter.bodies():
        kept = (
            replace(each, of=fighter.id) if each.of and each.of not in carried else each for each in body.conditions
        )
        fighter = fighter.with_conditions(body.id, tuple(kept))
    return fighter
