"""Play on a map, with no window: closing in, what a click would lead to, and who an aimed area would catch."""

from fractions import Fraction
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.command import AnyDeed, Refusal, prepare
from fracas.core.fight import AnyFight
from fracas.core.grid import FEET, Area, Span, Square, distance
from fracas.core.map_tactic import vantage
from fracas.core.skirmish import AnySkirmish, Skirmish
from fracas.core.walking import Walk, walker_of
from fracas.gameplay.offers import AimAt, Do, Offer
from fracas.gameplay.proposal import odds_of
from fracas.gameplay.routes import Approach, approach
from fracas.games import game_of
from fracas.ids import Id
from fracas.narration.shorten import brief
from fracas.narration.wording import percent

_MOST_TRIED = 3


def closing_in(fight: AnyFight) -> Offer | None:
    """What to offer one who has an attack, and nobody within its reach: walking up to somebody, or else towards it."""
    walker = walker_of(fight, fight.turn) if isinstance(fight, Skirmish) else None
    if not (walker and walker.walks_left):
        return None
    start, by, game = walker.start, walker.by, game_of(fight)
    enemies = sorted(
        [(distance(start, at), at, each) for at, each in walker.taken.items() if each.team != by.team],
        key=lambda found: found[0],
    )
    for _, _, enemy in enemies[:_MOST_TRIED]:
        if any(approach(fight, each.deed) for each in game.options(fight, by.id, enemy.id)[:1]):
            return Offer(f"Aim at {brief(enemy.name, 18)}", AimAt(by.id, enemy.id))
    if not enemies or not any(game.attacks(fight.elsewhere())):
        return None
    to = walker.towards(vantage(walker.grid, Span(reach=FEET), [at for _, at, _ in enemies]))
    return Offer("Walk towards the enemy", Do(Walk(by=by.id, to=to))) if to else None


class Prospect(Struct, frozen=True):
    """What a click on somebody would lead to, in a few words."""

    text: str
    possible: bool


def prospect(fight: AnySkirmish, deed: AnyDeed, near: Approach | None) -> Prospect:
    """`near` is the approach that the deed needs, if any."""
    by, target = fight.find(deed.by), fight.fighter(deed.target)
    start = by.at if by else None  # a hazard comes from nowhere
    feet = f"{distance(start, target.at)} ft" if start and target.at else ""
    found = odds_of(near.fight if near else fight, deed)
    if isinstance(found, Refusal):
        walled = fight.map and start and target.at and not fight.map.line_of_fire(start, target.at)
        return Prospect(f"{feet} · no line of fire" if walled else feet, False)
    chance = "".join(f"{percent(each.lands)} to land" for each in found if each.target == target.id and each.lands < 1)
    words = (chance, f"after a walk of {near.route.feet} ft" if near else feet)
    return Prospect(" · ".join(filter(None, words)), True)


class Catch(Struct, frozen=True):
    who: Id
    friend: bool  # it is on the side of whoever aims
    chance: Fraction | None  # to land; None where there is nothing to roll, or the dice are too many


class Sweep(Struct, frozen=True):
    """What an area would do, aimed at one square."""

    squares: tuple[Square, ...]
    caught: tuple[Catch, ...]
    refusal: str


class AreaAim:
    """Follows the aim of one deed. Its odds on somebody do not depend on the aim, so each is worked out once."""

    def __init__(self, fight: AnySkirmish, deed: AnyDeed, area: Area) -> None:
        self.fight, self.deed, self.area = fight, deed, area
        self._chance = cache(self._chance_on)

    def at(self, square: Square) -> Sweep:
        fight, by = self.fight, self.fight.find(self.deed.by)
        assert fight.map
        deed = self.deed.at_square(square)
        plan = prepare(fight, deed)
        caught = (fight.fighter(each.target) for each in replace(deed, force=True).spelt_out(fight).each_target())
        return Sweep(
            self.area.squares(fight.map, by.at if by else None, square),
            tuple([Catch(each.id, bool(by and by.team == each.team), self._chance(each.id)) for each in caught]),
            plan.reason if isinstance(plan, Refusal) else "",
        )

    def _chance_on(self, who: Id) -> Fraction | None:
        deed = self.deed.at_several(self.fight, (who,))
        found = odds_of(self.fight, replace(deed, force=True)) if deed else None
        return found[0].lands if isinstance(found, list) and found and len(found[0].outcomes) > 1 else None
