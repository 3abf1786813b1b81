"""Ruling: a turn is turning, then one action and one bonus action, then moving. A reaction falls outside it."""

from msgspec.structs import replace

from fracas.core.command import Referee
from fracas.core.fight import Fight
from fracas.games.ludo.events import Cost
from fracas.games.ludo.party import Party, Spent, Token
from fracas.games.ludo.weapons import LudoWeapon
from fracas.grammar import possessive


def check_able(token: Token, referee: Referee) -> None:
    if token.piece.conditions and (hindrance := token.piece.hindrance):
        referee.refuse(f"{token.name} is {hindrance}.")


def own_turn(fight: Fight[Party, LudoWeapon], party: Party, referee: Referee) -> bool:
    if fight.turn != party.id:
        referee.refuse(
            f"It is {possessive(fight.fighter(fight.turn).name)} turn, not {possessive(party.name)}.", fight.turn
        )
    return fight.turn == party.id


def spend(fight: Fight[Party, LudoWeapon], token: Token, cost: Cost, referee: Referee) -> Spent:
    """What the party has used once it pays for a deed. One forced out of turn costs nothing."""
    party, spent = token.party, token.party.spent
    check_able(token, referee)
    if cost == "reaction":
        if fight.turn == party.id:
            referee.refuse(f"It is {possessive(party.name)} own turn: a reaction falls outside it.")
        elif spent.reaction:
            referee.refuse(f"{party.name} has used its reaction.")
        return replace(spent, reaction=True)
    if not own_turn(fight, party, referee):
        return spent
    if not spent.may_act:
        referee.refuse(f"{party.name} has rolled to move, and actions come before that.")
    elif spent.bonus if cost == "bonus" else spent.action:
        referee.refuse(f"{party.name} has used its {'bonus action' if cost == 'bonus' else 'action'} this turn.")
    phase = "act" if spent.phase == "turn" else spent.phase
    return replace(spent, phase=phase, bonus=True) if cost == "bonus" else replace(spent, phase=phase, action=True)
