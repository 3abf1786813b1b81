"""The log as Markdown and as plain text."""

import re
from collections.abc import Iterator, Sequence
from textwrap import fill
from unicodedata import east_asian_width

from fracas.formats.export.account import NOTHING_YET, Account, TextTable
from fracas.formats.export.scenes import sketch
from fracas.narration.log_text import LogLine
from fracas.narration.recap import Recap, StoryLine

CHAT_LENGTH = 2000
"""The characters in one message on Discord."""

# Square brackets stand round every die, so only those that could make a link are escaped.
_MARKUP = re.compile(r"[\\`*_<>|~#$]|&(?=#?\w+;)|\](?=[(\[:])|\[(?=\^)|^[-+=\[]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def markdown(accounts: Sequence[Account]) -> str:
    return "\n---\n\n".join(_joined(_markdown(each)) for each in accounts) or f"{NOTHING_YET}\n"


def chat(account: Account) -> str:
    """One message, in Markdown with no tables, which chat programs do not draw.

    Where the turns do not fit, each side's totals take their place.
    """
    if len(message := _unmentioned(_joined(_markdown(account, whole=False)))) <= CHAT_LENGTH:
        return message
    message = _unmentioned(_joined(_in_short(account)))
    return message if len(message) <= CHAT_LENGTH else message[: CHAT_LENGTH - 2].rsplit("\n", 1)[0] + "\n…"


def _unmentioned(text: str) -> str:
    """A space of no width keeps an @ from calling anybody."""
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")


def _in_short(account: Account) -> Iterator[str]:
    yield from _markdown_head(account)
    if account.recap:
        yield from _markdown_points(account.recap)
    if table := account.sides():
        yield f"## {table.title}"
        titles = [each.lower() for each in table.columns][1:]
        totals = ((side, map(" ".join, zip(titles, cells, strict=True))) for side, *cells in table.rows)
        yield "\n".join(f"- **{_escaped(side)}**: {', '.join(figures)}" for side, figures in totals)


def plain(accounts: Sequence[Account]) -> str:
    return "\n\n".join(_joined(_plain(each)) for each in accounts) or f"{NOTHING_YET}\n"


def _joined(blocks: Iterator[str]) -> str:
    return "\n\n".join(blocks) + "\n"


def _details(told: LogLine) -> list[str]:
    return [*map(str, told.lines), *told.hp]


def _escaped(text: str, indent: str = "") -> str:
    lines = filter(None, map(str.strip, text.splitlines()))
    return f"  \n{indent}".join([_NUMBERED.sub(r"\1\\\2", _MARKUP.sub(_backslashed, line)) for line in lines])


def _backslashed(match: re.Match[str]) -> str:
    return f"\\{match[0]}"


def _markdown_head(account: Account) -> Iterator[str]:
    yield f"# {_escaped(account.title)}"
    yield _escaped(f"{account.kicker}. {account.result}")


def _markdown(account: Account, *, whole: bool = True) -> Iterator[str]:
    yield from _markdown_head(account)
    if whole and (picture := _sketch(account)):
        yield "\n".join(f"    {line}".rstrip() for line in picture.splitlines())
    if whole:
        yield from _markdown_table(account.roster())
    yield from _markdown_recap(account, account.recap) if account.recap else _markdown_log(account)
    if account.empty:
        yield NOTHING_YET
    if whole:
        yield from _markdown_table(account.sides())
        if account.credit:
            yield _escaped(account.credit)


def _sketch(account: Account) -> str:
    return sketch(account.end.scene) if account.recap and account.end.scene else ""


def _markdown_points(recap: Recap) -> Iterator[str]:
    if recap.turning_points:
        yield "## Turning points"
        yield "\n".join(f"- Round {each.round:,}: {_escaped(each.text)}" for each in recap.turning_points)


def _markdown_recap(account: Account, recap: Recap) -> Iterator[str]:
    yield from _markdown_points(recap)
    for heading, lines in account.story():
        yield f"## {heading}"
        yield "\n".join(map(_markdown_turn, lines))


def _markdown_turn(line: StoryLine) -> str:
    return f"- **{_escaped(line.name)}**: {_escaped(line.text)}" if line.name else f"- {_escaped(line.text)}"


def _markdown_log(account: Account) -> Iterator[str]:
    for heading, turns in account.rounds():
        yield f"## {heading}"
        for turn in turns:
            if turn.name:
                yield f"### {_escaped(turn.heading)}"
            yield "\n".join(_markdown_event(told) for told, _ in turn.lines)


def _markdown_event(told: LogLine) -> str:
    return "\n".join(
        [f"- {_escaped(told.summary, '  ')}", *[f"  - {_escaped(line, '    ')}" for line in _details(told)]]
    )


def _markdown_table(table: TextTable | None) -> Iterator[str]:
    if table:
        rule = ["--:" if numeric else "---" for numeric in table.numeric]
        rows = [list(table.columns), rule, *([_escaped(cell) for cell in row] for row in table.rows)]
        yield f"## {table.title}"
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _plain(account: Account) -> Iterator[str]:
    yield f"{_underlined(account.title, '=')}\n{account.kicker}. {account.result}"
    yield from filter(None, [_sketch(account)])
    yield from _plain_table(account.roster())
    yield from _plain_recap(account, account.recap) if account.recap else _plain_log(account)
    if account.empty:
        yield NOTHING_YET
    yield from _plain_table(account.sides())
    if account.credit:
        yield fill(account.credit, 100, break_long_words=False, break_on_hyphens=False)


def _plain_recap(account: Account, recap: Recap) -> Iterator[str]:
    if points := [f"  Round {each.round:,}: {each.text}" for each in recap.turning_points]:
        yield "\n".join([_underlined("Turning points", "-"), *points])
    for heading, lines in account.story():
        yield "\n".join([_underlined(heading, "-"), *(f"  {line}" for line in lines)])


def _plain_log(account: Account) -> Iterator[str]:
    for heading, turns in account.rounds():
        lines = [_underlined(heading, "-")]
        for turn in turns:
            lines += [turn.heading] if turn.name else []
            for told, _ in turn.lines:
                lines += ["  " + told.summary.replace("\n", "\n  "), *[f"      {line}" for line in _details(told)]]
        yield "\n".join(lines)


def _plain_table(table: TextTable | None) -> Iterator[str]:
    if table:
        rows = [list(table.columns), *table.rows]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(_padded, row, widths, table.numeric)).rstrip() for row in rows)
        yield "\n".join([_underlined(table.title, "-"), *lines])


def _padded(cell: str, width: int, right: bool) -> str:
    space = " " * (width - _width(cell))
    return space + cell if right else cell + space


def _underlined(text: str, mark: str) -> str:
    return f"{text}\n{mark * _width(text)}"


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
