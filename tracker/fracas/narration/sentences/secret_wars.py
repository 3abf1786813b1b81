"""The words for what happens in Secret Wars."""

from fracas.core.outcomes import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS
from fracas.games.secret_wars import events as e
from fracas.narration.names import Names
from fracas.narration.sentences.base import ROLL_LABELS, plain, reacting, remarks, say

ROLL_LABELS.update(
    {
        "conceal": ("Conceal", " against DC {goal}"),
        "concealment": ("Concealment", " ({goal} or more)"),
        "armor-class": ("{by} attacks {target}", ", AC {goal}"),
        "critical-dice": ("Critical dice", ""),
        "precision-dice": ("Precision dice", ""),
        "manoeuvre": ("{subject}", " against Defense {goal}"),
    }
)
_MANOEUVRES = {  # a success, a critical success, and what a critical failure leaves one
    "disarm": ("loosens {whose} grip", "disarms {target}", "flat-footed"),
    "grapple": ("grabs {target}", "restrains {target}", "prone"),
    "trip": ("trips {target}", "throws {target} down", "prone"),
}


@say.register
def _actions(event: e.Manoeuvred | e.Stabilized | e.Defended | e.Concealed | e.Checked, names: Names) -> str:
    by = names(event.by)
    match event:
        case e.Manoeuvred():
            degree = f": {plain(event.degree)}" if event.degree in (CRITICAL_SUCCESS, CRITICAL_FAILURE) else ""
            return f"{by} {manoeuvre(event, names)}{degree}{reacting(event.reaction)}"
        case e.Stabilized():
            return f"{by} stabilizes"
        case e.Defended():
            return f"{by} fights defensively{f', parrying with the {event.parrying}' if event.parrying else ''}"
        case e.Concealed():
            return f"{by} tries to conceal the {event.weapon}: {plain(event.degree)}"
        case e.Checked():
            return f"{by}, {event.words or 'Check'} against DC {event.dc}: {plain(event.degree)}"


def manoeuvre(event: e.Manoeuvred, names: Names) -> str:
    """What came of it, after the name of whoever tried."""
    success, critical, backfire = _MANOEUVRES[event.manoeuvre]
    failure = f"fails to {event.manoeuvre} {{target}}"
    texts = {SUCCESS: success, CRITICAL_SUCCESS: critical, CRITICAL_FAILURE: f"{failure} and is left {backfire}"}
    return texts.get(event.degree, failure).format(target=names(event.target), whose=names.whose(event.target))


@say.register
def _escaped(event: e.Escaped, names: Names) -> str:
    return f"{names(event.by)} {struggle(event)}"


def struggle(event: e.Escaped) -> str:
    return "breaks free" if event.free else "fails to break free"


@say.register
def _effects(
    event: e.KnockedDown | e.WeaponThrown | e.GripLoosened | e.WeaponTaken | e.DroppedToRecover, names: Names
) -> str:
    match event:
        case e.KnockedDown():
            return f"Knockdown: {names(event.target)} is prone"
        case e.WeaponThrown():
            return f"The {event.weapon} must be retrieved"
        case e.GripLoosened():
            return f"{names(event.target)} has a loose grip"
        case e.WeaponTaken():
            return f"{names(event.by)} takes the {event.weapon}"
        case e.DroppedToRecover():
            return f"{names(event.by)} drops the {event.weapon}, which makes it a plain failure"


@remarks.register
def _to_spot(event: e.Concealed, names: Names) -> list[str]:
    return [f"The DC to spot it is {event.dc_to_spot}."]
