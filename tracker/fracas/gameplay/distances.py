"""Without a map, the distance that the GM last gave between two combatants is remembered. The log is the memory."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from fracas.ids import Id
from fracas.session.history import LogEntry


class _Given(Struct):
    distance: int = 0


def remembered(log: Sequence[LogEntry], one: Id, other: Id) -> int:
    """In feet, whichever of the two attacked; 0 if none has been given."""
    for entry in reversed(log):
        actor, targets = entry.record.actor, entry.record.targets
        between = (actor == one and other in targets) or (actor == other and one in targets)
        if between and (feet := msgspec.json.decode(entry.record.command, type=_Given).distance):
            return feet
    return 0
