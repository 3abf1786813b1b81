"""All that the player screen is handed: the fight and its latest lines, with no secret in them."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from fracas.narration import board_view  # noqa: F401  (it registers Ludo's scene)
from fracas.narration.audience import Audience
from fracas.narration.fight_view import FightView, fight_view
from fracas.narration.log_text import LogLine, log_line
from fracas.narration.players_log import seen_entries, shown_turn
from fracas.session.history import History
from fracas.session.session import Encounter

RECENT = 50
"""How many entries of the log the player screen looks back over."""


class Projection(Struct, frozen=True):
    system: str
    fight: FightView
    recent: tuple[LogLine, ...]


def view_now(history: History, audience: Audience) -> FightView:
    round, turn = shown_turn(history, audience)
    return fight_view(replace(audience.masked(history.fight), round=round, turn=turn), audience)


def project(encounter: Encounter, among: Iterable[Encounter] = ()) -> Projection:
    audience, history = Audience.players(encounter, among), encounter.history
    recent = seen_entries(history, audience, max(0, len(history.log) - RECENT))
    lines = tuple([log_line(entry, audience) for entry in recent])
    return Projection(encounter.game.id, view_now(history, audience), lines)
