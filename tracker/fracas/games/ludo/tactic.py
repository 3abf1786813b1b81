"""The simple tactic in Ludo: a party turns, attacks and moves."""

from collections.abc import Generator, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.command import AnyCommand
from fracas.core.power_tactic import use_powers
from fracas.core.tactic import Turn, Wish, first_allowed, heft
from fracas.games.ludo import board, options
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.board import FACINGS, Facing, Space
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import captives, route
from fracas.games.ludo.party import Party, Token
from fracas.games.ludo.weapons import LudoWeapon, Mode
from fracas.ids import NOBODY

PUNCH, THROW, WIELD = range(3)
ROLL = Wish(options.ROLL_TO_MOVE.command, "It has nothing to do before it moves")


class Opening(Struct, frozen=True, gc=False):
    """An enemy that a piece would see if it faced this way."""

    by: Token
    facing: Facing
    target: Token
    distance: int


class _Use(Struct, frozen=True, gc=False):
    """A way to attack. One with no mode is the punch."""

    worth: tuple[int, int]
    weapon: str = ""
    mode: Mode | None = None
    needs_ammo: bool = False


def simple_turn(fight: LudoFight) -> Turn[LudoFight]:
    """Attack, and then roll and move for as long as the rules give another roll."""
    party, attacker = fight.fighter(fight.turn), 0
    if party.powers:
        fight = yield from use_powers(fight, _largest_dice(fight, party), set())
        party = fight.fighter(fight.turn)
    if not party.spent.action and (openings := openings_of(fight, party)):
        fight, attacker = yield from _attack(fight, party, openings)
    if fight.fighter(fight.turn).spent.pair_piece:
        fight = (yield from first_allowed(_bonus_attacks(fight))) or fight
    while (party := fight.fighter(fight.turn)).spent.phase != "done" and not party.out:
        after = (yield from first_allowed(_moves(fight, party, attacker))) if party.spent.roll else (yield ROLL)
        if after is None:
            return
        fight = after


def openings_of(fight: LudoFight, party: Party, conscious: bool = True) -> list[Opening]:
    """Where it is worth asking the resolver for an attack: the enemies first in a piece's line, if `conscious`."""
    held = {piece.space for each in fight.fighters if each is not party for piece in each.pieces}
    own, team = {piece.space for piece in party.pieces}, party.team
    found = []
    for number, piece in enumerate(party.pieces, 1):
        if isinstance(piece.space, int) and not piece.hindrance:
            for facing in FACINGS:
                for distance, space in enumerate(board.line(piece.space, facing), 1):
                    if space in held:
                        by = Token(party, number, piece)
                        enemies = [each for each in fight.at(space) if each.party.team != team]
                        if conscious:
                            enemies = [each for each in enemies if not fight.is_onlooker(each.party)]
                        found += [
                            Opening(by, facing, each, distance) for each in enemies if each.piece.conscious == conscious
                        ]
                    if space in held or space in own:
                        break
    return found


@lru_cache(maxsize=1024)
def _uses(weapons: tuple[LudoWeapon, ...], distance: int) -> tuple[_Use, ...]:
    """What reaches this far, the best first: weapons in hand by their dice, then throws, then the punch."""
    uses = [
        _Use(
            (THROW if mode == "thrown" else WIELD, heft(weapon.damage(mode, distance))),
            weapon.name,
            mode,
            mode == "ranged" and weapon.uses_ammo,
        )
        for weapon in dict.fromkeys(weapons)
        for mode in weapon.modes
        if distance <= weapon.reach(mode)
    ]
    uses.sort(key=lambda use: use.worth, reverse=True)
    return (*uses, _Use((PUNCH, 0))) if distance == 1 else tuple(uses)


def _largest_dice(fight: LudoFight, party: Party) -> int:
    """The heft of the best weapon that has an enemy in line."""
    weapons = tuple([fight.weapon(name) for name in party.carried])
    return max((use.worth[1] for each in openings_of(fight, party) for use in _uses(weapons, each.distance)), default=0)


def _attack(
    fight: LudoFight, party: Party, openings: list[Opening]
) -> Generator[Wish, LudoFight | None, tuple[LudoFight, int]]:
    """Make the best attack that the rules allow. Gives the number of the piece that made it, or 0."""
    weapons = tuple([fight.weapon(name) for slot, name in enumerate(party.carried) if party.lying_at(slot) is None])
    shots = sum(party.ammo)
    choices: list[tuple[_Use, Opening, Token | None]] = []
    for opening in openings:
        friends = [each for each in options.partners(opening.by) if not each.piece.hindrance]
        for use in _uses(weapons, opening.distance):
            if shots or not use.needs_ammo:  # the rules would refuse it, but it is quicker not to ask
                choices += [(use, opening, partner) for partner in (*(friends if use.worth[0] == WIELD else ()), None)]
    choices.sort(key=lambda each: (each[0].worth, each[2] is not None, -each[1].target.party.hp), reverse=True)
    for use, opening, partner in choices:
        attack: AnyCommand
        if use.mode is None:
            attack = options.punch(fight, opening.by, opening.target.id).command
        else:
            attack = replace(_attack_of(fight, use, opening), partner=partner.id if partner else NOBODY)
        if after := (yield Wish(attack, first=turnings(opening, partner))):
            return after, opening.by.number
    return fight, 0


def turnings(opening: Opening, partner: Token | None) -> tuple[AnyCommand, ...]:
    """What makes the attacker, and its partner in a double shot, face the right way."""
    tokens = (opening.by, partner)
    return tuple([options.turning(each).command for each in tokens if each and each.piece.facing != opening.facing])


def _attack_of(fight: LudoFight, use: _Use, opening: Opening) -> Attack:
    offered = options.weapon_attacks(fight, opening.by, opening.target.id)
    return next(attack for _, attack in offered if (attack.weapon, attack.mode) == (use.weapon, use.mode))


def _bonus_attacks(fight: LudoFight) -> Iterator[AnyCommand]:
    party = fight.fighter(fight.turn)
    pair = tuple([fight.weapon(name) for name in party.weapons])
    for opening in sorted(openings_of(fight, party), key=lambda each: each.target.party.hp):
        by = opening.by
        if by.number == party.spent.pair_piece and by.piece.facing == opening.facing:
            for use in _uses(pair, opening.distance):
                if use.mode:
                    yield _attack_of(fight, use, opening)


def _moves(fight: LudoFight, party: Party, attacker: int) -> Iterator[AnyCommand]:
    """Fetch a thrown weapon; else capture; else leave the yard; else run, keeping the attacker where it stands."""
    roll = party.spent.roll
    enemies: set[Space] = {piece.space for each in fight.fighters if each is not party for piece in each.pieces}
    ranked = []
    for number, piece in enumerate(party.pieces, 1):
        token = Token(party, number, piece)
        if (piece.space != "yard" or roll in fight.rulings.leave_yard_on) and (spaces := route(token, roll)):
            fetches = bool(party.thrown) and any(thrown.space in spaces for thrown in party.thrown)
            captures = spaces[-1] in enemies and bool(captives(fight, party, spaces[-1]))
            left = len(board.way_home(party.colour, piece.space))
            ranked.append((not fetches, not captures, piece.space != "yard", number == attacker, left, number, token))
    for *_, token in sorted(ranked):
        yield options.moving(token).command
    yield options.SPEND_THE_MOVE.command  # the roll was made by hand, and no piece can use it any more
