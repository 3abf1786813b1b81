"""The log as one web page that needs no other file. Its markup is also what Qt lays out for a PDF."""

from collections.abc import Iterator, Sequence
from html import escape

from fracas.analysis.charts import charts
from fracas.core.outcomes import OutcomeKind
from fracas.formats.export.account import NOTHING_YET, Account, TextTable
from fracas.formats.export.svg import Picture, draw
from fracas.narration.log_text import Detail, LogLine
from fracas_resources import ROOT

_STYLES = ROOT / "export"
_TONES = {"great": "critical", "awful": "fumble"}


def stylesheet(name: str) -> str:
    return (_STYLES / f"{name}.css").read_text(encoding="utf-8")


def title(accounts: Sequence[Account]) -> str:
    return accounts[0].title if len(accounts) == 1 else "Combat log"


def html(accounts: Sequence[Account]) -> str:
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{escape(title(accounts))}</title>\n<style>\n{stylesheet('page')}</style>\n</head>\n<body>",
    ]
    if len(accounts) > 1:
        links = (f'<li><a href="#e{n}">{escape(each.title)}</a></li>' for n, each in enumerate(accounts, 1))
        parts.append(f'<nav aria-label="Encounters"><ol>{"".join(links)}</ol></nav>')
    for number, account in enumerate(accounts, 1):
        pieces = (each if isinstance(each, str) else f"<figure>{each.svg}</figure>" for each in body(account))
        parts += [f'<article id="e{number}">', *pieces, "</article>"]
    if not accounts:
        parts.append(f"<nav>{NOTHING_YET}</nav>")
    return "\n".join([*parts, "</body>\n</html>\n"])


def body(account: Account) -> Iterator[str | Picture]:
    """One encounter, in the pieces that a printed page keeps whole."""
    yield (
        f'<div class="masthead"><p class="game">{escape(account.game)}</p><h1>{escape(account.title)}</h1>'
        f'<p class="result">{escape(account.result)}</p></div>{_table(account.roster())}'
    )
    yield _table(account.sides())
    yield from map(draw, charts(account.statistics))
    for heading, turns in account.rounds():
        opening = f"<h2>{heading}</h2>"
        for turn, events in turns:
            opening += f'<div class="turn">{f"<h3>{escape(turn)}</h3>" if turn else ""}<div class="events">'
            for told in events:
                event = _event(told, account.outcomes.get(told.outcome))
                yield f"{opening}{event}{'</div></div>' if told is events[-1] else ''}"
                opening = ""
    if account.empty:
        yield f'<p class="empty">{NOTHING_YET}</p>'
    if account.credit:
        yield f'<p class="credit">{escape(account.credit)}</p>'


def _table(table: TextTable | None) -> str:
    if not table:
        return ""
    aligns = ["right" if numeric else "left" for numeric in table.numeric]

    def row(tag: str, cells: Sequence[str]) -> str:
        pairs = zip(aligns, cells, strict=True)
        return "".join(["<tr>", *(f'<{tag} align="{align}">{escape(cell)}</{tag}>' for align, cell in pairs), "</tr>"])

    head, rows = row("th", list(table.columns)), "\n".join(row("td", cells) for cells in table.rows)
    return (
        f'<h2>{table.title}</h2><div class="table"><table width="100%" cellspacing="0">'
        f"<thead>{head}</thead><tbody>{rows}</tbody></table></div>"
    )


def _event(told: LogLine, outcome: OutcomeKind | None) -> str:
    tone = _TONES.get(outcome.tone, "hit" if outcome.lands else "miss") if outcome else "plain"
    summary = escape(told.summary).replace("\n", "<br>")
    details = [*map(_line, told.lines), *[f'<span class="health">{escape(text)}</span>' for text in told.hp]]
    below = f'<p class="lines">{"<br>".join(details)}</p>' if details else ""
    return f'<div class="event {tone}"><p class="summary {tone}">{summary}</p>{below}</div>'


def _line(line: Detail) -> str:
    if isinstance(line, str):
        return escape(line)
    # The arithmetic reads "1d20 [14] +2 dexterity = 16": what stands in its first brackets is the dice.
    dice, _, rest = escape(line.arithmetic).partition("[")
    faces, _, rest = rest.partition("]")
    return f'{escape(line.label)}: {dice}<span class="dice">[{faces}]</span>{rest}'
