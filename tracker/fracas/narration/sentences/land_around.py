"""The words for what happens in The Land Around."""

from fracas.core.outcomes import HIT
from fracas.games.land_around import events as e
from fracas.games.land_around.detriment import LASTING
from fracas.narration.names import Names
from fracas.narration.sentences.base import ROLL_LABELS, plain, say

ROLL_LABELS.update({"to-hit": ("{by} attacks", " to-Hit {goal}"), "severity": ("Severity", "")})
_EFFECTS = {effect: f"is {condition}" for effect, condition in LASTING.items()} | {
    "cutting": f"is {LASTING['cutting']}: −5 to attacks and saves, −1 to skills",
    "counter-attack": "receives one more attack at once",
    "knockback": "is knocked back 5 inches",
    "prick": "goes last in the order",
    "unbalance": "is unbalanced to the end of its next turn",
}


@say.register
def _struck(event: e.Struck, names: Names) -> str:
    by, target = names(event.by), names(event.target)

    def words(stroke: e.Stroke) -> str:
        if stroke.outcome == e.DETRIMENT:
            return f"{names.whose(event.by)} Detriment on {target}: {stroke.words or plain(stroke.effect)}"
        return f"{by} hits {target} for {stroke.damage}" if stroke.outcome == HIT else f"{by} misses {target}"

    return "; then ".join(map(words, event.strokes))


@say.register
def _effects(event: e.Provoked | e.EffectTaken | e.ArmorLost | e.Bled, names: Names) -> str:
    match event:
        case e.Provoked():
            return f"Detriment: {event.severity} {event.detriment}"
        case e.EffectTaken(wasted=True):
            lack = "holds nothing to drop" if event.effect == "disarm" else "has no armor or shield to lose"
            return f"{names(event.target)} {lack}"
        case e.EffectTaken(effect="dismount"):
            return f"{names(event.target)} falls from the saddle for {event.damage}, and is prone"
        case e.EffectTaken():
            defeated = "is defeated: dead or subdued, as the referee words it"
            return f"{names(event.target)} {_EFFECTS.get(event.effect, defeated)}"
        case e.ArmorLost():
            state = "damaged" if event.left is None else f"down to {event.left}" if event.left else "broken"
            return f"{names.whose(event.target)} {event.part} is {state}"
        case e.Bled():
            return f"{names(event.who)} bleeds for {event.damage}"
