"""What a piece, or the party whose turn it is, might do."""

from collections.abc import Iterator

from msgspec.structs import replace

from fracas.core.options import Option
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import Face, Move, RollMove
from fracas.games.ludo.party import Token
from fracas.games.ludo.punch import Punch
from fracas.games.ludo.supplies import Loot
from fracas.ids import Id

ROLL_TO_MOVE: Option[LudoFight] = Option("Roll to move", RollMove(), "move")
SPEND_THE_MOVE: Option[LudoFight] = Option("Spend the move", Move(), "move")


def deeds(fight: LudoFight, by: Id, target: Id) -> list[Option[LudoFight]]:
    """Looting if the target is unconscious, then weapons, then throws, which lose the weapon, and last the punch."""
    attacker, victim = fight.token(by), fight.token(target)
    if attacker is None or victim is None:
        return []
    armed = sorted(weapon_attacks(fight, attacker, target), key=lambda pair: pair[1].mode == "thrown")
    found = [*(Option(label, attack) for label, attack in armed), punch(fight, attacker, target)]
    return found if victim.piece.conscious else [*_looting(fight, by, victim), *found]


def weapon_attacks(fight: LudoFight, by: Token, target: Id) -> Iterator[tuple[str, Attack]]:
    """A labelled attack for each weapon and mode. It is a reaction or the bonus attack when it could be no other."""
    party = by.party
    reaction = party.id != fight.turn
    bonus = not reaction and party.spent.pair_piece == by.number and not party.spent.bonus
    for slot, name in enumerate(party.carried):
        if slot == 1 and party.dual_wielding:
            continue
        weapon, looted = fight.weapon(name), party.is_looted(slot)
        for mode in weapon.modes:
            label = f"{name}, {mode}" if mode != weapon.modes[0] or weapon.kind == "hybrid" else name
            attack = Attack(
                by=by.id, target=target, weapon=name, mode=mode, looted=looted, bonus=bonus, reaction=reaction
            )
            yield f"{label}, looted" if looted else label, attack


def punch(fight: LudoFight, by: Token, target: Id) -> Option[LudoFight]:
    return Option("Punch", Punch(by=by.id, target=target, reaction=by.party.id != fight.turn))


def _looting(fight: LudoFight, by: Id, victim: Token) -> Iterator[Option[LudoFight]]:
    for name in dict.fromkeys(victim.party.weapons):
        loot, weapon = Loot(by=by, target=victim.id, weapon=name), fight.weapon(name)
        yield Option(f"Loot {name}", loot, "manoeuvre")
        if weapon.uses_ammo:
            yield Option(f"Loot {name}, empty", replace(loot, take="weapon"), "manoeuvre")
            yield Option(f"Loot {weapon.ammo_type} only", replace(loot, take="ammo"), "manoeuvre")


def partners(by: Token) -> list[Token]:
    """The friends on a piece's track space, by number."""
    party, space = by.party, by.piece.space
    return [
        Token(party, number, piece)
        for number, piece in enumerate(party.pieces, 1)
        if piece.space == space and number != by.number and isinstance(space, int)
    ]


def double_shot_partner(fight: LudoFight, attack: Attack) -> str:
    """The friend on the attacker's space that is best placed to join it; empty if it stands alone."""
    by = fight.token(attack.by)
    if by is None or not (friends := partners(by)):
        return ""
    return min(friends, key=lambda each: (bool(each.piece.hindrance), each.piece.facing != by.piece.facing)).id


def double_shots(fight: LudoFight, option: Option[LudoFight]) -> list[Option[LudoFight]]:
    """The same weapon attack, made with each friend on the attacker's space."""
    attack = option.command
    if not isinstance(attack, Attack) or (by := fight.token(attack.by)) is None:
        return []
    return [Option(f"{option.label}, double shot", replace(attack, partner=each.id)) for each in partners(by)]


def turning(token: Token) -> Option[LudoFight]:
    return Option("Turn about", Face(by=token.id), "untargeted")


def moving(token: Token) -> Option[LudoFight]:
    return Option("Move", Move(by=token.id), "move")


def untargeted(fight: LudoFight, by: Id) -> Iterator[Option[LudoFight]]:
    if token := fight.token(by):
        if isinstance(token.piece.space, int):
            yield turning(token)
        if token.party.spent.roll:
            yield moving(token)


def of_the_turn(fight: LudoFight) -> list[Option[LudoFight]]:
    """Rolling to move or, if a roll waits, giving it up, which is legal only when no piece can use it."""
    return [SPEND_THE_MOVE if fight.fighter(fight.turn).spent.roll else ROLL_TO_MOVE]
