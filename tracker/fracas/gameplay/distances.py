"""Without a map, the distance that the GM last gave between two combatants is remembered. The log is the memory."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fracas.core.command import AnyDeed
from fracas.core.fight import AnyFight
from fracas.core.fighter import Combatant
from fracas.core.schema import fields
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


def at_remembered_distance(fight: AnyFight, log: Sequence[LogEntry], deed: AnyDeed) -> AnyDeed:
    """A deed that takes a distance, with the one that was last given for its two. A map knows better."""
    pair = [fight.find(each) for each in (deed.by, deed.target)]
    if "distance" not in fields(type(deed)) or all(not isinstance(each, Combatant) or each.at for each in pair):
        return deed
    return replace(deed, distance=feet) if (feet := remembered(log, deed.by, deed.target)) else deed
