"""The words for the events that all games share."""

from fracas.core import events as e
from fracas.core.schema import Field, fields
from fracas.ids import Id
from fracas.narration.names import Names
from fracas.narration.sentences.base import damage_line, plain, reacting, remarks, say, verb
from fracas.narration.wording import duration_text, modifier_text

MOST_NAMED = 4
"""A sentence counts more than these, and their names go in a line below."""


def roll_call(ids: tuple[Id, ...], names: Names, count: str = "{}") -> str:
    return names.listed(ids) if len(ids) <= MOST_NAMED else count.format(len(ids))


def long_list(ids: tuple[Id, ...], names: Names) -> list[str]:
    return [names.listed(ids)] if len(ids) > MOST_NAMED else []


@say.register
def _turns(event: e.TurnEnded | e.TurnSkipped | e.RoundEnded | e.Won, names: Names) -> str:
    match event:
        case e.TurnEnded():
            return f"{names(event.by)} ends the turn"
        case e.TurnSkipped():
            return f"{names.whose(event.of)} turn is skipped"
        case e.RoundEnded():
            return f"Round {event.round} ends"
        case e.Won():
            return f"Victory to {event.side}"


@say.register
def _attacked(event: e.Attacked, names: Names) -> str:
    blows = (
        f"{verb(blow.outcome)} {names(blow.target)}{'' if blow.damage is None else f' for {blow.damage}'}"
        for blow in event.blows
    )
    attacker = f"{names.whose(event.by)} blast" if event.blast else names(event.by)
    return f"{attacker} {', '.join(blows)}{reacting(event.reaction)}"


@say.register
def _health(event: e.DamageSum | e.Damaged | e.Healed | e.Fell | e.Revived, names: Names) -> str:
    match event:
        case e.DamageSum():
            return damage_line(" ".join(map(str, (event.dice, *event.modifiers))), event.total)
        case e.Damaged():
            whom = f"{'the Wounds of ' if event.wounds else ''}{roll_call(event.targets, names, 'each of {}')}"
            return f"{event.amount} {event.damage_type + ' ' if event.damage_type else ''}damage to {whom}"
        case e.Healed():
            whom = f"{'the Wounds of ' if event.wounds else ''}{roll_call(event.targets, names, 'each of {}')}"
            regained = event.amount * len(event.targets) - sum(each.amount for each in event.surplus)
            really = f": {regained or 'nothing'} regained{' in all' * bool(regained and event.targets[1:])}"
            return f"{event.amount} healing to {whom}{really if event.surplus else ''}"
        case e.Fell():
            return f"{names(event.who)} is {names.after.fighter_type.down}"
        case e.Revived():
            return f"{names(event.who)} is back in the fight"


@say.register
def _conditions(event: e.ConditionGained | e.ConditionEnded | e.Lasts, names: Names) -> str:
    match event:
        case e.ConditionGained():
            return f"{names(event.target)} {'gains' if event.own else 'is'} {event.name}"
        case e.ConditionEnded():
            return f"{names(event.target)} {'loses' if event.own else 'is no longer'} {event.name}"
        case e.Lasts():
            return f"It lasts {duration_text(names.after, event)}"


@say.register
def _posture(event: e.Retrieved | e.Dropped | e.StoodUp, names: Names) -> str:
    match event:
        case e.Retrieved():
            return f"{names(event.by)} retrieves the {event.weapon}"
        case e.Dropped():
            return f"{names(event.by)} drops the {event.weapon}"
        case e.StoodUp():
            return f"{names(event.by)} stands up"


@say.register
def _gm(event: e.Noted | e.DiceRolled | e.SettingsChanged | e.Overridden | e.Text, names: Names) -> str:
    match event:
        case e.Noted():
            return f"{'Private note' if event.secret else 'Note'}: {event.text}"
        case e.DiceRolled():
            return f"Rolled {event.dice}: {event.total}"
        case e.SettingsChanged():
            changed = [
                f"{_title(field)}: {_setting_text(getattr(holder, field.attribute))}"
                for holder in (names.after, names.after.rulings)
                for key, field in fields(type(holder)).items()
                if key in event.keys
            ]
            return "; ".join(changed) or "The settings stay as they are"
        case e.Overridden():
            return f"Overridden: {event.reason}"
        case e.Text():
            return event.text


@say.register
def _roster(event: e.Joined | e.Left | e.Edited | e.DiceAssigned | e.WeaponDefined, names: Names) -> str:
    match event:
        case e.Joined() if not any(map(names.after.find, event.who)):
            return f"{roll_call(event.who, names)} {'waits' if len(event.who) == 1 else 'wait'} in reserve"
        case e.Joined():
            return f"{roll_call(event.who, names)} {'joins' if len(event.who) == 1 else 'join'} the fight"
        case e.Left():
            return f"{names(event.who)} leaves the fight"
        case e.Edited(keys=("initiative",)) if (value := names.after.initiative_of(event.who)) is not None:
            return f"{names(event.who)} has initiative {value}"
        case e.Edited() if "autoplay" in event.keys and {*event.keys} <= {"autoplay", "real_dice"}:
            left = any(each.autoplay for each in names.after.everyone if each.id == event.who)
            return f"{names(event.who)} is {'left to' if left else 'taken back from'} the app"
        case e.Edited(keys=("reserve",)) if not names.after.find(event.who):
            return f"{names(event.who)} waits in reserve"
        case e.Edited():
            known = fields(names.after.fighter_type)
            titles = [_title(known[key]) if key in known else key.capitalize() for key in event.keys]
            return f"{Names(names.after, names.before)(event.who)} edited: {', '.join(titles) or 'no change'}"
        case e.DiceAssigned(everyone=True):
            return "Everyone rolls real dice" if event.real else "The app rolls for everyone"
        case e.DiceAssigned():
            who, rolls = roll_call(event.who, names), "rolls" if len(event.who) == 1 else "roll"
            return f"{who} {rolls} real dice" if event.real else f"The app rolls for {who}"
        case e.WeaponDefined():
            return f"{event.weapon} {'is added to the armoury' if event.new else 'has new figures'}"


@say.register
def _order(event: e.Reordered | e.InitiativeRolled, names: Names) -> str:
    return "The turn order is changed" if isinstance(event, e.Reordered) else "Initiative is rolled"


@say.register
def _timing(event: e.Delayed | e.TurnGiven | e.Entered | e.PartyArrived | e.InitiativeRolledFor, names: Names) -> str:
    match event:
        case e.Delayed():
            return f"{names(event.by)} delays until after {names(event.after)}"
        case e.TurnGiven():
            return f"The turn is given to {names(event.to)}"
        case e.Entered():
            return f"{roll_call(event.who, names)} {'enters' if len(event.who) == 1 else 'enter'} the fight"
        case e.PartyArrived():
            return f"The party arrives: {roll_call(event.who, names, '{} of them')}"
        case e.InitiativeRolledFor():
            return f"Initiative is rolled for {roll_call(event.who, names, '{} of them') or 'nobody'}"


@remarks.register
def _roll_call_below(event: e.Joined | e.Entered | e.PartyArrived | e.InitiativeRolledFor, names: Names) -> list[str]:
    return long_list(event.who, names)


@remarks.register
def _named_below(event: e.Damaged | e.Healed | e.DiceAssigned | e.Reordered, names: Names) -> list[str]:
    match event:
        case e.Damaged() | e.Healed():
            return long_list(event.targets, names)
        case e.DiceAssigned():
            return [] if event.everyone else long_list(event.who, names)
        case e.Reordered():
            return [names.listed(event.order)]


@remarks.register
def _effects(event: e.ConditionGained, names: Names) -> list[str]:
    return [f"{event.name}: {effects}."] if (effects := modifier_text(event)) else []


@remarks.register
def _edits(event: e.Edited, names: Names) -> list[str]:
    old, new = names.before.listed(event.who), names.after.listed(event.who)
    return [
        f"{field.title}: {_value_text(getattr(old, field.attribute))} → {_value_text(getattr(new, field.attribute))}"
        for key, field in fields(names.after.fighter_type).items()
        if old and new and key in event.keys and field.title
    ]


def _title(field: Field) -> str:
    return field.title or field.key.replace("_", " ").capitalize()


def _setting_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return _value_text(value)
    return str(value).replace("-", "−") if isinstance(value, int) else plain(str(value))


def _value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(map(str, value)) if isinstance(value, tuple) else str(value)) or "none"
