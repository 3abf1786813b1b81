"""A power's odds as a table, with a row for each target."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from fracas.analysis.odds import Odds
from fracas.core.outcomes import USED
from fracas.core.powers import Power
from fracas.ids import Id
from fracas.narration.names import by_kind
from fracas.narration.shorten import brief
from fracas.narration.wording import percent
from fracas_ui.action_card.text import UNBROKEN
from fracas_ui.platform import theme
from fracas_ui.widgets.rich import span


def _chance(chance: Fraction, help: str = "") -> str:
    return span(percent(chance), help=f"Exactly {chance}. {help}".strip(), bold=bool(chance))


def _amount(amount: Fraction) -> str:
    return span(f"{float(amount):.1f}", help=f"Exactly {amount}, on average.", bold=bool(amount))


def _saves(odds: Odds) -> str:
    degrees = ", ".join(f"{percent(chance)} {word.replace('-', ' ')}" for word, chance in odds.outcomes.items())
    return "" if USED in odds.outcomes else _chance(1 - odds.lands, degrees)


def power_odds_html(power: Power, found: Sequence[Odds], names: Mapping[Id, str], warned: Mapping[Id, str]) -> str:
    """`warned` has a word for each target that the GM may not have meant."""
    colours, columns = theme.colours(), {}
    found = by_kind(found, lambda odds: names[odds.target])
    if power.save:
        columns["saves"] = [_saves(odds) for odds in found]
    if power.damage:
        columns["damage"] = [_amount(odds.expected_damage) for odds in found]
    if any(odds.healing for odds in found):
        columns["gains"] = [_amount(odds.expected_healing) for odds in found]
    if any(odds.drop for odds in found):
        columns["drops"] = [_chance(odds.drop) for odds in found]

    def line(first: str, cells: Sequence[str]) -> str:
        figures = "".join(f"<td {UNBROKEN} align='right'>&nbsp;&nbsp;&nbsp;{cell}</td>" for cell in cells)
        return f"<tr><td {UNBROKEN} width='100%'>{first}</td>{figures}</tr>"

    rows = [line("", [span(title, colours.muted, small=True) for title in columns])] if columns else []
    for index, odds in enumerate(found):
        warning = span(f" {warned[odds.target]}", colours.warning, small=True) if odds.target in warned else ""
        rows.append(line(span(brief(names[odds.target], 24)) + warning, [cells[index] for cells in columns.values()]))
    return f"<table width='100%' cellspacing='0' cellpadding='1'>{''.join(rows)}</table>" if found else ""
