"""Explanations, odds and results as formatted text."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from fracas.analysis.odds import Odds
from fracas.core.command import Explanation
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.core.power_events import Used
from fracas.dice.notation import parse
from fracas.dice.roller import Modifier, signed
from fracas.dice.sources import Rolled
from fracas.event import Event
from fracas.gameplay.option_list import total_text
from fracas.ids import Id
from fracas.narration.colours import legible
from fracas.narration.log_text import Detail, RollLine, log_line
from fracas.narration.move_text import why_no_move
from fracas.narration.phrases import tone_of, who_fell
from fracas.narration.turn_lines import summed_up
from fracas.narration.wording import explain, percent, sentence, words
from fracas.session.history import LogEntry
from fracas_ui.controller.encounter_context import EncounterContext
from fracas_ui.platform import theme
from fracas_ui.widgets.painting import tone_colour
from fracas_ui.widgets.plain import unbroken
from fracas_ui.widgets.rich import RichText, span

MOST_DICE_DRAWN = 8
UNBROKEN = "style='white-space:nowrap'"


def modifiers_html(game: AnyGame, modifiers: Iterable[Modifier], *, sources: bool = False) -> str:
    colours, parts = theme.colours(), []
    for modifier in modifiers:
        term = game.handbook.terms.get(modifier.label)
        help = explain(game, modifier.label) or "The GM's own condition."
        help += " It does not count: a stronger one of its kind does." * modifier.struck
        value = span(signed(modifier.value), help=help, bold=True, struck=modifier.struck)
        name = span(unbroken(f" {modifier.label}"), help=help, struck=modifier.struck)
        source = (
            span(unbroken(f" ({term.source})"), colours.muted, help=help, small=True)
            if sources and term and modifier.label != "GM"
            else ""
        )
        parts.append(value + name + source)
    return "&nbsp; ".join(parts)


def explanation_html(game: AnyGame, explanation: Explanation) -> str:
    colours, rows = theme.colours(), []
    for each in explanation.sums:
        total = total_text(each)
        base = f"{span(each.base, bold=True)}&nbsp;base&nbsp; " if each.base.isdecimal() and each.modifiers else ""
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
    return span(percent(chance), colour, help=exact, bold=not colour) + span(unbroken(f" {what}"), colour, help=exact)


def ranked_outcomes(game: AnyGame, odds: Odds) -> list[tuple[str, Fraction]]:
    """The best first."""
    ranks = {str(word): rank for rank, word in enumerate(game.outcomes)}
    return sorted(odds.outcomes.items(), key=lambda pair: ranks.get(pair[0], 0))


def odds_html(game: AnyGame, found: Sequence[Odds], names: dict[Id, str], friends: Sequence[Id]) -> str:
    muted, lines = theme.colours().muted, []
    for odds in found:
        parts = [_chance(odds.lands, "to land")]
        if odds.expected_damage:
            help = f"Exactly {odds.expected_damage}, misses included."
            parts.append(
                span(f"{float(odds.expected_damage):.1f}", bold=True, help=help)
                + span(unbroken(" damage expected"), help=help)
            )
        if odds.drop:
            parts.append(_chance(odds.drop, "to drop"))
        warning = span(" friend", theme.colours().warning, small=True) if odds.target in friends else ""
        lines.append((f"{span(names[odds.target])}{warning}: " if len(found) > 1 else "") + " · ".join(parts))
        if len(found) == 1:
            details = (
                _chance(chance, word.replace("-", " "), muted, explain(game, word))
                for word, chance in (*ranked_outcomes(game, odds), *odds.effects.items())
            )
            lines.append(f"<small>{' · '.join(details)}</small>")
    return "".join(f"<div>{line}</div>" for line in lines)


def _dice_html(view: RichText, rolled: RollLine, colour: str) -> str:
    dice = parse(rolled.dice)
    if not 0 < len(rolled.faces) <= MOST_DICE_DRAWN:
        return span(", ".join(map(str, rolled.faces)) or str(rolled.natural), bold=True)
    thrown = zip(dice.sides, rolled.faces, dice.counting(rolled.faces), strict=False)
    return "".join(view.die(sides, face, kept, colour) for sides, face, kept in thrown)


def lines_html(game: AnyGame, view: RichText, lines: Iterable[Detail], colours: Mapping[str, str]) -> str:
    """`colours` has the colour of each fighter's dice, by its name."""
    muted, rows = theme.colours().muted, []
    for line in lines:
        if isinstance(line, str):
            rows.append(f"<tr><td colspan='3'>{span(line)}</td></tr>")
            continue
        title = span(f"{line.label} · {line.dice}{' · real dice' * line.real}", muted)
        modifiers = f"<br>{modifiers_html(game, line.modifiers)}" if line.modifiers else ""
        total = span(str(line.total).replace("-", "−"), bold=True)
        dice = _dice_html(view, line, colours.get(line.who, theme.colours().accent))
        wrap = UNBROKEN if len(line.faces) <= MOST_DICE_DRAWN else "width='40%'"
        rows.append(
            f"<tr><td {wrap} valign='middle'>{dice}&nbsp;</td>"
            f"<td width='100%' valign='middle'>{title}{modifiers}</td>"
            f"<td {UNBROKEN} valign='middle' align='right'><big>{total}</big></td></tr>"
        )
    return f"<table width='100%' cellspacing='0' cellpadding='2'>{''.join(rows)}</table>" if rows else ""


def dice_colours(context: EncounterContext, fight: AnyFight, rolls: Iterable[Event]) -> dict[str, str]:
    throwers = (fight.find(each.who) for each in rolls if isinstance(each, Rolled))
    return {each.name: badge.colour for each in throwers if each and (badge := context.badge(each.id, fight))}


def entry_html(context: EncounterContext, view: RichText, entry: LogEntry) -> str:
    game, told, muted, tone = context.game, log_line(entry), theme.colours().muted, tone_of(entry)
    help = explain(game, told.effect)
    effect = f"<div>{span(f'{words(told.effect)}: {help}', muted)}</div>" if help else ""
    health = "".join(f"<div>&nbsp;{span(text, bold=True)}</div>" for text in told.hp)
    summary = span(told.summary, tone_colour(tone), bold=tone != "miss", help=explain(game, told.outcome))
    head = f"<div style='margin-bottom:4px'><big>{summary}</big></div>"
    head += "".join(f"<div>{span(reason)}</div>" for reason in why_no_move(entry))
    if isinstance(entry.event, Used) and (fell := who_fell(entry)):  # the saves of many would push it out of sight
        head += f"<div style='margin-bottom:4px'>{span(sentence(fell), tone_colour('fall'), bold=True)}</div>"
    return (
        head + lines_html(game, view, told.lines, dice_colours(context, entry.after, entry.details)) + health + effect
    )


def heading_html(text: str) -> str:
    return f"<big>{span(text, bold=True)}</big>"


def summary_html(context: EncounterContext, view: RichText, entries: Sequence[LogEntry], *, dice: bool) -> str:
    """Turns that the app played: a line for each kind of fighter and then, with `dice`, each entry that has any."""
    lines = (
        span(f"{line.name}: " if line.name else "", bold=True)
        + "; ".join(span(text, tone_colour(tone)) for text, tone in line.parts)
        for line in summed_up(entries)
    )
    summary = "".join(f"<div style='margin-bottom:4px'><big>{line}</big></div>" for line in lines)
    return summary + "".join(f"<hr>{entry_html(context, view, each)}" for each in entries if dice and each.rolls)


def victory_html(context: EncounterContext, winner: str, standings: Iterable[tuple[str, str]]) -> str:
    colours = theme.colours()
    badge = next(filter(None, (context.badge(each.id) for each in context.fight.order if each.team == winner)), None)
    rows = "".join(
        f"<tr><td>{span(f'{place}.', colours.muted)}&nbsp;&nbsp;{span(side, bold=place == 1)}</td>"
        f"<td {UNBROKEN} align='right'>{span(state, colours.muted)}</td></tr>"
        for place, (side, state) in enumerate(standings, 1)
    )
    title = span(f"Victory to {winner}", legible(badge.colour, colours.base) if badge else "", bold=True)
    return f"<div style='font-size:x-large'>{title}</div><table width='100%' cellpadding='2'>{rows}</table><hr>"
