"""The Land Around in the window. A Detriment's choices are asked on the card, by the rules themselves."""

from collections.abc import Iterator

from fracas.core.game import AnyGame
from fracas.games.land_around.fight import LandFight, Wanderer
from fracas_ui.games.base import GameViews, sum_fact
from fracas_ui.models.fighters import Fact


class LandViews(GameViews):
    def stat_facts(self, game: AnyGame, fight: LandFight, fighter: Wanderer) -> Iterator[Fact]:
        yield sum_fact(game, fighter.to_hit_sum)
        if fighter.id == fight.turn and not fighter.out:
            help = "One attack a turn, which standing up or retrieving a weapon also takes. (our ruling)"
            yield Fact(
                "Attack used" if fighter.spent else "1 attack left", help, "muted" if fighter.spent else "accent"
            )
        if fighter.mounted:
            yield Fact("Mounted", tone="muted")


VIEWS = LandViews()
