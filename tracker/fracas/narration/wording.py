"""Small pieces of text that several views share."""

import re
from collections.abc import Callable
from fractions import Fraction

from fracas.core.conditions import Condition
from fracas.core.events import ConditionGained, Lasts
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.dice.roller import signed
from fracas.errors import BadInputError, FracasError
from fracas.grammar import possessive
from fracas.narration.fight_view import ConditionView, FighterView


def words(value: object) -> str:
    """A stored word as it is shown: simple-melee is Simple melee."""
    text = str(value)
    return text[:1].upper() + text[1:].replace("-", " ")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def problem(error: FracasError) -> str:
    """An error without its key, for showing where the field is plain to see."""
    return sentence(error.problem if isinstance(error, BadInputError) else str(error))


def kept_of(dice: str) -> tuple[str, str]:
    """Dice as a player says them, and which of two counts: 2d20kl1 is 2d20 and “lower”."""
    found = re.fullmatch(r"(2d\d+)k([hl])1", dice)
    return (found[1], "higher" if found[2] == "h" else "lower") if found else (dice, "")


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{float(chance):.1%}" if 0 < chance < Fraction(1, 10) else f"{float(chance):.0%}"


def two_tracks(fighter: FighterView, fits: Callable[[str], bool]) -> str:
    """What is left of its Vitality and its Wounds, in the fullest words that fit."""
    spent = [] if fighter.hp else [f"Wounds {fighter.wounds}"]
    fuller = f"Vitality {fighter.hp} · Wounds {fighter.wounds}", *spent, f"Vit {fighter.hp} · Wd {fighter.wounds}"
    return next(filter(fits, fuller), f"{fighter.hp}V {fighter.wounds}W")


def explain(game: AnyGame, word: str) -> str:
    """What a trait, condition or modifier means, with the book's section or "our ruling"."""
    term = game.handbook.terms.get(word)
    return f"{term.text} ({term.source})" if term else ""


def modifier_text(condition: Condition | ConditionGained) -> str:
    """The figures of one of the GM's own conditions."""
    values = {"attack": condition.attack, "defense": condition.defense, "damage": condition.damage}
    parts = [f"{signed(value)} {what}" for what, value in (values | {"saves": condition.saves}).items() if value]
    if condition.ongoing:
        parts.append(f"{condition.ongoing} {condition.damage_type or 'damage'} each turn")
    if condition.regain:
        parts.append(f"regains {condition.regain} each turn")
    return ", ".join(parts)


def duration_text(fight: AnyFight, condition: Condition | Lasts) -> str:
    if not condition.ends:
        return "until removed"
    anchor = fight.find(condition.of)
    whose = possessive(anchor.name) if anchor else "a departed fighter's"
    if condition.turns > 1:
        return f"{condition.turns} more rounds, to the {condition.ends} of {whose} turn"
    return f"to the {condition.ends} of {whose} {'next ' if condition.turns else ''}turn"


def condition_name(condition: Condition | ConditionView) -> str:
    return condition.name if condition.own else words(condition.name)


def condition_effect(game: AnyGame, condition: Condition) -> str:
    if condition.own:
        return f"{sentence(modifier_text(condition) or 'no modifiers')} (the GM's own)"
    return explain(game, f"{condition.name} condition") or explain(game, condition.name)  # a trait may share its name


def condition_help(game: AnyGame, fight: AnyFight, condition: Condition) -> str:
    lasts = f"It lasts {duration_text(fight, condition)}."
    return f"{condition_name(condition)}: {condition_effect(game, condition)} {lasts}"
