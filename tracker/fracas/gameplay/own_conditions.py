"""The GM's own conditions that a session has seen, to be offered again with their figures."""

from collections.abc import Iterator

from msgspec.structs import replace

from fracas.core.conditions import FIGURES, Condition
from fracas.core.events import ConditionGained, Lasts
from fracas.core.power_events import Used
from fracas.core.powers import Effect
from fracas.errors import fold
from fracas.session.history import History, LogEntry
from fracas.session.session import Session

MOST = 12
_REACH = 1_000  # entries of each encounter's log


def used_conditions(session: Session) -> list[Effect]:
    """The latest first, each as it was last given. The current encounter's come before the others'."""
    encounters = sorted(session.encounters, key=lambda each: each is session.current)[::-1]
    reserved = encounters[0].fight.condition_names if encounters else ()
    found: dict[str, Effect] = {}
    for effect in (effect for each in encounters for effect in _given(each.history)):
        if fold(effect.name) not in reserved:
            found.setdefault(fold(effect.name), effect)
        if len(found) == MOST:
            break
    return list(found.values())


def _given(history: History) -> Iterator[Effect]:
    """Those that the GM or a power gave, then those that were there from the start, then those of the powers."""
    for entry in reversed(history.log[-_REACH:]):
        if isinstance(event := entry.event, ConditionGained) and event.own:
            effect, lasts = _effect(event), next((each for each in entry.details if isinstance(each, Lasts)), None)
            if lasts and lasts.ends == "start" and lasts.of == entry.before.turn:
                yield replace(effect, rounds=lasts.turns)
            else:
                yield replace(effect, ends=lasts.ends) if lasts else effect
        elif isinstance(event, Used):
            yield from _inflicted(entry, event)
    yield from (_effect(each) for body in history.start.bodies() for each in body.conditions if each.own)
    yield from (each.condition for each in history.fight.powers if each.condition and each.condition.condition.own)


def _inflicted(entry: LogEntry, event: Used) -> Iterator[Effect]:
    for touch in event.touches:
        body = entry.after.body(touch.target)
        for each in (each for each in body.conditions if each.own and each.name == touch.condition) if body else ():
            in_rounds = each.ends == "start" and each.of == entry.before.turn
            yield replace(_effect(each), rounds=each.turns) if in_rounds else replace(_effect(each), ends=each.ends)


def _effect(model: Condition | ConditionGained) -> Effect:
    return Effect(name=model.name, own=True, **{key: getattr(model, key) for key in FIGURES})
