"""The times that belong to nobody's turn, and so have a heading of their own."""

from fracas.core.events import SettingsChanged
from fracas.core.fight import AnyFight
from fracas.core.skirmish import Skirmish
from fracas.games.ludo.events import Supplied, SupplyCalled
from fracas.games.ludo.fight import SKY, LudoFight
from fracas.session.history import LogEntry

NIGHT_PHASE = "Night phase"


def own_heading(entry: LogEntry) -> str:
    """Ludo's night phase is the supply, and any change of the sky, between two rounds."""
    event, before = entry.event, entry.before
    sky = isinstance(event, SettingsChanged) and event.keys and {*event.keys} <= {*SKY}
    nightly = sky or isinstance(event, Supplied | SupplyCalled)
    return NIGHT_PHASE if nightly and isinstance(before, LudoFight) and before.at_night else ""


def awaits_initiative(fight: AnyFight) -> bool:
    """Play has not begun and somebody has no initiative, so neither screen speaks of a round yet."""
    return isinstance(fight, Skirmish) and not fight.begun and any(seat.initiative is None for seat in fight.seats)
