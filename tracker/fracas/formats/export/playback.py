"""What `fracas play` prints: the log, and then what the file's steps did that no log holds."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from fracas.core.schema import Sheet
from fracas.formats.export import render
from fracas.formats.play import Played


def playback(played: Played) -> str:
    log, remarks = render([played.encounter], "txt"), list(_remarks(played))
    return "\n".join([log, "Steps to look at", "----------------", *remarks, ""]) if remarks else log


def _remarks(played: Played) -> Iterator[str]:
    after = ""  # the log has no step numbers, so the last deed shows the place
    for number, step in enumerate(played.steps, 1):
        if step["outcome"] == "refused":
            yield f"Step {number}{after} was refused: {step['message']}"
        elif step["outcome"] == "odds":
            yield f"Step {number}{after} asks for the odds:"
            for name, odds in step.get("targets", {"": step}).items():
                yield from [f"  Against {name}"] if name else []
                yield from (f"{'    ' if name else '  '}{line}" for line in _odds(odds))
        summary = " ".join(step.get("summary", "").split())
        if unused := step.get("unused_dice"):
            faces = "; ".join(f"{purpose} {', '.join(map(str, left))}" for purpose, left in unused.items())
            yield f"Step {number}{f' (“{summary}”)' if summary else ''} did not need these dice: {faces}."
        if step["outcome"] not in ("refused", "odds"):
            after = f" (after “{summary}”)" if summary else ""


def _odds(odds: Sheet) -> Iterator[str]:
    expected = sum(int(damage) * Fraction(chance) for damage, chance in odds["damage"].items())
    yield f"Outcome: {_chances(odds['outcomes'])}"
    yield f"Damage: {float(expected):.2f} on average, at most {max(map(int, odds['damage']))}"
    if odds["effects"]:
        yield f"Effects: {_chances(odds['effects'])}"
    yield f"Drops the target: {_percent(odds['drop'])}"


def _chances(chances: Mapping[str, str]) -> str:
    likeliest = sorted(chances, key=lambda name: -Fraction(chances[name]))
    return ", ".join(f"{name.replace('-', ' ')} {_percent(chances[name])}" for name in likeliest)


def _percent(fraction: str) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    chance = Fraction(fraction)
    if chance.denominator == 1:
        return f"{100 * chance}%"
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{float(chance):.1%}"
