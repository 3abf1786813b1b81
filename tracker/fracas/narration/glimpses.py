"""What the players see of a secret: what a hidden one's deed did to those in plain sight, and an alias given up."""

from collections.abc import Iterator

from fracas.core.events import Blow, ConditionEnded, ConditionGained, Fell, Revived
from fracas.core.fight import AnyFight
from fracas.event import Event
from fracas.ids import NOBODY, Id
from fracas.narration.audience import Audience
from fracas.narration.names import Names
from fracas.narration.sentences.base import plain, say


class HealthMoved(Event, frozen=True):
    who: Id
    lost: bool
    amount: int | None  # None where they are not told the numbers
    two_tracks: bool = False  # the amount is of Vitality and Wounds together


class Glimpsed(Event, frozen=True):
    """It takes the place of an entry's headline for the players, and is never stored."""

    effects: tuple[Event, ...]
    by: Id = NOBODY  # an attacker who was in plain sight, with its blows on others who were
    blows: tuple[Blow, ...] = ()
    weapon: str = ""

    def implies_weapon(self) -> bool:
        return True


class Revealed(Event, frozen=True):
    """It takes the place of the edit that clears an alias, and is never stored."""

    who: Id
    alias: str


def what_befell(before: AnyFight, after: AnyFight, audience: Audience) -> Iterator[Event]:
    """Read from two masked states, so that nothing of the deed itself can slip in."""
    olds = {fighter.id: fighter for fighter in before.fighters}
    for new in after.fighters:
        old = olds.get(new.id)
        if old is None or old is new:
            continue
        change, shown = new.life - old.life, audience.health_of(new.id)
        if change < 0 or (change and shown != "nothing"):
            yield HealthMoved(new.id, change < 0, abs(change) if shown == "numbers" else None)
        if new.out != old.out:
            yield Fell(new.id) if new.out else Revived(new.id)
        for was, now in zip(old.bodies(), new.bodies(), strict=False):
            had, has = ({each.name: each for each in body.conditions} for body in (was, now))
            fall = {new.down} if new.out != old.out else set()
            yield from (ConditionGained(now.id, name, has[name].own) for name in sorted(has.keys() - had - fall))
            yield from (ConditionEnded(now.id, name, had[name].own) for name in sorted(had.keys() - has - fall))


@say.register
def _health_moved(event: HealthMoved, names: Names) -> str:
    if event.amount is None:
        return f"{names(event.who)} {'takes damage' if event.lost else 'regains health'}"
    if event.two_tracks:
        return f"{names(event.who)} {f'takes {event.amount} damage' if event.lost else f'is healed for {event.amount}'}"
    return f"{names(event.who)} {'loses' if event.lost else 'regains'} {event.amount} HP"


@say.register
def _glimpsed(event: Glimpsed, names: Names) -> str:
    blows = ", ".join(f"{names(blow.target)} ({plain(blow.outcome)})" for blow in event.blows)
    attack = [f"{names(event.by)} attacks {blows} with the {event.weapon}"] if blows else []
    return "; ".join([*attack, *(say(each, names) for each in event.effects)])


@say.register
def _revealed(event: Revealed, names: Names) -> str:
    return f"{event.alias} is revealed as {names(event.who)}"
