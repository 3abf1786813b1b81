"""A check: d20 + ranks + ability + modifiers against a DC, in four degrees."""

from fracas.core.outcomes import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Outcome
from fracas.dice.formula import D20, Faces
from fracas.dice.roller import ANY_TOTAL, Label, Modifier, Modifiers, Roll, Roller, bonus, listed
from fracas.ids import Id

NATURALS = ((1, -10), (20, 30))


def degree(total: int, dc: int, margin: int) -> Outcome:
    """Ruling: a check is critical when it beats or misses the DC by the margin."""
    if total >= dc:
        return CRITICAL_SUCCESS if total >= dc + margin else SUCCESS
    return CRITICAL_FAILURE if total <= dc - margin else FAILURE


def check(roller: Roller, label: Label, who: Id, modifiers: Modifiers, dc: int, margin: int) -> Outcome:
    roll, added = Roll("attack", label, who, D20, modifiers, naturals=NATURALS, call=ANY_TOTAL), bonus(modifiers)

    def judge(faces: Faces) -> Outcome:
        return degree(roll.counted(faces[0]) + added + roller.own, dc, margin)

    return roller.read(roll, judge)


def circumstance(*pairs: tuple[str, int]) -> Modifiers:
    """Ruling: of circumstance modifiers only the best bonus and the worst penalty count."""
    modifiers = listed(*pairs)
    if len(modifiers) < 2:
        return modifiers
    best, worst = max(modifiers, key=lambda each: each.value), min(modifiers, key=lambda each: each.value)
    return tuple(
        Modifier(each.label, each.value, each is not (best if each.value > 0 else worst)) for each in modifiers
    )
