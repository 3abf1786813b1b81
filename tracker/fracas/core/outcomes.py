"""What an attack or a check can come to. A game adds its own words to these."""

from typing import Literal

from msgspec import Struct


class Outcome(Struct, frozen=True):
    lands: bool
    tone: Literal["plain", "great", "awful", "odd"] = "plain"


Outcomes = dict[str, Outcome]
"""The best first."""

HITS: Outcomes = {
    "critical-hit": Outcome(True, "great"),
    "critical-success": Outcome(True, "great"),
    "hit": Outcome(True),
    "success": Outcome(True),
}
MISSES: Outcomes = {
    "miss": Outcome(False),
    "failure": Outcome(False),
    "critical-miss": Outcome(False, "awful"),
    "critical-failure": Outcome(False, "awful"),
}
