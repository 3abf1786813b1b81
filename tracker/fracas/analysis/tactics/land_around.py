"""The smart tactic in The Land Around."""

from collections.abc import Hashable, Mapping
from typing import Any, ClassVar

from fracas.analysis.tactics import skirmish
from fracas.analysis.tactics.builds import Style
from fracas.core.grid import Span
from fracas.core.tactic import Turn
from fracas.games.land_around.attack import Attack
from fracas.games.land_around.fight import LandFight, Wanderer
from fracas.games.land_around.weapons import LandWeapon


class _Style(Style):
    setbacks: ClassVar[Mapping[str, float]] = {
        "stun": 1,
        "prone": 1,
        "dismount": 1,
        "disarm": 0.8,
        "cutting": 0.8,
        "bleeding": 0.4,
        "break-armor": 0.3,
        "unbalance": 0.2,
        "spoil-armor": 0.15,
    }

    def budget(self, by: Wanderer) -> tuple[int, int]:
        return not by.spent, by.spent

    def span(self, weapon: LandWeapon, deed: Attack) -> tuple[Span, int]:
        return weapon.span(deed.mode or weapon.modes[0]), 0

    def target_figures(self, target: Wanderer) -> Hashable:
        return bool(target.armor or target.shield), target.mounted


STYLE = _Style()


def smart_turn(fight: LandFight) -> Turn[Any]:
    return skirmish.smart_turn(STYLE, fight)
