"""Markers on the board or the map: putting them down, taking them up, and springing them. It is our ruling."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, cast

from msgspec.structs import replace

from fracas.core.command import Command, Referee, Result
from fracas.core.fight import AnyFight, S
from fracas.core.fighter import Fighter
from fracas.core.power_events import Marked, Sprung, Unmarked
from fracas.core.powers import Marker
from fracas.core.schema import Sheet, about, fields, read, with_keys
from fracas.core.sheets import bring_power, lookups
from fracas.core.use import Using
from fracas.dice.roller import Roller
from fracas.errors import BadInputError, at, fold
from fracas.ids import NOBODY, Id, owner

MAX_MARKERS = 200


def find_marker(fight: AnyFight, name: str) -> Marker | None:
    return next((each for each in fight.markers if fold(each.name) == fold(name)), None)


def with_marker(fight: S, sheet: Any) -> tuple[S, Marker]:
    """Read a marker and add it, in place of any with its name. Its `power` may be a table of figures."""
    sheet = with_keys(sheet, fields(fight.marker_type))
    if "power" in sheet:
        with at("power"):
            fight, sheet["power"] = bring_power(fight, sheet["power"])
    marker = read(fight.marker_type, sheet, lookups(fight))
    fight.check_marker(marker)
    others = tuple([each for each in fight.markers if fold(each.name) != fold(marker.name)])
    if len(others) >= MAX_MARKERS:
        raise BadInputError(f"a fight has at most {MAX_MARKERS} markers")
    return replace(fight, markers=(*others, marker)), marker


class Mark(Command[AnyFight], tag="mark", frozen=True, kw_only=True):
    """Put a marker down, or change the one with its name."""

    preparation: ClassVar[bool] = True

    marker: Sheet

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        with at("marker"):
            fight, marker = with_marker(fight, self.marker)
        return Result(fight, Marked(marker.name, marker.hidden))


class Unmark(Command[AnyFight], tag="unmark", frozen=True, kw_only=True):
    preparation: ClassVar[bool] = True

    name: Annotated[str, about(role="name")]

    def apply(self, fight: AnyFight, referee: Referee, roller: Roller) -> Result[AnyFight]:
        marker = find_marker(fight, self.name) or referee.impossible(f"There is no marker called “{self.name}”.")
        left = tuple([each for each in fight.markers if each is not marker])
        return Result(replace(fight, markers=left), Unmarked(marker.name, marker.hidden))


def spares(marker: Marker, fighter: Fighter) -> bool:
    return fold(marker.owner) in (fold(fighter.team), fold(fighter.name))


def spring(fight: S, body_id: Id, markers: Iterable[Marker], roller: Roller) -> S:
    """A body has come onto these markers. Each that does not spare it hits it with its power, as a hazard."""
    for marker in markers:
        fighter, body, power = fight.fighter(owner(body_id)), fight.body(body_id), fight.power(marker.power)
        if body is None or spares(marker, fighter):
            continue
        roller.record(Sprung(marker.name, marker.hidden and power is None, body_id, harmless=power is None))
        if power is None:
            continue
        result = Using.of(fight, NOBODY, power, (body,)).play(roller)
        roller.record(result.event)
        shown = replace(marker, hidden=marker.hidden and fighter.out_of_sight)  # the players saw it spring
        kept = [shown if each == marker else each for each in fight.markers if not (each == marker and marker.once)]
        fight = replace(cast(S, result.fight), markers=tuple(kept))
    return fight
