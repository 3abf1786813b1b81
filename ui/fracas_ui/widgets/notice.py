"""What the window says to the GM without a dialog, and the buttons that come with it."""

from collections.abc import Callable
from dataclasses import dataclass

LabelledAction = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""


@dataclass(frozen=True)
class Notice:
    text: str
    offers: tuple[LabelledAction, ...] = ()
    problem: bool = False
    lasting: bool = False  # it stays until it is dismissed, and not only until the fight changes


@dataclass(frozen=True)
class Prompt:
    """What the GM might do next: in words, as the offer that Enter takes, and as others."""

    hint: str
    default: LabelledAction | None = None
    offers: tuple[LabelledAction, ...] = ()
