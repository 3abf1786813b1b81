"""The smart tactic in Ludo: the action that is worth the most HP, and then the move that is worth the most steps."""

from collections.abc import Generator, Iterable, Iterator
from operator import itemgetter

from msgspec.structs import replace

from fracas.analysis.tactics.chances import Chances, average
from fracas.analysis.tactics.ludo_arms import FURTHEST, STUN, Arms, arms_between, is_throw
from fracas.analysis.tactics.ludo_moves import Foe, Mover
from fracas.core.command import AnyDeed, Refusal, resolve
from fracas.core.conditions import Conditions
from fracas.core.options import NoDice
from fracas.core.power_tactic import CAUGHT_WITHOUT_A_MAP, conscious_body, ready_powers, use_on, worth_healing
from fracas.core.powers import Power
from fracas.core.tactic import Turn, Wish
from fracas.games.ludo import board, options, sight
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import obstacle
from fracas.games.ludo.party import Party, Token
from fracas.games.ludo.supplies import LOOT_RANGE
from fracas.games.ludo.tactic import ROLL, Opening, openings_of, turnings
from fracas.ids import NOBODY

FINISH = 12
"""The HP that it is worth to put a party out, beyond those that it loses."""
ROUNDS_OF_FIRE = 8
"""With fewer shots left than this, each one spent is missed later."""
HEALING = 0.8
CONDITION = 1.0
"""The HP that it is worth to put a condition on one piece."""

Plan = tuple[float, Wish]


def smart_turn(fight: LudoFight) -> Turn[LudoFight]:
    party = fight.fighter(fight.turn)
    if party.spent.may_act and not party.out:
        for power in ready_powers(fight, party):
            if power.cost != "action":
                fight = yield from _best_of(fight, _uses(fight, power))
        if not party.spent.action:
            fight = yield from _best_of(fight, _actions(fight))
        if fight.fighter(fight.turn).spent.pair_piece:
            fight = yield from _best_of(fight, _attacks(fight, bonus=True))
    while (party := fight.fighter(fight.turn)).spent.phase != "done" and not party.out:
        after = yield _move(fight, party) if party.spent.roll else ROLL
        if after is None:
            return
        fight = after


def _best_of(fight: LudoFight, plans: Iterable[Plan]) -> Generator[Wish, LudoFight | None, LudoFight]:
    for worth, wish in sorted(plans, key=itemgetter(0), reverse=True):
        if worth > 0 and (after := (yield wish)) is not None:
            return after
    return fight


def _foes(fight: LudoFight, party: Party) -> list[Foe]:
    arms, team = arms_between(fight), party.team
    return [
        Foe(each, arms[party.id, each.id], arms[each.id, party.id])
        for each in fight.fighters
        if each.team != team and fight.worth_harming(each)
    ]


def _move(fight: LudoFight, party: Party) -> Wish:
    roll = party.spent.roll
    blocks = fight.blocks()
    movable = {each.piece.space: each for each in reversed(party.tokens()) if not obstacle(fight, each, roll, blocks)}
    if len(movable) < 2:
        only = next(iter(movable.values()), None)
        return Wish((options.moving(only) if only else options.SPEND_THE_MOVE).command, "There is no other choice")
    mover = Mover(fight, party, _foes(fight, party))
    (_, reason), token = max(
        [(mover.weigh(each, roll), each) for each in movable.values()], key=lambda pair: pair[0][0]
    )
    return Wish(options.moving(token).command, reason)


def _actions(fight: LudoFight) -> Iterator[Plan]:
    party = fight.fighter(fight.turn)
    yield from _attacks(fight)
    for power in ready_powers(fight, party):
        yield from _uses(fight, power) if power.cost == "action" else ()
    if any(each.out and each.team != party.team for each in fight.fighters):
        yield from _lootings(fight, party)


def _harm(chances: Chances, target: Party) -> float:
    """A blow counts for more against one who is nearer to falling, and who is nearer to winning."""
    lost, drops = chances.toll(target.hp + target.temp_hp)
    return (lost + FINISH * drops + STUN * chances.effects.get("stun", 0)) * (1 + 3 / (3 + target.hp) + target.home / 4)


def _lasting(token: Token) -> Conditions:
    """Its conditions, as far as they bear on an attack."""
    return tuple([replace(each, of=NOBODY, turns=1) for each in token.piece.conditions if each.name != "stunned"])


def _attacks(fight: LudoFight, bonus: bool = False) -> Iterator[Plan]:
    party = fight.fighter(fight.turn)
    openings = openings_of(fight, party)
    arms = {foe.party.id: foe.ours for foe in _foes(fight, party)} if openings else {}
    for opening in openings:
        by, target = opening.by, opening.target
        if target.party.id not in arms or (bonus and by.number != party.spent.pair_piece):
            continue
        against, distance = arms[target.party.id], min(opening.distance, FURTHEST)
        partner = None if bonus else next((each for each in options.partners(by) if not each.piece.hindrance), None)
        for friend in (None, partner) if partner else (None,):
            for deed, chances in against.shots(distance, bool(friend), _lasting(by), _lasting(target)):
                worth = _harm(chances, target.party) * _edge(opening, deed) * (1 + 0.8 * against.follows_up(deed))
                worth -= _outlay(fight, opening, deed, against, bool(friend))
                deed = replace(deed, by=by.id, target=target.id)
                if isinstance(deed, Attack):
                    deed = replace(deed, partner=friend.id if friend else NOBODY, bonus=bonus)
                likely = chances.toll(target.party.hp)[1] >= 0.4
                reason = f"It may well knock {target.party.name} out" if likely else "It does the most harm"
                yield worth, Wish(deed, reason, turnings(opening, friend))


def _edge(opening: Opening, deed: AnyDeed) -> float:
    """Surrounding gives advantage in melee, and a piece that can still shoot back is the one to stun."""
    surrounds = opening.distance == 1 and sight.surrounds(opening.by, opening.target)
    melee = not isinstance(deed, Attack) or deed.mode == "melee"
    return (1.3 if surrounds and melee else 1) * (0.95 if opening.target.piece.hindrance else 1)


def _outlay(fight: LudoFight, opening: Opening, deed: AnyDeed, arms: Arms, double: bool) -> float:
    """The later harm that is given up with the weapon, or with scarce ammunition."""
    if not isinstance(deed, Attack):
        return 0
    party, weapon = opening.by.party, fight.weapon(deed.weapon)
    if is_throw(deed):
        ways = (board.way_home(party.colour, each.space) for each in party.pieces)
        steps = min([way.index(at) for way in ways if (at := opening.target.piece.space) in way], default=60)
        return arms.harm[1] * min(2, steps / 12)
    if deed.mode != "ranged" or not weapon.uses_ammo or not double:
        return 0
    left = sum([count for name, count in zip(party.carried, party.ammo, strict=True) if name == weapon.name])
    return max(arms.harm) * max(0, 1 - left / ROUNDS_OF_FIRE)


def _uses(fight: LudoFight, power: Power) -> Iterator[Plan]:
    party = fight.fighter(fight.turn)
    by = next((party.piece_id(number) for number, each in enumerate(party.pieces, 1) if not each.hindrance), None)
    if power.harmful:
        worths = [(_power_harm(foe, power), foe.party) for foe in _foes(fight, party)]
    else:
        worths = [(_power_help(each, power), each) for each in fight.fighters if each.team == party.team]
    chosen = sorted([each for each in worths if each[0] > 0], key=itemgetter(0), reverse=True)
    if by and (chosen := chosen[: 1 if power.area == "none" else CAUGHT_WITHOUT_A_MAP]):
        use = use_on(by, power, tuple([conscious_body(each) for _, each in chosen]))
        reason = "It does the most harm" if power.harmful else f"It helps {chosen[0][1].name} the most"
        yield sum([worth for worth, _ in chosen]), Wish(use, reason)


def _condition_worth(party: Party, power: Power) -> float:
    effect, body = power.condition, conscious_body(party)
    if effect is None or party.pieces[int(body[-1]) - 1].has(effect.name):
        return 0
    return CONDITION + (average(effect.ongoing) + average(effect.regain)) * min(effect.rounds or 3, 3)


def _power_harm(foe: Foe, power: Power) -> float:
    chances = foe.ours.struck_by(power)
    return _harm(chances, foe.party) + chances.lands * _condition_worth(foe.party, power) if chances else 0


def _power_help(party: Party, power: Power) -> float:
    healed = worth_healing(party, power) if power.heal else 0
    if party.out:
        return healed and healed + FINISH
    return HEALING * (healed + max(0, average(power.temp) - party.temp_hp)) + _condition_worth(party, power)


def _lootings(fight: LudoFight, party: Party) -> Iterator[Plan]:
    """Each is worth what it adds to the party's attacks, at all distances."""

    def firepower(fight: LudoFight) -> float:
        armed = fight.fighter(party.id)
        return sum([sum(foe.ours.harm) for foe in _foes(fight, armed)]) + sum(armed.ammo) / 4

    for opening in openings_of(fight, party, conscious=False):
        if opening.distance > LOOT_RANGE or party.colour in opening.target.piece.looted_by:
            continue  # the rules would refuse it, but it is quicker not to ask
        first, turned = turnings(opening, None), opening.by.piece
        facing = fight.put(party.with_piece(opening.by.number, replace(turned, facing=opening.facing)))
        for option in options.deeds(facing, opening.by.id, opening.target.id):
            result = resolve(facing, option.command, NoDice()) if option.kind == "manoeuvre" else Refusal("")
            if not isinstance(result, Refusal):
                yield (
                    firepower(result.fight) - firepower(fight),
                    Wish(option.command, "It is better armed for it", first),
                )
