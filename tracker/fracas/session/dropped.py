"""Steps that were undone, and then dropped by a new one. They are kept while the session is open, and never saved."""

from collections.abc import Sequence

from msgspec import Struct

from fracas.session.history import History, LogEntry
from fracas.session.records import Step

FEWEST = 2  # to undo one step and do another is no loss
MOST_KEPT = 5


class Dropped(Struct, frozen=True):
    """An encounter's steps from its start, as they were before the last `count` were dropped."""

    steps: tuple[Step, ...]
    count: int
    last: LogEntry | None

    @classmethod
    def after(cls, history: History, kept: int) -> "Dropped":
        entries = (entry for step in range(kept, len(history.steps)) for entry in history.entries_of(step))
        return cls(tuple(history.steps), len(history.steps) - kept, [None, *entries][-1])

    def shared_with(self, steps: Sequence[Step]) -> int:
        """How many steps from the start are the same."""
        pairs = enumerate(zip(self.steps, steps, strict=False))
        return next((place for place, (one, other) in pairs if one != other), min(len(self.steps), len(steps)))
