"""Ruling: at the table, a hold ends when those who made it have fallen. Only the log knows who they were."""

from collections.abc import Iterable, Iterator, Sequence

from fracas.core.fight import AnyFight
from fracas.core.gm_commands import SetCondition
from fracas.core.outcomes import CRITICAL_SUCCESS, SUCCESS
from fracas.core.walking import GRIPS
from fracas.games.secret_wars.events import Manoeuvred
from fracas.games.secret_wars.fight import Agent, SecretFight
from fracas.games.secret_wars.handling import is_held
from fracas.ids import Id
from fracas.session.history import LogEntry, applied
from fracas.session.records import Record


def may_end(fight: AnyFight, record: Record) -> bool:
    """Whether somebody is held, and this record puts somebody out of the fight."""
    if not (isinstance(fight, SecretFight) and any(each.conditions and is_held(each) for each in fight.fighters)):
        return False
    after = applied(fight, record)
    return any(not each.out and not _any_stands(after, [each.id]) for each in fight.fighters)


def lettings_go(log: Sequence[LogEntry], latest: Sequence[LogEntry]) -> Iterator[SetCondition]:
    """What the last of the `latest` entries, which follow the log, has set free."""
    before, after = latest[-1].before, latest[-1].after
    assert isinstance(after, SecretFight)
    for held in after.fighters:
        if is_held(held) and not held.out:
            holders = _holders(held.id, (entry for part in (latest, log) for entry in reversed(part)))
            if _any_stands(before, holders) and not _any_stands(after, holders):
                yield from (SetCondition(target=held.id, remove=grip) for grip in GRIPS if held.has(grip))


def _holders(held: Id, newest_first: Iterable[LogEntry]) -> set[Id]:
    """Those who have grappled it since it was last free."""
    found: set[Id] = set()
    for entry in newest_first:
        event = entry.event
        if isinstance(event, Manoeuvred) and (event.manoeuvre, event.target) == ("grapple", held):
            found |= {event.by} if event.degree in (SUCCESS, CRITICAL_SUCCESS) else set()
        if not (isinstance(was := entry.before.find(held), Agent) and is_held(was)):
            break
    return found


def _any_stands(fight: AnyFight, ids: Iterable[Id]) -> bool:
    return any(each and not each.out for each in map(fight.find, ids))
