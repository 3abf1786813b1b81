"""Each game's views are the `VIEWS` of the package named for it. A game without one gets the plain views."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from fracas.core.game import AnyGame
from fracas_ui.games.base import GameViews


@cache
def views_of(game: AnyGame) -> GameViews:
    name = f"{__name__}.{game.id.replace('-', '_')}"
    views: GameViews = import_module(name).VIEWS if find_spec(name) else GameViews()
    return views
