"""The one place where an entry of the history becomes what is shown: in the log, on the player screen, in exports."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from fracas.analysis.audience import GM, Audience, Health, Sight, health_text
from fracas.dice.sources import Line, Rolled
from fracas.session.history import LogEntry
from fracas.session.records import Record

_ABOUT_HP = re.compile(r"\bHP\b")


class HealthChange(Struct, frozen=True, gc=False):
    """A fighter's health before and after: in HP, or in words."""

    name: str
    before: int | str
    after: int | str

    def __str__(self) -> str:
        return f"{self.name}: {self.before} → {self.after}{' HP' if isinstance(self.after, int) else ''}"


class Told(Struct, frozen=True, kw_only=True, gc=False):
    """An entry as one audience may know it. Everyone is given by the name that they had at the time."""

    round: int
    turn: str  # who had the turn before it; empty if that one is hidden
    summary: str
    outcome: str = "done"
    lines: tuple[Line, ...] = ()
    health: tuple[HealthChange, ...] = ()
    setting_up: bool = False
    actor: str = ""
    targets: tuple[str, ...] = ()
    weapon: str = ""
    effect: str = ""
    degrees: tuple[str, ...] = ()
    overridden: tuple[str, ...] = ()
    amended: bool = False

    @property
    def hp(self) -> tuple[str, ...]:
        return tuple(map(str, self.health))

    @property
    def rolls(self) -> list[Rolled]:
        return [line for line in self.lines if isinstance(line, Rolled)]


def tell(entry: LogEntry, audience: Audience | None = None) -> Told | None:
    """What an audience is told of an entry, if anything. With none given it is the GM, who is told everything."""
    audience, record, before = audience or GM, entry.record, entry.before
    if audience.is_players and record.private:
        return None
    sight = audience.sight(before, entry.after)
    holder = before.find(before.turn)
    turn = holder.name if holder and not sight.hides(holder.id) else ""
    health, setting_up = tuple(_health(entry, sight, audience.health)), entry.after.setting_up
    if sight.veils(entry):
        summary = "; ".join(news for news in _what_befell(entry, sight, audience.health) if sight.shows(news))
        told = Told(round=before.round, turn=turn, summary=summary, health=health, setting_up=setting_up)
        told = _with_attack(told, entry, sight)
        return told if told.summary else None
    overridden, lines = record.overridden, record.lines
    if audience.is_players:
        overridden = tuple([each for each in overridden if _may_hear(each, entry, sight, audience.health)])
        lines = tuple([each for each in lines if _may_hear(each, entry, sight, audience.health)])
    return Told(
        round=before.round,
        turn=turn,
        summary=_headline(record, bool(overridden)),
        outcome=record.outcome,
        lines=(*[f"Overridden: {reason}" for reason in overridden], *lines),
        health=health,
        setting_up=setting_up,
        actor=entry.name(record.actor) if record.actor else "",
        targets=tuple(map(entry.name, record.targets)),
        weapon=record.weapon,
        effect=record.effect,
        degrees=record.degrees,
        overridden=overridden,
        amended=record.amended,
    )


def _with_attack(told: Told, entry: LogEntry, sight: Sight) -> Told:
    """Add the part of a veiled attack that was in plain sight. Its dice stay out: they would tell of the rest."""
    record, seen = entry.record, sight.witnessed(entry)
    if not seen:
        return told
    actor, targets, degrees = entry.name(record.actor), tuple(map(entry.name, seen)), tuple(seen.values())
    weapon = record.weapon if sight.shows(record.weapon) else ""
    parts = ", ".join(f"{name} ({degree.replace('-', ' ')})" for name, degree in zip(targets, degrees, strict=True))
    attack = f"{actor} attacks {parts}{f' with the {weapon}' if weapon else ''}"
    return replace(
        told,
        summary="; ".join(filter(None, (attack, told.summary))),
        outcome=degrees[0] if record.outcome in record.degrees else record.outcome,
        actor=actor,
        targets=targets,
        weapon=weapon,
        degrees=degrees if record.degrees else (),
    )


def _headline(record: Record, overridden: bool) -> str:
    summary, weapon = record.summary, record.weapon
    # A punch and a disarm already say what they are done with.
    if record.actor and weapon and f" {weapon.lower()}" not in summary and f"the {weapon}" not in summary:
        summary += f" ({weapon})"
    return f"{summary}{' [overridden]' if overridden else ''}{' [amended]' if record.amended else ''}"


def _may_hear(line: Line, entry: LogEntry, sight: Sight, health: Health) -> bool:
    if isinstance(line, str):
        if health != "numbers" and _ABOUT_HP.search(line):
            return False
        if sight.hidden and line == f"Victory to {entry.after.winner()}.":
            return sight.winner(entry.after) is not None
    return sight.shows(line)


def _health(entry: LogEntry, sight: Sight, health: Health) -> Iterator[HealthChange]:
    for change in entry.record.hp:
        old, new = entry.before.find(change.id), entry.after.find(change.id)
        if old is None or new is None or sight.hides(change.id):
            continue
        if health == "numbers":
            yield HealthChange(new.name, change.before, change.after)
        elif (was := health_text(old, health)) != (now := health_text(new, health)):
            yield HealthChange(new.name, was, now)


def _what_befell(entry: LogEntry, sight: Sight, health: Health) -> Iterator[str]:
    """What changed for those in plain sight. It is read from the state, so no word of the deed can slip in."""
    olds = {fighter.id: fighter for fighter in entry.before.fighters}
    for new in entry.after.fighters:
        old = olds.get(new.id)
        if old is None or old is new or sight.hides(new.id):
            continue
        if change := new.hp - old.hp:
            if health == "numbers":
                yield f"{new.name} {'regains' if change > 0 else 'loses'} {abs(change)} HP"
            elif change < 0:
                yield f"{new.name} takes damage"
            elif health == "words":
                yield f"{new.name} regains health"
        if new.out != old.out:
            yield f"{new.name} is {new.down if new.out else 'back in the fight'}"
        for was, now in zip(old.bodies(), new.bodies(), strict=False):
            had, has = ({each.name: each for each in body.conditions} for body in (was, now))
            fall = {new.down} if new.out != old.out else set()
            yield from (has[name].begun(now.name) for name in sorted(has.keys() - had - fall))
            yield from (had[name].ended(now.name) for name in sorted(had.keys() - has - fall))
