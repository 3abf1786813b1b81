"""The games. Each is a folder here, one in the resources and one in the views, and one line below."""

from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.games.land_around.game import LandAround
from fracas.games.ludo.game import Ludo
from fracas.games.secret_wars.game import SecretWars

GAMES: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    GAMES[game.id] = game


def game_of(fight: AnyFight) -> AnyGame:
    return next(game for game in GAMES.values() if type(fight) is game.fight_type)


register(Ludo())
register(LandAround())
register(SecretWars())
