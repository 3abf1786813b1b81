"""What an attack or a check can come to. A game adds its own outcomes to these."""

from typing import Literal, NewType

from msgspec import Struct

Outcome = NewType("Outcome", str)

DONE, USED = Outcome("done"), Outcome("used")
CRITICAL_HIT, HIT = Outcome("critical-hit"), Outcome("hit")
CRITICAL_MISS, MISS = Outcome("critical-miss"), Outcome("miss")
CRITICAL_SUCCESS, SUCCESS = Outcome("critical-success"), Outcome("success")
CRITICAL_FAILURE, FAILURE = Outcome("critical-failure"), Outcome("failure")


class OutcomeKind(Struct, frozen=True):
    """Whether an outcome counts as landing, and how strongly the log marks it."""

    lands: bool
    tone: Literal["plain", "great", "awful", "odd"] = "plain"


Outcomes = dict[Outcome, OutcomeKind]
"""A game's outcomes, the best first."""

HITS: Outcomes = {
    CRITICAL_HIT: OutcomeKind(True, "great"),
    CRITICAL_SUCCESS: OutcomeKind(True, "great"),
    HIT: OutcomeKind(True),
    SUCCESS: OutcomeKind(True),
}
MISSES: Outcomes = {
    MISS: OutcomeKind(False),
    FAILURE: OutcomeKind(False),
    CRITICAL_MISS: OutcomeKind(False, "awful"),
    CRITICAL_FAILURE: OutcomeKind(False, "awful"),
}
