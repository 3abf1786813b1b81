"""What the window says to the GM without a dialog, and the buttons that come with it."""

from collections.abc import Callable
from typing import NamedTuple

LabelledAction = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""


class Notice(NamedTuple):
    text: str
    offers: tuple[LabelledAction, ...] = ()
    problem: bool = False
    lasting: bool = False  # it stays until it is dismissed, and not only until the fight changes


class Prompt(NamedTuple):
    """What the GM might do next: in words, as the offer that Enter takes, and as others."""

    hint: str
    default: LabelledAction | None = None
    offers: tuple[LabelledAction, ...] = ()
