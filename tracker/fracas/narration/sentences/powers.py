"""The words for powers, ongoing effects, rests and markers."""

from fracas.core import power_events as e
from fracas.core.fighter import NORMAL
from fracas.core.outcomes import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Outcome
from fracas.grammar import with_and
from fracas.narration.names import Names, by_kind
from fracas.narration.sentences.base import ROLL_LABELS, reacting, remarks, say
from fracas.narration.sentences.shared import MOST_NAMED, long_list, roll_call

ROLL_LABELS.update(
    {
        "heal": ("Healing", ""),
        "temp": ("Temporary hit points", ""),
        "save": ("{whose} {words} save", " against DC {goal}"),
        "ongoing": ("{words} on {by}", ""),
        "rest": ("{by} rests", ""),
    }
)
SAVES: dict[Outcome | None, str] = {
    CRITICAL_SUCCESS: "saves critically",
    SUCCESS: "saves",
    FAILURE: "fails",
    CRITICAL_FAILURE: "fails critically",
}


def _really(healing: int, surplus: int) -> str:
    return f"{healing - surplus} of {healing}" if surplus else str(healing)


def _damage(amount: int, damage_type: str) -> str:
    return f"{amount} {damage_type if damage_type not in ('', NORMAL) else 'damage'}"


def touch_text(touch: e.Touch, damage_type: str = "") -> str:
    """What befell one target, without its name."""
    parts = [SAVES[touch.degree]] if touch.degree in SAVES else []
    if touch.damage is not None:
        parts.append(f"takes {_damage(touch.damage, damage_type)}" if touch.damage else "takes no damage")
    if touch.healed is not None:
        parts.append(f"is healed for {_really(touch.healed, touch.surplus)}")
    if touch.temp is not None:
        parts.append(f"gains {touch.temp} temporary hit points")
    if touch.condition:
        parts.append(f"gains {touch.condition}")
    return with_and(parts)


def _in_short(touches: tuple[e.Touch, ...], damage_type: str) -> str:
    """What befell several targets."""
    texts = {touch_text(touch, damage_type) for touch in touches}
    if len(texts) == 1:
        return f"each {text}" if (text := texts.pop()) else ""
    saved = sum(touch.degree in (SUCCESS, CRITICAL_SUCCESS) for touch in touches)
    parts = [f"{saved} save" if saved > 1 else f"{'one' if saved else 'none'} saves"] if touches[0].degree else []
    if touches[0].damage is not None:
        least, most = (pick(touch.damage or 0 for touch in touches) for pick in (min, max))
        parts.append(f"{f'{least} to ' if least < most else ''}{_damage(most, damage_type)} each")
    if touches[0].healed is not None:
        parts.append(f"{sum((touch.healed or 0) - touch.surplus for touch in touches)} healing in all")
    return ", ".join(parts)


def power_on_a_crowd(event: e.Used) -> str:
    """How one would say at the table that many saved and took damage, each in its own measure; or else nothing."""
    touches, amounts = event.touches, [touch.damage or 0 for touch in event.touches]
    if not (touches[2:] and touches[0].degree and touches[0].healed is None and min(amounts) < max(amounts)):
        return ""
    saved = sum(touch.degree in (SUCCESS, CRITICAL_SUCCESS) for touch in touches)
    saves = {0: "none saves", 1: "one saves", len(touches): "all save"}.get(saved, f"{saved} of them save")
    harm = f"{min(amounts)} to {_damage(max(amounts), event.damage_type)}"
    return f"{event.power} on {len(touches)} targets{reacting(event.reaction)} for {harm}: {saves}"


def power_at_work(event: e.Used, names: Names, most_named: int = MOST_NAMED) -> str:
    """The power's name and what it did, without its user."""
    touches, reacts = event.touches, reacting(event.reaction)
    text = touch_text(touches[0], event.damage_type) if len(touches) == 1 else ""
    if not touches:
        return f"{event.power}{reacts}"
    if text:
        return f"{event.power}{reacts}: {names(touches[0].target)} {text}"
    targets, text = tuple([touch.target for touch in touches]), _in_short(touches, event.damage_type)
    who = names.listed(tuple(by_kind(targets, names))) if len(targets) <= most_named else f"{len(targets)} targets"
    return f"{event.power} on {who}{reacts}{f': {text}' if text else ''}"


@say.register
def _used(event: e.Used, names: Names) -> str:
    joint = " uses" if event.touches else "" if event.power == e.IDLING else ":"
    user = f"{names(event.by)}{joint} " if event.by else ""
    return user + power_at_work(event, names)


@remarks.register
def _each_target(event: e.Used, names: Names) -> list[str]:
    touches = by_kind(event.touches, lambda touch: names(touch.target))
    texts = [touch_text(touch, event.damage_type) for touch in touches]
    if len(set(texts)) < 2:
        return [names.listed(tuple([each.target for each in touches]))] if len(texts) > MOST_NAMED else []
    return [f"{names(touch.target)} {text}." for touch, text in zip(touches, texts, strict=True) if text]


@say.register
def _health(event: e.Ongoing | e.Resisted | e.Absorbed | e.TempGranted, names: Names) -> str:
    match event:
        case e.Ongoing(regained=True):
            return f"{event.condition} heals {names(event.who)} for {_really(event.amount, event.surplus)}"
        case e.Ongoing():
            return f"{event.condition} deals {event.amount} damage to {names(event.who)}"
        case e.Resisted():
            how = "is immune to" if event.immune else "resists" if event.after < event.before else "is vulnerable to"
            return f"{names(event.who)} {how} {event.damage_type} damage: {event.before} becomes {event.after}"
        case e.Absorbed():
            return f"{names.whose(event.who)} temporary HP take {event.amount}, which leaves {event.left or 'none'}"
        case e.TempGranted():
            amount = "Temporary" if event.amount is None else f"{event.amount} temporary"
            return f"{amount} hit points to {roll_call(event.targets, names, 'each of {}')}"


@say.register
def _upkeep(event: e.UsesLeft | e.Rested | e.PowerDefined, names: Names) -> str:
    match event:
        case e.UsesLeft():
            return f"{event.power} has {event.left or 'no'} {'use' if event.left == 1 else 'uses'} left"
        case e.Rested():
            takes = "takes" if len(event.who) == 1 else "take"
            return f"{roll_call(event.who, names)} {takes} a {'long' if event.long else 'short'} rest"
        case e.PowerDefined():
            return f"{event.power} {'is added to the powers' if event.new else 'has new figures'}"


@remarks.register
def _named_below(event: e.Rested | e.TempGranted, names: Names) -> list[str]:
    return long_list(event.who if isinstance(event, e.Rested) else event.targets, names)


@say.register
def _markers(event: e.Marked | e.Unmarked | e.Sprung, names: Names) -> str:
    match event:
        case e.Marked():
            return f"{'Hidden marker' if event.secret else 'Marker'} placed: {event.marker}"
        case e.Unmarked():
            return f"Marker removed: {event.marker}"
        case e.Sprung():
            return f"{names(event.who)} {'reaches' if event.harmless else 'springs'} {event.marker}"
