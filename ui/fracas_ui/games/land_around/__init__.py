"""The Land Around in the window. A Detriment's choices are asked on the card, by the rules themselves."""

from collections.abc import Iterator

from fracas.core.game import AnyGame
from fracas.games.land_around.fight import LandFight, Wanderer
from fracas_ui.games.base import GameViews, scores, sum_fact
from fracas_ui.models.fighters import Fact


class LandViews(GameViews):
    def defence(self, game: AnyGame, fight: LandFight, fighter: Wanderer) -> Fact:
        return sum_fact(game, fighter.to_hit_sum)

    def status(self, fight: LandFight, fighter: Wanderer) -> str:
        if fighter.at and not fighter.out:
            return f"{'○' if fighter.walked else '●'} walk  {'○' if fighter.spent else '●'} attack"
        return "" if fighter.out else "○ done" if fighter.spent else "● 1 action"

    def facts(self, game: AnyGame, fight: LandFight, fighter: Wanderer) -> Iterator[Fact]:
        yield from scores(
            ("Armor", fighter.armor), ("Shield", fighter.shield), ("DEX", fighter.dex), ("END", fighter.end)
        )
        if fighter.mounted:
            yield Fact("Mounted", tone="muted")


VIEWS = LandViews()
