"""The words for what happens in Ludicrous Ludo."""

from fracas.core.outcomes import CRITICAL_HIT, CRITICAL_MISS, MISS
from fracas.games.ludo import events as e
from fracas.games.ludo.board import place_name
from fracas.games.ludo.contest import GRAZE, MISFIRE
from fracas.grammar import ordinal
from fracas.narration.names import Names
from fracas.narration.sentences.base import ROLL_LABELS, VERBS, damage_line, reacting, say, verb

VERBS.update({GRAZE: "grazes", MISFIRE: "misfires at"})
ROLL_LABELS.update(
    {
        "draw": ("Random weapon", ""),
        "move": ("Movement", ""),
        "speed-save": ("{whose} Speed save", " against {goal}"),
        "punches": ("{by} punches", ""),
        "defends": ("{by} defends", ""),
        "fumble": ("{by} hurts itself", ""),
        "unreliable": ("Unreliable", " ({goal})"),
        "stun": ("Stun", ""),
        "resists": ("{by} resists", ""),
        "returns": ("The {subject} returns on 2 to 6", ""),
    }
)
_COSTS = {"action": "", "bonus": "as a bonus attack", "reaction": "as a reaction"}


@say.register
def _fired(event: e.Fired, names: Names) -> str:
    attacker = f"{names.whose(event.by)} throw" if event.mode == "thrown" else names(event.by)
    text = f"{attacker} {verb(MISS if event.bystander else event.outcome)} {names(event.target)}"
    if event.bystander:
        text += f" and {verb(event.outcome)} {names(event.bystander)}"
    if event.outcome == CRITICAL_MISS:
        text += f" and {'costs it' if event.mode == 'thrown' else 'takes'} {event.damage}"
    elif event.damage:
        text += f" for {event.damage}{', stunning it' if event.stunned else ''}"
    manner = " ".join(filter(None, ("in a double shot" if event.double else "", _COSTS[event.cost])))
    return f"{text}, {manner}" if manner else text


@say.register
def _punched(event: e.Punched, names: Names) -> str:
    if event.outcome == MISS:
        return f"{names.whose(event.by)} punch misses {names(event.target)}{reacting(event.reaction)}"
    punches = "critically punches" if event.outcome == CRITICAL_HIT else "punches"
    return f"{names(event.by)} {punches} {names(event.target)} for {event.damage}{reacting(event.reaction)}"


@say.register
def _damage(event: e.ShotDamage | e.PunchDamage, names: Names) -> str:
    added = "".join(f" {each}" for each in event.modifiers)
    if isinstance(event, e.PunchDamage):
        return damage_line(f"{event.dice}{added}{', doubled' if event.doubled else ''}", event.total)
    dice = f"{event.dice} × 2 critical" if event.outcome == CRITICAL_HIT else event.dice
    line = damage_line(f"{dice}{added}{', halved by the graze' if event.outcome == GRAZE else ''}", event.total)
    return f"{line} (the least that lands)" if event.least else line


@say.register
def _shot(event: e.FlewOn | e.DiceDoubled | e.StunContested | e.AnnustarRose, names: Names) -> str:
    match event:
        case e.FlewOn():
            return f"The shot flies on to {names(event.target)}"
        case e.DiceDoubled():
            return "A critical hit: the damage dice count double"
        case e.StunContested():
            return f"{names(event.target)} is {'stunned' if event.stunned else 'not stunned'}"
        case e.AnnustarRose():
            limit = ", its limit" if event.at_limit else ""
            return f"Unstable ({event.unstable}): the Annustar stands at {event.level}{limit}"


@say.register
def _natural(event: e.NaturalDecided, names: Names) -> str:
    natural = f"{names.whose(event.by)} natural {event.die} decides"
    return f"The totals tie, but {natural}" if event.tied else f"{natural}, whatever the totals"


@say.register
def _arming(event: e.HandedBack | e.WeaponsDrawn | e.Armed | e.SupplyCalled, names: Names) -> str:
    match event:
        case e.HandedBack():
            return f"{names(event.party)} is handed back its {event.weapon}"
        case e.WeaponsDrawn():
            return f"Weapons are drawn for {names.listed(event.parties)}"
        case e.Armed():
            return f"{names(event.party)} draws the {' and the '.join(event.weapons)}"
        case e.SupplyCalled():
            return f"Supply for {names.listed(event.parties)}"


@say.register
def _race(event: e.TriesAgain | e.SpeedSaved | e.Finished, names: Names) -> str:
    match event:
        case e.TriesAgain():
            return f"It has {event.left} more {'try' if event.left == 1 else 'tries'}"
        case e.SpeedSaved():
            return f"{names(event.party)} {'moves again' if event.passed else 'has run out of speed'}"
        case e.Finished():
            return f"{names(event.party)} {finishing(event, names)}"


def finishing(event: e.Finished, names: Names) -> str:
    """Such as “finishes second”."""
    standings, side = names.after.standings(), names.side(event.party)
    if side not in standings:
        return "has finished, and waits for the team"
    place = ordinal(standings.index(side) + 1)
    return f"finishes {place}" if side == names(event.party) else f"has finished, taking {place} place for {side}"


@say.register
def _weapons(event: e.AmmoLeft | e.WeaponLost | e.WeaponLanded | e.PickedUp, names: Names) -> str:
    match event:
        case e.AmmoLeft():
            return f"{event.ammo_type} left in the {event.weapon}: {event.left}"
        case e.WeaponLost():
            return f"The {event.weapon} is lost"
        case e.WeaponLanded():
            return f"The {event.weapon} lies on space {event.space}"
        case e.PickedUp():
            return f"{names(event.party)} picks up its {event.weapon}"


@say.register
def _supplies(event: e.Looted | e.Supplied | e.Recovered, names: Names) -> str:
    match event:
        case e.Looted():
            ammo = f"{event.ammo} {event.ammo_type or 'ammunition'}"
            haul = f"the {event.weapon}{f' and {ammo}' if event.ammo else ''}" if event.weapon else ammo
            return f"{names(event.by)} loots {haul} from {names(event.target)}"
        case e.Supplied():
            return f"Supply: {names.whose(event.party)} {event.weapon} gains {event.gain}"
        case e.Recovered():
            return f"{names(event.party)} recovers 1 HP as its turn starts"


@say.register
def _movement(event: e.Faced | e.RolledToMove | e.Moved | e.EarnedMove | e.Placed, names: Names) -> str:
    match event:
        case e.Faced():
            return f"{names(event.piece)} faces {event.facing}"
        case e.RolledToMove():
            return f"{names(event.party)} rolls {event.roll}{', and no piece moves' if event.wasted else ' to move'}"
        case e.Moved():
            captures = f" and captures {names.listed(event.captured)}" if event.captured else ""
            goes = "comes home" if event.space == "home" else f"moves to {place_name(event.space)}"
            return f"{names(event.piece)} {goes}{captures}"
        case e.EarnedMove():
            return "A 6 earns another move"
        case e.Placed():
            facing = f", facing {event.facing}" if event.facing else ""
            return f"{names(event.piece)} is placed at {place_name(event.space)}{facing}"
