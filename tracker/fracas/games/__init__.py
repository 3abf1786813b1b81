"""The games. Each is a folder here, one in the resources and one in the views, and one line below."""

from typing import cast

from fracas.core.fight import AnyFight, S
from fracas.core.game import AnyGame, Game
from fracas.games.land_around.game import LandAround
from fracas.games.ludo.game import Ludo
from fracas.games.secret_wars.game import SecretWars

GAMES: dict[str, AnyGame] = {}


def register(game: Game[S]) -> None:
    GAMES[game.id] = cast(AnyGame, game)  # `game_of` only ever pairs it with its own fights


def game_of(fight: AnyFight) -> AnyGame:
    for game in GAMES.values():
        if type(fight) is game.fight_type:
            return game
    raise LookupError(type(fight))


register(Ludo())
register(LandAround())
register(SecretWars())
