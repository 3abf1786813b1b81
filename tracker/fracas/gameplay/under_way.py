"""What the players may know of a deed that is being aimed, and of the real dice that it is waiting for."""

from msgspec.structs import replace

from fracas.core.command import AnyDeed, Deed
from fracas.core.fight import AnyFight
from fracas.core.grid import Square
from fracas.core.power_events import Sprung
from fracas.core.skirmish import Skirmish
from fracas.core.use import Use
from fracas.dice.roller import Roll, bonus, signed
from fracas.dice.sources import Rolled
from fracas.gameplay.pending import PendingAction
from fracas.gameplay.proposal import odds_of, propose, refusal_of
from fracas.gameplay.routes import approach
from fracas.ids import Id, owner
from fracas.narration.audience import Audience
from fracas.narration.fight_view import keys_of
from fracas.narration.log_text import purpose_of, roll_line
from fracas.narration.map_view import MapView
from fracas.narration.names import Names
from fracas.narration.players_log import seen_events
from fracas.narration.projection import Aim, Projection
from fracas.narration.sentences import say
from fracas.narration.wording import kept_of, percent

_PURPOSES = {
    "resist": "to resist the stun",
    "misfire": "against a misfire",
    "return": "for the weapon to return",
    "move": "to move",
    "heal": "for healing",
    "regain": "for healing",
    "ongoing": "for ongoing damage",
    "temp": "for temporary HP",
    "roll": "for a check",
}


def aim_of(fight: AnyFight, deed: AnyDeed, audience: Audience) -> Aim | None:
    """It is worked out on the masked fight, so that nobody hidden shows in the figures.

    The players get the figures of their own weapons, and the chance only where they know the target's defences.
    """
    seen = audience.masked(fight)
    if isinstance(fight, Skirmish) and (square := _walks_up_to(fight, seen, deed)):
        fight = fight.put(fight.fighter(deed.by).put_on(square))
        seen = audience.masked(fight)
    area = _area(fight, seen, deed)
    parts = [each for each in (deed.spelt_out(fight) if area else deed).each_target() if seen.find(owner(each.target))]
    targets, own = [each.target for each in parts], owner(deed.by) in audience.own
    if not (seen.find(owner(deed.by)) and targets):
        return None
    names, keys = Names(seen, seen), keys_of(seen, audience)
    aim = Aim(
        by=names(deed.by),
        side=names.side(deed.by),
        targets=tuple(map(names, targets)),
        bodies=tuple([Id(keys[owner(each)] + each.removeprefix(owner(each))) for each in (deed.by, *targets)]),
        area=area if deed.weapon_name or own else (),
        weapon=deed.weapon_name or (_power_name(deed) if own else ""),
    )
    if not (deed.weapon_name and own) or len(parts) > 1:
        return aim
    (deed,) = parts
    proposal = propose(seen, deed)
    if proposal.refusal or not (proposal.explanation and proposal.explanation.sums):
        return aim
    attack = proposal.explanation.sums[0]
    added = bonus(attack.modifiers)
    found = odds_of(seen, deed) if audience.knows_defences(deed.target) else None
    chance = percent(found[0].lands) if isinstance(found, list) else ""
    dice, kept = kept_of(attack.base)
    return replace(aim, roll=f"{dice} {signed(added)}" if added else dice, kept=kept, chance=chance)


def _walks_up_to(fight: AnyFight, seen: AnyFight, deed: AnyDeed) -> Square | None:
    """Where a cone that falls short would start after the walk. Nobody hidden bends the way."""
    area = deed.area(fight)
    near = approach(seen, deed) if area and area.shape == "cone" and refusal_of(fight, deed) else None
    return near.route.way[-1] if near else None


def _area(fight: AnyFight, seen: AnyFight, deed: AnyDeed) -> tuple[Square, ...]:
    """One that is aimed at somebody hidden would point it out."""
    if not (isinstance(seen, Skirmish) and seen.map and (area := deed.area(fight))) or deed.each_target()[1:]:
        return ()
    by, target = seen.find(deed.by), seen.find(deed.target)
    aim = deed.square or (target.at if target else None)
    return area.squares(seen.map, by.at if by else None, aim) if aim else ()


def _power_name(deed: AnyDeed) -> str:
    """One that the GM improvises has words of the GM's own, which may hold a secret."""
    return deed.power if isinstance(deed, Use) and isinstance(deed.power, str) else ""


def waiting_for(pending: PendingAction, audience: Audience) -> Aim | None:
    command, question, seen = pending.commands[0], pending.question, audience.masked(pending.fight)
    if command.private:
        return None
    names = Names(seen, seen)
    thrower = seen.find(question.who) if isinstance(question, Roll) else None
    if isinstance(command, Deed) and command.by:
        aim = aim_of(pending.fight, command, audience)
    else:
        aim = Aim(by=thrower.name, side=thrower.team) if thrower else None
    if aim is None:
        return None
    events = seen_events(pending.lines, pending.fight, audience)
    aim = replace(
        aim,
        rolled=tuple([roll_line(each, names) for each in events if isinstance(each, Rolled)]),
        cause="; ".join(say(each, names) for each in events if isinstance(each, Sprung)),
    )
    if not (thrower and isinstance(question, Roll)):
        return aim
    if question.label.kind == "speed-save":
        aim = replace(aim, cause=f"Three 6s: {question.label.goal} or more to move again")
    call = "Roll" if isinstance(command, Deed) and thrower.id == owner(command.by) else f"{thrower.name}: roll"
    dice, kept = kept_of(str(question.dice))
    one_of_several = question.purpose == "attack" and aim.targets[1:] and names(question.label.target)
    purpose = f"against {one_of_several}" if one_of_several else _purpose(question, audience)
    asked = f"{call} {dice} {purpose}{f', keep the {kept}' if kept else ''}"
    return replace(aim, asked=asked, thrower=keys_of(seen, audience)[thrower.id])


def walked_up(shown: Projection, pending: PendingAction, audience: Audience) -> Projection:
    """Those who have walked within the unfinished step stand where they came to, so that a blow is drawn from there."""
    scene = shown.fight.scene
    if not (shown.aim and pending.records and isinstance(scene, MapView)):
        return shown
    seen = audience.masked(pending.fight)
    keys = keys_of(seen, audience)
    squares = {keys[each.id]: each.at for each in seen.fighters} if isinstance(seen, Skirmish) else {}
    tokens = tuple([replace(each, at=squares.get(each.fighter.id) or each.at) for each in scene.tokens])
    if tokens == scene.tokens:
        return shown
    return replace(shown, fight=replace(shown.fight, scene=replace(scene, tokens=tokens, lit=())))


def _purpose(roll: Roll, audience: Audience) -> str:
    """The name of a save is the GM's own word, which may hold a secret."""
    if roll.label.kind == "manoeuvre":
        return f"to {roll.label.subject.lower()}"
    if roll.purpose != "save":
        return _PURPOSES.get(roll.purpose, f"for {purpose_of(roll)}")
    name = "Speed" if roll.label.kind == "speed-save" else roll.label.words
    return f"for your {name} save" if name and not audience.net.catches(name) else "to save"
