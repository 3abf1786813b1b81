"""Keeps a spreadsheet from running a CSV cell as a formula."""

import re

# Apostrophes that are already there are passed over, so that the guard can always be told from the text.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])")


def guard(text: str) -> str:
    """The text with an apostrophe before it, if it starts as a formula does."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """The text that `guard` was given."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
