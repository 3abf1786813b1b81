"""When the simple tactic uses a power, in any game."""

from collections.abc import Generator, Iterator

from fracas.core.command import AnyCommand, prepare
from fracas.core.fight import AnyFight, S
from fracas.core.fighter import Combatant, Fighter
from fracas.core.grid import Span
from fracas.core.powers import Power
from fracas.core.tactic import MOST_ATTACKS, Wish, heft
from fracas.core.use import Use, Using
from fracas.dice.notation import parse
from fracas.ids import Id, owner

CAUGHT_WITHOUT_A_MAP = 2
"""How many a tactic takes a power's area to hold, where no map says."""


def ready_powers(fight: AnyFight, fighter: Fighter) -> list[Power]:
    """Those that it has a use of, and may use in its own turn."""
    powers = filter(None, map(fight.power, fighter.powers))
    return [each for each in powers if each.cost != "reaction" and fighter.uses_left(each) != 0]


def span_of(power: Power) -> Span:
    """How far from its user a power can get to somebody, on a map."""
    return Span(feet=power.size if power.area == "cone" else power.range)


def conscious_body(fighter: Fighter) -> Id:
    """The body through which a fighter is best reached by a power."""
    bodies = (*fighter.bodies_in_play(), *fighter.bodies())
    return next((each for each in bodies if not fighter.is_out(each)), bodies[0]).id


def use_on(by: Id, power: Power, targets: tuple[Id, ...]) -> Use:
    if len(targets) == 1:
        return Use(by=by, power=power.name, target=targets[0])
    return Use(by=by, power=power.name, targets=targets)


def use_powers(fight: S, weapon_heft: int, done: set[str]) -> Generator[Wish, S | None, S]:
    """Heal, or outdo the weapon, while the turn allows. A power that costs no action is used once, and is `done`."""
    for _ in range(MOST_ATTACKS):
        powers = [each for each in ready_powers(fight, fight.fighter(fight.turn)) if each.name not in done]
        for power, use in _wishes(fight, powers, weapon_heft):
            if (after := (yield Wish(use))) is not None:
                fight = after
                done |= set() if power.cost == "action" else {power.name}
                break
        else:
            break
    return fight


def _wishes(fight: AnyFight, powers: list[Power], weapon_heft: int) -> Iterator[tuple[Power, AnyCommand]]:
    user = fight.fighter(fight.turn)
    weakest_first = sorted(fight.fighters, key=lambda each: each.hp)
    friends = [each for each in weakest_first if each.team == user.team]
    enemies = [each for each in weakest_first if each.team != user.team and fight.worth_harming(each)]
    for power in powers if enemies else ():
        if power.heal and not power.harmful:
            for friend in friends:
                if _needs(friend, power):
                    yield from ((power, use) for use in _uses(user, power, [friend]))
    for power in sorted([each for each in powers if each.damage], key=lambda each: -heft(parse(each.damage))):
        mapped = isinstance(user, Combatant) and user.at
        width = 1 if mapped or power.area == "none" else CAUGHT_WITHOUT_A_MAP
        for index in range(len(enemies)):
            for use in _uses(user, power, enemies[index : index + width]):
                if _harm(fight, use, user) > (weapon_heft if power.cost == "action" else 0):
                    yield power, use


def _track(friend: Fighter, power: Power) -> tuple[int, int]:
    """What it has left and at most, on the track that a power heals. It lacks nothing if that cannot bring it back."""
    left, most = friend.wound_track if power.wounds and friend.wound_track[1] else (friend.hp, friend.max_hp)
    return most if friend.out and friend.healed(1, power.wounds).out else left, most


def _needs(friend: Fighter, power: Power) -> bool:
    left, most = _track(friend, power)
    return 2 * left <= most


def worth_healing(friend: Fighter, power: Power) -> float:
    """About what a power would restore; 0 if it has few uses, and is better kept until the friend is more hurt."""
    (left, most), healed = _track(friend, power), heft(parse(power.heal)) / 2
    wasted = power.uses is not None and most - left < 0.75 * healed and not _needs(friend, power)
    return 0 if wasted else max(0, min(healed, most - left))


def _uses(user: Fighter, power: Power, targets: list[Fighter]) -> Iterator[Use]:
    return (use_on(body.id, power, tuple(map(conscious_body, targets))) for body in user.bodies())


def _harm(fight: AnyFight, use: Use, user: Fighter) -> int:
    """The heft of its dice on each one that it catches; 0 if it is refused, or catches a friend."""
    plan = prepare(fight, use)
    if not isinstance(plan, Using):
        return 0
    caught, power = [fight.fighter(owner(body.id)) for body in plan.targets], plan.power
    if any(each.team == user.team for each in caught):
        return 0
    return sum(each.after_resistance(heft(parse(power.damage)), power.damage_type) for each in caught)
