"""The log as one web page that needs no other file. Its markup is also what Qt lays out for a PDF."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from fracas.analysis.charts import charts
from fracas.formats.export.account import NOTHING_YET, Account, TextTable
from fracas.formats.export.inks import MUTED
from fracas.formats.export.scenes import standing
from fracas.formats.export.svg import WIDTH, Picture, draw, text_width
from fracas.narration.health import HEALTH_WORDS
from fracas.narration.log_text import Detail, HealthChange, LogLine
from fracas.narration.phrases import Tone
from fracas.narration.recap import Recap, StoryLine
from fracas_resources import ROOT

_STYLES = ROOT / "export"
_KEPT_TOGETHER = 4  # lines of a recap, on a printed page


def stylesheet(name: str) -> str:
    return (_STYLES / f"{name}.css").read_text(encoding="utf-8")


def title(accounts: Sequence[Account]) -> str:
    return accounts[0].title if len(accounts) == 1 else "Combat log"


def html(accounts: Sequence[Account]) -> str:
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta http-equiv="Content-Security-Policy" '
        """content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">""",
        f"<title>{escape(title(accounts))}</title>\n<style>\n{stylesheet('page')}</style>\n</head>\n<body>",
    ]
    if len(accounts) > 1:
        links = (f'<li><a href="#e{n}">{escape(each.title)}</a></li>' for n, each in enumerate(accounts, 1))
        parts.append(f'<nav aria-label="Encounters"><ol>{"".join(links)}</ol></nav>')
    for number, account in enumerate(accounts, 1):
        pieces = (each if isinstance(each, str) else f"<figure>{each.for_browsers}</figure>" for each in body(account))
        parts += [f'<article id="e{number}">', *pieces, "</article>"]
    if not accounts:
        parts.append(f"<nav>{NOTHING_YET}</nav>")
    return "\n".join([*parts, "</body>\n</html>\n"])


def body(account: Account) -> Iterator[str | Picture]:
    """One encounter, in the pieces that a printed page keeps whole."""
    ink = account.inks.get(account.end.winner or "", MUTED)
    masthead = (
        f'<div class="masthead"><p class="game">{escape(account.kicker)}</p><h1>{escape(account.title)}</h1>'
        f'<p class="result" style="color: {ink}">{escape(account.result)}</p></div>'
    )
    if account.recap:
        yield masthead
        yield from _recap(account, account.recap)
    else:
        yield masthead + _table(account.roster(), account.inks)
        yield from _log(account)
    if account.empty:
        yield f'<p class="empty">{NOTHING_YET}</p>'
    if account.credit:
        yield f'<p class="credit">{escape(account.credit)}</p>'


def _recap(account: Account, recap: Recap) -> Iterator[str | Picture]:
    yield from filter(None, [standing(account)])
    if recap.turning_points:
        margin = _Margin(account, ())
        rows = [
            margin.row(each.side, f'<span class="when">Round {each.round:,}</span>', _summary(each.text, "point"))
            for each in recap.turning_points
        ]
        yield f"<h2>Turning points</h2>{_rows(rows)}"
    yield _table(account.sides(), account.inks)
    opening, margin = "<h2>Turn by turn</h2>", _Margin(account, (line.name for line in recap.lines))
    for heading, lines in account.story():
        opening += f"<h3>{heading}</h3>"
        rows = [margin.row(each.side, escape(each.name), _turn_line(each)) for each in lines]
        for first in range(0, len(rows), _KEPT_TOGETHER):
            yield opening + _rows(rows[first : first + _KEPT_TOGETHER])
            opening = ""


def _turn_line(line: StoryLine) -> str:
    """A turn may hold a fall and a healing both, so its weight shows, and no colour."""
    return _summary(line.text, "strong" if line.tone in ("critical", "capture", "fall", "victory") else line.tone)


def _log(account: Account) -> Iterator[str | Picture]:
    yield _table(account.sides(), account.inks)
    inks = {each.fighter.name: account.inks[each.fighter.side] for each in account.statistics.tallies}
    yield from (draw(chart, inks) for chart in charts(account.statistics))
    margin = _Margin(account, inks)
    for heading, turns in account.rounds():
        opening = f"<h2>{heading}</h2>"
        for turn in turns:
            for index, (told, tone) in enumerate(turn.lines):
                row = margin.row(turn.side, "" if index else escape(turn.name), _event(told, tone))
                yield opening + _rows([row], "more" if index else "turn")
                opening = ""


class _Margin:
    """A column of names, as wide as the longest needs, and a rule in the colour of each one's side."""

    def __init__(self, account: Account, names: Iterable[str]) -> None:
        self._inks = account.inks
        self._percent = min(32, max(14, 3 + 104 * max(map(text_width, set(names)), default=0) // WIDTH))

    def row(self, side: str, who: str, what: str) -> str:
        ink = self._inks.get(side, MUTED)
        return (
            f'<tr><td class="who" width="{self._percent}%" style="color: {ink}">{who}</td>'
            f'<td class="what" width="{100 - self._percent}%" style="border-left: 3px solid {ink}">{what}</td></tr>'
        )


def _rows(rows: Iterable[str], kind: str = "story") -> str:
    return f'<table class="{kind}" role="presentation" width="100%" cellspacing="0">{"".join(rows)}</table>'


def _summary(text: str, weight: str) -> str:
    lines = escape(text).replace("\n", "<br>")
    return f'<p class="summary {weight}">{lines}</p>'


def _table(table: TextTable | None, inks: Mapping[str, str]) -> str:
    if not table:
        return ""
    aligns = ["right" if numeric else "left" for numeric in table.numeric]
    coloured = "Side" if "Side" in table.columns else "Name"

    def cell(title: str, align: str, text: str) -> str:
        if title == coloured and text in inks:
            return f'<td><span class="side" style="color: {inks[text]}">{escape(text)}</span></td>'
        return f'<td align="{align}">{escape(text)}</td>'

    head = "".join(f'<th align="{align}">{title}</th>' for title, align in zip(table.columns, aligns, strict=True))
    rows = "\n".join(f"<tr>{''.join(map(cell, table.columns, aligns, cells))}</tr>" for cells in table.rows)
    return (
        f'<h2>{table.title}</h2><div class="table"><table width="100%" cellspacing="0">'
        f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _event(told: LogLine, tone: Tone) -> str:
    weight = "aside" if tone == "quiet" and told.kind == "turn-ended" else tone
    details = [*map(_line, told.lines), *map(_health, told.health)]
    below = f'<p class="lines">{"<br>".join(details)}</p>' if details else ""
    return _summary(told.summary, weight) + below


def _health(change: HealthChange) -> str:
    before, after = (
        each if isinstance(each, int) else HEALTH_WORDS.index(each) if each in HEALTH_WORDS else 0
        for each in (change.before, change.after)
    )
    return f'<span class="{"gained" if after > before else "lost"}">{escape(str(change))}</span>'


def _line(line: Detail) -> str:
    if isinstance(line, str):
        return escape(line)
    # The arithmetic reads "1d20 [14] +2 dexterity = 16": what stands in its first brackets is the dice.
    dice, _, rest = escape(line.arithmetic).partition("[")
    faces, _, rest = rest.partition("]")
    return f'{escape(line.label)}: {dice}<span class="dice">[{faces}]</span>{rest}'
