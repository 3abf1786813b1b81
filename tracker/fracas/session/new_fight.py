"""How a fight begins: from nothing, or with those who were in the last one."""

from collections.abc import Container, Iterable
from functools import reduce

from msgspec.structs import replace

from fracas.core import turns
from fracas.core.command import AnyCommand, Refusal, resolve
from fracas.core.fight import AnyFight, Seat, Secrets
from fracas.core.fighter import IN_THE_WINDOW
from fracas.core.game import AnyGame
from fracas.core.roster import Join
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
        fight = after(
            fight, Join(combatant={"name": "Newcomer"} | IN_THE_WINDOW | game_of(fight).newcomer(fight), number=True)
        )
    return fight


def fresh(game: AnyGame) -> AnyFight:
    start: AnyFight = replace(game.blank(), setting_up=True)
    return start


def started(game: AnyGame, commands: Iterable[AnyCommand] = ()) -> AnyFight:
    return filled(reduce(after, commands, fresh(game)))


def sequel(fight: AnyFight, carried: Container[str]) -> AnyFight:
    """A new fight under the same settings, with the fighters whose ids are `carried` and what lasts of their state."""
    fighters = tuple(replace(each.between_fights(), hidden=each.hidden) for each in fight.order if each.id in carried)
    start = replace(fight.elsewhere(), fighters=fighters, seats=tuple(Seat(each.id) for each in fighters), markers=())
    start = replace(start, reserves=(), reserve_seats=(), unplayed=False, turn="", round=1, setting_up=True)
    start = replace(start, secrets=Secrets(start.keeping_secrets(fight).secrets.names))
    return filled(turns.opened(start))
