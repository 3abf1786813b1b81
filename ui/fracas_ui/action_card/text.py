"""Explanations, odds and results as formatted text."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from fracas.analysis.odds import Odds
from fracas.core.command import Explanation
from fracas.core.game import AnyGame
from fracas.dice.notation import parse
from fracas.dice.roller import Modifier, bonus, signed
from fracas.ids import Id
from fracas.narration.log_text import Detail, LogLine, RollLine
from fracas.narration.wording import explain, percent, words
from fracas_ui.models.log import outcome_colour
from fracas_ui.platform import theme
from fracas_ui.widgets.rich import RichText, span

MOST_DICE_DRAWN = 8
UNBROKEN = "style='white-space:nowrap'"


def _whole(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def modifiers_html(game: AnyGame, modifiers: Iterable[Modifier], *, sources: bool = False) -> str:
    colours, parts = theme.colours(), []
    for modifier in modifiers:
        term = game.handbook.terms.get(modifier.label)
        help = explain(game, modifier.label) or "The GM's own condition."
        help += " It does not count: a stronger one of its kind does." * modifier.struck
        value = span(
            signed(modifier.value),
            colours.good if modifier.value > 0 else colours.danger,
            help=help,
            bold=True,
            struck=modifier.struck,
        )
        name = span(_whole(f" {modifier.label}"), help=help, struck=modifier.struck)
        source = (
            span(f" ({term.source})", colours.muted, help=help, small=True)
            if sources and term and modifier.label != "GM"
            else ""
        )
        parts.append(value + name + source)
    return ("<br>" if sources else "&nbsp; ").join(parts)


def explanation_html(game: AnyGame, explanation: Explanation) -> str:
    colours, rows = theme.colours(), []
    for each in explanation.sums:
        added = bonus(each.modifiers)
        total = (
            str(int(each.base) + added)
            if each.base.isdecimal()
            else f"{each.base} {signed(added)}"
            if added
            else each.base
        )
        base = f"{span(each.base, bold=True)} base<br>" if each.base.isdecimal() and each.modifiers else ""
        rows.append(
            f"<tr><td {UNBROKEN}>{span(each.title, colours.muted)}&nbsp;&nbsp;</td>"
            f"<td {UNBROKEN}>{span(total, bold=True)}&nbsp;&nbsp;</td>"
            f"<td width='100%'>{base}{modifiers_html(game, each.modifiers, sources=True)}</td></tr>"
        )
    notes = " · ".join(
        span(note, colours.muted, help=explain(game, note.rpartition(": ")[2])) for note in explanation.notes
    )
    warnings = "".join(f"<div>{span(warning, colours.warning, bold=True)}</div>" for warning in explanation.warnings)
    return (
        (f"<table cellspacing='0' cellpadding='1'>{''.join(rows)}</table>" if rows else "")
        + (f"<div>{notes}</div>" if notes else "")
        + warnings
    )


def _chance(chance: Fraction, what: str, colour: str = "", help: str = "") -> str:
    exact = f"Exactly {chance}. {help}".strip()
    return span(percent(chance), colour, help=exact, bold=not colour) + span(_whole(f" {what}"), colour, help=exact)


def odds_html(game: AnyGame, found: Sequence[Odds], names: dict[Id, str]) -> str:
    muted, lines = theme.colours().muted, []
    for odds in found:
        parts = [_chance(odds.lands, "to land")]
        if odds.expected_damage:
            help = f"Exactly {odds.expected_damage}, misses included."
            parts.append(
                span(f"{float(odds.expected_damage):.1f}", bold=True, help=help)
                + span(_whole(" damage expected"), help=help)
            )
        if odds.drop:
            parts.append(_chance(odds.drop, "to drop"))
        lines.append((f"{span(names[odds.target])}: " if len(found) > 1 else "") + " · ".join(parts))
        if len(found) == 1:
            ranks = {str(word): rank for rank, word in enumerate(game.outcomes)}
            outcomes = sorted(odds.outcomes.items(), key=lambda pair: ranks.get(pair[0], 0))
            details = (
                _chance(chance, word.replace("-", " "), muted, explain(game, word))
                for word, chance in (*outcomes, *odds.effects.items())
            )
            lines.append(" · ".join(details))
    return "".join(f"<div>{line}</div>" for line in lines)


def _dice_html(view: RichText, rolled: RollLine, critical: bool) -> str:
    dice = parse(rolled.dice)
    if not 0 < len(rolled.faces) <= MOST_DICE_DRAWN:
        return span(", ".join(map(str, rolled.faces)) or str(rolled.natural), bold=True)
    drawn, faces = [], list(rolled.faces)
    for pool in dice.pools:
        own, faces = faces[: pool.count], faces[pool.count :]
        kept = sorted(range(len(own)), key=own.__getitem__, reverse=pool.keep > 0)[: pool.kept]
        drawn += [view.die(pool.sides, face, index in kept, critical) for index, face in enumerate(own)]
    return "".join(drawn)


def lines_html(game: AnyGame, view: RichText, lines: Iterable[Detail], critical: bool = False) -> str:
    """A 20 or a 1 is coloured only where the outcome was `critical`: in some games it is nothing special."""
    muted, rows = theme.colours().muted, []
    for line in lines:
        if isinstance(line, str):
            rows.append(f"<tr><td colspan='3'>{span(line)}</td></tr>")
            continue
        title = span(f"{line.label} · {line.dice}{' · real dice' * line.real}", muted)
        modifiers = f"<br>{modifiers_html(game, line.modifiers)}" if line.modifiers else ""
        total = span(str(line.total).replace("-", "−"), bold=True)
        wrap = UNBROKEN if len(line.faces) <= MOST_DICE_DRAWN else "width='40%'"
        rows.append(
            f"<tr><td {wrap} valign='middle'>{_dice_html(view, line, critical)}&nbsp;</td>"
            f"<td width='100%' valign='middle'>{title}{modifiers}</td>"
            f"<td {UNBROKEN} valign='middle' align='right'><big>{total}</big></td></tr>"
        )
    return f"<table width='100%' cellspacing='0' cellpadding='2'>{''.join(rows)}</table>" if rows else ""


def told_html(game: AnyGame, view: RichText, told: LogLine) -> str:
    colours, tone, help = theme.colours(), outcome_colour(game, told.outcome), explain(game, told.effect)
    effect = f"<div>{span(f'{words(told.effect)}: {help}', colours.muted)}</div>" if help else ""
    health = "".join(f"<div>&nbsp;{span(text, bold=True)}</div>" for text in told.hp)
    summary = span(told.summary, tone, bold=True, help=explain(game, told.outcome))
    head = f"<div style='margin-bottom:4px'><big>{summary}</big></div>"
    return head + lines_html(game, view, told.lines, tone in (colours.good, colours.danger)) + health + effect
