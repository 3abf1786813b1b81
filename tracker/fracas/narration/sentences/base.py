"""The functions that each game's sentences register with, and the phrases that they share."""

from functools import singledispatch

from fracas.core.outcomes import CRITICAL_HIT, CRITICAL_MISS, HIT, MISS, Outcome
from fracas.dice.roller import Label
from fracas.dice.sources import OLD_LABEL
from fracas.event import Event
from fracas.narration.names import Names

VERBS = {CRITICAL_HIT: "critically hits", HIT: "hits", MISS: "misses", CRITICAL_MISS: "critically misses"}
ROLL_LABELS: dict[str, tuple[str, str]] = {
    OLD_LABEL: ("{subject}", ""),
    "roll": ("Roll", ""),
    "initiative": ("{whose} initiative", ""),
    "hp": ("{whose} HP", ""),
    "attacks": ("{by} attacks", ""),
    "damage": ("Damage", ""),
    "damage-dice": ("Damage dice", ""),
    "check": ("{words}", " against DC {goal}"),
}
"""For each kind of roll, its name in the log, and what is added where the number to reach is known."""


@singledispatch
def say(event: Event, names: Names) -> str:
    """An event as a sentence, with no full stop."""
    return plain(event.kind).capitalize()


@singledispatch
def remarks(event: Event, names: Names) -> list[str]:
    """The lines that go under an event's sentence."""
    return []


def roll_label(label: Label, names: Names) -> str:
    text, goal = ROLL_LABELS.get(label.kind, (plain(label.kind).capitalize().replace("{", "{{").replace("}", "}}"), ""))
    by = names(label.by) if label.by else ""
    return (text if label.goal is None else text + goal).format(
        by=by,
        whose=names.whose(label.by) if by else "",
        target=names(label.target) if label.target else "",
        goal=label.goal,
        subject=label.subject,
        words=label.words or "Check",
    )


def plain(word: str) -> str:
    return word.replace("-", " ")


def verb(outcome: Outcome) -> str:
    return VERBS.get(outcome, "attacks")


def reacting(reaction: bool) -> str:
    return ", as a reaction" if reaction else ""


def damage_line(working: str, damage: int) -> str:
    """Damage with its arithmetic, where there is any."""
    return f"Damage: {damage}" if working == str(damage) else f"Damage: {working} = {damage}"
