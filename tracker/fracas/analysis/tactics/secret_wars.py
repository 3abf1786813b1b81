"""The smart tactic in Secret Wars."""

from typing import Any, ClassVar

from msgspec.structs import replace

from fracas.analysis.tactics import skirmish
from fracas.analysis.tactics.builds import Sequel, Style
from fracas.core.command import AnyCommand
from fracas.core.conditions import Condition
from fracas.core.grid import FEET, Span
from fracas.core.outcomes import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS
from fracas.core.tactic import Turn, Wish
from fracas.games.secret_wars import handling
from fracas.games.secret_wars.attack import Attack
from fracas.games.secret_wars.escape import Escape, possible_holders
from fracas.games.secret_wars.fight import ACTIONS, Agent, SecretFight, Spent
from fracas.games.secret_wars.manoeuvres import PRONE, Disarm, Grapple, Manoeuvre, Trip
from fracas.games.secret_wars.weapons import SecretWeapon

HOLD = 2
"""The rounds that a hold is counted for. It lasts until the one who is held escapes."""
UNTIL_ITS_TURN = 0.7
ONE_ACTION = 0.25


def _prone(agent: Agent) -> Agent:
    return agent.suffering(PRONE)


def _grabbed(agent: Agent) -> Agent:
    return agent.suffering(Condition(name="grabbed"))


def _disarmed(agent: Agent) -> Agent:
    return agent.letting_go(agent.in_hand)


_BACKFIRE = Sequel(CRITICAL_FAILURE, _prone, UNTIL_ITS_TURN, to_maker=True)
_SEQUELS: dict[type[Manoeuvre], tuple[Sequel, ...]] = {
    Trip: (Sequel(SUCCESS, _prone, UNTIL_ITS_TURN), Sequel(CRITICAL_SUCCESS, _prone, UNTIL_ITS_TURN), _BACKFIRE),
    Grapple: (
        Sequel(SUCCESS, _grabbed, HOLD, holds=True),
        Sequel(CRITICAL_SUCCESS, _grabbed, HOLD, holds=True),
        _BACKFIRE,
    ),
    Disarm: (Sequel(CRITICAL_SUCCESS, _disarmed, ONE_ACTION), _BACKFIRE),
}


class _Style(Style):
    actions: ClassVar[int] = ACTIONS
    walk_actions: ClassVar[int] = 1
    after_walks: ClassVar[tuple[float, ...]] = (1, 0.85, 0.55)

    def budget(self, by: Agent) -> tuple[int, int]:
        return by.actions_left, min(by.spent.attacks, ACTIONS - 1)

    def plain(self, stand_in: Agent) -> Agent:
        return replace(stand_in, max_wounds=0, wounds=None)

    def having_attacked(self, by: Agent, attacks: int) -> Agent:
        return replace(by, spent=Spent(attacks=attacks))

    def span(self, weapon: SecretWeapon | None, deed: Attack | Manoeuvre) -> tuple[Span, int]:
        if weapon is None or isinstance(deed, Manoeuvre):
            return Span(reach=weapon.reach if weapon else FEET), 0
        span = weapon.span(deed.mode or weapon.modes[0])
        return span, weapon.range if span.feet and span.feet > weapon.range else 0

    def prepares(self, command: AnyCommand) -> bool:
        return not isinstance(command, Escape)

    def throws(self, deed: Attack | Manoeuvre) -> bool:
        return isinstance(deed, Attack) and deed.mode == "thrown"

    def sequels(self, deed: Manoeuvre) -> tuple[Sequel, ...]:
        return _SEQUELS[type(deed)]


STYLE = _Style()


def smart_turn(fight: SecretFight) -> Turn[Any]:
    while _must_escape(fight, fight.fighter(fight.turn)):
        after = yield Wish(Escape(by=fight.turn), "It cannot fight properly while it is held")
        if after is None:
            break
        fight = after
    yield from skirmish.smart_turn(STYLE, fight)


def _must_escape(fight: SecretFight, by: Agent) -> bool:
    """Whether a hold keeps it from one of its weapons, or nobody is left to keep the hold."""
    if not (by.conditions and by.actions_left and handling.is_held(by)):
        return False
    bulky = any(fight.weapon(name).effective_bulk(by.size) > 0 for name in by.weapons)
    return bulky or not possible_holders(fight, by)
